#include "geometry/tiles.h"

#include <string.h>

enum { LONGEST_SIDE = 32 };

static bool is_solid_run(const uint8_t *cells, uint32_t count) {
  return memchr(cells, 0, count) == NULL;
}

// Takes the widest run from a tile, then as many rows of it as are solid, and clears them.
static lk_patch take_patch(uint8_t *cells, uint32_t columns, uint32_t rows, uint32_t left,
                           uint32_t top) {
  uint8_t *corner = cells + (size_t)top * columns + left;
  uint32_t width = 1, height = 0;
  while (width < LONGEST_SIDE && left + width < columns && corner[width]) width++;
  for (; height < LONGEST_SIDE && top + height < rows; height++) {
    uint8_t *run = corner + (size_t)height * columns;
    if (!is_solid_run(run, width)) break;
    memset(run, 0, width);
  }
  return (lk_patch){left, top, left + width, top + height};
}

bool lk_tiles_merge(lk_context *context, lk_tiles *tiles, const uint8_t *cells, uint32_t columns,
                    uint32_t rows) {
  uint8_t *left = lk_duplicate(context, cells, (size_t)columns * rows, 1);
  bool fits = left != NULL;
  for (uint32_t j = 0; j < rows && fits; j++) {
    for (uint32_t i = 0; i < columns && fits; i++) {
      if (!left[(size_t)j * columns + i]) continue;
      fits = lk_reserve_more(context, tiles->patches, 1);
      if (fits) lk_push(tiles->patches, take_patch(left, columns, rows, i, j));
    }
  }
  lk_release(context, left);
  return fits;
}

static lurk_vec3 corner_at(const lk_tiles *tiles, uint32_t i, uint32_t j) {
  lk_vec local = {(double)i * tiles->cell_width, (double)j * tiles->cell_depth, 0};
  return lk_frame_apply(&tiles->frame, local);
}

static void corners_of(const lk_tiles *tiles, lk_patch patch, lurk_vec3 corners[4]) {
  corners[0] = corner_at(tiles, patch.left, patch.top);
  corners[1] = corner_at(tiles, patch.right, patch.top);
  corners[2] = corner_at(tiles, patch.right, patch.bottom);
  corners[3] = corner_at(tiles, patch.left, patch.bottom);
}

float lk_patch_corners(const lk_tiles *tiles, uint32_t index, lurk_vec3 corners[4]) {
  corners_of(tiles, tiles->patches.at[index], corners);
  // Square to the axes, a side's corners all round to the same straight line.
  if (tiles->frame.x.x == 0 || tiles->frame.x.y == 0) return 0;
  double largest = 0;
  for (int i = 0; i < 4; i++)
    largest = LK_MAX(largest, LK_MAX(fabsf(corners[i].x), fabsf(corners[i].y)));
  double cancelled = fabs(tiles->frame.origin.x) + fabs(tiles->frame.origin.y);
  return (float)(2e-7 * largest + 1e-14 * cancelled) + FLT_MIN;
}

static bool meets_outline(lurk_line line, const lk_tiles *tiles, lk_patch patch,
                          lk_crossing *first) {
  lurk_vec3 outline[4 * LONGEST_SIDE];
  uint32_t count = 0, i = patch.left, j = patch.top;
  for (; i < patch.right; i++) outline[count++] = corner_at(tiles, i, j);
  for (; j < patch.bottom; j++) outline[count++] = corner_at(tiles, i, j);
  for (; i > patch.left; i--) outline[count++] = corner_at(tiles, i, j);
  for (; j > patch.top; j--) outline[count++] = corner_at(tiles, i, j);
  return lk_meets_polygon(line, outline, count, first);
}

static bool meets_each_tile(lurk_line line, const lk_tiles *tiles, lk_patch patch,
                            lk_crossing *first) {
  bool met = false;
  for (uint32_t j = patch.top; j < patch.bottom; j++)
    for (uint32_t i = patch.left; i < patch.right; i++)
      met |= meets_outline(line, tiles, (lk_patch){i, j, i + 1, j + 1}, first);
  return met;
}

bool lk_meets_patch(lurk_line line, const lk_tiles *tiles, uint32_t index, lk_crossing *first) {
  lurk_vec3 corners[4];
  float stray = lk_patch_corners(tiles, index, corners);
  if (stray == 0) return lk_meets_polygon(line, corners, 4, first);
  // Tiles hardly larger than the rounding can fold over each other, and past the patch's outline.
  if (LK_MIN(tiles->cell_width, tiles->cell_depth) < 8 * stray)
    return meets_each_tile(line, tiles, tiles->patches.at[index], first);
  return meets_outline(line, tiles, tiles->patches.at[index], first);
}
