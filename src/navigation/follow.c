// A step along a course: round its corners, round others, and to its end.
#include "navigation/stepper.h"

// Without gaining ground, it plans again after the first of these seconds and reports the second.
#define PATIENCE 1.0
#define DESPAIR 3.0

static lk_walk walk_to(lk_stepper *s, lk_vec to) {
  lk_pass shut = lk_shut_pass(s->mover, s->actor);
  lk_walk walk = lk_walk_straight(s->mesh, shut, s->mover->spot, to, UINT32_MAX);
  lk_stand_on(s->mover, s->mesh, walk.end);
  s->place = walk.end.at;
  return walk;
}

// Walks towards a place. At a door that it may open it stops and opens it, and along any other
// edge it slides. True if nothing was in the way.
static bool press_on(lk_stepper *s, lk_vec to) {
  lk_walk walk = walk_to(s, to);
  if (walk.is_clear) return true;
  const lk_solids *solids = s->nav->terrain.solids;
  if (walk.door != LK_NO && !(solids->all.at[walk.door].layers & ~s->mover->opens)) {
    if (solids->all.at[walk.door].enabled) lk_make_news(s, LURK_EVENT_OPENED, walk.door);
    return false;
  }
  // A long slide could carry it off down the wrong side of a wall.
  double most = LK_MAX(s->mover->radius, s->nav->terrain.metre / 4);
  double along = lk_xy_dot(walk.wall, lk_flat(lk_sub(to, s->place)));
  lk_xy slide = lk_xy_scale(walk.wall, lk_clamp(along, -most, most));
  if (!s->mover->manner.is_limited) walk_to(s, lk_add(s->place, (lk_vec){slide.x, slide.y, 0}));
  s->mover->course.is_astray = true;
  return false;
}

static lk_vec place_ahead(const lk_stepper *s, lk_xy direction, double stride) {
  lk_xy along = lk_xy_scale(direction, stride / lk_stretch_of(s, direction));
  return lk_add(s->mover->spot.at, (lk_vec){along.x, along.y, 0});
}

static void walk_course(lk_stepper *s) {
  lk_course *course = &s->mover->course;
  while (s->stride > 0 && course->next < course->waypoints.count) {
    lk_waypoint next = lk_waypoints_of(s->nav, course)[course->next];
    if (next.link != LK_NO) {
      if (lk_enter_link(s, next) && !s->mover->host_moves) continue;
      return;
    }
    lk_xy offset = lk_flat(lk_sub(next.at, s->mover->spot.at)), direction = lk_xy_unit(offset);
    double length = lk_xy_length(offset) * lk_stretch_of(s, direction);
    bool gets_there = length <= s->stride * LK_GRACE;
    if (length > 0) s->heading = direction;
    if (!press_on(s, gets_there ? next.at : place_ahead(s, direction, s->stride)) || !gets_there ||
        s->mover->host_moves)
      return;
    s->stride -= length;
    course->next++;
  }
}

// How far the goal has moved since the course was made for it.
static double goal_shift(const lk_mover *mover) {
  return lk_length(lk_sub(mover->order.goal, mover->course.goal));
}

// How far short of its course's end the order is fulfilled. Negative if it is not even at the end.
static double stopping_distance(const lk_stepper *s) {
  const lk_mover *mover = s->mover;
  double gap = mover->course.gap;
  lk_vec goal = mover->order.goal, made_for = mover->course.goal;
  if (goal.x != made_for.x || goal.y != made_for.y || goal.z != made_for.z) return -1;
  if (gap <= mover->order.distance) return mover->order.distance - gap;
  return lk_covers(s->mesh, gap) ? 0 : -1;
}

// Towards the first corner that is well beyond any crush round it.
static lk_xy bearing_of(const lk_stepper *s) {
  const lk_course *course = &s->mover->course;
  const lk_waypoint *all = lk_waypoints_of(s->nav, course);
  double far = 12.0 * s->mover->radius;
  for (uint32_t i = course->next;; i++) {
    lk_xy offset = lk_flat(lk_sub(all[i].at, s->place));
    if (i + 1 == course->waypoints.count || lk_xy_dot(offset, offset) > far * far)
      return lk_xy_unit(offset);
  }
}

// Asks its steering, once in a step. It stands at `here`, and is `left` from where it will stop.
static lk_advice consult(lk_stepper *s, lk_vec here, double left) {
  lk_mover *mover = s->mover;
  lk_steering *steering = &mover->steering;
  if (mover->manner.is_limited) *steering = (lk_steering){0};
  if (s->is_advised || mover->manner.is_limited) return s->advice;
  if (!s->others) return steering->is_giving_way ? LK_GIVE_WAY : LK_CARRY_ON;
  s->is_advised = true;
  lk_xy corner = lk_flat(lk_waypoints_of(s->nav, &mover->course)[mover->course.next].at);
  lk_xy offset = lk_xy_sub(corner, lk_flat(here));
  double leg = lk_xy_length(offset), stop = stopping_distance(s);
  // A step that passes a whole body cannot tell who will be in its way.
  if (s->stride > 4.0 * mover->radius || left <= 0 || leg == 0) {
    *steering = (lk_steering){0};
    return LK_CARRY_ON;
  }
  lk_helm helm = {.mesh = s->mesh,
                  .pass = lk_pass_of(s->nav, s->actor),
                  .place = here,
                  .mover = mover,
                  .actor = s->actor,
                  .ahead = lk_xy_scale(offset, 1 / leg),
                  .bearing = bearing_of(s),
                  .pace = LK_MIN(s->stride, left) / s->seconds,
                  .radius = mover->radius,
                  .speed = s->speed,
                  .seconds = s->seconds,
                  .beat = lk_beat(mover->radius, s->speed, s->seconds),
                  .stalled = mover->order.stalled,
                  .leg = leg,
                  .left = left,
                  .short_of = LK_MAX(stop, 0),
                  .can_arrive = mover->course.outcome == LURK_PATH_COMPLETE || stop >= 0};
  bool was_waiting = steering->is_waiting && lk_xy_same(steering->velocity, (lk_xy){0, 0});
  s->advice = lk_steer(steering, &helm, s->others);
  // When the one in front leaves, it has as long to find a place as it had at first.
  if (was_waiting && !steering->is_waiting) mover->order.stalled = 0;
  return s->advice;
}

