#include "tour.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEW = 3, SOME = 64 };

bool works(lurk_world *world, lurk_status status, const char *call, const char *file, int line) {
  if (status == LURK_OK || status == LURK_ERROR_MEMORY) return status == LURK_OK;
  fprintf(stderr, "%s\n", lurk_get_error(world));
  give_up(call, file, line);
}

bool is_finite(lurk_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

void read_events(lurk_world *world) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    REQUIRE(lurk_event_name(event.type) && is_finite(event.at) && isfinite(event.amount));
    if (event.type != LURK_EVENT_STATE) continue;
    REQUIRE(strlen(event.from) <= LURK_MAX_NAME && strlen(event.to) <= LURK_MAX_NAME);
    REQUIRE(strlen(event.reason) <= LURK_MAX_REASON);
  }
}

static uint32_t list_actors(lurk_world *world, lurk_id actors[SOME]) {
  lurk_draw_def def = lurk_default_draw(world);
  lurk_mark mark;
  uint32_t count = 0;
  def.parts = LURK_DRAW_ACTORS;
  if (!WORKS(world, lurk_draw(world, &def))) return 0;
  for (uint32_t i = 0; count < SOME && lurk_get_marks(world, i, &mark, 1); i++)
    if (count == 0 || actors[count - 1] != mark.subject) actors[count++] = mark.subject;
  return count;
}

static uint32_t list_solids(lurk_world *world, lurk_id solids[SOME]) {
  uint32_t count = 0;
  WORKS(world, lurk_get_solids(world, solids, SOME, &count));
  return count < SOME ? count : SOME;
}

static void ask_about_senses(lurk_world *world, lurk_id actor, lurk_id other) {
  lurk_percept percepts[FEW];
  lurk_explanation why;
  lurk_report report;
  lurk_watch watch;
  lurk_id sensor;
  uint32_t count = 0;
  bool found;
  WORKS(world, lurk_get_percepts(world, actor, percepts, FEW, &count));
  for (uint32_t i = 0; i < count && i < FEW; i++) {
    REQUIRE(is_finite(percepts[i].position) && !isnan(percepts[i].age));
    REQUIRE(lurk_sense_name(percepts[i].sense) && lurk_attitude_name(percepts[i].attitude));
  }
  WORKS(world, lurk_find_prey(world, actor, percepts, &found));
  WORKS(world, lurk_get_watch(world, actor, &watch));
  if (other != actor) WORKS(world, lurk_why(world, actor, other, &why));
  if (WORKS(world, lurk_get_sensors(world, actor, &sensor, 1, &count)) && count > 0)
    WORKS(world, lurk_get_report(world, sensor, other, &report));
}

static void ask_about_brain(lurk_world *world, lurk_id actor) {
  lurk_machine *brain = lurk_get_brain(world, actor);
  lurk_transition history[LURK_HISTORY_LENGTH];
  uint32_t count = 0;
  if (brain) WORKS(world, lurk_get_history(brain, history, LENGTH(history), &count));
  REQUIRE(count <= LENGTH(history));
  for (uint32_t i = 0; i < count; i++) {
    REQUIRE(strlen(history[i].from) <= LURK_MAX_NAME && strlen(history[i].to) <= LURK_MAX_NAME);
    REQUIRE(memchr(history[i].reason, 0, sizeof history[i].reason));
  }
}

static void ask_about_actor(lurk_world *world, lurk_id actor, lurk_id other) {
  lurk_draw_def picture = lurk_default_draw(world);
  lurk_actor_def def;
  lurk_intent intent;
  lurk_vitals vitals;
  lurk_path path;
  ask_about_senses(world, actor, other);
  ask_about_brain(world, actor);
  REQUIRE(lurk_get_actor(world, actor, &def) == LURK_OK);
  REQUIRE(is_finite(def.position) && is_finite(def.facing) && is_finite(def.velocity));
  REQUIRE(lurk_get_intent(world, actor, &intent) == LURK_OK);
  REQUIRE(is_finite(intent.velocity) && is_finite(intent.facing) && is_finite(intent.next));
  REQUIRE(lurk_get_vitals(world, actor, &vitals) == LURK_OK && isfinite(vitals.health));
  if (WORKS(world, lurk_get_path(world, actor, &path)))
    for (uint32_t i = 0; i < path.point_count; i++) REQUIRE(is_finite(path.points[i]));
  picture.actor = actor;
  picture.parts = LURK_DRAW_ALL & ~(LURK_DRAW_SOLIDS | LURK_DRAW_NAVMESH);
  if (other % 4 == 0) WORKS(world, lurk_draw(world, &picture));
}

