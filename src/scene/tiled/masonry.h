// What the parts that make a map's walls share. They run twice: first only to count, so that a map
// with too many walls is refused before they take any memory.
#ifndef LURK_SCENE_TILED_MASONRY_H
#define LURK_SCENE_TILED_MASONRY_H

#include "markings.h"

// What a tileset says about the walls of one tile.
typedef struct lks_tile_walls {
  int verdict;
  size_t first, count; // Its collision shapes, in `figures`.
} lks_tile_walls;

typedef struct lks_masonry {
  lks_loader *loader;
  const lks_tiled_level *level;
  lks_markings markings;
  lks_tile_walls *tiles; // For each of the level's entries, and then for any other tile.
  lks_list figures;      // Of lks_figure, in the pixels of their tiles' images.
  lks_list points;       // Scratch, for one solid.
  lurk_solid_def blank;
  double grain; // A float holds every multiple of this within the map's cells.
  bool is_counting;
  size_t allowed_cells; // The size of map whose limits hold.
  size_t solid_count;
  size_t piece_count; // A polygon's edges, a grid's rectangles, and other shapes whole.
  uint32_t solid_counts[LKS_MAX_MARKINGS];
} lks_masonry;

// What a solid is called: `name`, then `what` and its numbers if `what` is given.
typedef struct lks_label {
  const char *name;
  const char *what;
  int number_count;
  double numbers[2];
  int marking; // Or LKS_UNMARKED.
} lks_label;

// Also judges the tiles. End it even after a failure.
bool lks_begin_masonry(lks_masonry *m, lks_loader *loader, const lks_node *walls);
void lks_end_masonry(lks_masonry *m);

const lks_tile_walls *lks_walls_of_tile(const lks_masonry *m, uint32_t gid);

// One of a tile's collision shapes, where `image` puts the tile.
lks_figure lks_shape_of_tile(const lks_masonry *m, size_t index, lks_frame image);

bool lks_lay_solid(lks_masonry *m, const lurk_solid_def *def, const lks_label *label);
bool lks_lay_figure(lks_masonry *m, const lks_figure *figure, const lks_label *label);
bool lks_lay_tile_shapes(lks_masonry *m, const lks_tile_walls *tile, lks_frame image,
                         const lks_label *label);

// A rectangle of one layer's cells. A mark is 0, or 1 more than the marking that fills the cell.
typedef struct lks_marks {
  const char *name;
  lks_point offset;
  int64_t x, y;
  size_t columns, rows;
  uint8_t *marks;
} lks_marks;

// Merges the filled cells into few solids. It uses up the marks.
bool lks_lay_blocks(lks_masonry *m, const lks_marks *area);

bool lks_lay_cells(lks_masonry *m, const lks_layer *layer);

// A tile layer's chunk, or null past the last.
const lks_chunk *lks_chunk_of(const lks_tiled_level *level, const lks_layer *layer, size_t index);

#endif
