// A run as JSON Lines: every event, one object to a line.
#include "json.h"
#include "narrator.h"
#include "print.h"
#include "roster.h"

static void begin(const session *s, const char *event) {
  printf("{\"tick\":%llu,\"time\":", (unsigned long long)s->info.tick);
  print_exact_double(session_time(s));
  printf(",\"event\":\"%s\"", event);
}

static void add_blow(const session *s, const lurk_event *event) {
  bool is_victim = event->type == LURK_EVENT_DAMAGED || event->type == LURK_EVENT_DIED;
  add_json_text(is_victim ? "attacker" : "target", target_name(s, event));
  if (event->type == LURK_EVENT_WINDUP) add_json_float("seconds", event->amount);
  if (event->type == LURK_EVENT_HIT || event->type == LURK_EVENT_DAMAGED)
    add_json_float("damage", event->amount);
  float health;
  if (event->type == LURK_EVENT_DAMAGED && find_health(s, event->actor, &health))
    add_json_float("health", health);
}

static void add_stealth(const session *s, const lurk_event *event) {
  add_json_text("target", target_name(s, event));
  if (event->type == LURK_EVENT_AWARENESS)
    add_json_text("level", lurk_awareness_level_name(event->level));
  if (event->type == LURK_EVENT_FOUND) add_json_text("clue", clue_name(s, event));
  if (event->type == LURK_EVENT_TOLD) {
    add_json_text("teller", actor_of(s, event->teller_user).name);
    add_json_float("age", event->amount);
  }
}

static void print_note(const session *s, const char *text) {
  begin(s, "note");
  add_json_text("text", text);
  puts("}");
}

static void print_event(const session *s, const lurk_event *event) {
  begin(s, event_name(event));
  add_json_text("actor", actor_of(s, event->actor_user).name);
  if (event->type <= LURK_EVENT_ATTITUDE) {
    add_json_text("target", target_name(s, event));
    add_json_text("sense", lurk_sense_name(event->sense));
    add_json_text("attitude", lurk_attitude_name(event->attitude));
  }
  if (event->type == LURK_EVENT_LINK || event->type == LURK_EVENT_OPENED)
    add_json_text("target", target_name(s, event));
  if (event->type == LURK_EVENT_STATE) {
    add_json_text("from", event->from);
    add_json_text("to", event->to);
    add_json_text("reason", event->reason);
  }
  if (event->type >= LURK_EVENT_DAMAGED && event->type <= LURK_EVENT_MISS) add_blow(s, event);
  if (event->type >= LURK_EVENT_AWARENESS && event->type <= LURK_EVENT_FOUND) add_stealth(s, event);
  add_json_point("at", event->at, s->is_3d);
  puts("}");
}

static void print_pose(const session *s, const lurk_actor_def *actor) {
  begin(s, "pose");
  add_json_text("actor", actor->name);
  add_json_point("at", actor->position, s->is_3d);
  add_json_point("facing", actor->facing, s->is_3d);
  puts("}");
}

static bool print_end(const session *s) {
  uint64_t hash;
  if (lurk_get_scene_hash(s->scene, &hash) != LURK_OK) {
    complain("%s: %s", s->path, lurk_get_scene_error(s->scene));
    return false;
  }
  begin(s, "end");
  printf(",\"hash\":\"%016llx\"}\n", (unsigned long long)hash);
  return true;
}

const narrator json_lines = {print_note, print_event, print_pose, print_end};
