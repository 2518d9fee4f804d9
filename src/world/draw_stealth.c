// Drawing lamps, smoke and awareness.
#include "perception/awareness.h"
#include "world/pen.h"

#define LAMP 0xFFE2A022u
#define SMOKE 0x9FB8A860u

void lk_draw_lamps(lk_pen *pen) {
  const lk_perception *p = &pen->world->perception;
  const lk_lighting *lighting = &p->lighting;
  for (uint32_t i = 0; i < lighting->lamp_ids.slots.count && !pen->failed; i++) {
    if (!lk_ids_live(&lighting->lamp_ids, i) || !lighting->lamps.at[i].def.enabled) continue;
    lk_camera beam = lk_lamp_camera(p, i, NULL);
    if (beam.wedge_count == 0) beam.ahead = (lk_vec){1, 0, 0};
    pen->style = (lurk_mark){.subject = lk_ids_at(&lighting->lamp_ids, i),
                             .part = LURK_DRAW_LAMPS,
                             .colour = LAMP,
                             .amount = lighting->lamps.at[i].def.brightness};
    pen->failed = !lk_outline_view(p, &beam, &pen->drawing.points);
    if (pen->drawing.points.count > pen->first_point) lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

static void trace_smoke(lk_pen *pen, lk_space space, const lurk_smoke_def *def) {
  lk_vec a = lk_widen(lk_in_space(space, def->a)), b = lk_widen(lk_in_space(space, def->b));
  lk_vec level = lk_on_ground(space, lk_sub(b, a));
  if (def->radius == 0) {
    lk_vec along = {level.x, 0, 0};
    const lk_vec corners[] = {a, lk_add(a, along), lk_add(a, level),
                              lk_add(a, lk_sub(level, along))};
    for (size_t i = 0; i < LK_COUNT(corners); i++) lk_pen_point(pen, lk_round(corners[i]));
    return;
  }
  lk_vec u = lk_scale(lk_length(level) > 0 ? lk_unit(level) : (lk_vec){1, 0, 0}, def->radius);
  lk_vec v = lk_turn(space, (lk_angle){0, 1}, u);
  lk_pen_arc(pen, b, u, v, -90, 90);
  lk_pen_arc(pen, a, u, v, 90, 270);
}

void lk_draw_smoke(lk_pen *pen) {
  const lk_lighting *lighting = &pen->world->perception.lighting;
  for (uint32_t i = 0; i < lighting->smoke_ids.slots.count; i++) {
    if (!lk_ids_live(&lighting->smoke_ids, i)) continue;
    pen->style = (lurk_mark){.subject = lk_ids_at(&lighting->smoke_ids, i),
                             .part = LURK_DRAW_SMOKE,
                             .colour = SMOKE,
                             .amount = lighting->smokes.at[i].depth};
    trace_smoke(pen, pen->world->bodies.space, &lighting->smokes.at[i]);
    lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

void lk_draw_awareness(lk_pen *pen, uint32_t actor) {
  static const uint32_t colours[] = {0xE8ECF4FFu, 0xF2D16BFFu, 0xF25F5CFFu};
  enum { PIECES = 24 };
  const lk_bodies *bodies = &pen->world->bodies;
  const lk_gauge *gauge = lk_find_gauge(&pen->world->perception, actor, LK_NO);
  if (!gauge || gauge->value == 0) return;
  pen->style = (lurk_mark){.subject = lk_ids_at(&bodies->ids, actor),
                           .part = LURK_DRAW_AWARENESS,
                           .detail = gauge->level,
                           .colour = colours[gauge->level],
                           .amount = (float)gauge->value};
  lk_vec arm = {1.5 * bodies->details.at[actor].radius, 0, 0};
  for (int i = 0; i <= PIECES; i++) {
    lk_angle angle = lk_angle_of(360 * gauge->value * i / PIECES);
    lk_pen_point(pen, lk_body_point(bodies, actor, lk_turn(bodies->space, angle, arm)));
  }
  lk_pen_finish(pen, LURK_MARK_LINE);
}
