#include "plane.h"

#include <math.h>

#define RADIANS_A_DEGREE 0.017453292519943295

// Taylor's series, for 45 degrees or less either way.
static lks_point small_turn(double degrees) {
  double x = degrees * RADIANS_A_DEGREE, cosine = 1, sine = 1;
  for (int n = 18; n > 0; n -= 2) {
    cosine = 1 - cosine * x * x / (n * (n - 1));
    sine = 1 - sine * x * x / (n * (n + 1));
  }
  return (lks_point){cosine, sine * x};
}

lks_frame lks_turn(double degrees) {
  double rest = fmod(degrees, 360), quarters = floor(rest / 90 + 0.5);
  lks_point across = small_turn(rest - 90 * quarters);
  for (int i = ((int)quarters + 4) % 4; i > 0; i--) across = (lks_point){-across.y, across.x};
  return (lks_frame){across, {-across.y, across.x}, {0, 0}};
}

// Adding 0 makes -0 into 0.
static float narrowed(double value) {
  const double far = 2.0 * LURK_MAX_COORDINATE;
  return (float)(fabs(value) < far ? value : far) + 0.0F;
}

lurk_vec3 lks_rounded(lks_point p) { return lurk_xy(narrowed(p.x), narrowed(p.y)); }
