// Taking and ending turns, and showing them.
#include "world/pen.h"

#define HELD 0xF25F5CFFu
#define AWAITED 0xF2D16B70u

static lk_turn_slot *linked(const lk_turns *turns, uint32_t link) { return &turns->at[link - 1]; }

// Holders are gone through only if one has a limit, and then they are few.
static bool has_room(const lk_turns *turns, const lk_turn_slot *line, uint32_t most) {
  for (uint32_t i = line->first; line->strict > 0 && i != line->first_waiting;
       i = linked(turns, i)->after)
    most = LK_MIN(most, linked(turns, i)->most);
  return line->holding < most;
}

// Gives the first who waits a turn, and returns its link, or 0 if it must wait on.
static uint32_t admit(const lk_turns *turns, lk_turn_slot *line) {
  uint32_t link = line->first_waiting;
  if (!link || !has_room(turns, line, linked(turns, link)->most)) return 0;
  lk_turn_slot *next = linked(turns, link);
  next->is_held = true;
  line->first_waiting = next->after;
  line->holding++;
  line->waiting--;
  line->strict += next->most != UINT32_MAX;
  return link;
}

void lk_join_line(lk_turns *turns, uint32_t actor, uint32_t target, uint32_t most) {
  lk_turn_slot *own = &turns->at[actor], *line = &turns->at[target];
  own->target = target + 1;
  own->most = most;
  own->before = line->last;
  *(line->last ? &linked(turns, line->last)->after : &line->first) = actor + 1;
  line->last = actor + 1;
  if (line->waiting++ == 0) line->first_waiting = actor + 1;
  admit(turns, line);
}

static void leave_line(const lk_turns *turns, uint32_t actor) {
  lk_turn_slot *own = &turns->at[actor], *line = linked(turns, own->target);
  *(own->before ? &linked(turns, own->before)->after : &line->first) = own->after;
  *(own->after ? &linked(turns, own->after)->before : &line->last) = own->before;
  if (line->first_waiting == actor + 1) line->first_waiting = own->after;
  line->holding -= own->is_held;
  line->waiting -= !own->is_held;
  line->strict -= own->is_held && own->most != UINT32_MAX;
  own->target = own->before = own->after = own->most = 0;
  own->is_held = false;
}

void lk_end_turn(lurk_world *world, uint32_t actor) {
  const lk_turns *turns = &world->turns;
  uint32_t target = lk_turn_slot_of(turns, actor).target;
  if (!target) return;
  leave_line(turns, actor);
  for (uint32_t link; (link = admit(turns, linked(turns, target))) != 0;)
    lk_wake_actor(world, link - 1);
}

void lk_drop_turns(lurk_world *world, uint32_t actor) {
  lk_end_turn(world, actor);
  for (uint32_t link; (link = lk_turn_slot_of(&world->turns, actor).first) != 0;) {
    leave_line(&world->turns, link - 1);
    lk_wake_actor(world, link - 1);
  }
}

lurk_status lurk_take_turn(lurk_world *world, lurk_id actor, lurk_id target, uint32_t most,
                           bool *held) {
  if (held) *held = false;
  LK_NEED_WORLD(world);
  uint32_t taker, victim;
  LK_TRY(lk_find_actor(world, actor, "actor", &taker));
  LK_TRY(lk_find_actor(world, target, "target", &victim));
  LK_TRY(lk_check_number(&world->context, "most", most, 1, UINT32_MAX));
  if (lk_is_dead(&world->bodies, taker)) return LURK_OK;
  if (!lk_reserve(&world->context, world->turns, lk_body_count(&world->bodies)))
    return lk_out_of_memory(&world->context);
  const lk_turn_slot *own = &world->turns.at[taker];
  if (own->target != victim + 1 || own->most != most) {
    lk_end_turn(world, taker);
    lk_join_line(&world->turns, taker, victim, most);
  }
  if (held) *held = own->is_held;
  return LURK_OK;
}

lurk_status lurk_end_turn(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_end_turn(world, index);
  return LURK_OK;
}

lurk_status lurk_get_turn_sized(lurk_world *world, lurk_id actor, lurk_turn *turn, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, turn));
  lk_turn_slot own = lk_turn_slot_of(&world->turns, index);
  uint32_t target = own.target ? own.target - 1 : LK_NO;
  lurk_turn whole = {lk_ids_at(&world->bodies.ids, target), lk_body_user(&world->bodies, target),
                     own.is_held, 0};
  lk_copy_result(turn, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_count_turns(lurk_world *world, lurk_id target, uint32_t *holding,
                             uint32_t *waiting) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, target, "target", &index));
  if (holding) *holding = lk_turn_slot_of(&world->turns, index).holding;
  if (waiting) *waiting = lk_turn_slot_of(&world->turns, index).waiting;
  return LURK_OK;
}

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
  for (uint32_t i = line.first_waiting; i != actor + 1; i = linked(turns, i)->after) place++;
  if (line.holding > 1) lk_format(others, " and %u more", (unsigned)line.holding - 1);
  lk_append(text, "; it is number %u in line to attack, after %s%s", place,
            lk_body_name(&world->bodies, line.first - 1).text, others);
}

void lk_draw_turn(lk_pen *pen, uint32_t actor) {
  const lk_bodies *bodies = &pen->world->bodies;
  lk_turn_slot own = lk_turn_slot_of(&pen->world->turns, actor);
  if (!own.target || !is_contested(linked(&pen->world->turns, own.target))) return;
  pen->style = (lurk_mark){.subject = lk_ids_at(&bodies->ids, actor),
                           .part = LURK_DRAW_TURNS,
                           .detail = own.is_held,
                           .colour = own.is_held ? HELD : AWAITED};
  const lurk_vec3 ends[] = {lk_body_position(bodies, actor),
                            lk_body_position(bodies, own.target - 1)};
  lk_pen_mark(pen, LURK_MARK_LINE, ends, 2);
}
