// Sharing the reviews out among clerks, with room for the most that each can do.
#include "perception/work.h"

#include <string.h>

enum { LEAST_REVIEWS_PER_CLERK = 128, FEW_ADDED = 2, ACTORS_AHEAD = 32 };

// The most that one observer's doubts can take.
typedef struct demand {
  uint32_t percepts, beliefs;
} demand;

static demand guess_demand(const uint32_t *doubts, uint32_t count) {
  demand most = {0, 0};
  for (uint32_t i = 0; i < count; i++) {
    most.percepts += !(doubts[i] & LK_HINT_LOST);
    most.beliefs += !(doubts[i] & LK_HINT_LIVE);
  }
  return most;
}

// Closer, at the price of reading the percepts.
static demand count_demand(const uint32_t *doubts, uint32_t count, const lk_percept *percepts,
                           uint32_t known) {
  demand most = {0, 0};
  for (uint32_t i = 0, place = 0; i < count; i++) {
    uint32_t target = lk_doubted(doubts[i]);
    while (place < known && percepts[place].target < target) place++;
    bool exists = place < known && percepts[place].target == target;
    most.percepts += !exists;
    most.beliefs += !(doubts[i] & LK_HINT_LIVE) && (!exists || percepts[place].live);
  }
  return most;
}

// The most that one clerk's reviews can take, or give back.
typedef struct workload {
  uint64_t events, beliefs, freed;
  uint32_t changes; // Of one observer.
} workload;

static bool make_room_for_review(lk_perception *p, const lk_review *review, workload *load) {
  lk_actor *actor = &p->actors.at[review->observer];
  uint32_t known = actor->percepts.count;
  const uint32_t *doubts = lk_doubts_of(&p->work->reviews, review);
  demand most = guess_demand(doubts, review->count);
  if (most.percepts > FEW_ADDED &&
      !lk_list_has_room(actor->percepts, (known + most.percepts) * sizeof(lk_percept)))
    most = count_demand(doubts, review->count, lk_percepts_of(p, review->observer), known);
  uint32_t added = LK_MIN(most.percepts, actor->max_percepts);
  uint32_t doubted = LK_MIN(review->count, known);
  uint32_t faded = p->due.at[review->observer] <= p->work->now ? known : 0;
  // A new percept makes one event, and any other change at most three: lost, noticed, attitude.
  load->events += added + 3 * doubted + faded;
  load->beliefs += LK_MIN(most.beliefs, actor->max_percepts);
  load->freed += doubted + faded;
  load->changes = LK_MAX(load->changes, review->count + known);
  return lk_list_reserve(p->context, &p->lists, &actor->percepts,
                         LK_MIN(known + added, actor->max_percepts) * sizeof(lk_percept));
}

static bool equip_clerk(lk_perception *p, lk_clerk *clerk, workload *load) {
  const lk_review *reviews = p->work->reviews.list.at;
  for (uint32_t i = clerk->next; i < clerk->end; i++) {
    lk_prefetch(&p->actors.at[reviews[LK_MIN(i + ACTORS_AHEAD, clerk->end - 1)].observer]);
    if (!make_room_for_review(p, &reviews[i], load)) return false;
  }
  lk_context *context = p->context;
  uint32_t changes = LK_MAX(load->changes + LK_CHANGES_AT_ONCE, LK_LEAST_ROOM);
  clerk->beliefs_wanted = (uint32_t)load->beliefs;
  return lk_reserve(context, clerk->beliefs, load->beliefs + load->freed + LK_LEAST_ROOM) &&
         lk_reserve(context, clerk->changes, changes) &&
         lk_reserve(context, clerk->faded, changes) &&
         lk_reserve(context, clerk->merged, changes) &&
         lk_reserve(context, clerk->ranks, p->capped_count > 0 ? changes : 0);
}

// Origins and tellings have no share for each clerk, so a step that may touch them has only one.
static uint32_t count_clerks(const lk_perception *p) {
  if (p->work->tidings.count > 0 || p->origins.count > p->free_origins.count) return 1;
  return lk_jobs_for(p->jobs, p->work->reviews.list.count, LEAST_REVIEWS_PER_CLERK);
}

