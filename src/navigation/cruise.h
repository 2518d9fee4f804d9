// The commonest step: straight on, with nothing to decide.
//
// In 2D the whole stretch is traced when it begins, and its steps touch neither the mover nor the
// navmesh. The mover's spot waits at the far end, which is where it will most likely be wanted. In
// 3D each step is traced, to find its height.
#ifndef LK_CRUISE_H
#define LK_CRUISE_H

#include "navigation/navigation.h"

// Whether this step fits in the cruise, and the game has not upset that.
static inline bool lk_can_cruise(const lk_bodies *bodies, const lk_cruise *cruise, uint32_t actor,
                                 double seconds) {
  if (seconds == 0 || cruise->seconds + seconds * LK_GRACE >= cruise->span) return false;
  const lurk_vec3 *position = &bodies->positions.at[actor], *facing = &bodies->facings.at[actor];
  return position->x == (float)cruise->place.x &&
         (bodies->space.side == 1 ? position->y : position->z) == (float)cruise->place.y &&
         (!cruise->minds_facing ||
          (facing->x == cruise->facing[0] && facing->y == cruise->facing[1]));
}

static inline void lk_cruise_in_2d(const lk_bodies *bodies, lk_cruise *cruise, uint32_t actor,
                                   double seconds) {
  lk_xy velocity = cruise->velocity;
  lk_xy place = cruise->place = lk_xy_add(cruise->place, lk_xy_scale(velocity, seconds));
  cruise->seconds += seconds;
  cruise->has_moved = true;
  bodies->positions.at[actor] = lurk_xy((float)place.x, (float)place.y);
  bodies->velocities.at[actor] = lurk_xy((float)velocity.x, (float)velocity.y);
}

// False if something is in the way or has changed, and it has then done nothing.
bool lk_cruise_in_3d(lk_navigation *nav, uint32_t actor, double seconds);

// Has the cruise break off when it is time to look round.
static inline void lk_plan_look(lk_cruise *cruise, const lk_mover *mover) {
  cruise->until_look =
      mover->steers && mover->radius > 0 ? mover->steering.until_look : 2 * cruise->span;
}

#endif
