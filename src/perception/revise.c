// Carrying out the planned changes, and telling of them.
#include "lurk/events.h"
#include "perception/work.h"

#include <string.h>

static void revise(lk_perception *p, lk_belief *belief, const lk_change *change) {
  const lk_work *work = p->work;
  if (change->source == LK_NO) return;
  belief->sensed_at = work->now;
  if (change->source == LK_FROM_SIGHT) {
    belief->motion = work->beholding.at[change->percept.target];
    belief->last_seen = belief->motion.position;
    belief->has_last_seen = true;
  } else {
    const lk_stimulus *stimulus = &work->stimuli.at[change->source];
    belief->motion = stimulus->motion;
    if (!stimulus->tidings) return;
    lk_tidings tidings = work->tidings.at[stimulus->tidings - 1];
    if (stimulus->sense == LURK_SENSE_NEWS) belief->sensed_at = tidings.sensed_at;
    lk_give_origin(p, belief, &tidings.origin);
  }
}

static void tell_of_news(lk_perception *p, lk_clerk *clerk, const lk_change *change,
                         const lurk_vec3 *at) {
  lk_work *work = p->work;
  if (change->source >= LK_FROM_SIGHT) return;
  const lk_stimulus *stimulus = &work->stimuli.at[change->source];
  const lk_tidings *news = lk_news_in(p, stimulus);
  if (!news) return;
  lk_tell_change(p, clerk, LURK_EVENT_TOLD, change->observer, &change->percept, at);
  lk_push(work->tellings, ((lk_telling){stimulus->pair, news->origin.teller,
                                        (float)(work->now - news->sensed_at)}));
}

// Brings a kept percept's belief up to date, and returns where it puts the target.
static const lurk_vec3 *believe(lk_perception *p, lk_clerk *clerk, lk_change *change,
                                const lk_percept *old) {
  if (change->percept.live) return &p->work->beholding.at[change->percept.target].position;
  if (!old || old->live) {
    change->percept.belief = clerk->beliefs.at[--clerk->beliefs.count];
    p->beliefs.at[change->percept.belief] = old ? lk_belief_of(p, *old) : (lk_belief){0};
  }
  lk_belief *belief = &p->beliefs.at[change->percept.belief];
  revise(p, belief, change);
  return &belief->motion.position;
}

// Does all of one change but writing the percept into its list.
static void carry_out(lk_perception *p, lk_clerk *clerk, lk_change *change,
                      const lk_percept *percepts) {
  const lk_percept *old = change->existed ? &percepts[change->place] : NULL,
                   *next = &change->percept;
  uint32_t observer = change->observer, waited = 0;
  bool goes_on = false;
  if (old) {
    const lk_motion *motion =
        old->live ? &p->beheld.at[old->target] : &p->beliefs.at[old->belief].motion;
    goes_on = change->kept & old->current & next->current & (old->sense == next->sense);
    if (goes_on && lk_origin_in(p, *old)) waited = lk_origin_in(p, *old)->waited;
    if (old->current & !goes_on)
      lk_tell_change(p, clerk, LURK_EVENT_LOST, observer, old, &motion->position);
    if (!change->kept || change->source != LK_NO) lk_drop_origin(p, *old);
    if (!change->kept)
      lk_tell_change(p, clerk, LURK_EVENT_FORGOTTEN, observer, old, &motion->position);
    if (!old->live && (!change->kept || next->live)) lk_push(clerk->beliefs, old->belief);
  }
  if (next->live) change->percept.belief = 0;
  if (!change->kept) return;
  const lurk_vec3 *at = believe(p, clerk, change, old);
  if (waited && lk_origin_in(p, *next)) lk_origin_in(p, *next)->waited = waited + 1;
  if (!next->current)
    p->due.at[observer] = LK_MIN(p->due.at[observer], next->forget_at);
  else if (!goes_on)
    lk_tell_change(p, clerk, LURK_EVENT_NOTICED, observer, next, at);
  if (old && next->attitude != old->attitude)
    lk_tell_change(p, clerk, LURK_EVENT_ATTITUDE, observer, next, at);
  tell_of_news(p, clerk, change, at);
}

// Merges changes that add and remove percepts into the list, from the first of them on.
static void rewrite_list(lk_perception *p, lk_list *list, lk_percept *merged,
                         const lk_change *change, const lk_change *end) {
  lk_percept *percepts = lk_list_items(&p->lists, *list);
  uint32_t start = change->place, read = start, count = 0;
  for (; change < end; change++) {
    while (read < change->place) merged[count++] = percepts[read++];
    if (change->kept) merged[count++] = change->percept;
    read += change->existed;
  }
  uint32_t rest = list->count - read;
  memmove(percepts + start + count, percepts + read, rest * sizeof *percepts);
  for (uint32_t i = 0; i < count; i++) percepts[start + i] = merged[i];
  list->count = start + count + rest;
}

// Carries out one observer's changes, and returns the next observer's.
static lk_change *change_observer(lk_perception *p, lk_clerk *clerk, lk_change *change,
                                  const lk_change *end) {
  uint32_t observer = change->observer;
  lk_actor *actor = &p->actors.at[observer];
  lk_percept *percepts = lk_percepts_of(p, observer);
  const lk_change *first_to_shift = NULL;
  for (; change < end && change->observer == observer; change++) {
    carry_out(p, clerk, change, percepts);
    if (change->percept.attitude == LURK_HOSTILE) actor->senses_no_foe = false;
    if (change->existed & change->kept) percepts[change->place] = change->percept;
    if (change->existed != change->kept && !first_to_shift) first_to_shift = change;
  }
  if (first_to_shift) rewrite_list(p, &actor->percepts, clerk->merged.at, first_to_shift, change);
  return change;
}

// A belief that is freed is soon used again, so even those are fetched.
static void prefetch_changes(const lk_perception *p, const lk_clerk *clerk) {
  for (uint32_t i = 0; i < LK_MIN(clerk->changes.count, 2 * LK_CHANGES_AT_ONCE); i++) {
    lk_percept percept = clerk->changes.at[i].percept;
    const lk_belief *belief = &p->beliefs.at[percept.belief];
    lk_prefetch(belief);
    lk_prefetch(&belief->sensed_at);
    uint32_t target = percept.target == LK_UNKNOWN ? 0 : percept.target;
    const lk_motion *motion = (percept.live ? p->work->beholding.at : p->beheld.at) + target;
    lk_prefetch(motion);
    lk_prefetch(&motion->velocity.z);
  }
}

void lk_make_changes(lk_perception *p, lk_clerk *clerk) {
  lk_change *change = clerk->changes.at;
  prefetch_changes(p, clerk);
  for (const lk_change *end = change + clerk->changes.count; change < end;)
    change = change_observer(p, clerk, change, end);
  clerk->changes.count = 0;
}
