#include "level.h"

#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_tiled(const char *path) {
  return lks_has_extension(path, ".tmx") || lks_has_extension(path, ".tmj");
}

bool lks_is_mesh(const char *path) {
  return lks_has_extension(path, ".obj") || lks_has_extension(path, ".gltf") ||
         lks_has_extension(path, ".glb");
}

bool lks_is_level(const char *path) {
  return lks_has_extension(path, ".map") || lks_is_mesh(path) || is_tiled(path);
}

bool lks_refuse_tiled(lks_loader *loader, const char *path) {
  loader->status = LURK_ERROR_UNSUPPORTED;
  return LKS_FAIL_IN(loader, path, 0, "Tiled maps are not in this version of Lurk (%s)",
                     LURK_VERSION);
}

bool lks_add_level_solid(lks_loader *loader, const char *path, const lurk_solid_def *def) {
  char name[LURK_MAX_NAME + 1];
  snprintf(name, sizeof name, "%s", lks_file_name(path));
  lurk_solid_def named = *def;
  named.name = name;
  named.movable = def->shape == LURK_SHAPE_TILES && json_object_get(loader->changed_solids, name);
  lurk_status status = lks_add_solid(loader, &named);
  if (status == LURK_OK) return true;
  if (loader->status != LURK_OK) return false;
  loader->status = status;
  return LKS_FAIL_IN(loader, path, 0, "%s", lurk_get_error(loader->world));
}

static bool add_mesh(lks_loader *loader, const char *path, const lks_mesh *mesh) {
  lurk_solid_def def = lurk_default_solid(loader->world);
  def.shape = LURK_SHAPE_MESH;
  def.points = mesh->points;
  def.point_count = mesh->point_count;
  def.indices = mesh->indices;
  def.triangle_count = mesh->triangle_count;
  if (!lks_add_level_solid(loader, path, &def)) return false;
  lurk_scene *scene = loader->scene;
  lurk_solid_info solid = {0};
  lurk_get_solid(loader->world, scene->solids[scene->info.solid_count - 1].id, &solid);
  scene->info.min = solid.min;
  scene->info.max = solid.max;
  return true;
}

static bool add_mesh_level(lks_loader *loader, const char *path) {
  lks_mesh mesh = {0};
  bool ok = lks_read_mesh(loader, path, &mesh) && add_mesh(loader, path, &mesh);
  free(mesh.points);
  free(mesh.indices);
  return ok;
}

bool lks_add_level(lks_loader *loader, const char *path) {
  if (lks_is_mesh(path)) return add_mesh_level(loader, path);
  if (lks_has_extension(path, ".map")) return lks_add_moving_ai_map(loader, path);
  if (is_tiled(path) || lks_has_extension(path, ".json")) return lks_refuse_tiled(loader, path);
  return LKS_FAIL_IN(loader, path, 0, "a level must be a .map, .obj, .gltf or .glb file");
}
