// The order of an actor's step, when that is more than a cruise.
#include "navigation/cruise.h"
#include "navigation/stepper.h"

static void carry_out_order(lk_stepper *s) {
  lk_mover *mover = s->mover;
  if (!s->mesh) {
    lk_go_direct(s);
  } else if (s->mesh->is_torn) {
    return;
  } else if (mover->spot.cell == LK_NO) {
    lk_report_blocked(s);
  } else {
    // A limit is for the path as it is now, so that is tended at the start of the next step
    // instead.
    if (mover->manner.is_limited)
      lk_set_bit(&s->nav->restless, s->actor, true);
    else
      lk_tend_course(s->nav, s->actor);
    mover->course.rest -= s->seconds;
    if (mover->course.outcome != LURK_PATH_NONE) lk_follow_course(s);
  }
}

static void commit(lk_stepper *s) {
  lk_mover *mover = s->mover;
  lk_bodies *bodies = s->nav->bodies;
  lk_space space = bodies->space;
  lk_vec moved = lk_sub(s->place, mover->place);
  lurk_vec3 velocity = lk_unlevel(space, lk_scale(moved, s->seconds > 0 ? 1 / s->seconds : 0));
  if (!s->has_turned) lk_turn_stepper(s, s->heading);
  mover->facing = s->has_turned ? lk_unlevel(space, s->facing) : lurk_xy(0, 0);
  if (!mover->host_moves) {
    lk_put_mover(s->nav, s->actor, s->place);
    lk_body_face(bodies, s->actor, mover->facing);
    bodies->velocities.at[s->actor] = velocity;
  }
  mover->velocity = velocity;
}

// The step after its last, a velocity that Lurk gave it is taken back. The game's own is kept.
static void come_to_rest(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_leave_cruise(nav, actor);
  lurk_vec3 *velocity = &nav->bodies->velocities.at[actor];
  if (!mover->host_moves && lk_same(*velocity, mover->velocity)) *velocity = lurk_xy(0, 0);
  mover->velocity = mover->facing = lurk_xy(0, 0);
  mover->steering = (lk_steering){0};
  nav->cruises.at[actor] = (lk_cruise){0};
  lk_set_busy(nav, actor, mover->transit.link != LURK_NONE || mover->order.is_given);
}

// One who has only looked round need not leave its cruise. False if it has to give way.
static bool keep_cruising(lk_stepper *s) {
  lk_navigation *nav = s->nav;
  lk_mover *mover = s->mover;
  lk_cruise *cruise = &nav->cruises.at[s->actor];
  if (mover->steering.is_giving_way || !lk_can_cruise(nav->bodies, cruise, s->actor, s->seconds))
    return false;
  s->mesh = nav->meshes.at[mover->mesh];
  s->place = (lk_vec){cruise->place.x, cruise->place.y, mover->place.z};
  if (!lk_footing_holds(mover, s->mesh) || mover->spot.cell == LK_NO ||
      lk_consult_in_cruise(s) != LK_CARRY_ON)
    return false;
  lk_plan_look(cruise, mover);
  if (nav->bodies->space.is_3d) return lk_cruise_in_3d(nav, s->actor, s->seconds);
  lk_cruise_in_2d(nav->bodies, cruise, s->actor, s->seconds);
  return true;
}

lk_news lk_move(lk_navigation *nav, uint32_t actor, double seconds, const lk_neighbours *others) {
  lk_mover *mover = &nav->movers.at[actor];
  double limit = mover->manner.is_limited ? mover->manner.limit : INFINITY;
  if (limit == 0 ||
      (mover->transit.link == LURK_NONE ? !mover->order.is_given : mover->transit.waits)) {
    come_to_rest(nav, actor);
    return (lk_news){0};
  }
  mover->speed = nav->bodies->details.at[actor].speed;
  double speed = mover->speed * (double)mover->manner.pace;
  lk_stepper s = {.nav = nav,
                  .actor = actor,
                  .mover = mover,
                  .others = others,
                  .seconds = seconds,
                  .speed = speed,
                  .stride = LK_MIN(speed * seconds, limit)};
  if (keep_cruising(&s)) return s.news;
  s.cruised = nav->cruises.at[actor].seconds;
  s.mesh = lk_find_feet(nav, actor);
  nav->cruises.at[actor] = (lk_cruise){0};
  s.place = mover->place;
  mover->has_stopped = false;
  if ((mover->transit.link == LURK_NONE || lk_cross_link(&s)) && mover->order.is_given)
    carry_out_order(&s);
  commit(&s);
  lk_begin_cruise(&s);
  return s.news;
}
