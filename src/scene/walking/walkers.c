// The actors that can walk: their sizes, the bakes that those need, and who uses which navmesh.
#include "cast/blueprint.h"
#include "navigation.h"
#include "script/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool lks_resizes(const lks_action *action) {
  if (action->play != lks_play_patch_actor) return false;
  uint32_t field = action->as.patch.field->offset;
  return field == offsetof(lurk_actor_def, radius) || field == offsetof(lurk_actor_def, height);
}

static bool is_unwatched_spawn(const lks_action *action) {
  return action->play == lks_play_spawn && action->as.spawn.is_unwatched;
}

static bool add_size(lks_loader *loader, lks_size body) {
  lks_size *slot = lks_append(loader, &loader->scene->navigation.sizes, 1, sizeof *slot);
  if (slot) *slot = lks_size_of(loader, body.radius, body.height);
  return slot != NULL;
}

// Rehearses the script. `bodies` has room for each actor's size.
static bool add_sizes(lks_loader *loader, lks_size *bodies) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    bodies[i] = scene->roles[i].size;
    if (scene->navigation.walks[i] && !add_size(loader, bodies[i])) return false;
  }
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (!lks_resizes(action)) continue;
    uint32_t number = action->actor - 1;
    lks_size *body = &bodies[number];
    bool is_radius = action->as.patch.field->offset == offsetof(lurk_actor_def, radius);
    memcpy(is_radius ? &body->radius : &body->height, action->as.patch.bytes, sizeof(float));
    if (scene->navigation.walks[number] && !add_size(loader, *body)) return false;
  }
  return true;
}

static int widest_first(const void *left, const void *right) {
  const lks_size *a = left, *b = right;
  if (a->radius != b->radius) return a->radius > b->radius ? -1 : 1;
  return (a->height < b->height) - (a->height > b->height);
}

static void sort_without_repeats(lks_list *list) {
  if (list->count == 0) return;
  lks_size *sizes = list->items;
  qsort(sizes, list->count, sizeof *sizes, widest_first);
  size_t kept = 1;
  for (size_t i = 1; i < list->count; i++)
    if (widest_first(&sizes[kept - 1], &sizes[i]) != 0) sizes[kept++] = sizes[i];
  list->count = kept;
}

bool lks_list_walkers(lks_loader *loader) {
  lurk_scene *scene = loader->scene;
  bool *walks = lks_keep(loader, scene->info.actor_count, sizeof *walks);
  if (!walks) return false;
  scene->navigation.walks = walks;
  for (uint32_t i = 0; i < scene->info.actor_count; i++) walks[i] = scene->actors[i].has_brain;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (action->play == lks_play_go_to) walks[action->actor - 1] = true;
    if (is_unwatched_spawn(action)) walks[action->as.spawn.index] = true;
  }
  lks_size *bodies = lks_allocate(loader, scene->info.actor_count, sizeof *bodies);
  bool ok = bodies && add_sizes(loader, bodies);
  free(bodies);
  sort_without_repeats(&scene->navigation.sizes);
  return ok;
}

static bool are_alike(float a, float b, double ratio) { return a <= b * ratio && b <= a * ratio; }

// Lets sizes that are within `ratio` of each other share a bake. False if that leaves too many.
static bool share_bakes(lurk_scene *scene, double ratio) {
  lks_navigation *navigation = &scene->navigation;
  navigation->bake_count = 0;
  for (size_t i = 0; i < navigation->sizes.count; i++) {
    lks_size size = ((const lks_size *)navigation->sizes.items)[i];
    if (lks_find_ready_navmesh(scene, size.radius)) continue;
    lks_size *bake = navigation->bakes, *end = bake + navigation->bake_count;
    while (bake < end && !(are_alike(bake->radius, size.radius, ratio) &&
                           are_alike(bake->height, size.height, ratio)))
      bake++;
    if (bake < end)
      bake->height = fmaxf(bake->height, size.height);
    else if (navigation->bake_count == LKS_MAX_BAKES)
      return false;
    else
      navigation->bakes[navigation->bake_count++] = size;
  }
  return true;
}

// Returns the most by which a size is rounded up, as a share of it. At worst the sizes fall into
// four groups, by which of their two numbers are zero, so this ends.
static double plan_bakes(lurk_scene *scene) {
  double slack = 0;
  while (!share_bakes(scene, 1 + slack)) slack += 0.01 + slack / 8;
  return slack;
}

