// Stock guards on patrol, and intruders who keep a part of them busy.
#ifndef BENCH_GARRISON_H
#define BENCH_GARRISON_H

#include "ours.h"

typedef struct garrison {
  ours *lurk;
  lurk_id navmesh;
  lurk_id *intruders;
  uint32_t intruder_count;
  uint64_t seed;
  double least_busy; // The share of guards who chase or search, in the tick that had fewest.
} garrison;

// It has warmed up.
garrison make_garrison(const crowd_setup *setup, lurk_simd simd);
void free_garrison(garrison *self);

side garrison_side(garrison *self);

// Of the guards, from 0 to 1.
double share_in_state(const garrison *self, const char *name);

#endif
