// Whether a question is too close for a peer that computes in floats: that is, whether moving
// something by GRAZE changes the answer. Brute force in doubles, sharing nothing with either side.
#ifndef BENCH_GRAZE_H
#define BENCH_GRAZE_H

#include "crowd.h"
#include "dungeon.h"

// Four times the spacing of floats at the far corner of the levels.
#define GRAZE 0.00025

bool sight_grazes(const crowd *people, pair who);
bool line_grazes(const mesh *surface, lurk_line line);

#endif
