// One step of one actor: along its course, round others, over a link, or straight with no navmesh.
//
// On a navmesh every move is a straight walk from cell to cell, so nothing can take an actor off
// it. An actor that the game moves makes the same move in thought, and that becomes its intent.
#include "navigation/cruise.h"

// Without gaining ground, it plans again after the first of these seconds and reports the second.
#define PATIENCE 1.0
#define DESPAIR 3.0

typedef struct stepper {
  lk_navigation *nav;
  lk_navmesh *mesh;
  uint32_t actor;
  lk_mover *mover;
  const lk_neighbours *others;
  double seconds, speed;
  double cruised; // Seconds since its last step that was not a cruise.
  double stride;  // What is left of this step's.
  lk_vec place;   // Where it has got to.
  lk_xy heading;  // The way that it last went.
  lk_vec facing;  // In navigation's axes.
  bool has_turned;
  bool is_advised;  // Steering has had its say...
  lk_advice advice; // ...which was this.
  lk_news news;
} stepper;

static void tell(stepper *s, lurk_event_type type, uint32_t target) {
  s->news = (lk_news){true, type, target};
}

static void note_stop(lk_mover *mover) {
  mover->has_stopped = true;
  mover->stopped_for = lk_flat(mover->order.goal);
}

static void arrive(stepper *s) {
  note_stop(s->mover);
  lk_cancel_order(s->nav, s->actor);
  s->mover->order.is_fulfilled = true;
  tell(s, LURK_EVENT_ARRIVED, LK_NO);
}

static void report_blocked(stepper *s) {
  if (s->mover->order.is_blocked || s->news.is_news) return;
  s->mover->order.is_blocked = true;
  s->mover->order.blocked_at = s->place;
  tell(s, LURK_EVENT_BLOCKED, LK_NO);
}

lk_xy lk_turned_towards(lk_xy old, lk_xy towards, float turn_rate, double seconds) {
  double most = turn_rate * seconds;
  if (most >= 180 || turn_rate >= LURK_MAX_COORDINATE) return towards;
  lk_angle by = lk_angle_of(lk_xy_cross(old, towards) < 0 ? -most : most);
  return lk_xy_dot(old, towards) < by.cos ? lk_xy_turn(old, by) : towards;
}

// Turns about the up axis only, so one that looks down goes on doing so. Returns the cosine of the
// turn that is left.
static double turn(stepper *s, lk_xy towards) {
  if (s->mover->turn_rate == 0 || s->mover->manner.is_looking || (towards.x == 0 && towards.y == 0))
    return 1;
  const lk_bodies *bodies = s->nav->bodies;
  lk_xy old = lk_xy_unit(lk_flat(lk_level(bodies->space, lk_body_facing(bodies, s->actor, true))));
  towards = lk_xy_unit(towards);
  lk_xy ahead = lk_turned_towards(old, towards, s->mover->turn_rate, s->seconds);
  lk_vec whole = lk_unit(lk_level(bodies->space, lk_body_facing(bodies, s->actor, false)));
  double level = bodies->space.is_3d ? lk_xy_length(lk_flat(whole)) : 1;
  s->facing = (lk_vec){ahead.x * level, ahead.y * level, whole.z};
  s->has_turned = true;
  return lk_xy_same(ahead, towards) ? 1 : lk_xy_dot(ahead, towards);
}

// One that turns slowly does so before it moves, and holds back while it faces away.
static void set_out(stepper *s, lk_xy towards) {
  s->heading = towards;
  if (s->mover->turn_rate * s->seconds >= 180 || s->has_turned) return;
  double aligned = turn(s, towards);
  s->stride *= LK_MAX(aligned, 0);
}

// Goes straight, whatever is there. True if it got there.
static bool glide(stepper *s, lk_vec to) {
  lk_vec offset = lk_sub(to, s->place);
  double length = lk_length(offset);
  set_out(s, lk_flat(offset));
  bool gets_there = length <= s->stride * LK_GRACE;
  s->place = gets_there ? to : lk_add(s->place, lk_scale(offset, s->stride / length));
  s->stride = gets_there ? LK_MAX(s->stride - length, 0) : 0;
  return gets_there;
}

