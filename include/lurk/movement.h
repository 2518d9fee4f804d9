// Letting Lurk move an actor.
#ifndef LURK_MOVEMENT_H
#define LURK_MOVEMENT_H

#include "base.h"

// Walks the actor straight towards `goal` at its speed, facing the way it goes, until it is within
// `distance` of it: an `arrived` event. It stops its radius short of a solid that blocks movement,
// with one `blocked` event, and walks on if the way opens. A new order replaces the old.
LURK_API lurk_status lurk_go_to(lurk_world *world, lurk_id actor, lurk_vec3 goal, float distance);

// Cancels the order, if there is one, with no event.
LURK_API lurk_status lurk_stop(lurk_world *world, lurk_id actor);

// Whether the actor has an order that it has not yet finished, blocked or not.
LURK_API lurk_status lurk_is_going(lurk_world *world, lurk_id actor, bool *going);

#endif
