// Exact orientation tests on float coordinates. Each returns -1, 0 or 1, and is never wrong.
#ifndef LK_EXACT_H
#define LK_EXACT_H

#include "base/maths.h"

int lk_orient_2d_slowly(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c);

// Positive when c is to the left of the line from a to b, with x right and y up. z is ignored.
static inline int lk_orient_2d(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  double left = ((double)b.x - a.x) * ((double)c.y - a.y);
  double right = ((double)b.y - a.y) * ((double)c.x - a.x);
  double error = 4e-16 * (fabs(left) + fabs(right));
  if (left - right > error) return 1;
  if (right - left > error) return -1;
  return error == 0 ? 0 : lk_orient_2d_slowly(a, b, c);
}

// Positive when d is on the side of the plane that (b - a) x (c - a) points to.
int lk_orient_3d(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d);

// The point as seen along an axis, for the 2D tests.
static inline lurk_vec3 lk_project(lurk_vec3 p, int axis) {
  return lurk_xy(lk_part(p, (axis + 1) % 3), lk_part(p, (axis + 2) % 3));
}

// An axis along which the triangle still has area, or -1 if its corners are in line.
int lk_facing_axis(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c);

#endif
