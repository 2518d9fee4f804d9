// Sensors, what each last saw, and the other senses.
#include "perception/gates.h"
#include "snapshot/snapshot.h"

typedef struct observer_row {
  uint32_t sensor_count, dropped;
  lk_traits traits;
  uint8_t alertness;
} observer_row;

// One that has been removed stays until a step has told of what it lost.
typedef struct sensor_row {
  uint32_t slot, mount, seen_count, waited;
  bool is_urgent;
  bool has_own_def; // Without its own, it has that of the sensor before it.
} sensor_row;

static const lurk_member observer_members[] = {
    LK_MEMBER(observer_row, sensor_count, INT32),
    LK_MEMBER(observer_row, dropped, INT32),
    LK_MEMBER(observer_row, traits.hearing_sensitivity, FLOAT),
    LK_MEMBER(observer_row, traits.hearing_memory, FLOAT),
    LK_MEMBER(observer_row, traits.touch_memory, FLOAT),
    LK_MEMBER(observer_row, traits.hearing_layers, INT32),
    LK_MEMBER(observer_row, traits.touch_layers, INT32),
    LK_MEMBER(observer_row, traits.channels, INT32),
    LK_MEMBER(observer_row, traits.turn_loss, FLOAT),
    LK_MEMBER(observer_row, traits.hearing_error, FLOAT),
    LK_MEMBER(observer_row, traits.feels_overlaps, BOOL),
    LK_MEMBER(observer_row, traits.hears_walls, BOOL),
    LK_MEMBER(observer_row, alertness, BYTE)};
static const lurk_member sensor_members[] = {
    LK_MEMBER(sensor_row, slot, INT32),       LK_MEMBER(sensor_row, mount, INT32),
    LK_MEMBER(sensor_row, seen_count, INT32), LK_MEMBER(sensor_row, waited, INT32),
    LK_MEMBER(sensor_row, is_urgent, BOOL),   LK_MEMBER(sensor_row, has_own_def, BOOL)};

static const lk_id_layouts sensor_ids = LK_ID_ROWS("sensor");
static const lk_layout observers = LK_ROWS("observers", observer_members);
static const lk_layout sensors = LK_ROWS("sensors", sensor_members);
static const lk_layout sights = LK_DEF_ROWS("sights", SIGHT);
static const lk_layout seen = LK_ROWS("sightings", lk_one_index);

// `last` is the sensor that was saved before it, or LK_NO.
typedef void sensor_fn(lk_saver *saver, const lk_perception *p, uint32_t sensor, uint32_t last);

static bool has_own_sight(const lk_perception *p, uint32_t sensor, uint32_t last) {
  const size_t stamp = sizeof p->sights.at->def.stamp;
  return last == LK_NO || memcmp((const uint8_t *)&p->sights.at[sensor].def + stamp,
                                 (const uint8_t *)&p->sights.at[last].def + stamp,
                                 sizeof(lurk_sight_def) - stamp) != 0;
}

static void put_sensor(lk_saver *saver, const lk_perception *p, uint32_t sensor, uint32_t last) {
  const lk_sight *sight = &p->sights.at[sensor];
  bool is_urgent = lk_bit(&p->forced, sensor) || (lk_bit(&p->changed, sensor) && sight->is_urgent);
  lk_prefetch_seen(p, &p->sensors.at[sensor]);
  lk_put_row(saver, &(sensor_row){sensor, sight->mount, p->sensors.at[sensor].seen.count,
                                  sight->waited, is_urgent, has_own_sight(p, sensor, last)});
}

static void put_sight(lk_saver *saver, const lk_perception *p, uint32_t sensor, uint32_t last) {
  if (has_own_sight(p, sensor, last)) lk_put_row(saver, &p->sights.at[sensor].def);
}

static void put_seen(lk_saver *saver, const lk_perception *p, uint32_t sensor, uint32_t last) {
  const lk_sensor *own = &p->sensors.at[sensor];
  (void)last;
  lk_put_rows(saver, lk_seen_by(p, own), sizeof(uint32_t), own->seen.count);
}

static void put_each(lk_saver *saver, const lk_perception *p, const lk_layout *layout,
                     sensor_fn *put) {
  lk_begin_table(saver, layout);
  for (uint32_t actor = 0, last = LK_NO; actor < lk_body_count(p->bodies); actor++)
    for (uint32_t i = p->actors.at[actor].first_sensor; i != LK_NO;
         last = i, i = p->sensors.at[i].next_of_owner)
      put(saver, p, i, last);
}

