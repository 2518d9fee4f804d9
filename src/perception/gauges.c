// The stage of a step that moves awareness. It fills new gauges beside the old, which stay as they
// are until the commit.
#include "lurk/events.h"
#include "perception/awareness.h"
#include "perception/work.h"

#include <string.h>

// So that sixty rises of a sixtieth make 1.
#define SLACK 1e-7

static bool is_felt(const lk_perception *p, const lk_stimulus *stimulus) {
  return (stimulus->sense == LURK_SENSE_TOUCH || stimulus->sense == LURK_SENSE_DAMAGE) &&
         lk_pair_target(stimulus->pair) != LK_UNKNOWN &&
         lk_is_aware_of(p, lk_pair_observer(stimulus->pair), lk_attitude_now(p, stimulus->pair));
}

static void prefetch_teams(const lk_perception *p, const lk_review *review) {
  if (review->count == 0) return;
  const uint32_t *doubts = lk_doubts_of(&p->work->reviews, review);
  const uint32_t ends[] = {lk_doubted(doubts[0]), lk_doubted(doubts[review->count - 1])};
  lk_prefetch(&p->actors.at[review->observer]);
  for (int i = 0; i < 2; i++) lk_prefetch(&p->actors.at[ends[i] == LK_UNKNOWN ? 0 : ends[i]]);
}

// Awareness begins only where a percept is in doubt, and the doubts are in order.
static bool list_newcomers(lk_perception *p) {
  lk_work *work = p->work;
  const lk_reviews *all = &work->reviews;
  work->weighed.count = 0;
  for (const lk_review *review = all->list.at; review < all->list.at + all->list.count; review++) {
    uint32_t observer = review->observer;
    if (all->list.at + all->list.count - review > 24) prefetch_teams(p, review + 24);
    if (review->count == 0 || !lk_awareness_of(p, observer)) continue;
    if (!lk_reserve_more(p->context, work->weighed, review->count + LK_LEAST_GAUGES)) return false;
    for (uint32_t i = 0; i < review->count; i++) {
      uint32_t doubt = lk_doubts_of(all, review)[i];
      lk_pair pair = lk_pair_of(observer, lk_doubted(doubt));
      if (!(doubt & LK_HINT_LOST) && lk_doubted(doubt) != LK_UNKNOWN &&
          lk_is_aware_of(p, observer, lk_attitude_now(p, pair)))
        lk_push(work->weighed, pair);
    }
  }
  return true;
}

// Also lists the gauges that need a look: an unseen target stays so unless it is in doubt.
static bool merge_gauges(lk_perception *p) {
  lk_work *work = p->work;
  const lk_gauges old = p->gauges;
  const lk_pairs added = work->weighed;
  if (!lk_reserve(p->context, work->gauges, (uint64_t)old.count + added.count + LK_LEAST_GAUGES) ||
      !lk_reserve(p->context, work->watched, work->gauges.capacity) ||
      !lk_reserve(p->context, work->gauge_starts, lk_body_count(p->bodies) / LK_GAUGE_BLOCK + 2))
    return false;
  uint32_t count = 0, watched = 0;
  for (uint32_t i = 0, k = 0; i < old.count || k < added.count; count++) {
    lk_pair was = i < old.count ? old.at[i].pair : UINT64_MAX;
    lk_pair is = k < added.count ? added.at[k] : UINT64_MAX;
    work->gauges.at[count] = was <= is ? old.at[i] : (lk_gauge){.pair = is};
    work->watched.at[watched] = count;
    watched += (is <= was) | work->gauges.at[count].is_seen;
    i += was <= is;
    k += is <= was;
  }
  work->gauges.count = count;
  work->watched.count = watched;
  return true;
}

