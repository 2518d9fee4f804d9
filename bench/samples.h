// Percentiles, of tick times and of how long paths take to come.
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include "ours.h"

// All zero is empty.
typedef struct samples {
  double *items;
  uint32_t count;
} samples;

void add_sample(samples *all, double value);
void clear_samples(samples *all);

// The least sample that this share of them does not exceed.
double percentile(samples *all, uint32_t percent);

// How long each actor stands with an order and no path.
typedef struct waits {
  uint32_t *ticks; // For each actor, so far.
  samples ended;   // In ticks.
} waits;

// Call after each step.
void note_waits(waits *all, const ours *lurk);

// Those who still wait count with the ticks that they have waited so far.
double wait_percentile(waits *all, const ours *lurk, uint32_t percent);

#endif
