// Deciding what each doubted percept becomes.
#include "perception/work.h"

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

static sighting take_hint(const lk_perception *p, const lk_review *review, uint32_t doubt) {
  bool sees = doubt & LK_HINT_SEES;
  if (!sees && !(doubt & LK_HINT_LOST)) return ask_sensors(p, review->observer, lk_doubted(doubt));
  return (sighting){sees, sees, doubt & LK_HINT_LIVE,
                    sees ? 0 : lk_fades_at(p->time, review->memory)};
}

// The pair's stimuli are those from `first` up to `end`, and `old` is null if it has no percept.
static inline void reconsider(const lk_perception *p, lk_pair pair, const lk_percept *old,
                              sighting sight, uint32_t first, uint32_t end, lk_change *change) {
  static const lk_percept none;
  const lk_work *work = p->work;
  uint32_t target = lk_pair_target(pair);
  bool existed = old != NULL;
  old = existed ? old : &none;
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

  bool kept = !lk_has_left(p, target) && (seen | stimulated | (existed & (forget_at > work->now)));
  change->percept =
      (lk_percept){forget_at, target, sense, old->belief, attitude, seen | stimulated, sight.live};
  change->source = source;
  change->existed = existed;
  change->kept = kept;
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
static void apply_cap(lk_perception *p, lk_clerk *clerk, uint32_t observer, uint32_t first) {
  lk_actor *actor = &p->actors.at[observer];
  lk_change *changes = clerk->changes.at;
  lk_rank *ranks = clerk->ranks.at;
  lurk_vec3 position = lk_body_position(p->bodies, observer);
  uint32_t count = 0, end = clerk->changes.count, cap = actor->max_percepts;
  for (uint32_t i = first; i < end; i++) {
    if (!changes[i].kept) continue;
    lk_vec offset = lk_between(position, believed_position(p, &changes[i]));
    ranks[count++] =
        (lk_rank){lk_dot(offset, offset), i, changes[i].percept.attitude == LURK_HOSTILE};
  }
  actor->dropped = count - LK_MIN(count, cap);
  if (count <= cap) return;
  select_best(ranks, count, cap);
  for (uint32_t i = cap; i < count; i++) changes[ranks[i].change].kept = false;
  // A percept that is never made is no change.
  clerk->changes.count = first;
  for (uint32_t i = first; i < end; i++)
    if (changes[i].existed | changes[i].kept) lk_push(clerk->changes, changes[i]);
}

void lk_list_faded(lk_perception *p, uint32_t observer, uint32_t *places) {
  const double never[] = {0, INFINITY}, now = p->work->now;
  if (p->due.at[observer] <= now) {
    const lk_percept *percepts = lk_percepts_of(p, observer);
    double due = INFINITY;
    for (uint32_t i = 0, count = p->actors.at[observer].percepts.count; i < count; i++) {
      double at = percepts[i].forget_at + never[percepts[i].current];
      *places = i;
      places += at <= now;
      at += never[at <= now];
      due = LK_MIN(due, at);
    }
    p->due.at[observer] = due;
  }
  *places = LK_NO;
}

// No sense reports a percept that has faded and is not doubted, so it is simply forgotten.
static lk_change forgetting(uint32_t observer, const lk_percept *percepts, uint32_t place) {
  return (lk_change){percepts[place], observer, place, LK_NO, true, false};
}

static void plan_review(lk_perception *p, lk_clerk *clerk, const lk_review *review) {
  const lk_stimuli stimuli = p->work->stimuli;
  uint32_t observer = review->observer, known = p->actors.at[observer].percepts.count, place = 0;
  const lk_percept *percepts = lk_percepts_of(p, observer);
  const uint32_t *doubts = lk_doubts_of(&p->work->reviews, review), *faded = clerk->faded.at;
  lk_change *change = clerk->changes.at + clerk->changes.count;
  lk_list_faded(p, observer, clerk->faded.at);
  for (uint32_t i = 0; i < review->count; i++) {
    uint32_t target = lk_doubted(doubts[i]), first = clerk->stimulus;
    lk_pair pair = lk_pair_of(observer, target);
    if (place < known && percepts[place].target < target)
      place = lk_percept_place(percepts, known, target);
    bool exists = place < known && percepts[place].target == target;
    while (*faded < place) *change++ = forgetting(observer, percepts, *faded++);
    faded += exists & (*faded == place);

    while (first < stimuli.count && stimuli.at[first].pair < pair) first++;
    uint32_t end = first;
    while (end < stimuli.count && stimuli.at[end].pair == pair) end++;
    clerk->stimulus = end;
    const lk_percept *old = exists ? &percepts[place] : NULL;
    sighting sight = take_hint(p, review, doubts[i]);
    // Sight alone is the usual case, and the compiler makes much less of it.
    if (first == end)
      reconsider(p, pair, old, sight, 0, 0, change);
    else
      reconsider(p, pair, old, sight, first, end, change);
    change->observer = observer;
    change->place = place;
    change += exists | change->kept;
    place += exists;
  }
  while (*faded != LK_NO) *change++ = forgetting(observer, percepts, *faded++);
  clerk->changes.count = (uint32_t)(change - clerk->changes.at);
}

void lk_plan_changes(lk_perception *p, lk_clerk *clerk, const lk_review *review) {
  uint32_t first = clerk->changes.count;
  plan_review(p, clerk, review);
  if (lk_is_capped(&p->actors.at[review->observer])) apply_cap(p, clerk, review->observer, first);
}
