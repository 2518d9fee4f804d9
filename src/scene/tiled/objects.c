#include "objects.h"

#include <math.h>
#include <stdlib.h>

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep groups nest.
static bool walk_group(const json_t *json, const lks_layer *group, lks_layer_fn *visit,
                       void *context) {
  const json_t *layers = json_object_get(json, "layers");
  for (size_t i = 0; i < json_array_size(layers); i++) {
    lks_layer layer = {.json = json_array_get(layers, i), .group = group};
    layer.depth = group ? group->depth + 1 : 0;
    layer.offset = lks_point_at(layer.json, "offsetx", "offsety");
    if (group) layer.offset = lks_plus(group->offset, layer.offset);
    if (!visit(context, &layer) || !walk_group(layer.json, &layer, visit, context)) return false;
  }
  return true;
}

bool lks_walk_layers(const lks_tiled_level *level, lks_layer_fn *visit, void *context) {
  return walk_group(level->map.root, NULL, visit, context);
}

static lks_object object_of(const lks_tiled_level *level, const lks_layer *layer,
                            const json_t *json) {
  lks_object object = {.json = json, .layer = layer, .class_name = lks_text_at(json, "class")};
  double gid = lks_number_at(json, "gid");
  if (gid >= 1 && gid <= UINT32_MAX && ((uint32_t)gid & LKS_TILE_MASK)) {
    object.tile = lks_tile_of(level, (uint32_t)gid);
    object.figure = (lks_figure){.sort = LKS_RECTANGLE,
                                 .size = object.tile.size,
                                 .frame = lks_frame_as_object(&level->layout, &object.tile, json)};
    if (!*object.class_name) object.class_name = lks_text_at(object.tile.json, "class");
  } else {
    object.figure = lks_figure_of(json, level->layout.projection);
  }
  object.figure.frame.origin = lks_plus(object.figure.frame.origin, layer->offset);
  return object;
}

typedef struct object_walk {
  const lks_tiled_level *level;
  lks_object_fn *visit;
  void *context;
} object_walk;

static bool visit_objects(void *context, const lks_layer *layer) {
  const object_walk *walk = context;
  const json_t *objects = json_object_get(layer->json, "objects");
  for (size_t i = 0; i < json_array_size(objects); i++) {
    lks_object object = object_of(walk->level, layer, json_array_get(objects, i));
    if (!walk->visit(walk->context, &object)) return false;
  }
  return true;
}

bool lks_walk_objects(const lks_tiled_level *level, lks_object_fn *visit, void *context) {
  return lks_walk_layers(level, visit_objects, &(object_walk){level, visit, context});
}

bool lks_open_tiled_level(lks_loader *loader, const char *path) {
  lks_tiled_level *level = loader->tiled = lks_allocate(loader, 1, sizeof *level);
  if (!level || !lks_read_tiled_map(loader, path, &level->map) ||
      !lks_read_layout(loader, &level->map, &level->layout))
    return false;
  loader->settings.units_per_metre = (float)fmin(level->layout.tile.x, level->layout.tile.y);
  return lks_index_tiles(loader, level);
}

void lks_close_tiled_level(lks_loader *loader) {
  if (!loader->tiled) return;
  lks_free_tiled_map(&loader->tiled->map);
  free(loader->tiled->entries.items);
  free(loader->tiled);
  loader->tiled = NULL;
}
