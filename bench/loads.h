// Worlds of awkward shapes, at any size. The benchmark times them, and tests/loads counts their
// work.
#ifndef BENCH_LOADS_H
#define BENCH_LOADS_H

#include "lurk/lurk.h"

typedef enum load_shape {
  LOAD_SPOT,        // Every actor stands on one spot, and sees all the others.
  LOAD_CAPPED_SPOT, // The same, and each keeps LOAD_CAP percepts.
  LOAD_TOUCH_SPOT,  // On one spot, with touch in place of sight.
  LOAD_HUGE_RANGE,  // A field, in which one actor sees to the ends of the world.
  LOAD_FAR_APART,   // Pairs of actors, a million units from the next pair, with all three senses.
  LOAD_HUGE_SOLID,  // A field of crates, with a fence round it and a moving wall across it.
  LOAD_NOISES,      // A field of listeners, with a noise to every ten. One hears everything.
} load_shape;

// A field is a square lattice of this spacing, and sight, noises and the cap have these sizes.
enum { LOAD_SPACING = 4, LOAD_RANGE = 9, LOAD_CAP = 8 };

typedef struct load {
  lurk_world *world;
  load_shape shape;
  uint32_t size; // How many actors there are.
  uint32_t side; // Of the field, in actors.
  uint32_t ticks;
  lurk_id wall;
} load;

// Free it with lurk_destroy_world.
load make_load(load_shape shape, uint32_t size, lurk_simd simd);

// Takes a load: makes its noises, moves its wall, and steps.
void tick_load(void *context);

#endif
