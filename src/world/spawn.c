// Making an actor of a kind, and making one as new.
#include "perception/awareness.h"
#include "world/world.h"

// What a kind's settings name may have been removed since.
static lurk_status check_names(lurk_world *world, lurk_id kind) {
  const lk_settings *given = &lk_breed_of(world, kind)->settings;
  uint32_t index;
  if (lurk_has_settings(world, kind, LURK_DEF_MOVEMENT))
    LK_TRY(lk_ids_find_optional(&world->context, &world->navigation.mesh_ids,
                                given->movement.navmesh, "movement.navmesh", &index));
  if (!lurk_has_settings(world, kind, LURK_DEF_SIGHT)) return LURK_OK;
  LK_TRY(lk_find_optional_actor(world, given->sight.target, "sight.target", &index));
  return lk_find_optional_actor(world, given->sight.mount, "sight.mount", &index);
}

// An actor that was added and removed again would use up an id, and so change every later one. So
// all the room that it needs is made first.
static lurk_status make_room(lurk_world *world, lurk_id kind, lurk_machine **brain) {
  lk_context *context = &world->context;
  uint32_t actor, sensor;
  LK_TRY(lk_ids_prepare(context, &world->bodies.ids, &actor));
  if (!lk_reserve_actor_slots(context, world, actor + 1)) return lk_out_of_memory(context);
  if (lurk_has_settings(world, kind, LURK_DEF_SIGHT)) {
    LK_TRY(lk_ids_prepare(context, &world->perception.sensor_ids, &sensor));
    if (!lk_reserve_sensors(&world->perception, sensor + 1)) return lk_out_of_memory(context);
  }
  if (lurk_has_settings(world, kind, LURK_DEF_AWARENESS) &&
      !lk_reserve_awareness(&world->perception, actor))
    return lk_out_of_memory(context);
  if (lurk_has_settings(world, kind, LURK_DEF_VIGILANCE) &&
      !lk_reserve_vigils(context, &world->evidence, actor + 1))
    return lk_out_of_memory(context);
  if (lurk_get_state_name(lurk_get_chart(world, kind), 0))
    return lk_make_brain(world, actor, kind, brain);
  bool moves = lurk_has_settings(world, kind, LURK_DEF_MOVEMENT);
  return !moves || lk_reserve_mover(&world->navigation, actor) ? LURK_OK
                                                               : lk_out_of_memory(context);
}

// After those two, none of these can fail.
static void equip(lurk_world *world, lurk_id actor, lurk_id kind, lurk_machine *brain) {
  const lk_settings *given = &lk_breed_of(world, kind)->settings;
  if (lurk_has_settings(world, kind, LURK_DEF_MOVEMENT))
    lurk_set_movement(world, actor, &given->movement);
  if (lurk_has_settings(world, kind, LURK_DEF_SIGHT))
    lurk_add_sensor(world, actor, &given->sight, NULL);
  if (lurk_has_settings(world, kind, LURK_DEF_HEARING))
    lurk_set_hearing(world, actor, &given->hearing);
  if (lurk_has_settings(world, kind, LURK_DEF_TOUCH)) lurk_set_touch(world, actor, &given->touch);
  if (lurk_has_settings(world, kind, LURK_DEF_HEALTH))
    lurk_set_health(world, actor, &given->health);
  if (lurk_has_settings(world, kind, LURK_DEF_AWARENESS))
    lurk_set_awareness(world, actor, &given->awareness);
  if (lurk_has_settings(world, kind, LURK_DEF_VIGILANCE))
    lurk_set_vigilance(world, actor, &given->vigilance);
  if (brain) lk_give_brain(world, actor, kind, brain);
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
  lurk_machine *brain = NULL;
  lurk_id actor;
  LK_TRY(check_names(world, spawn.kind));
  LK_TRY(make_room(world, spawn.kind, &brain));
  lurk_status status = lurk_add_actor(world, &body, &actor);
  if (status == LURK_OK)
    equip(world, actor, spawn.kind, brain);
  else if (brain)
    lk_discard_machine(brain);
  if (id) *id = actor;
  return status;
}

static void wipe_senses(lurk_world *world, uint32_t actor) {
  lk_perception *p = &world->perception;
  lk_forget_all(p, actor);
  lk_look_again(p, actor);
  lk_set_alertness(p, actor, LURK_ALERTNESS_CALM);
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
  lk_stand_down(world, index);
  lk_clear_finds(world, index);
  lk_leave_search(&world->searches, index);
  wipe_senses(world, index);
  lk_revive(world, index);
  return LURK_OK;
}
