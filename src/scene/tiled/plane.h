// Points and affine maps in double precision, so that a corner is rounded to float only once.
#ifndef LURK_SCENE_TILED_PLANE_H
#define LURK_SCENE_TILED_PLANE_H

#include <lurk/base.h>

typedef struct lks_point {
  double x, y;
} lks_point;

// Takes (x, y) to origin + x * across + y * down.
typedef struct lks_frame {
  lks_point across, down, origin;
} lks_frame;

static inline lks_point lks_plus(lks_point a, lks_point b) {
  return (lks_point){a.x + b.x, a.y + b.y};
}

static inline lks_point lks_along(lks_frame f, lks_point v) {
  return (lks_point){v.x * f.across.x + v.y * f.down.x, v.x * f.across.y + v.y * f.down.y};
}

static inline lks_point lks_apply(lks_frame f, lks_point p) {
  return lks_plus(f.origin, lks_along(f, p));
}

// `inner` first, then `outer`.
static inline lks_frame lks_within(lks_frame outer, lks_frame inner) {
  return (lks_frame){lks_along(outer, inner.across), lks_along(outer, inner.down),
                     lks_apply(outer, inner.origin)};
}

static inline lks_frame lks_shift(lks_point by) { return (lks_frame){{1, 0}, {0, 1}, by}; }
static inline lks_frame lks_stretch(double x, double y) {
  return (lks_frame){{x, 0}, {0, y}, {0, 0}};
}

// Clockwise, as y points down. Exact at multiples of 90 degrees, and the same bits everywhere.
lks_frame lks_turn(double degrees);

// What is too far out for a world stays too far out, but finite.
lurk_vec3 lks_rounded(lks_point p);

#endif