static void go_direct(stepper *s) {
  lk_order *order = &s->mover->order;
  lk_space space = s->nav->terrain.space;
  lk_vec offset = lk_sub(order->goal, s->place), direction = lk_unit(offset);
  double slack = s->mover->host_moves ? s->mover->radius / 8.0 : 0;
  double left = LK_MAX(lk_length(offset) - order->distance, 0);
  set_out(s, lk_flat(offset));
  double wanted = left <= s->stride * LK_GRACE ? left : s->stride, stride = 0;
  if (wanted > 0 && left > slack)
    stride =
        lk_clear_stride(s->nav, s->actor, lk_compose(space, s->place.x, s->place.y, s->place.z),
                        lk_compose(space, direction.x, direction.y, direction.z), wanted);
  bool is_whole = stride == left && order->distance == 0;
  s->place = is_whole ? order->goal : lk_add(s->place, lk_scale(direction, stride));
  if (left <= slack || (stride == left && !s->mover->host_moves))
    arrive(s);
  else if (stride < wanted)
    report_blocked(s);
  else if (wanted > 0)
    order->is_blocked = false;
}

static void leave_link(lk_mover *mover) {
  mover->transit = (lk_transit){0};
  mover->spot.cell = LK_NO;
  mover->made = 0;
  mover->order.least = INFINITY;
}

static void put(lk_navigation *nav, uint32_t actor, lk_vec place) {
  lk_mover *mover = &nav->movers.at[actor];
  mover->place = place;
  nav->bodies->positions.at[actor] = mover->left_at = lk_unlevel(nav->terrain.space, place);
}

void lk_finish_link(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  if (!mover->host_moves) put(nav, actor, mover->transit.to);
  leave_link(mover);
}

void lk_leave_any_link(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  if (mover && mover->transit.link != LURK_NONE) leave_link(mover);
}

// True once it is across.
static bool cross(stepper *s) {
  lk_mover *mover = s->mover;
  if (mover->transit.waits) return false;
  bool is_there = lk_length(lk_sub(mover->transit.to, s->place)) <= mover->radius / 2.0;
  if (!(mover->host_moves && is_there) && (!glide(s, mover->transit.to) || mover->host_moves))
    return false;
  leave_link(mover);
  if (!s->mesh || s->mesh->is_torn) return false;
  lk_pass pass = {0, lk_pass_of(s->nav, s->actor).actor};
  lk_stand_on(mover, s->mesh, lk_find_way_back(s->mesh, pass, s->place));
  return lk_is_on(s->mesh, mover->spot, s->place);
}

static bool enter_link(stepper *s, lk_waypoint far) {
  const lk_terrain *terrain = &s->nav->terrain;
  const lk_landing *landing = &s->mesh->landings.at[far.link];
  lk_peg end = lk_peg_at(lk_to_grid(s->mesh, far.at));
  if (!landing->is_attached ||
      !(lk_same_peg(end, landing->at[0]) || lk_same_peg(end, landing->at[1]))) {
    lk_drop_course(s->mover);
    return false;
  }
  bool waits = terrain->links.at[far.link].waits;
  s->mover->transit = (lk_transit){lk_ids_at(&terrain->link_ids, far.link), far.at, waits};
  s->mover->course.next++;
  if (waits) tell(s, LURK_EVENT_LINK, far.link);
  return cross(s);
}

static lk_walk walk_to(stepper *s, lk_vec to) {
  lk_pass shut = {0, lk_pass_of(s->nav, s->actor).actor};
  lk_walk walk = lk_walk_straight(s->mesh, shut, s->mover->spot, to, UINT32_MAX);
  lk_stand_on(s->mover, s->mesh, walk.end);
  s->place = walk.end.at;
  return walk;
}

