// Timing two pieces of work against each other on a noisy machine.
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdbool.h>
#include <stdint.h>

// One contestant. In each tick `prepare`, which may be null, runs untimed, and then `work` timed.
typedef struct side {
  void (*prepare)(void *context);
  void (*work)(void *context);
  void *context;
} side;

typedef struct race_plan {
  uint32_t runs;
  uint32_t ticks;               // In each run.
  bool wall_time;               // Otherwise the CPU time of all the process's threads.
  void (*check)(void *context); // Null, or called after each pair of runs.
  void *context;
} race_plan;

typedef struct race_result {
  double first_ms, second_ms; // A tick, in each side's fastest run.
} race_result;

// The mean CPU time of a tick, in milliseconds.
double time_ticks(side who, uint32_t ticks);

// The CPU time of a tick in the fastest run, for work so long that the caches do not matter.
double time_fastest(side who, race_plan plan);

// The sides take turns, a run each, so that a slow spell of the machine hits both.
race_result race(side first, side second, race_plan plan);

#endif
