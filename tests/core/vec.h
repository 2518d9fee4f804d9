// Vectors of doubles, for the tests that work out geometry by themselves.
#ifndef LURK_TESTS_VEC_H
#define LURK_TESTS_VEC_H

#include <lurk/lurk.h>

typedef struct vec {
  double x, y, z;
} vec;

static inline vec widen(lurk_vec3 v) { return (vec){v.x, v.y, v.z}; }
static inline vec minus(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline vec cross(vec a, vec b) {
  return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
