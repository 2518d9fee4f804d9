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
static bool is_in_cone(const lk_gaze *gaze, lk_vec offset) {
  double along = lk_dot(offset, gaze->facing), across = lk_length(lk_cross(offset, gaze->facing));
  lk_angle half = gaze->sight->half_fov;
  return across * half.cos - along * half.sin <= EDGE_SLACK * (fabs(along) + across);
}

lk_gate lk_judge(const lk_gaze *gaze, lurk_vec3 point, bool already_seen) {
  const lurk_sight_def *def = &gaze->sight->def;
  lk_vec offset = lk_gaze_offset(gaze, point);
  double squared = lk_dot(offset, offset);
  // With no aggro radius, a flat sensor must not see through the floor straight above it.
  if (def->aggro_radius > 0 && is_within(squared, def->aggro_radius)) return LK_PASSES;
  if (!is_within(squared, lk_range_of(def, already_seen))) return LK_FAILS_RANGE;
  if (def->cone && !is_within(squared, def->notice_radius) && !is_in_cone(gaze, offset))
    return LK_FAILS_CONE;
  return def->line_of_sight && !lk_same(gaze->eye, point) ? LK_NEEDS_LINE : LK_PASSES;
}

lurk_verdict lk_watch_verdict(const lk_perception *p, uint32_t sensor, uint32_t target) {
  const lk_sight *sight = &p->sights.at[sensor];
  const lk_actor *actor = &p->actors.at[target];
  if (!lk_is_switched_on(p, sensor)) return LURK_NO_SENSOR;
  if (!actor->perceivable) return LURK_IMPERCEPTIBLE;
  if (actor->hidden) return LURK_HIDDEN;
  bool is_other = target != p->sensors.at[sensor].owner && target != sight->mount;
  bool is_named = !sight->def.target || sight->def.target == lk_ids_at(&p->bodies->ids, target);
  return is_other && is_named && actor->layers & sight->def.target_layers ? LURK_SEEN
                                                                          : LURK_UNWATCHED;
}

lk_filter lk_sight_filter(const lk_perception *p, uint32_t sensor, uint32_t target) {
  const lk_sight *sight = &p->sights.at[sensor];
  int64_t layers = sight->def.blocking_layers;
  return (lk_filter){layers == LURK_WORLD_LAYERS ? p->blocking_layers : (uint32_t)layers,
                     LURK_BLOCKS_SIGHT, p->sensors.at[sensor].owner, sight->mount, target};
}

lurk_vec3 lk_sight_point(const lk_perception *p, uint32_t actor, uint32_t index) {
  const lk_bodies *bodies = p->bodies;
  lk_vec offset = p->actors.at[actor].point_count
                      ? lk_widen(p->traits.at[actor].sight_points[index])
                      : lk_compose(bodies->space, 0, 0, bodies->details.at[actor].height / 2.0);
  return lk_body_point(bodies, actor, offset);
}
