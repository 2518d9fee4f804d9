// The script's "spawn". Its actors are numbered and read with the others, and join the world here.
#include "cast/blueprint.h"
#include "forms/forms.h"
#include "parts.h"
#include "play.h"
#include "verbs.h"
#include "walking/navigation.h"

#define NEAREST_METRES 5
#define FARTHEST_METRES 20

static bool read_unwatched(lks_loader *loader, const lks_node *node, lks_action *action) {
  lks_node from = lks_member(node, "from"), at = lks_member(node->parent, "at");
  lks_node min = lks_member(node, "min_range"), max = lks_member(node, "max_range");
  lks_spawn *spawn = &action->as.spawn;
  spawn->is_unwatched = true;
  spawn->min_range = NEAREST_METRES * loader->settings.units_per_metre;
  spawn->max_range = FARTHEST_METRES * loader->settings.units_per_metre;
  if (at.json) return LKS_FAIL(loader, &at, "does not go with \"unwatched\", which finds a place");
  return lks_check_form(loader, node, &lks_unwatched_form) &&
         lks_read_place(loader, &from, action, &spawn->from) &&
         (!min.json || lks_read_length(loader, &min, &spawn->min_range)) &&
         (!max.json || lks_read_length(loader, &max, &spawn->max_range)) &&
         (spawn->min_range <= spawn->max_range ||
          LKS_FAIL(loader, node, "\"min_range\" (%g) is more than \"max_range\" (%g)",
                   spawn->min_range, spawn->max_range));
}

bool lks_read_spawn(lks_loader *loader, const lks_node *node, lks_action action) {
  lurk_scene *scene = loader->scene;
  lks_node every = lks_member(node, "every"), unwatched = lks_member(node, "unwatched");
  action.as.spawn = (lks_spawn){.scene = scene};
  uint32_t count;
  double first = action.time, gap = 0;
  if (!lks_read_spawn_count(loader, node, &count) ||
      (every.json && !lks_read_number(loader, &every, 0, LURK_MAX_SCENE_SECONDS, &gap)) ||
      (unwatched.json && !read_unwatched(loader, &unwatched, &action)))
    return false;
  if (first + gap * (count - 1) > LURK_MAX_SCENE_SECONDS)
    return LKS_FAIL(loader, &every, "puts the last one past the limit of %.0f s",
                    LURK_MAX_SCENE_SECONDS);
  for (uint32_t i = 0; i < count; i++) {
    action.as.spawn.index = loader->next_spawn++;
    action.time = first + gap * i;
    action.tick = (uint64_t)lks_whole_ticks(action.time, scene->info.rate) + 1;
    if (!lks_add_action(loader, action)) return false;
  }
  return true;
}

// On failure *id may still be an actor, for the caller to remove.
static lurk_status add_actor(const lurk_scene *scene, uint32_t index, lurk_id *id) {
  lurk_actor_def def = lurk_default_actor(scene->world);
  lurk_status status = lurk_add_actor(scene->world, &def, id);
  return status == LURK_OK ? lks_equip_actor(scene, index, *id, scene->roles[index].plan) : status;
}

lurk_status lks_try_spawn(const lurk_scene *scene, uint32_t index) {
  lurk_id id = LURK_NONE;
  lurk_status status = add_actor(scene, index, &id);
  if (id) lurk_remove_actor(scene->world, id);
  return status;
}

static lurk_status hide(lurk_world *world, const lks_action *action, lurk_vec3 *at, bool *found) {
  const lks_spawn *spawn = &action->as.spawn;
  const lurk_scene *scene = spawn->scene;
  lurk_id id = scene->actors[spawn->index].id;
  uint64_t seed =
      (scene->info.seed * LKS_MAX_ITEMS + spawn->index) * LURK_MAX_SCENE_TICKS + scene->info.tick;
  lurk_status status =
      lurk_find_unwatched_point(world, id, lks_find_place(world, action, spawn->from),
                                spawn->min_range, spawn->max_range, seed, at, found);
  return status == LURK_OK && *found ? lurk_set_pose(world, id, *at, lurk_xy(0, 0)) : status;
}

lurk_status lks_play_spawn(lurk_world *world, const lks_action *action) {
  lurk_scene *scene = action->as.spawn.scene;
  uint32_t index = action->as.spawn.index;
  lurk_id *id = &scene->actors[index].id;
  if (*id) return LURK_OK; // It came from a save, before the script put its time later.
  lurk_event_def event = lurk_default_event(world);
  event.type = LURK_EVENT_SPAWNED;
  event.at = scene->roles[index].position;
  bool placed = true;
  lurk_status status = add_actor(scene, index, id);
  event.actor = *id;
  if (status == LURK_OK) status = lks_fit_walker(scene, index);
  if (status == LURK_OK && action->as.spawn.is_unwatched)
    status = hide(world, action, &event.at, &placed);
  if (status == LURK_OK && placed) status = lurk_emit_event(world, &event);
  scene->actors[index].is_waiting = !placed;
  if (status == LURK_OK && placed) return LURK_OK;
  if (*id) lurk_remove_actor(world, *id);
  *id = LURK_NONE;
  return status;
}
