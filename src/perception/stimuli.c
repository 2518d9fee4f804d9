// Hearing, touch, damage and the host's senses: from what was queued to who senses what.
#include "base/sort.h"
#include "perception/perception.h"
#include "perception/work.h"

#include <string.h>

void lk_set_hearing(lk_perception *p, uint32_t actor, const lurk_hearing_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  traits->hearing_layers = def ? def->layers : 0;
  traits->hearing_sensitivity = def ? def->sensitivity : 0;
  traits->hearing_memory = def ? def->memory : 0;
}

void lk_set_touch(lk_perception *p, uint32_t actor, const lurk_touch_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  p->overlapper_count -= traits->feels_overlaps;
  traits->touch_layers = def ? def->layers : 0;
  traits->touch_memory = def ? def->memory : 0;
  traits->feels_overlaps = def && def->overlaps;
  p->overlapper_count += traits->feels_overlaps;
}

lurk_status lk_queue_noise(lk_perception *p, lk_noise noise) {
  if (!lk_reserve_more(p->context, p->noises, 1)) return lk_out_of_memory(p->context);
  noise.position = lk_in_space(p->bodies->space, noise.position);
  lk_push(p->noises, noise);
  return LURK_OK;
}

lurk_status lk_queue_stimulus(lk_perception *p, lk_stimulus stimulus) {
  if (!lk_reserve_more(p->context, p->queued, 1)) return lk_out_of_memory(p->context);
  stimulus.motion.position = lk_in_space(p->bodies->space, stimulus.motion.position);
  stimulus.motion.velocity = lk_in_space(p->bodies->space, stimulus.motion.velocity);
  lk_push(p->queued, stimulus);
  return LURK_OK;
}

// A source that cannot be perceived, or is gone, is sensed as no one in particular.
static bool deliver(lk_perception *p, lk_stimulus stimulus) {
  uint32_t observer = lk_pair_observer(stimulus.pair), target = lk_pair_target(stimulus.pair);
  if (observer == target || lk_is_gone(p, observer) || lk_is_dead(p->bodies, observer)) return true;
  if (target != LK_UNKNOWN && !p->actors.at[target].perceivable)
    stimulus.pair = lk_pair_of(observer, LK_UNKNOWN);
  lk_stimuli *stimuli = &p->work->stimuli;
  if (!lk_reserve_more(p->context, *stimuli, 1)) return false;
  stimulus.order = stimuli->count;
  lk_push(*stimuli, stimulus);
  return true;
}

typedef bool chooser(const lk_perception *p, uint32_t actor);

// Sorts the chosen actors into the target grid, which is free at this point of a step.
static bool grid_actors(lk_perception *p, chooser *is_chosen, float cell_size) {
  lk_work *work = p->work;
  uint32_t count = lk_body_count(p->bodies);
  if (!lk_reserve(p->context, work->places, count) ||
      !lk_reserve(p->context, work->place_owners, count))
    return false;
  work->places.count = work->place_owners.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!is_chosen(p, i)) continue;
    lk_push(work->places, lk_body_position(p->bodies, i));
    lk_push(work->place_owners, i);
  }
  return lk_grid_build(p->context, &work->target_grid, p->bodies->space, work->places.at,
                       work->places.count, cell_size);
}

static uint32_t gridded_actor(const lk_perception *p, uint32_t place) {
  return p->work->place_owners.at[p->work->target_grid.order.at[place]];
}

static bool listens(const lk_perception *p, uint32_t actor) {
  return p->traits.at[actor].hearing_layers != 0;
}

static bool spread_noise(lk_perception *p, lk_noise noise, float keenest) {
  lk_box box = lk_box_grown(lk_box_at(noise.position), noise.radius * keenest);
  for (lk_grid_walk walk = lk_grid_search(&p->work->target_grid, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      p->effort.tested++;
      uint32_t listener = gridded_actor(p, i);
      const lk_traits *ears = &p->traits.at[listener];
      lk_vec offset = lk_between(noise.position, lk_body_position(p->bodies, listener));
      double reach = (double)noise.radius * ears->hearing_sensitivity;
      if (!(ears->hearing_layers & noise.layers) || lk_dot(offset, offset) > reach * reach)
        continue;
      if (!deliver(p, (lk_stimulus){.pair = lk_pair_of(listener, noise.maker),
                                    .motion.position = noise.position,
                                    .memory = ears->hearing_memory,
                                    .sense = LURK_SENSE_HEARING}))
        return false;
    }
  }
  return true;
}

