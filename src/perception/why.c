// One look at one target, through the step's own gates and hooks, keeping the numbers.
#include "perception/gates.h"
#include "perception/perception.h"
#include "perception/work.h"

// How one sight point fares.
typedef struct trial {
  lurk_verdict verdict;
  lurk_line line;
  bool needs_line;
  lk_hit hit;
  lurk_id occluder;
} trial;

// How near to seeing a verdict is. The enum lists the obstacles in the order that they are met.
static int progress(uint32_t verdict) {
  return verdict == LURK_SEEN ? LURK_BLOCKED_BY_HOOK + 1 : (int)verdict;
}

static trial try_point(const lk_perception *p, uint32_t sensor, uint32_t target, uint32_t index) {
  lk_gaze gaze = lk_gaze_of(p, sensor);
  trial result = {
      LURK_SEEN, {gaze.eye, lk_sight_point(p, target, index)}, false, {.solid = LK_NO}, 0};
  lk_gate gate = lk_judge(&gaze, result.line.to, lk_sensor_sees(p, sensor, target));
  if (gate == LK_FAILS_RANGE) result.verdict = LURK_OUT_OF_RANGE;
  if (gate == LK_FAILS_CONE) result.verdict = LURK_OUTSIDE_CONE;
  if (gate != LK_NEEDS_LINE) return result;
  lk_filter filter = lk_sight_filter(p, sensor, target);
  result.hit = lk_cast(p->solids, &filter, result.line);
  result.needs_line = result.hit.solid == LK_NO;
  if (!result.needs_line) result.verdict = LURK_BLOCKED;
  return result;
}

static bool ask_occluders(lk_perception *p, uint32_t sensor, uint32_t target, trial *trials,
                          uint32_t count) {
  lk_work *work = p->work;
  if (p->occluders.count == 0) return true;
  if (!lk_reserve(p->context, work->questions, count)) return false;
  work->questions.count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (trials[i].needs_line)
      lk_push(work->questions, ((lk_question){sensor, target, trials[i].line, LURK_NONE}));
  if (!lk_ask_occluders(p)) return false;
  for (uint32_t i = 0, answer = 0; i < count; i++) {
    if (trials[i].needs_line) trials[i].occluder = work->questions.at[answer++].blocked_by;
    if (trials[i].occluder) trials[i].verdict = LURK_BLOCKED_BY_HOOK;
  }
  return true;
}

// Best first, and otherwise in their own order.
static void rank_trials(trial *trials, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    trial next = trials[i];
    uint32_t at = i;
    for (; at > 0 && progress(next.verdict) > progress(trials[at - 1].verdict); at--)
      trials[at] = trials[at - 1];
    trials[at] = next;
  }
}

static void measure(const lk_perception *p, uint32_t sensor, uint32_t target, const trial *decider,
                    lurk_explanation *why) {
  lk_gaze gaze = lk_gaze_of(p, sensor);
  gaze.eye = decider->line.from;
  const lurk_sight_def *def = &gaze.sight->def;
  lk_vec offset = lk_gaze_offset(&gaze, decider->line.to);
  why->distance = (float)lk_length(offset);
  why->range = lk_range_of(def, lk_sensor_sees(p, sensor, target));
  why->angle =
      (float)lk_degrees_of(lk_dot(offset, gaze.facing), lk_length(lk_cross(offset, gaze.facing)));
  why->half_fov = def->cone ? def->fov / 2 : 180;
  why->eye = decider->line.from;
  why->point = decider->line.to;
}

static void blame(const lk_perception *p, const trial *decider, lurk_explanation *why) {
  why->verdict = decider->verdict;
  why->blocker = decider->occluder;
  if (decider->verdict != LURK_BLOCKED) return;
  why->blocker = lk_ids_at(&p->solids->ids, decider->hit.solid);
  why->blocker_user = p->solids->all.at[decider->hit.solid].user;
  why->blocked_at = lk_hit_point(decider->line, decider->hit);
}

// Tries every sight point. Occluders are asked only about a target that the sensor has in mind.
static bool try_points(lk_perception *p, uint32_t sensor, uint32_t target, lurk_explanation *why) {
  trial trials[LURK_MAX_SIGHT_POINTS];
  uint32_t count = lk_sight_point_count(p, target);
  why->points_needed = lk_points_needed(p, sensor, target);
  for (uint32_t i = 0; i < count; i++) trials[i] = try_point(p, sensor, target, i);
  bool is_candidate = why->verdict == LURK_SEEN;
  if (is_candidate && !ask_occluders(p, sensor, target, trials, count)) return false;
  rank_trials(trials, count);
  const trial *decider = &trials[why->points_needed - 1];
  measure(p, sensor, target, decider, why);
  if (!is_candidate) return true;
  blame(p, decider, why);
  for (uint32_t i = 0; i < count; i++) why->points_passed += trials[i].verdict == LURK_SEEN;
  return true;
}

static bool ask_gatherer(lk_perception *p, uint32_t sensor, uint32_t target,
                         lurk_explanation *why) {
  if (!p->gather || why->verdict != LURK_SEEN) return true;
  if (!lk_ask_gatherer(p, &sensor, 1)) return false;
  const lk_pairs *candidates = &p->work->candidates;
  uint32_t place = lk_pair_place(candidates, lk_pair_of(sensor, target));
  if (place == candidates->count || candidates->at[place] != lk_pair_of(sensor, target))
    why->verdict = LURK_NOT_GATHERED;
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

lurk_status lk_explain_sensor(lk_perception *p, uint32_t sensor, uint32_t target,
                              lurk_explanation *why) {
  uint32_t owner = p->sensors.at[sensor].owner;
  *why = (lurk_explanation){.sensor = lk_ids_at(&p->sensor_ids, sensor),
                            .verdict = lk_watch_verdict(p, sensor, target),
                            .seen = lk_sensor_sees(p, sensor, target),
                            .attitude = lk_team_attitude(p, owner, target)};
  // As in a step, classifiers hear only of targets that pass every gate.
  bool classifies = p->classifiers.count > 0;
  if (why->verdict == LURK_SEEN && !classifies &&
      !lk_watches_attitude(&p->sights.at[sensor].def, why->attitude))
    why->verdict = LURK_UNWATCHED;
  if (!ask_gatherer(p, sensor, target, why) || !try_points(p, sensor, target, why))
    return lk_out_of_memory(p->context);
  if (why->verdict != LURK_SEEN || !classifies) return LURK_OK;
  if (!ask_classifiers(p, lk_pair_of(owner, target), why)) return lk_out_of_memory(p->context);
  if (!lk_watches_attitude(&p->sights.at[sensor].def, why->attitude)) why->verdict = LURK_UNWATCHED;
  return LURK_OK;
}

lurk_status lk_explain_actor(lk_perception *p, uint32_t observer, uint32_t target,
                             lurk_explanation *why) {
  *why = (lurk_explanation){.verdict = LURK_NO_SENSOR,
                            .attitude = lk_team_attitude(p, observer, target)};
  bool seen = false;
  for (uint32_t i = lk_first_sensor(p, observer); i != LK_NO; i = lk_next_sensor(p, i)) {
    lurk_explanation one;
    LK_TRY(lk_explain_sensor(p, i, target, &one));
    seen |= one.seen;
    if (!why->sensor || progress(one.verdict) > progress(why->verdict)) *why = one;
  }
  why->seen = seen;
  return LURK_OK;
}
