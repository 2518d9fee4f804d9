// Runs one test in many placements, each in a fresh world that is checked for leaks.
//
// A test gives places in metres on a plan: x and y along the ground, and a height. The functions
// here carry the plan into the world, so the same test serves 2D and 3D, mirrored, turned, in
// pixels and far from the origin.
#ifndef LURK_TESTS_RUNNER_H
#define LURK_TESTS_RUNNER_H

#include "setting.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <lurk/lurk.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)

enum {
  IN_2D = 1,
  Y_UP = 2,
  Z_UP = 4,
  MOVED = 8,   // Also on every kernel, and in the placements that keep multiples of 1/128 exact.
  TURNED = 16, // Also at an odd angle, which rounds coordinates.
  PIXELS = 32, // Also at 32 units to the metre.
  IN_3D = Y_UP | Z_UP,
  ALL_SPACES = IN_2D | IN_3D,
  EXACTLY = ALL_SPACES | MOVED,
  EVERYWHERE = EXACTLY | TURNED,
};

typedef struct test_case {
  void (*body)(void);
  unsigned where;
} test_case;

#define TEST(body, where)                                                                          \
  {                                                                                                \
#body, run_case, NULL, finish_case, &(test_case) { body, where }                               \
  }
void run_case(void **state);
int finish_case(void **state);

typedef struct placement {
  unsigned space; // IN_2D, Y_UP or Z_UP.
  lurk_simd simd;
  float scale;
  float degrees;
  bool mirrored, far;
} placement;

// What the world's allocator has seen.
typedef struct heap_record {
  size_t requests, live_bytes;
  size_t refuse; // The number of the one request to refuse, or 0.
} heap_record;

extern lurk_world *world;
extern placement place;
extern heap_record heap;
extern char logged[8192]; // The world's log, a line at a time, until it is full.

// The def that the test's world was made from, and a way to start afresh with another.
lurk_world_def world_def(void);
void restart_with(const lurk_world_def *def);
void restart(void);

// Destroys the world, and fails if it leaked.
void close_world(void);

lurk_vec3 at(double x, double y);
lurk_vec3 at_height(double x, double y, double height);
lurk_vec3 towards(double x, double y, double height);
lurk_vec3 at_bearing(double degrees, double distance);

// The way back from the world to the plan, in metres. The first is multiplied by the length of
// `axis`, also in metres.
double metres_along(lurk_vec3 axis, lurk_vec3 from, lurk_vec3 to);
double x_of(lurk_vec3 point);
double y_of(lurk_vec3 point);
double height_of(lurk_vec3 point);

// An offset in the frame of an actor or a solid.
lurk_vec3 local(double x, double y, double height);

// The rotation of a solid that is turned by `degrees` on the plan.
lurk_quat turned(float degrees);

// How far rounding alone may move a point in this placement.
double slack(void);

// Seeded afresh for each run. Both bounds are included.
void seed_random(uint64_t seed);
int random_int(int low, int high);
double random_real(double low, double high);
bool one_in(int n);

#endif
