// Whether a line, its two ends aside, meets a closed shape. The line must have some length.
//
// The tests for flat shapes are exact. Where a function takes a `first`, that may be null; if it is
// not, it is lowered to where the line first meets the shape.
#ifndef LK_CROSSING_H
#define LK_CROSSING_H

#include "base/maths.h"
#include "lurk/lines.h"

typedef struct lk_crossing {
  double fraction; // Along the line. Start it above 1.
  lk_vec normal;   // Of any length, on the start's side. Zero where the surface has no direction.
} lk_crossing;

static inline void lk_keep_first(lk_crossing *first, double fraction, lk_vec normal) {
  fraction = lk_clamp(fraction, 0, 1);
  if (first && fraction < first->fraction) *first = (lk_crossing){fraction, normal};
}

// In 2D.
bool lk_meets_edge(lurk_line line, lurk_vec3 a, lurk_vec3 b, lk_crossing *first);
bool lk_meets_side(lurk_line line, const lurk_vec3 *points, uint32_t count, uint32_t index,
                   lk_crossing *first); // Of a polygon.
bool lk_meets_polygon(lurk_line line, const lurk_vec3 *points, uint32_t count, lk_crossing *first);

// Whether the line sets out through the inside of a polygon. Only meaningful for a line that meets
// none of its edges, which is then wholly inside or wholly outside.
bool lk_starts_in_polygon(lurk_line line, const lurk_vec3 *points, uint32_t count);

// Whether a point is neither in nor on a polygon.
bool lk_is_off_polygon(lurk_vec3 point, const lurk_vec3 *points, uint32_t count);

// In 3D. The triangle may have no area.
bool lk_meets_triangle(lurk_line line, const lurk_vec3 corners[3], lk_crossing *first);

// In 2D or 3D, in double precision. The answer is the same in both directions, and errs towards
// meeting. A capsule with both ends at one point is a circle or a sphere.
bool lk_meets_capsule(lurk_line line, const lurk_vec3 ends[2], float radius, lk_crossing *first);
bool lk_meets_cylinder(lurk_line line, const lurk_vec3 ends[2], float radius, lk_crossing *first);

#endif
