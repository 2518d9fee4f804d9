// A run in words. It leaves out the events that would bury the rest.
#include "narrator.h"
#include "print.h"
#include "roster.h"

#include <string.h>

static void begin(const session *s, const char *subject) {
  printf("%7.2f s  ", session_time(s));
  print_text(stdout, subject);
}

static void print_place(const session *s, const char *before, lurk_vec3 point) {
  fputs(before, stdout);
  print_point(point, s->is_3d);
}

static void print_target(const session *s, const char *before, const lurk_event *event) {
  const char *name = target_name(s, event);
  fputs(before, stdout);
  print_text(stdout, name ? name : "something");
}

// A patrol arrives at every corner. A noise is always lost one tick later, and blows, news and
// finds have lines of their own. Enemies keep catching sight of their allies, and the dead lose
// sight of everyone.
static bool is_routine(const session *s, const lurk_event *event) {
  bool has_brain = actor_of(s, event->actor_user).has_brain;
  if (event->type == LURK_EVENT_ARRIVED) return has_brain;
  if (event->type > LURK_EVENT_FORGOTTEN) return false;
  bool is_told_otherwise = event->sense == LURK_SENSE_NEWS || event->sense == LURK_SENSE_EVIDENCE;
  return event->sense == LURK_SENSE_DAMAGE ||
         (is_told_otherwise && event->type != LURK_EVENT_FORGOTTEN) ||
         (event->type == LURK_EVENT_LOST && event->sense == LURK_SENSE_HEARING) ||
         (has_brain && event->target && event->attitude == LURK_FRIENDLY) ||
         (event->type != LURK_EVENT_NOTICED && is_dead(s, event->actor));
}

static void print_transition(const lurk_event *event) {
  fputs(" went from ", stdout);
  print_text(stdout, event->from);
  fputs(" to ", stdout);
  print_text(stdout, event->to);
  if (!event->reason || !*event->reason) return;
  fputs(": ", stdout);
  print_text(stdout, event->reason);
}

static void print_wound(const session *s, const lurk_event *event) {
  float health;
  printf(" took %g damage", event->amount);
  if (event->target) print_target(s, " from ", event);
  if (find_health(s, event->actor, &health)) printf(" (health now %g)", health);
}

static void print_death(const session *s, const lurk_event *event) {
  if (event->target)
    print_target(s, " was killed by ", event);
  else
    fputs(" died", stdout);
  print_place(s, " at ", event->at);
}

// Awareness is suspicious on its way down too, from when it has fallen to `suspicion`.
static bool is_waning(const session *s, const lurk_event *event) {
  lurk_awareness now;
  lurk_awareness_def def = lurk_default_awareness(s->world);
  bool found;
  return lurk_get_actor_settings(s->world, event->actor, &def, &found) == LURK_OK && found &&
         lurk_get_awareness(s->world, event->actor, event->target, &now) == LURK_OK &&
         now.rate == 0 && now.value <= def.suspicion;
}

static void print_awareness(const session *s, const lurk_event *event) {
  if (event->level == LURK_AWARENESS_DETECTED) print_target(s, " detected ", event);
  if (event->level == LURK_AWARENESS_SUSPICIOUS)
    print_target(s, is_waning(s, event) ? " is no longer sure of " : " is suspicious of ", event);
  if (event->level == LURK_AWARENESS_UNAWARE) print_target(s, " is no longer aware of ", event);
}

static void print_news(const session *s, const lurk_event *event) {
  const char *teller = actor_of(s, event->teller_user).name;
  fputs(" was told by ", stdout);
  print_text(stdout, teller ? teller : "someone");
  print_target(s, " of ", event);
  print_place(s, " at ", event->at);
  if (event->amount >= 0.05F) printf(", %.1f s ago", event->amount);
}

static void print_find(const session *s, const lurk_event *event) {
  const char *clue = clue_name(s, event);
  print_target(s, strcmp(clue, "body") == 0 ? " found the body of " : " found ", event);
  print_place(s, strcmp(clue, "door") == 0 ? " left open at " : " at ", event->at);
}

static void print_deed(const session *s, const lurk_event *event) {
  const char *sense = lurk_sense_name(event->sense),
             *attitude = lurk_attitude_name(event->attitude);
  switch (event->type) {
  case LURK_EVENT_NOTICED:
    print_target(s, " noticed ", event);
    if (event->target) printf(" (%s)", attitude);
    printf(" by %s", sense);
    print_place(s, " at ", event->at);
    break;
  case LURK_EVENT_LOST:
    printf(" lost %s", sense);
    print_target(s, event->sense == LURK_SENSE_TOUCH ? " with " : " of ", event);
    print_place(s, ", last known at ", event->at);
    break;
  case LURK_EVENT_FORGOTTEN: print_target(s, " has forgotten ", event); break;
  case LURK_EVENT_ATTITUDE:
    print_target(s, " now regards ", event);
    printf(" as %s", attitude);
    break;
  case LURK_EVENT_STATE: print_transition(event); break;
  case LURK_EVENT_LOOPED:
    printf(" changed state %d times in one tick, and was cut off: its rules go round in a circle",
           LURK_MAX_CHAIN);
    break;
  case LURK_EVENT_WINDUP: print_target(s, " began an attack on ", event); break;
  case LURK_EVENT_HIT: print_target(s, " hit ", event); break;
  case LURK_EVENT_MISS: print_target(s, " failed to hit ", event); break;
  case LURK_EVENT_DAMAGED: print_wound(s, event); break;
  case LURK_EVENT_DIED: print_death(s, event); break;
  case LURK_EVENT_SPAWNED: print_place(s, " appeared at ", event->at); break;
  case LURK_EVENT_BLOCKED: print_place(s, " was blocked at ", event->at); break;
  case LURK_EVENT_LINK:
    print_target(s, " began to cross ", event);
    print_place(s, " at ", event->at);
    break;
  case LURK_EVENT_OPENED: print_target(s, " opened ", event); break;
  case LURK_EVENT_AWARENESS: print_awareness(s, event); break;
  case LURK_EVENT_CALLED: print_target(s, " called out about ", event); break;
  case LURK_EVENT_TOLD: print_news(s, event); break;
  case LURK_EVENT_FOUND: print_find(s, event); break;
  default: printf(" %s", event_name(event)); print_place(s, " at ", event->at);
  }
}

static void print_event(const session *s, const lurk_event *event) {
  if (is_routine(s, event)) return;
  begin(s, actor_of(s, event->actor_user).name);
  print_deed(s, event);
  putchar('\n');
}

static void print_note(const session *s, const char *text) {
  begin(s, "-- ");
  print_text(stdout, text);
  putchar('\n');
}

static void print_pose(const session *s, const lurk_actor_def *actor) {
  begin(s, actor->name);
  print_place(s, " is at ", actor->position);
  print_place(s, ", facing ", actor->facing);
  putchar('\n');
}

static bool print_end(const session *s) {
  begin(s, "The end");
  printf(", after %llu tick%s.\n", (unsigned long long)s->info.tick, plural(s->info.tick));
  return true;
}

const narrator story = {print_note, print_event, print_pose, print_end};
