// Keeping the host's hooks, and putting batches of questions to them.
//
// A hook may add and remove things, which can move any array but the batch's own. Slots are not
// reused until the next step, so an index is still good when it returns.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/perception.h"
#include "perception/work.h"

#include <inttypes.h>

lurk_status lk_add_hook(lk_perception *p, lk_hook hook, lurk_id *id) {
  lk_hooks *hooks = hook.occlude ? &p->occluders : &p->classifiers;
  uint32_t slot;
  LK_TRY(lk_ids_prepare(p->context, &p->hook_ids, &slot));
  if (!lk_reserve_more(p->context, *hooks, 1)) return lk_out_of_memory(p->context);
  *id = hook.id = lk_ids_issue(&p->hook_ids);
  uint32_t at = hooks->count++;
  for (; at > 0 && hooks->at[at - 1].order > hook.order; at--) hooks->at[at] = hooks->at[at - 1];
  hooks->at[at] = hook;
  p->targets_changed = true;
  return LURK_OK;
}

static void drop_hook(lk_hooks *hooks, lurk_id id) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < hooks->count; i++)
    if (hooks->at[i].id != id) hooks->at[kept++] = hooks->at[i];
  hooks->count = kept;
}

void lk_remove_hook(lk_perception *p, lurk_id id) {
  drop_hook(&p->occluders, id);
  drop_hook(&p->classifiers, id);
  lk_ids_remove(&p->hook_ids, lk_id_index(id));
  p->targets_changed = p->attitudes_changed = true;
}

uint32_t lk_pair_place(const lk_pairs *pairs, lk_pair pair) {
  return lk_count_keys_below(pairs->at, pairs->count, pair);
}

bool lk_sort_pairs(lk_perception *p, lk_pairs *pairs) {
  if (!lk_reserve(p->context, p->work->spare_pairs, pairs->capacity)) return false;
  pairs->count = lk_sort_unique_keys(pairs->at, p->work->spare_pairs.at, pairs->count);
  return true;
}

// Hands out the arrays of one batch from the work's room for them.
typedef struct carver {
  uint64_t *next;
  uint32_t count;
} carver;

enum { MOST_WORDS_PER_ITEM = 12 };

static bool start_batch(lk_perception *p, uint32_t count, carver *arrays) {
  if (!lk_reserve(p->context, p->work->batch, (count + 1ull) * MOST_WORDS_PER_ITEM)) return false;
  *arrays = (carver){p->work->batch.at, count};
  return true;
}

static void *carve(carver *arrays, size_t size) {
  void *array = arrays->next;
  arrays->next += (arrays->count * size + 7) / 8;
  return array;
}

// The ids and user values of one actor in each item of a batch.
typedef struct roll {
  lurk_id *ids;
  uint64_t *users;
} roll;

static roll carve_roll(carver *arrays) {
  lurk_id *ids = carve(arrays, sizeof *ids);
  return (roll){ids, carve(arrays, sizeof(uint64_t))};
}

static void enrol(const lk_perception *p, roll list, uint32_t i, uint32_t actor) {
  list.ids[i] = lk_ids_at(&p->bodies->ids, actor);
  list.users[i] = lk_body_user(p->bodies, actor);
}

lurk_status lk_add_candidate(lk_perception *p, uint32_t index, uint32_t actor) {
  lk_work *work = p->work;
  if (!p->gathering)
    return lk_fail(p->context, LURK_ERROR_BUSY, "candidates can be added only inside the gatherer");
  if (index >= work->asked.count)
    return lk_refuse(p->context, "index is %" PRIu32 ", but the batch has %" PRIu32 " sensors",
                     index, work->asked.count);
  if (!lk_reserve_more(p->context, work->candidates, 1)) {
    work->candidates_lost = true;
    return lk_out_of_memory(p->context);
  }
  lk_push(work->candidates, lk_pair_of(work->asked.at[index], actor));
  return LURK_OK;
}

