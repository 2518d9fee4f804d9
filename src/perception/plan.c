// Deciding what each doubted percept becomes, and making room for that. Nothing changes yet, so
// running out of memory here leaves the world as it was.
#include "base/sort.h"
#include "perception/work.h"

enum { LEAST_CHANGES = 256 };

// What an observer's sensors say of one target.
typedef struct sighting {
  bool seen, fresh, live;
  double forget_at; // By those that have just lost it.
} sighting;

static sighting ask_sensors(const lk_perception *p, uint32_t observer, uint32_t target) {
  sighting result = {0};
  for (uint32_t i = p->actors.at[observer].first_sensor; i != LK_NO;) {
    const lk_sensor *sensor = &p->sensors.at[i];
    lk_sighting one = lk_sighting_by(p, sensor, target);
    result.seen |= one.sees;
    result.fresh |= one.is_fresh;
    result.live |= one.is_live;
    double forget_at = (one.saw & !one.sees) ? lk_fades_at(p->time, sensor->memory) : 0;
    result.forget_at = LK_MAX(result.forget_at, forget_at);
    i = sensor->next_of_owner;
  }
  return result;
}

// The pair's stimuli are those from `first` up to `end`. False if there is no percept either way.
static bool reconsider(const lk_perception *p, lk_pair pair, uint32_t first, uint32_t end,
                       lk_change *change) {
  static const lk_percept none;
  const lk_work *work = p->work;
  uint32_t observer = lk_pair_observer(pair), target = lk_pair_target(pair);
  const lk_percept *percepts = lk_percepts_of(p, observer);
  uint32_t count = p->actors.at[observer].percepts.count;
  uint32_t place = lk_percept_place(percepts, count, target);
  bool existed = place < count && percepts[place].target == target;
  const lk_percept *old = existed ? &percepts[place] : &none;

  sighting sight = ask_sensors(p, observer, target);
  // What a sensor found at an earlier look can keep a percept, but is too old to make one.
  bool seen = sight.seen & (existed | sight.fresh);
  const lk_tidings *news = first < end ? lk_news_in(p, &work->stimuli.at[first]) : NULL;
  if (news && seen) end = first;
  bool stimulated = first < end;
  double forget_at = LK_MAX(old->forget_at, sight.forget_at);
  uint32_t sense = seen ? LURK_SENSE_SIGHT : old->sense,
           source = sight.fresh ? LK_FROM_SIGHT : LK_NO;
  for (uint32_t i = first; i < end; i++) {
    double fades_at = lk_fades_at(news ? news->sensed_at : work->now, work->stimuli.at[i].memory);
    forget_at = LK_MAX(forget_at, fades_at);
  }
  // A stimulus is newer than a look that is only being held, but a guess is not better.
  if (stimulated && !sight.fresh && !(seen && work->stimuli.at[first].tidings)) source = first;
  if (stimulated && !seen) sense = work->stimuli.at[first].sense;
  uint32_t attitude = (sight.fresh | stimulated) ? lk_attitude_now(p, pair) : old->attitude;
  if (news && !seen) attitude = news->attitude;

  bool kept = !lk_is_gone(p, target) && (seen | stimulated | (existed & (forget_at > work->now)));
  change->percept =
      (lk_percept){forget_at, target, sense, old->belief, attitude, seen | stimulated, sight.live};
  change->observer = observer;
  change->place = place;
  change->source = source;
  change->existed = existed;
  change->kept = kept;
  return existed | kept;
}

static lurk_vec3 believed_position(const lk_perception *p, const lk_change *change) {
  if (change->source == LK_FROM_SIGHT)
    return p->work->beholding.at[change->percept.target].position;
  if (change->source != LK_NO) return p->work->stimuli.at[change->source].motion.position;
  return lk_belief_of(p, lk_percepts_of(p, change->observer)[change->place]).motion.position;
}

static bool outranks(lk_rank a, lk_rank b) {
  if (a.hostile != b.hostile) return a.hostile;
  return a.distance != b.distance ? a.distance < b.distance : a.change < b.change;
}

LK_DEFINE_SIFT(sift_ranks, lk_rank, outranks)

// Moves the best `cap` to the front, where they form a heap with the worst on top.
static void select_best(lk_rank *ranks, uint32_t count, uint32_t cap) {
  for (uint32_t i = cap / 2; i-- > 0;) sift_ranks(ranks, i, cap);
  for (uint32_t i = cap; i < count && cap > 0; i++) {
    lk_rank next = ranks[i];
    if (!outranks(next, ranks[0])) continue;
    ranks[i] = ranks[0];
    ranks[0] = next;
    sift_ranks(ranks, 0, cap);
  }
}

