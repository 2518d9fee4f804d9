// Making an actor of a kind, and making one as new.
#include "world/world.h"

static lurk_status equip(lurk_world *world, lurk_id actor, lurk_id kind) {
  const lk_settings *given = &lk_breed_of(world, kind)->settings;
  if (lurk_has_settings(world, kind, LURK_DEF_MOVEMENT))
    LK_TRY(lurk_set_movement(world, actor, &given->movement));
  if (lurk_has_settings(world, kind, LURK_DEF_SIGHT))
    LK_TRY(lurk_add_sensor(world, actor, &given->sight, NULL));
  if (lurk_has_settings(world, kind, LURK_DEF_HEARING))
    LK_TRY(lurk_set_hearing(world, actor, &given->hearing));
  if (lurk_has_settings(world, kind, LURK_DEF_TOUCH))
    LK_TRY(lurk_set_touch(world, actor, &given->touch));
  if (lurk_has_settings(world, kind, LURK_DEF_HEALTH))
    LK_TRY(lurk_set_health(world, actor, &given->health));
  return lurk_get_state_name(lurk_get_chart(world, kind), 0) ? lurk_set_brain(world, actor, kind)
                                                             : LURK_OK;
}

lurk_status lurk_spawn(lurk_world *world, const lurk_spawn_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lurk_spawn_def spawn;
  lk_breed *breed;
  LK_TRY(lk_read(world, LURK_DEF_SPAWN, def, &spawn));
  LK_TRY(lk_find_breed(world, spawn.kind, "spawn.kind", &breed));
  lurk_actor_def body = lurk_default_actor(world);
  LK_TRY(lurk_get_settings(world, spawn.kind, &body));
  body.user = spawn.user;
  body.name = spawn.name ? spawn.name : breed->name;
  body.position = spawn.position;
  body.facing = spawn.facing;
  body.team = spawn.team;
  lurk_id actor;
  LK_TRY(lurk_add_actor(world, &body, &actor));
  lurk_status status = equip(world, actor, spawn.kind);
  if (status != LURK_OK)
    lurk_remove_actor(world, actor);
  else if (id)
    *id = actor;
  return status;
}

static void wipe_senses(lurk_world *world, uint32_t actor) {
  lk_perception *p = &world->perception;
  lk_forget_all(p, actor);
  lk_note_death(p, actor);
  // Nobody senses itself, so this voids a stimulus without disturbing a step that is under way.
  for (uint32_t i = 0; i < p->queued.count; i++)
    if (lk_pair_observer(p->queued.at[i].pair) == actor)
      p->queued.at[i].pair = lk_pair_of(actor, actor);
  world->lives.at[actor].is_reset = world->has_resets = true;
}

void lk_finish_resets(lurk_world *world) {
  for (uint32_t i = 0; world->has_resets && i < lk_body_count(&world->bodies); i++) {
    if (world->lives.at[i].is_reset) lk_forget_all(&world->perception, i);
    world->lives.at[i].is_reset = false;
  }
  world->has_resets = false;
}

lurk_status lurk_reset_actor(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (world->brains.at[index]) lk_close_machine(world->brains.at[index], LK_RESTARTS);
  if (!lk_ids_has(&world->bodies.ids, actor)) return LURK_OK;
  lk_halt(&world->navigation, index);
  lk_remove_barriers_of(&world->navigation, index);
  wipe_senses(world, index);
  lk_revive(world, index);
  return LURK_OK;
}
