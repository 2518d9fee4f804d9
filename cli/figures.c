#include "figures.h"

#include <math.h>

enum { LONGEST = 4800 }; // In pixels. Cairo's coordinates overflow a long way out.

static void add_colour_stop(cairo_pattern_t *pattern, double offset, uint32_t colour) {
  cairo_pattern_add_color_stop_rgba(pattern, offset, (colour >> 24) / 255.0,
                                    (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                                    (colour & 255) / 255.0);
}

void use_glow(cairo_t *cr, spot centre, double radius, uint32_t inner, uint32_t outer) {
  cairo_pattern_t *glow = cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y,
                                                      fmin(fmax(radius, 1), LONGEST));
  add_colour_stop(glow, 0, inner);
  add_colour_stop(glow, 1, outer);
  cairo_set_source(cr, glow);
  cairo_pattern_destroy(glow);
}

void draw_cone(painter *p, const lurk_mark *mark, uint32_t colour) {
  lurk_sight_def sight;
  if (mark->point_count == 0 || lurk_get_sensor(p->s->world, mark->subject, &sight) != LURK_OK)
    return;
  use_glow(p->c.cr, project(&p->v, mark->points[0]), sight.range * p->v.scale, faded(colour, 0x73),
           faded(colour, 0x14));
  trace_mark(&p->c, &p->v, mark);
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, faded(colour, 0x58), 1, 0);
}

bool draw_memories(painter *p) {
  if (!record(p, LURK_DRAW_PERCEPTS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    trace_mark(&p->c, &p->v, &mark);
    p->words.in_key[SYMBOL_REMEMBERED] = true;
  }
  stroke(p->c.cr, symbol_colour(SYMBOL_REMEMBERED), 2, 0);
  return true;
}

void draw_line_of_look(painter *p, const lurk_explanation *look) {
  bool seen = look->verdict == LURK_SEEN, blocked = look->verdict == LURK_BLOCKED;
  const lurk_vec3 points[] = {look->eye,
                              seen      ? look->point
                              : blocked ? look->blocked_at
                                        : look->eye,
                              look->point};
  trace_line(&p->c, &p->v, points + 1, 2);
  stroke(p->c.cr, FAINT_INK, 1.5, 4);
  trace_line(&p->c, &p->v, points, 2);
  stroke(p->c.cr, INK, 2, 0);
  if (blocked && is_in_view(&p->v, project(&p->v, look->blocked_at)))
    draw_symbol(&p->c, SYMBOL_LOST, project(&p->v, look->blocked_at));
}

double body_radius(const painter *p, const lurk_actor_def *actor) {
  return fmin(fmax(actor->radius * p->v.scale, 4), LONGEST);
}

void draw_actor(painter *p, const lurk_actor_def *actor, uint32_t colour) {
  cairo_t *cr = p->c.cr;
  spot at = project(&p->v, actor->position);
  spot ahead = flatten(&p->v, actor->facing);
  double radius = body_radius(p, actor), angle = atan2(ahead.y, ahead.x);
  cairo_move_to(cr, at.x + 1.414 * radius * cos(angle), at.y + 1.414 * radius * sin(angle));
  cairo_arc(cr, at.x, at.y, radius, angle + TURN / 8, angle + 7 * TURN / 8);
  cairo_close_path(cr);
  use_colour(cr, faded(colour, actor->hidden ? 0x50 : 0xFF));
  cairo_fill_preserve(cr);
  stroke(cr, actor->hidden ? colour : PAPER, 1.5, actor->hidden ? 2 : 0);
  keep_clear(&p->words, at, radius);
}
