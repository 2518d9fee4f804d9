// Listing the pairs of observer and target whose percept may change in this step.
#include "perception/work.h"

static bool make_room(lk_perception *p, uint64_t extra) {
  return lk_reserve_more(p->context, p->work->doubts, extra);
}

static void doubt(lk_perception *p, uint32_t observer, uint32_t target) {
  lk_push(p->work->doubts, lk_pair_of(observer, target));
}

// Those that a look gained or lost, and for a thorough one those that it kept too.
static bool doubt_view(lk_perception *p, uint32_t index) {
  const lk_view *view = &p->work->findings.views.at[index];
  lk_sensor *sensor = &p->sensors.at[view->sensor];
  sensor->view = index + 1;
  uint32_t old_count = sensor->seen.count;
  if (!make_room(p, (uint64_t)old_count + view->count + 1) ||
      !lk_list_reserve(p->context, &p->lists, &sensor->seen, view->count * sizeof(uint32_t)))
    return false;

  const uint32_t *old = lk_seen_by(p, sensor), *new = lk_view_targets(p, view);
  lk_pairs *doubts = &p->work->doubts;
  uint32_t count = doubts->count;
  for (uint32_t i = 0, k = 0; i < old_count || k < view->count;) {
    uint32_t was = i < old_count ? old[i] : LK_NO, is = k < view->count ? new[k] : LK_NO;
    doubts->at[count] = lk_pair_of(sensor->owner, LK_MIN(was, is));
    count += was != is || view->thorough;
    i += was <= is;
    k += is <= was;
  }
  doubts->count = count;
  return true;
}

static bool doubt_views(lk_perception *p) {
  const lk_view *views = p->work->findings.views.at;
  uint32_t count = p->work->findings.views.count;
  for (uint32_t i = 0; i < count; i++) {
    if (i + 16 < count) lk_prefetch(&p->sensors.at[views[i + 16].sensor]);
    if (i + 8 < count) lk_prefetch(lk_seen_by(p, &p->sensors.at[views[i + 8].sensor]));
    if (!doubt_view(p, i)) return false;
  }
  return true;
}

// What a sensor sees stops being live when its look is first put off.
static bool doubt_put_off(lk_perception *p) {
  const lk_indices put_off = p->work->put_off;
  for (uint32_t i = 0; i < put_off.count; i++) {
    const lk_sensor *sensor = &p->sensors.at[put_off.at[i]];
    if (p->sights.at[put_off.at[i]].waited > 0) continue;
    if (!make_room(p, sensor->seen.count)) return false;
    const uint32_t *seen = lk_seen_by(p, sensor);
    for (uint32_t k = 0; k < sensor->seen.count; k++) doubt(p, sensor->owner, seen[k]);
  }
  return true;
}

static bool doubt_stimuli(lk_perception *p) {
  lk_work *work = p->work;
  if (!make_room(p, (uint64_t)work->stimuli.count + p->fleeting.count)) return false;
  for (uint32_t i = 0; i < work->stimuli.count; i++)
    lk_push(work->doubts, work->stimuli.at[i].pair);
  for (uint32_t i = 0; i < p->fleeting.count; i++) lk_push(work->doubts, p->fleeting.at[i]);
  return true;
}

// Also works out when the observer is next due, supposing that this step succeeds.
static bool doubt_faded(lk_perception *p, uint32_t observer) {
  uint32_t count = p->actors.at[observer].percepts.count;
  if (!make_room(p, count + 1)) return false;
  const lk_percept *percepts = lk_percepts_of(p, observer);
  const double never[] = {0, INFINITY}, now = p->work->now;
  lk_pair *next = p->work->doubts.at + p->work->doubts.count;
  double due = INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    double at = percepts[i].forget_at + never[percepts[i].current];
    *next = lk_pair_of(observer, percepts[i].target);
    next += at <= now;
    at += never[at <= now];
    due = LK_MIN(due, at);
  }
  p->work->doubts.count = (uint32_t)(next - p->work->doubts.at);
  p->due.at[observer] = due;
  return true;
}

static bool doubt_due(lk_perception *p) {
  lk_indices *due = &p->work->due_actors;
  uint32_t actor_count = lk_body_count(p->bodies), count = 0;
  if (!lk_reserve(p->context, *due, actor_count + 1)) return false;
  const double now = p->work->now, *times = p->due.at, never[] = {0, INFINITY};
  for (uint32_t first = 0; first < actor_count; first += LK_DUE_BLOCK) {
    if (p->due_by_block.at[first / LK_DUE_BLOCK] > now) continue;
    double earliest = INFINITY;
    for (uint32_t i = first; i < LK_MIN(first + LK_DUE_BLOCK, actor_count); i++) {
      due->at[count] = i;
      count += times[i] <= now;
      earliest = LK_MIN(earliest, times[i] + never[times[i] <= now]);
    }
    p->due_by_block.at[first / LK_DUE_BLOCK] = earliest;
  }
  due->count = count;
  for (uint32_t i = 0; i < count; i++) {
    if (i + 8 < count) lk_prefetch(&p->actors.at[due->at[i + 8]]);
    if (i + 4 < count) lk_prefetch_percepts(p, due->at[i + 4]);
    if (!doubt_faded(p, due->at[i])) return false;
    lk_expect_due(p, due->at[i], times[due->at[i]]);
  }
  return true;
}

// A cap ranks all that an actor knows and sees. Anyone else doubts only those who have gone.
static bool doubt_observer(lk_perception *p, uint32_t observer) {
  const lk_actor *actor = &p->actors.at[observer];
  bool is_capped = actor->max_percepts != UINT32_MAX;
  if (!is_capped && !p->work->sweep) return true;
  if (!make_room(p, actor->percepts.count)) return false;
  const lk_percept *percepts = lk_percepts_of(p, observer);
  for (uint32_t i = 0; i < actor->percepts.count; i++)
    if (is_capped || lk_is_gone(p, percepts[i].target)) doubt(p, observer, percepts[i].target);

  for (uint32_t i = actor->first_sensor; is_capped && i != LK_NO;
       i = p->sensors.at[i].next_of_owner) {
    const lk_sensor *sensor = &p->sensors.at[i];
    if (!make_room(p, sensor->seen.count)) return false;
    for (uint32_t k = 0; k < sensor->seen.count; k++) doubt(p, observer, lk_seen_by(p, sensor)[k]);
  }
  return true;
}

bool lk_list_doubts(lk_perception *p) {
  p->work->doubts.count = 0;
  if (!make_room(p, 256) || !doubt_views(p) || !doubt_put_off(p) || !doubt_stimuli(p) ||
      !doubt_due(p))
    return false;
  if (p->work->sweep || p->capped_count > 0)
    for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
      if (!doubt_observer(p, i)) return false;
  return lk_sort_pairs(p, &p->work->doubts);
}
