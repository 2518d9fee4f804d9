// The words round and over the level: status, keys, notices, errors and the inspector.
#include "frame.h"
#include "hints.h"
#include "pictures/lighting.h"
#include "roster.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

enum { PAD = 12, LINE = 19, INSPECTOR_WIDTH = 380, STATUS_WIDTH = 1200, MOST_TRANSITIONS = 5 };

#define PANEL 0x10151FE8U
#define RIM 0x334057FFU

typedef struct writer {
  canvas *c;
  const game *g;
  bool aloud;
  bool measuring; // It only moves the pen.
} writer;

static const lettering plain = {13, INK, false}, faint = {12, FAINT_INK, false};

// Returns where the text ends.
static double put(const writer *w, spot at, const char *text, lettering style) {
  if (!w->measuring) draw_text(w->c, at, text, style);
  if (!w->measuring && w->aloud) report(w->g, text);
  return at.x + text_width(w->c, text, style);
}

// Copies as much as fits in a line, up to a space if it can, and returns the rest.
static const char *break_line(canvas *c, const char *text, double width, lettering style,
                              char line[LURK_TEXT_SIZE]) {
  snprintf(line, LURK_TEXT_SIZE, "%s", text);
  size_t length = strlen(line);
  while (length > 1 && text_width(c, line, style) > width) {
    const char *space = strrchr(line, ' ');
    length = space && space > line ? (size_t)(space - line) : length - 1;
    while (length > 1 && (line[length] & 0xC0) == 0x80) length--;
    line[length] = '\0';
  }
  return text + length + (text[length] == ' ');
}

// Writes lines below the pen, and moves it down.
static void put_paragraph(const writer *w, spot *pen, double width, const char *text,
                          lettering style) {
  if (!w->measuring && w->aloud) report(w->g, text);
  for (char line[LURK_TEXT_SIZE]; *text;) {
    text = break_line(w->c, text, width, style, line);
    pen->y += LINE;
    if (!w->measuring) draw_text(w->c, (spot){pen->x, pen->y - 5}, line, style);
  }
}

static void draw_box(cairo_t *cr, patch area, double radius, uint32_t fill, uint32_t rim) {
  cairo_new_sub_path(cr);
  for (int i = 0; i < 4; i++)
    cairo_arc(cr, i == 1 || i == 2 ? area.corner.x + radius : area.opposite.x - radius,
              i < 2 ? area.opposite.y - radius : area.corner.y + radius, radius, i * TURN / 4,
              (i + 1) * TURN / 4);
  cairo_close_path(cr);
  use_colour(cr, fill);
  cairo_fill_preserve(cr);
  if (!rim) cairo_new_path(cr);
  stroke(cr, rim, 1, 0);
}

void draw_meter(canvas *c, patch area, double share) {
  spot size = minus(area.opposite, area.corner);
  draw_box(c->cr, area, size.y / 2, RIM, 0);
  area.opposite.x = area.corner.x + fmax(size.x * share, size.y);
  uint32_t colour = share > 0.6 ? 0x7EE08AFF : share > 0.3 ? WARY_COLOUR : DANGER_COLOUR;
  if (share > 0) draw_box(c->cr, area, size.y / 2, colour, 0);
}

// Seeing is not enough for one that must grow aware.
static bool has_detected(const session *s, const body *b, const body *self) {
  lurk_awareness awareness = {0};
  lurk_get_awareness(s->world, b->id, self->id, &awareness);
  return awareness.level == LURK_AWARENESS_DETECTED ||
         !lurk_has_awareness(s->world, b->id, LURK_HOSTILE);
}

// How the hostiles stand towards the player.
static const char *standing_of(const game *g, const body *self, uint32_t *colour) {
  bool seen = false, glimpsed = false, hunted = false;
  body b;
  for (uint32_t i = 0; next_body(g->s, &i, &b);) {
    if (b.vitals.dead || !is_hostile_to(g->s, &b, self)) continue;
    lurk_percept percept;
    bool found = false;
    lurk_find_percept(g->s->world, b.id, self->id, &percept, &found);
    if (found && percept.current && percept.sense == LURK_SENSE_SIGHT)
      *(has_detected(g->s, &b, self) ? &seen : &glimpsed) = true;
    hunted |= state_colour(b.state) != CALM_COLOUR;
  }
  *colour = seen ? DANGER_COLOUR : glimpsed || hunted ? WARY_COLOUR : FAINT_INK;
  return seen ? "SEEN" : glimpsed ? "GLIMPSED" : hunted ? "HUNTED" : "UNSEEN";
}

