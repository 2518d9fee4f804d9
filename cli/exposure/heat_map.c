// The picture: the cells' mean times under the level as it starts, with patrols and routes on top.
#include "pictures/figures.h"
#include "pictures/lighting.h"
#include "pictures/terrain.h"
#include "pictures/ways.h"
#include "roster.h"
#include "survey.h"
#include "words.h"

#include <math.h>
#include <stdio.h>

enum { KEY_HEIGHT = 74, SWATCH_WIDTH = 62, SWATCH_HEIGHT = 16, MOST_LABELLED = 60 };

// Each band of time ends at twice the last, but for the slowest, which has no end.
#define FIRST_BAND 0.5
enum { TIMED_BANDS = 8, GLIMPSED = TIMED_BANDS, UNSEEN, BAND_COUNT };

static const uint32_t band_colours[BAND_COUNT] = {0xFFF3B0FF, 0xFFD152FF, 0xFCA236FF, 0xF2702FFF,
                                                  0xD9453EFF, 0xB02C55FF, 0x822363FF, 0x571D62FF,
                                                  0x27396BFF, 0x12423EFF};

#define SAFEST 0x6BFFB0FFU
#define SHORTEST 0xFFFFFFFFU
#define PATROL 0xFFFFFF70U

static const lettering small = {13, FAINT_INK, false}, plain = {13, INK, false};

static int band_of(const cell *c) {
  if (!c->has_ground) return BAND_COUNT;
  if (!isfinite(c->mean)) return c->sighting_count ? GLIMPSED : UNSEEN;
  int band = 0;
  while (band < TIMED_BANDS - 1 && c->mean > ldexp(FIRST_BAND, band)) band++;
  return band;
}

// On whole pixels, so that no seam shows between cells.
static spot corner_of(const painter *p, const survey *v, uint32_t column, uint32_t row) {
  flat place = {v->corner.x + column * v->cell_size, v->corner.y + row * v->cell_size};
  spot at = project(&p->v, point_at(v, place, 0));
  return (spot){round(at.x), round(at.y)};
}

static void draw_band(painter *p, const survey *v, int band) {
  for (uint32_t row = 0; row < v->rows; row++) {
    const cell *cells = &v->cells[(size_t)row * v->columns];
    for (uint32_t first = 0, end = 0; first < v->columns; first = ++end) {
      while (end < v->columns && band_of(&cells[end]) == band) end++;
      if (end == first) continue;
      spot a = corner_of(p, v, first, row), b = corner_of(p, v, end, row + 1);
      cairo_rectangle(p->c.cr, a.x, a.y, b.x - a.x, b.y - a.y);
    }
  }
  use_colour(p->c.cr, band_colours[band]);
  cairo_fill(p->c.cr);
}

static void draw_patrol(painter *p, const lurk_scene_actor *actor) {
  lurk_world *world = p->s->world;
  lurk_enemy_def enemy = enemy_settings_of(p->s, actor->id);
  uint32_t count = actor->patrol_count, legs = count - (enemy.back_and_forth || count == 2);
  for (uint32_t i = 0; i < legs; i++) {
    lurk_vec3 ends[2] = {actor->patrol[i], actor->patrol[(i + 1) % count]};
    lurk_path path = {0};
    lurk_find_path(world, actor->id, ends[0], ends[1], &path);
    trace_line(&p->c, &p->v, path.point_count ? path.points : ends,
               path.point_count ? path.point_count : 2);
  }
  stroke(p->c.cr, PATROL, 1.25, 0);
}

// Gives whether any of them patrols.
static bool draw_cast(painter *p) {
  const session *s = p->s;
  bool any = false;
  lurk_actor_def def;
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    lurk_scene_actor actor = actor_of(s, i + 1);
    if (actor.patrol_count < 2 || !get_actor(s, i, &def)) continue;
    draw_patrol(p, &actor);
    any = true;
  }
  for (uint32_t i = 0; i < s->info.actor_count; i++)
    if (get_actor(s, i, &def)) draw_actor(p, &def, INK);
  for (uint32_t i = 0; i < s->info.actor_count && s->info.actor_count <= MOST_LABELLED; i++)
    if (get_actor(s, i, &def))
      draw_label(&p->c, &p->v, &p->words, project(&p->v, def.position), 1.3 * body_radius(p, &def),
                 def.name, (lettering){13, INK, true});
  return any;
}

static void draw_way(painter *p, const way *w, uint32_t colour, double width, double dash) {
  trace_line(&p->c, &p->v, w->points, w->point_count);
  stroke(p->c.cr, faded(PAPER, 0xC0), width + 3, 0);
  trace_line(&p->c, &p->v, w->points, w->point_count);
  stroke(p->c.cr, colour, width, dash);
}

static void draw_end(painter *p, lurk_vec3 place, const char *name) {
  spot at = project(&p->v, place);
  cairo_new_path(p->c.cr);
  cairo_arc(p->c.cr, at.x, at.y, 6, 0, TURN);
  use_colour(p->c.cr, SAFEST);
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, PAPER, 2, 0);
  draw_label(&p->c, &p->v, &p->words, at, 8, name, (lettering){13, SAFEST, true});
}

