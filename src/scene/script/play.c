#include "play.h"

#include "cast/blueprint.h"
#include "verbs.h"

#include <string.h>

void *lks_patched(const lks_action *action, void *def) {
  const lks_patch *patch = &action->as.patch;
  const void *value = action->other ? (const void *)&action->other : patch->bytes;
  memcpy((char *)def + patch->field->offset, value, patch->field->size);
  return def;
}

lurk_status lks_play_go_to(lurk_world *world, const lks_action *action) {
  return lurk_go_to(world, action->subject, action->as.walk.goal, action->as.walk.within);
}

lurk_status lks_play_stop(lurk_world *world, const lks_action *action) {
  return lurk_stop(world, action->subject);
}

// A wait at a link is ended first, or its end would carry the actor back.
lurk_status lks_play_teleport(lurk_world *world, const lks_action *action) {
  lurk_intent intent;
  lurk_status status = lurk_get_intent(world, action->subject, &intent);
  if (status == LURK_OK && intent.progress == LURK_PROGRESS_AT_LINK)
    status = lurk_finish_link(world, action->subject);
  if (status == LURK_OK)
    status = lurk_set_pose(world, action->subject, action->as.vector, lurk_xy(0, 0));
  return status == LURK_OK ? lurk_stop(world, action->subject) : status;
}

lurk_status lks_play_face(lurk_world *world, const lks_action *action) {
  lurk_vec3 position;
  lurk_status status = lurk_get_pose(world, action->subject, &position, NULL);
  return status == LURK_OK ? lurk_set_pose(world, action->subject, position, action->as.vector)
                           : status;
}

lurk_vec3 lks_find_place(lurk_world *world, const lks_action *action, lurk_vec3 point) {
  if (action->other) lurk_get_pose(world, action->other, &point, NULL);
  return point;
}

lurk_status lks_play_look_at(lurk_world *world, const lks_action *action) {
  return lurk_look_at(world, action->subject, lks_find_place(world, action, action->as.vector));
}

lurk_status lks_play_noise(lurk_world *world, const lks_action *action) {
  lurk_noise_def noise = action->as.noise;
  noise.maker = action->subject;
  return lurk_make_noise(world, &noise);
}

lurk_status lks_play_damage(lurk_world *world, const lks_action *action) {
  lurk_damage_def damage = lurk_default_damage(world);
  damage.victim = action->subject;
  damage.attacker = action->other;
  damage.amount = action->as.amount;
  return lurk_deal_damage(world, &damage);
}

lurk_status lks_play_heal(lurk_world *world, const lks_action *action) {
  return lurk_heal(world, action->subject, action->as.amount);
}

lurk_status lks_play_reset(lurk_world *world, const lks_action *action) {
  return lurk_reset_actor(world, action->subject);
}

lurk_status lks_play_remove_actor(lurk_world *world, const lks_action *action) {
  return lurk_remove_actor(world, action->subject);
}

lurk_status lks_play_patch_actor(lurk_world *world, const lks_action *action) {
  lurk_actor_def actor;
  lurk_status status = lurk_get_actor(world, action->subject, &actor);
  return status == LURK_OK ? lurk_set_actor(world, action->subject, lks_patched(action, &actor))
                           : status;
}

lurk_status lks_play_patch_movement(lurk_world *world, const lks_action *action) {
  lurk_movement_def movement;
  lurk_status status = lurk_get_movement(world, action->subject, &movement);
  if (status != LURK_OK) return status;
  return lurk_set_movement(world, action->subject, lks_patched(action, &movement));
}

lurk_status lks_play_patch_sensors(lurk_world *world, const lks_action *action) {
  lurk_id ids[LKS_MAX_SENSORS];
  uint32_t count = 0;
  lurk_status status = lurk_get_sensors(world, action->subject, ids, LKS_COUNT(ids), &count);
  for (uint32_t i = 0; status == LURK_OK && i < count && i < LKS_COUNT(ids); i++) {
    lurk_sight_def def;
    status = lurk_get_sensor(world, ids[i], &def);
    if (status == LURK_OK) status = lurk_set_sensor(world, ids[i], lks_patched(action, &def));
  }
  return status;
}

lurk_status lks_play_patch_views(lurk_world *world, const lks_action *action) {
  lurk_id ids[LKS_MAX_VIEWS];
  uint32_t count = 0;
  lurk_status status = lurk_get_views(world, action->subject, ids, LKS_COUNT(ids), &count);
  for (uint32_t i = 0; status == LURK_OK && i < count && i < LKS_COUNT(ids); i++) {
    lurk_view_def def;
    status = lurk_get_view(world, ids[i], &def);
    if (status == LURK_OK) status = lurk_set_view(world, ids[i], lks_patched(action, &def));
  }
  return status;
}

lurk_status lks_play_remove_solid(lurk_world *world, const lks_action *action) {
  return lurk_remove_solid(world, action->subject);
}

lurk_status lks_play_patch_solid(lurk_world *world, const lks_action *action) {
  lurk_id id = action->subject;
  lurk_solid_info now;
  lurk_status status = lurk_get_solid(world, id, &now);
  if (status != LURK_OK) return status;
  lurk_solid_def def = {.position = now.position,
                        .rotation = now.rotation,
                        .layers = now.layers,
                        .blocks = now.blocks};
  lks_patched(action, &def);
  switch (action->as.patch.field->offset) {
  case offsetof(lurk_solid_def, enabled): return lurk_enable_solid(world, id, def.enabled);
  case offsetof(lurk_solid_def, layers):
  case offsetof(lurk_solid_def, blocks):
    return lurk_set_solid_blocking(world, id, def.layers, def.blocks);
  default: return lurk_move_solid(world, id, def.position, def.rotation);
  }
}

// The blocking layers are all that can change in a world once it is made.
lurk_status lks_play_patch_world(lurk_world *world, const lks_action *action) {
  lurk_world_def def = lurk_default_world();
  lks_patched(action, &def);
  return lurk_set_blocking_layers(world, def.blocking_layers);
}

lurk_status lks_play_attitude(lurk_world *world, const lks_action *action) {
  uint32_t first = action->as.regard.team, second = action->as.regard.other;
  lurk_attitude attitude = (lurk_attitude)action->as.regard.attitude;
  lurk_status status = lurk_set_attitude(world, first, second, attitude);
  if (status != LURK_OK || !action->as.regard.mutual) return status;
  return lurk_set_attitude(world, second, first, attitude);
}
