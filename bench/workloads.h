// What a workload is. The table of them all is in main.c.
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "crowd.h"
#include "grid_maps.h"
#include "loads.h"
#include "timing.h"

typedef struct options {
  lurk_simd simd;
  uint32_t runs;       // 0: each workload's own number.
  uint32_t solo_ticks; // Above 0: run only Lurk's side, for this many ticks.
  const grid_map *map; // The one real map to use. Null: all of them.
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

// Against a peer.
workload_fn race_sight;    // Takes a crowd_setup.
workload_fn race_rays;     // Takes the name of a mesh file.
workload_fn race_paths;    // Takes nothing.
workload_fn race_garrison; // Takes a crowd_setup.
workload_fn race_godot;    // Takes nothing.
workload_fn race_node;     // Takes a crowd_setup, of Rooms with no variation.
workload_fn race_yuka;     // Likewise.

// Lurk alone. Each takes a crowd_setup.
workload_fn measure_allocations;
workload_fn measure_actor_size;
workload_fn measure_scaling;
workload_fn measure_threads;
workload_fn measure_door;
workload_fn measure_rooms_bake;
workload_fn measure_bake_growth;
workload_fn measure_path_door;
workload_fn measure_path_crate;
workload_fn measure_walking;
workload_fn measure_snapshots;
workload_fn measure_watching;
workload_fn measure_angels;
workload_fn measure_evidence;
workload_fn measure_searches;

typedef struct awkward_setup {
  load_shape shape;
  uint32_t actors; // In the smaller of its two sizes.
} awkward_setup;

workload_fn measure_awkward; // Takes an awkward_setup.

// Lurk alone, on the real maps.
workload_fn measure_map_bakes;

#endif
