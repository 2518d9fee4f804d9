// Turns: only so many attack one target at once, and the rest wait in line.
//
// An actor holds or awaits one turn at most. A turn that ends goes at once to the first in line,
// whose brain is woken. An actor loses its turn or its place when it dies, is reset or removed, or
// its brain is suspended or replaced, and when the target is removed.
#ifndef LURK_TURNS_H
#define LURK_TURNS_H

#include "base.h"

// The turn that an actor holds or awaits.
typedef struct lurk_turn {
  lurk_id target; // None if the actor neither holds nor awaits a turn.
  uint64_t target_user;
  lurk_bool held; // Off: it waits.
  uint32_t reserved;
} lurk_turn;

// Takes a turn at the target, or else joins the line for one. `most` (1 or more) is how many may
// hold a turn at that target while this actor does, itself included. So the strictest holder sets
// the limit for all. Asking again keeps the actor's turn or place, unless the target or `most` is
// another. The dead get neither. `held` may be null.
LURK_API lurk_status lurk_take_turn(lurk_world *world, lurk_id actor, lurk_id target, uint32_t most,
                                    bool *held);

// Gives up the actor's turn, or its place in line. Having neither is no error.
LURK_API lurk_status lurk_end_turn(lurk_world *world, lurk_id actor);

// Describes the actor's turn, if it has one.
LURK_API lurk_status lurk_get_turn_sized(lurk_world *world, lurk_id actor, lurk_turn *turn,
                                         size_t size);
static inline lurk_status lurk_get_turn(lurk_world *world, lurk_id actor, lurk_turn *turn) {
  return lurk_get_turn_sized(world, actor, turn, sizeof *turn);
}

// How many hold a turn at the target, and how many wait for one. Either may be null.
LURK_API lurk_status lurk_count_turns(lurk_world *world, lurk_id target, uint32_t *holding,
                                      uint32_t *waiting);

#endif
