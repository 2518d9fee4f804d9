// lurk play: the main loop.
#include "commands.h"
#include "frame.h"
#include "narration/narrator.h"
#include "replay.h"
#include "window.h"
#include "words.h"

#include <stdio.h>

// In seconds. The shortest is a little under a sixtieth, so that a display's refresh sets the pace.
// Time past the longest is dropped, so that the game does not race after a stall.
#define SHORTEST_FRAME 0.016
#define LONGEST_FRAME 0.25

static bool draw_frame(game *g, const window *w, bool aloud) {
  painter p = {.s = g->s, .c = w->c, .v = g->eye.v};
  if (!draw_stage(&p, g, aloud)) return false;
  draw_panels(&p, g, aloud);
  return true;
}

static bool save_screenshot(game *g, window *w, const char *path) {
  return draw_frame(g, w, false) && save_canvas(&w->c, path);
}

// It takes the first name that is free. A failure is told, and the game goes on.
static void save_numbered_screenshot(game *g, window *w) {
  char path[32], text[64];
  for (unsigned number = 1;; number++) {
    snprintf(path, sizeof path, "lurk-%u.png", number);
    FILE *taken = fopen(path, "rb");
    if (!taken) break;
    fclose(taken);
  }
  snprintf(text, sizeof text, "%s %s.", save_screenshot(g, w, path) ? "Saved" : "Cannot save",
           path);
  announce(g, text);
}

static bool take_in(game *g, window *w, double seconds) {
  read_input(&g->keys);
  if (!fit_canvas(w)) return false;
  g->eye.width = w->c.width;
  g->eye.height = w->c.height;
  if (!advance_game(g, seconds)) return false;
  if (take_press(&g->keys, SCREENSHOT)) save_numbered_screenshot(g, w);
  return fflush(stdout) == 0;
}

static bool run_frame(game *g, window *w, double seconds) {
  return take_in(g, w, seconds) && (!w->on_screen || (draw_frame(g, w, false) && show_canvas(w)));
}

static bool play_live(game *g, window *w) {
  await_frame(w, 0);
  while (!g->quit)
    if (!run_frame(g, w, fmin(await_frame(w, SHORTEST_FRAME), LONGEST_FRAME))) return false;
  return true;
}

// Frames take the time that the script says, however long they really take.
static bool play_script(game *g, window *w, replay *script) {
  for (bool ok = true; ok;) {
    if (g->quit) return true;
    switch (next_cue(script, g)) {
    case CUE_FRAME:
      if (w->on_screen) await_frame(w, 1 / script->frame_rate);
      ok = run_frame(g, w, 1 / script->frame_rate);
      break;
    case CUE_SCREENSHOT: ok = take_in(g, w, 0) && save_screenshot(g, w, script->operand); break;
    case CUE_READ: ok = take_in(g, w, 0) && draw_frame(g, w, true); break;
    case CUE_END: return take_in(g, w, 0);
    case CUE_ERROR: return false;
    }
  }
  return false;
}

static bool play(game *g, replay *script) {
  char title[LURK_TEXT_SIZE];
  snprintf(title, sizeof title, "Lurk: %s", file_name(g->s->path));
  window w;
  bool ok = open_window(&w, title, !script);
  g->eye = (camera){.width = w.c.width, .height = w.c.height};
  ok = ok && begin_game(g) && (script ? play_script(g, &w, script) : play_live(g, &w));
  ok = ok && narrator_for(g->o)->end(g->s);
  discard_backdrop(&g->level);
  close_window(&w);
  return ok;
}

exit_status play_command(session *s, const options *o) {
  session other = {0};
  game g = {.o = o, .s = s, .spare = &other, .last_tick = UINT64_MAX};
  exit_status status = o->given & FLAG_SECONDS ? count_ticks(s, o, 0, &g.last_tick) : DONE;
  if (status != DONE) return status;
  replay script = {0};
  bool ok = (!o->input || open_replay(&script, o->input)) && play(&g, o->input ? &script : NULL);
  close_replay(&script);
  close_session(&other);
  return ok ? DONE : BAD_INPUT;
}