// Walks towards a place. At a door that it may open it stops and opens it, and along any other
// edge it slides. True if nothing was in the way.
static bool press_on(stepper *s, lk_vec to) {
  lk_walk walk = walk_to(s, to);
  if (walk.is_clear) return true;
  const lk_solids *solids = s->nav->terrain.solids;
  if (walk.door != LK_NO && !(solids->all.at[walk.door].layers & ~s->mover->opens)) {
    if (solids->all.at[walk.door].enabled) tell(s, LURK_EVENT_OPENED, walk.door);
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

// How much longer a walk in this direction is along the ground than on the ground plane.
static double stretch_of(const stepper *s, lk_xy direction) {
  if (!s->nav->terrain.space.is_3d) return 1;
  const float *slope = s->mesh->plots.at[s->mesh->cells.at[s->mover->spot.cell].plot].slope;
  double rise = LK_MIN(fabs(slope[0] * direction.x + slope[1] * direction.y), 2);
  return sqrt(1 + rise * rise);
}

static lk_vec place_ahead(const stepper *s, lk_xy direction, double stride) {
  lk_xy along = lk_xy_scale(direction, stride / stretch_of(s, direction));
  return lk_add(s->mover->spot.at, (lk_vec){along.x, along.y, 0});
}

static void walk_course(stepper *s) {
  lk_course *course = &s->mover->course;
  while (s->stride > 0 && course->next < course->waypoints.count) {
    lk_waypoint next = lk_waypoints_of(s->nav, course)[course->next];
    if (next.link != LK_NO) {
      if (enter_link(s, next) && !s->mover->host_moves) continue;
      return;
    }
    lk_xy offset = lk_flat(lk_sub(next.at, s->mover->spot.at)), direction = lk_xy_unit(offset);
    double length = lk_xy_length(offset) * stretch_of(s, direction);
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
static double stopping_distance(const stepper *s) {
  const lk_mover *mover = s->mover;
  double gap = mover->course.gap;
  if (goal_shift(mover) > 0) return -1;
  if (gap <= mover->order.distance) return mover->order.distance - gap;
  return lk_covers(s->mesh, gap) ? 0 : -1;
}

static double short_of_end(const stepper *s) {
  double stop = stopping_distance(s);
  return LK_MAX(stop, 0);
}

// Towards the first corner that is well beyond any crush round it.
static lk_xy bearing_of(const stepper *s) {
  const lk_course *course = &s->mover->course;
  const lk_waypoint *all = lk_waypoints_of(s->nav, course);
  double far = 12.0 * s->mover->radius;
  for (uint32_t i = course->next;; i++) {
    lk_xy offset = lk_flat(lk_sub(all[i].at, s->place));
    if (i + 1 == course->waypoints.count || lk_xy_dot(offset, offset) > far * far)
      return lk_xy_unit(offset);
  }
}

// Asks its steering, once in a step. `left` is how far it is from where it will stop.
static lk_advice consult(stepper *s, double left) {
  lk_mover *mover = s->mover;
  lk_steering *steering = &mover->steering;
  if (mover->manner.is_limited) *steering = (lk_steering){0};
  if (s->is_advised || mover->manner.is_limited) return s->advice;
  if (!s->others) return steering->is_giving_way ? LK_GIVE_WAY : LK_CARRY_ON;
  s->is_advised = true;
  lk_xy corner = lk_flat(lk_waypoints_of(s->nav, &mover->course)[mover->course.next].at);
  lk_xy offset = lk_xy_sub(corner, lk_flat(mover->spot.at));
  double leg = lk_xy_length(offset);
  // A step that passes a whole body cannot tell who will be in its way.
  if (s->stride > 4.0 * mover->radius || left <= 0 || leg == 0) {
    *steering = (lk_steering){0};
    return LK_CARRY_ON;
  }
  lk_helm helm = {.mesh = s->mesh,
                  .pass = lk_pass_of(s->nav, s->actor),
                  .spot = mover->spot,
                  .actor = s->actor,
                  .ahead = lk_xy_scale(offset, 1 / leg),
                  .bearing = bearing_of(s),
                  .pace = LK_MIN(s->stride, left) / s->seconds,
                  .radius = mover->radius,
                  .speed = s->speed,
                  .seconds = s->seconds,
                  .stalled = mover->order.stalled,
                  .leg = leg,
                  .left = left,
                  .short_of = short_of_end(s),
                  .can_arrive =
                      mover->course.outcome == LURK_PATH_COMPLETE || stopping_distance(s) >= 0};
  bool was_waiting = steering->is_waiting && lk_xy_same(steering->velocity, (lk_xy){0, 0});
  s->advice = lk_steer(steering, &helm, s->others);
  // When the one in front leaves, it has as long to find a place as it had at first.
  if (was_waiting && !steering->is_waiting) mover->order.stalled = 0;
  return s->advice;
}

// False if nobody is in the way.
static bool walk_round_others(stepper *s, double left) {
  lk_mover *mover = s->mover;
  const lk_steering *steering = &mover->steering;
  lk_advice advice = consult(s, left);
  if (advice == LK_SETTLE) arrive(s);
  if (advice != LK_GIVE_WAY) return advice == LK_SETTLE;
  if (steering->is_waiting) note_stop(mover);
  lk_xy velocity = steering->velocity;
  double stride = lk_xy_length(velocity) * s->seconds;
  press_on(s, place_ahead(s, lk_xy_unit(velocity), LK_MIN(stride, s->stride)));
  // Others may have pushed it to where a wall hides its next corner.
  mover->course.is_astray |= s->others && steering->has_met_wall;
  return true;
}

static void watch_progress(stepper *s, double left) {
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
  if (order->stalled >= DESPAIR) report_blocked(s);
}

static void stop_short(stepper *s) {
  note_stop(s->mover);
  report_blocked(s);
}

static void take_stride(stepper *s, double left, double stop) {
  lk_mover *mover = s->mover;
  if (!lk_is_near(s->mesh, mover->spot.at, s->place) && !glide(s, mover->spot.at)) return;
  const lk_course *course = &mover->course;
  if (course->next == course->waypoints.count) return;
  lk_waypoint next = lk_waypoints_of(s->nav, course)[course->next];
  set_out(s, lk_xy_unit(lk_flat(lk_sub(next.at, mover->spot.at))));
  if (stop > 0) s->stride = LK_MIN(s->stride, left - stop);
  if (s->stride > 0 && (next.link != LK_NO || !walk_round_others(s, left - stop))) walk_course(s);
}

static void follow_course(stepper *s) {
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
  if (is_done && stop >= 0 && !s->news.is_news)
    arrive(s);
  else if (is_done && mover->course.outcome == LURK_PATH_PARTIAL &&
           goal_shift(mover) <= mover->radius)
    stop_short(s);
  if (!is_done && is_able && (s->stride > 0 || !s->has_turned)) watch_progress(s, left);
}

static void carry_out_order(stepper *s) {
  lk_mover *mover = s->mover;
  if (!s->mesh) {
    go_direct(s);
  } else if (s->mesh->is_torn) {
    return;
  } else if (mover->spot.cell == LK_NO) {
    report_blocked(s);
  } else {
    // A limit is for the path as it is now, so that is tended at the start of the next step
    // instead.
    if (mover->manner.is_limited)
      lk_set_bit(&s->nav->restless, s->actor, true);
    else
      lk_tend_course(s->nav, s->actor);
    mover->course.rest -= s->seconds;
    if (mover->course.outcome != LURK_PATH_NONE) follow_course(s);
  }
}

static void commit(stepper *s) {
  lk_mover *mover = s->mover;
  lk_bodies *bodies = s->nav->bodies;
  lk_space space = bodies->space;
  lk_vec moved = lk_sub(s->place, mover->place);
  lurk_vec3 velocity = lk_unlevel(space, lk_scale(moved, s->seconds > 0 ? 1 / s->seconds : 0));
  if (!s->has_turned) turn(s, s->heading);
  mover->facing = s->has_turned ? lk_unlevel(space, s->facing) : lurk_xy(0, 0);
  if (!mover->host_moves) {
    put(s->nav, s->actor, s->place);
    lk_body_face(bodies, s->actor, mover->facing);
    bodies->velocities.at[s->actor] = velocity;
  }
  mover->velocity = velocity;
}

// The step after its last, a velocity that Lurk gave it is taken back. The game's own is kept.
static void come_to_rest(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lurk_vec3 *velocity = &nav->bodies->velocities.at[actor];
  if (!mover->host_moves && lk_same(*velocity, mover->velocity)) *velocity = lurk_xy(0, 0);
  mover->velocity = mover->facing = lurk_xy(0, 0);
  mover->steering = (lk_steering){0};
  lk_end_cruise(mover);
  lk_set_busy(nav, actor, mover->transit.link != LURK_NONE || mover->order.is_given);
}

static bool has_nothing_on_its_mind(const stepper *s) {
  const lk_mover *mover = s->mover;
  const lk_course *course = &mover->course;
  return !mover->host_moves && !mover->manner.is_limited && mover->transit.link == LURK_NONE &&
         !mover->order.is_new && (!mover->order.is_blocked || mover->steering.is_waiting) &&
         !course->is_astray && !course->is_outdated && course->rest <= 0 &&
         course->next < course->waypoints.count && mover->spot.cell != LK_NO && !s->mesh->is_torn &&
         lk_xy_same(lk_flat(mover->spot.at), lk_flat(s->place));
}

static bool is_facing(const stepper *s, lk_xy way) {
  return s->mover->turn_rate == 0 ||
         fabs(lk_xy_cross(lk_flat(s->facing), way)) < 1e-7 * lk_xy_dot(lk_flat(s->facing), way);
}

// It ends short of the cell's edge, the next corner and where the order is fulfilled.
static void begin_cruise(stepper *s) {
  lk_mover *mover = s->mover;
  if (!has_nothing_on_its_mind(s)) return;
  lk_waypoint next = lk_waypoints_of(s->nav, &mover->course)[mover->course.next];
  if (next.link != LK_NO) return;
  // One that is giving way faces along its path, and looks round again before the path turns.
  bool gives_way = mover->steering.is_giving_way;
  lk_xy way = gives_way ? mover->steering.velocity : lk_flat(lk_sub(next.at, s->place));
  double length = lk_xy_length(way), share = gives_way ? length / s->speed : 1;
  if ((length == 0 && !gives_way) || !is_facing(s, gives_way ? s->heading : way)) return;
  lk_xy direction = lk_xy_scale(way, length > 0 ? 1 / length : 0);
  double stretch = stretch_of(s, direction);
  double free = lk_room_in_cell(s->mesh, mover->spot, direction);
  double left = lk_length_left(s->nav, mover) - short_of_end(s) - lk_near_enough(s->mesh, mover);
  if (!gives_way) free = LK_MIN(free, length);
  mover->cruise = (lk_cruise){.room = share > 0 ? LK_MIN(free * stretch, left) / share : INFINITY,
                              .way = lk_xy_scale(direction, share / stretch),
                              .version = s->mesh->version,
                              .pace = mover->manner.pace};
}

// False if it has to give way.
static bool cruise(stepper *s) {
  s->mesh = s->nav->meshes.at[s->mover->mesh];
  s->place = s->mover->place;
  if (consult(s, lk_length_left(s->nav, s->mover) - short_of_end(s)) != LK_CARRY_ON) return false;
  lk_cruise_on(s->nav, s->actor, s->seconds);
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
  double speed = nav->bodies->details.at[actor].speed * (double)mover->manner.pace;
  stepper s = {.nav = nav,
               .actor = actor,
               .mover = mover,
               .others = others,
               .seconds = seconds,
               .speed = speed,
               .stride = LK_MIN(speed * seconds, limit)};
  if (!mover->steering.is_giving_way && lk_can_cruise(nav, actor, seconds) && cruise(&s))
    return s.news;
  s.cruised = mover->cruise.seconds;
  mover->cruise = (lk_cruise){0};
  s.mesh = lk_find_feet(nav, actor);
  s.place = mover->place;
  mover->has_stopped = false;
  if ((mover->transit.link == LURK_NONE || cross(&s)) && mover->order.is_given) carry_out_order(&s);
  commit(&s);
  begin_cruise(&s);
  return s.news;
}
