// Holding a ray's hit to the oracle's answer.
#ifndef EXACT_HITS_H
#define EXACT_HITS_H

#include "trial.h"

// Names the first thing that is wrong with the hit, or gives null. Whether the line is blocked at
// all is taken to be right.
const char *fault_in_hit(const trial *t, lurk_line line, const answer *right, const lurk_hit *hit);

#endif
