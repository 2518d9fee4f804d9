// The commonest step: straight on within one cell, facing that way, with nothing else to decide.
#ifndef LK_CRUISE_H
#define LK_CRUISE_H

#include "navigation/navigation.h"

// How far a place can go in a direction before it leaves its cell. It may run along an edge.
static inline double lk_room_in_cell(const lk_navmesh *mesh, lk_spot spot, lk_xy direction) {
  const lk_cell *cell = &mesh->cells.at[spot.cell];
  lk_xy point = lk_to_grid(mesh, spot.at), from = lk_xy_of(cell->corners[cell->corner_count - 1]);
  double least = INFINITY;
  for (uint32_t i = 0; i < cell->corner_count; i++) {
    lk_xy to = lk_xy_of(cell->corners[i]), along = lk_xy_sub(to, from);
    double closing = lk_xy_cross(direction, along);
    double room = lk_xy_side(from, to, point) + (fabs(along.x) + fabs(along.y)) / 256;
    double exit = closing > 0 ? room / closing : INFINITY;
    least = LK_MIN(least, exit);
    from = to;
  }
  return least * mesh->step;
}

// Whether this step fits in the cruise, and neither the game nor the level has upset that.
static inline bool lk_can_cruise(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = &nav->movers.at[actor];
  const lk_bodies *bodies = nav->bodies;
  const lk_body *body = &bodies->details.at[actor];
  double stride = body->speed * (double)mover->cruise.pace * seconds;
  if (stride == 0 || stride * LK_GRACE >= mover->cruise.room || mover->roster != nav->roster ||
      mover->radius != body->radius || !lk_same(bodies->positions.at[actor], mover->left_at) ||
      (mover->turn_rate != 0 && !lk_same(bodies->facings.at[actor], mover->facing)))
    return false;
  const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
  if (mesh->is_torn || (mesh->version != mover->cruise.version &&
                        mesh->cells.at[mover->spot.cell].made != mover->made))
    return false;
  mover->cruise.version = mesh->version;
  return true;
}

static inline void lk_cruise_on(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_bodies *bodies = nav->bodies;
  double speed = bodies->details.at[actor].speed * (double)mover->cruise.pace;
  lk_vec velocity = {mover->cruise.way.x * speed, mover->cruise.way.y * speed, 0};
  lk_vec place = lk_add(mover->place, lk_scale(velocity, seconds));
  if (bodies->space.is_3d) {
    const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
    place.z = lk_spot_in(mesh, mover->spot.cell, lk_to_grid(mesh, place)).at.z;
    velocity.z = (place.z - mover->place.z) / seconds;
  }
  mover->cruise.seconds += (float)seconds;
  mover->cruise.room -= speed * seconds;
  mover->spot.at = mover->place = place;
  bodies->positions.at[actor] = mover->left_at = lk_unlevel(bodies->space, place);
  bodies->velocities.at[actor] = mover->velocity = lk_unlevel(bodies->space, velocity);
}

#endif
