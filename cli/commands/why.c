// lurk why: why one actor does or does not see another.
#include "commands.h"
#include "json.h"
#include "minds.h"
#include "pictures/picture.h"
#include "print.h"

#include <string.h>

typedef struct pair {
  const char *names[2]; // The observer, then the target.
  lurk_id ids[2];
} pair;

static bool find_pair(const session *s, const options *o, pair *p) {
  for (int i = 0; i < 2; i++) {
    p->names[i] = o->operands[1 + i];
    if (!scene_succeeded(s, lurk_find_scene_actor(s->scene, p->names[i], &p->ids[i]))) return false;
  }
  bool are_one = strcmp(p->names[0], p->names[1]) == 0;
  if (are_one)
    complain("\"%s\" is both the observer and the target; no actor sees itself", p->names[0]);
  return !are_one;
}

static void print_json_numbers(const session *s, const lurk_explanation *why) {
  add_json_float("distance", why->distance);
  add_json_float("range", why->range);
  add_json_float("angle", why->angle);
  add_json_float("half_fov", why->half_fov);
  add_json_float("light", why->light);
  add_json_float("clarity", why->clarity);
  add_json_point("eye", why->eye, s->is_3d);
  add_json_point("point", why->point, s->is_3d);
}

static void print_json_awareness(const session *s, const pair *p, const lurk_explanation *why) {
  lurk_awareness awareness;
  uint32_t alertness;
  if (lurk_get_alertness(s->world, p->ids[0], &alertness) == LURK_OK &&
      alertness != LURK_ALERTNESS_CALM)
    printf(",\"alertness\":\"%s\"", lurk_alertness_name(alertness));
  if (!lurk_has_awareness(s->world, p->ids[0], why->attitude) ||
      lurk_get_awareness(s->world, p->ids[0], p->ids[1], &awareness) != LURK_OK)
    return;
  printf(",\"level\":\"%s\",\"awareness\":", lurk_awareness_level_name(awareness.level));
  print_exact_float(awareness.value);
  add_json_float("rate", why->rate);
}

static void print_json(const session *s, const char *verdict, const lurk_explanation *why) {
  printf("{\"verdict\":\"%s\",\"text\":", verdict);
  print_json_string(why->text);
  if (reached_gates(why)) print_json_numbers(s, why);
  lurk_solid_info blocker;
  if (why->verdict == LURK_VERDICT_BLOCKED &&
      lurk_get_solid(s->world, why->blocker, &blocker) == LURK_OK) {
    add_json_text("blocker", blocker.name);
    add_json_point("blocked_at", why->blocked_at, s->is_3d);
  }
}

static void print_words(const session *s, const lurk_explanation *why) {
  print_text(stdout, why->text);
  putchar('\n');
  if (s->info.tick > 0 && (why->verdict == LURK_VERDICT_SEEN) != (bool)why->seen)
    puts(
        "(Its latest look found otherwise. Things have moved since, and the next look will tell.)");
}

// The core cannot be asked about an actor that is not there. Gives the verdict, or null if both
// are.
static const char *explain_absence(const session *s, const pair *p, lurk_explanation *why) {
  for (int i = 0; i < 2; i++) {
    if (lurk_exists(s->world, p->ids[i])) continue;
    *why = (lurk_explanation){.verdict = LURK_VERDICT_IMPERCEPTIBLE};
    snprintf(why->text, sizeof why->text, "%.150s does not see %.150s: %.150s has %s", p->names[0],
             p->names[1], p->names[i], p->ids[i] ? "been removed" : "not been spawned");
    return p->ids[i] ? "removed" : "not_spawned";
  }
  return NULL;
}

exit_status why_command(session *s, const options *o) {
  pair p;
  uint64_t ticks;
  if (!find_pair(s, o, &p)) return BAD_INPUT;
  exit_status status = count_ticks(s, o, 0, &ticks);
  if (status != DONE) return status;
  mention_load_warnings(s);
  if (!step_session_to(s, ticks)) return BAD_INPUT;

  lurk_explanation why;
  // Those that were spawned meanwhile now have ids.
  find_pair(s, o, &p);
  const char *absence = explain_absence(s, &p, &why);
  if (!absence && !succeeded(s, lurk_why(s->world, p.ids[0], p.ids[1], &why))) return BAD_INPUT;
  bool as_json = o->given & FLAG_JSON;
  if (as_json)
    print_json(s, absence ? absence : lurk_verdict_name(why.verdict), &why);
  else
    print_words(s, &why);
  if (as_json && !absence) print_json_awareness(s, &p, &why);
  print_watch(s, p.ids[0], p.ids[1], as_json);
  print_mind(s, p.ids[0], as_json);
  if (as_json) puts("}");
  const lurk_explanation *look = reached_gates(&why) ? &why : NULL;
  return !o->picture || draw_look(s, why.text, look, o->picture) ? DONE : BAD_INPUT;
}
