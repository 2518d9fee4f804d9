// The "navmesh" of a scene: ready navmeshes, from mesh files or as lurk_save_navmesh wrote them.
#include "forms/forms.h"
#include "forms/settings.h"
#include "levels/level.h"
#include "navigation.h"
#include "parts.h"

#include <stdlib.h>

static bool read_settings(lks_loader *loader, const lks_node *node, lks_navmesh_file *file) {
  if (json_object_size(node->json) > 1 && !lks_is_mesh(file->path))
    return LKS_FAIL(loader, node, "a saved navmesh has its own settings; give only \"file\"");
  return lks_read_settings(loader, node, LURK_DEF_NAVMESH, &file->def);
}

// The name of a file, or an object with "file" and settings.
static bool name_file(lks_loader *loader, const lks_node *node) {
  bool is_object = json_is_object(node->json);
  if (is_object && !lks_check_form(loader, node, &lks_navmesh_form)) return false;
  lks_node given = is_object ? lks_member(node, "file") : *node;
  const char *name = json_string_value(given.json);
  if (!name || !(lks_is_mesh(name) || lks_has_extension(name, ".navmesh")))
    return lks_expected(loader, &given, "the name of a .navmesh, .obj, .gltf or .glb file");
  lks_navmesh_file *file = lks_append(loader, &loader->scene->navigation.files, 1, sizeof *file);
  if (!file) return false;
  *file = (lks_navmesh_file){NULL, lurk_default_navmesh(loader->world)};
  file->def.radius = lurk_default_actor(loader->world).radius;
  return lks_read_path(loader, &given, &file->path) &&
         (!is_object || read_settings(loader, node, file));
}

bool lks_name_navmesh_files(lks_loader *loader, const lks_node *node) {
  if (!json_is_array(node->json)) return name_file(loader, node);
  if (!lks_check_list(loader, node, 0, LKS_MAX_NAVMESH_FILES, "files")) return false;
  for (size_t i = 0; i < json_array_size(node->json); i++) {
    lks_node item = lks_item(node, i);
    if (!name_file(loader, &item)) return false;
  }
  return true;
}

static bool add_triangles(lks_loader *loader, const lks_navmesh_file *file, lurk_id *id) {
  lks_mesh mesh = {0};
  bool ok = lks_read_mesh(loader, file->path, &mesh);
  lurk_navmesh_def def = file->def;
  def.vertices = mesh.points;
  def.vertex_count = mesh.point_count;
  def.indices = mesh.indices;
  def.index_count = 3 * mesh.triangle_count;
  def.polygon_count = mesh.triangle_count;
  ok = ok && lks_accepted_in(loader, file->path, lurk_add_navmesh(loader->world, &def, id));
  free(mesh.points);
  free(mesh.indices);
  return ok;
}

static bool add_saved(lks_loader *loader, const lks_navmesh_file *file, lurk_id *id) {
  lks_list bytes = {0};
  bool ok =
      lks_read_bytes(loader, file->path, LKS_MAX_LEVEL_MEGABYTES, &bytes) &&
      lks_accepted_in(loader, file->path,
                      lurk_load_navmesh(loader->world, bytes.items, (uint32_t)bytes.count, id));
  free(bytes.items);
  return ok;
}

bool lks_read_navmesh_files(lks_loader *loader) {
  const lks_navigation *navigation = &loader->scene->navigation;
  for (size_t i = navigation->navmeshes.count; i < navigation->files.count; i++) {
    const lks_navmesh_file *file = (const lks_navmesh_file *)navigation->files.items + i;
    lurk_id id;
    if (!(lks_is_mesh(file->path) ? add_triangles : add_saved)(loader, file, &id)) return false;
    lurk_navmesh_info info;
    if (!lks_accepted_in(loader, file->path, lurk_get_navmesh(loader->world, id, &info))) {
      lurk_remove_navmesh(loader->world, id);
      return false;
    }
    if (!lks_list_navmesh(loader, (lurk_scene_navmesh){id, file->path, info.radius, 0}))
      return false;
  }
  return true;
}
