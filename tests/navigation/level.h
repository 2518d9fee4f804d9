// Generated 2D levels, and the truth about them, worked out in doubles from their shapes alone.
//
// Every shape comes down to rails, which are segments with a thickness, and to filled outlines.
#ifndef LURK_TESTS_LEVEL_H
#define LURK_TESTS_LEVEL_H

#include "plane.h"

enum { MAX_SHAPES = 24, MAX_POINTS = 8, MAX_TILES = 5 };
enum { MAX_FILLS = MAX_SHAPES * MAX_TILES * MAX_TILES, MAX_RAILS = 4 * MAX_FILLS + 4 };

typedef struct shape {
  lurk_solid_def def;
  lurk_vec3 points[MAX_POINTS];
  uint8_t tiles[MAX_TILES * MAX_TILES];
  lurk_id id; // None while it is not in the world.
} shape;

typedef struct rail {
  spot a, b;
  double thickness; // On each side.
} rail;

typedef struct fill {
  spot corners[MAX_POINTS];
  uint32_t count;
} fill;

typedef struct generated_level {
  uint64_t seed;
  spot min, max;
  float radius;
  float plot_size; // Small, so that shapes lie across the borders.
  bool is_given;   // The floor is the game's polygons, and not a bake.
  double skin;
  shape shapes[MAX_SHAPES];
  uint32_t shape_count;
  rail rails[MAX_RAILS]; // The first four go round the box, from `min`.
  uint32_t rail_count;
  fill fills[MAX_FILLS];
  uint32_t fill_count;
} generated_level;

extern generated_level level;

// Calls `check` on each of `count` levels, in a fresh world with `navmesh` baked, and on every
// third again with it given. $LURK_ROUNDS multiplies the count, and $LURK_SEED is the first level's
// seed.
void for_each_level(uint32_t count, void (*check)(void));

// Fails with the level's seed.
#define require(condition, ...)                                                                    \
  do {                                                                                             \
    if (condition) break;                                                                          \
    print_error("With LURK_SEED=%llu, %s, radius %g: ", (unsigned long long)level.seed,            \
                level.is_given ? "given" : "baked", level.radius);                                 \
    fail_msg(__VA_ARGS__);                                                                         \
  } while (0)

shape random_shape(void);
void place_at_random(shape *solid);
void add_shape(shape *solid);

// Starts a fresh world with the level's shapes as they now are.
void build_level(void);

// Works out the rails and fills again, leaving out the doors if a walker `opens` them.
void trace_level(bool opens);

// Anywhere in the level, and often on the lattice where shapes touch.
lurk_vec3 random_place(void);

// A place where the widened body fits. False if none turns up.
bool find_free_place(lurk_vec3 *found);

spot spot_of(lurk_vec3 point);
bool is_filled(spot p);

// A body, and how much thicker it takes each round solid to be.
typedef struct body {
  double radius, swelling;
} body;

// No navmesh may let the first through where it does not fit, nor stop the second where it does.
body true_body(void);
body widened_body(void);

// How far the body must stay from the rail's segment.
double reach_of(body walker, const rail *from);
bool fits_along(body walker, spot a, spot b);
bool fits_at(body walker, spot p);

// Fails unless the true body fits all along the path from its point number `first`, but for a
// last hop to a goal that is only just off the navmesh.
void require_clear(lurk_path path, uint32_t first);

#endif
