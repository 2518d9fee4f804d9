// Listing the observers whose percepts may change in this step, and the targets that each doubts.
#include "perception/work.h"

#include <string.h>

// Choosing the observers.

static void mark(lk_bits *set, uint32_t observer) { set->at[observer / 32] |= 1u << observer % 32; }

// A bit for each of a block's actors that is due. The block's time then stands for the others,
// until lk_close_reviews.
static uint32_t find_due(lk_perception *p, uint32_t block) {
  const double now = p->work->now, *times = p->due.at, never[] = {0, INFINITY};
  if (p->due_by_block.at[block] > now) return 0;
  double earliest = INFINITY;
  uint32_t due = 0, first = block * LK_DUE_BLOCK, total = lk_body_count(p->bodies);
  if (first + 5 * LK_DUE_BLOCK <= total)
    lk_prefetch_span(times + first, 4 * LK_DUE_BLOCK * sizeof *times,
                     5 * LK_DUE_BLOCK * sizeof *times);
  for (uint32_t i = LK_MIN(first + LK_DUE_BLOCK, total); i-- > first;) {
    due = 2 * due + (times[i] <= now);
    earliest = LK_MIN(earliest, times[i] + never[times[i] <= now]);
  }
  p->due_by_block.at[block] = earliest;
  return due;
}

// From a block on, skips whole eights of blocks in which no one is marked or due.
static uint32_t skip_calm(const lk_perception *p, uint32_t block, uint32_t blocks) {
  const uint32_t *marks = p->work->reviews.marks.at;
  const double *times = p->due_by_block.at, now = p->work->now;
  size_t at = block;
  for (; at % LK_WIDE == 0 && at + LK_WIDE < blocks; at += LK_WIDE) {
    double earliest = INFINITY;
    uint32_t marked = 0;
    for (size_t i = at; i < at + LK_WIDE; i++) marked |= marks[i];
    if (marked) break;
    for (size_t i = at; i < at + LK_WIDE; i++) earliest = LK_MIN(earliest, times[i]);
    if (earliest <= now) break;
  }
  return (uint32_t)at;
}

static void mark_observers(lk_perception *p, lk_bits *marks) {
  const lk_work *work = p->work;
  const lk_view *views = work->findings.views.at;
  for (uint32_t i = 0; i < work->findings.views.count; i++) {
    if (i + 16 < work->findings.views.count) lk_prefetch(&p->sensors.at[views[i + 16].sensor]);
    p->sensors.at[views[i].sensor].view = i + 1;
    mark(marks, views[i].owner);
  }
  for (uint32_t i = 0; i < work->put_off.count; i++)
    if (p->sights.at[work->put_off.at[i]].waited == 0)
      mark(marks, p->sensors.at[work->put_off.at[i]].owner);
  for (uint32_t i = 0; i < work->stimuli.count; i++)
    mark(marks, lk_pair_observer(work->stimuli.at[i].pair));
  for (uint32_t i = 0; i < p->fleeting.count; i++) mark(marks, lk_pair_observer(p->fleeting.at[i]));
  for (uint32_t i = 0; (work->sweep || p->capped_count > 0) && i < lk_body_count(p->bodies); i++)
    if (lk_is_capped(&p->actors.at[i]) || (work->sweep && p->actors.at[i].percepts.count > 0))
      mark(marks, i);
}

static bool list_observers(lk_perception *p) {
  lk_reviews *all = &p->work->reviews;
  uint32_t actor_count = lk_body_count(p->bodies), words = lk_words_for(actor_count), count = 0;
  if (!lk_reserve(p->context, all->marks, words + 1) ||
      !lk_reserve(p->context, all->list, actor_count + 1) ||
      !lk_reserve(p->context, all->doubting, actor_count + 1) ||
      !lk_reserve(p->context, all->doubts, LK_MAX(p->work->findings.targets.count, LK_LEAST_ROOM)))
    return false;
  memset(all->marks.at, 0, words * sizeof *all->marks.at);
  mark_observers(p, &all->marks);
  uint32_t doubting = 0;
  for (uint32_t word = 0; word < words; word++) {
    word = skip_calm(p, word, words);
    uint32_t marks = all->marks.at[word];
    for (uint32_t rest = marks | find_due(p, word); rest; rest &= rest - 1) {
      uint32_t bit = lk_lowest_bit(rest);
      all->doubting.at[doubting] = count;
      doubting += marks >> bit & 1;
      all->list.at[count++] = (lk_review){.observer = word * 32 + bit};
    }
  }
  all->doubting.count = doubting;
  all->list.count = count;
  return true;
}