static void describe_goal(const goals *aims, char *text, size_t size) {
  uint32_t prizes = aims->prizes_taken + aims->prizes_left;
  if (aims->has_exit && aims->prizes_left == 0)
    snprintf(text, size, "Reach the exit");
  else if (prizes > 0)
    snprintf(text, size, "Prizes %u of %u", aims->prizes_taken, prizes);
  else if (aims->foes_dead + aims->foes_left > 0)
    snprintf(text, size, "Defeated %u of %u", aims->foes_dead, aims->foes_dead + aims->foes_left);
  else
    snprintf(text, size, "Explore");
}

// A gem that is as bright as the light on the player. Returns where it ends.
static double put_gem(const writer *w, spot pen, const body *self) {
  float light = 1;
  lurk_get_light(w->g->s->world, self->id, &light);
  cairo_t *cr = w->c->cr;
  uint32_t colour = symbol_colour(SYMBOL_LAMP);
  trace_diamond(cr, (spot){pen.x + 12, pen.y - 5}, 12);
  use_colour(cr, faded(0xFFE9B8FFU, (uint32_t)(255 * light)));
  cairo_fill_preserve(cr);
  stroke(cr, faded(colour, 0x70 + (uint32_t)(0x8F * light)), 1.5, 0);
  char text[32];
  snprintf(text, sizeof text, "Light %.0f%%", 100 * light);
  put(w, (spot){pen.x + 32, pen.y}, text, plain);
  return pen.x + 126;
}

static void put_standing(const writer *w, spot pen, const body *self) {
  lettering style = {13, 0, true};
  const char *standing = standing_of(w->g, self, &style.colour);
  pen.x = put(w, pen, standing, style) + 12;
  lurk_forecast risk = soonest_to_detect(w->g, self->def.position, self->def.velocity);
  if (!risk.observer || style.colour == DANGER_COLOUR || risk.seconds >= 100) return;
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "%.1f s to hide from %.40s", risk.seconds,
           actor_of(w->g->s, risk.observer_user).name);
  put(w, pen, text, (lettering){13, WARY_COLOUR, false});
}

// In a narrow window it shrinks.
static void draw_status(const writer *w) {
  const game *g = w->g;
  double width = fmax(w->c->width, STATUS_WIDTH), scale = w->c->width / width;
  cairo_save(w->c->cr);
  cairo_translate(w->c->cr, 0, (1 - scale) * TOP_BAR / 2);
  cairo_scale(w->c->cr, scale, scale);
  char text[LURK_TEXT_SIZE];
  spot pen = {16, 29};
  pen.x = put(w, pen, file_name(g->s->path), (lettering){16, INK, true}) + 28;
  body self;
  if (get_body(g->s, g->hero.id, &self)) {
    draw_meter(w->c, (patch){{pen.x, 19}, {pen.x + 140, 29}},
               self.vitals.health / self.vitals.full_health);
    snprintf(text, sizeof text, "Health %.0f", ceilf(self.vitals.health));
    put(w, (spot){pen.x + 150, pen.y}, text, plain);
    pen.x += 246;
    if (is_night(g->s)) pen.x = put_gem(w, pen, &self);
    snprintf(text, sizeof text, "Smoke %u", BOMB_COUNT - g->pouch.dropped);
    pen.x = put(w, pen, text, plain) + 28;
    describe_goal(&g->aims, text, sizeof text);
    pen.x = put(w, pen, text, (lettering){13, PRIZE_COLOUR, true}) + 28;
    put_standing(w, pen, &self);
  }
  snprintf(text, sizeof text, "%s%.2f s, tick %llu", g->paused ? "Paused at " : "",
           session_time(g->s), (unsigned long long)g->s->info.tick);
  lettering style = {13, g->paused ? CALM_COLOUR : FAINT_INK, g->paused};
  put(w, (spot){width - 16 - text_width(w->c, text, style), pen.y}, text, style);
  cairo_restore(w->c->cr);
}