static lurk_id navmesh_for(const lurk_scene *scene, lks_size size) {
  const lks_navigation *navigation = &scene->navigation;
  lurk_id ready = lks_find_ready_navmesh(scene, size.radius);
  if (ready || navigation->walks_straight) return ready;
  const lks_size *best = NULL;
  for (const lks_size *b = navigation->bakes; b < navigation->bakes + navigation->bake_count; b++)
    if (b->radius >= size.radius && b->height >= size.height &&
        (!best || widest_first(best, b) < 0))
      best = b;
  return best ? lks_find_baked_navmesh(scene, *best) : LURK_NONE;
}

static lurk_id navmesh_of(const lks_loader *loader, const lurk_actor_def *actor) {
  return navmesh_for(loader->scene, lks_size_of(loader, actor->radius, actor->height));
}

// The scene's actor number `index`, if it can walk and has not been removed.
static bool find_walker(const lurk_scene *scene, uint64_t index, lurk_actor_def *actor) {
  return index < scene->info.actor_count && scene->navigation.walks[index] &&
         lurk_exists(scene->world, scene->actors[index].id) &&
         lurk_get_actor(scene->world, scene->actors[index].id, actor) == LURK_OK;
}

static lurk_status use_navmesh(lurk_world *world, lurk_id actor, lurk_id navmesh) {
  lurk_movement_def movement;
  lurk_status status = lurk_get_movement(world, actor, &movement);
  if (status != LURK_OK) return status;
  movement.navmesh = lurk_exists(world, navmesh) ? navmesh : LURK_NONE;
  return lurk_set_movement(world, actor, &movement);
}

lurk_status lks_fit_walker(lurk_scene *scene, uint32_t index) {
  lks_loader loader = lks_resume(scene);
  lurk_actor_def def;
  if (!find_walker(scene, index, &def)) return LURK_OK;
  return use_navmesh(scene->world, scene->actors[index].id, navmesh_of(&loader, &def));
}

lurk_status lks_refit_walker(lurk_scene *scene, uint32_t index) {
  lks_loader loader = lks_resume(scene);
  lurk_actor_def def;
  lurk_movement_def movement;
  bool fits = find_walker(scene, index, &def) &&
              lurk_get_movement(scene->world, scene->actors[index].id, &movement) == LURK_OK &&
              movement.navmesh == navmesh_of(&loader, &def);
  return fits ? LURK_OK : lks_fit_walker(scene, index);
}

static bool lacks_ground(const lks_loader *loader, const lurk_actor_def *actor) {
  lurk_id navmesh = navmesh_of(loader, actor);
  lurk_path path;
  return !navmesh || (lurk_find_path(loader->world, navmesh, actor->position, actor->position,
                                     &path) == LURK_OK &&
                      path.outcome == LURK_PATH_NONE);
}

static bool is_spawned_on_ground(const lks_loader *loader, const lks_action *action) {
  const lks_spawn *spawn = &action->as.spawn;
  return loader->scene->navigation.walks[spawn->index] &&
         (spawn->is_unwatched ||
          !lacks_ground(loader, &loader->scene->roles[spawn->index].plan->actor));
}

// Whether some walker starts on its navmesh, or is spawned or teleported onto it.
static bool is_anyone_grounded(const lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  lurk_actor_def actor;
  for (uint32_t i = 0; i < scene->info.actor_count; i++)
    if (find_walker(scene, i, &actor) && !lacks_ground(loader, &actor)) return true;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (action->play == lks_play_spawn && is_spawned_on_ground(loader, action)) return true;
    if (action->play != lks_play_teleport || !find_walker(scene, action->actor - 1, &actor))
      continue;
    actor.position = action->as.vector;
    if (!lacks_ground(loader, &actor)) return true;
  }
  return false;
}

// In the open, a navmesh would add nothing to a straight line, unless places are to be found on it.
static bool is_in_the_open(const lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.solid_count; i++) {
    lurk_solid_info solid;
    if (lurk_exists(scene->world, scene->solids[i].id) &&
        lurk_get_solid(scene->world, scene->solids[i].id, &solid) == LURK_OK && !solid.actor)
      return false;
  }
  bool hides = false;
  for (size_t i = 0; i < scene->actions.count; i++)
    hides |= is_unwatched_spawn(&lks_actions(scene)[i]);
  return loader->settings.space == LURK_3D ||
         !(scene->navigation.bounded || scene->info.link_count || hides);
}

