// What the sources of stimuli share.
#ifndef LK_STIMULI_H
#define LK_STIMULI_H

#include "perception/work.h"

// A source that cannot be perceived, or is gone, is sensed as no one in particular.
static inline uint32_t lk_as_perceived(const lk_perception *p, uint32_t source) {
  return source != LK_UNKNOWN && p->actors.at[source].perceivable ? source : LK_UNKNOWN;
}

static inline bool lk_deliver(lk_perception *p, lk_stimulus stimulus) {
  uint32_t observer = lk_pair_observer(stimulus.pair), target = lk_pair_target(stimulus.pair);
  if (observer == target || lk_is_gone(p, observer) || lk_is_dead(p->bodies, observer)) return true;
  stimulus.pair = lk_pair_of(observer, lk_as_perceived(p, target));
  lk_stimuli *stimuli = &p->work->stimuli;
  if (!lk_reserve_more(p->context, *stimuli, 1)) return false;
  lk_push(*stimuli, stimulus);
  return true;
}

static inline lk_stimulus lk_stimulus_of(const lk_perception *p, lk_heard heard) {
  const lk_noise *noise = &p->noises.at[heard.noise];
  return (lk_stimulus){.pair = lk_pair_of(heard.listener, lk_as_perceived(p, noise->maker)),
                       .motion.position = noise->position,
                       .memory = heard.memory,
                       .sense = LURK_SENSE_HEARING,
                       .order = heard.noise};
}

// They order sizes as the floats do.
static inline uint32_t lk_size_bits(float size) {
  return lk_bits_of(size) & INT32_MAX; // Zero may be negative.
}

// Actors are sorted into the target grid, which is free at this point of a step.
static inline bool lk_begin_actor_grid(lk_perception *p) {
  lk_work *work = p->work;
  work->places.count = work->place_owners.count = 0;
  return lk_reserve(p->context, work->places, lk_body_count(p->bodies)) &&
         lk_reserve(p->context, work->place_owners, lk_body_count(p->bodies));
}

static inline void lk_add_to_actor_grid(lk_perception *p, uint32_t actor) {
  lk_push(p->work->places, lk_body_position(p->bodies, actor));
  lk_push(p->work->place_owners, actor);
}

static inline bool lk_end_actor_grid(lk_perception *p, float cell_size) {
  lk_work *work = p->work;
  return lk_grid_build(p->context, &work->target_grid, p->bodies->space, work->places.at,
                       work->places.count, cell_size);
}

// noises.c
bool lk_spread_noises(lk_perception *p);
// Keeps the sounds that the step took, for drawing.
void lk_keep_sounds(lk_perception *p);

// overlaps.c
bool lk_find_overlaps(lk_perception *p);

#endif
