// Sensors coming, changing and going.
//
// A removed sensor stays on its owner's chain, switched off, until a step has told of what it lost.
#include "perception/gates.h"
#include "perception/perception.h"
#include "perception/work.h"

#include <string.h>

static void mark_changed(lk_perception *p, uint32_t sensor) {
  lk_set_bit(&p->changed, sensor, true);
  p->sensors_changed = true;
}

static void unmount(lk_perception *p, uint32_t sensor) {
  uint32_t *link = &p->traits.at[p->sights.at[sensor].mount].first_mounted;
  while (*link != sensor) link = &p->sights.at[*link].next_of_mount;
  *link = p->sights.at[sensor].next_of_mount;
}

// Most sensors of a crowd are alike, and the series is slow.
static lk_angle half_of_cone(lk_known_cone *last, float fov) {
  if (fov != last->fov || fov == 0) *last = (lk_known_cone){fov, lk_angle_of(fov / 2.0)};
  return last->half;
}

static void tune(lk_perception *p, uint32_t sensor) {
  lk_sight *sight = &p->sights.at[sensor];
  const lurk_sight_def *def = &sight->def;
  uint32_t alertness = p->actors.at[p->sensors.at[sensor].owner].alertness;
  float share = alertness == LURK_ALERTNESS_DROWSY ? def->drowsy_share : 1;
  sight->fov =
      alertness == LURK_ALERTNESS_ALERT ? LK_MIN(def->fov + def->alert_widening, 360) : def->fov;
  sight->half_fov = half_of_cone(&p->last_cones[alertness], sight->fov);
  sight->range = share * def->range;
  sight->lose_range = share * def->lose_range;
}

static void install(lk_perception *p, uint32_t sensor, uint32_t mount, const lurk_sight_def *def) {
  uint32_t *first = &p->traits.at[mount].first_mounted;
  p->sights.at[sensor] = (lk_sight){.def = *def, .mount = mount, .next_of_mount = *first};
  *first = sensor;
  tune(p, sensor);
}

bool lk_reserve_sensors(lk_perception *p, uint32_t count) {
  lk_context *context = p->context;
  uint32_t words = lk_words_for(count);
  return lk_reserve(context, p->sensors, count) && lk_reserve(context, p->sights, count) &&
         lk_reserve(context, p->changed, words) && lk_reserve(context, p->forced, words) &&
         lk_reserve(context, p->seeing, words) && lk_reserve(context, p->work->active, words) &&
         lk_reserve(context, p->work->timed, words) && lk_reserve(context, p->work->awake, words) &&
         lk_reserve(context, p->work->perches, count);
}

void lk_place_sensor(lk_perception *p, uint32_t sensor, uint32_t owner, uint32_t mount,
                     const lurk_sight_def *def) {
  p->sensors.at[sensor] =
      (lk_sensor){.owner = owner, .mount = mount, .next_of_owner = LK_NO, .flags = LK_SWITCHED_OFF};
  uint32_t *link = &p->actors.at[owner].first_sensor;
  while (*link != LK_NO) link = &p->sensors.at[*link].next_of_owner;
  *link = sensor;
  install(p, sensor, mount, def);
  mark_changed(p, sensor);
}

lurk_status lk_add_sensor(lk_perception *p, uint32_t owner, uint32_t mount,
                          const lurk_sight_def *def, lurk_id *id) {
  uint32_t sensor;
  LK_TRY(lk_ids_prepare(p->context, &p->sensor_ids, &sensor));
  if (!lk_reserve_sensors(p, sensor + 1)) return lk_out_of_memory(p->context);
  lk_place_sensor(p, sensor, owner, mount, def);
  *id = lk_ids_issue(&p->sensor_ids);
  return LURK_OK;
}

// A new sensor waits for its turn in its interval, but a changed one looks at once.
static void mark_forced(lk_perception *p, uint32_t sensor) {
  mark_changed(p, sensor);
  p->sights.at[sensor].is_urgent = true;
}

