#include "hints.h"

#include "deeds.h"
#include "pictures/figures.h"

#include <stdio.h>

enum { MOST_FORECASTS = 64 };

#define LONGEST_HINTED 10 // Seconds.

lurk_forecast soonest_to_detect(const game *g, lurk_vec3 place, lurk_vec3 velocity) {
  lurk_world *world = g->s->world;
  lurk_forecast all[MOST_FORECASTS], soonest = {.seconds = INFINITY};
  uint32_t count = 0;
  lurk_forecast_sight(world, g->hero.id, place, velocity, all, MOST_FORECASTS, &count);
  for (uint32_t i = 0; i < count && i < MOST_FORECASTS; i++)
    if (all[i].attitude == LURK_HOSTILE && all[i].seconds < soonest.seconds &&
        lurk_has_awareness(world, all[i].observer, LURK_HOSTILE) && is_shown(g, all[i].observer))
      soonest = all[i];
  return soonest;
}

static void draw_risk_at_pointer(painter *p, const game *g, bool aloud) {
  if (!g->keys.has_pointer || g->inspected || !is_in_view(&p->v, g->keys.pointer)) return;
  lurk_vec3 place = level_with(p->s, under_pixel(&g->eye, g->keys.pointer), g->hero.position, 0);
  lurk_forecast risk = soonest_to_detect(g, place, lurk_xy(0, 0));
  if (risk.seconds > LONGEST_HINTED) return;
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "detected here in %.1f s", risk.seconds);
  uint32_t colour = risk.seconds < 1 ? DANGER_COLOUR : WARY_COLOUR;
  cairo_arc(p->c.cr, g->keys.pointer.x, g->keys.pointer.y, 6, 0, TURN);
  stroke(p->c.cr, colour, 1.5, 0);
  draw_label(&p->c, &p->v, &p->words, g->keys.pointer, 14, text, (lettering){11, colour, false});
  if (aloud) report(g, text);
}

// Waves on the side that the sound would arrive from.
static void draw_ear(painter *p, const body *b, spot way) {
  spot at = project(&p->v, b->def.position);
  if (!is_in_view(&p->v, at)) return;
  for (int i = 0; i < 2; i++) {
    cairo_new_sub_path(p->c.cr);
    cairo_arc(p->c.cr, at.x, at.y, 1.45 * body_radius(p, &b->def) + 3 + 5 * i, angle_of(way) - 0.5,
              angle_of(way) + 0.5);
  }
  stroke(p->c.cr, NOISE_COLOUR, 2, 0);
}

static void draw_ears(painter *p, const game *g, const body *self, bool aloud) {
  lurk_noise_def noise = lurk_default_noise(p->s->world);
  noise.maker = self->id;
  noise.position = self->def.position;
  noise.radius = (float)metres(p->s, RUNNING_NOISE);
  lurk_listener all[MOST_FORECASTS];
  uint32_t count = 0;
  lurk_forecast_noise(p->s->world, &noise, all, MOST_FORECASTS, &count);
  for (uint32_t i = 0; i < count && i < MOST_FORECASTS; i++) {
    body b;
    if (!get_body(p->s, all[i].actor, &b) || !is_hostile_to(p->s, &b, self) || !is_shown(g, b.id) ||
        state_colour(b.state) == DANGER_COLOUR || knows_prey(p->s, b.id))
      continue;
    spot way = on_plane(p->s, all[i].direction);
    if (length_of(way) == 0)
      way = minus(on_plane(p->s, noise.position), on_plane(p->s, b.def.position));
    draw_ear(p, &b, way);
    char text[LURK_TEXT_SIZE];
    snprintf(text, sizeof text, "%.200s would hear a run", b.def.name);
    if (aloud) report(g, text);
  }
}

void draw_hints(painter *p, const game *g, bool aloud) {
  body self;
  if (!get_body(p->s, g->hero.id, &self) || self.vitals.dead) return;
  draw_ears(p, g, &self, aloud);
  draw_risk_at_pointer(p, g, aloud);
}
