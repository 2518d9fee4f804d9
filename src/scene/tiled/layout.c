#include "layout.h"

#include <math.h>

lks_frame lks_isometric(lks_point tile, lks_point top) {
  double slope = tile.x / (2 * tile.y);
  return (lks_frame){{slope, 0.5}, {-slope, 0.5}, top};
}

// Tiled keeps the corners on whole pixels, by rounding halves down.
static bool read_stagger(lks_loader *loader, const lks_tiled_map *map, lks_layout *layout) {
  layout->staggers_x = lks_says(map->root, "staggeraxis", "x");
  layout->shifts_even = lks_says(map->root, "staggerindex", "even");
  double along = layout->staggers_x ? layout->tile.y : layout->tile.x;
  double across = layout->staggers_x ? layout->tile.x : layout->tile.y;
  if (layout->orientation == LKS_HEXAGONAL)
    layout->side = lks_number_at(map->root, "hexsidelength");
  layout->half_width = floor(along / 2);
  layout->tip = floor((across - layout->side) / 2);
  if (layout->side < 0 || layout->side > across)
    return LKS_FAIL_IN(loader, map->path, 0,
                       "\"hexsidelength\" must be from 0 to the tile's size of %.0f", across);
  return (along >= 2 && across >= 2) ||
         LKS_FAIL_IN(loader, map->path, 0, "staggered tiles must be 2 pixels or more each way");
}

static void make_frames(const json_t *root, lks_layout *layout) {
  lks_point tile = layout->tile;
  layout->projection = lks_stretch(1, 1);
  layout->lattice = lks_stretch(tile.x, tile.y);
  if (layout->orientation == LKS_ISOMETRIC) {
    lks_point top = {floor(lks_number_at(root, "height") * tile.x / 2), 0};
    layout->projection = lks_isometric(tile, top);
    layout->lattice = (lks_frame){{tile.x / 2, tile.y / 2}, {-tile.x / 2, tile.y / 2}, top};
  } else if (layout->orientation == LKS_OBLIQUE) {
    lks_point skew = lks_point_at(root, "skewx", "skewy");
    layout->projection = (lks_frame){{1, skew.y / tile.x}, {skew.x / tile.y, 1}, {0, 0}};
    layout->lattice = (lks_frame){{tile.x, skew.y}, {skew.x, tile.y}, {0, 0}};
  }
}

bool lks_read_layout(lks_loader *loader, const lks_tiled_map *map, lks_layout *layout) {
  static const char *const names[] = {"orthogonal", "isometric", "oblique", "staggered",
                                      "hexagonal"};
  const char *name = lks_text_at(map->root, "orientation");
  size_t index = 0;
  while (*name && index < LKS_COUNT(names) && !lks_same_words(name, names[index])) index++;
  if (index == LKS_COUNT(names))
    return LKS_FAIL_IN(loader, map->path, 0,
                       "the orientation must be orthogonal, isometric, oblique, staggered or "
                       "hexagonal, not \"%.40s\"",
                       name);
  *layout = (lks_layout){.orientation = (lks_orientation)index,
                         .tile = lks_point_at(map->root, "tilewidth", "tileheight")};
  if (layout->tile.x < 1 || layout->tile.y < 1)
    return LKS_FAIL_IN(loader, map->path, 0, "\"tilewidth\" and \"tileheight\" must be 1 or more");
  make_frames(map->root, layout);
  lks_frame f = layout->lattice;
  if (f.across.x * f.down.y == f.across.y * f.down.x)
    return LKS_FAIL_IN(loader, map->path, 0, "\"skewx\" and \"skewy\" leave the cells no area");
  return !lks_staggers(layout) || read_stagger(loader, map, layout);
}

static void box_hexagon(const lks_layout *layout, double place, double line, lks_point box[2]) {
  bool is_shifted = (fmod(line, 2) == 0) == layout->shifts_even;
  box[0] = (lks_point){(2 * place + is_shifted) * layout->half_width,
                       line * (layout->tip + layout->side)};
  box[1] = lks_plus(box[0], (lks_point){2 * layout->half_width, 2 * layout->tip + layout->side});
  for (int i = 0; i < 2 && layout->staggers_x; i++) box[i] = (lks_point){box[i].y, box[i].x};
}

void lks_box_cell(const lks_layout *layout, double column, double row, lks_point box[2]) {
  if (lks_staggers(layout)) {
    box_hexagon(layout, layout->staggers_x ? row : column, layout->staggers_x ? column : row, box);
    return;
  }
  lks_frame f = layout->lattice;
  lks_point centre = lks_apply(f, (lks_point){column + 0.5, row + 0.5});
  lks_point half = {(fabs(f.across.x) + fabs(f.down.x)) / 2,
                    (fabs(f.across.y) + fabs(f.down.y)) / 2};
  box[0] = (lks_point){centre.x - half.x, centre.y - half.y};
  box[1] = lks_plus(centre, half);
}

lks_point lks_cell_anchor(const lks_layout *layout, double column, double row) {
  if (layout->orientation == LKS_OBLIQUE)
    return lks_apply(layout->lattice, (lks_point){column, row + 1});
  lks_point box[2];
  lks_box_cell(layout, column, row, box);
  return (lks_point){box[0].x, box[1].y};
}
