#include "signs.h"

#include "figures.h"

#include <math.h>

static uint32_t level_colour(uint32_t level) {
  return level == LURK_AWARENESS_DETECTED     ? symbol_colour(SYMBOL_ALERT_CONE)
         : level == LURK_AWARENESS_SUSPICIOUS ? symbol_colour(SYMBOL_AWARENESS)
                                              : INK;
}

static void trace_bar(cairo_t *cr, spot from, double length) {
  cairo_move_to(cr, from.x, from.y);
  cairo_rel_line_to(cr, length, 0);
}

void draw_awareness(painter *p, lurk_id id, const lurk_actor_def *actor) {
  enum { LENGTH = 30, BADGE = 8 };
  lurk_awareness awareness;
  spot at = project(&p->v, actor->position);
  if (lurk_get_awareness(p->s->world, id, LURK_NONE, &awareness) != LURK_OK ||
      awareness.value == 0 || !is_in_view(&p->v, at))
    return;
  cairo_t *cr = p->c.cr;
  uint32_t colour = level_colour(awareness.level);
  spot from = {at.x - LENGTH / 2.0, at.y - 1.45 * body_radius(p, actor) - BADGE};
  trace_bar(cr, from, LENGTH);
  stroke(cr, faded(colour, 0xB0), 10, 0);
  trace_bar(cr, from, LENGTH);
  stroke(cr, PAPER, 8, 0);
  trace_bar(cr, from, LENGTH * awareness.value);
  stroke(cr, colour, 5, 0);
  for (int i = 0; i < 3; i++) keep_clear(&p->words, (spot){from.x + i * LENGTH / 2.0, from.y}, 5);
  p->words.in_key[SYMBOL_AWARENESS] = true;
  if (awareness.level == LURK_AWARENESS_UNAWARE) return;
  const char *sign = awareness.level == LURK_AWARENESS_DETECTED ? "!" : "?";
  const lettering style = {13, PAPER, true};
  spot badge = {from.x - BADGE - 3, from.y};
  cairo_arc(cr, badge.x, badge.y, BADGE, 0, TURN);
  use_colour(cr, colour);
  cairo_fill(cr);
  draw_text(&p->c, (spot){badge.x - text_width(&p->c, sign, style) / 2, badge.y + 4.7}, sign,
            style);
  keep_clear(&p->words, badge, BADGE);
}

// Each cell is a small tile, so that the light on the ground still shows between them. Whole pixels
// are quick to fill.
bool draw_searches(painter *p) {
  if (!record(p, LURK_DRAW_SEARCHES)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    if (mark.point_count != 4) continue;
    spot a = project(&p->v, mark.points[0]), b = project(&p->v, mark.points[2]);
    spot middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    if (!is_in_view(&p->v, middle)) continue;
    double strength = fmin((mark.colour & 0xFF) / 128.0, 1);
    double side = fmin(fmax(round((0.08 + 0.14 * strength) * fabs(a.x - b.x)), 1), p->c.width);
    cairo_rectangle(p->c.cr, round(middle.x - side / 2), round(middle.y - side / 2), side, side);
    use_colour(p->c.cr, faded(symbol_colour(SYMBOL_SEARCH), (uint32_t)(0x60 + 0x70 * strength)));
    cairo_fill(p->c.cr);
    p->words.in_key[SYMBOL_SEARCH] = true;
  }
  return true;
}

void draw_telling(painter *p, lurk_vec3 from, lurk_vec3 to, uint32_t alpha) {
  enum { CLEARANCE = 18, HEAD = 9 };
  cairo_t *cr = p->c.cr;
  uint32_t colour = faded(symbol_colour(SYMBOL_NEWS), alpha);
  spot a = project(&p->v, from), b = project(&p->v, to);
  trace_line(&p->c, &p->v, (const lurk_vec3[]){from, to}, 2);
  stroke(cr, colour, 1.75, 2);
  p->words.in_key[SYMBOL_NEWS] = true;
  if (!is_in_view(&p->v, b) || hypot(b.x - a.x, b.y - a.y) < 2 * CLEARANCE) return;
  cairo_save(cr);
  cairo_translate(cr, b.x, b.y);
  cairo_rotate(cr, atan2(a.y - b.y, a.x - b.x));
  cairo_move_to(cr, CLEARANCE, 0);
  cairo_line_to(cr, CLEARANCE + HEAD, HEAD / 2.0);
  cairo_line_to(cr, CLEARANCE + HEAD, -HEAD / 2.0);
  cairo_restore(cr);
  cairo_fill(cr);
}

bool draw_news(painter *p) {
  if (!record(p, LURK_DRAW_NEWS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++)
    if (mark.point_count == 2) draw_telling(p, mark.points[0], mark.points[1], 0xFF);
  return true;
}

bool draw_evidence(painter *p) {
  if (!record(p, LURK_DRAW_EVIDENCE)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    if (mark.point_count < 4) continue;
    spot a = project(&p->v, mark.points[0]), b = project(&p->v, mark.points[2]);
    spot middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    if (!is_in_view(&p->v, middle)) continue;
    symbol which = mark.detail ? SYMBOL_FOUND : SYMBOL_EVIDENCE;
    double radius = 0.75 * p->s->settings.units_per_metre * p->v.scale;
    trace_diamond(p->c.cr, middle, fmin(fmax(radius, 9), 60));
    stroke(p->c.cr, symbol_colour(which), 1.5, mark.detail ? 0 : 3);
    p->words.in_key[which] = true;
  }
  return true;
}

bool draw_turns(painter *p) {
  if (!record(p, LURK_DRAW_TURNS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    symbol which = mark.detail ? SYMBOL_TURN : SYMBOL_WAITING;
    trace_mark(&p->c, &p->v, &mark);
    stroke(p->c.cr, symbol_colour(which), mark.detail ? 3.5 : 1.5, mark.detail ? 0 : 4);
    p->words.in_key[which] = true;
  }
  return true;
}
