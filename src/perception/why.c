// One look at one target, through the step's own gates and hooks, keeping the numbers.
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/work.h"

typedef struct trial {
  lk_trial own;
  lurk_id occluder;
} trial;

// How near to seeing a verdict is. The enum lists the obstacles in the order that they are met.
static int progress(uint32_t verdict) {
  return verdict == LURK_VERDICT_SEEN ? LURK_VERDICT_OBSCURED + 1 : (int)verdict;
}

static bool ask_occluders(lk_perception *p, uint32_t sensor, uint32_t target, trial *trials,
                          uint32_t count) {
  lk_work *work = p->work;
  if (p->occluders.count == 0) return true;
  if (!lk_reserve(p->context, work->questions, count)) return false;
  work->questions.count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (trials[i].own.needs_line)
      lk_push(work->questions, ((lk_question){sensor, target, trials[i].own.line, LURK_NONE}));
  if (!lk_ask_occluders(p)) return false;
  for (uint32_t i = 0, answer = 0; i < count; i++) {
    if (trials[i].own.needs_line) trials[i].occluder = work->questions.at[answer++].blocked_by;
    if (trials[i].occluder) trials[i].own.verdict = LURK_VERDICT_BLOCKED_BY_HOOK;
  }
  return true;
}

// Best first, and otherwise in their own order.
static void rank_trials(trial *trials, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    trial next = trials[i];
    uint32_t at = i;
    for (; at > 0 && progress(next.own.verdict) > progress(trials[at - 1].own.verdict); at--)
      trials[at] = trials[at - 1];
    trials[at] = next;
  }
}

static void measure(const lk_perception *p, uint32_t sensor, uint32_t target, lurk_line line,
                    lurk_explanation *why) {
  lk_gaze gaze = lk_gaze_of(p, sensor);
  gaze.eye = line.from;
  lk_vec offset = lk_gaze_offset(&gaze, line.to);
  why->distance = (float)lk_length(offset);
  why->range = lk_range_of(gaze.sight, lk_sensor_sees(p, sensor, target));
  why->angle = (float)lk_degrees_off(&gaze, offset);
  why->half_fov = lk_half_fov_of(gaze.sight);
  why->eye = line.from;
  why->point = line.to;
  why->clarity = lk_clarity(p, line);
}

// An occluder may have taken the solid away since, and then there is none to name.
static void blame(const lk_perception *p, uint32_t sensor, uint32_t target, const trial *decider,
                  lurk_explanation *why) {
  why->verdict = decider->own.verdict;
  why->blocker = decider->occluder;
  if (why->verdict != LURK_VERDICT_BLOCKED) return;
  lk_filter filter = lk_sight_filter(p, sensor, target);
  lk_hit hit = lk_cast(p->solids, &filter, decider->own.line);
  if (hit.solid == LK_NO) {
    why->verdict = LURK_VERDICT_BLOCKED_BY_HOOK;
    return;
  }
  why->blocker = lk_ids_at(&p->solids->ids, hit.solid);
  why->blocker_user = p->solids->all.at[hit.solid].user;
  why->blocked_at = lk_hit_point(decider->own.line, hit);
}

// Tries every sight point. Occluders are asked only about a target that the sensor has in mind.
static bool try_points(lk_perception *p, uint32_t sensor, const lk_subject *subject,
                       lurk_explanation *why) {
  trial trials[LURK_MAX_SIGHT_POINTS] = {0};
  uint32_t target = subject->actor, count = lk_sight_point_count(p, target);
  why->points_needed = lk_points_needed(p, sensor, target);
  why->light = lk_light_on(p, subject, false);
  for (uint32_t i = 0; i < count; i++)
    trials[i].own = lk_try_point(p, sensor, subject, lk_subject_point(p, subject, i), why->light);
  bool is_candidate = why->verdict == LURK_VERDICT_SEEN;
  if (is_candidate && !ask_occluders(p, sensor, target, trials, count)) return false;
  rank_trials(trials, count);
  const trial *decider = &trials[why->points_needed - 1];
  measure(p, sensor, target, decider->own.line, why);
  if (!is_candidate) return true;
  blame(p, sensor, target, decider, why);
  bool has_rate =
      why->verdict == LURK_VERDICT_SEEN && lk_awareness_of(p, p->sensors.at[sensor].owner);
  double sum = 0;
  for (uint32_t i = 0; i < count && trials[i].own.verdict == LURK_VERDICT_SEEN;
       i++, why->points_passed++)
    if (has_rate) sum += lk_rate_by_point(p, sensor, subject, trials[i].own.line.to, why->light);
  why->rate = lk_mean_rate(sum, count);
  return true;
}

