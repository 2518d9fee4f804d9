// The game's part in the sight workloads: a level and the actors who wander through it.
//
// Two crowds made from one set-up stay the same, tick for tick, so each side has its own.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "level.h"

typedef struct crowd_setup {
  const char *map;        // A file under $LURK_LEVELS, filled as densely as Rooms. Null: Rooms.
  int rooms;              // Along each side of Rooms.
  uint32_t actors;        // In Rooms.
  uint32_t targets;       // Only the first so many actors are watched. 0: all are.
  uint32_t moving_crates; // So many crates circle and spin.
  bool mixed;             // Ranges, cones and layers differ from actor to actor.
} crowd_setup;

// What does not change about an actor.
typedef struct traits {
  float range, fov;
  uint32_t layers, target_layers;
  bool sees_through_crates;
} traits;

typedef struct crowd {
  crowd_setup setup;
  level map; // The first `setup.moving_crates` of its crates move.
  uint32_t count;
  traits *traits;
  lurk_vec3 *positions;
  lurk_vec3 *facings; // Of unit length.
  float *paces;       // Negative while an actor backs away from something that it has bumped.
  box *crate_homes;   // What the moving crates circle round.
  uint8_t *taken;     // A fine grid of bits: where no actor may stand.
  uint32_t tick;
  uint64_t random;
} crowd;

// Who sees whom, as indexes into the crowd.
typedef struct pair {
  uint32_t observer, target;
} pair;

typedef struct pair_list {
  pair *items;
  uint32_t count, capacity;
} pair_list;

crowd make_crowd(const crowd_setup *setup);
void free_crowd(crowd *people);

// One tick: every actor turns a little and takes a step, and the moving crates move.
void move_crowd(crowd *people);

// Makes room for `more` pairs.
void reserve_pairs(pair_list *pairs, uint32_t more);

#endif
