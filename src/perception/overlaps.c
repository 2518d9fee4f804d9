// Touch between bodies that overlap.
#include "perception/stimuli.h"

// Discs in 2D. In 3D upright capsules, which are never shorter than a ball.
static bool bodies_touch(const lk_bodies *bodies, uint32_t one, uint32_t other) {
  const lk_body *a = &bodies->details.at[one], *b = &bodies->details.at[other];
  lk_vec offset = lk_between(lk_body_position(bodies, one), lk_body_position(bodies, other));
  lk_vec level = lk_on_ground(bodies->space, offset);
  double gap = 0, reach = (double)a->radius + b->radius;
  if (bodies->space.is_3d) {
    double rise = bodies->space.up == 1 ? offset.y : offset.z;
    double a_top = LK_MAX((double)a->height - a->radius, a->radius);
    double b_top = LK_MAX((double)b->height - b->radius, b->radius);
    gap = LK_MAX(0, LK_MAX(rise + b->radius - a_top, a->radius - (rise + b_top)));
  }
  return lk_dot(level, level) + gap * gap <= reach * reach;
}

static bool feel(lk_perception *p, uint32_t feeler, uint32_t other) {
  const lk_traits *skin = &p->traits.at[feeler];
  const lk_actor *felt = &p->actors.at[other];
  if (!skin->feels_overlaps || !felt->perceivable || !(felt->layers & skin->touch_layers))
    return true;
  lk_motion motion = {lk_body_position(p->bodies, other), lk_body_velocity(p->bodies, other)};
  return lk_deliver(p, (lk_stimulus){lk_pair_of(feeler, other), motion, skin->touch_memory,
                                     LURK_SENSE_TOUCH, 0, 0});
}

// The geometric mean, near enough, which one giant hardly moves.
static float typical_radius(const lk_perception *p) {
  uint64_t sum = 0, count = 0;
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++) {
    uint32_t bits = lk_is_gone(p, i) ? 0 : lk_size_bits(p->bodies->details.at[i].radius);
    sum += bits;
    count += bits != 0;
  }
  return lk_float_of(count ? (uint32_t)(sum / count) : 0);
}

static uint32_t gridded_actor(const lk_perception *p, uint32_t place) {
  return p->work->place_owners.at[p->work->target_grid.order.at[place]];
}

// Each pair is found by its larger body, so one giant does not widen everybody's search.
static bool touch_smaller(lk_perception *p, uint32_t actor) {
  const lk_body *details = p->bodies->details.at;
  float radius = details[actor].radius;
  lk_box box = lk_box_within(lk_body_position(p->bodies, actor), 2 * radius);
  for (lk_grid_walk walk = lk_grid_search(&p->work->target_grid, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      p->effort.tested++;
      uint32_t other = gridded_actor(p, i);
      bool is_smaller =
          details[other].radius < radius || (details[other].radius == radius && other < actor);
      if (is_smaller && bodies_touch(p->bodies, actor, other) &&
          !(feel(p, actor, other) && feel(p, other, actor)))
        return false;
    }
  }
  return true;
}

bool lk_find_overlaps(lk_perception *p) {
  if (p->overlapper_count == 0) return true;
  if (!lk_begin_actor_grid(p)) return false;
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
    if (!lk_is_gone(p, i)) lk_add_to_actor_grid(p, i);
  if (!lk_end_actor_grid(p, 8 * typical_radius(p))) return false;
  for (uint32_t i = 0; i < p->work->place_owners.count; i++)
    if (!touch_smaller(p, p->work->place_owners.at[i])) return false;
  return true;
}
