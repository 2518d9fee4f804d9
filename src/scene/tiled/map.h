// A Tiled map as it has been read, whichever of its formats it and its parts were saved in.
#ifndef LURK_SCENE_TILED_MAP_H
#define LURK_SCENE_TILED_MAP_H

#include "text/files.h"

// The top four bits of a cell, and of an object's "gid".
#define LKS_FLIPPED_X 0x80000000u
#define LKS_FLIPPED_Y 0x40000000u
#define LKS_FLIPPED_DIAGONALLY 0x20000000u // On a hexagonal map, turned by 60 degrees.
#define LKS_TURNED_120 0x10000000u
#define LKS_TILE_MASK 0x0FFFFFFFu

enum { LKS_DEEPEST_GROUP = 64 };

// A rectangle of a tile layer's cells, row after row. 0 is empty.
typedef struct lks_chunk {
  int32_t x, y;
  uint32_t columns, rows;
  uint32_t *cells;
} lks_chunk;

// `root` has the keys of Tiled's JSON format, with every number a real of a sane size, and with
// these differences:
//
// - Each of "tilesets" is whole, in order of "firstgid". They include those that only a template
//   names. Every cell and "gid" belongs to one of them, but may lie past its "tilecount".
// - Templates have been applied, so an object holds all its own keys and properties.
// - A layer's, tile's or object's class is always under "class". A layer's "type" is its sort.
// - "properties" is an object from names to values, and a class's value is such an object too. A
//   reference to an object is {"object": ID}, but within a class it is a bare number. A
//   property's number may be of any finite size.
// - A tile layer has no "data". Its "chunks" is a list of indexes into `chunks`.
// - A key is left out where it has its usual value: 0, false or "", or true for "visible". The
//   lists "layers", "objects", "chunks", "tilesets" and "tiles" are always there.
// - Keys that bear only on drawing or editing are left out, and so are a layer's "width" and
//   "height". "tiles" is in order of "id", and lacks the tiles that have nothing else.
typedef struct lks_tiled_map {
  const char *path;
  json_t *root;
  lks_list chunks; // Of lks_chunk.
} lks_tiled_map;

// Whether JSON is Tiled's and not a scene. It builds no tree, which only the reader's limits bound.
bool lks_is_tiled_json(lks_span text);

// Free the map even after a failure.
bool lks_read_tiled_map(lks_loader *loader, const char *path, lks_tiled_map *map);
void lks_free_tiled_map(lks_tiled_map *map);

#endif