lk_advice lk_consult_in_cruise(lk_stepper *s) {
  double stop = stopping_distance(s);
  return consult(s, s->place,
                 lk_length_from(s->nav, &s->mover->course, s->place) - LK_MAX(stop, 0));
}

// False if nobody is in the way.
static bool walk_round_others(lk_stepper *s, double left) {
  lk_mover *mover = s->mover;
  const lk_steering *steering = &mover->steering;
  lk_advice advice = consult(s, mover->spot.at, left);
  if (advice == LK_SETTLE) lk_arrive(s);
  if (advice != LK_GIVE_WAY) return advice == LK_SETTLE;
  if (steering->is_waiting) lk_note_stop(mover);
  lk_xy velocity = steering->velocity;
  double stride = lk_xy_length(velocity) * s->seconds;
  press_on(s, place_ahead(s, lk_xy_unit(velocity), LK_MIN(stride, s->stride)));
  // Others may have pushed it to where a wall hides its next corner.
  mover->course.is_astray |= s->others && steering->has_met_wall;
  return true;
}

static void watch_progress(lk_stepper *s, double left) {
  lk_mover *mover = s->mover;
  lk_order *order = &mover->order;
  double gain = LK_MIN(LK_MAX(mover->radius / 2.0, s->nav->terrain.metre / 16), s->speed / 4);
  // An intent ends at the next corner, so a long step may gain little and still be all that it
  // could.
  double intended = lk_length(lk_widen(mover->velocity)) * s->seconds;
  bool kept_up = s->seconds > PATIENCE / 4 && intended > 0 && order->last - left >= intended / 2;
  order->last = mover->course.left = left;
  if (left + gain <= order->least || kept_up) {
    order->is_blocked &= lk_length(lk_sub(s->place, order->blocked_at)) <= mover->radius + gain;
    order->least = left;
    order->stalled = 0;
    return;
  }
  double before = order->stalled;
  order->stalled += (s->seconds + s->cruised) / (1 + mover->steering.patience);
  if (floor(order->stalled / PATIENCE) > floor(before / PATIENCE))
    lk_request_path(s->nav, s->actor);
  if (order->stalled >= DESPAIR) lk_report_blocked(s);
}

static void stop_short(lk_stepper *s) {
  lk_note_stop(s->mover);
  lk_report_blocked(s);
}

static void take_stride(lk_stepper *s, double left, double stop) {
  lk_mover *mover = s->mover;
  if (!lk_is_near(s->mesh, mover->spot.at, s->place) && !lk_glide(s, mover->spot.at)) return;
  const lk_course *course = &mover->course;
  if (course->next == course->waypoints.count) return;
  lk_waypoint next = lk_waypoints_of(s->nav, course)[course->next];
  lk_set_out(s, lk_xy_unit(lk_flat(lk_sub(next.at, mover->spot.at))));
  if (stop > 0) s->stride = LK_MIN(s->stride, left - stop);
  if (s->stride > 0 && (next.link != LK_NO || !walk_round_others(s, left - stop))) walk_course(s);
}

void lk_follow_course(lk_stepper *s) {
  lk_mover *mover = s->mover;
  lk_spot spot = mover->spot;
  double stop = stopping_distance(s), near = lk_near_enough(s->mesh, mover);
  double end = LK_MAX(stop, 0) + near, left = lk_length_left(s->nav, mover);
  bool is_done = left <= end && (mover->host_moves || stop > 0) &&
                 lk_xy_distance(lk_flat(spot.at), lk_flat(s->place)) <= near;
  bool is_able = s->stride > 0;
  if (!is_done && is_able) take_stride(s, left, LK_MAX(stop, 0));
  if (mover->transit.link != LURK_NONE || mover->spot.cell == LK_NO ||
      mover->course.outcome == LURK_PATH_NONE)
    return;
  if (mover->host_moves) {
    lk_stand_on(mover, s->mesh, spot);
  } else {
    left = lk_length_left(s->nav, mover);
    is_done = left <= (stop > 0 ? end : 0) && lk_is_near(s->mesh, mover->spot.at, s->place);
  }
  s->left = left - end;
  if (is_done && stop >= 0 && !s->news.is_news)
    lk_arrive(s);
  else if (is_done && mover->course.outcome == LURK_PATH_PARTIAL &&
           goal_shift(mover) <= mover->radius)
    stop_short(s);
  if (!is_done && is_able && (s->stride > 0 || !s->has_turned)) watch_progress(s, left);
}
