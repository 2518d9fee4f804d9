// Every recipe in one run, for the programs that print a report.
#ifndef EXACT_SURVEY_H
#define EXACT_SURVEY_H

#include "judge.h"

// Aims LURK_RAYS rays at flat-sided solids, and further rays and crowds in proportion, from
// LURK_SEED. Prints the tallies, and returns whether nothing was wrong.
bool survey(judge j);

#endif