bool lk_ask_gatherer(lk_perception *p, const uint32_t *sensors, uint32_t count) {
  lk_work *work = p->work;
  carver arrays;
  if (!start_batch(p, count, &arrays) || !lk_reserve(p->context, work->asked, count)) return false;
  lurk_id *ids = carve(&arrays, sizeof *ids);
  roll observers = carve_roll(&arrays);
  lurk_vec3 *eyes = carve(&arrays, sizeof *eyes);
  float *reaches = carve(&arrays, sizeof *reaches);
  work->asked.count = work->candidates.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t sensor = sensors[i], at = work->asked.count;
    if (!lk_is_switched_on(p, sensor)) continue;
    ids[at] = lk_ids_at(&p->sensor_ids, sensor);
    enrol(p, observers, at, p->sensors.at[sensor].owner);
    eyes[at] = lk_eye_of(p, sensor);
    reaches[at] = lk_reach_of(&p->sights.at[sensor]);
    lk_push(work->asked, sensor);
  }
  if (work->asked.count == 0) return true;
  lurk_gather_batch batch = {ids, observers.ids, observers.users, eyes, reaches, work->asked.count};
  work->candidates_lost = false;
  p->in_hook = p->gathering = true;
  p->gather(p->gather_context, p->world, &batch);
  p->in_hook = p->gathering = false;
  return !work->candidates_lost && lk_sort_pairs(p, &work->candidates);
}

static bool call_occluder(lk_perception *p, lk_hook hook, const lurk_occlude_batch *batch) {
  p->in_hook = true;
  bool answered = hook.occlude(hook.context, p->world, batch);
  p->in_hook = false;
  return answered;
}

bool lk_occluder_is_ready(lk_perception *p, uint32_t index) {
  return call_occluder(p, p->occluders.at[index], &(lurk_occlude_batch){0});
}

static void ask_occluder(lk_perception *p, lk_hook hook, carver arrays) {
  lk_question *questions = p->work->questions.at;
  roll observers = carve_roll(&arrays), mounts = carve_roll(&arrays), targets = carve_roll(&arrays);
  lurk_vec3 *eyes = carve(&arrays, sizeof *eyes), *points = carve(&arrays, sizeof *points);
  uint32_t *layers = carve(&arrays, sizeof *layers), count = 0;
  bool *blocked = carve(&arrays, sizeof *blocked);
  for (uint32_t i = 0; i < arrays.count; i++) {
    if (questions[i].blocked_by) continue;
    lk_filter filter = lk_sight_filter(p, questions[i].sensor, questions[i].target);
    enrol(p, observers, count, filter.looker);
    enrol(p, mounts, count, filter.mount);
    enrol(p, targets, count, filter.target);
    eyes[count] = questions[i].line.from;
    points[count] = questions[i].line.to;
    layers[count] = filter.layers;
    blocked[count++] = false;
  }
  if (count == 0) return;
  lurk_occlude_batch batch = {observers.ids, observers.users, mounts.ids, mounts.users,
                              targets.ids,   targets.users,   eyes,       points,
                              layers,        blocked,         count};
  bool answered = call_occluder(p, hook, &batch);
  for (uint32_t i = 0, at = 0; i < arrays.count; i++)
    if (!questions[i].blocked_by && (blocked[at++] || !answered)) questions[i].blocked_by = hook.id;
}

bool lk_ask_occluders(lk_perception *p) {
  if (p->occluders.count == 0) return true;
  carver arrays;
  if (!start_batch(p, p->work->questions.count, &arrays)) return false;
  for (uint32_t i = 0; i < p->occluders.count; i++) ask_occluder(p, p->occluders.at[i], arrays);
  return true;
}

bool lk_ask_classifiers(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t count = work->classified.count;
  carver arrays;
  if (!start_batch(p, count, &arrays) || !lk_reserve(p->context, work->attitudes, count))
    return false;
  roll observers = carve_roll(&arrays), targets = carve_roll(&arrays);
  uint32_t *answers = carve(&arrays, sizeof *answers);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t observer = lk_pair_observer(work->classified.at[i]);
    uint32_t target = lk_pair_target(work->classified.at[i]);
    enrol(p, observers, i, observer);
    enrol(p, targets, i, target);
    answers[i] = work->attitudes.at[i] = lk_team_attitude(p, observer, target);
  }
  lurk_classify_batch batch = {observers.ids, observers.users, targets.ids,
                               targets.users, answers,         count};
  for (uint32_t k = 0; k < p->classifiers.count && count > 0; k++) {
    p->in_hook = true;
    p->classifiers.at[k].classify(p->classifiers.at[k].context, p->world, &batch);
    p->in_hook = false;
    for (uint32_t i = 0; i < count; i++) {
      if (answers[i] > LURK_FRIENDLY)
        lk_log(p->context,
               "a classifier set attitudes[%" PRIu32 "] to %" PRIu32 ", which is no attitude", i,
               answers[i]);
      else
        work->attitudes.at[i] = answers[i];
      answers[i] = work->attitudes.at[i];
    }
  }
  return true;
}
