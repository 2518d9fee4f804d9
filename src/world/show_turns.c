// Turns in explanations and in drawings.
#include "world/pen.h"

#define HELD 0xF25F5CFFu
#define AWAITED 0xF2D16B70u

// With no limit and no line, a turn is not worth a mention.
static bool is_contested(const lk_turn_slot *line) { return line->strict > 0 || line->waiting > 0; }

void lk_word_turn(const lurk_world *world, uint32_t actor, uint32_t target, char *text) {
  const lk_turns *turns = &world->turns;
  lk_turn_slot own = lk_turn_slot_of(turns, actor), line = lk_turn_slot_of(turns, target);
  if (own.target != target + 1 || !is_contested(&line)) return;
  char others[LURK_TEXT_SIZE] = "";
  if (own.is_held) {
    lk_append(text, "; it has a turn to attack");
    return;
  }
  unsigned place = 1;
  for (uint32_t i = line.first_waiting; i != actor + 1; i = lk_linked_slot(turns, i)->after)
    place++;
  if (line.holding > 1) lk_format(others, " and %u more", (unsigned)line.holding - 1);
  lk_append(text, "; it is number %u in line to attack, after %s%s", place,
            lk_body_name(&world->bodies, line.first - 1).text, others);
}

void lk_draw_turn(lk_pen *pen, uint32_t actor) {
  const lk_bodies *bodies = &pen->world->bodies;
  lk_turn_slot own = lk_turn_slot_of(&pen->world->turns, actor);
  if (!own.target || !is_contested(lk_linked_slot(&pen->world->turns, own.target))) return;
  pen->style = (lurk_mark){.subject = lk_ids_at(&bodies->ids, actor),
                           .part = LURK_DRAW_TURNS,
                           .detail = own.is_held,
                           .colour = own.is_held ? HELD : AWAITED};
  const lurk_vec3 ends[] = {lk_body_position(bodies, actor),
                            lk_body_position(bodies, own.target - 1)};
  lk_pen_mark(pen, LURK_MARK_LINE, ends, 2);
}