// One observer's doubts. Each cause gives a sorted run, which is merged with those before it.

typedef struct doubter {
  lk_perception *p;
  lk_review *review;
  uint32_t stimulus, fleeting; // The first of each that no earlier observer has taken.
} doubter;

// Where the next run is to be written. Null if memory ran out.
static uint32_t *open_run(const doubter *d, uint64_t most) {
  lk_reviews *all = &d->p->work->reviews;
  uint32_t end = d->review->first + d->review->count;
  bool fits = lk_reserve(d->p->context, all->doubts, end + most) &&
              lk_reserve(d->p->context, all->spare, LK_MAX(d->review->count, LK_LEAST_ROOM));
  return fits ? all->doubts.at + end : NULL;
}

// A target with two causes of doubt keeps its hint, unless that would say it needs no new percept.
static uint32_t merge_runs(uint32_t *doubts, uint32_t had, uint32_t count, uint32_t *spare) {
  const uint32_t *run = doubts + had;
  uint32_t total = 0, i = 0, k = 0;
  memcpy(spare, doubts, had * sizeof *spare);
  while (i < had && k < count) {
    uint32_t a = spare[i], b = run[k], one = lk_doubted(a), other = lk_doubted(b);
    doubts[total++] = one == other ? (a | b) & ~(uint32_t)LK_HINT_LOST : LK_MIN(a, b);
    i += one <= other;
    k += other <= one;
  }
  while (i < had) doubts[total++] = spare[i++];
  while (k < count) doubts[total++] = run[k++];
  return total;
}

static void close_run(const doubter *d, uint32_t count) {
  const lk_reviews *all = &d->p->work->reviews;
  lk_review *review = d->review;
  if (review->count > 0 && count > 0)
    review->count = merge_runs(all->doubts.at + review->first, review->count, count, all->spare.at);
  else
    review->count += count;
}

// Those that a look gained or lost, and for a thorough one those that it kept too.
static bool doubt_view(const doubter *d, lk_sensor *sensor, const lk_view *view, bool is_sole) {
  lk_perception *p = d->p;
  uint32_t old_count = sensor->seen.count, new_count = view->count, count = 0;
  uint32_t *run = open_run(d, (uint64_t)old_count + new_count);
  if (!run || !lk_list_reserve(p->context, &p->sightings, &sensor->seen, new_count * sizeof *run))
    return false;
  const uint32_t *old = lk_seen_by(p, sensor), *new = lk_view_targets(p, view);
  uint32_t sees = LK_HINT_SEES | (sensor->flags & LK_EVERY_STEP ? LK_HINT_LIVE : 0);
  uint32_t if_lost = is_sole ? LK_HINT_LOST : 0, if_seen = is_sole ? sees : 0;
  bool is_thorough = view->thorough || p->work->thorough;
  uint32_t i = 0, k = 0;
  while (i < old_count && k < new_count) {
    uint32_t was = old[i], is = new[k];
    if (was == is && !is_thorough) {
      i++, k++;
      continue;
    }
    run[count++] = lk_doubt_of(LK_MIN(was, is)) | (was < is ? if_lost : if_seen);
    i += was <= is;
    k += is <= was;
  }
  while (i < old_count) run[count++] = lk_doubt_of(old[i++]) | if_lost;
  while (k < new_count) run[count++] = lk_doubt_of(new[k++]) | if_seen;
  d->review->memory = sensor->memory;
  close_run(d, count);
  return true;
}

static bool doubt_seen(const doubter *d, const lk_sensor *sensor) {
  uint32_t *run = open_run(d, sensor->seen.count);
  if (!run) return false;
  const uint32_t *seen = lk_seen_by(d->p, sensor);
  for (uint32_t i = 0; i < sensor->seen.count; i++) run[i] = lk_doubt_of(seen[i]);
  close_run(d, sensor->seen.count);
  return true;
}

// A cap ranks all that is seen. What a sensor sees stops being live when it is first put off.
static bool doubt_sensors(const doubter *d, const lk_actor *actor) {
  lk_perception *p = d->p;
  for (uint32_t i = actor->first_sensor; i != LK_NO; i = p->sensors.at[i].next_of_owner) {
    lk_sensor *sensor = &p->sensors.at[i];
    const lk_view *view = lk_new_view(p, sensor);
    bool is_sole = i == actor->first_sensor && sensor->next_of_owner == LK_NO;
    if (view && !doubt_view(d, sensor, view, is_sole)) return false;
    if ((lk_is_capped(actor) || (sensor->flags & LK_PUT_OFF && p->sights.at[i].waited == 0)) &&
        !doubt_seen(d, sensor))
      return false;
  }
  return true;
}

