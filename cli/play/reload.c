// Files are looked up by name each time, so an editor may write in place or rename a new file over
// the old.
#define _POSIX_C_SOURCE 200809L
#include "reload.h"

#include <sys/stat.h>

#define LOOK_INTERVAL 0.1 // Seconds.

uint64_t stir(uint64_t fingerprint, uint64_t value) {
  fingerprint = (fingerprint + value + 1) * 0x9E3779B97F4A7C15U;
  return fingerprint ^ fingerprint >> 32;
}

static long nanoseconds_of(const struct stat *about) {
#if defined(_WIN32)
  return (void)about, 0;
#elif defined(__APPLE__)
  return about->st_mtimensec;
#else
  return about->st_mtim.tv_nsec;
#endif
}

static uint64_t fingerprint_of(const session *s, int file) {
  struct stat about;
  if (stat(file == SCENE_FILE ? s->path : s->info.level, &about) != 0) return 0;
  uint64_t fingerprint = stir(stir(0, about.st_ino), (uint64_t)about.st_size);
  return stir(stir(fingerprint, (uint64_t)about.st_mtime), (uint64_t)nanoseconds_of(&about));
}

void watch_file(file_watch *watch, const session *s, int file) {
  watch->loaded[file] = watch->latest[file] = fingerprint_of(s, file);
}

bool have_files_changed(file_watch *watch, const session *s, double clock) {
  if (clock < watch->next_look) return false;
  watch->next_look = clock + LOOK_INTERVAL;
  bool changed = false, settled = true;
  for (int file = 0; file < FILE_COUNT; file++) {
    uint64_t now = fingerprint_of(s, file);
    changed |= now != watch->loaded[file];
    settled &= now == watch->latest[file];
    watch->latest[file] = now;
  }
  return changed && settled;
}