bool lk_equip_clerks(lk_perception *p) {
  lk_reviews *all = &p->work->reviews;
  uint32_t count = count_clerks(p), tellings;
  if (!lk_reserve(p->context, all->clerks, count) ||
      !lk_reserve(p->context, all->slack, all->list.capacity))
    return false;
  all->clerks.count = count;
  uint64_t events = 0, wanted = 0;
  for (uint32_t i = 0; i < count; i++) {
    lk_clerk *clerk = &all->clerks.at[i];
    clerk->next = lk_job_start(all->list.count, i, count);
    clerk->end = lk_job_start(all->list.count, i + 1, count);
    clerk->first_slack = clerk->slack_end = clerk->next;
    clerk->first_event = clerk->event_end = (uint32_t)events;
    workload load = {0};
    if (!equip_clerk(p, clerk, &load)) return false;
    events += load.events;
    wanted += load.beliefs;
  }
  uint64_t beliefs = p->beliefs.count + wanted - LK_MIN(wanted, p->free_beliefs.count);
  return beliefs <= LK_MOST_BELIEFS && lk_reserve_origins(p, &tellings) &&
         lk_reserve(p->context, p->beliefs, LK_MAX(beliefs, LK_LEAST_ROOM)) &&
         lk_reserve(p->context, p->free_beliefs, p->beliefs.capacity) &&
         lk_reserve(p->context, p->events,
                    LK_MAX(events, 3 * LK_LEAST_ROOM) + p->work->gauges.count + tellings);
}

static void lend_beliefs(lk_perception *p, lk_clerk *clerk) {
  lk_indices *free = &p->free_beliefs, *lent = &clerk->beliefs;
  uint32_t reused = LK_MIN(clerk->beliefs_wanted, free->count);
  for (lent->count = 0; lent->count + reused < clerk->beliefs_wanted;)
    lk_push(*lent, p->beliefs.count++);
  free->count -= reused;
  memcpy(lent->at + lent->count, free->at + free->count, reused * sizeof *lent->at);
  lent->count += reused;
}

static void take_back(lk_perception *p, const lk_clerk *clerk) {
  memcpy(p->free_beliefs.at + p->free_beliefs.count, clerk->beliefs.at,
         clerk->beliefs.count * sizeof *clerk->beliefs.at);
  p->free_beliefs.count += clerk->beliefs.count;
  uint32_t count = clerk->event_end - clerk->first_event;
  memmove(p->events.at + p->events.count, p->events.at + clerk->first_event,
          count * sizeof *p->events.at);
  p->events.count += count;
  for (uint32_t i = clerk->first_slack; i < clerk->slack_end; i++)
    lk_list_shrink(&p->lists, &p->actors.at[p->work->reviews.slack.at[i]].percepts);
}

LK_DEFINE_PLACE(stimulus_place, lk_stimulus, lk_pair, LK_PAIR_OF)

// A loop of fixed length has no branch to guess.
static void prefetch_list(const lk_perception *p, uint32_t observer) {
  enum { STRIDES = 10 };
  const char *start = (const char *)lk_percepts_of(p, observer);
  size_t bytes = p->actors.at[observer].percepts.count * sizeof(lk_percept);
  if (!start) return;
  LK_UNROLL
  for (size_t i = 0; i <= STRIDES; i++) lk_prefetch(start + bytes * i / STRIDES);
}

// What a doubt will read of its target. A branch could not guess whether it is gained or lost.
static void prefetch_doubt(const lk_perception *p, uint32_t doubt) {
  uint32_t target = lk_doubted(doubt) & (0u - (lk_doubted(doubt) != LK_UNKNOWN));
  const lk_motion *const motions[] = {p->work->beholding.at, p->beheld.at};
  const lk_motion *motion = motions[doubt & LK_HINT_LOST] + target;
  const void *const rest[] = {&p->actors.at[target], &motion->velocity.z};
  lk_prefetch(motion);
  lk_prefetch(rest[doubt & LK_HINT_LOST]);
}

