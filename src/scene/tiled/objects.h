// Walks over a map's layers and objects, in the order of the file, hidden or not.
#ifndef LURK_SCENE_TILED_OBJECTS_H
#define LURK_SCENE_TILED_OBJECTS_H

#include "tiles.h"

typedef struct lks_layer {
  const json_t *json;
  const struct lks_layer *group; // That it is in, or null.
  lks_point offset;              // With those of its groups.
  unsigned depth;                // How many groups it is in.
} lks_layer;

typedef struct lks_object {
  const json_t *json;
  const lks_layer *layer;
  const char *class_name; // Its own, else its tile's, else "".
  lks_figure figure;      // In the level's pixels. A tile object's is the rectangle of its image.
  lks_tile tile;          // All zero unless it is a tile object.
} lks_object;

// A visitor stops the walk by returning false. What it is given lasts only for the call.
typedef bool lks_layer_fn(void *context, const lks_layer *layer);
typedef bool lks_object_fn(void *context, const lks_object *object);

// A group comes before what is in it.
bool lks_walk_layers(const lks_tiled_level *level, lks_layer_fn *visit, void *context);

bool lks_walk_objects(const lks_tiled_level *level, lks_object_fn *visit, void *context);

// Reads the map into `loader->tiled`, and makes a tile a metre. Close it even after a failure.
bool lks_open_tiled_level(lks_loader *loader, const char *path);
void lks_close_tiled_level(lks_loader *loader);

#endif
