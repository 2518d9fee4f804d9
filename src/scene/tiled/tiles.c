#include "tiles.h"

#include <math.h>
#include <stdlib.h>

static int by_gid(const void *a, const void *b) {
  uint32_t x = ((const lks_tile_entry *)a)->gid, y = ((const lks_tile_entry *)b)->gid;
  return (x > y) - (x < y);
}

static bool index_tileset(lks_loader *loader, lks_list *entries, const json_t *set, double end) {
  const json_t *tiles = json_object_get(set, "tiles");
  double first = fmax(lks_number_at(set, "firstgid"), 1);
  for (size_t i = 0; i < json_array_size(tiles); i++) {
    const json_t *tile = json_array_get(tiles, i);
    double gid = first + lks_number_at(tile, "id");
    if (gid < first || gid >= end || gid > LKS_TILE_MASK) continue;
    lks_tile_entry *entry = lks_append(loader, entries, 1, sizeof *entry);
    if (!entry) return false;
    *entry = (lks_tile_entry){(uint32_t)gid, tile};
  }
  return true;
}

bool lks_index_tiles(lks_loader *loader, lks_tiled_level *level) {
  const json_t *sets = json_object_get(level->map.root, "tilesets");
  for (size_t i = 0; i < json_array_size(sets); i++) {
    const json_t *next = json_array_get(sets, i + 1);
    double end = next ? lks_number_at(next, "firstgid") : INFINITY;
    if (!index_tileset(loader, &level->entries, json_array_get(sets, i), end)) return false;
  }
  lks_tile_entry *entries = level->entries.items;
  if (entries) qsort(entries, level->entries.count, sizeof *entries, by_gid);
  for (size_t i = 1; entries && i < level->entries.count; i++)
    if (entries[i].gid == entries[i - 1].gid)
      return LKS_FAIL_IN(loader, level->map.path, 0, "a tileset describes its tile %.0f twice",
                         lks_number_at(entries[i].json, "id"));
  return true;
}

size_t lks_find_tile_entry(const lks_tiled_level *level, uint32_t gid) {
  const lks_tile_entry key = {.gid = gid & LKS_TILE_MASK}, *entries = level->entries.items;
  const lks_tile_entry *found =
      entries ? bsearch(&key, entries, level->entries.count, sizeof key, by_gid) : NULL;
  return found ? (size_t)(found - entries) : level->entries.count;
}

static const json_t *find_tileset(const json_t *sets, uint32_t gid) {
  size_t low = 0, high = json_array_size(sets);
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (lks_number_at(json_array_get(sets, middle), "firstgid") <= gid)
      low = middle;
    else
      high = middle;
  }
  return json_array_get(sets, low);
}

static lks_point size_or(lks_point size, lks_point otherwise) {
  return (lks_point){size.x > 0 ? size.x : otherwise.x, size.y > 0 ? size.y : otherwise.y};
}

lks_tile lks_tile_of(const lks_tiled_level *level, uint32_t gid) {
  lks_tile tile = {.flags = gid & ~LKS_TILE_MASK};
  tile.tileset = find_tileset(json_object_get(level->map.root, "tilesets"), gid & LKS_TILE_MASK);
  size_t index = lks_find_tile_entry(level, gid);
  if (index < level->entries.count)
    tile.json = ((const lks_tile_entry *)level->entries.items)[index].json;
  // In a collection, a tile has an image of its own, or a part of one.
  tile.size = size_or(lks_point_at(tile.tileset, "tilewidth", "tileheight"), level->layout.tile);
  tile.size = size_or(lks_point_at(tile.json, "imagewidth", "imageheight"), tile.size);
  tile.size = size_or(lks_point_at(tile.json, "width", "height"), tile.size);
  return tile;
}

// The image, fitted to a box of this size whose bottom left corner is (0, 0). It flips and turns
// about its middle, and the tileset's offset scales with it but does not flip.
static lks_frame fit_image(const lks_layout *layout, const lks_tile *tile, lks_point box) {
  lks_point scale = {box.x / tile->size.x, box.y / tile->size.y};
  if (lks_says(tile->tileset, "fillmode", "preserve-aspect-fit"))
    scale.x = scale.y = fmin(scale.x, scale.y);
  lks_frame frame = lks_stretch(scale.x, scale.y);
  lks_point offset =
      lks_along(frame, lks_point_at(json_object_get(tile->tileset, "tileoffset"), "x", "y"));
  bool is_hexagonal = layout->orientation == LKS_HEXAGONAL;
  bool is_diagonal = tile->flags & LKS_FLIPPED_DIAGONALLY;
  if (is_diagonal && !is_hexagonal) {
    frame = lks_within((lks_frame){{0, 1}, {1, 0}, {0, 0}}, frame);
    box = (lks_point){box.y, box.x};
  }
  frame = lks_within(
      lks_stretch(tile->flags & LKS_FLIPPED_X ? -1 : 1, tile->flags & LKS_FLIPPED_Y ? -1 : 1),
      frame);
  if (is_hexagonal)
    frame =
        lks_within(lks_turn(60 * is_diagonal + (tile->flags & LKS_TURNED_120 ? 120 : 0)), frame);
  frame.origin = lks_plus(offset, (lks_point){box.x / 2, -box.y / 2});
  return lks_within(frame, lks_shift((lks_point){-tile->size.x / 2, -tile->size.y / 2}));
}

lks_frame lks_frame_in_cell(const lks_layout *layout, const lks_tile *tile) {
  bool fits_grid = lks_says(tile->tileset, "tilerendersize", "grid");
  return fit_image(layout, tile, fits_grid ? layout->tile : tile->size);
}

// The point of the image that an object's position gives, in halves from its top left corner.
static int alignment_of(const lks_layout *layout, const json_t *tileset) {
  static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                      "right",   "bottomleft", "bottom",   "bottomright"};
  enum { BOTTOM_LEFT = 6, BOTTOM = 7 };
  for (int i = 0; i < (int)LKS_COUNT(names); i++)
    if (lks_says(tileset, "objectalignment", names[i])) return i;
  return layout->orientation == LKS_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
}

lks_frame lks_frame_as_object(const lks_layout *layout, const lks_tile *tile,
                              const json_t *object) {
  lks_point box = size_or(lks_point_at(object, "width", "height"), tile->size);
  int alignment = alignment_of(layout, tile->tileset), left = alignment % 3, up = alignment / 3;
  lks_frame frame = lks_turn(lks_number_at(object, "rotation"));
  frame.origin = lks_apply(layout->projection, lks_point_at(object, "x", "y"));
  frame = lks_within(frame, lks_shift((lks_point){-left * box.x / 2, (2 - up) * box.y / 2}));
  return lks_within(frame, fit_image(layout, tile, box));
}

const json_t *lks_tile_shapes(const json_t *tile) {
  return json_object_get(json_object_get(tile, "objectgroup"), "objects");
}

// In an isometric tileset, shapes are drawn on one cell of its grid, at the foot of the image.
lks_figure lks_tile_figure(const lks_tile *tile, const json_t *shape, lks_frame image) {
  const json_t *grid = json_object_get(tile->tileset, "grid");
  lks_frame projection = lks_stretch(1, 1);
  if (lks_says(grid, "orientation", "isometric")) {
    lks_point cell = size_or(lks_point_at(grid, "width", "height"), tile->size);
    projection = lks_isometric(cell, (lks_point){floor(cell.x / 2), tile->size.y - cell.y});
  }
  lks_figure figure = lks_figure_of(shape, projection);
  figure.frame = lks_within(image, figure.frame);
  return figure;
}
