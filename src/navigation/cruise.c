// Beginning and leaving a cruise.
#include "navigation/cruise.h"

#include "navigation/stepper.h"

// The longest that a cruise lasts. Much of a longer one would be traced in vain.
#define CRUISE_SECONDS 1.5

static bool has_nothing_on_its_mind(const lk_stepper *s) {
  const lk_mover *mover = s->mover;
  const lk_course *course = &mover->course;
  // One that is giving way soon looks round again, and can think of the rest then.
  bool is_sure = mover->steering.is_giving_way || (!mover->order.is_blocked && !course->is_astray);
  return s->left > 0 && is_sure && !mover->host_moves && !mover->manner.is_limited &&
         mover->transit.link == LURK_NONE && !mover->order.is_new && !course->is_outdated &&
         course->rest <= 0 && course->next < course->waypoints.count && s->speed > 0 &&
         lk_xy_same(lk_flat(mover->spot.at), lk_flat(s->place));
}

static bool is_facing(const lk_stepper *s, lk_xy way) {
  return fabs(lk_xy_cross(lk_flat(s->facing), way)) < 1e-7 * lk_xy_dot(lk_flat(s->facing), way);
}

// Returns how much of the span is clear, and leaves the mover's spot there.
static double trace_cruise(const lk_stepper *s, lk_xy velocity, double span) {
  lk_mover *mover = s->mover;
  lk_vec end = {s->place.x + velocity.x * span, s->place.y + velocity.y * span, 0};
  lk_walk walk =
      lk_walk_straight(s->mesh, lk_shut_pass(mover, s->actor), mover->spot, end, UINT32_MAX);
  lk_stand_on(mover, s->mesh, walk.end);
  if (walk.is_clear) return span;
  double clear = lk_xy_dot(lk_flat(lk_sub(walk.end.at, s->place)), velocity);
  return clear > 0 ? LK_MIN(clear / lk_xy_dot(velocity, velocity), span) : 0;
}

// It ends short of the next corner, and of where the order is fulfilled.
void lk_begin_cruise(const lk_stepper *s) {
  lk_mover *mover = s->mover;
  if (!has_nothing_on_its_mind(s)) return;
  const lk_waypoint *next = &lk_waypoints_of(s->nav, &mover->course)[mover->course.next];
  // One that is giving way faces along its path, and looks round again before the path turns.
  bool gives_way = mover->steering.is_giving_way, is_2d = !s->nav->terrain.space.is_3d;
  bool minds_facing = mover->turn_rate != 0 && !mover->manner.is_looking;
  lk_xy way = gives_way ? mover->steering.velocity : lk_flat(lk_sub(next->at, s->place));
  // A sidestep may have been chosen before the game slowed the actor.
  double length = lk_xy_length(way), speed = gives_way ? LK_MIN(length, s->speed) : s->speed;
  if (next->link != LK_NO || (length == 0 && !gives_way) ||
      (minds_facing && !is_facing(s, gives_way ? s->heading : way)))
    return;
  lk_xy direction = lk_xy_scale(way, length > 0 ? 1 / length : 0);
  double stretch = lk_stretch_of(s, direction);
  double room = gives_way ? s->left : LK_MIN(s->left, length * stretch);
  double span = gives_way ? mover->steering.until_look + s->seconds / 128 : CRUISE_SECONDS;
  if (speed * span > room) span = room / speed;
  if (span <= s->seconds) return;
  lk_xy velocity = lk_xy_scale(direction, speed / stretch);
  if (is_2d) span = trace_cruise(s, velocity, span);
  lk_cruise *cruise = &s->nav->cruises.at[s->actor];
  *cruise = (lk_cruise){.place = lk_flat(s->place),
                        .velocity = velocity,
                        .span = (float)(span * (1 - FLT_EPSILON)),
                        .facing = {mover->facing.x, mover->facing.y},
                        .minds_facing = minds_facing,
                        .is_begun = is_2d};
  lk_plan_look(cruise, mover);
}

bool lk_cruise_in_3d(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_cruise *cruise = &nav->cruises.at[actor];
  lk_bodies *bodies = nav->bodies;
  lk_navmesh *mesh = nav->meshes.at[mover->mesh];
  if (mover->spot.cell == LK_NO || !lk_footing_holds(mover, mesh) ||
      !lk_same(bodies->positions.at[actor], mover->left_at) ||
      (cruise->minds_facing && !lk_same(bodies->facings.at[actor], mover->facing)))
    return false;
  lk_vec velocity = {cruise->velocity.x, cruise->velocity.y, 0};
  lk_walk walk = lk_walk_straight(mesh, lk_shut_pass(mover, actor), mover->spot,
                                  lk_add(mover->place, lk_scale(velocity, seconds)), UINT32_MAX);
  if (!walk.is_clear) return false;
  // Another plot may have another slope.
  if (mesh->cells.at[walk.end.cell].plot != mesh->cells.at[mover->spot.cell].plot) cruise->span = 0;
  velocity.z = (walk.end.at.z - mover->place.z) / seconds;
  cruise->place = lk_flat(walk.end.at);
  cruise->seconds += seconds;
  lk_stand_on(mover, mesh, walk.end);
  lk_put_mover(nav, actor, walk.end.at);
  bodies->velocities.at[actor] = mover->velocity = lk_unlevel(bodies->space, velocity);
  return true;
}

bool lk_fetch_footing(lk_mover *mover, lk_navmesh *mesh, uint32_t actor, lk_vec place) {
  if (mover->spot.cell == LK_NO) return false;
  if (lk_xy_same(lk_flat(mover->spot.at), lk_flat(place))) return true;
  lk_walk walk = lk_walk_straight(mesh, lk_shut_pass(mover, actor), mover->spot, place, UINT32_MAX);
  if (walk.is_clear) lk_stand_on(mover, mesh, walk.end);
  return walk.is_clear;
}

void lk_leave_cruise(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_cruise *cruise = &nav->cruises.at[actor];
  cruise->span = 0;
  if (!cruise->is_begun) return;
  lk_navmesh *mesh = mover->mesh == LK_NO ? NULL : nav->meshes.at[mover->mesh];
  mover->velocity = lk_intended_velocity(nav, actor);
  mover->place = (lk_vec){cruise->place.x, cruise->place.y, 0};
  mover->left_at = lk_round(mover->place);
  cruise->is_begun = cruise->has_moved = false;
  if (mesh && !mesh->is_torn && lk_footing_holds(mover, mesh) &&
      lk_fetch_footing(mover, mesh, actor, mover->place))
    return;
  mover->spot.at = mover->place;
  lk_lose_footing(mover);
}

void lk_end_cruises(lk_navigation *nav) {
  for (uint32_t i = 0; i < nav->movers.count; i++) nav->cruises.at[i].span = 0;
}
