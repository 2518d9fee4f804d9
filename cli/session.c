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
  if (status != LURK_OK) complain("%s", lurk_get_scene_error(s->scene));
  return status == LURK_OK;
}

bool step_session(session *s) {
  // Outside the step, so that the log does not repeat a failure.
  if (s->info.tick == 0 && !prepare_session(s)) return false;
  s->stepping = true;
  lurk_status status = lurk_step_scene(s->scene);
  s->stepping = false;
  lurk_get_scene(s->scene, &s->info);
  if (status != LURK_OK) complain("%s", lurk_get_scene_error(s->scene));
  return status == LURK_OK;
}

double session_time(const session *s) { return (double)s->info.tick / s->info.rate; }

bool succeeded(const session *s, lurk_status status) {
  if (status != LURK_OK) complain("%s: %s", s->path, lurk_get_error(s->world));
  return status == LURK_OK;
}

bool scene_accepted(const session *s, lurk_status status, lurk_message *error) {
  if (status != LURK_OK)
    snprintf(error->text, sizeof error->text, "%s", lurk_get_scene_error(s->scene));
  return status == LURK_OK;
}

lurk_scene_actor actor_of(const session *s, uint64_t user) {
  lurk_scene_actor actor = {0};
  if (user > count_actors(s)) return actor;
  if (user > s->info.actor_count) return s->guests[user - s->info.actor_count - 1];
  if (user) lurk_get_scene_actor(s->scene, (uint32_t)(user - 1), &actor);
  return actor;
}

uint32_t count_actors(const session *s) { return s->info.actor_count + s->guest_count; }

bool get_actor(const session *s, uint32_t index, lurk_actor_def *actor) {
  lurk_id id = actor_of(s, index + 1).id;
  return lurk_exists(s->world, id) && lurk_get_actor(s->world, id, actor) == LURK_OK;
}

lurk_scene_solid solid_of(const session *s, uint64_t user) {
  lurk_scene_solid solid = {0};
  if (user) lurk_get_scene_solid(s->scene, (uint32_t)(user - 1), &solid);
  return solid;
}

lurk_scene_link link_of(const session *s, uint64_t user) {
  lurk_scene_link link = {0};
  if (user) lurk_get_scene_link(s->scene, (uint32_t)(user - 1), &link);
  return link;
}

static lurk_vitals vitals_of(const session *s, lurk_id actor) {
  lurk_vitals vitals = {0};
  if (lurk_exists(s->world, actor)) lurk_get_vitals(s->world, actor, &vitals);
  return vitals;
}

bool find_health(const session *s, lurk_id actor, float *health) {
  lurk_vitals vitals = vitals_of(s, actor);
  *health = vitals.health;
  return vitals.full_health > 0;
}

bool is_dead(const session *s, lurk_id actor) { return vitals_of(s, actor).dead; }

const char *event_name(const lurk_event *event) {
  return event->type == LURK_EVENT_SPAWNED ? "spawned" : lurk_event_name(event->type);
}

// A body, a door or a trace.
static const char *name_of_find(const session *s, const lurk_event *event) {
  lurk_scene_actor body = actor_of(s, event->target_user);
  lurk_scene_solid door = solid_of(s, event->target_user);
  if (body.id == event->target) return body.name;
  if (door.id == event->target) return door.name;
  lurk_scene_prop trace;
  for (uint32_t i = 0; lurk_get_scene_prop(s->scene, i, &trace); i++)
    if (trace.id == event->target) return trace.name;
  return NULL;
}

const char *clue_name(const session *s, const lurk_event *event) {
  if (actor_of(s, event->target_user).id == event->target) return "body";
  return solid_of(s, event->target_user).id == event->target ? "door" : "trace";
}

const char *target_name(const session *s, const lurk_event *event) {
  if (event->type == LURK_EVENT_FOUND) return name_of_find(s, event);
  if (event->type == LURK_EVENT_LINK) return link_of(s, event->target_user).name;
  if (event->type == LURK_EVENT_OPENED) return solid_of(s, event->target_user).name;
  return actor_of(s, event->target_user).name;
}
