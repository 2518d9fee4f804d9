#include "base/maths.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

// Taylor series, which reach double precision within 45 degrees of zero.
static lk_angle small_angle(double degrees) {
  if (fabs(degrees) == 45) return (lk_angle){sqrt(0.5), degrees < 0 ? -sqrt(0.5) : sqrt(0.5)};
  double x = degrees * RADIANS_PER_DEGREE;
  lk_angle sum = {1, 1};
  for (int n = 18; n >= 2; n -= 2) {
    sum.cos = 1 - sum.cos * x * x / (n * (n - 1));
    sum.sin = 1 - sum.sin * x * x / (n * (n + 1));
  }
  return (lk_angle){sum.cos, sum.sin * x};
}

lk_angle lk_angle_of(double degrees) {
  degrees = fmod(degrees, 360);
  double quarters = floor(degrees / 90 + 0.5);
  lk_angle rest = small_angle(degrees - quarters * 90);
  switch (((int)quarters + 4) % 4) {
  case 0: return rest;
  case 1: return (lk_angle){0 - rest.sin, rest.cos};
  case 2: return (lk_angle){-rest.cos, 0 - rest.sin};
  default: return (lk_angle){rest.sin, -rest.cos};
  }
}

// Halves the angle twice, so that the series converges quickly.
static double degrees_of_slope(double slope) {
  for (int i = 0; i < 2; i++) slope /= 1 + sqrt(1 + slope * slope);
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n - sum * slope * slope;
  return 4 * sum * slope / RADIANS_PER_DEGREE;
}

double lk_degrees_of(double x, double y) {
  if (x == 0 && y == 0) return 0;
  double degrees =
      fabs(y) <= fabs(x) ? degrees_of_slope(fabs(y / x)) : 90 - degrees_of_slope(fabs(x / y));
  if (x < 0) degrees = 180 - degrees;
  return y < 0 ? -degrees : degrees;
}

lurk_quat lurk_rotation(lurk_vec3 axis, float degrees) {
  lk_vec unit = lk_unit(lk_widen(axis));
  if (!isfinite(degrees) || !(lk_dot(unit, unit) > 0)) return (lurk_quat){0, 0, 0, 0};
  lk_angle half = lk_angle_of(degrees / 2.0);
  lurk_vec3 v = lk_round(lk_scale(unit, half.sin));
  return (lurk_quat){v.x, v.y, v.z, (float)half.cos};
}