// A game that writes positions alone gives no velocity, so then one is worked out from two looks.
static lk_subject subject_of(const lk_perception *p, const lk_gauge *gauge) {
  lk_subject subject = lk_subject_of(p->bodies, lk_pair_target(gauge->pair));
  double since = p->work->now - gauge->looked_at;
  if (!gauge->is_seen || since <= 0 || !lk_same(subject.velocity, lurk_xy(0, 0))) return subject;
  double speed = lk_length(lk_between(gauge->position, subject.position)) / since;
  subject.velocity.x = (float)LK_MIN(speed, FLT_MAX);
  return subject;
}

// Lists what each sight point adds to a sensor's rate. A lone one is known to pass.
static bool list_glimpses(lk_perception *p, uint32_t place, uint32_t sensor) {
  lk_work *work = p->work;
  lk_subject subject = subject_of(p, &work->gauges.at[place]);
  uint32_t count = lk_sight_point_count(p, subject.actor);
  if (!lk_reserve_more(p->context, work->glimpses, LURK_MAX_SIGHT_POINTS) ||
      !lk_reserve_more(p->context, work->questions, LURK_MAX_SIGHT_POINTS))
    return false;
  float light = lk_light_in_step(p, subject.actor);
  for (uint32_t i = 0; i < count; i++) {
    lurk_vec3 point = lk_subject_point(p, &subject, i);
    lk_glimpse_rate glimpse = {place, sensor, LK_NO, 0};
    if (count > 1) {
      lk_trial trial = lk_try_point(p, sensor, &subject, point, light);
      if (trial.verdict != LURK_VERDICT_SEEN) continue;
      if (trial.needs_line && p->occluders.count > 0) {
        glimpse.question = work->questions.count;
        lk_push(work->questions, ((lk_question){sensor, subject.actor, trial.line, LURK_NONE}));
      }
    }
    glimpse.rate = lk_rate_by_point(p, sensor, &subject, point, light);
    lk_push(work->glimpses, glimpse);
  }
  return true;
}

static bool can_be_aware(const lk_perception *p, lk_pair pair) {
  uint32_t observer = lk_pair_observer(pair);
  return p->actors.at[observer].aware_of && !lk_is_dead(p->bodies, observer) &&
         !lk_is_gone(p, lk_pair_target(pair));
}

// A sensor between two looks goes on as it was.
static bool look_at_gauge(lk_perception *p, uint32_t place) {
  lk_gauge *gauge = &p->work->gauges.at[place];
  uint32_t observer = lk_pair_observer(gauge->pair), target = lk_pair_target(gauge->pair);
  bool is_held = false, is_fresh = false;
  uint32_t first = can_be_aware(p, gauge->pair) ? p->actors.at[observer].first_sensor : LK_NO;
  for (uint32_t i = first; i != LK_NO; i = p->sensors.at[i].next_of_owner) {
    lk_sighting sighting = lk_sighting_by(p, &p->sensors.at[i], target);
    is_held |= sighting.sees && !sighting.is_fresh && gauge->is_seen;
    if (!sighting.is_fresh || lk_is_dead(p->bodies, target) ||
        !lk_is_aware_of(p, observer, lk_attitude_now(p, gauge->pair)))
      continue;
    is_fresh = true;
    if (gauge->value < 1 && !list_glimpses(p, place, i)) return false;
  }
  gauge->is_seen = is_held || is_fresh;
  if (!is_held) gauge->rate = 0;
  if (!is_fresh) return true;
  gauge->position = lk_body_position(p->bodies, target);
  gauge->looked_at = p->work->now;
  return true;
}

// The best sensor counts.
static void add_up_glimpses(lk_perception *p) {
  const lk_work *work = p->work;
  double sum = 0;
  for (uint32_t i = 0; i < work->glimpses.count; i++) {
    const lk_glimpse_rate *one = &work->glimpses.at[i];
    if (one->question == LK_NO || !work->questions.at[one->question].blocked_by) sum += one->rate;
    if (i + 1 < work->glimpses.count && one[1].gauge == one->gauge && one[1].sensor == one->sensor)
      continue;
    lk_gauge *gauge = &work->gauges.at[one->gauge];
    float rate = lk_mean_rate(sum, lk_sight_point_count(p, lk_pair_target(gauge->pair)));
    gauge->rate = LK_MAX(gauge->rate, rate);
    sum = 0;
  }
}

