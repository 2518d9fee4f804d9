// Lamps, smoke, and measuring how well a place is lit.
#include "world/world.h"

lurk_status lurk_set_ambient(lurk_world *world, float light) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_number(&world->context, "light", light, 0, 1));
  world->def.ambient = world->perception.lighting.ambient = light;
  return LURK_OK;
}

// Lamps and smoke, which are both fixtures.

typedef union fixture_def {
  lurk_lamp_def lamp;
  lurk_smoke_def smoke;
} fixture_def;

static lurk_status read_fixture(lurk_world *world, lurk_def_type type, const void *given,
                                fixture_def *def) {
  uint32_t owner;
  LK_TRY(lk_read(world, type, given, def));
  if (type != LURK_DEF_LAMP) return LURK_OK;
  LK_TRY(lk_find_optional_actor(world, def->lamp.owner, "lamp.owner", &owner));
  return lk_check_lamp(&world->context, world->bodies.space, &def->lamp);
}

static lurk_status find_fixture(lurk_world *world, lurk_def_type type, lurk_id id,
                                uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, lk_fixture_ids(&world->perception.lighting, type), id,
                     type == LURK_DEF_LAMP ? "lamp" : "smoke", index);
}

static lurk_status add_fixture(lurk_world *world, lurk_def_type type, const void *given,
                               lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lk_ids *ids = lk_fixture_ids(&p->lighting, type);
  fixture_def def;
  uint32_t index;
  LK_TRY(read_fixture(world, type, given, &def));
  LK_TRY(lk_ids_prepare(&world->context, ids, &index));
  if (!lk_reserve_fixture(p, type, index + 1)) return lk_out_of_memory(&world->context);
  lk_place_fixture(p, type, index, &def);
  lurk_id made = lk_ids_issue(ids);
  if (id) *id = made;
  return LURK_OK;
}

static lurk_status set_fixture(lurk_world *world, lurk_def_type type, lurk_id id,
                               const void *given) {
  uint32_t index;
  fixture_def def;
  LK_TRY(find_fixture(world, type, id, &index));
  LK_TRY(read_fixture(world, type, given, &def));
  lk_lift_fixture(&world->perception, type, index);
  lk_place_fixture(&world->perception, type, index, &def);
  return LURK_OK;
}

static lurk_status remove_fixture(lurk_world *world, lurk_def_type type, lurk_id id) {
  uint32_t index;
  LK_TRY(find_fixture(world, type, id, &index));
  lk_remove_fixture(&world->perception, type, index);
  return LURK_OK;
}

lurk_status lurk_add_lamp(lurk_world *world, const lurk_lamp_def *def, lurk_id *id) {
  return add_fixture(world, LURK_DEF_LAMP, def, id);
}

lurk_status lurk_remove_lamp(lurk_world *world, lurk_id lamp) {
  return remove_fixture(world, LURK_DEF_LAMP, lamp);
}

lurk_status lurk_get_lamp_sized(lurk_world *world, lurk_id lamp, lurk_lamp_def *def, size_t size) {
  uint32_t index;
  LK_TRY(find_fixture(world, LURK_DEF_LAMP, lamp, &index));
  return lk_write_def(&world->context, LURK_DEF_LAMP,
                      &world->perception.lighting.lamps.at[index].def, def, size);
}

lurk_status lurk_set_lamp(lurk_world *world, lurk_id lamp, const lurk_lamp_def *def) {
  return set_fixture(world, LURK_DEF_LAMP, lamp, def);
}

lurk_status lurk_get_lamps(lurk_world *world, lurk_id *lamps, uint32_t capacity, uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->perception.lighting.lamp_ids, lamps, capacity, count);
}

lurk_status lurk_add_smoke(lurk_world *world, const lurk_smoke_def *def, lurk_id *id) {
  return add_fixture(world, LURK_DEF_SMOKE, def, id);
}

lurk_status lurk_remove_smoke(lurk_world *world, lurk_id smoke) {
  return remove_fixture(world, LURK_DEF_SMOKE, smoke);
}

lurk_status lurk_get_smoke_sized(lurk_world *world, lurk_id smoke, lurk_smoke_def *def,
                                 size_t size) {
  uint32_t index;
  LK_TRY(find_fixture(world, LURK_DEF_SMOKE, smoke, &index));
  return lk_write_def(&world->context, LURK_DEF_SMOKE, &world->perception.lighting.smokes.at[index],
                      def, size);
}

lurk_status lurk_set_smoke(lurk_world *world, lurk_id smoke, const lurk_smoke_def *def) {
  return set_fixture(world, LURK_DEF_SMOKE, smoke, def);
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
