// Warnings about a scene that loads, but will not do all that it says.
#include "parts.h"
#include "play.h"

#include <stdlib.h>

// Whether the script has removed each actor and each solid so far, by `user` value.
typedef struct removals {
  bool *actors, *solids;
} removals;

static bool is_about_solid(const lks_action *action) {
  return action->play == lks_play_patch_solid || action->play == lks_play_remove_solid;
}

static uint64_t actor_user(lurk_world *world, lurk_id id) {
  lurk_actor_def actor;
  return id && lurk_get_actor(world, id, &actor) == LURK_OK ? actor.user : 0;
}

// The name of something that the action needs and that is gone by then, or null. Also notes what
// the action itself removes.
static const char *rehearse(const lurk_scene *scene, const lks_action *action, removals *gone) {
  if (is_about_solid(action)) {
    lurk_solid_info solid = {0};
    lurk_get_solid(scene->world, action->subject, &solid);
    if (gone->solids[solid.user] || gone->actors[actor_user(scene->world, solid.actor)])
      return solid.name;
    gone->solids[solid.user] = action->play == lks_play_remove_solid;
    return NULL;
  }
  uint64_t subject = actor_user(scene->world, action->subject);
  uint64_t other = actor_user(scene->world, action->other);
  if (gone->actors[subject]) return scene->actors[subject - 1].name;
  if (gone->actors[other]) return scene->actors[other - 1].name;
  gone->actors[subject] = action->play == lks_play_remove_actor;
  return NULL;
}

static bool warn_of_skips(lks_loader *loader, removals *gone) {
  const lurk_scene *scene = loader->scene;
  uint32_t warned = UINT32_MAX;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = (const lks_action *)scene->actions.items + i;
    const char *name = action->play ? rehearse(scene, action, gone) : NULL;
    if (!name || action->entry == warned) continue;
    warned = action->entry;
    if (!lks_warn(loader, scene->path, "script[%u]: skipped, as \"%s\" is removed before it plays",
                  action->entry, name))
      return false;
  }
  return true;
}

static bool warn_of_removed_subjects(lks_loader *loader) {
  const lurk_scene_info *info = &loader->scene->info;
  removals gone = {lks_allocate(loader, info->actor_count + 1, sizeof(bool)),
                   lks_allocate(loader, info->solid_count + 1, sizeof(bool))};
  bool ok = gone.actors && gone.solids && warn_of_skips(loader, &gone);
  free(gone.actors);
  free(gone.solids);
  return ok;
}

static bool is_outside(const lurk_scene_info *info, lurk_vec3 p) {
  return p.x < info->min.x || p.x > info->max.x || p.y < info->min.y || p.y > info->max.y;
}

static bool warn_of_strays(lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    const lurk_scene_actor *actor = &scene->actors[i];
    lurk_actor_def def = {0};
    lurk_get_actor(scene->world, actor->id, &def);
    const char *doing = is_outside(&scene->info, def.position) ? "starts" : NULL;
    for (uint32_t k = 0; !doing && k < actor->patrol_count; k++)
      if (is_outside(&scene->info, actor->patrol[k])) doing = "has a patrol point";
    if (doing && !lks_warn(loader, scene->path, "actors[%u]: \"%s\" %s outside the bounds", i,
                           actor->name, doing))
      return false;
  }
  return true;
}

bool lks_raise_doubts(lks_loader *loader) {
  return warn_of_removed_subjects(loader) &&
         (loader->settings.space == LURK_3D || warn_of_strays(loader));
}
