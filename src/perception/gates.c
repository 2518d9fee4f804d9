#include "perception/gates.h"

// A cone's edge seldom has exact sines. This much slack, in radians, keeps it inclusive.
#define EDGE_SLACK 1e-12

lurk_vec3 lk_eye_of(const lk_perception *p, uint32_t sensor) {
  const lk_sight *sight = &p->sights.at[sensor];
  lk_space space = p->bodies->space;
  lk_vec offset =
      lk_add(lk_widen(sight->def.eye_offset), lk_compose(space, 0, 0, sight->def.eye_height));
  return lk_body_point(p->bodies, sight->mount, offset);
}

lk_gaze lk_gaze_of(const lk_perception *p, uint32_t sensor) {
  const lk_sight *sight = &p->sights.at[sensor];
  return (lk_gaze){sight, p->bodies->space, lk_eye_of(p, sensor),
                   lk_body_facing(p->bodies, sight->mount, sight->def.flat)};
}

lk_vec lk_gaze_offset(const lk_gaze *gaze, lurk_vec3 point) {
  lk_vec offset = lk_between(gaze->eye, point);
  return gaze->sight->def.flat ? lk_on_ground(gaze->space, offset) : offset;
}

static bool is_within(double distance_squared, double radius) {
  return distance_squared <= radius * radius;
}

// Inside when the sine of (the angle to the point - half the cone) is not positive.
bool lk_is_in_cone(lk_vec offset, lk_vec facing, lk_angle half) {
  double along = lk_dot(offset, facing), across = lk_length(lk_cross(offset, facing));
  return across * half.cos - along * half.sin <= EDGE_SLACK * (fabs(along) + across);
}

lk_gate lk_judge(const lk_gaze *gaze, lurk_vec3 point, bool already_seen) {
  const lurk_sight_def *def = &gaze->sight->def;
  lk_vec offset = lk_gaze_offset(gaze, point);
  double squared = lk_dot(offset, offset);
  // With no aggro radius, a flat sensor must not see through the floor straight above it.
  if (def->aggro_radius > 0 && is_within(squared, def->aggro_radius)) return LK_PASSES;
  if (!is_within(squared, lk_range_of(gaze->sight, already_seen))) return LK_FAILS_RANGE;
  if (def->cone && !is_within(squared, def->notice_radius) &&
      !lk_is_in_cone(offset, gaze->facing, gaze->sight->half_fov))
    return LK_FAILS_CONE;
  return def->line_of_sight && !lk_same(gaze->eye, point) ? LK_NEEDS_LINE : LK_PASSES;
}

float lk_light_left(const lk_perception *p, const lk_gaze *gaze, lurk_vec3 point, float light) {
  const lurk_sight_def *def = &gaze->sight->def;
  lk_vec offset = lk_gaze_offset(gaze, point);
  if (def->min_light == 0 ||
      is_within(lk_dot(offset, offset), LK_MAX(def->night_range, def->aggro_radius)))
    return 1;
  return light < def->min_light ? light : light * lk_clarity(p, (lurk_line){gaze->eye, point});
}

lurk_verdict lk_watch_verdict(const lk_perception *p, uint32_t sensor, uint32_t target) {
  const lk_sight *sight = &p->sights.at[sensor];
  const lk_actor *actor = &p->actors.at[target];
  if (!lk_is_switched_on(p, sensor)) return LURK_VERDICT_NO_SENSOR;
  if (!actor->perceivable) return LURK_VERDICT_IMPERCEPTIBLE;
  if (actor->hidden) return LURK_VERDICT_HIDDEN;
  bool is_other = target != p->sensors.at[sensor].owner && target != sight->mount;
  bool is_named = !sight->def.target || sight->def.target == lk_ids_at(&p->bodies->ids, target);
  return is_other && is_named && actor->layers & sight->def.target_layers ? LURK_VERDICT_SEEN
                                                                          : LURK_VERDICT_IGNORED;
}

lk_filter lk_sight_filter(const lk_perception *p, uint32_t sensor, uint32_t target) {
  const lk_sight *sight = &p->sights.at[sensor];
  return (lk_filter){lk_layers_or_world(p, sight->def.blocking_layers), LURK_BLOCKS_SIGHT,
                     p->sensors.at[sensor].owner, sight->mount, target};
}

lurk_vec3 lk_subject_point(const lk_perception *p, const lk_subject *subject, uint32_t index) {
  const lk_bodies *bodies = p->bodies;
  uint32_t actor = subject->actor;
  if (actor == LK_NO) return subject->position;
  lk_vec offset = p->actors.at[actor].point_count
                      ? lk_widen(p->traits.at[actor].sight_points[index])
                      : lk_compose(bodies->space, 0, 0, bodies->details.at[actor].height / 2.0);
  return lk_body_point_from(bodies, actor, subject->position, offset);
}

lk_trial lk_try_point(const lk_perception *p, uint32_t sensor, const lk_subject *subject,
                      lurk_vec3 point, float light) {
  lk_gaze gaze = lk_gaze_of(p, sensor);
  lk_filter filter = lk_sight_filter(p, sensor, subject->actor);
  lk_trial trial = {LURK_VERDICT_SEEN, {gaze.eye, point}, false};
  float least = gaze.sight->def.min_light;
  lk_gate gate = lk_judge(&gaze, point, lk_sensor_sees(p, sensor, subject->actor));
  if (gate == LK_FAILS_RANGE)
    trial.verdict = LURK_VERDICT_OUT_OF_RANGE;
  else if (gate == LK_FAILS_CONE)
    trial.verdict = LURK_VERDICT_OUTSIDE_CONE;
  else if (gate == LK_NEEDS_LINE && lk_is_blocked(p->solids, &filter, trial.line))
    trial.verdict = LURK_VERDICT_BLOCKED;
  else if (lk_light_left(p, &gaze, point, light) < least)
    trial.verdict = light < least ? LURK_VERDICT_TOO_DARK : LURK_VERDICT_OBSCURED;
  else
    trial.needs_line = gate == LK_NEEDS_LINE;
  return trial;
}

// Light costs most, so it is measured only where full light would do.
bool lk_would_see_point(const lk_perception *p, uint32_t sensor, lurk_vec3 point) {
  lk_subject subject = {.actor = LK_NO, .position = lk_in_space(p->bodies->space, point)};
  if (!lk_is_switched_on(p, sensor) ||
      lk_try_point(p, sensor, &subject, subject.position, 1).verdict != LURK_VERDICT_SEEN)
    return false;
  if (p->lighting.ambient == 1) return true;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  return lk_light_left(p, &gaze, subject.position, lk_light_on(p, &subject, false)) >=
         gaze.sight->def.min_light;
}
