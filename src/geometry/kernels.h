// The hot loops, once for each instruction set.
//
// A kernel never decides a close case. It works in floats, with a margin for every rounding, and
// sorts its inputs into "yes", "no" and "too close to call". The same scalar code then settles the
// last of these for every instruction set, which is why all of them give the same answers. The
// scalar kernels, the reference, find everything too close to call.
#ifndef LK_KERNELS_H
#define LK_KERNELS_H

#include "geometry/mesh.h"
#include "geometry/points.h"

typedef struct lk_solids lk_solids;
typedef struct lk_filter lk_filter;
typedef struct lk_nearby lk_nearby;
typedef struct lk_fan lk_fan;

// Range and cone as a filter. Squared distances allow for rounding, each in its safe direction.
typedef struct lk_cone {
  lurk_vec3 eye, direction; // The direction is of unit length.
  lurk_vec3 weights;        // 1 for each axis that counts, and 0 for one that does not.
  float edge;               // cos * |cos| of half the angle, or -2 for no cone at all.
  float near_squared;       // Within this nothing is certain.
  float sure_squared;       // Within this a point is in range.
  float reach_squared;      // Beyond this it is not.
  uint32_t layers, skipped_actor;
} lk_cone;

// Set in a pick that is too close to call.
#define LK_UNSURE 0x80000000u

typedef struct lk_kernels {
  lurk_simd simd;

  // Whether all the vectors are in bounds and, unless `side` is 0, have some x or some `side`.
  // It may say no when in doubt.
  bool (*are_plain)(const lurk_vec3 *vectors, uint32_t count, int side);

  // Sets a bit in `near` for each position that is within its reach of some point, on the ground
  // plane. A negative reach finds nothing. It may find more.
  void (*find_near)(const lurk_vec3 *positions, const float *reaches_squared, uint32_t count,
                    const lk_points *points, int side, uint8_t *near);

  // Appends those points from `begin` up to `end` that are in the box.
  void (*select_points)(const lk_points *from, uint32_t begin, uint32_t end, const lk_box *box,
                        lk_points *to);

  // Lists the indices of the points that are, or may be, in the cone, and returns how many.
  // *unsure says whether any has LK_UNSURE set.
  uint32_t (*pick_in_cone)(const lk_points *points, const lk_cone *cone, uint32_t *picks,
                           bool *unsure);

  // Appends a 2D tree's items that meet the box. False if that would make more than `most`.
  bool (*collect_pieces)(const lk_tree *tree, const lk_box *box, uint32_t most, lk_nearby *nearby);

  // Drops the picks that nearby pieces block, and returns how many are left.
  uint32_t (*cast_shadows)(const lk_solids *solids, lk_nearby *nearby, const lk_fan *fan,
                           uint32_t *picks, uint32_t count);

  // The lanes of a block that the line may meet.
  uint32_t (*sift_triangles)(const lk_block *block, lurk_line line);

  // For a line of some length.
  bool (*is_blocked)(const lk_solids *solids, const lk_filter *filter, lurk_line line);
} lk_kernels;

// Null if this build or this processor lacks them.
const lk_kernels *lk_find_kernels(lurk_simd simd);

extern const lk_kernels lk_scalar_kernels, lk_sse2_kernels, lk_avx2_kernels, lk_neon_kernels;

#endif