// In a narrow window the whole row shrinks.
static void draw_keys(canvas *c) {
  const lettering strong = {11, INK, true};
  const char *keys, *meaning;
  double whole = 16;
  for (size_t i = 0; describe_keys(i, &keys, &meaning); i++)
    whole += text_width(c, keys, strong) + text_width(c, meaning, faint) + 33;
  double scale = fmin(c->width / whole, 1), x = 16;
  cairo_save(c->cr);
  cairo_translate(c->cr, 0, c->height - BOTTOM_BAR / 2.0);
  cairo_scale(c->cr, scale, scale);
  for (size_t i = 0; describe_keys(i, &keys, &meaning); i++) {
    double end = x + text_width(c, keys, strong) + 12;
    draw_box(c->cr, (patch){{x, -9}, {end, 9}}, 4, 0x283246FFU, 0);
    draw_text(c, (spot){x + 6, 4}, keys, strong);
    draw_text(c, (spot){end + 5, 4}, meaning, faint);
    x = end + text_width(c, meaning, faint) + 21;
  }
  cairo_restore(c->cr);
}

bool explain_inspected(const game *g, lurk_explanation *why) {
  lurk_world *world = g->s->world;
  return lurk_exists(world, g->inspected) && lurk_exists(world, g->hero.id) &&
         lurk_why(world, g->inspected, g->hero.id, why) == LURK_OK;
}

static void put_history(const writer *w, spot *pen, double width, const body *b) {
  lurk_machine *brain = lurk_get_brain(w->g->s->world, b->id);
  lurk_transition past[MOST_TRANSITIONS];
  uint32_t count = 0;
  if (brain) lurk_get_history(brain, past, MOST_TRANSITIONS, &count);
  if (count > 0) pen->y += 6;
  for (uint32_t i = 0; i < count && i < MOST_TRANSITIONS; i++) {
    char text[LURK_TEXT_SIZE];
    snprintf(text, sizeof text, "%.1f s", past[i].time);
    put(w, (spot){pen->x, pen->y + LINE - 5}, text, faint);
    snprintf(text, sizeof text, "%.150s → %.150s: %s", past[i].from, past[i].to, past[i].reason);
    pen->x += 50;
    put_paragraph(w, pen, width - 50, text, (lettering){12, state_colour(past[i].to), false});
    pen->x -= 50;
  }
}

static void put_inspector(const writer *w, spot *pen, double width) {
  const session *s = w->g->s;
  body b;
  get_body(s, w->g->inspected, &b);
  const char *kind = actor_of(s, b.def.user).kind;
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "%.150s%s%.150s%s%s%.150s", b.def.name, *kind ? " (" : "", kind,
           *kind ? ")" : "", *b.state ? ": " : "", b.state);
  put_paragraph(w, pen, width, text, (lettering){14, state_colour(b.state), true});
  pen->y += 3;
  lurk_explanation why;
  bool watched = false;
  if (explain_inspected(w->g, &why) && why.verdict != LURK_VERDICT_NO_SENSOR)
    put_paragraph(w, pen, width, why.text, plain);
  if (!b.vitals.dead && knows_prey(s, b.id))
    put_paragraph(w, pen, width, "It always knows where its prey is.", plain);
  lurk_is_watched(s->world, b.id, &watched);
  int length = snprintf(text, sizeof text, "%s.", watched ? "It is watched" : "It is not watched");
  if (b.vitals.full_health > 0)
    snprintf(text + length, sizeof text - (size_t)length, " Health %.0f of %.0f.",
             ceilf(b.vitals.health), b.vitals.full_health);
  put_paragraph(w, pen, width, text, faint);
  put_history(w, pen, width, &b);
}

static void put_error(const writer *w, spot *pen, double width) {
  put_paragraph(w, pen, width, "The file does not load, so this is the scene as it was.",
                (lettering){14, DANGER_COLOUR, true});
  put_paragraph(w, pen, width, w->g->error.text, plain);
}