// A look at a gauge reads scattered cache lines, each found through the one before.
static void prefetch_watchers(const lk_perception *p, const uint32_t *places) {
  const lk_gauge *gauges = p->work->gauges.at;
  uint32_t last = lk_pair_observer(gauges[places[36]].pair);
  uint32_t later = p->actors.at[lk_pair_observer(gauges[places[24]].pair)].first_sensor;
  uint32_t sooner = p->actors.at[lk_pair_observer(gauges[places[12]].pair)].first_sensor;
  lk_prefetch(&p->actors.at[last]);
  lk_prefetch(&p->bodies->details.at[last].died_at);
  if (later != LK_NO) lk_prefetch(&p->sensors.at[later]);
  if (sooner == LK_NO) return;
  const lk_sensor *sensor = &p->sensors.at[sooner];
  if (sensor->seen.count > 0)
    lk_prefetch_span(lk_seen_by(p, sensor), 0, LK_MIN(sensor->seen.count, 32) * sizeof(uint32_t));
  if (gauges[places[12]].value == 1) return;
  lk_prefetch_span(&p->sights.at[sooner], 0, sizeof(lk_sight));
}

bool lk_weigh_awareness(lk_perception *p) {
  lk_work *work = p->work;
  work->gauges.count = work->glimpses.count = work->questions.count = 0;
  if (p->aware_count == 0 && p->gauges.count == 0) return true;
  if (!list_newcomers(p) || !merge_gauges(p) ||
      !lk_reserve(p->context, work->glimpses, work->gauges.capacity))
    return false;
  for (uint32_t i = 0; i < work->watched.count; i++) {
    if (i + 36 < work->watched.count) prefetch_watchers(p, work->watched.at + i);
    if (!look_at_gauge(p, work->watched.at[i])) return false;
  }
  if (work->questions.count > 0 && !lk_ask_occluders(p)) return false;
  add_up_glimpses(p);
  return true;
}

// Committing.

static void fall(lk_gauge *gauge, const lurk_awareness_def *def, double seconds) {
  double falling = LK_MIN(seconds, gauge->unseen_for + seconds - def->hold_time);
  gauge->unseen_for += seconds;
  if (falling <= 0) return;
  double drop = falling < def->fall_time ? falling / def->fall_time : 1;
  gauge->value = gauge->value - drop > SLACK ? gauge->value - drop : 0;
}

static void rise(lk_gauge *gauge, double seconds) {
  gauge->unseen_for = 0;
  gauge->value += gauge->rate * seconds;
  if (gauge->value < 1 - SLACK && gauge->rate < LK_AT_ONCE) return;
  gauge->value = 1;
  gauge->rate = 0;
}

static uint8_t level_of(const lk_gauge *gauge, uint8_t was, const lurk_awareness_def *def) {
  if (gauge->value == 0) return LURK_AWARENESS_UNAWARE;
  if (gauge->value == 1 || (was == LURK_AWARENESS_DETECTED && gauge->value > def->suspicion))
    return LURK_AWARENESS_DETECTED;
  return was != LURK_AWARENESS_UNAWARE || gauge->value >= def->suspicion - SLACK
             ? LURK_AWARENESS_SUSPICIOUS
             : LURK_AWARENESS_UNAWARE;
}

