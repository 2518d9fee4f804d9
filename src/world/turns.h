// The line for a turn at each target. Its holders come first, and then those who wait.
#ifndef LK_TURNS_H
#define LK_TURNS_H

#include "base/array.h"

// Links are one more than an actor's slot, and 0 for none, so that all zero is no turn and no line.
typedef struct lk_turn_slot {
  // Its own place in a line.
  uint32_t target, before, after;
  uint32_t most;
  bool is_held;

  // The line for it.
  uint32_t first, last, first_waiting;
  uint32_t holding, waiting;
  uint32_t strict; // Holders that have a limit.
} lk_turn_slot;

// By actor slot, up to its capacity.
typedef LK_ARRAY(lk_turn_slot) lk_turns;

static inline lk_turn_slot lk_turn_slot_of(const lk_turns *turns, uint32_t actor) {
  return actor < turns->capacity ? turns->at[actor] : (lk_turn_slot){0};
}

static inline lk_turn_slot *lk_linked_slot(const lk_turns *turns, uint32_t link) {
  return &turns->at[link - 1];
}

// For an actor that is in no line. There must be room for both slots.
void lk_join_line(lk_turns *turns, uint32_t actor, uint32_t target, uint32_t most);

void lk_end_turn(lurk_world *world, uint32_t actor);

// For an actor that is being removed: ends its own turn, and all those at it.
void lk_drop_turns(lurk_world *world, uint32_t actor);

// Appends to an explanation's text.
void lk_word_turn(const lurk_world *world, uint32_t actor, uint32_t target, char *text);

struct lk_pen;
void lk_draw_turn(struct lk_pen *pen, uint32_t actor);

#endif