// A prefetch holds the processor up until its page is found, but it can look for several pages at
// once. So the first lines of a batch of lists are fetched together, and the rest a list at a time.
static void prefetch_later_reviews(const lk_perception *p, const lk_clerk *clerk) {
  enum { AHEAD = 6, BATCH = 16, MOST_DOUBTS = 4 * BATCH };
  const lk_reviews *all = &p->work->reviews;
  const lk_review *review = all->list.at + clerk->next;
  uint32_t left = clerk->end - clerk->next;
  if (left > AHEAD) prefetch_list(p, review[AHEAD].observer);
  if (left % BATCH != 0 || left < 2 * BATCH) return;
  uint32_t first = UINT32_MAX, count = 0;
  for (const lk_review *later = review + BATCH; later < review + 2 * BATCH; later++) {
    lk_prefetch(lk_percepts_of(p, later->observer));
    first = LK_MIN(first, later->first | (0u - (later->count == 0)));
    count += later->count;
  }
  for (uint32_t i = 0; i < LK_MIN(count, MOST_DOUBTS); i++)
    prefetch_doubt(p, all->doubts.at[first + i]);
  for (uint32_t i = 2 * BATCH; i < LK_MIN(left, 3 * BATCH); i++)
    lk_prefetch(&p->actors.at[review[i].observer]);
}

// It may say yes when in doubt.
static bool has_stimuli(const lk_work *work, const lk_clerk *clerk, uint32_t observer) {
  return clerk->stimulus < work->stimuli.count &&
         lk_pair_observer(work->stimuli.at[clerk->stimulus].pair) <= observer;
}

// Only the calling thread may move lists, and this saves it fetching every actor from the others.
static void list_slack(const lk_perception *p, lk_clerk *clerk) {
  const lk_reviews *all = &p->work->reviews;
  uint32_t end = clerk->first_slack;
  for (uint32_t i = end, last = clerk->end; i < last; i++) {
    lk_prefetch(&p->actors.at[all->list.at[LK_MIN(i + ACTORS_AHEAD, last - 1)].observer]);
    uint32_t observer = all->slack.at[end] = all->list.at[i].observer;
    end += lk_list_is_slack(p->actors.at[observer].percepts, sizeof(lk_percept));
  }
  clerk->slack_end = end;
}

static void run_clerk(void *perception, uint32_t index) {
  lk_perception *p = perception;
  const lk_work *work = p->work;
  lk_clerk *clerk = &work->reviews.clerks.at[index];
  if (clerk->next == clerk->end) return;
  clerk->stimulus = stimulus_place(work->stimuli.at, work->stimuli.count,
                                   lk_pair_of(work->reviews.list.at[clerk->next].observer, 0));
  for (; clerk->next < clerk->end; clerk->next++) {
    const lk_review *review = &work->reviews.list.at[clerk->next];
    prefetch_later_reviews(p, clerk);
    if (!work->sweep && !has_stimuli(work, clerk, review->observer) &&
        lk_review_routinely(p, clerk, review))
      continue;
    lk_plan_changes(p, clerk, review);
    if (clerk->changes.count >= LK_CHANGES_AT_ONCE) lk_make_changes(p, clerk);
  }
  lk_make_changes(p, clerk);
  lk_place_forgotten(p, clerk);
  list_slack(p, clerk);
}

void lk_run_clerks(lk_perception *p) {
  const lk_reviews *all = &p->work->reviews;
  for (uint32_t i = 0; i < all->clerks.count; i++) lend_beliefs(p, &all->clerks.at[i]);
  lk_run_jobs(p->jobs, run_clerk, p, all->clerks.count);
  for (uint32_t i = 0; i < all->clerks.count; i++) take_back(p, &all->clerks.at[i]);
}

void lk_release_reviews(lk_context *context, lk_reviews *reviews) {
  for (uint32_t i = 0; i < reviews->clerks.capacity; i++) {
    const lk_clerk *clerk = &reviews->clerks.at[i];
    void *const arrays[] = {clerk->beliefs.at, clerk->faded.at, clerk->changes.at, clerk->ranks.at,
                            clerk->merged.at};
    for (size_t k = 0; k < LK_COUNT(arrays); k++) lk_release(context, arrays[k]);
  }
  void *const arrays[] = {reviews->marks.at, reviews->list.at,     reviews->doubts.at,
                          reviews->spare.at, reviews->doubting.at, reviews->slack.at,
                          reviews->clerks.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