void lk_set_sensor(lk_perception *p, uint32_t sensor, uint32_t mount, const lurk_sight_def *def) {
  // It keeps its place in line, or one that is changed in every step would starve.
  uint32_t waited = p->sights.at[sensor].waited;
  unmount(p, sensor);
  install(p, sensor, mount, def);
  p->sights.at[sensor].waited = waited;
  mark_forced(p, sensor);
}

void lk_remove_sensor(lk_perception *p, uint32_t sensor) {
  unmount(p, sensor);
  p->sights.at[sensor].def.enabled = false;
  lk_ids_retire(&p->sensor_ids, sensor);
  mark_forced(p, sensor);
}

static uint32_t skip_removed(const lk_perception *p, uint32_t sensor) {
  while (sensor != LK_NO && !lk_ids_live(&p->sensor_ids, sensor))
    sensor = p->sensors.at[sensor].next_of_owner;
  return sensor;
}

uint32_t lk_first_sensor(const lk_perception *p, uint32_t owner) {
  return skip_removed(p, p->actors.at[owner].first_sensor);
}

uint32_t lk_next_sensor(const lk_perception *p, uint32_t sensor) {
  return skip_removed(p, p->sensors.at[sensor].next_of_owner);
}

void lk_look_again(lk_perception *p, uint32_t actor) {
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i))
    mark_forced(p, i);
}

bool lk_sees_anyone(const lk_perception *p, uint32_t actor) {
  uint32_t i = lk_first_sensor(p, actor);
  while (i != LK_NO && p->sensors.at[i].seen.count == 0) i = lk_next_sensor(p, i);
  return i != LK_NO;
}

static void compile_cone(lk_perception *p, uint32_t index) {
  lk_sensor *sensor = &p->sensors.at[index];
  const lk_sight *sight = &p->sights.at[index];
  sensor->cos = sight->def.cone ? (float)sight->half_fov.cos : -1;
  sensor->sin = sight->def.cone ? (float)sight->half_fov.sin : 0;
}

// Some guard of a crowd turns alert in nearly every step, so a new cone alone spoils no cache.
void lk_tune_sensors(lk_perception *p, uint32_t actor) {
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i)) {
    tune(p, i);
    compile_cone(p, i);
  }
}

void lk_set_alertness(lk_perception *p, uint32_t actor, lurk_alertness alertness) {
  uint32_t was = p->actors.at[actor].alertness;
  if (was == alertness) return;
  p->actors.at[actor].alertness = alertness & 3;
  lk_tune_sensors(p, actor);
  if (was == LURK_ALERTNESS_DROWSY || alertness == LURK_ALERTNESS_DROWSY) lk_look_again(p, actor);
}

static uint32_t flags_of(const lk_sight *sight, uint32_t owner) {
  const lurk_sight_def *def = &sight->def;
  bool is_choosy = sight->mount != owner || def->attitudes != LURK_WATCH_ALL || def->target;
  return (def->interval == 0 ? LK_EVERY_STEP : 0) | (is_choosy ? LK_CHOOSY : 0) |
         (def->target ? LK_NAMED : 0) | (def->flat ? LK_FLAT : 0) |
         (def->line_of_sight ? 0 : LK_THROUGH_WALLS) |
         (def->blocking_layers == LURK_WORLD_LAYERS ? LK_WORLD_MASK : 0) |
         (lk_same(def->eye_offset, lurk_xy(0, 0)) ? 0 : LK_OFFSET_EYE) |
         (def->points_needed > 1 ? LK_NEEDS_SEVERAL : 0);
}

static void compile(lk_perception *p, uint32_t index) {
  lk_sensor *sensor = &p->sensors.at[index];
  const lk_sight *sight = &p->sights.at[index];
  const lurk_sight_def *def = &sight->def;
  sensor->mount = sight->mount;
  bool is_on = lk_is_switched_on(p, index);
  sensor->flags = flags_of(sight, sensor->owner) | (is_on ? 0 : LK_SWITCHED_OFF);
  sensor->target_layers = def->target_layers;
  sensor->blocking_layers = (uint32_t)def->blocking_layers;
  sensor->reach = lk_reach_of(sight);
  sensor->range = sight->range;
  sensor->near = LK_MAX(def->notice_radius, def->aggro_radius);
  compile_cone(p, index);
  sensor->eye_height = def->eye_height;
  sensor->memory = def->memory;

  lk_work *work = p->work;
  work->perches.at[index] =
      (lk_perch){sight->mount, sensor->reach * (1 + LK_MIN(sensor->cos, 0)) / 2};
  lk_set_bit(&work->active, index, is_on);
  lk_set_bit(&work->timed, index, is_on && def->interval > 0);
  // A patch to its kind can switch off a restored sensor that has yet to lose its targets.
  if (sight->is_urgent || (!is_on && sensor->seen.count > 0))
    lk_set_bit(&p->forced, index, work->any_forced = true);
}

