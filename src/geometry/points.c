#include "geometry/points.h"

#include <string.h>

bool lk_points_reserve(lk_context *context, lk_points *points, uint32_t count) {
  points->count = 0;
  if (points->x && count <= points->capacity) return true;
  size_t room = ((size_t)count + count / 2 + 256) / 8 * 8, stride = room + 8;
  float *fields = lk_allocate_zeroed(context, stride, 5 * sizeof(float));
  if (!fields) return false;
  lk_release(context, points->x);
  *points = (lk_points){.x = fields,
                        .y = fields + stride,
                        .z = fields + 2 * stride,
                        .layers = (uint32_t *)(fields + 3 * stride),
                        .actors = (uint32_t *)(fields + 4 * stride),
                        .capacity = (uint32_t)room};
  return true;
}

void lk_points_release(lk_context *context, lk_points *points) {
  lk_release(context, points->x);
  *points = (lk_points){0};
}

// Never decreases as the coordinate grows, which is all that a search relies on. The offset makes
// the cast round down.
static int64_t cell_of(const lk_grid *grid, float coordinate) {
  return (int64_t)(coordinate * grid->cells_per_unit + 0x1p48);
}

static uint32_t power_of_two_over(int64_t value, uint32_t most) {
  uint32_t power = 1;
  while (power <= value && power < most) power *= 2;
  return power;
}

static uint32_t most_cells(uint32_t count) {
  return power_of_two_over((int64_t)count + 63, 1u << 28);
}

bool lk_grid_reserve(lk_context *context, lk_grid *grid, uint32_t count) {
  return lk_reserve(context, grid->order, count + 1) &&
         lk_reserve(context, grid->cells, count + 1) &&
         lk_reserve(context, grid->starts, most_cells(count) + 2);
}

// Covers the points without wrapping, if a few cells to a point are enough for that. A sample of
// them will do, since only speed depends on it.
static void choose_size(lk_grid *grid, const lurk_vec3 *points, uint32_t count) {
  uint32_t most = most_cells(count);
  lk_box box = count ? lk_empty_box() : lk_box_at(lurk_xy(0, 0));
  for (uint32_t i = 0; i < count; i += count / 256 + 1) lk_box_join(&box, lk_box_at(points[i]));
  grid->columns = power_of_two_over(cell_of(grid, box.max[0]) - cell_of(grid, box.min[0]), most);
  grid->rows = power_of_two_over(
      cell_of(grid, box.max[grid->side]) - cell_of(grid, box.min[grid->side]), most);
  while ((uint64_t)grid->columns * grid->rows > most)
    *(grid->columns > grid->rows ? &grid->columns : &grid->rows) /= 2;
}

bool lk_grid_build(lk_context *context, lk_grid *grid, lk_space space, const lurk_vec3 *points,
                   uint32_t count, float cell_size) {
  if (!lk_grid_reserve(context, grid, count)) return false;
  grid->side = space.side;
  grid->cells_per_unit = 1.0 / LK_MAX(cell_size, 1e-4f);
  choose_size(grid, points, count);

  // A counting sort. Counts go in two places on, so that filling leaves each cell's start in place.
  const lk_grid shape = *grid;
  uint32_t *starts = shape.starts.at, cell_count = shape.columns * shape.rows;
  memset(starts, 0, (cell_count + 2) * sizeof *starts);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t column = (uint32_t)cell_of(&shape, points[i].x) & (shape.columns - 1);
    float side = shape.side == 1 ? points[i].y : points[i].z;
    uint32_t row = (uint32_t)cell_of(&shape, side) & (shape.rows - 1);
    starts[(shape.cells.at[i] = row * shape.columns + column) + 2]++;
  }
  for (uint32_t i = 2, sum = 0; i < cell_count + 2; i++) starts[i] = sum += starts[i];
  for (uint32_t i = 0; i < count; i++) shape.order.at[starts[shape.cells.at[i] + 1]++] = i;
  return true;
}

void lk_grid_release(lk_context *context, lk_grid *grid) {
  lk_release_array(context, grid->order);
  lk_release_array(context, grid->starts);
  lk_release_array(context, grid->cells);
}

static inline lk_grid_walk walk_of_rectangle(const lk_grid *grid, float low_x, float low_y,
                                             float high_x, float high_y) {
  // No point is farther out than this, and a cell number beyond it could overflow.
  const float edge = 8 * LURK_MAX_COORDINATE;
  int64_t column = cell_of(grid, LK_MAX(low_x, -edge)), row = cell_of(grid, LK_MAX(low_y, -edge));
  int64_t width = cell_of(grid, LK_MIN(high_x, edge)) - column + 1;
  int64_t height = cell_of(grid, LK_MIN(high_y, edge)) - row + 1;
  return (lk_grid_walk){.grid = grid,
                        .column =
                            width < grid->columns ? (uint32_t)column & (grid->columns - 1) : 0,
                        .width = (uint32_t)LK_MIN(width, grid->columns),
                        .row = (uint32_t)row,
                        .rows_left = (uint32_t)LK_MIN(height, grid->rows)};
}

lk_grid_walk lk_grid_search(const lk_grid *grid, lk_box box) {
  return walk_of_rectangle(grid, box.min[0], box.min[grid->side], box.max[0], box.max[grid->side]);
}

lk_grid_walk lk_grid_search_round(const lk_grid *grid, float x, float y, float reach) {
  reach += (reach + fabsf(x) + fabsf(y)) * 1e-6f;
  return walk_of_rectangle(grid, x - reach, y - reach, x + reach, y + reach);
}
