// Calls: from what one actor believes to the stimuli of its allies.
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/work.h"

lurk_status lk_queue_call(lk_perception *p, lk_noise shout, uint32_t channels, lk_percept percept) {
  if (!lk_reserve_more(p->context, p->calls, 1)) return lk_out_of_memory(p->context);
  lk_belief belief = lk_belief_of(p, percept);
  lk_origin own = belief.origin ? *lk_origin_of(p, belief) : (lk_origin){.sense = percept.sense};
  lurk_id caller = lk_ids_at(&p->bodies->ids, shout.maker);
  lk_origin origin = {.teller = caller,
                      .informant = own.teller,
                      .witness = own.tellings ? own.witness : caller,
                      .error = own.error,
                      .tellings = own.tellings + (own.tellings < UINT32_MAX),
                      .sense = own.sense};
  if (shout.radius == 0) shout.layers = 0;
  lk_push(p->calls, ((lk_call){shout, channels, percept.target, belief.motion,
                               (lk_tidings){origin, belief.sensed_at, percept.attitude}}));
  return LURK_OK;
}

// No news is newer than a sighting, but it can point out a figure that has gone unremarked.
static bool overlooks(const lk_perception *p, uint32_t listener, uint32_t target) {
  const lk_gauge *gauge = target == LK_UNKNOWN ? NULL : lk_find_gauge(p, listener, target);
  return gauge && gauge->is_seen && gauge->level == LURK_AWARENESS_UNAWARE;
}

bool lk_heeds(const lk_perception *p, const lk_call *call, uint32_t listener) {
  uint32_t caller = call->shout.maker;
  double sensed_at = call->tidings.sensed_at;
  if (listener == caller || listener == call->target || lk_is_dead(p->bodies, listener) ||
      lk_ids_at(&p->bodies->ids, listener) == call->tidings.origin.witness ||
      lk_fades_at(sensed_at, p->traits.at[listener].hearing_memory) <= p->work->now)
    return false;
  const lk_percept *known = lk_find_percept(p, listener, call->target);
  if (known && lk_belief_of(p, *known).sensed_at >= sensed_at &&
      !overlooks(p, listener, call->target))
    return false;
  const lk_percept *voice = lk_find_percept(p, listener, caller);
  return (voice ? (lurk_attitude)voice->attitude : lk_team_attitude(p, listener, caller)) ==
         LURK_FRIENDLY;
}

bool lk_pass_on(lk_perception *p, uint32_t index, uint32_t listener) {
  const lk_call *call = &p->calls.at[index];
  if (!lk_reserve_more(p->context, p->work->stimuli, 1)) return false;
  lk_push(p->work->stimuli, ((lk_stimulus){.pair = lk_pair_of(listener, call->target),
                                           .motion = call->motion,
                                           .memory = p->traits.at[listener].hearing_memory,
                                           .sense = LURK_SENSE_NEWS,
                                           .order = index,
                                           .tidings = index + 1}));
  return true;
}

bool lk_broadcast_calls(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t channels = 0, actor_count = lk_body_count(p->bodies);
  if (!lk_reserve(p->context, work->tidings, p->calls.count)) return false;
  work->tidings.count = 0;
  for (uint32_t i = 0; i < p->calls.count; i++) {
    lk_push(work->tidings, p->calls.at[i].tidings);
    channels |= p->calls.at[i].channels;
  }
  for (uint32_t actor = 0; channels && actor < actor_count; actor++) {
    uint32_t tuned = p->traits.at[actor].channels & channels;
    for (uint32_t i = 0; tuned && i < p->calls.count; i++)
      if (p->calls.at[i].channels & tuned && lk_heeds(p, &p->calls.at[i], actor) &&
          !lk_pass_on(p, i, actor))
        return false;
  }
  return true;
}

// Anything first-hand is better than news. Then the newest is, and then the least travelled.
static bool is_better(const lk_perception *p, const lk_stimulus *a, const lk_stimulus *b) {
  const lk_tidings *one = lk_news_in(p, a), *other = lk_news_in(p, b);
  if (!one || !other) return !one;
  if (one->sensed_at != other->sensed_at) return one->sensed_at > other->sensed_at;
  return one->origin.tellings <= other->origin.tellings;
}

void lk_sift_news(lk_perception *p) {
  lk_stimuli *stimuli = &p->work->stimuli;
  if (p->calls.count == 0) return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < stimuli->count; i++) {
    const lk_stimulus *next = &stimuli->at[i];
    lk_stimulus *last = kept ? &stimuli->at[kept - 1] : NULL;
    if (!last || last->pair != next->pair || !(lk_news_in(p, last) || lk_news_in(p, next)))
      stimuli->at[kept++] = *next;
    else if (is_better(p, next, last))
      *last = *next;
  }
  stimuli->count = kept;
}

bool lk_reserve_origins(lk_perception *p, uint32_t *tellings) {
  lk_work *work = p->work;
  uint32_t count = *tellings = 0;
  for (uint32_t i = 0; work->tidings.count > 0 && i < work->stimuli.count; i++) {
    count += work->stimuli.at[i].tidings != 0;
    *tellings += lk_news_in(p, &work->stimuli.at[i]) != NULL;
  }
  work->tellings.count = 0;
  return lk_reserve(p->context, work->tellings, *tellings) &&
         lk_reserve_more(p->context, p->origins, count - LK_MIN(count, p->free_origins.count)) &&
         lk_reserve(p->context, p->free_origins, p->origins.capacity);
}

LK_DEFINE_PLACE(telling_place, lk_telling, lk_pair, LK_PAIR_OF)

const lk_telling *lk_find_telling(const lk_perception *p, lk_pair pair) {
  const lk_telling *list = p->work->tellings.at;
  return list + telling_place(list, p->work->tellings.count - 1, pair);
}