// The observer's changes, from `first` on, cover all its percepts.
static bool apply_cap(lk_perception *p, uint32_t observer, uint32_t first) {
  lk_work *work = p->work;
  if (!lk_reserve(p->context, work->ranks, work->changes.count - first)) return false;
  lurk_vec3 position = lk_body_position(p->bodies, observer);
  work->ranks.count = 0;
  for (uint32_t i = first; i < work->changes.count; i++) {
    const lk_change *change = &work->changes.at[i];
    if (!change->kept) continue;
    lk_vec offset = lk_between(position, believed_position(p, change));
    lk_push(work->ranks,
            ((lk_rank){lk_dot(offset, offset), i, change->percept.attitude == LURK_HOSTILE}));
  }
  uint32_t cap = p->actors.at[observer].max_percepts;
  if (work->ranks.count <= cap) return true;
  lk_push(work->drops, ((lk_drop){observer, work->ranks.count - cap}));
  select_best(work->ranks.at, work->ranks.count, cap);
  lk_change *changes = work->changes.at;
  for (uint32_t i = cap; i < work->ranks.count; i++) changes[work->ranks.at[i].change].kept = false;
  // A percept that is never made is no change, and need take no room.
  uint32_t end = work->changes.count;
  work->changes.count = first;
  for (uint32_t i = first; i < end; i++)
    if (changes[i].existed | changes[i].kept) lk_push(work->changes, changes[i]);
  return true;
}

// Applies the cap to one observer's changes, and makes room in its list. Counts its new percepts.
static bool finish_observer(lk_perception *p, uint32_t observer, uint32_t first, uint64_t *added) {
  lk_work *work = p->work;
  lk_actor *actor = &p->actors.at[observer];
  if (actor->max_percepts != UINT32_MAX && !apply_cap(p, observer, first)) return false;
  uint32_t count = actor->percepts.count;
  for (uint32_t i = first; i < work->changes.count; i++) {
    const lk_change *change = &work->changes.at[i];
    count += (uint32_t)change->kept - change->existed;
    *added += change->kept & !change->existed;
  }
  return lk_reserve(p->context, work->merged, LK_MAX(count, 64)) &&
         lk_list_reserve(p->context, &p->lists, &actor->percepts, count * sizeof(lk_percept));
}

// Each doubt reads several scattered cache lines, each found through the one before.
static void prefetch_ahead(const lk_perception *p, uint32_t i) {
  const lk_pairs *doubts = &p->work->doubts;
  if (i + 12 >= doubts->count) return;
  lk_prefetch(&p->actors.at[lk_pair_observer(doubts->at[i + 12])]);
  const lk_actor *soon = &p->actors.at[lk_pair_observer(doubts->at[i + 8])];
  lk_prefetch_percepts(p, lk_pair_observer(doubts->at[i + 8]));
  if (soon->first_sensor != LK_NO) lk_prefetch(&p->sensors.at[soon->first_sensor]);
  uint32_t next = p->actors.at[lk_pair_observer(doubts->at[i + 4])].first_sensor;
  if (next != LK_NO) lk_prefetch(lk_seen_by(p, &p->sensors.at[next]));
}

bool lk_plan_changes(lk_perception *p) {
  lk_work *work = p->work;
  const lk_pairs doubts = work->doubts;
  const lk_stimuli stimuli = work->stimuli;
  // Caps can leave far fewer changes than doubts.
  uint32_t expected = p->capped_count > 0 ? 0 : doubts.count;
  if (!lk_reserve(p->context, work->changes, LK_MAX(expected, LEAST_CHANGES)) ||
      !lk_reserve(p->context, work->drops, p->capped_count))
    return false;
  work->changes.count = work->drops.count = 0;
  uint64_t added = 0;
  for (uint32_t i = 0, stimulus = 0, first_change = 0; i < doubts.count; i++) {
    prefetch_ahead(p, i);
    uint32_t first = stimulus, observer = lk_pair_observer(doubts.at[i]);
    while (stimulus < stimuli.count && stimuli.at[stimulus].pair == doubts.at[i]) stimulus++;
    if (lk_is_gone(p, observer)) continue;
    if (!lk_reserve_more(p->context, work->changes, 1)) return false;
    work->changes.count +=
        reconsider(p, doubts.at[i], first, stimulus, &work->changes.at[work->changes.count]);
    if (i + 1 < doubts.count && lk_pair_observer(doubts.at[i + 1]) == observer) continue;
    if (!finish_observer(p, observer, first_change, &added)) return false;
    first_change = work->changes.count;
  }
  // A new percept makes one event, and any other change at most three: lost, noticed, attitude.
  // News makes one more.
  uint32_t tellings;
  uint64_t beliefs = p->beliefs.count + added - LK_MIN(added, p->free_beliefs.count);
  return beliefs <= LK_MOST_BELIEFS && lk_reserve_origins(p, &tellings) &&
         lk_reserve(p->context, p->beliefs, beliefs) &&
         lk_reserve(p->context, p->free_beliefs, p->beliefs.capacity) &&
         lk_reserve(p->context, p->events,
                    LK_MAX(3 * (uint64_t)work->changes.count - 2 * added, 3 * LEAST_CHANGES) +
                        work->gauges.count + tellings);
}
