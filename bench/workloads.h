// What a workload is. The table of them all is in main.c.
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "crowd.h"
#include "timing.h"

typedef struct options {
  lurk_simd simd;
  uint32_t runs;       // 0: each workload's own number.
  uint32_t solo_ticks; // Above 0: run only Lurk's side, for this many ticks.
  const char *json;
} options;

typedef struct workload workload;
typedef void workload_fn(const workload *work, const options *chosen);

struct workload {
  const char *name;
  workload_fn *run;
  double target;        // The ratio or figure to reach.
  uint32_t runs, ticks; // How often each side takes its turn, and how long a turn is.
  const void *setup;    // Whatever `run` takes.
  bool also;            // Listed below the main workloads.
};

static inline race_plan plan_race(const workload *work, const options *chosen) {
  return (race_plan){.runs = chosen->runs ? chosen->runs : work->runs, .ticks = work->ticks};
}

// Against a peer. The first takes a crowd_setup, and the second the name of a mesh file.
workload_fn race_sight;
workload_fn race_rays;

// Lurk alone. Each takes a crowd_setup.
workload_fn measure_allocations;
workload_fn measure_actor_size;
workload_fn measure_scaling;
workload_fn measure_threads;
workload_fn measure_door;

#endif
