// The "solids" of a scene. Each has one key that names its shape and holds its geometry.
#include "forms/forms.h"
#include "forms/settings.h"
#include "level.h"
#include "parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A def, and the arrays that it will point to.
typedef struct draft {
  lurk_solid_def def;
  lks_mesh mesh;
  lks_list cells; // Tiles or heights.
} draft;

typedef bool read_shape_fn(lks_loader *loader, const lks_node *node, draft *solid);

static bool read_ends(lks_loader *loader, const lks_node *node, draft *solid) {
  return lks_read_pair(loader, node, &solid->def.a, &solid->def.b);
}

static bool read_centre(lks_loader *loader, const lks_node *node, draft *solid) {
  return lks_read_point(loader, node, &solid->def.a);
}

static bool read_corners(lks_loader *loader, const lks_node *node, draft *solid) {
  uint32_t shape = solid->def.shape;
  size_t fewest = shape == LURK_SHAPE_HULL ? 1 : shape == LURK_SHAPE_POLYLINE ? 2 : 3;
  size_t most = shape == LURK_SHAPE_HULL ? LURK_MAX_HULL_POINTS : LKS_MAX_POINTS;
  if (!lks_check_list(loader, node, fewest, most, "points")) return false;
  solid->mesh.point_count = (uint32_t)json_array_size(node->json);
  solid->mesh.points = lks_allocate(loader, solid->mesh.point_count, sizeof(lurk_vec3));
  return solid->mesh.points && lks_read_points(loader, node, solid->mesh.points);
}

static bool read_tile_row(lks_loader *loader, const lks_node *row, draft *solid) {
  const char *text;
  if (!lks_read_string(loader, row, &text)) return false;
  size_t length = strlen(text), known = strspn(text, "#.");
  if (known < length)
    return LKS_FAIL(loader, row, "tile %zu is neither \"#\" (solid) nor \".\" (free)", known + 1);
  if (length > LKS_LONGEST_SIDE)
    return LKS_FAIL(loader, row, "is longer than the limit of %d tiles", LKS_LONGEST_SIDE);
  if (row->index == 0) solid->def.columns = (uint32_t)length;
  if (length != solid->def.columns)
    return LKS_FAIL(loader, row, "has %zu tiles, but the first row has %u", length,
                    solid->def.columns);
  uint8_t *tiles = lks_append(loader, &solid->cells, length, 1);
  for (size_t i = 0; tiles && i < length; i++) tiles[i] = text[i] == '#';
  solid->def.tiles = solid->cells.items;
  return tiles != NULL;
}

static bool read_height_row(lks_loader *loader, const lks_node *row, draft *solid) {
  size_t fewest = row->index ? solid->def.columns : 2;
  size_t most = row->index ? solid->def.columns : LKS_LONGEST_SIDE;
  if (!lks_check_list(loader, row, fewest, most, "heights")) return false;
  solid->def.columns = (uint32_t)json_array_size(row->json);
  float *heights = lks_append(loader, &solid->cells, solid->def.columns, sizeof *heights);
  if (!heights) return false;
  solid->def.heights = solid->cells.items;
  for (size_t i = 0; i < solid->def.columns; i++) {
    lks_node item = lks_item(row, i);
    if (!lks_read_coordinate(loader, &item, &heights[i])) return false;
  }
  return true;
}

static bool read_rows(lks_loader *loader, const lks_node *node, draft *solid) {
  bool tiles = solid->def.shape == LURK_SHAPE_TILES;
  if (!lks_check_list(loader, node, tiles ? 1 : 2, LKS_LONGEST_SIDE, "rows")) return false;
  solid->def.rows = (uint32_t)json_array_size(node->json);
  for (size_t i = 0; i < solid->def.rows; i++) {
    lks_node row = lks_item(node, i);
    if (!(tiles ? read_tile_row : read_height_row)(loader, &row, solid)) return false;
  }
  return true;
}

