// The kernels, written once against eight lanes. Include a set of lanes first.
#ifndef LK_KERNELS_ALL_H
#define LK_KERNELS_ALL_H

#include "geometry/fans.h"

#include <string.h>

#define ALL_LANES 0xFFu

static const uint32_t in_order[LK_WIDE] = {0, 1, 2, 3, 4, 5, 6, 7};

#if defined(__GNUC__)
#define LK_STAGE LK_KERNEL __attribute__((noinline))
#else
#define LK_STAGE static __declspec(noinline)
#endif

LK_LANES f8 f8_sign(f8 v) { return f8_and(v, f8_all(-0.0f)); }
LK_LANES f8 f8_abs(f8 v) { return f8_and_not(v, f8_all(-0.0f)); }

// A loop whose every pass is one long chain of dependent steps fills the processor's queue and
// crawls. So the kernels test a stretch of this many eights first, and then pack those that passed.
enum { STRETCH = 32 };

// The lanes that hold items, when `left` items remain.
LK_LANES uint32_t lanes_in(size_t left) {
  static const uint8_t masks[] = {0, 1, 3, 7, 15, 31, 63, 127, ALL_LANES}; // A shift gets a branch.
  return masks[LK_MIN(left, LK_WIDE)];
}

// Four columns of the chosen rows, from a table whose rows are `stride` floats long.
LK_LANES void load_columns(const float *table, size_t stride, const uint32_t rows[LK_WIDE],
                           f8 columns[4]) {
  f8 pairs[4];
  LK_UNROLL
  for (size_t i = 0; i < 4; i++)
    pairs[i] = f8_load_halves(table + stride * rows[i], table + stride * rows[i + 4]);
  f8_transpose(pairs, columns);
}

LK_LANES void store_columns(float *table, size_t stride, const uint32_t rows[LK_WIDE],
                            const f8 columns[4]) {
  f8 pairs[4];
  f8_transpose(columns, pairs);
  LK_UNROLL
  for (size_t i = 0; i < 4; i++)
    f8_store_halves(table + stride * rows[i], table + stride * rows[i + 4], pairs[i]);
}

#include "geometry/kernels/cones.h"
#include "geometry/kernels/gates.h"
#include "geometry/kernels/indices.h"
#include "geometry/kernels/nearby.h"
#include "geometry/kernels/shadows.h"
#include "geometry/kernels/traverse.h"
#include "geometry/kernels/urgent.h"

#include "geometry/kernels/casting.h"
#include "geometry/kernels/convoy.h"

#define LK_ALL_KERNELS(which)                                                                      \
  {                                                                                                \
    .simd = (which), .are_plain = are_plain, .count_up = count_up, .find_near = find_near,         \
    .sift_sectors = sift_sectors, .aim_cones = aim_cones, .select_points = select_points,          \
    .pick_in_cones = pick_in_cones, .collect_pieces = collect_pieces,                              \
    .cast_shadows = cast_shadows, .has_all = has_all, .sort_few = sort_few,                        \
    .sift_triangles = sift_triangles, .is_blocked = is_blocked, .test_lines = test_in_convoy,      \
    .find_urgent = find_urgent,                                                                    \
  }

#endif
