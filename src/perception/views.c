// Turning what looks found into views, for those that found something new.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/work.h"

#include <string.h>

enum { SHORT_LIST = 32 };

// A radix sort of slots, in four passes of six bits, so that the result is back in `targets`.
static void sort_long_list(uint32_t *targets, uint32_t *spare, uint32_t count) {
  _Static_assert(LK_INDEX_BITS <= 24, "a slot must fit in the four passes");
  for (unsigned shift = 0; shift < 24; shift += 6) {
    uint32_t starts[65] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(targets[i] >> shift & 63) + 1]++;
    for (int i = 1; i < 64; i++) starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < count; i++) spare[starts[targets[i] >> shift & 63]++] = targets[i];
    uint32_t *sorted = spare;
    spare = targets;
    targets = sorted;
  }
}

static bool is_sorted(const uint32_t *targets, uint32_t count) {
  for (uint32_t i = 1; i < count; i++)
    if (targets[i - 1] > targets[i]) return false;
  return true;
}

uint32_t lk_tally(const lk_perception *p, uint32_t sensor, uint32_t *targets, uint32_t count) {
  bool needs_several = p->sensors.at[sensor].flags & LK_NEEDS_SEVERAL;
  uint32_t kept = 0;
  for (uint32_t i = 0, run = 0, previous = LK_NO; i < count; i++) {
    uint32_t target = targets[i];
    run = target == previous ? run + 1 : 1;
    previous = target;
    targets[kept] = target;
    kept += run == (needs_several ? lk_points_needed(p, sensor, target) : 1);
  }
  return kept;
}

static bool is_thorough(const lk_perception *p, const lk_look *one) {
  return p->work->thorough || !(one->sensor->flags & LK_EVERY_STEP) ||
         (p->work->any_forced && lk_bit(&p->forced, one->index));
}

// Of some looks that found as many targets as they saw before, those that may have found others.
static uint32_t find_changed(const lk_perception *p, const uint32_t *actors, const lk_look *looks,
                             uint32_t chosen) {
  uint32_t changed = 0;
  for (; chosen; chosen &= chosen - 1) {
    uint32_t i = lk_lowest_bit(chosen);
    const lk_fan *fan = looks[i].fan;
    const uint32_t *seen = lk_seen_by(p, looks[i].sensor);
    changed |= (uint32_t)!p->solids->kernels->has_all(actors + fan->first, seen, fan->count) << i;
  }
  return changed;
}

// The looks that may have something to tell the commit, one bit each. Most do not, and which those
// are is hard to guess, so each test runs over all of them without a branch.
static uint32_t find_news(const lk_perception *p, uint32_t *actors, const lk_look *looks,
                          uint32_t count) {
  _Static_assert(LK_MOST_FANS <= 32, "a group must fit in a word");
  static const uint32_t padding[LK_WIDE] = {LK_PADDING, LK_PADDING, LK_PADDING, LK_PADDING,
                                            LK_PADDING, LK_PADDING, LK_PADDING, LK_PADDING};
  uint32_t news = 0, alike = 0, plain = 0, many = 0;
  for (uint32_t i = count; i-- > 0;) {
    const lk_sensor *sensor = looks[i].sensor;
    uint32_t found = looks[i].fan->count;
    memcpy(actors + looks[i].fan->first + found, padding, sizeof padding);
    news = 2 * news + ((found != sensor->seen.count) | (looks[i].passed > 0));
    many = 2 * many + (found > LK_WIDE);
    alike = 2 * alike + (found > 0);
    plain = 2 * plain + ((sensor->flags & (LK_EVERY_STEP | LK_NEEDS_SEVERAL)) == LK_EVERY_STEP);
  }
  if (p->work->thorough || p->occluders.count > 0) plain = 0;
  for (uint32_t i = 0; p->work->any_forced && i < count; i++)
    plain &= ~((uint32_t)lk_bit(&p->forced, looks[i].index) << i);
  news |= alike & ~plain;
  alike &= ~news;
  // Short lists and long ones take different branches, so each kind goes together.
  return news | find_changed(p, actors, looks, alike & ~many) |
         find_changed(p, actors, looks, alike & many);
}

// A target for each sight point, in no order, and its line.
static void list_for_occluders(lk_job *job, const lk_look *one) {
  const lk_findings *found = &job->findings;
  const lk_fan *fan = one->fan;
  uint32_t first = found->targets.count, *targets = found->targets.at + first;
  for (uint32_t i = 0; i < fan->count; i++) {
    targets[i] = job->picks.actors[fan->first + i];
    found->lines.at[first + i] = (lurk_line){fan->eye, lk_point_at(&job->picks, fan->first + i)};
  }
  for (uint32_t i = 0; i < one->passed; i++)
    targets[fan->count + i] = job->passed.at[fan->first + i] | LK_UNBLOCKABLE;
}

// Each target once, in order. Returns how many there are.
static uint32_t list_targets(const lk_perception *p, lk_job *job, const lk_look *one) {
  uint32_t *picked = job->picks.actors + one->fan->first, count = one->fan->count;
  uint32_t *targets = job->findings.targets.at + job->findings.targets.count;
  if (count <= LK_FEW_INDICES && one->passed == 0 && !p->work->has_repeats) {
    p->solids->kernels->sort_few(picked, count, targets);
    return count;
  }
  memcpy(targets, picked, count * sizeof *targets);
  memcpy(targets + count, job->passed.at + one->fan->first, one->passed * sizeof *targets);
  count += one->passed;
  if (count <= SHORT_LIST)
    lk_sort_indices(targets, count);
  else if (!is_sorted(targets, count))
    sort_long_list(targets, picked, count); // The picks are done with.
  return lk_tally(p, one->index, targets, count);
}

// Keeps what a look found as a view, if that is news. False if there is no room.
static bool keep_view(const lk_perception *p, lk_job *job, const lk_look *one) {
  lk_findings *found = &job->findings;
  uint32_t first = found->targets.count, count = one->fan->count + one->passed;
  bool is_provisional = p->occluders.count > 0, thorough = is_thorough(p, one);
  if (first + count >= found->targets.capacity ||
      (is_provisional && first + count > found->lines.capacity)) {
    job->targets_wanted = first + count + 1;
    return false;
  }
  if (is_provisional) {
    list_for_occluders(job, one);
  } else {
    const uint32_t *targets = found->targets.at + first;
    count = list_targets(p, job, one);
    if (count == one->sensor->seen.count &&
        (count == 0 ||
         (!thorough && memcmp(targets, lk_seen_by(p, one->sensor), count * sizeof *targets) == 0)))
      return true;
  }
  found->targets.count += count;
  lk_push(found->views, ((lk_view){one->index, one->sensor->owner, first, count, thorough}));
  return true;
}

uint32_t lk_keep_views(const lk_perception *p, lk_job *job, const lk_look *looks, uint32_t count) {
  for (uint32_t news = find_news(p, job->picks.actors, looks, count); news; news &= news - 1)
    if (!keep_view(p, job, &looks[lk_lowest_bit(news)])) return lk_lowest_bit(news);
  return count;
}
