// Restoring a scene: first comparing a save with the file, and then, once the world is back,
// bringing the scene and the world into line.
#ifndef LURK_SCENE_RESTORE_H
#define LURK_SCENE_RESTORE_H

#include "record.h"

typedef struct lks_restore {
  lks_loader loader;
  lks_record record;
  // For each of the file's actors, the saved one of that name, or null. For the caller to free.
  const lks_saved_actor **matches;
  lks_list dropped; // Of const lks_saved_actor *: those that the file lacks. The same.
  const lks_saved_prop **prop_matches; // As `matches`, for props.
} lks_restore;

// mismatches.c

// Adds a mismatch to the list.
bool lks_report_mismatch(lks_loader *loader, const char *format, ...) LKS_PRINTF(2, 3);

// Matches the actors and lists what differs. It refuses a save of another scene.
bool lks_compare_save(lks_restore *restore);

// Adds those of the world's latest restore.
bool lks_list_world_mismatches(lks_loader *loader);

// props.c

bool lks_compare_props(lks_restore *restore);
void lks_recall_props(const lks_restore *restore); // Gives them their saved ids.
bool lks_edit_props(lks_restore *restore);         // And the ambient light.

// restore.c

bool lks_take_up_save(lks_restore *restore);

#endif
