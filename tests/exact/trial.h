// A trial is one random level, held in a world for each kernel, with rays aimed at it.
//
// Rays come in fans. A fan's eye and the end of each of its rays are actors, so a step walks the
// very lines that the queries are given.
#ifndef EXACT_TRIAL_H
#define EXACT_TRIAL_H

#include "judge.h"

typedef enum route { ROUTE_LINES, ROUTE_RAYS, ROUTE_STEP, ROUTES } route;

typedef struct faults {
  uint64_t looks; // Answers compared. A ray that is tried both ways counts twice.
  uint64_t leaks, false_blocks, asymmetries;
  uint64_t bad_hits;      // Blocked rightly, but with a wrong fraction, point, normal or solid.
  uint64_t disagreements; // With the scalar lurk_test_lines, where the oracle is unsure.
} faults;

typedef struct tally {
  uint64_t rays, blocked, unsure, degenerate, normals;
  faults faults[LURK_SIMD_WASM + 1][ROUTES];
  int printed;
} tally;

typedef struct recipe {
  const char *name;
  int axes;
  uint32_t shapes;
  int most_solids;
  bool changing;  // Solids have layers and owners, and are changed between rounds of rays.
  uint64_t share; // Of the rays in a run. It is smaller where the oracle is slow.
} recipe;

typedef struct ray {
  question question; // From the eye.
  answer truth[2];   // From the eye, and back to it.
  bool reference;    // Whether the scalar lurk_test_lines finds it blocked, from the eye.
} ray;

enum { MAX_FANS = 16, OWNING_RAYS = 3 };

// Actors are numbered with the eyes first and then the rays' ends. Only the eyes and the first
// OWNING_RAYS ends own solids, so that most of a fan can share one filter.
typedef struct trial {
  dice dice;
  const recipe *recipe;
  level level;
  lurk_simd kernels[MAX_KERNELS];
  lurk_world *worlds[MAX_KERNELS];
  int world_count;
  uint32_t world_layers;
  int fans, fan_size, ray_count, actor_count;
  bool looks[2];                // Whether the eyes have sensors, and whether the ends have.
  int64_t fan_layers[MAX_FANS]; // What blocks each fan, or LURK_WORLD_LAYERS.
  lurk_id *actors, *sensors;    // The same in every world.
  ray *rays;
} trial;

// trial.c

// Runs trials until the tally has grown by at least `rays`.
void run_recipe(const recipe *r, uint64_t seed, uint64_t rays, judge j, tally *total);

// changes.c

void add_solid(trial *t, int number);
void change_solids(trial *t);
uint32_t random_layers(dice *d);

// routes.c

// Puts the trial's rays through every route of every world, and counts what is wrong.
void compare_routes(trial *t, tally *total);
uint64_t count_faults(const tally *total);
void print_tally(const tally *total);

// recipes.c

extern const recipe recipes[];
extern const int recipe_count;

#endif
