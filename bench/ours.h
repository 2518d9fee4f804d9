// Lurk's side of the sight workloads, and the pieces of every 2D world.
#ifndef BENCH_OURS_H
#define BENCH_OURS_H

#include "crowd.h"
#include "timing.h"

#define TICK_SECONDS (1.0 / 60)
#define BODY_RADIUS 0.4f

// Twice the default memory of 3 seconds.
enum { CROWD_WARM_UP_TICKS = 360 };

enum { WALL_LAYER = 1, CRATE_LAYER = 2 };

typedef struct ours {
  crowd people;
  lurk_world *world;
  lurk_id *actors;
  lurk_id *crates;
  size_t bytes;         // That the world holds now.
  size_t level_bytes;   // That it held before it had any actor.
  uint64_t allocations; // Since it was made.
} ours;

// Makes the world and its solids. The caller adds the actors.
ours *make_our_level(const crowd_setup *setup, lurk_simd simd, uint32_t threads);

// Makes the whole world, and steps it until what is forgotten balances what is lost.
ours *make_ours(const crowd_setup *setup, lurk_simd simd, uint32_t threads);
void free_ours(ours *self);

// Its work is to write the poses and to step.
side our_side(ours *self);

// Who sees whom now. The caller frees the items.
pair_list list_our_pairs(const ours *self);

// The pieces of which it builds worlds. An actor's user value is its index.
lurk_world *make_empty_world(lurk_simd simd);
void add_tiles(lurk_world *world, const level *map);
lurk_quat box_rotation(const box *shape);
lurk_id add_box(lurk_world *world, const box *shape, uint32_t layers);
void move_box(lurk_world *world, lurk_id solid, const box *shape);
lurk_id add_watcher(lurk_world *world, const crowd *people, uint32_t index);

// Adds the boxes that begin within `extent` of the origin along both axes, and returns how many.
uint32_t add_boxes(lurk_world *world, const box *boxes, uint32_t count, float extent);

// A navmesh of the box from the origin to (width, depth).
lurk_id bake_level(lurk_world *world, float width, float depth, float radius);

// Points of a navmesh. The run fails if there is none.
lurk_vec3 nearest_ground(lurk_world *world, lurk_id navmesh, lurk_vec3 place);
lurk_vec3 random_ground(lurk_world *world, lurk_id navmesh, lurk_vec3 from, float range,
                        uint64_t seed);

// Gives the actor a random goal within `range`, unless it is on its way to one.
void keep_walking(lurk_world *world, lurk_id actor, lurk_id navmesh, float range, uint64_t *seed);

void step_world(lurk_world *world);

#endif