// Works out how far each actor's sensors see, and the geometric mean of all their reaches. That is
// the mean of the floats' bits, near enough, and one huge range hardly moves it.
static bool measure_reaches(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t actor_count = lk_body_count(p->bodies), count = 0;
  if (!lk_reserve(p->context, work->reaches_squared, actor_count + LK_NEAR_BLOCK) ||
      !lk_reserve(p->context, work->sole_sensors, actor_count))
    return false;
  work->reaches_squared.count = actor_count;
  for (uint32_t i = 0; i < actor_count + LK_NEAR_BLOCK; i++) work->reaches_squared.at[i] = -1;

  uint64_t sum = 0;
  work->active_count = work->queue_life = 0;
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    const lk_sensor *sensor = &p->sensors.at[i];
    if (sensor->flags & LK_SWITCHED_OFF) continue;
    work->active_count++;
    // Rounding can at most double the eye's offset.
    double offset =
        sensor->flags & LK_OFFSET_EYE ? lk_length(lk_widen(p->sights.at[i].def.eye_offset)) : 0;
    double reach = sensor->reach + 2 * offset;
    float *squared = &work->reaches_squared.at[sensor->mount];
    work->sole_sensors.at[sensor->mount] = *squared < 0 ? i : LK_NO;
    *squared = LK_MAX(*squared, (float)(reach * reach * 1.00001) + 1e-30f);
    if (sensor->reach == 0 || sensor->flags & LK_NAMED) continue;
    uint32_t bits;
    memcpy(&bits, &sensor->reach, sizeof bits);
    sum += bits;
    count++;
  }
  uint32_t mean = count ? (uint32_t)(sum / count) : 0;
  memcpy(&work->typical_reach, &mean, sizeof mean);
  return true;
}

bool lk_compile_sensors(lk_perception *p) {
  if (!p->sensors_changed) return true;
  for (uint32_t word = 0; word < lk_words_for(p->sensor_ids.slots.count); word++)
    for (uint32_t *bits = &p->changed.at[word]; *bits; *bits &= *bits - 1)
      compile(p, word * 32 + lk_lowest_bit(*bits));
  p->targets_changed = true;
  p->sensors_changed = !measure_reaches(p);
  return !p->sensors_changed;
}

void lk_recompile_looks(lk_perception *p) {
  const lk_indices looks = p->work->looks;
  for (uint32_t i = 0; p->sensors_changed && i < looks.count; i++)
    if (lk_bit(&p->changed, looks.at[i])) compile(p, looks.at[i]);
}

static void discard(lk_perception *p, uint32_t index) {
  lk_sensor *sensor = &p->sensors.at[index];
  uint32_t *link = &p->actors.at[sensor->owner].first_sensor;
  while (*link != index) link = &p->sensors.at[*link].next_of_owner;
  *link = sensor->next_of_owner;
  lk_list_clear(&p->sightings, &sensor->seen);
  lk_ids_recycle(&p->sensor_ids, index);
}

void lk_close_sensors(lk_perception *p) {
  if (!p->work->any_forced) return;
  p->work->any_forced = false;
  for (uint32_t word = 0; word < lk_words_for(p->sensor_ids.slots.count); word++) {
    // One that a hook removed in this very step has yet to lose its targets.
    uint32_t looked = p->forced.at[word] & ~p->changed.at[word];
    for (; looked; looked &= looked - 1) {
      uint32_t sensor = word * 32 + lk_lowest_bit(looked);
      if (!lk_ids_live(&p->sensor_ids, sensor)) discard(p, sensor);
    }
    p->forced.at[word] = 0;
  }
}
