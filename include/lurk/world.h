// Making a world and stepping it.
#ifndef LURK_WORLD_H
#define LURK_WORLD_H

#include "defs.h"

// Whether a world is flat. A 2D world lies in x and y.
typedef enum lurk_space { LURK_2D = 0, LURK_3D = 1 } lurk_space;

// The axis that points up in a 3D world.
typedef enum lurk_up { LURK_UP_Y = 0, LURK_UP_Z = 1 } lurk_up;

// Every kernel gives the same answers. Only the speed differs.
typedef enum lurk_simd {
  LURK_SIMD_BEST = 0,
  LURK_SIMD_SCALAR = 1,
  LURK_SIMD_SSE2 = 2,
  LURK_SIMD_AVX2 = 3,
  LURK_SIMD_NEON = 4,
  LURK_SIMD_WASM = 5,
} lurk_simd;

// Returns `size` bytes aligned as malloc's are, or null. Never called from a worker thread.
typedef void *lurk_allocate_fn(void *context, size_t size);

// Frees what the allocator returned, and is told the size that was asked for.
typedef void lurk_release_fn(void *context, void *memory, size_t size);

// Takes one line of text. It must not call Lurk.
typedef void lurk_log_fn(void *context, const char *line);

// One of a step's jobs, for a lurk_parallel_for_fn to call.
typedef void lurk_job_fn(void *jobs, uint32_t index);

// Calls job(jobs, i) once for each i below `count`, in any order and on any threads, and returns
// when all have finished. It must not call Lurk in any other way.
typedef void lurk_parallel_for_fn(void *context, lurk_job_fn *job, void *jobs, uint32_t count);

// As a ray budget: every look is taken when it is due.
#define LURK_NO_BUDGET UINT32_MAX

// How to make a world. Only the layers, the budgets and the ambient light can change later.
typedef struct lurk_world_def {
  lurk_stamp stamp;
  uint32_t space;           // A lurk_space.
  uint32_t up;              // A lurk_up. Used in 3D.
  float units_per_metre;    // Scales every default length: 32 for 32 pixels to the metre.
  uint32_t blocking_layers; // The layers of solids that block sight.
  uint32_t simd;            // A lurk_simd.
  uint32_t threads;         // How many threads share a step, the caller's included.
  uint32_t path_budget;     // The work that a step may spend on planning: about one unit a polygon.
  uint32_t ray_budget; // The rays that a step's looks may cast. Looks that do not fit are put off.
  uint32_t seed;       // Of the brains' random streams.
  float ambient;       // The light everywhere, from 0 to 1. See light.h.
  uint64_t memory_limit; // The most bytes that the world may hold. Past it, memory has run out.
  lurk_parallel_for_fn *parallel_for; // Null: with threads above 1, the world starts its own.
  lurk_allocate_fn *allocate;         // Null: malloc. Give both functions or neither.
  lurk_release_fn *release;           // Frees what `allocate` returned.
  lurk_log_fn *log;  // Gets each error message, and the looks of actors with `debug` on.
  void *context;     // Passed to allocate, release and log.
  void *job_context; // Passed to parallel_for.
} lurk_world_def;

// What the last step did. All but `bytes` are the same on every kernel and number of threads.
typedef struct lurk_statistics {
  uint64_t bytes;         // What the world holds now, as `memory_limit` counts it.
  uint64_t candidates;    // Sight points that passed the range and cone of a look that was taken.
  uint64_t rays;          // Those of them that needed a line of sight: the unit of `ray_budget`.
  uint32_t looks;         // Those that were taken, and had any candidate.
  uint32_t looks_put_off; // Those that `ray_budget` left for a later step.
  uint32_t stimuli;       // One for each actor that a noise, touch, blow or stimulus reached.
  uint32_t brains_run;    // Those that were awake.
  uint32_t path_work;     // In the units of `path_budget`.
  uint32_t paths_planned; // Those that were delivered.
  uint32_t paths_waiting; // Those that the budget left for a later step.
  uint32_t reserved;
} lurk_statistics;

static inline lurk_world_def lurk_default_world(void) {
  lurk_world_def def;
  lurk_init_def(NULL, LURK_DEF_WORLD, &def, sizeof def);
  return def;
}

// Makes a world. On failure *world is null, and `error`, if given, says why.
LURK_API lurk_status lurk_create_world(const lurk_world_def *def, lurk_world **world,
                                       lurk_message *error);

// Frees a world and all that is in it. Null is fine. Refused from inside a callback.
LURK_API lurk_status lurk_destroy_world(lurk_world *world);

// The def that the world runs by. `simd` names the kernels in use, never LURK_SIMD_BEST.
LURK_API lurk_status lurk_get_world_sized(lurk_world *world, lurk_world_def *def, size_t size);
static inline lurk_status lurk_get_world(lurk_world *world, lurk_world_def *def) {
  return lurk_get_world_sized(world, def, sizeof *def);
}

// Changes which layers of solids block sight, for the next query or step.
LURK_API lurk_status lurk_set_blocking_layers(lurk_world *world, uint32_t layers);

// These change the world def's budgets, from the next step on. Each must be at least 1.
LURK_API lurk_status lurk_set_path_budget(lurk_world *world, uint32_t work);
LURK_API lurk_status lurk_set_ray_budget(lurk_world *world, uint32_t rays);

// Advances the world by `seconds` (0 to 1e6): planning, perception, damage, decisions, movement.
// The last step's events are replaced by this one's.
//
// If memory runs out the step says so. As a rule only its work on paths is then kept: it has no
// events, time stands still, noises and damage stay queued, and it can be tried again. But if a
// brain ran out, the step is completed and its time counts, and that brain tries again in the next.
LURK_API lurk_status lurk_step(lurk_world *world, double seconds);

// Describes the last step, for a profiler. The counts are 0 before the first.
LURK_API lurk_status lurk_get_statistics_sized(lurk_world *world, lurk_statistics *statistics,
                                               size_t size);
static inline lurk_status lurk_get_statistics(lurk_world *world, lurk_statistics *statistics) {
  return lurk_get_statistics_sized(world, statistics, sizeof *statistics);
}

// The sum of all steps so far, in seconds.
LURK_API double lurk_get_time(const lurk_world *world);

// Why the latest failed call on this world failed. Never null; valid until the next failure.
LURK_API const char *lurk_get_error(const lurk_world *world);

// For code built on Lurk that reports errors as Lurk does: leaves `message` for lurk_get_error and
// the log, and returns `status`.
LURK_API lurk_status lurk_set_error(lurk_world *world, lurk_status status, const char *message);

// Whether this build can run the kernels of this lurk_simd on this processor.
LURK_API bool lurk_has_simd(uint32_t simd);

// Whether the id names something that is still in the world.
LURK_API bool lurk_exists(const lurk_world *world, lurk_id id);

#endif