static void draw_ways(painter *p, const survey *v) {
  if (!v->shortest.points) return;
  draw_way(p, &v->shortest, SHORTEST, 2, 5);
  draw_way(p, &v->safest, SAFEST, 3, 0);
  draw_end(p, v->shortest.points[0], "from");
  draw_end(p, v->shortest.points[v->shortest.point_count - 1], "to");
}

static void draw_swatch(canvas *c, spot at, double width, int band) {
  cairo_rectangle(c->cr, at.x, at.y, width, SWATCH_HEIGHT);
  use_colour(c->cr, band_colours[band]);
  cairo_fill(c->cr);
}

static void draw_bands_key(canvas *c, const survey *v, spot at) {
  char text[160];
  snprintf(text, sizeof text,
           "Mean time until one who stands still is detected, arriving at any moment of the %.4g s "
           "cycle",
           cycle_seconds(v));
  draw_text(c, (spot){at.x, at.y + 22}, text, plain);
  at.y += 32;
  for (int band = 0; band < TIMED_BANDS; band++) {
    draw_swatch(c, at, SWATCH_WIDTH, band);
    snprintf(text, sizeof text, "%g s", ldexp(FIRST_BAND, band - 1));
    if (band > 0)
      draw_text(c, (spot){at.x - text_width(c, text, small) / 2, at.y + 33}, text, small);
    at.x += SWATCH_WIDTH;
  }
  for (int band = GLIMPSED; band < BAND_COUNT; band++) {
    const char *meaning = band == GLIMPSED ? "seen, never detected" : "never seen";
    draw_swatch(c, (spot){at.x + 16, at.y}, 24, band);
    draw_text(c, (spot){at.x + 46, at.y + 13}, meaning, small);
    at.x += 46 + text_width(c, meaning, small);
  }
}

// Moves `at` down a line.
static void draw_line_key(canvas *c, spot *at, const char *name, const way *w, uint32_t colour,
                          double dash) {
  char text[160];
  if (w)
    snprintf(text, sizeof text, "%s: length %.1f, exposure %.2f", name, w->length, w->exposure);
  cairo_move_to(c->cr, at->x, at->y - 4.5);
  cairo_line_to(c->cr, at->x + 26, at->y - 4.5);
  stroke(c->cr, colour, w ? 2.5 : 1.25, dash);
  draw_text(c, (spot){at->x + 34, at->y}, w ? text : name, small);
  at->y += 21;
}

static void draw_key(painter *p, const survey *v, bool has_patrols) {
  draw_bands_key(&p->c, v, (spot){p->v.corner.x, p->v.opposite.y});
  spot at = {p->v.opposite.x - 360, p->v.opposite.y + 22};
  if (v->shortest.points) {
    draw_line_key(&p->c, &at, "least exposed", &v->safest, SAFEST, 0);
    draw_line_key(&p->c, &at, "shortest", &v->shortest, SHORTEST, 5);
  }
  if (has_patrols) draw_line_key(&p->c, &at, "patrol", NULL, PATROL, 0);
  view below = p->v;
  below.opposite.y += KEY_HEIGHT - 10;
  draw_footer(&p->c, &below, &p->words, p->s->settings.units_per_metre);
}

// Only the outlines, so that the colours under them can be read.
static bool outline_smoke(painter *p) {
  if (!record(p, LURK_DRAW_SMOKE)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    trace_mark(&p->c, &p->v, &mark);
    stroke(p->c.cr, symbol_colour(SYMBOL_SMOKE), 1.25, 0);
    p->words.in_key[SYMBOL_SMOKE] = true;
  }
  return true;
}

static bool draw_level(painter *p, const survey *v) {
  draw_ground(p);
  if (p->s->is_3d && !draw_relief(p)) return false;
  for (int band = 0; band < BAND_COUNT; band++) draw_band(p, v, band);
  if (!draw_solids(p, NULL) || !outline_smoke(p)) return false;
  draw_lamps(p);
  draw_links(p);
  return true;
}

bool draw_heat_map(const survey *v, const char *path) {
  session framed = *v->s;
  framed.info.min = v->min;
  framed.info.max = v->max;
  painter p = {.s = &framed, .v = frame_scene(&framed)};
  begin_picture(&p, path, KEY_HEIGHT - 10 + FOOTER_HEIGHT);
  bool ok = draw_level(&p, v);
  draw_ways(&p, v);
  bool has_patrols = draw_cast(&p);
  cairo_reset_clip(p.c.cr);
  char title[LURK_TEXT_SIZE];
  snprintf(title, sizeof title, "Exposure in %s", file_name(v->s->path));
  draw_header(&p.c, &p.v, title, session_time(v->s));
  draw_key(&p, v, has_patrols);
  return end_picture(&p, path, ok);
}