// `other` is the foremost of the other senses that report the target in this step, or null.
static void move_gauge(lk_perception *p, lk_gauge *gauge, const lk_stimulus *other) {
  const lurk_awareness_def *def = lk_awareness_of(p, lk_pair_observer(gauge->pair));
  double seconds = p->work->now - p->time;
  uint8_t was = gauge->value > 0 ? gauge->level : LURK_AWARENESS_UNAWARE, told = gauge->level;
  if (!can_be_aware(p, gauge->pair)) {
    *gauge = (lk_gauge){.pair = gauge->pair, .position = gauge->position};
  } else if (other && is_felt(p, other)) {
    if (!gauge->is_seen) gauge->position = other->motion.position;
    gauge->value = 1;
    rise(gauge, 0);
  } else if (gauge->is_seen) {
    rise(gauge, seconds);
    // The percept is of sight, so without this a brain that ignores a dim figure would be deaf to
    // it.
    if (other) gauge->value = LK_MAX(gauge->value, def->suspicion);
  } else {
    fall(gauge, def, seconds);
  }
  gauge->level = level_of(gauge, was, def);
  if (gauge->level != told)
    lk_push(p->events, ((lk_event){gauge->pair, gauge->position, LURK_EVENT_AWARENESS,
                                   .level = gauge->level}));
}

// Gauges that are few for the actors are not worth it.
static void index_gauges(lk_perception *p) {
  uint32_t *starts = p->work->gauge_starts.at, count = p->gauges.count;
  uint32_t blocks = count ? lk_pair_observer(p->gauges.at[count - 1].pair) / LK_GAUGE_BLOCK + 1 : 0;
  p->work->gauge_starts.count = 0;
  if (count < blocks / 4) return;
  memset(starts, 0, (blocks + 1) * sizeof *starts);
  for (uint32_t i = 0; i < count; i++)
    starts[lk_pair_observer(p->gauges.at[i].pair) / LK_GAUGE_BLOCK + 1] = i + 1;
  for (uint32_t i = 0; i < blocks; i++) starts[i + 1] = LK_MAX(starts[i + 1], starts[i]);
  p->work->gauge_starts.count = blocks;
}

void lk_commit_awareness(lk_perception *p) {
  lk_work *work = p->work;
  if (work->gauges.count == 0) return;
  lk_gauges gauges = work->gauges;
  uint32_t count = gauges.count, next = 0;
  gauges.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t soon = lk_pair_observer(gauges.at[LK_MIN(i + 40, count - 1)].pair);
    lk_prefetch(&p->actors.at[soon]);
    lk_prefetch(&p->bodies->details.at[soon].died_at);
    if (soon < p->awareness_defs.capacity) lk_prefetch(&p->awareness_defs.at[soon].fall_time);
    lk_pair pair = gauges.at[i].pair;
    while (next < work->stimuli.count && work->stimuli.at[next].pair < pair) next++;
    bool is_sensed = next < work->stimuli.count && work->stimuli.at[next].pair == pair;
    if (lk_has_left(p, lk_pair_observer(pair))) continue;
    lk_gauge *gauge = &gauges.at[gauges.count];
    *gauge = gauges.at[i];
    move_gauge(p, gauge, is_sensed ? &work->stimuli.at[next] : NULL);
    gauges.count += gauge->value > 0 || gauge->is_seen;
  }
  work->gauges = p->gauges;
  p->gauges = gauges;
  index_gauges(p);
}

// The commit has left the last step's gauges in the work.
static uint8_t last_level(const lk_perception *p, lk_pair pair) {
  const lk_gauges old = p->work->gauges;
  uint32_t place = lk_gauge_place(&old, pair);
  return place < old.count && old.at[place].pair == pair ? old.at[place].level
                                                         : LURK_AWARENESS_UNAWARE;
}

void lk_retract_detections(lk_perception *p, uint32_t observer) {
  uint32_t first = p->events.count;
  while (first > 0 && p->events.at[first - 1].type == LURK_EVENT_AWARENESS) first--;
  uint32_t end = p->events.count;
  p->events.count = first;
  for (uint32_t i = first; i < end; i++) {
    lk_event event = p->events.at[i];
    if (lk_pair_observer(event.pair) == observer && event.level == LURK_AWARENESS_DETECTED)
      p->gauges.at[lk_gauge_place(&p->gauges, event.pair)].level = last_level(p, event.pair);
    else
      lk_push(p->events, event);
  }
  lk_empty_gauges(p, observer);
}
