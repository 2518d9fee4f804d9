#include "minds.h"

#include "json.h"
#include "print.h"
#include "roster.h"

#include <math.h>

enum { MOST_TRANSITIONS = 8 };

static const char *name_of(const session *s, lurk_id id) {
  lurk_actor_def actor = {.name = ""};
  lurk_get_actor(s->world, id, &actor);
  return actor.name;
}

static void print_json_mind(const session *s, const lurk_machine_info *brain,
                            const lurk_transition *past, uint32_t count) {
  add_json_text("state", brain->state);
  printf(",\"suspended\":%s,\"transitions\":[", brain->suspended ? "true" : "false");
  while (count-- > 0) {
    // The world's clock is a sum, which drifts from the times of the events.
    double tick = round(past[count].time * s->info.rate);
    printf("{\"tick\":%.0f,\"time\":", tick);
    print_exact_double(tick / s->info.rate);
    add_json_text("from", past[count].from);
    add_json_text("to", past[count].to);
    add_json_text("reason", past[count].reason);
    fputs(count ? "}," : "}", stdout);
  }
  putchar(']');
}

static void print_transition(const lurk_transition *transition) {
  printf("%7.2f s  ", transition->time);
  print_text(stdout, transition->from);
  fputs(" to ", stdout);
  print_text(stdout, transition->to);
  if (*transition->reason) fputs(": ", stdout);
  print_text(stdout, transition->reason);
  putchar('\n');
}

void print_mind(const session *s, lurk_id actor, bool as_json) {
  lurk_machine *machine = lurk_get_brain(s->world, actor);
  lurk_machine_info brain;
  lurk_transition past[MOST_TRANSITIONS];
  uint32_t count = 0;
  // Until its first step a brain has not chosen where to start.
  if (!machine || s->info.tick == 0 || lurk_get_machine(machine, &brain) != LURK_OK) return;
  lurk_get_history(machine, past, MOST_TRANSITIONS, &count);
  if (count > MOST_TRANSITIONS) count = MOST_TRANSITIONS;
  if (as_json) {
    print_json_mind(s, &brain, past, count);
    return;
  }
  print_text(stdout, name_of(s, actor));
  fputs(" is in the state ", stdout);
  print_text(stdout, brain.state);
  printf("%s%s\n", brain.suspended ? ", suspended" : "", count ? ", after:" : "");
  while (count-- > 0) print_transition(&past[count]);
}

static void print_sightlines(uint32_t clear, const char *const names[3], const char *joint) {
  const char *before = "";
  for (uint32_t i = 0; i < 3; i++) {
    if (!(clear >> i & 1)) continue;
    printf("%s%s", before, names[i]);
    before = joint;
  }
}

static void print_json_watch(const char *angel, const char *watcher, const lurk_watch *watch) {
  fputs(",\"watch\":{\"angel\":", stdout);
  print_json_string(angel);
  printf(",\"watched\":%s", watch->watched ? "true" : "false");
  if (watcher) add_json_text("by", watcher);
  fputs(",\"sightlines\":[", stdout);
  print_sightlines(watch->sightlines, (const char *const[]){"\"left\"", "\"middle\"", "\"right\""},
                   ",");
  fputs("]}", stdout);
}

void print_watch(const session *s, lurk_id observer, lurk_id target, bool as_json) {
  lurk_id angel = is_angel(s, observer) ? observer : target;
  lurk_watch watch;
  lurk_view_def view = {0};
  if (!is_angel(s, angel) || lurk_get_watch(s->world, angel, &watch) != LURK_OK) return;
  if (watch.watched) lurk_get_view(s->world, watch.view, &view);
  const char *watcher = view.owner ? name_of(s, view.owner) : NULL;
  if (as_json) {
    print_json_watch(name_of(s, angel), watcher, &watch);
    return;
  }
  print_text(stdout, name_of(s, angel));
  fputs(watch.watched ? " is watched" : " is not watched", stdout);
  if (watcher) {
    fputs(" by ", stdout);
    print_text(stdout, watcher);
  }
  if (watch.sightlines) fputs(", with a clear line to its ", stdout);
  print_sightlines(watch.sightlines, (const char *const[]){"left edge", "middle", "right edge"},
                   ", ");
  putchar('\n');
}