static void put_outcome(const writer *w, spot *pen, double width) {
  bool won = w->g->aims.outcome == WON;
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, won ? "You won, in %.1f s" : "You died, after %.1f s",
           w->g->aims.ended_at);
  pen->y += 10;
  put_paragraph(w, pen, width, text, (lettering){22, won ? PRIZE_COLOUR : DANGER_COLOUR, true});
  pen->y += 6;
  put_paragraph(w, pen, width, won ? "R starts again." : "Starting again…", plain);
}

typedef void content_fn(const writer *w, spot *pen, double width);

static double height_of_panel(const writer *w, double width, content_fn *content) {
  writer ruler = *w;
  ruler.measuring = true;
  spot pen = {0, 0};
  content(&ruler, &pen, width - 2 * PAD);
  return pen.y + 2 * PAD;
}

static void draw_panel(const writer *w, spot corner, double width, content_fn *content) {
  spot opposite = {corner.x + width, corner.y + height_of_panel(w, width, content)};
  draw_box(w->c->cr, (patch){corner, opposite}, 8, PANEL, RIM);
  content(w, &(spot){corner.x + PAD, corner.y + PAD}, width - 2 * PAD);
}

// In the corner that is farthest from the player and the actor.
static void draw_inspector(const writer *w, const view *v) {
  body b;
  if (!get_body(w->g->s, w->g->inspected, &b)) return;
  spot size = {INSPECTOR_WIDTH, height_of_panel(w, INSPECTOR_WIDTH, put_inspector)}, best = {0, 0};
  double most = -1;
  for (int i = 0; i < 4; i++) {
    spot corner = {i & 1 ? PAD + 0.5 : v->opposite.x - size.x - PAD - 0.5,
                   i & 2 ? v->opposite.y - size.y - PAD - 0.5 : v->corner.y + PAD + 0.5};
    spot middle = along(corner, size, 0.5);
    // Any corner that is far enough will do, so that the panel seldom jumps.
    double room = fmin(fmin(length_of(minus(middle, project(v, b.def.position))),
                            length_of(minus(middle, project(v, w->g->hero.position)))),
                       0.75 * INSPECTOR_WIDTH);
    if (room > most) most = room, best = corner;
  }
  draw_panel(w, best, INSPECTOR_WIDTH, put_inspector);
}

static void draw_notices(const writer *w, const view *v) {
  const lettering style = {14, INK, false};
  double bottom = v->opposite.y - PAD - 0.5;
  for (const notice *n = w->g->notices; n < w->g->notices + MOST_NOTICES; n++) {
    if (w->g->clock >= n->until) continue;
    double width = fmin(text_width(w->c, n->text, style) + 1, w->c->width - 6 * PAD);
    spot pen = {0, 0};
    put_paragraph(&(writer){.c = w->c, .measuring = true}, &pen, width, n->text, style);
    pen = (spot){round((w->c->width - width) / 2), bottom - pen.y - 6};
    draw_box(w->c->cr, (patch){{pen.x - PAD, pen.y - 6}, {pen.x + width + PAD, bottom}}, 8, PANEL,
             RIM);
    bottom = pen.y - PAD;
    put_paragraph(w, &pen, width, n->text, style);
  }
}

void draw_panels(painter *p, const game *g, bool aloud) {
  const writer w = {.c = &p->c, .g = g, .aloud = aloud};
  double width = p->c.width, wide = fmin(width - 2 * PAD, 760);
  cairo_rectangle(p->c.cr, 0, 0, width, TOP_BAR);
  cairo_rectangle(p->c.cr, 0, p->v.opposite.y, width, BOTTOM_BAR);
  use_colour(p->c.cr, PAPER);
  cairo_fill(p->c.cr);
  draw_status(&w);
  draw_keys(&p->c);
  draw_notices(&w, &p->v);
  draw_inspector(&w, &p->v);
  if (g->aims.outcome != UNDECIDED)
    draw_panel(&w, (spot){(width - 330) / 2, p->c.height / 4.0}, 330, put_outcome);
  if (g->error.text[0]) draw_panel(&w, (spot){(width - wide) / 2, TOP_BAR + PAD}, wide, put_error);
}