static bool read_triangles(lks_loader *loader, const lks_node *node, lks_mesh *mesh) {
  if (!lks_check_list(loader, node, 1, LKS_MAX_TRIANGLES, "triangles")) return false;
  mesh->triangle_count = (uint32_t)json_array_size(node->json);
  mesh->indices = lks_allocate(loader, mesh->triangle_count, 3 * sizeof(uint32_t));
  if (!mesh->indices) return false;
  for (size_t i = 0; i < mesh->triangle_count; i++) {
    lks_node triangle = lks_item(node, i);
    if (!lks_check_list(loader, &triangle, 3, 3, "indices")) return false;
    for (size_t k = 0; k < 3; k++) {
      lks_node corner = lks_item(&triangle, k);
      if (!lks_read_count(loader, &corner, mesh->point_count - 1, &mesh->indices[3 * i + k]))
        return false;
    }
  }
  return true;
}

// The name of a file, or points with the solid's "triangles".
static bool read_mesh(lks_loader *loader, const lks_node *node, draft *solid) {
  lks_node triangles = lks_member(node->parent, "triangles");
  if (!json_is_string(node->json))
    return read_corners(loader, node, solid) && read_triangles(loader, &triangles, &solid->mesh);
  if (triangles.json) return LKS_FAIL(loader, &triangles, "a mesh from a file has its own");
  if (!lks_is_mesh(json_string_value(node->json)))
    return lks_expected(loader, node, "the name of an .obj, .gltf or .glb file");
  const char *path;
  return lks_read_path(loader, node, &path) && lks_read_mesh(loader, path, &solid->mesh);
}

enum { IN_2D = 1 << LURK_2D, IN_3D = 1 << LURK_3D };

typedef struct shape_form {
  const char *key;
  lurk_shape shape;
  int spaces;
  read_shape_fn *read;
  const char *extras[3]; // Those of `shape_extras` that it takes.
} shape_form;

static const char *const shape_extras[] = {"radius", "cell_width", "cell_depth", "triangles", NULL};

static const shape_form shapes[] = {
    {"box", LURK_SHAPE_BOX, IN_2D | IN_3D, read_ends, {NULL}},
    {"capsule", LURK_SHAPE_CAPSULE, IN_2D | IN_3D, read_ends, {"radius"}},
    {"segment", LURK_SHAPE_SEGMENT, IN_2D, read_ends, {NULL}},
    {"polyline", LURK_SHAPE_POLYLINE, IN_2D, read_corners, {NULL}},
    {"polygon", LURK_SHAPE_POLYGON, IN_2D, read_corners, {NULL}},
    {"circle", LURK_SHAPE_CIRCLE, IN_2D, read_centre, {"radius"}},
    {"tiles", LURK_SHAPE_TILES, IN_2D, read_rows, {"cell_width", "cell_depth"}},
    {"sphere", LURK_SHAPE_SPHERE, IN_3D, read_centre, {"radius"}},
    {"cylinder", LURK_SHAPE_CYLINDER, IN_3D, read_ends, {"radius"}},
    {"hull", LURK_SHAPE_HULL, IN_3D, read_corners, {NULL}},
    {"height_field", LURK_SHAPE_HEIGHT_FIELD, IN_3D, read_rows, {"cell_width", "cell_depth"}},
    {"mesh", LURK_SHAPE_MESH, IN_3D, read_mesh, {"triangles"}},
};

static bool check_extras(lks_loader *loader, const lks_node *node, const shape_form *form) {
  for (const char *const *key = shape_extras; *key; key++) {
    lks_node extra = lks_member(node, *key);
    if (extra.json && !lks_is_among(*key, form->extras))
      return LKS_FAIL(loader, &extra, "does not apply to \"%s\"", form->key);
  }
  lks_node radius = lks_member(node, "radius");
  return radius.json || !lks_is_among("radius", form->extras) ||
         lks_expected(loader, &radius, "a number");
}

static bool read_shape(lks_loader *loader, const lks_node *node, draft *solid) {
  const shape_form *form = NULL;
  for (size_t i = 0; i < LKS_COUNT(shapes); i++) {
    if (!json_object_get(node->json, shapes[i].key)) continue;
    if (form)
      return LKS_FAIL(loader, node, "has two shapes, \"%s\" and \"%s\"", form->key, shapes[i].key);
    form = &shapes[i];
  }
  if (!form) return LKS_FAIL(loader, node, "needs a shape, such as \"box\"");
  lks_node geometry = lks_member(node, form->key);
  if (!(form->spaces & (1 << loader->settings.space)))
    return LKS_FAIL(loader, &geometry, "needs \"space\" to be \"%s\"",
                    form->spaces == IN_2D ? "2d" : "3d");
  solid->def.shape = form->shape;
  if (!form->read(loader, &geometry, solid)) return false;
  solid->def.points = solid->mesh.points;
  solid->def.point_count = solid->mesh.point_count;
  solid->def.indices = solid->mesh.indices;
  solid->def.triangle_count = solid->mesh.triangle_count;
  return check_extras(loader, node, form);
}

