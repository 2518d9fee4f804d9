// Taking and ending turns.
#include "world/world.h"

// Holders are gone through only if one has a limit, and then they are few.
static bool has_room(const lk_turns *turns, const lk_turn_slot *line, uint32_t most) {
  for (uint32_t i = line->first; line->strict > 0 && i != line->first_waiting;
       i = lk_linked_slot(turns, i)->after)
    most = LK_MIN(most, lk_linked_slot(turns, i)->most);
  return line->holding < most;
}

// Gives the first who waits a turn, and returns its link, or 0 if it must wait on.
static uint32_t admit(const lk_turns *turns, lk_turn_slot *line) {
  uint32_t link = line->first_waiting;
  if (!link || !has_room(turns, line, lk_linked_slot(turns, link)->most)) return 0;
  lk_turn_slot *next = lk_linked_slot(turns, link);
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
  *(line->last ? &lk_linked_slot(turns, line->last)->after : &line->first) = actor + 1;
  line->last = actor + 1;
  if (line->waiting++ == 0) line->first_waiting = actor + 1;
  admit(turns, line);
}

static void leave_line(const lk_turns *turns, uint32_t actor) {
  lk_turn_slot *own = &turns->at[actor], *line = lk_linked_slot(turns, own->target);
  *(own->before ? &lk_linked_slot(turns, own->before)->after : &line->first) = own->after;
  *(own->after ? &lk_linked_slot(turns, own->after)->before : &line->last) = own->before;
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
  for (uint32_t link; (link = admit(turns, lk_linked_slot(turns, target))) != 0;)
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
