// Joining perception, which runs gather, occlude, classify, commit.
//
// A hook is called with a whole batch, on the thread that called Lurk: at most once for a step's
// perception, and also by the queries that must agree with the step (why, reports, check, drawing).
// A look for evidence is one more call, in which a door or a trace has no target.
// The debug log asks occluders too, so each target that it logs can be one more call in a step. A
// batch is a set of parallel arrays, valid until the hook returns.
//
// Inside a hook the game may read, add, change and remove anything; a change may take until the
// next step to show. It may not step or destroy the world, add or remove hooks, or make a query
// that would call hooks again: those calls return LURK_ERROR_BUSY.
#ifndef LURK_STAGES_H
#define LURK_STAGES_H

#include "base.h"

// The sensors that are about to look.
typedef struct lurk_gather_batch {
  const lurk_id *sensors;
  const lurk_id *observers; // Their owners.
  const uint64_t *observer_users;
  const lurk_vec3 *eyes; // In the world.
  const float *reaches;  // No sight point farther than this can be seen (on the ground, if `flat`).
  uint32_t count;        // Of each array.
} lurk_gather_batch;

// Lines from eyes to sight points that have passed range, cone and Lurk's own solids.
typedef struct lurk_occlude_batch {
  const lurk_id *observers; // The sensors' owners.
  const uint64_t *observer_users;
  const lurk_id *mounts; // The observer itself, unless the sensor is remote.
  const uint64_t *mount_users;
  const lurk_id *targets;
  const uint64_t *target_users;
  const lurk_vec3 *eyes;   // Where each line starts...
  const lurk_vec3 *points; // ...and ends.
  const uint32_t *layers;  // Each sensor's blocking layers.
  bool *blocked;           // All false at first. Set those that are blocked.
  uint32_t count;          // Of each array.
} lurk_occlude_batch;

// Each pair of observer and known target that a look or a stimulus found in this step, once. A
// sensor's `attitudes` are applied afterwards.
typedef struct lurk_classify_batch {
  const lurk_id *observers;
  const uint64_t *observer_users;
  const lurk_id *targets;
  const uint64_t *target_users;
  uint32_t *attitudes; // The teams' lurk_attitude, or an earlier hook's. Overwrite any.
  uint32_t count;      // Of each array.
} lurk_classify_batch;

// Calls lurk_add_candidate for each actor that a sensor might see.
typedef void lurk_gather_fn(void *context, lurk_world *world, const lurk_gather_batch *batch);

// Marks the lines that the game's physics blocks. Returns false if it has no physics to ask. The
// whole batch then counts as blocked, so that sight never leaks, and lurk_check warns. The batch
// may be empty.
typedef bool lurk_occlude_fn(void *context, lurk_world *world, const lurk_occlude_batch *batch);

// Overwrites any of the batch's attitudes. A value that is no attitude is logged and ignored.
typedef void lurk_classify_fn(void *context, lurk_world *world, const lurk_classify_batch *batch);

// Takes candidates from the game's spatial index in place of Lurk's. Null goes back to Lurk's.
LURK_API lurk_status lurk_set_gatherer(lurk_world *world, lurk_gather_fn *gather, void *context);

// From inside the gatherer: offers `actor` to the sensor at `index` in the batch. Offering too
// many, or one twice, is harmless, since every gate still applies.
LURK_API lurk_status lurk_add_candidate(lurk_world *world, uint32_t index, lurk_id actor);

// Adds an occluder. One block is enough, so each is asked only about the lines that are still
// clear.
LURK_API lurk_status lurk_add_occluder(lurk_world *world, lurk_occlude_fn *occlude, void *context,
                                       lurk_id *id);

// Adds a classifier. They run from low `order` to high, and equal ones as they were added. The last
// wins.
LURK_API lurk_status lurk_add_classifier(lurk_world *world, lurk_classify_fn *classify,
                                         void *context, int32_t order, lurk_id *id);

// Removes an occluder or a classifier.
LURK_API lurk_status lurk_remove_hook(lurk_world *world, lurk_id hook);

#endif
