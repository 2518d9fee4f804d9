// The "bake" settings of a scene, and its list of navmeshes.
#include "forms/settings.h"
#include "navigation.h"
#include "parts.h"

#include <lurk/recast.h>
#include <string.h>

#define COARSEST_METRES 0.05F

bool lks_load_navigation(lks_loader *loader, const lks_node *root) {
  lks_navigation *navigation = &loader->scene->navigation;
  lks_node bake = lks_member(root, "bake"), files = lks_member(root, "navmesh");
  navigation->bake = lurk_default_bake(loader->world);
  navigation->may_bake = !json_is_false(bake.json);
  navigation->one_height = json_object_get(bake.json, "height") != NULL;
  if (bake.json && !json_is_boolean(bake.json) &&
      !(lks_check_settings(loader, &bake, LURK_DEF_BAKE) &&
        lks_read_settings(loader, &bake, LURK_DEF_BAKE, &navigation->bake)))
    return false;
  return (!files.json || lks_name_navmesh_files(loader, &files)) && lks_list_walkers(loader);
}

lks_size lks_size_of(const lks_loader *loader, float radius, float height) {
  const lks_navigation *navigation = &loader->scene->navigation;
  if (loader->settings.space == LURK_2D) return (lks_size){radius, 0};
  return (lks_size){radius, navigation->one_height ? navigation->bake.height : height};
}

lurk_id lks_find_ready_navmesh(const lurk_scene *scene, float radius) {
  const lurk_scene_navmesh *best = NULL;
  for (uint32_t i = 0; i < scene->info.navmesh_count; i++) {
    const lurk_scene_navmesh *navmesh = lks_navmeshes(scene) + i;
    if (*navmesh->file && navmesh->radius >= radius && (!best || navmesh->radius < best->radius))
      best = navmesh;
  }
  return best ? best->id : LURK_NONE;
}

lurk_id lks_find_baked_navmesh(const lurk_scene *scene, lks_size size) {
  for (uint32_t i = 0; i < scene->info.navmesh_count; i++) {
    const lurk_scene_navmesh *navmesh = lks_navmeshes(scene) + i;
    if (!*navmesh->file && navmesh->radius == size.radius && navmesh->height == size.height)
      return navmesh->id;
  }
  return LURK_NONE;
}

bool lks_list_navmesh(lks_loader *loader, lurk_scene_navmesh navmesh) {
  lurk_scene *scene = loader->scene;
  lurk_scene_navmesh *slot = lks_append(loader, &scene->navigation.navmeshes, 1, sizeof *slot);
  if (!slot) {
    lurk_remove_navmesh(loader->world, navmesh.id);
    return false;
  }
  *slot = navmesh;
  scene->info.navmesh_count++;
  return true;
}

void lks_drop_navmeshes(lurk_scene *scene, uint32_t count) {
  while (scene->info.navmesh_count > count)
    lurk_remove_navmesh(scene->world, lks_navmeshes(scene)[--scene->info.navmesh_count].id);
  scene->navigation.navmeshes.count = count;
}

static bool warn_if_coarse(lks_loader *loader, lurk_id navmesh) {
  lurk_navmesh_info info = {0};
  lurk_get_navmesh(loader->world, navmesh, &info);
  return info.skin <= COARSEST_METRES * loader->settings.units_per_metre ||
         lks_warn(
             loader, loader->scene->path,
             "the walkable area lies so far from the origin that paths keep an extra %.2g from "
             "every solid; give tighter \"bounds\", or move it nearer",
             info.skin);
}

// A level in small units looks vast, until it is known not to be in metres.
static const char *advice_on(const lks_loader *loader, const char *refusal) {
  if (!strstr(refusal, "bake.min")) return "";
  if (loader->status != LURK_ERROR_LIMIT || loader->settings.units_per_metre != 1)
    return ", which a scene gives as \"bounds\"";
  return ", which a scene gives as \"bounds\". If the level is not in metres, a scene can give "
         "\"units_per_metre\"";
}

static bool bake(lks_loader *loader, lks_size size, lurk_id *id) {
  const lurk_scene *scene = loader->scene;
  if (!scene->navigation.may_bake)
    return LKS_FAIL_IN(loader, scene->path, 0,
                       "no \"navmesh\" serves a radius of %g, and \"bake\" is false", size.radius);
  bool is_3d = loader->settings.space == LURK_3D;
  lurk_bake_def def = scene->navigation.bake;
  def.radius = size.radius;
  if (is_3d) def.height = size.height;
  lks_set_bake_box(loader, &def);
  loader->status = (is_3d ? lurk_bake_navmesh_3d : lurk_bake_navmesh)(loader->world, &def, id);
  const char *why = lurk_get_error(loader->world);
  if (loader->status != LURK_OK)
    return LKS_FAIL_IN(loader, scene->path, 0, "cannot bake a navmesh for a radius of %g: %s%s",
                       size.radius, why, advice_on(loader, why));
  return lks_list_navmesh(loader, (lurk_scene_navmesh){*id, "", size.radius, size.height}) &&
         warn_if_coarse(loader, *id);
}

bool lks_make_navmesh(lks_loader *loader, lks_size size, lurk_id *id) {
  if (!(size.radius >= 0))
    return LKS_FAIL_IN(loader, loader->scene->path, 0, "a radius must be 0 or more, not %g",
                       size.radius);
  if (!lks_read_navmesh_files(loader)) return false;
  *id = lks_find_ready_navmesh(loader->scene, size.radius);
  if (!*id) *id = lks_find_baked_navmesh(loader->scene, size);
  return *id || bake(loader, size, id);
}

lurk_status lurk_make_scene_navmesh(lurk_scene *scene, float radius, float height, lurk_id *id) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lks_loader loader = lks_resume(scene);
  lurk_id made;
  if (lks_make_navmesh(&loader, lks_size_of(&loader, radius, height), &made) && id) *id = made;
  return lks_finish(&loader);
}
