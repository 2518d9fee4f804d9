// The hot loops, once for each instruction set.
//
// A kernel never decides a close case. It works in floats, with a margin for every rounding, and
// sorts its inputs into "yes", "no" and "too close to call". The same scalar code then settles the
// last of these for every instruction set, which is why all of them give the same answers. The
// scalar kernels, the reference, find everything too close to call.
#ifndef LK_KERNELS_H
#define LK_KERNELS_H

#include "geometry/discs.h"
#include "geometry/mesh.h"
#include "geometry/points.h"

typedef struct lk_solids lk_solids;
typedef struct lk_filter lk_filter;
typedef struct lk_nearby lk_nearby;
typedef struct lk_fan lk_fan;

// Positions and ids are read in whole blocks of this many.
enum { LK_NEAR_BLOCK = 32 };

// Set in the actor of a pick that is too close to call.
#define LK_UNSURE 0x80000000u

// Ranges and cones on the ground plane, as arrays of fields.
typedef struct lk_sectors {
  float x[LK_NEAR_BLOCK], y[LK_NEAR_BLOCK];
  // Of any length. With none, no cone counts.
  float facing_x[LK_NEAR_BLOCK], facing_y[LK_NEAR_BLOCK];
  float cos[LK_NEAR_BLOCK], near[LK_NEAR_BLOCK], reach[LK_NEAR_BLOCK]; // As in a fan.
} lk_sectors;

enum { LK_FEW_INDICES = 64, LK_PADDING = INT32_MAX };

typedef struct lk_kernels {
  lurk_simd simd;

  // Whether all the vectors are in bounds and, unless `side` is 0, have some x or some `side`.
  // It may say no when in doubt. With a yes, it has also filled `copy`, if there is one.
  bool (*are_plain)(const lurk_vec3 *vectors, uint32_t count, int side, lurk_vec3 *copy);

  // Whether ids, in whole blocks and at any alignment, go up one at a time from `first`. Their low
  // halves must not overflow.
  bool (*count_up)(const void *ids, uint32_t count, lurk_id first);

  // Lists the positions that are within their reach of some point, on the ground plane, and returns
  // how many. It may find more, but never one with a negative reach.
  uint32_t (*find_near)(const lurk_vec3 *positions, const float *reaches_squared, uint32_t count,
                        const lk_points *points, int side, uint32_t *near);

  // A bit for each of the first `count` sectors that holds some point. It may set more.
  uint32_t (*sift_sectors)(const lk_sectors *sectors, uint32_t count, const lk_points *points,
                           int side);

  // Readies 2D fans for the other kernels, and returns a box round their cones.
  lk_box (*aim_cones)(lk_fan *fans, uint32_t count);

  // Copies those points of a walk that are in the box. False if they might not fit.
  bool (*select_points)(const lk_points *from, lk_grid_walk walk, const lk_box *box, bool is_3d,
                        lk_points *to);

  // Appends to the picks, for each fan in turn, the points that are or may be in its range and
  // cone. The points must be sealed, and the fans no more than LK_MOST_FANS. Returns how many of
  // the fans there was room for.
  uint32_t (*pick_in_cones)(const lk_points *points, lk_fan *fans, uint32_t count,
                            lk_points *picks);

  // Null in the scalar kernels, as is the next, so that they walk the trees for every line.
  // Appends a 2D tree's items that meet the box. False if that would make more than `most`.
  bool (*collect_pieces)(const lk_tree *tree, const lk_box *box, uint32_t most, lk_nearby *nearby);

  // Drops the picks that nearby pieces block. The rest keep their points only if asked to.
  void (*cast_shadows)(const lk_solids *solids, lk_nearby *nearby, lk_fan *fans, uint32_t count,
                       const lk_points *picks, bool keeps_points);

  // Whether each of `count` wanted indices is among as many found. It may say no when in doubt.
  // Eight places past both lists are read, and those of `found` must hold LK_PADDING.
  bool (*has_all)(const uint32_t *found, const uint32_t *wanted, uint32_t count);

  // Sorts up to LK_FEW_INDICES distinct indices, which eight of LK_PADDING follow. It may also
  // write the place past the last.
  void (*sort_few)(const uint32_t *from, uint32_t count, uint32_t *to);

  // The lanes of a block that the line may meet.
  uint32_t (*sift_triangles)(const lk_block *block, lurk_line line);

  // For a line of some length.
  bool (*is_blocked)(const lk_solids *solids, const lk_filter *filter, lurk_line line);

  // For many lines in 3D, of any length. Line i has the filter at filters[i * filter_step].
  void (*test_lines)(const lk_solids *solids, const lk_filter *filters, size_t filter_step,
                     const lurk_line *lines, uint32_t count, bool *clear);

  // Lists the discs of a walk that are in focus and more urgent than the foresight, and returns how
  // many. It leaves no close case, since every instruction set gives the same bits.
  uint32_t (*find_urgent)(const lk_disc *discs, lk_grid_walk *walk, const lk_lookout *from,
                          const lk_urgent_discs *found);
} lk_kernels;

// Null if this build or this processor lacks them.
const lk_kernels *lk_find_kernels(lurk_simd simd);

extern const lk_kernels lk_scalar_kernels, lk_sse2_kernels, lk_avx2_kernels, lk_neon_kernels,
    lk_wasm_kernels;

#endif
