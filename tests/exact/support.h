// Seeded chance, vectors in double, and calls that must not fail.
//
// A seed must give the same scenes with every compiler, and C does not order operands, arguments
// or initialisers. So no expression may draw twice, except across `&&`, `||` or `?:`.
#ifndef EXACT_SUPPORT_H
#define EXACT_SUPPORT_H

#include "../core/setting.h"

#include <lurk/lurk.h>
#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PICK(dice, array) ((array)[roll(dice, COUNT_OF(array))])

typedef struct dice {
  uint64_t state;
} dice;

typedef struct vec {
  double at[3];
} vec;

uint64_t scramble(uint64_t bits);
uint64_t seed_for(const char *name, uint64_t seed);
int roll(dice *d, int sides); // From 0 to sides - 1.
int between(dice *d, int low, int high);
bool one_in(dice *d, int times);
double uniform(dice *d, double low, double high);

// The first `axes` parts are within `reach` of zero, and the rest are zero.
vec whole_vec(dice *d, int axes, int reach);
vec uniform_vec(dice *d, int axes, double reach);

// Moves one or more of the first `axes` parts to a neighbouring float.
lurk_vec3 nudge(dice *d, int axes, lurk_vec3 point);

// Zeroed memory. It ends the program if there is none.
void *zeroed(size_t count, size_t size);

// Ends the program with the world's message, unless the status is LURK_OK.
void must(const lurk_world *world, lurk_status status);
lurk_world *must_create(const lurk_world_def *def);

// Lists the kernels that this processor runs, scalar first, and returns how many there are.
enum { MAX_KERNELS = 4 };
int list_kernels(lurk_simd kernels[MAX_KERNELS]);
const char *kernel_name(lurk_simd kernel);

static inline vec widen(lurk_vec3 v) { return (vec){{v.x, v.y, v.z}}; }

// Volatile, because gcc 12's vectoriser drops the rounding from a double to float to double.
static inline lurk_vec3 narrow(vec v) {
  volatile float x = (float)v.at[0], y = (float)v.at[1], z = (float)v.at[2];
  return lurk_xyz(x, y, z);
}

static inline vec times(vec v, double k) { return (vec){{v.at[0] * k, v.at[1] * k, v.at[2] * k}}; }

static inline vec plus(vec a, vec b) {
  return (vec){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline vec minus(vec a, vec b) { return plus(a, times(b, -1)); }

static inline vec along(vec from, vec to, double t) {
  return plus(from, times(minus(to, from), t));
}

static inline double dot(vec a, vec b) {
  return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline vec cross(vec a, vec b) {
  return (vec){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double length(vec v) { return sqrt(dot(v, v)); }

// Zero stays zero.
static inline vec unit(vec v) { return length(v) > 0 ? times(v, 1 / length(v)) : v; }

static inline bool same_point(lurk_vec3 a, lurk_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

#endif
