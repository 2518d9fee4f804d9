#include "figures.h"

#include "glows.h"
#include "lighting.h"

#include <math.h>

// At night it is little more than an outline, so that it is not taken for light.
void draw_cone(painter *p, const lurk_mark *mark, uint32_t colour) {
  lurk_sight_def sight;
  if (mark->point_count == 0 || lurk_get_sensor(p->s->world, mark->subject, &sight) != LURK_OK)
    return;
  bool night = is_night(p->s);
  if (night)
    use_colour(p->c.cr, faded(colour, 0x0E));
  else
    use_glow(&p->c, project(&p->v, mark->points[0]), sight.range * p->v.scale, colour, 0x73, 0x14);
  trace_mark(&p->c, &p->v, mark);
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, faded(colour, night ? 0xA8 : 0x58), 1, 0);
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
  bool seen = look->verdict == LURK_VERDICT_SEEN, blocked = look->verdict == LURK_VERDICT_BLOCKED;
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
  return fmin(fmax(actor->radius * p->v.scale, 4), FARTHEST_PIXEL);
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
