// Carrying out the planned changes, and telling of them. Nothing here can fail.
#include "lurk/events.h"
#include "perception/work.h"

#include <string.h>

static void tell(lk_perception *p, lurk_event_type type, uint32_t observer,
                 const lk_percept *percept, const lurk_vec3 *at) {
  lk_event *event = &p->events.at[p->events.count++];
  event->pair = lk_pair_of(observer, percept->target);
  event->at = *at;
  event->type = (uint8_t)type;
  event->sense = (uint8_t)percept->sense;
  event->attitude = (uint8_t)percept->attitude;
  event->level = 0;
}

static uint32_t new_belief(lk_perception *p) {
  return p->free_beliefs.count ? p->free_beliefs.at[--p->free_beliefs.count] : p->beliefs.count++;
}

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

static void tell_of_news(lk_perception *p, const lk_change *change, const lurk_vec3 *at) {
  lk_work *work = p->work;
  if (change->source >= LK_FROM_SIGHT) return;
  const lk_stimulus *stimulus = &work->stimuli.at[change->source];
  const lk_tidings *news = lk_news_in(p, stimulus);
  if (!news) return;
  tell(p, LURK_EVENT_TOLD, change->observer, &change->percept, at);
  lk_push(work->tellings, ((lk_telling){stimulus->pair, news->origin.teller,
                                        (float)(work->now - news->sensed_at)}));
}

// Brings a kept percept's belief up to date, and returns where it puts the target.
static const lurk_vec3 *believe(lk_perception *p, const lk_change *change, const lk_percept *old) {
  if (change->percept.live) return &p->work->beholding.at[change->percept.target].position;
  lk_belief *belief = &p->beliefs.at[change->percept.belief];
  if (!old) *belief = (lk_belief){0};
  if (old && old->live) *belief = lk_belief_of(p, *old);
  revise(p, belief, change);
  return &belief->motion.position;
}

// Does all of one change but writing the percept into its list.
static void carry_out(lk_perception *p, lk_change *change, const lk_percept *percepts) {
  const lk_percept *old = change->existed ? &percepts[change->place] : NULL,
                   *next = &change->percept;
  uint32_t observer = change->observer;
  bool goes_on = false;
  if (old) {
    const lk_motion *motion =
        old->live ? &p->beheld.at[old->target] : &p->beliefs.at[old->belief].motion;
    goes_on = change->kept & old->current & next->current & (old->sense == next->sense);
    if (old->current & !goes_on) tell(p, LURK_EVENT_LOST, observer, old, &motion->position);
    if (!change->kept || change->source != LK_NO) lk_drop_origin(p, *old);
    if (!change->kept) {
      tell(p, LURK_EVENT_FORGOTTEN, observer, old, &motion->position);
      lk_push(p->free_beliefs, old->belief);
    }
  }
  if (!change->kept) return;
  if (!old) change->percept.belief = new_belief(p);
  const lurk_vec3 *at = believe(p, change, old);
  if (!next->current)
    lk_expect_due(p, observer, next->forget_at);
  else if (!goes_on)
    tell(p, LURK_EVENT_NOTICED, observer, next, at);
  if (old && next->attitude != old->attitude) tell(p, LURK_EVENT_ATTITUDE, observer, next, at);
  tell_of_news(p, change, at);
}

// Merges changes that add and remove percepts into the list, from the first of them on.
static void rewrite_list(lk_perception *p, lk_list *list, const lk_change *change,
                         const lk_change *end) {
  lk_percept *percepts = lk_list_items(&p->lists, *list), *merged = p->work->merged.at;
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
  lk_list_trim(&p->lists, list, sizeof *percepts);
}

// Carries out one observer's changes, and returns the next observer's.
static lk_change *change_observer(lk_perception *p, lk_change *change, const lk_change *end) {
  uint32_t observer = change->observer;
  lk_actor *actor = &p->actors.at[observer];
  lk_percept *percepts = lk_percepts_of(p, observer);
  const lk_change *first_to_shift = NULL;
  for (; change < end && change->observer == observer; change++) {
    carry_out(p, change, percepts);
    if (change->existed & change->kept) percepts[change->place] = change->percept;
    if (change->existed != change->kept && !first_to_shift) first_to_shift = change;
  }
  if (first_to_shift) rewrite_list(p, &actor->percepts, first_to_shift, change);
  return change;
}

static void prefetch_change(const lk_perception *p, const lk_change *change) {
  const lk_percept *percepts = lk_percepts_of(p, change->observer);
  if (percepts) lk_prefetch(percepts + change->place);
  if (change->existed) lk_prefetch(&p->beliefs.at[change->percept.belief]);
  if (change->percept.target == LK_UNKNOWN) return;
  lk_prefetch((change->percept.live ? p->work->beholding.at : p->beheld.at) +
              change->percept.target);
}

static void change_percepts(lk_perception *p) {
  for (uint32_t i = 0; p->capped_count > 0 && i < lk_body_count(p->bodies); i++)
    p->actors.at[i].dropped = 0;
  for (uint32_t i = 0; i < p->work->drops.count; i++)
    p->actors.at[p->work->drops.at[i].observer].dropped = p->work->drops.at[i].count;
  lk_change *change = p->work->changes.at;
  const lk_change *end = change + p->work->changes.count;
  for (const lk_change *fetched = change; change < end; change = change_observer(p, change, end))
    for (; fetched < end && fetched - change < 8; fetched++) prefetch_change(p, fetched);
}

static void keep_views(lk_perception *p) {
  const lk_findings *found = &p->work->findings;
  for (uint32_t i = 0; i < found->views.count; i++) {
    if (i + 8 < found->views.count) lk_prefetch(&p->sensors.at[found->views.at[i + 8].sensor]);
    lk_view view = found->views.at[i];
    lk_sensor *sensor = &p->sensors.at[view.sensor];
    uint32_t *seen = lk_seen_by(p, sensor);
    for (uint32_t k = 0; k < view.count; k++) seen[k] = found->targets.at[view.first + k];
    sensor->seen.count = view.count;
    lk_list_trim(&p->lists, &sensor->seen, sizeof *seen);
    sensor->view = 0;
    lk_set_bit(&p->seeing, view.sensor, view.count > 0);
  }
}

// A sensor that has not looked in this step may still list an actor whose slot is about to be
// reused.
static void unlist_gone(lk_perception *p) {
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    lk_sensor *sensor = &p->sensors.at[i];
    if (!lk_bit(&p->seeing, i) || !(lk_bit(&p->work->timed, i) || sensor->flags & LK_PUT_OFF))
      continue;
    uint32_t *seen = lk_seen_by(p, sensor), kept = 0;
    for (uint32_t k = 0; k < sensor->seen.count; k++)
      if (!lk_is_gone(p, seen[k])) seen[kept++] = seen[k];
    sensor->seen.count = kept;
  }
}

void lk_commit(lk_perception *p) {
  lk_work *work = p->work;
  change_percepts(p);
  lk_commit_awareness(p);
  keep_views(p);
  if (work->sweep) unlist_gone(p);
  lk_finish_stimuli(p);
  lk_count_waits(p);
  p->effort.looks_put_off = p->waiting_count;
  p->effort.stimuli = work->stimuli.count;

  lk_motions beheld = p->beheld;
  p->beheld = work->beholding;
  work->beholding = beheld;
  p->time = work->now;
  work->sweep = work->thorough = false;
}