static bool ask_gatherer(lk_perception *p, uint32_t sensor, uint32_t target,
                         lurk_explanation *why) {
  if (!p->gather || why->verdict != LURK_VERDICT_SEEN) return true;
  if (!lk_ask_gatherer(p, &sensor, 1)) return false;
  const lk_pairs *candidates = &p->work->candidates;
  uint32_t place = lk_pair_place(candidates, lk_pair_of(sensor, target));
  if (place == candidates->count || candidates->at[place] != lk_pair_of(sensor, target))
    why->verdict = LURK_VERDICT_NOT_GATHERED;
  return true;
}

static bool ask_classifiers(lk_perception *p, lk_pair pair, lurk_explanation *why) {
  lk_pairs *classified = &p->work->classified;
  if (!lk_reserve(p->context, *classified, 1)) return false;
  classified->count = 0;
  lk_push(*classified, pair);
  if (!lk_ask_classifiers(p)) return false;
  why->attitude = p->work->attitudes.at[0];
  return true;
}

static lurk_status judge(lk_perception *p, uint32_t sensor, const lk_subject *subject, bool is_real,
                         lurk_explanation *why) {
  uint32_t owner = p->sensors.at[sensor].owner, target = subject->actor;
  // As in a step, classifiers hear only of targets that pass every gate.
  bool classifies = p->classifiers.count > 0;
  if (why->verdict == LURK_VERDICT_SEEN && !classifies &&
      !lk_watches_attitude(&p->sights.at[sensor].def, why->attitude))
    why->verdict = LURK_VERDICT_IGNORED;
  if ((is_real && !ask_gatherer(p, sensor, target, why)) || !try_points(p, sensor, subject, why))
    return lk_out_of_memory(p->context);
  if (why->verdict != LURK_VERDICT_SEEN || !classifies) return LURK_OK;
  if (!ask_classifiers(p, lk_pair_of(owner, target), why)) return lk_out_of_memory(p->context);
  if (!lk_watches_attitude(&p->sights.at[sensor].def, why->attitude))
    why->verdict = LURK_VERDICT_IGNORED;
  return LURK_OK;
}

static float awareness_of(const lk_perception *p, uint32_t observer, uint32_t target) {
  const lk_gauge *gauge = lk_find_gauge(p, observer, target);
  return gauge ? (float)gauge->value : 0;
}

static lurk_status explain_sensor(lk_perception *p, uint32_t sensor, const lk_subject *subject,
                                  bool is_real, lurk_explanation *why) {
  uint32_t owner = p->sensors.at[sensor].owner, target = subject->actor;
  *why = (lurk_explanation){.sensor = lk_ids_at(&p->sensor_ids, sensor),
                            .verdict = lk_watch_verdict(p, sensor, target),
                            .seen = lk_sensor_sees(p, sensor, target),
                            .attitude = lk_team_attitude(p, owner, target),
                            .awareness = awareness_of(p, owner, target)};
  LK_TRY(judge(p, sensor, subject, is_real, why));
  if (why->verdict != LURK_VERDICT_SEEN || !lk_is_aware_of(p, owner, why->attitude) ||
      lk_is_dead(p->bodies, target))
    why->rate = 0;
  return LURK_OK;
}

static lurk_status explain_actor(lk_perception *p, uint32_t observer, const lk_subject *subject,
                                 bool is_real, lurk_explanation *why) {
  *why = (lurk_explanation){.verdict = LURK_VERDICT_NO_SENSOR,
                            .attitude = lk_team_attitude(p, observer, subject->actor),
                            .awareness = awareness_of(p, observer, subject->actor)};
  bool seen = false;
  for (uint32_t i = lk_first_sensor(p, observer); i != LK_NO; i = lk_next_sensor(p, i)) {
    lurk_explanation one;
    LK_TRY(explain_sensor(p, i, subject, is_real, &one));
    seen |= one.seen;
    if (!why->sensor || progress(one.verdict) > progress(why->verdict) || one.rate > why->rate)
      *why = one;
  }
  why->seen = seen;
  return LURK_OK;
}

lurk_status lk_explain_sensor(lk_perception *p, uint32_t sensor, uint32_t target,
                              lurk_explanation *why) {
  lk_subject subject = lk_subject_of(p->bodies, target);
  return explain_sensor(p, sensor, &subject, true, why);
}

lurk_status lk_explain_actor(lk_perception *p, uint32_t observer, uint32_t target,
                             lurk_explanation *why) {
  lk_subject subject = lk_subject_of(p->bodies, target);
  return explain_actor(p, observer, &subject, true, why);
}

lurk_status lk_foresee(lk_perception *p, uint32_t observer, const lk_subject *subject,
                       lurk_explanation *why) {
  return explain_actor(p, observer, subject, false, why);
}
