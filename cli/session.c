#include "session.h"

#include "print.h"

static void show_log(void *context, const char *line) {
  const session *s = context;
  if (s->stepping) complain("tick %llu: %s", (unsigned long long)s->info.tick + 1, line);
}

bool load_session(session *s, const options *o, lurk_message *error) {
  *s = (session){.path = o->operands[0]};
  lurk_world_def host = lurk_default_world();
  host.threads = o->threads;
  host.simd = o->simd;
  host.log = show_log;
  host.context = s;
  lurk_scene_def def = lurk_default_scene();
  def.world = &host;
  def.walls = o->walls;
  if (lurk_load_scene(s->path, &def, &s->scene, error) != LURK_OK) return false;
  s->world = lurk_get_scene_world(s->scene);
  lurk_get_scene(s->scene, &s->info);
  lurk_get_world(s->world, &s->settings);
  s->is_3d = s->settings.space == LURK_3D;
  return true;
}

bool open_session(session *s, const options *o) {
  lurk_message error;
  if (load_session(s, o, &error)) return true;
  complain("%s", error.text);
  return false;
}

void close_session(session *s) {
  lurk_destroy_scene(s->scene);
  *s = (session){0};
}

exit_status count_ticks(const session *s, const options *o, double seconds, uint64_t *ticks) {
  bool given = o->given & FLAG_SECONDS;
  if (lurk_count_scene_ticks(s->scene, given ? o->seconds : seconds, ticks) == LURK_OK) return DONE;
  complain("%s: %s", given ? "--seconds" : s->path, lurk_get_scene_error(s->scene));
  return given ? BAD_USAGE : BAD_INPUT;
}

bool prepare_session(session *s) {
  lurk_status status = lurk_prepare_scene(s->scene);
  lurk_get_scene(s->scene, &s->info);
  return scene_succeeded(s, status);
}

bool step_session(session *s) {
  // Outside the step, so that the log does not repeat a failure.
  if (s->info.tick == 0 && !prepare_session(s)) return false;
  s->stepping = true;
  lurk_status status = lurk_step_scene(s->scene);
  s->stepping = false;
  lurk_get_scene(s->scene, &s->info);
  return scene_succeeded(s, status);
}

bool step_session_to(session *s, uint64_t tick) {
  while (s->info.tick < tick)
    if (!step_session(s)) return false;
  return true;
}

double session_time(const session *s) { return (double)s->info.tick / s->info.rate; }

bool succeeded(const session *s, lurk_status status) {
  if (status != LURK_OK) complain("%s: %s", s->path, lurk_get_error(s->world));
  return status == LURK_OK;
}

bool scene_succeeded(const session *s, lurk_status status) {
  if (status != LURK_OK) complain("%s", lurk_get_scene_error(s->scene));
  return status == LURK_OK;
}

bool scene_accepted(const session *s, lurk_status status, lurk_message *error) {
  if (status != LURK_OK)
    snprintf(error->text, sizeof error->text, "%s", lurk_get_scene_error(s->scene));
  return status == LURK_OK;
}

bool record_marks(const session *s, uint32_t parts, lurk_id actor) {
  lurk_draw_def def = lurk_default_draw(s->world);
  def.parts = parts;
  def.actor = actor;
  return succeeded(s, lurk_draw(s->world, &def));
}

bool find_whole_path(const session *s, lurk_id walker, lurk_vec3 from, lurk_vec3 to,
                     lurk_path *path) {
  return lurk_find_path(s->world, walker, from, to, path) == LURK_OK &&
         path->outcome == LURK_PATH_COMPLETE;
}
