// Turning what looks found into views, for those that found something new.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/work.h"

#include <string.h>

enum { LONG_LIST = 64 };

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
         lk_bit(&p->forced, one->index);
}

// Whether a look is sure to tell the commit nothing. It may say no when in doubt.
static bool is_no_news(const lk_perception *p, const uint32_t *actors, const lk_look *one,
                       bool can_skip) {
  const lk_sensor *sensor = one->sensor;
  uint32_t count = one->fan->count;
  bool is_plain = (sensor->flags & (LK_EVERY_STEP | LK_NEEDS_SEVERAL)) == LK_EVERY_STEP;
  if ((count != sensor->seen.count) | (one->passed > 0)) return false;
  return count == 0 ||
         ((can_skip & is_plain) &&
          p->solids->kernels->has_all(actors + one->fan->first, lk_seen_by(p, sensor), count));
}

// Keeps what a look found as a view, if that is news. False if there is no room.
static bool keep_view(const lk_perception *p, lk_job *job, const lk_look *one) {
  lk_findings *found = &job->findings;
  const lk_fan *fan = one->fan;
  uint32_t first = found->targets.count, count = fan->count + one->passed;
  bool is_provisional = p->occluders.count > 0, thorough = is_thorough(p, one);
  if (first + count > found->targets.capacity ||
      (is_provisional && first + count > found->lines.capacity)) {
    job->targets_wanted = first + count;
    return false;
  }
  uint32_t *targets = found->targets.at + first;
  memcpy(targets, job->picks.actors + fan->first, fan->count * sizeof *targets);
  for (uint32_t i = 0; i < one->passed; i++)
    targets[fan->count + i] =
        job->passed.at[fan->first + i] | (is_provisional ? LK_UNBLOCKABLE : 0);
  if (is_provisional) {
    for (uint32_t i = 0; i < fan->count; i++)
      found->lines.at[first + i] = (lurk_line){fan->eye, lk_point_at(&job->picks, fan->first + i)};
  } else {
    if (count < LONG_LIST)
      lk_sort_indices(targets, count);
    else if (!is_sorted(targets, count))
      sort_long_list(targets, job->picks.actors + fan->first, count); // The picks are done with.
    count = lk_tally(p, one->index, targets, count);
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
  uint32_t *actors = job->picks.actors;
  for (const lk_look *one = looks; one < looks + count; one++)
    memset(actors + one->fan->first + one->fan->count, 0xFF, LK_WIDE * sizeof *actors);
  // What is the same for every look is asked once.
  bool can_skip = !p->work->thorough && !p->work->any_forced && p->occluders.count == 0;
  uint32_t kept = 0;
  while (kept < count &&
         (is_no_news(p, actors, &looks[kept], can_skip) || keep_view(p, job, &looks[kept])))
    kept++;
  return kept;
}
