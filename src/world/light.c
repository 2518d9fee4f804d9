// Lamps, smoke, and measuring how well a place is lit.
#include "world/world.h"

lurk_status lurk_set_ambient(lurk_world *world, float light) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_number(&world->context, "light", light, 0, 1));
  world->def.ambient = world->perception.lighting.ambient = light;
  return LURK_OK;
}

// Lamps.

static lurk_status read_lamp(lurk_world *world, const lurk_lamp_def *given, lurk_lamp_def *def) {
  uint32_t owner;
  LK_TRY(lk_read(world, LURK_DEF_LAMP, given, def));
  LK_TRY(lk_find_optional_actor(world, def->owner, "lamp.owner", &owner));
  return lk_check_lamp(&world->context, world->bodies.space, def);
}

static lurk_status find_lamp(lurk_world *world, lurk_id lamp, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->perception.lighting.lamp_ids, lamp, "lamp", index);
}

lurk_status lurk_add_lamp(lurk_world *world, const lurk_lamp_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lurk_lamp_def lamp;
  uint32_t index;
  LK_TRY(read_lamp(world, def, &lamp));
  LK_TRY(lk_ids_prepare(&world->context, &p->lighting.lamp_ids, &index));
  if (!lk_reserve_lamp(p, index + 1)) return lk_out_of_memory(&world->context);
  lk_place_lamp(p, index, &lamp);
  lurk_id made = lk_ids_issue(&p->lighting.lamp_ids);
  if (id) *id = made;
  return LURK_OK;
}

lurk_status lurk_remove_lamp(lurk_world *world, lurk_id lamp) {
  uint32_t index;
  LK_TRY(find_lamp(world, lamp, &index));
  lk_remove_lamp(&world->perception, index);
  return LURK_OK;
}

lurk_status lurk_get_lamp_sized(lurk_world *world, lurk_id lamp, lurk_lamp_def *def, size_t size) {
  uint32_t index;
  LK_TRY(find_lamp(world, lamp, &index));
  return lk_write_def(&world->context, LURK_DEF_LAMP,
                      &world->perception.lighting.lamps.at[index].def, def, size);
}

lurk_status lurk_set_lamp(lurk_world *world, lurk_id lamp, const lurk_lamp_def *def) {
  uint32_t index;
  lurk_lamp_def changed;
  LK_TRY(find_lamp(world, lamp, &index));
  LK_TRY(read_lamp(world, def, &changed));
  lk_lift_lamp(&world->perception, index);
  lk_place_lamp(&world->perception, index, &changed);
  return LURK_OK;
}

lurk_status lurk_get_lamps(lurk_world *world, lurk_id *lamps, uint32_t capacity, uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->perception.lighting.lamp_ids, lamps, capacity, count);
}

// Smoke.

static lurk_status find_smoke(lurk_world *world, lurk_id smoke, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->perception.lighting.smoke_ids, smoke, "smoke", index);
}

lurk_status lurk_add_smoke(lurk_world *world, const lurk_smoke_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lurk_smoke_def smoke;
  uint32_t index;
  LK_TRY(lk_read(world, LURK_DEF_SMOKE, def, &smoke));
  LK_TRY(lk_ids_prepare(&world->context, &p->lighting.smoke_ids, &index));
  if (!lk_reserve_smoke(p, index + 1)) return lk_out_of_memory(&world->context);
  lk_place_smoke(p, index, &smoke);
  lurk_id made = lk_ids_issue(&p->lighting.smoke_ids);
  if (id) *id = made;
  return LURK_OK;
}

lurk_status lurk_remove_smoke(lurk_world *world, lurk_id smoke) {
  uint32_t index;
  LK_TRY(find_smoke(world, smoke, &index));
  lk_lift_smoke(&world->perception, index);
  lk_ids_remove(&world->perception.lighting.smoke_ids, index);
  return LURK_OK;
}

lurk_status lurk_get_smoke_sized(lurk_world *world, lurk_id smoke, lurk_smoke_def *def,
                                 size_t size) {
  uint32_t index;
  LK_TRY(find_smoke(world, smoke, &index));
  return lk_write_def(&world->context, LURK_DEF_SMOKE, &world->perception.lighting.smokes.at[index],
                      def, size);
}

lurk_status lurk_set_smoke(lurk_world *world, lurk_id smoke, const lurk_smoke_def *def) {
  uint32_t index;
  lurk_smoke_def changed;
  LK_TRY(find_smoke(world, smoke, &index));
  LK_TRY(lk_read(world, LURK_DEF_SMOKE, def, &changed));
  lk_lift_smoke(&world->perception, index);
  lk_place_smoke(&world->perception, index, &changed);
  return LURK_OK;
}

lurk_status lurk_get_smokes(lurk_world *world, lurk_id *smokes, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->perception.lighting.smoke_ids, smokes, capacity, count);
}

// Measuring.

lurk_status lurk_set_light(lurk_world *world, lurk_id actor, float light) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (light != LURK_WORLD_LIGHT) LK_TRY(lk_check_number(&world->context, "light", light, 0, 1));
  lk_give_light(&world->perception, index, light);
  return LURK_OK;
}

lurk_status lurk_get_light(lurk_world *world, lurk_id actor, float *light) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, light));
  lk_subject subject = lk_subject_of(&world->bodies, index);
  *light = lk_light_on(&world->perception, &subject, false);
  return LURK_OK;
}

lurk_status lurk_measure_light(lurk_world *world, lurk_vec3 point, float *light) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_vector(&world->context, "point", point));
  LK_TRY(lk_need(world, light));
  lk_subject subject = {.actor = LK_NO, .position = lk_in_space(world->bodies.space, point)};
  *light = lk_light_on(&world->perception, &subject, false);
  return LURK_OK;
}

lurk_status lurk_measure_clarity(lurk_world *world, lurk_vec3 from, lurk_vec3 to, float *clarity) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_vector(&world->context, "from", from));
  LK_TRY(lk_check_vector(&world->context, "to", to));
  LK_TRY(lk_need(world, clarity));
  lk_space space = world->bodies.space;
  *clarity =
      lk_clarity(&world->perception, (lurk_line){lk_in_space(space, from), lk_in_space(space, to)});
  return LURK_OK;
}
