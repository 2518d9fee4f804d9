// Asking what is in a loaded scene, and destroying it.
#include "cast/blueprint.h"
#include "loader.h"
#include "props/props.h"
#include "text/spelling.h"
#include "walking/navigation.h"

#include <stdlib.h>

lurk_status lurk_destroy_scene(lurk_scene *scene) {
  if (!scene) return LURK_OK;
  lurk_status status = lurk_destroy_world(scene->world);
  if (status != LURK_OK) {
    lks_say(&scene->error, "%s: %s", scene->path, lurk_get_error(scene->world));
    return status;
  }
  json_decref(scene->actor_numbers);
  for (size_t i = 0; i < scene->blocks.count; i++) free(((void **)scene->blocks.items)[i]);
  free(scene->blocks.items);
  free(scene->warnings.items);
  free(scene->markings.items);
  free(scene->actions.items);
  free(scene->overdue.items);
  free(scene->kinds.items);
  free(scene->props.items);
  free(scene->notes.items);
  free(scene->mismatches.items);
  free(scene->navigation.files.items);
  free(scene->navigation.navmeshes.items);
  free(scene->navigation.sizes.items);
  free(scene);
  return LURK_OK;
}

const char *lurk_get_scene_error(const lurk_scene *scene) {
  return scene ? scene->error.text : "scene is null";
}

lurk_world *lurk_get_scene_world(const lurk_scene *scene) { return scene ? scene->world : NULL; }

lurk_status lurk_find_scene_actor(lurk_scene *scene, const char *name, lurk_id *id) {
  if (!scene || !name) return lks_refuse_null(scene, __func__);
  const json_t *number = json_object_get(scene->actor_numbers, name);
  if (number) {
    if (id) *id = scene->actors[json_integer_value(number)].id;
    return LURK_OK;
  }
  lks_guess guess = {.written = name};
  lks_offer_keys(&guess, scene->actor_numbers);
  if (guess.nearest)
    lks_say(&scene->error, "%s: no actor is named \"%.60s\"; did you mean \"%s\"?", scene->path,
            name, guess.nearest);
  else
    lks_say(&scene->error, "%s: no actor is named \"%.60s\"; it has no actors", scene->path, name);
  return LURK_ERROR_ID;
}

const char *lurk_get_scene_warning(const lurk_scene *scene, uint32_t index) {
  if (!scene || index >= scene->warnings.count) return NULL;
  return ((const char *const *)scene->warnings.items)[index];
}

const char *lurk_get_scene_note(const lurk_scene *scene, uint32_t index) {
  if (!scene || index >= scene->next_note - scene->first_note) return NULL;
  return ((const char *const *)scene->notes.items)[scene->first_note + index];
}

bool lurk_get_scene_sized(const lurk_scene *scene, lurk_scene_info *info, size_t size) {
  return scene && lks_copy_out(info, size, &scene->info, sizeof scene->info);
}

bool lurk_get_scene_actor_sized(const lurk_scene *scene, uint32_t index, lurk_scene_actor *actor,
                                size_t size) {
  return scene && index < scene->info.actor_count &&
         lks_copy_out(actor, size, &scene->actors[index], sizeof *actor);
}

bool lurk_get_scene_kind_sized(const lurk_scene *scene, uint32_t index, lurk_scene_kind *kind,
                               size_t size) {
  return scene && index < scene->info.kind_count &&
         lks_copy_out(kind, size, &lks_kinds(scene)[index].listed, sizeof *kind);
}

bool lurk_get_scene_solid_sized(const lurk_scene *scene, uint32_t index, lurk_scene_solid *solid,
                                size_t size) {
  return scene && index < scene->info.solid_count &&
         lks_copy_out(solid, size, &scene->solids[index], sizeof *solid);
}

bool lurk_get_scene_prop_sized(const lurk_scene *scene, uint32_t index, lurk_scene_prop *prop,
                               size_t size) {
  return scene && index < scene->info.prop_count &&
         lks_copy_out(prop, size, &lks_props(scene)[index].listed, sizeof *prop);
}

bool lurk_get_scene_marking_sized(const lurk_scene *scene, uint32_t index,
                                  lurk_scene_marking *marking, size_t size) {
  return scene && index < scene->markings.count &&
         lks_copy_out(marking, size, (const lurk_scene_marking *)scene->markings.items + index,
                      sizeof *marking);
}

bool lurk_get_scene_link_sized(const lurk_scene *scene, uint32_t index, lurk_scene_link *link,
                               size_t size) {
  return scene && index < scene->info.link_count &&
         lks_copy_out(link, size, &scene->links[index], sizeof *link);
}

bool lurk_get_scene_navmesh_sized(const lurk_scene *scene, uint32_t index,
                                  lurk_scene_navmesh *navmesh, size_t size) {
  return scene && index < scene->info.navmesh_count &&
         lks_copy_out(navmesh, size, lks_navmeshes(scene) + index, sizeof *navmesh);
}
