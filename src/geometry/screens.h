// What stops a ray from an eye, as a flat convex piece of a solid whose whole shadow is known.
#ifndef LK_SCREENS_H
#define LK_SCREENS_H

#include "geometry/rays.h"

enum { LK_SCREEN_SIDES = 8 };

// The directions `way`, of unit length, for which dot(normal, way) + slack >= 0.
typedef struct lk_side {
  lk_vec normal;
  double slack;
} lk_side;

// Places are measured from the eye. The screen lies in the plane dot(normal, place) = offset, where
// the offset is above 0, and covers the directions that are within all of its sides.
typedef struct lk_screen {
  lk_vec normal;
  double offset;
  double distance; // Along the ray.
  uint32_t side_count;
  lk_side sides[LK_SCREEN_SIDES];
} lk_screen;

// The nearest screen within `length` along `way`, which is of unit length. A solid that holds the
// eye may give none.
bool lk_find_screen(const lk_solids *solids, const lk_filter *filter, lurk_vec3 eye, lk_vec way,
                    double length, lk_screen *screen);

// Two steps between floats, at the largest of a place's coordinates.
static inline double lk_grain_at(lk_vec place) {
  return 2 * FLT_EPSILON * LK_MAX(LK_MAX(fabs(place.x), fabs(place.y)), fabs(place.z));
}

// The point of the segment from `a` to `b` that is nearest to `place`.
static inline lk_vec lk_nearest_between(lk_vec a, lk_vec b, lk_vec place) {
  lk_vec along = lk_sub(b, a);
  double square = lk_dot(along, along);
  if (square == 0) return a;
  return lk_add(a, lk_scale(along, lk_clamp(lk_dot(lk_sub(place, a), along) / square, 0, 1)));
}

// What is left of `v` without its part along `unit`.
static inline lk_vec lk_across(lk_vec v, lk_vec unit) {
  return lk_sub(v, lk_scale(unit, lk_dot(v, unit)));
}

#endif