// Adds a pair to a run, unless it repeats the last.
static uint32_t extend_run(uint32_t *run, uint32_t count, lk_pair pair) {
  run[count] = lk_doubt_of(lk_pair_target(pair));
  return count + (count == 0 || run[count] != run[count - 1]);
}

static bool doubt_stimuli(doubter *d) {
  const lk_stimuli stimuli = d->p->work->stimuli;
  uint32_t first = d->stimulus, end = first, count = 0;
  while (end < stimuli.count && lk_pair_observer(stimuli.at[end].pair) == d->review->observer)
    end++;
  if (end == first) return true;
  uint32_t *run = open_run(d, end - first);
  if (!run) return false;
  for (uint32_t i = first; i < end; i++) count = extend_run(run, count, stimuli.at[i].pair);
  close_run(d, count);
  d->stimulus = end;
  return true;
}

static bool doubt_fleeting(doubter *d) {
  const lk_pairs pairs = d->p->fleeting;
  uint32_t first = d->fleeting, end = first, count = 0;
  while (end < pairs.count && lk_pair_observer(pairs.at[end]) == d->review->observer) end++;
  if (end == first) return true;
  uint32_t *run = open_run(d, end - first);
  if (!run) return false;
  for (uint32_t i = first; i < end; i++) count = extend_run(run, count, pairs.at[i]);
  close_run(d, count);
  d->fleeting = end;
  return true;
}

// A cap ranks all that an actor knows. Anyone else doubts only those who have gone.
static bool doubt_known(const doubter *d, const lk_actor *actor) {
  bool is_capped = lk_is_capped(actor);
  if (!is_capped && !d->p->work->sweep) return true;
  uint32_t *run = open_run(d, actor->percepts.count), count = 0;
  if (!run) return false;
  const lk_percept *percepts = lk_percepts_of(d->p, d->review->observer);
  for (uint32_t i = 0; i < actor->percepts.count; i++)
    if (is_capped || lk_is_gone(d->p, percepts[i].target))
      run[count++] = lk_doubt_of(percepts[i].target);
  close_run(d, count);
  return true;
}

enum { STAGE = 4 };

// Each review reads several scattered cache lines, each found through the one before.
static void prefetch_doubts(const lk_perception *p, const uint32_t *places) {
  const lk_review *reviews = p->work->reviews.list.at;
  const lk_actor *actors = p->actors.at;
  lk_prefetch(&actors[reviews[places[4 * STAGE]].observer]);
  uint32_t latest = actors[reviews[places[3 * STAGE]].observer].first_sensor;
  uint32_t later = actors[reviews[places[2 * STAGE]].observer].first_sensor;
  uint32_t sooner = actors[reviews[places[STAGE]].observer].first_sensor;
  if (latest != LK_NO) lk_prefetch(&p->sensors.at[latest]);
  if (later != LK_NO) lk_prefetch(lk_new_view(p, &p->sensors.at[later]));
  if (sooner == LK_NO) return;
  const lk_sensor *sensor = &p->sensors.at[sooner];
  const lk_view *view = lk_new_view(p, sensor);
  if (!view) return;
  lk_prefetch_seen(p, sensor);
  lk_prefetch(lk_view_targets(p, view));
}

bool lk_list_doubts(lk_perception *p) {
  if (!list_observers(p)) return false;
  lk_reviews *all = &p->work->reviews;
  doubter d = {.p = p};
  for (uint32_t i = 0, end = 0; i < all->doubting.count; i++) {
    d.review = &all->list.at[all->doubting.at[i]];
    if (i + 4 * STAGE < all->doubting.count) prefetch_doubts(p, all->doubting.at + i);
    const lk_actor *actor = &p->actors.at[d.review->observer];
    d.review->first = end;
    if (!doubt_sensors(&d, actor) || !doubt_stimuli(&d) || !doubt_fleeting(&d) ||
        !doubt_known(&d, actor))
      return false;
    if (lk_has_left(p, d.review->observer)) d.review->count = 0;
    end += d.review->count;
  }
  return true;
}

void lk_close_reviews(lk_perception *p) {
  lk_reviews *all = &p->work->reviews;
  for (uint32_t i = 0; i < all->list.count; i++) {
    uint32_t observer = all->list.at[i].observer;
    lk_expect_due(p, observer, p->due.at[observer]);
  }
  all->list.count = 0;
}
