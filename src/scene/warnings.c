// Warnings about a scene that loads, but will not do all that it says.
#include "cast/blueprint.h"
#include "parts.h"
#include "props/props.h"
#include "script/play.h"

#include <stdlib.h>

// Why each actor, solid and prop is absent so far, by its number plus 1. Null for one that is
// there.
typedef struct absences {
  const char **actors, **solids, **props;
} absences;

#define REMOVED "is removed before it plays"
#define UNSPAWNED "is spawned after it plays"
#define UNADDED "is added after it plays"

static bool is_about_solid(const lks_action *action) {
  return action->play == lks_play_patch_solid || action->play == lks_play_remove_solid;
}

static uint64_t actor_user(lurk_world *world, lurk_id id) {
  lurk_actor_def actor;
  return id && lurk_get_actor(world, id, &actor) == LURK_OK ? actor.user : 0;
}

// Why something that the action needs is absent by then, or null. Also notes what the action itself
// adds or removes.
static const char *rehearse(const lurk_scene *scene, const lks_action *action, absences *gone,
                            const char **name) {
  if (gone->actors[action->doer]) {
    *name = scene->actors[action->doer - 1].name;
    return gone->actors[action->doer];
  }
  if (is_about_solid(action)) {
    lurk_solid_info solid = {0};
    lurk_get_solid(scene->world, action->subject, &solid);
    *name = solid.name;
    if (gone->solids[solid.user] || gone->actors[actor_user(scene->world, solid.actor)])
      return REMOVED;
    if (action->play == lks_play_remove_solid) gone->solids[solid.user] = REMOVED;
    return NULL;
  }
  if (gone->props[action->prop]) {
    *name = lks_props(scene)[action->prop - 1].listed.name;
    return gone->props[action->prop];
  }
  uint32_t absent = gone->actors[action->actor] ? action->actor : action->other_actor;
  if (gone->actors[absent]) {
    *name = scene->actors[absent - 1].name;
    return gone->actors[absent];
  }
  if (action->play == lks_play_remove_actor) gone->actors[action->actor] = REMOVED;
  if (action->play == lks_play_remove_prop) gone->props[action->prop] = REMOVED;
  if (action->play == lks_play_add_prop || action->play == lks_play_drop)
    gone->props[action->as.addition.index + 1] = NULL;
  if (action->play == lks_play_spawn) gone->actors[action->as.spawn.index + 1] = NULL;
  return NULL;
}

static bool warn_of_skips(lks_loader *loader, absences *gone) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.actor_count; i++)
    if (scene->actors[i].is_spawned) gone->actors[i + 1] = UNSPAWNED;
  for (uint32_t i = 0; i < scene->info.prop_count; i++)
    if (lks_props(scene)[i].listed.is_added) gone->props[i + 1] = UNADDED;
  uint32_t warned = UINT32_MAX;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    const char *name = NULL, *why = action->play ? rehearse(scene, action, gone, &name) : NULL;
    if (!why || action->entry == warned) continue;
    warned = action->entry;
    if (!lks_warn(loader, scene->path, "script[%u]: skipped, as \"%s\" %s", action->entry, name,
                  why))
      return false;
  }
  return true;
}

static bool warn_of_absent_subjects(lks_loader *loader) {
  const lurk_scene_info *info = &loader->scene->info;
  absences gone = {(const char **)lks_allocate(loader, info->actor_count + 1, sizeof(char *)),
                   (const char **)lks_allocate(loader, info->solid_count + 1, sizeof(char *)),
                   (const char **)lks_allocate(loader, info->prop_count + 1, sizeof(char *))};
  bool ok = gone.actors && gone.solids && gone.props && warn_of_skips(loader, &gone);
  free((void *)gone.actors);
  free((void *)gone.solids);
  free((void *)gone.props);
  return ok;
}

static bool is_outside(const lurk_scene_info *info, lurk_vec3 p) {
  return p.x < info->min.x || p.x > info->max.x || p.y < info->min.y || p.y > info->max.y;
}

// What the actor does outside the bounds, or null. `start` is null if it is not known.
static const char *strays(const lurk_scene *scene, const lurk_scene_actor *actor,
                          const lurk_vec3 *start) {
  if (start && is_outside(&scene->info, *start)) return "starts";
  for (uint32_t k = 0; k < actor->patrol_count; k++)
    if (is_outside(&scene->info, actor->patrol[k])) return "has a patrol point";
  return NULL;
}

static bool warn_of_strays(lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.actor_count && !scene->actors[i].is_spawned; i++) {
    const lurk_scene_actor *actor = &scene->actors[i];

    const char *doing = strays(scene, actor, &scene->roles[i].position);
    if (doing && !lks_warn(loader, scene->path, "actors[%u]: \"%s\" %s outside the bounds", i,
                           actor->name, doing))
      return false;
  }
  return true;
}

// The first of a wave speaks for all of it.
static bool warn_of_stray_waves(lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (action->play != lks_play_spawn) continue;
    uint32_t index = action->as.spawn.index;
    const lks_blueprint *plan = scene->roles[index].plan;
    if (index > 0 && scene->roles[index - 1].plan == plan) continue;
    const char *doing = strays(scene, &scene->actors[index],
                               action->as.spawn.is_unwatched ? NULL : &plan->actor.position);
    if (doing && !lks_warn(loader, scene->path, "script[%u]: \"%s\" %s outside the bounds",
                           action->entry, scene->actors[index].name, doing))
      return false;
  }
  return true;
}

bool lks_add_warnings(lks_loader *loader) {
  return warn_of_absent_subjects(loader) && lks_warn_of_unreached_states(loader) &&
         (loader->settings.space == LURK_3D ||
          (warn_of_strays(loader) && warn_of_stray_waves(loader)));
}
