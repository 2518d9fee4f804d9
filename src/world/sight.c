// Sensors, and asking what one sees and why.
#include "world/world.h"

static lurk_status find_sensor(lurk_world *world, lurk_id sensor, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->perception.sensor_ids, sensor, "sensor", index);
}

// A sensor may go on naming a target that has been removed, so that its def can be edited.
static lurk_status check_actors(lurk_world *world, const lurk_sight_def *def, lurk_id old_target,
                                uint32_t owner, uint32_t *mount) {
  uint32_t target;
  if (def->target != old_target)
    LK_TRY(lk_find_optional_actor(world, def->target, "sight.target", &target));
  LK_TRY(lk_find_optional_actor(world, def->mount, "sight.mount", mount));
  if (*mount == LK_NO) *mount = owner;
  return LURK_OK;
}

lurk_status lurk_add_sensor(lurk_world *world, lurk_id owner, const lurk_sight_def *def,
                            lurk_id *id) {
  lurk_id unwanted;
  *(id = id ? id : &unwanted) = LURK_NONE;
  LK_NEED_WORLD(world);
  lurk_sight_def sight;
  uint32_t actor, mount;
  LK_TRY(lk_find_actor(world, owner, "owner", &actor));
  LK_TRY(lk_read(world, LURK_DEF_SIGHT, def, &sight));
  LK_TRY(check_actors(world, &sight, LURK_NONE, actor, &mount));
  return lk_add_sensor(&world->perception, actor, mount, &sight, id);
}

lurk_status lurk_remove_sensor(lurk_world *world, lurk_id sensor) {
  uint32_t index;
  LK_TRY(find_sensor(world, sensor, &index));
  lk_remove_sensor(&world->perception, index);
  return LURK_OK;
}

lurk_status lurk_get_sensor_sized(lurk_world *world, lurk_id sensor, lurk_sight_def *def,
                                  size_t size) {
  uint32_t index;
  LK_TRY(find_sensor(world, sensor, &index));
  return lk_write_def(&world->context, LURK_DEF_SIGHT, &world->perception.sights.at[index].def, def,
                      size);
}

lurk_status lurk_set_sensor(lurk_world *world, lurk_id sensor, const lurk_sight_def *def) {
  lurk_sight_def sight;
  uint32_t index, mount;
  LK_TRY(find_sensor(world, sensor, &index));
  lk_perception *p = &world->perception;
  LK_TRY(lk_read(world, LURK_DEF_SIGHT, def, &sight));
  LK_TRY(check_actors(world, &sight, p->sights.at[index].def.target, p->sensors.at[index].owner,
                      &mount));
  lk_set_sensor(p, index, mount, &sight);
  return LURK_OK;
}

lurk_status lurk_get_sensors(lurk_world *world, lurk_id owner, lurk_id *sensors, uint32_t capacity,
                             uint32_t *count) {
  LK_NEED_WORLD(world);
  uint32_t actor;
  LK_TRY(lk_find_actor(world, owner, "owner", &actor));
  LK_TRY(lk_check_list(world, sensors, capacity, count));
  const lk_perception *p = &world->perception;
  *count = 0;
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i), ++*count)
    if (*count < capacity) sensors[*count] = lk_ids_at(&p->sensor_ids, i);
  return LURK_OK;
}

lurk_status lurk_get_report_sized(lurk_world *world, lurk_id sensor, lurk_id target,
                                  lurk_report *report, size_t size) {
  uint32_t index, actor = LK_NO;
  LK_TRY(find_sensor(world, sensor, &index));
  LK_TRY(lk_need(world, report));
  LK_TRY(lk_check_not_in_hook(world, "lurk_get_report"));
  if (!lk_ids_is_stale(&world->bodies.ids, target))
    LK_TRY(lk_find_optional_actor(world, target, "target", &actor));
  lurk_report whole = {0};
  if (actor != LK_NO) LK_TRY(lk_report(&world->perception, index, actor, &whole));
  lk_copy_result(report, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_outline(lurk_world *world, lurk_id sensor, lurk_vec3 *points,
                             uint32_t capacity, uint32_t *count) {
  uint32_t index;
  LK_TRY(find_sensor(world, sensor, &index));
  LK_TRY(lk_check_list(world, points, capacity, count));
  world->outline.count = 0;
  if (!lk_outline(&world->perception, index, &world->outline))
    return lk_out_of_memory(&world->context);
  *count = world->outline.count;
  for (uint32_t i = 0; i < LK_MIN(capacity, *count); i++) points[i] = world->outline.at[i];
  return LURK_OK;
}

lurk_status lurk_why_sized(lurk_world *world, lurk_id observer, lurk_id target,
                           lurk_explanation *explanation, size_t size) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  bool is_sensor = lk_id_kind(observer) == LK_SENSOR;
  uint32_t looker, actor;
  LK_TRY(lk_ids_find(&world->context, is_sensor ? &p->sensor_ids : &world->bodies.ids, observer,
                     "observer", &looker));
  LK_TRY(lk_find_actor(world, target, "target", &actor));
  LK_TRY(lk_need(world, explanation));
  LK_TRY(lk_check_not_in_hook(world, "lurk_why"));
  lurk_explanation why;
  LK_TRY((is_sensor ? lk_explain_sensor : lk_explain_actor)(p, looker, actor, &why));
  uint32_t owner = is_sensor ? p->sensors.at[looker].owner : looker;
  lk_word_explanation(p, owner, actor, &why);
  if (!is_sensor) lk_word_evidence(world, looker, actor, why.text);
  if (!is_sensor) lk_word_turn(world, looker, actor, why.text);
  lk_word_origin(p, owner, actor, why.text);
  lk_word_search(world, owner, actor, why.text);
  lk_copy_result(explanation, size, &why, sizeof why);
  return LURK_OK;
}