void lk_save_senses(lk_saver *saver, const lurk_world *world) {
  const lk_perception *p = &world->perception;
  lk_begin_table(saver, &observers);
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++) {
    const lk_actor *actor = &p->actors.at[i];
    observer_row row = {0, actor->dropped, p->traits.at[i], actor->alertness};
    for (uint32_t k = actor->first_sensor; k != LK_NO; k = p->sensors.at[k].next_of_owner)
      row.sensor_count++;
    lk_put_row(saver, &row);
  }
  lk_save_ids(saver, &sensor_ids, &p->sensor_ids);
  put_each(saver, p, &sensors, put_sensor);
  put_each(saver, p, &sights, put_sight);
  put_each(saver, p, &seen, put_seen);
}

typedef struct cursors {
  lk_cursor observers, sensors, sights, seen;
  bool has_sight;
  lurk_sight_def sight; // The latest that was read.
  // The latest that were checked. Most are like those before.
  lurk_hearing_def hearing;
  lurk_touch_def touch;
} cursors;

static lurk_status load_seen(lk_loader *loader, lk_cursor *rows, uint32_t slot, uint32_t count) {
  lk_perception *p = &loader->next.perception;
  lk_sensor *sensor = &p->sensors.at[slot];
  LK_EXPECT(loader, count <= rows->left && count <= lk_body_count(p->bodies), seen.name);
  LK_ROOM(loader,
          lk_list_reserve(p->context, &p->sightings, &sensor->seen, count * sizeof(uint32_t)));
  uint32_t *list = lk_seen_by(p, sensor);
  for (uint32_t i = 0; i < count; i++) list[i] = LK_NO;
  LK_EXPECT(loader, lk_take_rows(rows, list, sizeof *list, count), seen.name);
  for (uint32_t i = 0; i < count; i++) {
    LK_EXPECT(loader, list[i] < lk_body_count(p->bodies), seen.name);
    LK_EXPECT(loader, i == 0 || list[i] > list[i - 1], seen.name);
  }
  sensor->seen.count = count;
  lk_set_bit(&p->seeing, slot, count > 0);
  return LURK_OK;
}

// A removed sensor is freed in the next step, so its owner's slot must last until then.
static bool can_own(const lurk_world *next, uint32_t owner, sensor_row row, bool is_enabled) {
  const lk_ids *actors = &next->bodies.ids;
  if (lk_ids_live(&next->perception.sensor_ids, row.slot))
    return lk_ids_live(actors, owner) && lk_ids_live(actors, row.mount);
  return row.is_urgent && !is_enabled &&
         (lk_ids_live(actors, owner) || next->alarms.at[owner] == 0);
}

static bool take_sight(lk_loader *loader, cursors *in) {
  in->has_sight = true;
  return lk_take_def(loader, &in->sights, LURK_DEF_SIGHT, &in->sight) &&
         lk_is_sound_def(LURK_DEF_SIGHT, &in->sight);
}

static lurk_status load_sensor(lk_loader *loader, cursors *in, uint32_t owner) {
  lk_perception *p = &loader->next.perception;
  uint32_t actor_count = lk_body_count(p->bodies);
  sensor_row row = {.slot = LK_NO, .mount = LK_NO, .has_own_def = true};
  LK_EXPECT(loader, lk_take_row(&in->sensors, &row), sensors.name);
  LK_EXPECT(loader, row.slot < p->sensor_ids.slots.count && row.mount < actor_count, sensors.name);
  LK_EXPECT(loader, row.has_own_def ? take_sight(loader, in) : in->has_sight, sights.name);
  lurk_sight_def def = in->sight;
  LK_EXPECT(loader, lk_id_index(def.target) < actor_count, sights.name);
  LK_EXPECT(loader, !lk_bit(&p->changed, row.slot), sensors.name);
  LK_EXPECT(loader, can_own(&loader->next, owner, row, def.enabled), sensors.name);
  if (lk_ids_live(&p->sensor_ids, row.slot)) lk_retune(loader, owner, LURK_DEF_SIGHT, &def);
  lk_place_sensor(p, row.slot, owner, row.mount, &def);
  if (!lk_ids_live(&p->sensor_ids, row.slot))
    p->traits.at[row.mount].first_mounted = p->sights.at[row.slot].next_of_mount;
  p->sights.at[row.slot].is_urgent = row.is_urgent;
  p->sights.at[row.slot].waited = row.waited;
  p->waiting_count += row.waited > 0;
  return load_seen(loader, &in->seen, row.slot, row.seen_count);
}

