// Rounds, ticks and the controls that act on the game itself.
#include "game.h"

#include "commands.h"
#include "deeds.h"
#include "guests.h"
#include "narration/narrator.h"
#include "print.h"

#include <string.h>

#define RESTART_DELAY 3.0   // Seconds after the player dies.
#define INSPECTION_TIME 2.0 // Seconds for which a panel outlasts the pointer.
#define PICKING_SLACK 14.0  // Pixels.

void show_notice(game *g, const char *text) {
  memmove(g->notices + 1, g->notices, sizeof g->notices - sizeof *g->notices);
  snprintf(g->notices->text, sizeof g->notices->text, "%s", text);
  g->notices->until = g->clock + 2 + 0.06 * (double)strlen(g->notices->text);
}

void report(const game *g, const char *text) { narrator_for(g->o)->note(g->s, text); }

void announce(game *g, const char *text) {
  show_notice(g, text);
  report(g, text);
}

static bool set_up(const game *g, session *s, player *hero, lurk_message *error) {
  if (!scene_accepted(s, lurk_prepare_scene(s->scene), error)) return false;
  lurk_get_scene(s->scene, &s->info);
  return cast_player(s, g->o->actor, hero, error);
}

static void begin_round(game *g) {
  g->pouch = (bombs){0};
  g->aims = (goals){0};
  g->shown = (effects){0};
  g->inspected = LURK_NONE;
  // Midway, so that frames at the scene's rate get one tick each despite jitter.
  g->ticks_due = 0.5;
  g->error.text[0] = '\0';
  memset(g->keys.presses, 0, sizeof g->keys.presses);
  memset(g->notices, 0, sizeof g->notices);
  discard_backdrop(&g->level);
  update_goals(&g->aims, g->s, g->hero.id, &g->shown);
  aim_camera(&g->eye, g->s, g->hero.position, INFINITY);
}

static void mention_guests(game *g) {
  lurk_message news = describe_guests(g->s);
  if (news.text[0]) announce(g, news.text);
}

bool begin_game(game *g) {
  watch_file(&g->files, g->s, SCENE_FILE);
  watch_file(&g->files, g->s, LEVEL_FILE);
  if (!set_up(g, g->s, &g->hero, &g->error)) {
    complain("%s", g->error.text);
    return false;
  }
  begin_round(g);
  mention_guests(g);
  return mention_warnings(g->s);
}

// The scene's file is noted before it is read, so that a save during a long bake is not missed.
static bool load_again(game *g, bool keep_place) {
  watch_file(&g->files, g->s, SCENE_FILE);
  watch_file(&g->files, g->s, LEVEL_FILE);
  session *fresh = g->spare;
  player hero;
  if (!load_session(fresh, g->o, &g->error) || !set_up(g, fresh, &hero, &g->error)) {
    close_session(fresh);
    complain("%s", g->error.text);
    return false;
  }
  if (keep_place && g->aims.outcome == UNDECIDED && distance(hero.start, g->hero.start) == 0)
    place_player(fresh, &hero, g->hero.position);
  if (strcmp(fresh->info.level, g->s->info.level) != 0) watch_file(&g->files, fresh, LEVEL_FILE);
  close_session(g->s);
  g->spare = g->s;
  g->s = fresh;
  g->hero = hero;
  begin_round(g);
  return true;
}

static bool is_time_to_restart(const game *g) {
  return g->aims.outcome == LOST && !g->error.text[0] &&
         session_time(g->s) >= g->aims.ended_at + RESTART_DELAY;
}

static bool tick(game *g) {
  if (!tend_smoke(&g->pouch, g->s) || !play_tick(g) || !step_session(g->s)) return false;
  tell_tick(g->s, g->o);
  for (uint32_t i = 0; lurk_get_scene_note(g->s->scene, i); i++)
    show_notice(g, lurk_get_scene_note(g->s->scene, i));
  show_events(&g->shown, g->s);
  if (!show_sounds(&g->shown, g->s)) return false;
  goals before = g->aims;
  update_goals(&g->aims, g->s, g->hero.id, &g->shown);
  if (g->aims.prizes_taken > before.prizes_taken) report(g, "Took a prize.");
  if (g->aims.outcome != before.outcome) report(g, g->aims.outcome == WON ? "Won." : "Lost.");
  return true;
}

// A step pauses a game that is running. A round that is won stands still.
static bool run_ticks(game *g, double seconds) {
  for (; take_press(&g->keys, STEP); g->paused = true) g->ticks_due += g->paused;
  if (!g->paused) g->ticks_due += seconds * g->s->info.rate;
  while (g->ticks_due >= 1 && !g->quit) {
    g->ticks_due--;
    g->quit = g->s->info.tick >= g->last_tick;
    if (!g->quit && g->aims.outcome != WON && !tick(g)) return false;
  }
  return true;
}

static void inspect_under_pointer(game *g) {
  if (g->clock > g->inspected_until) g->inspected = LURK_NONE;
  double least = PICKING_SLACK;
  body b;
  for (uint32_t i = 0; g->keys.has_pointer && next_body(g->s, &i, &b);) {
    double gap = length_of(minus(project(&g->eye.v, b.def.position), g->keys.pointer)) -
                 b.def.radius * g->eye.v.scale;
    // The living are picked first.
    if (b.vitals.dead) gap += b.def.radius * g->eye.v.scale + PICKING_SLACK / 2;
    if (b.id == g->hero.id || gap > least || !is_shown(g, b.id)) continue;
    least = gap;
    g->inspected = b.id;
    g->inspected_until = g->clock + INSPECTION_TIME;
  }
}

bool is_shown(const game *g, lurk_id actor) {
  bool watched = false;
  return !g->blind || actor == g->hero.id ||
         (lurk_is_watched(g->s->world, actor, &watched) == LURK_OK && watched);
}

bool advance_game(game *g, double seconds) {
  controls *keys = &g->keys;
  g->clock += seconds;
  g->quit |= take_press(keys, QUIT);
  while (take_press(keys, PAUSE)) g->paused = !g->paused;
  while (take_press(keys, GO_BLIND)) g->blind = !g->blind;
  while (take_press(keys, ZOOM_IN)) g->eye.zoom++;
  while (take_press(keys, ZOOM_OUT)) g->eye.zoom--;
  if ((take_press(keys, RESTART) || is_time_to_restart(g)) && load_again(g, false))
    report(g, "Restarted.");
  if (have_files_changed(&g->files, g->s, g->clock) && load_again(g, true)) {
    announce(g, "Reloaded.");
    mention_guests(g);
    if (!mention_warnings(g->s)) return false;
  }
  if (!run_ticks(g, seconds)) return false;
  aim_camera(&g->eye, g->s, g->hero.position, seconds);
  inspect_under_pointer(g);
  return true;
}
