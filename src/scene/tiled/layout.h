// Where Tiled draws the cells of a map, in pixels with y down.
#ifndef LURK_SCENE_TILED_LAYOUT_H
#define LURK_SCENE_TILED_LAYOUT_H

#include "map.h"
#include "plane.h"

typedef enum lks_orientation {
  LKS_ORTHOGONAL,
  LKS_ISOMETRIC,
  LKS_OBLIQUE,
  LKS_STAGGERED,
  LKS_HEXAGONAL
} lks_orientation;

typedef struct lks_layout {
  lks_orientation orientation;
  lks_point tile;       // The map's tile size.
  lks_frame projection; // From the coordinates that objects are saved in.
  lks_frame lattice;    // From columns and rows to cells' corners, unless the map staggers.

  // If it staggers, a cell is a hexagon, and a diamond is one whose `side` is 0. Cells lie side by
  // side in lines, which are columns if `staggers_x` and otherwise rows.
  bool staggers_x, shifts_even;
  double half_width; // Of a cell, along its line.
  double tip, side;  // Across its line, a cell is a tip, a side and another tip.
} lks_layout;

bool lks_read_layout(lks_loader *loader, const lks_tiled_map *map, lks_layout *layout);

static inline bool lks_staggers(const lks_layout *layout) {
  return layout->orientation == LKS_STAGGERED || layout->orientation == LKS_HEXAGONAL;
}

// The top left and bottom right of the box round a cell.
void lks_box_cell(const lks_layout *layout, double column, double row, lks_point box[2]);

// Where the bottom left corner of a cell's image goes.
lks_point lks_cell_anchor(const lks_layout *layout, double column, double row);

// From the pixels of an isometric grid's objects to the screen, with the grid's top corner at
// `top`.
lks_frame lks_isometric(lks_point tile, lks_point top);

// A missing number is 0, and missing text is "".
static inline double lks_number_at(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

static inline lks_point lks_point_at(const json_t *object, const char *x, const char *y) {
  return (lks_point){lks_number_at(object, x), lks_number_at(object, y)};
}

static inline const char *lks_text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static inline bool lks_says(const json_t *object, const char *key, const char *words) {
  return lks_same_words(lks_text_at(object, key), words);
}

#endif
