// The stock enemies.
#ifndef LURK_ENEMIES_H
#define LURK_ENEMIES_H

#include "movement.h"

typedef struct lurk_patroller_def {
  lurk_stamp stamp;
  const lurk_vec3 *patrol; // Walked in a loop. With no points it stands and keeps looking.
  uint32_t patrol_count;
  float wait; // Seconds that it stands at each point.
} lurk_patroller_def;

static inline lurk_patroller_def lurk_default_patroller(const lurk_world *world) {
  lurk_patroller_def def;
  lurk_init_def(world, LURK_DEF_PATROLLER, &def, sizeof def);
  return def;
}

// Gives an actor the patroller's brain. It is in the state "chase" exactly while it sees a hostile,
// and then walks at the nearest, with an `arrived` event when the two would touch. Otherwise it is
// in "patrol". It sees with the sensors that you give the actor.
LURK_API lurk_status lurk_make_patroller(lurk_world *world, lurk_id actor,
                                         const lurk_patroller_def *def);

#endif