// The settings were checked as they were read, so a 3D bake that refuses them has found no ground.
static bool bake_if_there_is_ground(lks_loader *loader, lks_size size) {
  lurk_id id;
  if (lks_make_navmesh(loader, size, &id)) return true;
  if (loader->settings.space == LURK_2D || loader->status != LURK_ERROR_ARGUMENT) return false;
  loader->status = LURK_OK;
  return lks_warn(loader, loader->scene->path, "walkers of radius %g have no navmesh: %s",
                  size.radius, lurk_get_error(loader->world));
}

static bool bake_for_walkers(lks_loader *loader) {
  lurk_scene *scene = loader->scene;
  lks_navigation *navigation = &scene->navigation;
  navigation->walks_straight = !navigation->may_bake || is_in_the_open(loader);
  if (navigation->walks_straight) return true;
  uint32_t before = scene->info.navmesh_count;
  double slack = plan_bakes(scene);
  for (uint32_t i = 0; i < navigation->bake_count; i++)
    if (!bake_if_there_is_ground(loader, navigation->bakes[i])) return false;
  // A 3D scene with walls and no floor bakes only the tops of the walls.
  if (loader->settings.space == LURK_3D && scene->info.navmesh_count > before &&
      !is_anyone_grounded(loader)) {
    navigation->walks_straight = true;
    lks_drop_navmeshes(scene, before);
    return lks_warn(loader, scene->path,
                    "no walker has ground under it, so they go in straight lines: add a floor, or "
                    "\"bake\": false");
  }
  return slack == 0 ||
         lks_warn(loader, scene->path,
                  "walkers come in %zu sizes, which share %u navmeshes, so some walk as if they "
                  "were up to %.0f%% larger; use at most %d sizes",
                  navigation->sizes.count, navigation->bake_count, 100 * slack, LKS_MAX_BAKES);
}

static bool warn_of_narrow_files(lks_loader *loader) {
  const lks_navigation *navigation = &loader->scene->navigation;
  if (navigation->sizes.count == 0) return true;
  float least = ((const lks_size *)navigation->sizes.items)[navigation->sizes.count - 1].radius;
  for (size_t i = 0; i < navigation->files.count; i++) {
    lurk_scene_navmesh navmesh = lks_navmeshes(loader->scene)[i];
    if (navmesh.radius < least &&
        !lks_warn(loader, navmesh.file,
                  "nobody uses it: its radius is %g, and the narrowest walker's is %g",
                  navmesh.radius, least))
      return false;
  }
  return true;
}

static bool give_out_navmeshes(lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    lurk_actor_def actor;
    if (!find_walker(scene, i, &actor)) continue;
    lurk_id navmesh = navmesh_of(loader, &actor);
    if (!navmesh) continue;
    if (!lks_accepted_in(loader, scene->path,
                         use_navmesh(loader->world, scene->actors[i].id, navmesh)))
      return false;
    if (lacks_ground(loader, &actor) &&
        !lks_warn(loader, scene->path,
                  "actors[%u]: \"%s\" starts off its navmesh, so it must first walk straight to it",
                  i, actor.name))
      return false;
  }
  return true;
}

static bool check_hiding_grounds(lks_loader *loader) {
  const lurk_scene *scene = loader->scene;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (is_unwatched_spawn(action) &&
        !navmesh_of(loader, &scene->roles[action->as.spawn.index].plan->actor))
      return LKS_FAIL_IN(
          loader, scene->path, 0,
          "script[%u].spawn.unwatched: needs a navmesh to find a place on, and %s", action->entry,
          scene->navigation.may_bake ? "there is no ground to bake one from" : "\"bake\" is false");
  }
  return true;
}

static bool prepare_walkers(lks_loader *loader) {
  return lks_read_navmesh_files(loader) && bake_for_walkers(loader) &&
         check_hiding_grounds(loader) && warn_of_narrow_files(loader) && give_out_navmeshes(loader);
}

lurk_status lurk_prepare_scene(lurk_scene *scene) {
  if (!scene) return lks_refuse_null(scene, __func__);
  if (scene->navigation.prepared) return LURK_OK;
  lks_loader loader = lks_resume(scene);
  scene->navigation.prepared = prepare_walkers(&loader);
  return lks_finish(&loader);
}
