// Lurk's side of the sight workloads.
#ifndef BENCH_OURS_H
#define BENCH_OURS_H

#include "crowd.h"
#include "timing.h"

#define TICK_SECONDS (1.0 / 60)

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

// Makes the world, and steps it until what is forgotten balances what is lost.
ours *make_ours(const crowd_setup *setup, lurk_simd simd, uint32_t threads);
void free_ours(ours *self);

// Its work is to write the poses and to step.
side our_side(ours *self);

// Who sees whom now. The caller frees the items.
pair_list list_our_pairs(const ours *self);

// The pieces of which it builds worlds. An actor's user value is its index.
lurk_id add_box(lurk_world *world, const box *shape, uint32_t layers);
void move_box(lurk_world *world, lurk_id solid, const box *shape);
lurk_id add_watcher(lurk_world *world, const crowd *people, uint32_t index);

#endif
