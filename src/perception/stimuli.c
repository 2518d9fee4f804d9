// Hearing, touch, damage and the host's senses: from what was queued to who senses what.
#include "perception/stimuli.h"

#include "base/fields.h"
#include "base/sort.h"
#include "perception/perception.h"

#include <string.h>

enum { FEW_STIMULI = 1024, STIMULI_AHEAD = 64 };

void lk_set_hearing(lk_perception *p, uint32_t actor, const lurk_hearing_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  traits->hearing_layers = def ? def->layers : 0;
  traits->hearing_sensitivity = def ? def->sensitivity : 0;
  traits->hearing_memory = def ? def->memory : 0;
  traits->channels = def ? def->channels : 0;
  traits->hears_walls = def && def->walls;
  traits->turn_loss = def ? def->turn_loss : 0;
  traits->hearing_error = def ? def->error : 0;
  p->work->acoustics.knows_ears = false;
}

void lk_set_touch(lk_perception *p, uint32_t actor, const lurk_touch_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  p->overlapper_count -= traits->feels_overlaps;
  traits->touch_layers = def ? def->layers : 0;
  traits->touch_memory = def ? def->memory : 0;
  traits->feels_overlaps = def && def->overlaps;
  p->overlapper_count += traits->feels_overlaps;
}

lurk_hearing_def lk_hearing_def_of(const lk_traits *traits) {
  return (lurk_hearing_def){.stamp = lk_stamp_of(LURK_DEF_HEARING, sizeof(lurk_hearing_def)),
                            .sensitivity = traits->hearing_sensitivity,
                            .memory = traits->hearing_memory,
                            .layers = traits->hearing_layers,
                            .channels = traits->channels,
                            .walls = traits->hears_walls,
                            .turn_loss = traits->turn_loss,
                            .error = traits->hearing_error};
}

lurk_touch_def lk_touch_def_of(const lk_traits *traits) {
  return (lurk_touch_def){.stamp = lk_stamp_of(LURK_DEF_TOUCH, sizeof(lurk_touch_def)),
                          .memory = traits->touch_memory,
                          .layers = traits->touch_layers,
                          .overlaps = traits->feels_overlaps};
}

