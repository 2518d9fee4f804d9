// How much light falls on a point, an actor or a body.
#include "perception/gates.h"

typedef struct meter {
  const lk_perception *p;
  const lk_subject *subject;
  lk_figure figure; // A point, if it has no size.
  bool skips_carried;
  uint64_t sum; // In LK_LIGHT_STEPs.
} meter;

static bool is_full(const meter *m) { return (double)m->sum * LK_LIGHT_STEP >= 1; }

// The nearest point of the figure's axis.
static lk_vec nearest_on_axis(lk_figure figure, lurk_vec3 eye) {
  lk_vec along = lk_sub(figure.high, figure.low);
  double squared = lk_dot(along, along);
  double share = squared > 0 ? lk_dot(lk_sub(lk_widen(eye), figure.low), along) / squared : 0;
  return lk_add(figure.low, lk_scale(along, lk_clamp(share, 0, 1)));
}

static bool reaches(const meter *m, const lk_lamp *lamp, const lk_camera *beam) {
  lurk_vec3 point = lk_round(m->figure.low);
  if (m->figure.radius > 0 || !lk_same(point, lk_round(m->figure.high)))
    return lk_glimpse(m->p->solids, beam, m->figure, &point);
  return lk_is_in_cone(lk_between(beam->eye, point), beam->ahead, lamp->half_fov) &&
         !lk_is_blocked(m->p->solids, &beam->filter, (lurk_line){beam->eye, point});
}

static void add_lamp(void *data, uint32_t slot) {
  meter *m = data;
  const lk_lamp *lamp = &m->p->lighting.lamps.at[slot];
  if (!lamp->def.enabled || (m->skips_carried && lamp->def.owner) || is_full(m)) return;
  lk_camera beam = lk_lamp_camera(m->p, slot, m->subject);
  lk_vec offset = lk_sub(nearest_on_axis(m->figure, beam.eye), lk_widen(beam.eye));
  double distance = LK_MAX(lk_length(offset) - m->figure.radius, 0);
  if (distance >= beam.fog || !reaches(m, lamp, &beam)) return;
  double share = distance / beam.fog;
  m->sum += (uint64_t)(lamp->def.brightness * (1 - share * share) / LK_LIGHT_STEP);
}

static float light_on_figure(const lk_perception *p, const lk_subject *subject, lk_figure figure,
                             bool has_followed) {
  const lk_lighting *lighting = &p->lighting;
  meter m = {p, subject, figure, !has_followed, 0};
  const lurk_vec3 ends[] = {lk_round(figure.low), lk_round(figure.high)};
  lk_tree_query(&lighting->lamp_tree, lk_box_grown(lk_box_round(ends, 2), (float)figure.radius),
                add_lamp, &m);
  m.skips_carried = false;
  for (uint32_t i = 0; !has_followed && i < lighting->carried.count; i++)
    add_lamp(&m, lighting->carried.at[i]);
  return (float)LK_MIN(lighting->ambient + (double)m.sum * LK_LIGHT_STEP, 1);
}

// False if the lamps must be asked.
static bool is_settled(const lk_perception *p, uint32_t actor, float *light) {
  bool is_given = actor != LK_NO && p->traits.at[actor].has_light;
  *light = is_given ? p->traits.at[actor].light : p->lighting.ambient;
  return is_given || *light == 1 || p->lighting.lamp_tree.item_count == 0;
}

float lk_light_on(const lk_perception *p, const lk_subject *subject, bool has_followed) {
  float brightest;
  if (is_settled(p, subject->actor, &brightest)) return brightest;
  for (uint32_t i = 0; i < lk_subject_point_count(p, subject) && brightest < 1; i++) {
    lk_vec point = lk_widen(lk_subject_point(p, subject, i));
    float light = light_on_figure(p, subject, (lk_figure){point, point, 0}, has_followed);
    brightest = LK_MAX(brightest, light);
  }
  return brightest;
}

// Smoke is tried along lines to the front and both sides of the body, at its ends and its middle.
bool lk_is_figure_lit(const lk_perception *p, const lk_subject *subject, lk_figure figure,
                      lurk_vec3 eye, float min_light) {
  float light;
  if (min_light == 0) return true;
  if (!is_settled(p, subject->actor, &light)) light = light_on_figure(p, subject, figure, false);
  if (light < min_light || !lk_has_smoke(&p->lighting)) return light >= min_light;
  lk_space space = p->bodies->space;
  lk_vec back = lk_unit(lk_on_ground(space, lk_sub(lk_widen(eye), figure.low)));
  for (int row = 0; row < (space.is_3d ? 3 : 1); row++) {
    lk_vec centre = lk_add(figure.low, lk_scale(lk_sub(figure.high, figure.low), row / 2.0));
    centre = lk_add(centre, lk_compose(space, 0, 0, space.is_3d ? (row - 1) * figure.radius : 0));
    for (int degrees = -90; degrees <= 90; degrees += 45) {
      lk_vec out = lk_scale(lk_turn(space, lk_angle_of(degrees), back), figure.radius);
      if (light * lk_clarity(p, (lurk_line){eye, lk_round(lk_add(centre, out))}) >= min_light)
        return true;
    }
  }
  return false;
}
