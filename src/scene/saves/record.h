// The scene's own state, which a save holds as its snapshot's note. See docs/scenes/saves.md.
#ifndef LURK_SCENE_RECORD_H
#define LURK_SCENE_RECORD_H

#include "props/props.h"
#include "roles.h"

enum { LKS_WAS_SPAWNED = 1, LKS_WAS_DROPPED = 2 };

typedef struct lks_saved_actor {
  const char *name;
  lurk_id id;
  uint32_t flags; // LKS_WAS_* flags.
  uint32_t turn;  // Its place among the overdue spawns, counted from 1. Otherwise 0.
  lks_wait wait;
  lks_role_print print;
} lks_saved_actor;

typedef struct lks_saved_prop {
  const char *name;
  lurk_id id;
  uint32_t sort;
  bool is_matched; // With one of the file's. The note does not hold this.
  uint64_t prints[LKS_MAX_PROP_FIELDS];
} lks_saved_prop;

// Its text points into the note.
typedef struct lks_record {
  const char *file_name;
  uint64_t tick;
  double rate;
  uint64_t file_prints[LKS_SECTION_COUNT];
  lks_saved_actor *actors; // For the caller to free, even after a failure.
  lks_saved_prop *props;   // The same.
  uint32_t actor_count, prop_count;
} lks_record;

// Appends the note to `bytes`. The scene's `role_prints` must be filled.
bool lks_write_record(lks_loader *loader, lks_list *bytes);

// An error has no file name, as the bytes have none.
bool lks_read_record(lks_loader *loader, const void *note, uint32_t size, lks_record *record);

#endif
