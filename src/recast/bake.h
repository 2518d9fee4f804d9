// The stages of a 3D bake, and what they share.
//
// The level's triangles are gathered, and a grid of voxels is laid over them and cut into tiles.
// Recast finds the patches of ground in each tile. Those are settled on the true surface and
// become the polygons of one navmesh, which welds the tiles together.
//
// Points are kept with y up. A world whose up is z has its y and z swapped, coming and going.
#ifndef LKR_BAKE_H
#define LKR_BAKE_H

#include "cover.h"

#include <lurk/recast.h>
#include <lurk/world.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define LKR_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define LKR_PRINTF(at)
#endif

// Returns from the caller unless the status is LURK_OK.
#define LKR_TRY(call)                                                                              \
  do {                                                                                             \
    lurk_status tried = (call);                                                                    \
    if (tried != LURK_OK) return tried;                                                            \
  } while (0)

#define LKR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LKR_MAX(a, b) ((a) > (b) ? (a) : (b))

// An array that grows, in the world's memory. All zero is empty.
#define LKR_LIST(type)                                                                             \
  struct {                                                                                         \
    type *at;                                                                                      \
    uint32_t count, capacity;                                                                      \
  }

// The width of a tile in voxels, without its borders.
enum { LKR_TILE = 256 };

typedef struct lkr_vec {
  double x, y, z;
} lkr_vec;

typedef struct lkr_box {
  lkr_vec min, max;
} lkr_box;

// A run of the level's triangles that bounds a filled, convex solid.
typedef struct lkr_filling {
  lkr_box box;
  uint32_t first, count;
} lkr_filling;

typedef struct lkr_grid {
  lkr_rules rules;
  lkr_vec origin; // The low corner of the first tile, within its border.
  double voxel;
  double spacing;   // Of floats, at its farthest corner.
  int width, depth; // In voxels.
} lkr_grid;

typedef struct lkr_tile {
  int x, z;         // Where tile space begins in the grid.
  int width, depth; // With both borders.
} lkr_tile;

typedef struct lkr_range {
  float low, high;
} lkr_range;

typedef LKR_LIST(uint32_t) lkr_indices;

typedef struct lkr_bake {
  lurk_world *world;
  lurk_world_def host;
  lurk_bake_def def;
  double steepest; // The most that ground may rise for each unit across.

  LKR_LIST(lurk_id) solids;
  LKR_LIST(lurk_triangle) triangles;
  LKR_LIST(lkr_filling) fillings;
  lkr_grid grid;

  // For the tile in hand.
  lkr_indices in_row, in_tile;    // The triangles whose boxes reach it.
  LKR_LIST(lurk_triangle) ground; // Those that are not steep, cut to it and in its space.
  LKR_LIST(lkr_range) columns;
  lkr_indices next_in_bucket;
  LKR_LIST(float) surfaces;

  // The polygons so far, in the world.
  LKR_LIST(lurk_vec3) vertices;
  lkr_indices indices, corner_counts;
} lkr_bake;

// support.c

lurk_status lkr_fail(lkr_bake *bake, lurk_status status, const char *format, ...) LKR_PRINTF(3);
lurk_status lkr_out_of_memory(lkr_bake *bake);

// Makes room for `more` items past the list's count.
#define lkr_reserve(bake, list, more)                                                              \
  lkr_grow(bake, &(list).at, &(list).capacity, (uint64_t)(list).count + (more), sizeof *(list).at)
#define lkr_push(list, item) ((list).at[(list).count++] = (item))
#define lkr_release(bake, list) lkr_free(bake, (list).at, (list).capacity * sizeof *(list).at)

lurk_status lkr_grow(lkr_bake *bake, void *pointer, uint32_t *capacity, uint64_t wanted,
                     size_t size);
void lkr_free(lkr_bake *bake, void *memory, size_t size);

// geometry.c

// From the world's axes to the bake's, or back.
lurk_vec3 lkr_upright(const lkr_bake *bake, lurk_vec3 point);

// Of any length.
lkr_vec lkr_normal(const lurk_triangle *triangle);

lkr_box lkr_empty_box(void);
lkr_box lkr_box_of(const lurk_triangle *triangle);
void lkr_join(lkr_box *box, lkr_box other);

// The height of the triangle over a place, if it is there or within `slack` of it.
bool lkr_height_at(const lurk_triangle *triangle, double x, double z, double slack, double *height);

// level.c

lurk_status lkr_gather_level(lkr_bake *bake);
bool lkr_is_steep(const lkr_bake *bake, const lurk_triangle *triangle);

// grid.c

lurk_status lkr_plan_grid(lkr_bake *bake);

// Calls `visit` for each tile that may have ground, with bake->in_tile filled, until one fails.
typedef lurk_status lkr_visit_fn(lkr_bake *bake, lkr_tile tile, void *context);
lurk_status lkr_visit_tiles(lkr_bake *bake, lkr_visit_fn *visit, void *context);

// What the tile covers, with its borders.
lkr_box lkr_tile_box(const lkr_grid *grid, lkr_tile tile);

// raster.c

// Also fills bake->ground.
lurk_status lkr_rasterize(lkr_bake *bake, lkr_tile tile, lkr_voxels *voxels);

// settle.c

// Moves points from the tops of voxels to the surface of bake->ground.
lurk_status lkr_settle(lkr_bake *bake, lurk_vec3 *points, uint32_t count);

// stretch.c

// The part of the tile in hand that stands for all of it. It begins at the same corner.
lkr_tile lkr_shorten_tile(const lkr_bake *bake, lkr_tile tile);
void lkr_stretch(const lkr_bake *bake, lkr_tile part, lkr_tile whole, lurk_vec3 *points,
                 uint32_t count);

// polygons.c

lurk_status lkr_add_patch(lkr_bake *bake, lkr_tile tile, lkr_patch patch);

#endif
