// A seeded crowd that circles among walls and sliding doors, and repeats itself every lap.
#ifndef LURK_TESTS_CROWD_H
#define LURK_TESTS_CROWD_H

#include "support.h"

enum { LAP_TICKS = 16 };

typedef struct crowd {
  roster members;
  lurk_vec3 homes[COUNT(((roster *)NULL)->actors)];
  lurk_id doors[8];
} crowd;

// Its members have a mix of sensors, other senses and bodies. The doors stand among the walls.
void add_crowd(crowd *people, uint32_t size);
void add_agreeable_hooks(crowd *people);

// Runs one lap, and gives the hash of its events.
uint64_t run_lap(const crowd *people, bool doors_move);

#endif
