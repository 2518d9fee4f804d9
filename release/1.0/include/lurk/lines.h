// Asking whether a line is clear, and where a ray first hits.
//
// The rule: a line is blocked when any point of it, its two ends aside, lies in or on a solid. So
// seams never leak, a line that starts inside a solid is blocked, a line of no length is clear,
// and the answer is the same in both directions. For flat-sided solids it is exact.
//
// These calls test Lurk's own solids. They do not ask occluder hooks.
#ifndef LURK_LINES_H
#define LURK_LINES_H

#include "defs.h"

// A straight line between two points.
typedef struct lurk_line {
  lurk_vec3 from, to;
} lurk_line;

// Which solids count. A null filter means the defaults: whatever blocks sight in this world.
typedef struct lurk_filter_def {
  lurk_stamp stamp;
  int64_t layers;         // LURK_WORLD_LAYERS: the world's mask for sight alone, else all.
  lurk_id looker, target; // Actors whose own solids are left out, or none.
  uint32_t blocks;        // LURK_BLOCKS_* flags: a solid counts if it blocks any of these.
  uint32_t reserved;      // Must be 0.
} lurk_filter_def;

// Where a ray first meets a solid.
typedef struct lurk_hit {
  lurk_id solid; // None exactly when the line is clear.
  uint64_t solid_user;
  lurk_id actor; // The solid's actor, or none.
  uint64_t actor_user;
  lurk_vec3 point;  // The first point hit, or the line's end when it is clear.
  lurk_vec3 normal; // Of unit length, against the ray. From inside a solid, straight back along it.
  float fraction;   // How far along the line, from 0 to 1.
  float distance;   // From the start of the line to `point`.
} lurk_hit;

static inline lurk_filter_def lurk_default_filter(const lurk_world *world) {
  lurk_filter_def def;
  lurk_init_def(world, LURK_DEF_FILTER, &def, sizeof def);
  return def;
}

// Sets *clear unless a solid that the filter counts blocks the line.
LURK_API lurk_status lurk_test_line(lurk_world *world, lurk_vec3 from, lurk_vec3 to,
                                    const lurk_filter_def *filter, bool *clear);

// Sets clear[i] for each of `count` lines. A large batch is shared among the world's threads.
LURK_API lurk_status lurk_test_lines(lurk_world *world, const lurk_line *lines, uint32_t count,
                                     const lurk_filter_def *filter, bool *clear);

// Fills hits[i] for each of `count` lines. Of solids hit at the same place, the first by id wins.
LURK_API lurk_status lurk_cast_rays_sized(lurk_world *world, const lurk_line *lines, uint32_t count,
                                          const lurk_filter_def *filter, lurk_hit *hits,
                                          size_t size);
static inline lurk_status lurk_cast_rays(lurk_world *world, const lurk_line *lines, uint32_t count,
                                         const lurk_filter_def *filter, lurk_hit *hits) {
  return lurk_cast_rays_sized(world, lines, count, filter, hits, sizeof *hits);
}

// The same for one line.
static inline lurk_status lurk_cast_ray(lurk_world *world, lurk_vec3 from, lurk_vec3 to,
                                        const lurk_filter_def *filter, lurk_hit *hit) {
  lurk_line line = {from, to};
  return lurk_cast_rays(world, &line, 1, filter, hit);
}

#endif
