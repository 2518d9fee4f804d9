// Vectors, and the few functions that must give the same bits everywhere.
//
// Of the C library's maths, only what IEEE 754 defines exactly is used: sqrt, floor, fmod and the
// like.
#ifndef LK_MATHS_H
#define LK_MATHS_H

#include "lurk/base.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if defined(__FAST_MATH__)
#error "Lurk's exact predicates need IEEE arithmetic: build it without -ffast-math"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "Lurk needs floats without excess precision: build it with -msse2 -mfpmath=sse"
#endif

#if defined(__GNUC__)
// Without the empty statement, GCC deletes calls to a function that only prefetches.
#define lk_prefetch(address)                                                                       \
  do {                                                                                             \
    __builtin_prefetch(address);                                                                   \
    __asm__ volatile("");                                                                          \
  } while (0)
#define LK_UNROLL _Pragma("GCC unroll 32")
#else
#define lk_prefetch(address) ((void)(address))
#define LK_UNROLL
#endif

static inline uint32_t lk_bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline float lk_float_of(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

enum { LK_CACHE_LINE = 64 };

// The bytes of an object from one offset up to another.
static inline void lk_prefetch_span(const void *start, size_t from, size_t to) {
  for (size_t at = from; at < to; at += LK_CACHE_LINE) lk_prefetch((const char *)start + at);
  lk_prefetch((const char *)start + to - 1);
}

// In place of fmin and fmax, whose choice between +0 and -0 varies with the platform.
#define LK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LK_MAX(a, b) ((a) > (b) ? (a) : (b))

// A vector in double precision, for working between one rounding and the next.
typedef struct lk_vec {
  double x, y, z;
} lk_vec;

static inline lk_vec lk_widen(lurk_vec3 v) { return (lk_vec){v.x, v.y, v.z}; }
static inline lk_vec lk_add(lk_vec a, lk_vec b) {
  return (lk_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline lk_vec lk_sub(lk_vec a, lk_vec b) {
  return (lk_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline lk_vec lk_scale(lk_vec v, double s) { return (lk_vec){v.x * s, v.y * s, v.z * s}; }
static inline double lk_dot(lk_vec a, lk_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double lk_length(lk_vec v) { return sqrt(lk_dot(v, v)); }

// Volatile, because GCC 12's vectoriser can drop a rounding whose result is then widened again.
static inline lurk_vec3 lk_round(lk_vec v) {
  volatile float x = (float)v.x, y = (float)v.y, z = (float)v.z;
  return lurk_xyz(x, y, z);
}

static inline lk_vec lk_cross(lk_vec a, lk_vec b) {
  return (lk_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline lk_vec lk_between(lurk_vec3 from, lurk_vec3 to) {
  return lk_sub(lk_widen(to), lk_widen(from));
}

// Zero stays zero.
static inline lk_vec lk_unit(lk_vec v) {
  double length = lk_length(v);
  return length > 0 ? (lk_vec){v.x / length, v.y / length, v.z / length} : v;
}

static inline bool lk_same(lurk_vec3 a, lurk_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline float lk_part(lurk_vec3 v, int axis) {
  if (axis == 0) return v.x;
  return axis == 1 ? v.y : v.z;
}

// False for a NaN too.
static inline bool lk_in_bounds(lurk_vec3 v) {
  return fabsf(v.x) <= LURK_MAX_COORDINATE && fabsf(v.y) <= LURK_MAX_COORDINATE &&
         fabsf(v.z) <= LURK_MAX_COORDINATE;
}

static inline double lk_clamp(double value, double low, double high) {
  return value < low ? low : LK_MIN(value, high);
}

// Kept within the coordinates that calls accept.
static inline lurk_vec3 lk_round_in_bounds(lk_vec v) {
  const double most = LURK_MAX_COORDINATE;
  return lk_round(
      (lk_vec){lk_clamp(v.x, -most, most), lk_clamp(v.y, -most, most), lk_clamp(v.z, -most, most)});
}

// The index of the lowest set bit, which must exist.
static inline uint32_t lk_lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
  return (uint32_t)__builtin_ctz(bits);
#else
  uint32_t index = 0;
  for (; !(bits & 1); bits >>= 1) index++;
  return index;
#endif
}

typedef struct lk_angle {
  double cos, sin;
} lk_angle;

// Exact at multiples of 90 degrees, and equal in size at odd multiples of 45.
lk_angle lk_angle_of(double degrees);

// The direction of (x, y), from -180 to 180 degrees. 0 for the origin.
double lk_degrees_of(double x, double y);

#endif
