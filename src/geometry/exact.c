// Each test first tries double precision with a bound on its error. If that is too close to call,
// it multiplies the determinant out. A product of two floats is exact in a double, and one of three
// is exact in two, so all that remains is to find the sign of a sum without rounding. The sum is
// kept as an expansion, after Shewchuk: doubles that do not overlap, from smallest to largest.
#include "geometry/exact.h"

#define TRUST 1e10

typedef struct expansion {
  double terms[48];
  int count;
} expansion;

static void accumulate(expansion *sum, double value) {
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    double term = sum->terms[i], total = value + term;
    double from_term = total - value;
    double lost = (value - (total - from_term)) + (term - from_term);
    if (lost != 0) sum->terms[kept++] = lost;
    value = total;
  }
  if (value != 0) sum->terms[kept++] = value;
  sum->count = kept;
}

// Has the sum's sign, since the terms do not overlap.
static double value_of(const expansion *sum) {
  double value = 0;
  for (int i = 0; i < sum->count; i++) value += sum->terms[i];
  return value;
}

static double exact_area(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  const lurk_vec3 ring[] = {a, b, c, a};
  expansion sum;
  sum.count = 0;
  for (int i = 0; i < 3; i++) {
    accumulate(&sum, (double)ring[i].x * ring[i + 1].y);
    accumulate(&sum, -(double)ring[i].y * ring[i + 1].x);
  }
  return value_of(&sum);
}

double lk_area(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  double error, area = lk_rough_area(a, b, c, &error);
  return fabs(area) > error * TRUST || error == 0 ? area : exact_area(a, b, c);
}

static void accumulate_product(expansion *sum, double a, double b, double c) {
  // Splits a * b into halves of at most 26 bits.
  double product = a * b, shifted = product * 134217729.0;
  double high = shifted - (shifted - product), low = product - high;
  if (high != 0) accumulate(sum, high * c);
  if (low != 0) accumulate(sum, low * c);
}

static void accumulate_determinant(expansion *sum, lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  const lurk_vec3 ring[] = {a, b, c, a, b};
  for (int i = 0; i < 3; i++) {
    accumulate_product(sum, ring[i].x, ring[i + 1].y, ring[i + 2].z);
    accumulate_product(sum, -ring[i].z, ring[i + 1].y, ring[i + 2].x);
  }
}

static double exact_volume(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d) {
  expansion sum;
  sum.count = 0;
  accumulate_determinant(&sum, b, c, d);
  accumulate_determinant(&sum, c, a, d);
  accumulate_determinant(&sum, a, b, d);
  accumulate_determinant(&sum, b, a, c);
  return value_of(&sum);
}

// The volume, with an error of less than itself divided by `trust`.
static inline double volume_within(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d,
                                   double trust) {
  lk_vec u = lk_between(a, b), v = lk_between(a, c), w = lk_between(a, d);
  double volume = lk_dot(lk_cross(u, v), w);
  double error = 1e-15 * ((fabs(u.y * v.z) + fabs(u.z * v.y)) * fabs(w.x) +
                          (fabs(u.z * v.x) + fabs(u.x * v.z)) * fabs(w.y) +
                          (fabs(u.x * v.y) + fabs(u.y * v.x)) * fabs(w.z));
  return fabs(volume) > error * trust || error == 0 ? volume : exact_volume(a, b, c, d);
}

int lk_orient_3d(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d) {
  return lk_sign(volume_within(a, b, c, d, 1));
}

double lk_volume(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c, lurk_vec3 d) {
  return volume_within(a, b, c, d, TRUST);
}

int lk_facing_axis(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  for (int axis = 0; axis < 3; axis++)
    if (lk_orient_2d(lk_project(a, axis), lk_project(b, axis), lk_project(c, axis))) return axis;
  return -1;
}
