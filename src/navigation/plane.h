// Points on the ground plane.
//
// A navmesh's corners are pegs on an integer grid, so that its shape rests on exact tests. Every
// part of a peg is within LK_GRID_REACH, which keeps a cross product within 64 bits.
#ifndef LK_PLANE_H
#define LK_PLANE_H

#include "base/array.h"
#include "geometry/space.h"

enum {
  LK_GRID_BITS = 27,
  LK_GRID_REACH = 1 << LK_GRID_BITS,
  // How far solids are grown, in grid steps. It outweighs every error together: 0.71 for each of
  // rounding and snapping, 2.5 for a walk's slack, and 5.7 for the float that holds a position.
  LK_SKIN = 12,
};

typedef struct lk_peg {
  int32_t x, y;
} lk_peg;

typedef struct lk_xy {
  double x, y;
} lk_xy;

typedef LK_ARRAY(lk_peg) lk_pegs;
typedef LK_ARRAY(lk_xy) lk_xys;

static inline bool lk_same_peg(lk_peg a, lk_peg b) { return a.x == b.x && a.y == b.y; }

// A number that sorts pegs by x and then by y.
static inline uint64_t lk_peg_key(lk_peg p) {
  return (uint64_t)(p.x + 2 * LK_GRID_REACH) << 32 | (uint32_t)(p.y + 2 * LK_GRID_REACH);
}

static inline lk_peg lk_key_peg(uint64_t key) {
  return (lk_peg){(int32_t)(key >> 32) - 2 * LK_GRID_REACH,
                  (int32_t)(key & UINT32_MAX) - 2 * LK_GRID_REACH};
}

// Twice the triangle's area: positive when c is to the left of the line from a to b.
static inline int64_t lk_peg_side(lk_peg a, lk_peg b, lk_peg c) {
  return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static inline lk_xy lk_xy_of(lk_peg p) { return (lk_xy){p.x, p.y}; }
static inline lk_peg lk_peg_at(lk_xy p) {
  return (lk_peg){(int32_t)floor(p.x + 0.5), (int32_t)floor(p.y + 0.5)};
}

static inline lk_xy lk_xy_add(lk_xy a, lk_xy b) { return (lk_xy){a.x + b.x, a.y + b.y}; }
static inline lk_xy lk_xy_sub(lk_xy a, lk_xy b) { return (lk_xy){a.x - b.x, a.y - b.y}; }
static inline lk_xy lk_xy_scale(lk_xy v, double s) { return (lk_xy){v.x * s, v.y * s}; }
static inline double lk_xy_dot(lk_xy a, lk_xy b) { return a.x * b.x + a.y * b.y; }
static inline double lk_xy_cross(lk_xy a, lk_xy b) { return a.x * b.y - a.y * b.x; }
static inline double lk_xy_length(lk_xy v) { return sqrt(lk_xy_dot(v, v)); }
static inline double lk_xy_distance(lk_xy a, lk_xy b) { return lk_xy_length(lk_xy_sub(b, a)); }
static inline bool lk_xy_same(lk_xy a, lk_xy b) { return a.x == b.x && a.y == b.y; }

static inline double lk_xy_side(lk_xy a, lk_xy b, lk_xy c) {
  return lk_xy_cross(lk_xy_sub(b, a), lk_xy_sub(c, a));
}

static inline lk_xy lk_xy_mix(lk_xy a, lk_xy b, double share) {
  return lk_xy_add(a, lk_xy_scale(lk_xy_sub(b, a), share));
}

// Zero stays zero.
static inline lk_xy lk_xy_unit(lk_xy v) {
  double length = lk_xy_length(v);
  return length > 0 ? (lk_xy){v.x / length, v.y / length} : v;
}

static inline lk_xy lk_xy_turn(lk_xy v, lk_angle by) {
  return (lk_xy){by.cos * v.x - by.sin * v.y, by.sin * v.x + by.cos * v.y};
}

// How far along the segment from a to b its nearest point to p is, from 0 to 1.
static inline double lk_share_along(lk_xy a, lk_xy b, lk_xy p) {
  lk_xy along = lk_xy_sub(b, a);
  double squared = lk_xy_dot(along, along);
  return squared > 0 ? lk_clamp(lk_xy_dot(lk_xy_sub(p, a), along) / squared, 0, 1) : 0;
}

static inline double lk_distance_to_segment(lk_xy a, lk_xy b, lk_xy p) {
  return lk_xy_distance(p, lk_xy_mix(a, b, lk_share_along(a, b, p)));
}

// The point of the segment from a to b that is on the line through p and q, or nearest to being so.
static inline lk_xy lk_cut_by_line(lk_xy a, lk_xy b, lk_xy p, lk_xy q) {
  double from = lk_xy_side(p, q, a), to = lk_xy_side(p, q, b);
  return lk_xy_mix(a, b, from != to ? lk_clamp(from / (from - to), 0, 1) : lk_share_along(a, b, p));
}

// A place in navigation's own axes: x and y on the ground plane, and z up.
static inline lk_vec lk_level(lk_space space, lk_vec v) {
  return space.up == 1 ? (lk_vec){v.x, v.z, v.y} : (lk_vec){v.x, v.y, space.is_3d ? v.z : 0};
}

static inline lurk_vec3 lk_unlevel(lk_space space, lk_vec v) {
  return lk_round(lk_compose(space, v.x, v.y, v.z));
}

static inline lk_xy lk_flat(lk_vec v) { return (lk_xy){v.x, v.y}; }

#endif
