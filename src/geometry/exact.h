// Exact orientation tests on float coordinates. Each returns -1, 0 or 1, and is never wrong.
#ifndef LK_EXACT_H
#define LK_EXACT_H

#include "base/maths.h"

static inline int lk_sign(double value) { return (value > 0) - (value < 0); }

// The determinants whose signs the two tests give, good to ten digits however small they are.
double lk_area(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c);
double lk_volume(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d);

static inline double lk_rough_area(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, double *error) {
  double left = ((double)b.x - a.x) * ((double)c.y - a.y);
  double right = ((double)b.y - a.y) * ((double)c.x - a.x);
  *error = 4e-16 * (fabs(left) + fabs(right));
  return left - right;
}

// Positive when c is to the left of the line from a to b, with x right and y up. z is ignored.
static inline int lk_orient_2d(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  double error, area = lk_rough_area(a, b, c, &error);
  return lk_sign(fabs(area) > error ? area : lk_area(a, b, c));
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
