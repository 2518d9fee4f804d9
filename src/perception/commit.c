// Carrying out the planned changes, and telling of them. Nothing here can fail.
#include "lurk/events.h"
#include "perception/work.h"

#include <string.h>

static void tell(lk_perception *p, lurk_event_type type, uint32_t observer, lk_percept percept,
                 lurk_vec3 at) {
  lk_push(p->events, ((lk_event){lk_pair_of(observer, percept.target), at, (uint8_t)type,
                                 (uint8_t)percept.sense, (uint8_t)percept.attitude}));
}

static uint32_t new_belief(lk_perception *p) {
  return p->free_beliefs.count ? p->free_beliefs.at[--p->free_beliefs.count] : p->beliefs.count++;
}

static lk_belief revised(const lk_perception *p, lk_belief belief, const lk_change *change) {
  const lk_work *work = p->work;
  if (change->source == LK_FROM_SIGHT) {
    lk_motion motion = work->beholding.at[change->percept.target];
    return (lk_belief){motion, motion.position, true, work->now};
  }
  if (change->source == LK_NO) return belief;
  return (lk_belief){work->stimuli.at[change->source].motion, belief.last_seen,
                     belief.has_last_seen, work->now};
}

// Tells the events of one change, and returns the percept as it now is.
static lk_percept carry_out(lk_perception *p, const lk_change *change, const lk_percept *percepts) {
  lk_percept old = change->existed ? percepts[change->place] : (lk_percept){0};
  lk_percept next = change->percept;
  lk_belief belief = change->existed ? lk_belief_of(p, old) : (lk_belief){0};
  bool goes_on = change->kept && old.current && next.current && old.sense == next.sense;
  if (old.current && !goes_on)
    tell(p, LURK_EVENT_LOST, change->observer, old, belief.motion.position);
  if (!change->kept) {
    if (!change->existed) return next;
    tell(p, LURK_EVENT_FORGOTTEN, change->observer, old, belief.motion.position);
    lk_push(p->free_beliefs, old.belief);
    return next;
  }
  if (!change->existed) next.belief = new_belief(p);
  belief = revised(p, belief, change);
  if (!next.live) p->beliefs.at[next.belief] = belief;
  if (next.current && !goes_on)
    tell(p, LURK_EVENT_NOTICED, change->observer, next, belief.motion.position);
  if (change->existed && next.attitude != old.attitude)
    tell(p, LURK_EVENT_ATTITUDE, change->observer, next, belief.motion.position);
  return next;
}

static void schedule_forgetting(lk_perception *p, uint32_t observer) {
  const lk_percept *percepts = lk_percepts_of(p, observer);
  uint32_t count = p->actors.at[observer].percepts.count;
  const double never[] = {0, INFINITY};
  double due = INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    double at = percepts[i].forget_at + never[percepts[i].current];
    due = LK_MIN(due, at);
  }
  double *block = &p->due_by_block.at[observer / LK_DUE_BLOCK];
  p->due.at[observer] = due;
  *block = LK_MIN(*block, due);
}

// Rewrites one observer's list from its first change on, and returns the next observer's changes.
static const lk_change *change_observer(lk_perception *p, const lk_change *change,
                                        const lk_change *end) {
  uint32_t observer = change->observer, start = change->place, read = start, count = 0;
  lk_actor *actor = &p->actors.at[observer];
  lk_percept *percepts = lk_percepts_of(p, observer), *merged = p->work->merged.at;
  for (; change < end && change->observer == observer; change++) {
    while (read < change->place) merged[count++] = percepts[read++];
    lk_percept next = carry_out(p, change, percepts);
    if (change->kept) merged[count++] = next;
    read += change->existed;
    actor->dropped += change->dropped;
  }
  uint32_t rest = actor->percepts.count - read;
  if (rest > 0 && start + count != read)
    memmove(percepts + start + count, percepts + read, rest * sizeof *percepts);
  for (uint32_t i = 0; i < count; i++) percepts[start + i] = merged[i];
  actor->percepts.count = start + count + rest;
  schedule_forgetting(p, observer);
  return change;
}

static void prefetch_change(const lk_perception *p, const lk_change *change) {
  const lk_percept *percepts = lk_percepts_of(p, change->observer);
  uint32_t count = p->actors.at[change->observer].percepts.count;
  for (uint32_t k = 0; k < LK_MIN(count, 24u); k += 4) lk_prefetch(percepts + k);
  if (change->existed) lk_prefetch(&p->beliefs.at[change->percept.belief]);
  if (change->percept.target == LK_UNKNOWN) return;
  lk_prefetch(change->percept.live ? &p->work->beholding.at[change->percept.target]
                                   : &p->beheld.at[change->percept.target]);
}

static void change_percepts(lk_perception *p) {
  for (uint32_t i = 0; p->capped_count > 0 && i < lk_body_count(p->bodies); i++)
    p->actors.at[i].dropped = 0;
  const lk_change *change = p->work->changes.at, *end = change + p->work->changes.count;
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
    sensor->view = 0;
    lk_set_bit(&p->seeing, view.sensor, view.count > 0);
  }
}

// An interval sensor that is not due may still list an actor whose slot is about to be reused.
static void unlist_gone(lk_perception *p) {
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    if (!lk_bit(&p->seeing, i) || !lk_bit(&p->work->timed, i)) continue;
    lk_sensor *sensor = &p->sensors.at[i];
    uint32_t *seen = lk_seen_by(p, sensor), kept = 0;
    for (uint32_t k = 0; k < sensor->seen.count; k++)
      if (!lk_is_gone(p, seen[k])) seen[kept++] = seen[k];
    sensor->seen.count = kept;
  }
}

void lk_commit(lk_perception *p) {
  lk_work *work = p->work;
  change_percepts(p);
  keep_views(p);
  if (work->sweep) unlist_gone(p);
  lk_finish_stimuli(p);

  lk_motions beheld = p->beheld;
  p->beheld = work->beholding;
  work->beholding = beheld;
  p->time = work->now;
  work->sweep = work->thorough = false;
}
