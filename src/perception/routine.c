// Routine reviews: a few targets come into or go out of a sole sensor's view, or fade from memory.
// Most reviews are no more than that, and are carried out at once, with no plan.
#include "perception/work.h"

#include <string.h>

// Each change shifts the rest of the list, which pays only for short ones.
enum { MOST_ROUTINE_DOUBTS = 16, MOST_ROUTINE_PERCEPTS = 128 };

typedef struct routine {
  lk_perception *p;
  lk_clerk *clerk;
  uint32_t observer;
  lk_percept *percepts;
  uint32_t count;
} routine;

void lk_place_forgotten(lk_perception *p, lk_clerk *clerk) {
  for (uint32_t i = 0; i < clerk->unplaced_count; i++) {
    lk_unplaced one = clerk->unplaced[i];
    const lk_belief *belief = &p->beliefs.at[one.belief];
    lk_prefetch(&belief->sensed_at); // It is soon used again.
    if (one.event != LK_NO) p->events.at[one.event].at = belief->motion.position;
    lk_push(clerk->beliefs, one.belief);
  }
  for (uint32_t i = 0; p->origins.count > p->free_origins.count && i < clerk->unplaced_count; i++)
    lk_drop_origin(p, (lk_percept){.belief = clerk->unplaced[i].belief});
  clerk->unplaced_count = 0;
}

static inline void give_up_belief(const routine *r, const lk_percept *percept, uint32_t event) {
  lk_clerk *clerk = r->clerk;
  if (clerk->unplaced_count == LK_CHANGES_AT_ONCE) lk_place_forgotten(r->p, clerk);
  clerk->unplaced[clerk->unplaced_count++] = (lk_unplaced){event, percept->belief};
}

static inline void forget_faded(routine *r, uint32_t place) {
  static const lurk_vec3 nowhere;
  lk_percept *percept = r->percepts + place;
  uint32_t event = r->clerk->event_end;
  lk_tell_change(r->p, r->clerk, LURK_EVENT_FORGOTTEN, r->observer, percept, &nowhere);
  give_up_belief(r, percept, event);
  memmove(percept, percept + 1, (--r->count - place) * sizeof *percept);
}

static inline void lose_sight(const routine *r, lk_percept *percept, double fades_at) {
  lk_perception *p = r->p;
  lk_percept next = *percept;
  const lk_motion *motion = &p->beheld.at[next.target];
  lk_tell_change(p, r->clerk, LURK_EVENT_LOST, r->observer, &next, &motion->position);
  next.belief = r->clerk->beliefs.at[--r->clerk->beliefs.count];
  next.forget_at = LK_MAX(next.forget_at, fades_at);
  next.current = next.live = false;
  *percept = next;
  p->beliefs.at[next.belief] = (lk_belief){*motion, motion->position, true, 0, p->time};
  p->due.at[r->observer] = LK_MIN(p->due.at[r->observer], next.forget_at);
}

static inline void gain_sight(routine *r, uint32_t place, uint32_t target, bool exists) {
  lk_perception *p = r->p;
  lk_percept *percept = r->percepts + place;
  uint32_t attitude = lk_attitude_now(p, lk_pair_of(r->observer, target));
  lk_percept next = {0, target, LURK_SENSE_SIGHT, 0, attitude, true, true};
  const lurk_vec3 *at = &p->work->beholding.at[target].position;
  lk_tell_change(p, r->clerk, LURK_EVENT_NOTICED, r->observer, &next, at);
  if (exists) {
    next.forget_at = LK_MAX(percept->forget_at, 0);
    give_up_belief(r, percept, LK_NO);
    if (percept->attitude != attitude)
      lk_tell_change(p, r->clerk, LURK_EVENT_ATTITUDE, r->observer, &next, at);
  } else {
    memmove(percept + 1, percept, (r->count++ - place) * sizeof *percept);
  }
  memcpy(percept, &next, sizeof next);
  if (attitude == LURK_HOSTILE) p->actors.at[r->observer].senses_no_foe = false;
}

// Finds twice each doubt's place, plus one if a percept is there. False if one is not routine.
static bool place_doubts(const routine *r, const uint32_t *doubts, uint32_t count,
                         uint32_t *places) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t target = lk_doubted(doubts[i]);
    uint32_t place = lk_percept_place(r->percepts, r->count, target);
    const lk_percept *old = &r->percepts[LK_MIN(place, r->count - 1)];
    bool exists = old->target == target;
    uint32_t hint = (exists & old->current) ? LK_HINT_LOST : LK_HINT_SEES | LK_HINT_LIVE;
    if ((doubts[i] != (lk_doubt_of(target) | hint)) | (exists & (old->current != old->live)))
      return false;
    places[i] = 2 * place + exists;
  }
  return true;
}

bool lk_review_routinely(lk_perception *p, lk_clerk *clerk, const lk_review *review) {
  lk_actor *actor = &p->actors.at[review->observer];
  routine r = {p, clerk, review->observer, lk_percepts_of(p, review->observer),
               actor->percepts.count};
  const uint32_t *doubts = lk_doubts_of(&p->work->reviews, review), *faded = clerk->faded.at;
  const uint32_t known = r.count, count = review->count;
  uint32_t places[MOST_ROUTINE_DOUBTS];
  double fades_at = lk_fades_at(p->time, review->memory);
  if (!r.percepts || known == 0 || known > MOST_ROUTINE_PERCEPTS || count > MOST_ROUTINE_DOUBTS ||
      lk_is_capped(actor) || ((count > 0) & (fades_at <= p->work->now)) ||
      !place_doubts(&r, doubts, count, places))
    return false;

  if (clerk->changes.count > 0) lk_make_changes(p, clerk); // Their events come first.
  lk_list_faded(p, r.observer, clerk->faded.at);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t place = places[i] / 2, exists = places[i] % 2;
    while (*faded < place) forget_faded(&r, *faded++ + r.count - known);
    faded += exists & (*faded == place);
    if (doubts[i] & LK_HINT_LOST)
      lose_sight(&r, &r.percepts[place + r.count - known], fades_at);
    else
      gain_sight(&r, place + r.count - known, lk_doubted(doubts[i]), exists);
  }
  while (*faded != LK_NO) forget_faded(&r, *faded++ + r.count - known);
  actor->percepts.count = r.count;
  return true;
}
