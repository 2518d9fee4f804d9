#include "level.h"

#include "parts.h"
#include "tiled/objects.h"
#include "tiled/walls.h"

#include <stdio.h>
#include <stdlib.h>

bool lks_open_level(lks_loader *loader, const lks_node *root) {
  const char *path = loader->scene->info.level;
  bool is_json =
      lks_has_extension(path, ".json") || (path == loader->scene->path && !lks_is_level(path));
  if (is_json || lks_is_tiled(path)) return lks_open_tiled_level(loader, path);
  lks_node walls = lks_member(root, "walls");
  if (walls.json) return LKS_FAIL(loader, &walls, LKS_WALLS_NEED_TILED);
  return !loader->walls ||
         LKS_FAIL_IN(loader, loader->scene->path, 0, "walls can be chosen only in a Tiled map");
}

bool lks_add_level_solid(lks_loader *loader, const char *path, const lurk_solid_def *def) {
  char name[LURK_MAX_NAME + 1];
  snprintf(name, sizeof name, "%s", lks_file_name(path));
  lurk_solid_def named = *def;
  named.name = name;
  named.movable = def->shape == LURK_SHAPE_TILES && json_object_get(loader->changed_solids, name);
  lurk_status status = lks_add_solid(loader, &named);
  return loader->status == LURK_OK && lks_accepted_in(loader, path, status);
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

bool lks_add_level(lks_loader *loader, const lks_node *root) {
  const char *path = loader->scene->info.level;
  if (loader->tiled) return lks_add_tiled_walls(loader, root);
  if (lks_is_mesh(path)) return add_mesh_level(loader, path);
  if (lks_has_extension(path, ".map")) return lks_add_moving_ai_map(loader, path);
  return LKS_FAIL_IN(loader, path, 0,
                     "a level must be a .tmx, .tmj, .map, .obj, .gltf or .glb file");
}