static lurk_status load_ears_and_skin(lk_loader *loader, cursors *in, uint32_t actor,
                                      const lk_traits *traits) {
  lurk_hearing_def hearing = lk_hearing_def_of(traits);
  lurk_touch_def touch = lk_touch_def_of(traits);
  LK_EXPECT(loader, lk_is_next_def_sound(LURK_DEF_HEARING, &hearing, &in->hearing, sizeof hearing),
            observers.name);
  LK_EXPECT(loader, lk_is_next_def_sound(LURK_DEF_TOUCH, &touch, &in->touch, sizeof touch),
            observers.name);
  if (hearing.layers || hearing.channels) lk_retune(loader, actor, LURK_DEF_HEARING, &hearing);
  if (touch.layers) lk_retune(loader, actor, LURK_DEF_TOUCH, &touch);
  lk_set_hearing(&loader->next.perception, actor, &hearing);
  lk_set_touch(&loader->next.perception, actor, &touch);
  return LURK_OK;
}

// Removal takes an actor's senses away, and hearing relies on that.
static bool could_be_gone(const observer_row *row) {
  const lk_traits *own = &row->traits;
  return row->alertness == LURK_ALERTNESS_CALM && !own->hearing_layers && !own->channels &&
         !own->touch_layers && !own->feels_overlaps;
}

static lurk_status load_observers(lk_loader *loader, cursors *in) {
  lk_perception *p = &loader->next.perception;
  for (uint32_t actor = 0; actor < lk_body_count(p->bodies); actor++) {
    observer_row row = {.alertness = LURK_ALERTNESS_CALM};
    LK_EXPECT(loader, lk_take_row(&in->observers, &row), observers.name);
    LK_EXPECT(loader, row.alertness <= LURK_ALERTNESS_ALERT, observers.name);
    LK_EXPECT(loader, !lk_is_gone(p, actor) || could_be_gone(&row), observers.name);
    p->actors.at[actor].alertness = row.alertness & 3; // Its sensors are tuned to it.
    p->actors.at[actor].dropped = row.dropped;
    LK_TRY(load_ears_and_skin(loader, in, actor, &row.traits));
    for (uint32_t i = 0; i < row.sensor_count; i++) LK_TRY(load_sensor(loader, in, actor));
  }
  return LURK_OK;
}

// Every sensor that was placed is `changed`. The other slots are switched off.
static lurk_status close_empty_slots(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  for (uint32_t i = 0; i < p->sensor_ids.free.count; i++)
    LK_EXPECT(loader, !lk_bit(&p->changed, p->sensor_ids.free.at[i]), sensors.name);
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    if (lk_bit(&p->changed, i)) continue;
    LK_EXPECT(loader, !lk_ids_live(&p->sensor_ids, i), sensors.name);
    p->sensors.at[i] = (lk_sensor){.next_of_owner = LK_NO, .flags = LK_SWITCHED_OFF};
  }
  return LURK_OK;
}

// Until the brains load, an alarm of 0 marks the slots that are to be closed in the next step.
static void mark_leavers(lurk_world *next, double alarm) {
  for (uint32_t i = next->closed_count; i < next->leavers.count; i++)
    next->alarms.at[next->leavers.at[i]] = alarm;
}

lurk_status lk_load_senses(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  cursors in = {0};
  lk_open_table(&loader->contents, &observers, &in.observers);
  lk_open_table(&loader->contents, &sensors, &in.sensors);
  lk_open_table(&loader->contents, &sights, &in.sights);
  lk_open_table(&loader->contents, &seen, &in.seen);
  LK_TRY(lk_load_ids(loader, &sensor_ids, &p->sensor_ids, NULL));
  // Lists come in sizes that are up to half as large again as is asked.
  uint64_t seen_units = 3 * (uint64_t)in.seen.left / 8 + 2 * (uint64_t)in.sensors.left;
  LK_ROOM(loader, lk_reserve_sensors(p, p->sensor_ids.slots.count) &&
                      LK_RESERVE_RAW(p->context, p->sightings.units, seen_units));
  mark_leavers(&loader->next, 0);
  LK_TRY(load_observers(loader, &in));
  mark_leavers(&loader->next, INFINITY);
  return close_empty_slots(loader);
}

// The world keeps its hooks and its scratch, and works out again all that it had cached.
void lk_swap_senses(lurk_world *world, lurk_world *next) {
  lk_perception *p = &world->perception, *old = &next->perception;
  LK_SWAP(*p, *old);
  p->bodies = &world->bodies;
  old->bodies = &next->bodies;
  LK_SWAP(p->hook_ids, old->hook_ids);
  LK_SWAP(p->occluders, old->occluders);
  LK_SWAP(p->classifiers, old->classifiers);
  LK_SWAP(p->events, old->events);
  p->gather = old->gather;
  p->gather_context = old->gather_context;
  p->events.count = 0;
  lk_forget_caches(p);
}
