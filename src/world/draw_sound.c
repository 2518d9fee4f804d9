// Drawing noises, shouts and who told whom.
#include "world/pen.h"

#define NOISE 0x7FD6C2A0u
#define NEWS 0xF29EC8C0u

void lk_draw_noises(lk_pen *pen, uint32_t actor) {
  const lk_perception *p = &pen->world->perception;
  for (uint32_t i = 0; i < p->sounded.count; i++) {
    const lk_noise *noise = &p->sounded.at[i];
    bool is_shout = i >= p->sounded_noises;
    if (actor != LK_NO && noise->maker != actor) continue;
    pen->style = (lurk_mark){.subject = lk_ids_at(&p->bodies->ids, noise->maker),
                             .part = LURK_DRAW_NOISES,
                             .detail = is_shout ? LURK_SENSE_NEWS : LURK_SENSE_HEARING,
                             .colour = is_shout ? NEWS : NOISE,
                             .amount = noise->radius};
    lk_pen_arc(pen, lk_widen(noise->position), (lk_vec){noise->radius, 0, 0},
               lk_compose(p->bodies->space, 0, noise->radius, 0), 0, 360);
    lk_pen_finish(pen, LURK_MARK_LINE);
  }
}

void lk_draw_news(lk_pen *pen, uint32_t actor) {
  const lk_perception *p = &pen->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, actor);
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) {
    lk_belief belief = lk_belief_of(p, percepts[i]);
    lurk_id teller = belief.origin ? lk_origin_of(p, belief)->teller : LURK_NONE;
    if (!lk_ids_has(&p->bodies->ids, teller) || lk_is_gone(p, percepts[i].target)) continue;
    pen->style = (lurk_mark){.subject = lk_ids_at(&p->bodies->ids, actor),
                             .part = LURK_DRAW_NEWS,
                             .colour = NEWS,
                             .amount = (float)(p->time - belief.sensed_at)};
    const lurk_vec3 ends[] = {lk_body_position(p->bodies, lk_id_index(teller)),
                              lk_body_position(p->bodies, actor)};
    lk_pen_mark(pen, LURK_MARK_LINE, ends, 2);
  }
}