static bool spread_noises(lk_perception *p) {
  if (p->noises.count == 0) return true;
  float keenest = 0, quietest = FLT_MAX;
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
    keenest = LK_MAX(keenest, p->traits.at[i].hearing_sensitivity);
  for (uint32_t i = 0; i < p->noises.count; i++)
    if (p->noises.at[i].radius > 0) quietest = LK_MIN(quietest, p->noises.at[i].radius);
  if (!grid_actors(p, listens, quietest)) return false;
  for (uint32_t i = 0; i < p->noises.count; i++)
    if (!spread_noise(p, p->noises.at[i], keenest)) return false;
  return true;
}

// Discs in 2D. In 3D upright capsules, which are never shorter than a ball.
static bool bodies_touch(const lk_bodies *bodies, uint32_t one, uint32_t other) {
  const lk_body *a = &bodies->details.at[one], *b = &bodies->details.at[other];
  lk_vec offset = lk_between(lk_body_position(bodies, one), lk_body_position(bodies, other));
  lk_vec level = lk_on_ground(bodies->space, offset);
  double gap = 0, reach = (double)a->radius + b->radius;
  if (bodies->space.is_3d) {
    double rise = bodies->space.up == 1 ? offset.y : offset.z;
    double a_top = fmax((double)a->height - a->radius, a->radius);
    double b_top = fmax((double)b->height - b->radius, b->radius);
    gap = fmax(0, fmax(rise + b->radius - a_top, a->radius - (rise + b_top)));
  }
  return lk_dot(level, level) + gap * gap <= reach * reach;
}

static bool feel(lk_perception *p, uint32_t feeler, uint32_t other) {
  const lk_traits *skin = &p->traits.at[feeler];
  const lk_actor *felt = &p->actors.at[other];
  if (!skin->feels_overlaps || !felt->perceivable || !(felt->layers & skin->touch_layers))
    return true;
  lk_motion motion = {lk_body_position(p->bodies, other), lk_body_velocity(p->bodies, other)};
  return deliver(
      p, (lk_stimulus){lk_pair_of(feeler, other), motion, skin->touch_memory, LURK_SENSE_TOUCH, 0});
}

static bool is_present(const lk_perception *p, uint32_t actor) { return !lk_is_gone(p, actor); }

// Each pair is found by its larger body, so one giant does not widen everybody's search.
static bool touch_smaller(lk_perception *p, uint32_t actor) {
  const lk_body *details = p->bodies->details.at;
  float radius = details[actor].radius;
  lk_box box = lk_box_grown(lk_box_at(lk_body_position(p->bodies, actor)), 2 * radius);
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

static bool find_overlaps(lk_perception *p) {
  if (p->overlapper_count == 0) return true;
  uint32_t count = lk_body_count(p->bodies);
  double sum = 0;
  for (uint32_t i = 0; i < count; i++) sum += p->bodies->details.at[i].radius;
  if (!grid_actors(p, is_present, (float)(8 * sum / count))) return false;
  for (uint32_t i = 0; i < p->work->place_owners.count; i++)
    if (!touch_smaller(p, p->work->place_owners.at[i])) return false;
  return true;
}

static bool comes_first(lk_stimulus a, lk_stimulus b) {
  if (a.pair != b.pair) return a.pair < b.pair;
  return a.sense != b.sense ? a.sense < b.sense : a.order > b.order;
}

LK_DEFINE_SORT(sort_stimuli, lk_stimulus, comes_first)

bool lk_collect_stimuli(lk_perception *p) {
  lk_work *work = p->work;
  work->stimuli.count = 0;
  work->queued_taken = p->queued.count;
  work->noises_taken = p->noises.count;
  if (!find_overlaps(p) || !spread_noises(p)) return false;
  for (uint32_t i = 0; i < p->queued.count; i++)
    if (!deliver(p, p->queued.at[i])) return false;
  sort_stimuli(work->stimuli.at, work->stimuli.count);
  return lk_reserve(p->context, p->fleeting, work->stimuli.count);
}

// What hooks queued during the step stays for the next.
void lk_finish_stimuli(lk_perception *p) {
  const lk_work *work = p->work;
  p->queued.count -= work->queued_taken;
  p->noises.count -= work->noises_taken;
  if (p->queued.count)
    memmove(p->queued.at, p->queued.at + work->queued_taken,
            p->queued.count * sizeof *p->queued.at);
  if (p->noises.count)
    memmove(p->noises.at, p->noises.at + work->noises_taken,
            p->noises.count * sizeof *p->noises.at);
  p->fleeting.count = 0;
  for (uint32_t i = 0; i < work->stimuli.count; i++) lk_push(p->fleeting, work->stimuli.at[i].pair);
}
