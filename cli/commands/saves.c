#include "saves.h"

#include "disk.h"
#include "print.h"

#include <stdlib.h>

bool can_save(const session *s, const char *path) {
  if (!is_same_file(path, s->path) && !is_same_file(path, s->info.level))
    return can_replace_file(path, "save");
  complain("%s: cannot write the save: it would replace the scene or its level", path);
  return false;
}

bool save_session(const session *s, const char *path) {
  uint32_t size = 0;
  lurk_status status = lurk_save_scene(s->scene, NULL, 0, &size);
  void *bytes = status == LURK_OK ? malloc(size) : NULL;
  if (bytes) status = lurk_save_scene(s->scene, bytes, size, &size);
  bool ok = bytes && status == LURK_OK;
  if (!ok)
    complain("%s: cannot write the save: %s", path,
             status == LURK_OK ? "out of memory" : lurk_get_scene_error(s->scene));
  ok = ok && replace_file(path, "save", bytes, size);
  free(bytes);
  return ok;
}

static bool check_time(const session *s, const options *o, uint64_t ticks) {
  if (s->info.tick <= ticks) return true;
  if (o->given & FLAG_SECONDS)
    complain("%s: it was saved at %.9g s, and --seconds %.9g is before that: --seconds is scene "
             "time, counted from the start",
             o->resume, session_time(s), o->seconds);
  else
    complain("%s: it was saved at %.9g s, after the scene's end at %.9g s; give a later --seconds",
             o->resume, session_time(s), s->info.seconds);
  return false;
}

bool resume_session(session *s, const options *o, uint64_t ticks) {
  size_t size;
  void *bytes = read_whole_file(o->resume, "save", LURK_MAX_SAVE_BYTES, &size);
  if (!bytes) return false;
  lurk_status status = lurk_restore_scene(s->scene, bytes, (uint32_t)size, o->given & FLAG_STRICT);
  free(bytes);
  if (status != LURK_OK) {
    complain("%s: cannot resume: %s", o->resume, lurk_get_scene_error(s->scene));
    return false;
  }
  for (uint32_t i = 0; lurk_get_scene_mismatch(s->scene, i); i++)
    complain("warning: %s: %s", o->resume, lurk_get_scene_mismatch(s->scene, i));
  lurk_get_scene(s->scene, &s->info);
  lurk_get_world(s->world, &s->settings);
  return check_time(s, o, ticks);
}
