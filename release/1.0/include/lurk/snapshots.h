// Snapshots: saving all that changes in a world, and going back to it. docs/snapshots.md has the
// rules and the format.
//
// A snapshot does not hold the level's shapes, navmeshes, kinds' charts or hooks. Set those up as
// usual, and then restore. If they are as they were, the world goes on bit for bit.
//
// None of these calls is allowed during a step or from inside a hook.
#ifndef LURK_SNAPSHOTS_H
#define LURK_SNAPSHOTS_H

#include "base.h"

// What a mismatch is about. Later versions add types.
typedef enum lurk_mismatch_type {
  LURK_MISMATCH_LEVEL = 0, // The level's solids, links or navmeshes differ. Actors plan again.
  LURK_MISMATCH_SOLID = 1, // A level solid that play had changed is gone, or a solid has a new id.
  LURK_MISMATCH_RETUNED = 2, // A kind's settings or rules differ. The new ones hold.
  LURK_MISMATCH_KIND = 3,    // A kind is gone. Its actors have no brain.
  LURK_MISMATCH_STATE = 4, // A state is gone, or its data cannot be read. The brain starts afresh.
} lurk_mismatch_type;

// One way in which a world differs from the one that a snapshot was saved from.
typedef struct lurk_mismatch {
  uint32_t type; // A lurk_mismatch_type.
  uint32_t reserved;
  char text[LURK_TEXT_SIZE]; // What differs, and what was done about it.
} lurk_mismatch;

// Says that the level is complete: every link, and every solid that belongs to no actor, as it now
// stands. Snapshots hold only what later happens to these, and hold anything added later whole.
// Without this call, the level is what was added before the first step, save or restore.
LURK_API lurk_status lurk_seal_level(lurk_world *world);

// Writes a snapshot, as a list of bytes. The `note` is the game's own, and may be null if its size
// is 0. It is kept under the snapshot's checksum. The bytes are of no use unless all of them fit.
LURK_API lurk_status lurk_save_snapshot(lurk_world *world, const void *note, uint32_t note_size,
                                        void *bytes, uint32_t capacity, uint32_t *count);

// Checks a snapshot's checksum, and points into it at its note. `error` may be null.
LURK_API lurk_status lurk_find_snapshot_note(const void *bytes, uint32_t count, const void **note,
                                             uint32_t *note_size, lurk_message *error);

// Puts the world as it was, or on failure changes nothing. It runs no state's hooks. Ids are as
// they were too, so those issued since are void and may be issued again, and so are pointers to
// brains. With `strict`, any mismatch is an error.
LURK_API lurk_status lurk_restore_snapshot(lurk_world *world, const void *bytes, uint32_t count,
                                           bool strict);

// Lists what did not match in the latest restore, whether or not `strict` then refused it.
LURK_API lurk_status lurk_get_mismatches_sized(lurk_world *world, lurk_mismatch *mismatches,
                                               uint32_t capacity, uint32_t *count, size_t size);
static inline lurk_status lurk_get_mismatches(lurk_world *world, lurk_mismatch *mismatches,
                                              uint32_t capacity, uint32_t *count) {
  return lurk_get_mismatches_sized(world, mismatches, capacity, count, sizeof *mismatches);
}

// A hash of all that a snapshot would hold, user values included, to find where two runs part. It
// compares only within one release.
LURK_API lurk_status lurk_get_hash(lurk_world *world, uint64_t *hash);

#endif