lurk_status lk_queue_noise(lk_perception *p, lk_noise noise) {
  if (!lk_reserve_more(p->context, p->noises, 1)) return lk_out_of_memory(p->context);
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

static bool comes_first(lk_stimulus a, lk_stimulus b) {
  if (a.pair != b.pair) return a.pair < b.pair;
  return a.sense != b.sense ? a.sense < b.sense : a.order > b.order;
}

LK_DEFINE_SORT(sort_stimuli, lk_stimulus, comes_first)

static void sort_unless_sorted(lk_stimulus *stimuli, uint32_t count) {
  uint32_t sorted = 1;
  while (sorted < count && comes_first(stimuli[sorted - 1], stimuli[sorted])) sorted++;
  if (sorted < count) sort_stimuli(stimuli, count);
}

// Numbers the stimuli and then what was heard, and lists those numbers by observer, as they are
// likeliest to be sorted. Each observer's end among them goes into `ends`.
static void deal_by_observer(const lk_perception *p, uint32_t *ends, uint32_t *dealt) {
  const lk_stimuli whole = p->work->stimuli;
  const lk_heard *heard = p->work->acoustics.heard.at;
  uint32_t actors = lk_body_count(p->bodies), heard_count = p->work->acoustics.heard.count;
  memset(ends, 0, (actors + 1) * sizeof *ends);
  for (uint32_t i = 0; i < whole.count; i++) ends[lk_pair_observer(whole.at[i].pair) + 1]++;
  for (uint32_t i = 0; i < heard_count; i++) ends[heard[i].listener + 1]++;
  for (uint32_t i = 0; i < actors; i++) ends[i + 1] += ends[i];
  for (uint32_t i = 0; i < whole.count; i++) dealt[ends[lk_pair_observer(whole.at[i].pair)]++] = i;
  for (uint32_t i = heard_count; i-- > 0;) dealt[ends[heard[i].listener]++] = whole.count + i;
}

// Each is written once, in its observer's turn, which leaves short sorts that stay in the cache.
static bool order_many(lk_perception *p, uint32_t total) {
  lk_work *work = p->work;
  uint32_t actors = lk_body_count(p->bodies), whole = work->stimuli.count;
  if (!lk_reserve(p->context, work->spare_stimuli, whole + 1) ||
      !lk_reserve(p->context, work->place_owners, (uint64_t)actors + 1 + total))
    return false;
  uint32_t *ends = work->place_owners.at, *dealt = ends + actors + 1;
  deal_by_observer(p, ends, dealt);
  lk_stimulus *sorted = work->stimuli.at;
  const lk_stimulus *spare = memcpy(work->spare_stimuli.at, sorted, whole * sizeof *sorted);
  const lk_heard *heard = work->acoustics.heard.at;
  for (uint32_t actor = 0, start = 0; actor < actors; start = ends[actor++]) {
    for (uint32_t i = start; i < ends[actor]; i++) {
      lk_prefetch(&sorted[LK_MIN(i + STIMULI_AHEAD, total)]);
      sorted[i] = dealt[i] < whole ? spare[dealt[i]] : lk_stimulus_of(p, heard[dealt[i] - whole]);
    }
    sort_unless_sorted(sorted + start, ends[actor] - start);
  }
  work->stimuli.count = total;
  return true;
}

// Also makes stimuli of what was heard.
static bool order_stimuli(lk_perception *p) {
  lk_stimuli *stimuli = &p->work->stimuli;
  const lk_acoustics *acoustics = &p->work->acoustics;
  if (!lk_reserve_more(p->context, *stimuli, acoustics->heard.count)) return false;
  uint32_t total = stimuli->count + acoustics->heard.count;
  if (total > FEW_STIMULI) return order_many(p, total);
  for (uint32_t i = 0; i < acoustics->heard.count; i++)
    lk_push(*stimuli, lk_stimulus_of(p, acoustics->heard.at[i]));
  sort_stimuli(stimuli->at, total);
  return true;
}

bool lk_collect_stimuli(lk_perception *p) {
  lk_work *work = p->work;
  work->stimuli.count = work->acoustics.heard.count = 0;
  work->queued_taken = p->queued.count;
  work->noises_taken = p->noises.count;
  work->calls_taken = p->calls.count;
  if (!lk_broadcast_calls(p) || !lk_find_overlaps(p) || !lk_spread_noises(p)) return false;
  for (uint32_t i = 0; i < p->queued.count; i++) {
    lk_stimulus stimulus = p->queued.at[i];
    stimulus.order = p->noises.count + 1 + i; // After all noises, and overlaps, whose order is 0.
    if (!lk_deliver(p, stimulus)) return false;
  }
  if (!order_stimuli(p)) return false;
  lk_sift_news(p);
  return lk_reserve(p->context, p->fleeting, work->stimuli.count);
}

// What hooks queued during the step stays for the next.
void lk_finish_stimuli(lk_perception *p) {
  const lk_work *work = p->work;
  lk_keep_sounds(p);
  p->calls.count -= work->calls_taken;
  if (p->calls.count)
    memmove(p->calls.at, p->calls.at + work->calls_taken, p->calls.count * sizeof *p->calls.at);
  p->queued.count -= work->queued_taken;
  p->noises.count -= work->noises_taken;
  if (p->queued.count)
    memmove(p->queued.at, p->queued.at + work->queued_taken,
            p->queued.count * sizeof *p->queued.at);
  if (p->noises.count)
    memmove(p->noises.at, p->noises.at + work->noises_taken,
            p->noises.count * sizeof *p->noises.at);
  p->fleeting.count = work->stimuli.count;
  for (uint32_t i = 0; i < work->stimuli.count; i++) {
    lk_prefetch(&work->stimuli.at[LK_MIN(i + STIMULI_AHEAD, work->stimuli.count)]);
    p->fleeting.at[i] = work->stimuli.at[i].pair;
  }
}