void ask_about_world(lurk_world *world, uint32_t choice) {
  lurk_draw_def picture = lurk_default_draw(world);
  lurk_id ids[SOME];
  lurk_warning warning;
  lurk_solid_info solid;
  lurk_hit hit;
  uint32_t count = list_actors(world, ids);
  for (uint32_t i = 0; i < count && i < FEW; i++)
    ask_about_actor(world, ids[(choice + i) % count], ids[(choice / 2 + 3 * i) % count]);
  count = list_solids(world, ids);
  for (uint32_t i = 0; i < count && i < FEW; i++) {
    REQUIRE(lurk_get_solid(world, ids[(choice + i) % count], &solid) == LURK_OK);
    if (lurk_cast_ray(world, solid.min, solid.max, NULL, &hit) == LURK_OK)
      REQUIRE(hit.fraction >= 0 && hit.fraction <= 1 && is_finite(hit.normal));
  }
  picture.parts = LURK_DRAW_SOLIDS | LURK_DRAW_NAVMESH | LURK_DRAW_PATHS | LURK_DRAW_PERCEPTS |
                  LURK_DRAW_SEARCHES | LURK_DRAW_SMOKE | LURK_DRAW_NEWS | LURK_DRAW_EVIDENCE |
                  LURK_DRAW_TURNS | LURK_DRAW_AWARENESS;
  if (choice % 4 == 0) WORKS(world, lurk_draw(world, &picture));
  if (choice % 4 == 1) WORKS(world, lurk_check(world, &warning, 1, &count));
}

// Any of these may be refused: an actor may be dead, or at the end of the world.
void change_world(lurk_world *world, uint32_t choice) {
  lurk_damage_def blow = lurk_default_damage(world);
  lurk_actor_def def;
  lurk_id ids[SOME];
  uint32_t count = list_actors(world, ids);
  if (count > 0) {
    REQUIRE(lurk_get_actor(world, ids[choice % count], &def) == LURK_OK);
    lurk_go_to(world, ids[(choice + 1) % count], def.position, 0);
    lurk_add_actor(world, &def, NULL);
    blow.victim = ids[(choice + 2) % count];
    blow.amount = 30;
    lurk_deal_damage(world, &blow);
    lurk_finish_link(world, ids[(choice + 3) % count]);
    WORKS(world, lurk_reset_actor(world, ids[(choice + 4) % count]));
    WORKS(world, lurk_remove_actor(world, ids[(choice + 5) % count]));
  }
  count = list_solids(world, ids);
  if (count == 0) return;
  lurk_move_solid(world, ids[choice % count], lurk_xy(1, 0), (lurk_quat){0, 0, 0, 1});
  WORKS(world, lurk_remove_solid(world, ids[(choice + 1) % count]));
}

static bool step_and_hash(lurk_world *world, double seconds, uint64_t *hash) {
  if (!WORKS(world, lurk_step(world, seconds))) return false;
  read_events(world);
  return WORKS(world, lurk_get_hash(world, hash));
}

void roll_back(lurk_world *world, double seconds) {
  static uint8_t bytes[1 << 20];
  uint64_t before, after, again;
  uint32_t size;
  if (!WORKS(world, lurk_save_snapshot(world, NULL, 0, bytes, sizeof bytes, &size))) return;
  if (size > sizeof bytes || !WORKS(world, lurk_get_hash(world, &before))) return;
  bool has_stepped = step_and_hash(world, seconds, &after);
  if (!WORKS(world, lurk_restore_snapshot(world, bytes, size, true))) return;
  if (WORKS(world, lurk_get_hash(world, &again))) REQUIRE(again == before);
  if (has_stepped && step_and_hash(world, seconds, &again)) REQUIRE(again == after);
}
