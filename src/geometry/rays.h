// Lines against the world's solids, one at a time.
#ifndef LK_RAYS_H
#define LK_RAYS_H

#include "geometry/solids.h"

// Among a filter's `blocks`: no solid that belongs to an actor counts.
enum { LK_NO_ACTORS = LURK_BLOCKS_ALL + 1 };

struct lk_filter {
  uint32_t layers, blocks;
  uint32_t looker, mount, target; // Actors whose solids do not count, or LK_NO.
};

static inline bool lk_filter_takes(const lk_filter *filter, const lk_solid *solid) {
  uint32_t actor = solid->actor;
  return solid->enabled && solid->blocks & filter->blocks && solid->layers & filter->layers &&
         (actor == LK_NO || (!(filter->blocks & LK_NO_ACTORS) && actor != filter->looker &&
                             actor != filter->mount && actor != filter->target));
}

typedef struct lk_hit {
  uint32_t solid; // LK_NO if the line is clear.
  lk_crossing crossing;
} lk_hit;

// Both ends must be in the world's space: in 2D, with z = 0.
static inline bool lk_is_blocked(const lk_solids *solids, const lk_filter *filter, lurk_line line) {
  return !lk_same(line.from, line.to) && solids->kernels->is_blocked(solids, filter, line);
}

lk_hit lk_cast(const lk_solids *solids, const lk_filter *filter, lurk_line line);

lurk_vec3 lk_hit_point(lurk_line line, lk_hit hit);

// The rest is for kernels, and takes lines of some length.

bool lk_meets_part(const lk_solids *solids, const lk_shape *shape, uint32_t part, lurk_line line,
                   lk_crossing *first);

// Tests the given lanes exactly.
bool lk_meets_lanes(const lk_block *block, uint32_t lanes, lurk_line line, lk_crossing *first);

// The reference for lk_kernels.is_blocked.
bool lk_walk_is_blocked(const lk_solids *solids, const lk_filter *filter, lurk_line line);

// The reference for lk_kernels.test_lines.
void lk_test_each_line(const lk_solids *solids, const lk_filter *filters, size_t filter_step,
                       const lurk_line *lines, uint32_t count, bool *clear);

// A line made ready for boxes. Along an axis it enters a box at the fraction
// sides[near[axis]] * scale[axis] - enter[axis], and leaves at the like for the other side. The
// line is thickened to cover every rounding, so it never misses a box that it touches.
typedef struct lk_ray {
  float scale[3], enter[3], leave[3];
  uint32_t near[3], far[3];
} lk_ray;

static inline lk_ray lk_ray_of(lurk_line line) {
  const float from[] = {line.from.x, line.from.y, line.from.z};
  const float along[] = {line.to.x - from[0], line.to.y - from[1], line.to.z - from[2]};
  float length = fabsf(along[0]) + fabsf(along[1]) + fabsf(along[2]) + 1e-10f;
  lk_ray ray;
  for (uint32_t i = 0; i < 3; i++) {
    float thickness = copysignf(2e-6f * length + 5e-7f * fabsf(from[i]), along[i]);
    ray.scale[i] = 1 / copysignf(fabsf(along[i]) + 1e-7f * length, along[i]);
    ray.enter[i] = (from[i] + thickness) * ray.scale[i];
    ray.leave[i] = (from[i] - thickness) * ray.scale[i];
    ray.near[i] = 2 * i + (signbit(along[i]) != 0);
    ray.far[i] = ray.near[i] ^ 1;
  }
  return ray;
}

// Where the ray enters each of a node's boxes, or infinity.
void lk_enter_boxes(const lk_node *node, const lk_ray *ray, float enters[LK_WIDE]);

#endif