static bool read_trigger(lks_loader *loader, const lks_node *node, lurk_solid_def *def) {
  lks_node trigger = lks_member(node, "trigger");
  bool is_trigger = false;
  if (trigger.json && !lks_read_bool(loader, &trigger, &is_trigger)) return false;
  if (!is_trigger) return true;
  def->blocks = LURK_BLOCKS_NOTHING;
  return !json_object_get(node->json, "blocks") ||
         LKS_FAIL(loader, node, "a trigger blocks nothing, so it cannot have \"blocks\"");
}

bool lks_make_room_for_solids(lks_loader *loader, size_t more) {
  lurk_scene *scene = loader->scene;
  loader->solid_room += more;
  lurk_scene_solid *solids = lks_keep(loader, loader->solid_room, sizeof *solids);
  bool *is_carried = lks_keep(loader, loader->solid_room, sizeof *is_carried);
  if (!solids || !is_carried) return false;
  for (uint32_t i = 0; i < scene->info.solid_count; i++) {
    solids[i] = scene->solids[i];
    is_carried[i] = scene->is_carried[i];
  }
  scene->solids = solids;
  scene->is_carried = is_carried;
  return true;
}

lurk_status lks_add_solid(lks_loader *loader, lurk_solid_def *def) {
  uint32_t index = loader->scene->info.solid_count;
  lurk_scene_solid *solid = &loader->scene->solids[index];
  *solid = (lurk_scene_solid){.name = lks_keep_text(loader, def->name)};
  if (!solid->name || !lks_number_name(loader, loader->solid_numbers, def->name, index))
    return LURK_ERROR_MEMORY;
  def->user = index + 1;
  loader->scene->is_carried[index] = def->actor != LURK_NONE;
  // A save finds an opened door by its name, and a place in the list may come to mean a wall. With
  // no name, it goes by the shape.
  if (def->door && !def->actor && strncmp(def->name, "solids[", 7) == 0) def->name = NULL;
  loader->scene->info.solid_count++;
  return lurk_add_solid(loader->world, def, &solid->id);
}

static bool name_and_add(lks_loader *loader, const lks_node *node, lurk_solid_def def) {
  lks_node name = lks_member(node, "name");
  char place[32];
  snprintf(place, sizeof place, "solids[%zu]", node->index);
  def.name = place;
  if (name.json && !lks_read_name(loader, &name, &def.name)) return false;
  if (!json_object_get(node->json, "movable"))
    def.movable = json_object_get(loader->changed_solids, def.name) != NULL;
  lurk_status status = lks_add_solid(loader, &def);
  return loader->status == LURK_OK && lks_accepted(loader, node, status);
}

static bool load_solid(lks_loader *loader, const lks_node *node, const lks_keys *keys) {
  draft solid = {.def = lurk_default_solid(loader->world)};
  bool ok = lks_check_keys(loader, node, keys) && read_shape(loader, node, &solid) &&
            lks_read_settings(loader, node, LURK_DEF_SOLID, &solid.def) &&
            read_trigger(loader, node, &solid.def) && name_and_add(loader, node, solid.def) &&
            lks_load_kept_door(loader, node);
  free(solid.mesh.points);
  free(solid.mesh.indices);
  free(solid.cells.items);
  return ok;
}

bool lks_load_solids(lks_loader *loader, const lks_node *root) {
  lks_node list = lks_member(root, "solids");
  if (list.json && !lks_check_list(loader, &list, 0, LKS_MAX_ITEMS, "solids")) return false;
  size_t count = json_array_size(list.json);
  lurk_scene *scene = loader->scene;
  if (!lks_make_room_for_solids(loader, count + 1)) return false;
  if (*scene->info.level && !lks_add_level(loader, root)) return false;

  lks_keys keys = {0};
  lks_allow_form(&keys, &lks_solid_form);
  for (size_t i = 0; i < count; i++) {
    lks_node node = lks_item(&list, i);
    if (!load_solid(loader, &node, &keys)) return false;
  }
  return true;
}
