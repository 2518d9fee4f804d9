// Letting Lurk move an actor.
#ifndef LURK_MOVEMENT_H
#define LURK_MOVEMENT_H

#include "base.h"

// Walks the actor straight towards `goal` at its speed, facing the way it goes, until it is within
// `distance` of it: an `arrived` event. The line through its middle stops its radius short of a
// solid that blocks movement, with one `blocked` event, and it walks on if the way opens. Nothing
// else of its body is tested, and it does not follow the ground. A new order replaces the old, but
// one whose goal is within its radius of the last is not reported as blocked again.
LURK_API lurk_status lurk_go_to(lurk_world *world, lurk_id actor, lurk_vec3 goal, float distance);

// Cancels the order, if there is one, with no event.
LURK_API lurk_status lurk_stop(lurk_world *world, lurk_id actor);

// Whether the actor has an order that it has not yet finished, blocked or not.
LURK_API lurk_status lurk_is_going(lurk_world *world, lurk_id actor, bool *going);

#endif
