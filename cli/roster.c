#include "roster.h"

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

static lurk_scene_link link_of(const session *s, uint64_t user) {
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

bool is_angel(const session *s, lurk_id actor) {
  return lurk_has_settings(s->world, lurk_get_kind(s->world, actor), LURK_DEF_ANGEL);
}

lurk_enemy_def enemy_settings_of(const session *s, lurk_id actor) {
  lurk_enemy_def enemy = lurk_default_enemy(s->world);
  lurk_id kind = lurk_get_kind(s->world, actor);
  if (kind) lurk_get_settings(s->world, kind, &enemy);
  return enemy;
}
