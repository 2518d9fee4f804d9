// What a map's tilesets say about a tile, and where its image and collision shapes are drawn.
#ifndef LURK_SCENE_TILED_TILES_H
#define LURK_SCENE_TILED_TILES_H

#include "figures.h"

// A tile that its tileset describes.
typedef struct lks_tile_entry {
  uint32_t gid;
  const json_t *json;
} lks_tile_entry;

// A map with what it takes to place things on it.
typedef struct lks_tiled_level {
  lks_tiled_map map;
  lks_layout layout;
  lks_list entries; // Of lks_tile_entry, in order.
} lks_tiled_level;

typedef struct lks_tile {
  const json_t *tileset;
  const json_t *json; // Null if the tileset does not describe it.
  uint32_t flags;     // LKS_FLIPPED_X and the like.
  lks_point size;     // Of its image.
} lks_tile;

bool lks_index_tiles(lks_loader *loader, lks_tiled_level *level);

// The tile's place in `entries`, or their count if it has none. `gid` may have flags, here and
// below.
size_t lks_find_tile_entry(const lks_tiled_level *level, uint32_t gid);

lks_tile lks_tile_of(const lks_tiled_level *level, uint32_t gid);

// From the pixels of a tile's image to the screen, for a cell whose anchor is (0, 0).
lks_frame lks_frame_in_cell(const lks_layout *layout, const lks_tile *tile);

// The same for a tile object, before its layer's offset.
lks_frame lks_frame_as_object(const lks_layout *layout, const lks_tile *tile, const json_t *object);

// The list of objects that are drawn on a tile as its collision shapes, or null.
const json_t *lks_tile_shapes(const json_t *tile);

// The figure of one of those, where `image` puts the tile.
lks_figure lks_tile_figure(const lks_tile *tile, const json_t *shape, lks_frame image);

#endif
