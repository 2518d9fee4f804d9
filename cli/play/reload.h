// Noticing that the scene's file, or its level's, has been saved.
#ifndef LURK_CLI_PLAY_RELOAD_H
#define LURK_CLI_PLAY_RELOAD_H

#include "session.h"

enum { SCENE_FILE, LEVEL_FILE, FILE_COUNT };

typedef struct file_watch {
  uint64_t loaded[FILE_COUNT], latest[FILE_COUNT]; // Fingerprints.
  double next_look;
} file_watch;

// Takes the file as it is now to be the one that is loaded.
void watch_file(file_watch *watch, const session *s, int file);

// Whether a file differs from the one that is loaded, and has stopped changing. `clock` is in
// seconds.
bool have_files_changed(file_watch *watch, const session *s, double clock);

// Stirs a value into a fingerprint.
uint64_t stir(uint64_t fingerprint, uint64_t value);

#endif
