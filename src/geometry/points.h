// Actors' points as arrays of fields, and a grid that sorts points by place.
#ifndef LK_POINTS_H
#define LK_POINTS_H

#include "base/array.h"
#include "geometry/space.h"

// Kernels may read and write up to eight places past the count.
typedef struct lk_points {
  float *x, *y, *z;
  uint32_t *layers, *actors;
  uint32_t count, capacity;
} lk_points;

// Makes room for `count`, and keeps nothing.
bool lk_points_reserve(lk_context *context, lk_points *points, uint32_t count);
void lk_points_release(lk_context *context, lk_points *points);

static inline lurk_vec3 lk_point_at(const lk_points *points, uint32_t i) {
  return lurk_xyz(points->x[i], points->y[i], points->z[i]);
}

static inline void lk_point_set(const lk_points *points, uint32_t i, lurk_vec3 at, uint32_t actor) {
  points->x[i] = at.x;
  points->y[i] = at.y;
  points->z[i] = at.z;
  points->actors[i] = actor;
}

static inline void lk_points_add(lk_points *points, lurk_vec3 at, uint32_t layers, uint32_t actor) {
  points->layers[points->count] = layers;
  lk_point_set(points, points->count++, at, actor);
}

// Fills the eight places past the count with points that no range reaches.
static inline void lk_points_seal(const lk_points *points) {
  for (uint32_t i = 0; i < 8; i++) points->x[(size_t)points->count + i] = 1e15f;
}

// Square cells on the ground plane. The grid wraps round in both directions, so its size depends on
// the number of points and not on how far apart they are. A cell may hold distant points too.
typedef struct lk_grid {
  lk_indices order;  // The points' indices, by cell, row after row.
  lk_indices starts; // Where each cell begins in that order.
  lk_indices cells;  // Each point's cell.
  double cells_per_unit;
  uint32_t columns, rows; // Powers of two.
  int side;
} lk_grid;

// Makes sure that building over `count` points, or fewer, allocates nothing.
bool lk_grid_reserve(lk_context *context, lk_grid *grid, uint32_t count);
bool lk_grid_build(lk_context *context, lk_grid *grid, lk_space space, const lurk_vec3 *points,
                   uint32_t count, float cell_size);
void lk_grid_release(lk_context *context, lk_grid *grid);

// Walks the stretches of the order that hold every point in a box, each point at most once.
typedef struct lk_grid_walk {
  const lk_grid *grid;
  uint32_t column, width, row, rows_left;
  bool wrapped;
  uint32_t begin, end; // The current stretch.
} lk_grid_walk;

lk_grid_walk lk_grid_search(const lk_grid *grid, lk_box box);

// The same for a square on the ground plane, which reaches at least so far from its middle.
lk_grid_walk lk_grid_search_round(const lk_grid *grid, float x, float y, float reach);

static inline bool lk_grid_next(lk_grid_walk *walk) {
  if (walk->rows_left == 0) return false;
  const lk_grid *grid = walk->grid;
  const uint32_t *row = grid->starts.at + (size_t)(walk->row & (grid->rows - 1)) * grid->columns;
  uint32_t end = walk->column + walk->width;
  walk->begin = row[walk->wrapped ? 0 : walk->column];
  walk->end = row[walk->wrapped ? end - grid->columns : LK_MIN(end, grid->columns)];
  walk->wrapped = !walk->wrapped && end > grid->columns;
  walk->row += !walk->wrapped;
  walk->rows_left -= !walk->wrapped;
  return true;
}

#endif
