// A tile grid, held as rectangles of solid tiles.
#ifndef LK_TILES_H
#define LK_TILES_H

#include "base/array.h"
#include "geometry/crossing.h"
#include "geometry/space.h"

// From corner (left, top) up to corner (right, bottom).
typedef struct lk_patch {
  uint32_t left, top, right, bottom;
} lk_patch;

typedef struct lk_tiles {
  LK_ARRAY(lk_patch) patches;
  lk_frame frame;
  float cell_width, cell_depth;
} lk_tiles;

// Covers the solid tiles with patches. False if memory ran out.
bool lk_tiles_merge(lk_context *context, lk_tiles *tiles, const uint8_t *cells, uint32_t columns,
                    uint32_t rows);

// A patch's four corners in the world. Returns how far its sides may stray from the straight lines
// between them, since each tile's corners are rounded by themselves.
float lk_patch_corners(const lk_tiles *tiles, uint32_t index, lurk_vec3 corners[4]);

bool lk_meets_patch(lurk_line line, const lk_tiles *tiles, uint32_t index, lk_crossing *first);

#endif
