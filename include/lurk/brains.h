// Brains: code that decides for an actor, after perception and before movement.
#ifndef LURK_BRAINS_H
#define LURK_BRAINS_H

#include "base.h"

// What a brain concludes in one step. The world keeps these pointers, so use string literals.
typedef struct lurk_decision {
  const char *state;  // The current state. Set another to change it, with a `state` event.
  const char *reason; // For that event.
} lurk_decision;

// Called once a step. `data` is the world's copy of the brain's own data. Like a hook, a brain may
// add, change and remove anything, itself included, but may not step or destroy the world.
typedef void lurk_think_fn(lurk_world *world, lurk_id actor, void *data, double seconds,
                           lurk_decision *decision);

// Gives an actor a brain that starts in `state`, with a copy of the `size` bytes at `data`. A null
// `think` takes the brain away. Either way the actor stops going anywhere.
LURK_API lurk_status lurk_set_brain(lurk_world *world, lurk_id actor, lurk_think_fn *think,
                                    const char *state, const void *data, size_t size);

// The state of the actor's brain, or "" if it has none.
LURK_API lurk_status lurk_get_state(lurk_world *world, lurk_id actor, const char **state);

#endif
