// Keeping a course true as the actor, its goal and the level move, with as few searches as can be.
#include "navigation/navigation.h"

#include <string.h>

enum {
  PLAIN_REACH = 64, // A goal within this many cells in a straight line needs no search.
  MOST_SKIPS = 4,   // Of waypoints, in one step.
};

// A course is planned again once its end has been moved by this share of its length.
#define MOST_DRIFT 0.25
// While the level keeps changing near a course, the seconds between one plan and the next.
#define REST 0.25

static lk_navmesh *mesh_of(const lk_navigation *nav, const lk_mover *mover) {
  return nav->meshes.at[mover->mesh];
}

void lk_drop_course(const lk_navigation *nav, lk_mover *mover) {
  lk_end_cruise(nav, mover);
  mover->course.waypoints.count = mover->course.next = 0;
  mover->course.outcome = LURK_PATH_NONE;
}

// Call before the waypoints change, so that ground gained since they were last measured counts.
static void measure(const lk_navigation *nav, lk_mover *mover) {
  if (mover->course.outcome != LURK_PATH_NONE) mover->course.left = lk_length_left(nav, mover);
}

// Call once they are in place. A change of length is neither ground gained nor lost.
static void settle(lk_navigation *nav, lk_mover *mover, lk_vec goal, lurk_outcome outcome) {
  const lk_navmesh *mesh = mesh_of(nav, mover);
  lk_course *course = &mover->course;
  const lk_waypoint *all = lk_waypoints_of(nav, course);
  course->box = lk_box_at(lk_round(mover->spot.at));
  for (uint32_t i = 0; i < course->waypoints.count; i++)
    lk_box_join(&course->box, lk_box_at(lk_round(all[i].at)));
  if (outcome == LURK_PATH_COMPLETE && course->outcome != outcome) mover->order.is_blocked = false;
  course->goal = goal;
  course->outcome = outcome;
  course->gap = outcome == LURK_PATH_COMPLETE
                    ? 0
                    : lk_gap_to_goal(mesh, all[course->waypoints.count - 1].at, goal);
  double left = lk_length_left(nav, mover);
  mover->order.least += left - course->left;
  mover->order.last += left - course->left;
  course->left = left;
}

bool lk_set_course(lk_navigation *nav, uint32_t actor, const lk_waypoints *path, lk_vec goal,
                   lurk_outcome outcome) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  lk_list list = {0};
  if (!lk_list_reserve(lk_context_of(nav), &nav->courses, &list, path->count * sizeof *path->at))
    return false;
  lk_leave_cruise(nav, actor);
  measure(nav, mover);
  lk_list_clear(&nav->courses, &course->waypoints);
  list.count = path->count;
  memcpy(lk_list_items(&nav->courses, list), path->at, path->count * sizeof *path->at);
  course->waypoints = list;
  course->next = path->count > 1;
  course->drift = 0;
  course->is_outdated = false;
  course->is_astray =
      mover->host_moves || !lk_xy_same(lk_flat(path->at[0].at), lk_flat(mover->spot.at));
  mover->order.is_new = lk_length(lk_sub(goal, mover->order.goal)) > 0;
  settle(nav, mover, goal, outcome);
  return true;
}

static bool is_plain(lk_navigation *nav, uint32_t actor, lk_spot from, lk_vec to,
                     uint32_t most_cells) {
  return lk_is_plain(mesh_of(nav, &nav->movers.at[actor]), lk_pass_of(nav, actor), from, to,
                     most_cells);
}

static bool move_end(lk_navigation *nav, uint32_t actor, lk_spot end) {
  lk_course *course = &nav->movers.at[actor].course;
  if (course->waypoints.count < course->next + 2) return false;
  lk_waypoint *last = &lk_waypoints_of(nav, course)[course->waypoints.count - 1];
  double drift = course->drift + lk_length(lk_sub(end.at, last->at));
  if (last->link != LK_NO || drift > MOST_DRIFT * course->left ||
      !is_plain(nav, actor, end, last[-1].at, PLAIN_REACH))
    return false;
  course->drift = drift;
  *last = (lk_waypoint){end.at, (float)(last[-1].along + lk_length(lk_sub(end.at, last[-1].at))),
                        LK_NO};
  return true;
}

// Finds the goal's footing, and whether the way there is plain. It tries the way first, which is
// cheaper than a search for the ground.
static bool find_goal(lk_navigation *nav, uint32_t actor, lk_spot *end) {
  const lk_mover *mover = &nav->movers.at[actor];
  lk_navmesh *mesh = mesh_of(nav, mover);
  lk_pass pass = lk_pass_of(nav, actor);
  lk_vec goal = mover->order.goal;
  bool is_flat = !nav->terrain.space.is_3d;
  if (is_flat && (*end = lk_walk_plainly(mesh, pass, mover->spot, goal, PLAIN_REACH)).cell != LK_NO)
    return true;
  *end = lk_find_footing(mesh, pass, goal);
  if (end->cell == LK_NO || (is_flat && lk_xy_same(lk_flat(end->at), lk_flat(goal)))) return false;
  return is_plain(nav, actor, mover->spot, end->at, PLAIN_REACH);
}

// While it waits for a path to a goal that has not moved far, it goes on along the old one.
static void take_up_goal(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  const lk_navmesh *mesh = mesh_of(nav, mover);
  lk_vec goal = mover->order.goal;
  lk_spot end;
  bool is_straight = find_goal(nav, actor, &end);
  mover->order.is_new = false;
  measure(nav, mover);
  if (is_straight) {
    *lk_waypoints_of(nav, course) = (lk_waypoint){end.at, 0, LK_NO};
    course->waypoints.count = 1;
    course->next = 0;
    course->drift = 0;
    course->is_astray = course->is_outdated = false;
    lk_withdraw_request(nav, actor);
  } else if (end.cell == LK_NO || !move_end(nav, actor, end)) {
    if (lk_length(lk_sub(goal, course->goal)) > course->left / 2 + mover->radius)
      lk_drop_course(nav, mover);
    lk_request_path(nav, actor);
    return;
  }
  settle(nav, mover, goal, lk_is_on(mesh, end, goal) ? LURK_PATH_COMPLETE : LURK_PATH_PARTIAL);
}

static bool is_within(const lk_navmesh *mesh, const lk_mover *mover, lk_vec place, double reach) {
  return lk_xy_distance(lk_flat(mover->spot.at), lk_flat(place)) <= reach &&
         fabs(mover->spot.at.z - place.z) <= mesh->build.max_step + reach;
}

static bool can_reach(lk_navigation *nav, uint32_t actor, lk_vec place) {
  const lk_mover *mover = &nav->movers.at[actor];
  lk_navmesh *mesh = mesh_of(nav, mover);
  return lk_gets_to(
      mesh, lk_walk_straight(mesh, lk_pass_of(nav, actor), mover->spot, place, UINT32_MAX), place);
}

// Picks the waypoint to head for from wherever the actor now is. False if none will do.
static bool rejoin(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  const lk_navmesh *mesh = mesh_of(nav, mover);
  const lk_waypoint *all = lk_waypoints_of(nav, course);
  uint32_t count = course->waypoints.count;
  if (course->next == count || all[course->next].link != LK_NO) course->next--;
  bool is_sure = false;
  for (uint32_t skips = 0; skips < MOST_SKIPS && course->next + 1 < count; skips++) {
    bool is_there = is_within(mesh, mover, all[course->next].at, lk_near_enough(mesh, mover));
    if (!is_there && (all[course->next + 1].link != LK_NO ||
                      !is_plain(nav, actor, mover->spot, all[course->next + 1].at, UINT32_MAX)))
      break;
    is_sure = true;
    if (all[++course->next].link != LK_NO) return true;
  }
  if (is_sure || can_reach(nav, actor, all[course->next].at)) return true;
  if (course->next == 0 || all[course->next - 1].link != LK_NO) return false;
  // It may only have been pushed back round the last corner.
  lk_vec corner = all[course->next - 1].at;
  if (lk_dot(lk_sub(mover->spot.at, corner), lk_sub(all[course->next].at, corner)) > 0 ||
      !is_within(mesh, mover, corner, 4.0 * mover->radius) || !can_reach(nav, actor, corner))
    return false;
  course->next--;
  return true;
}

// A sidestep can carry a walker past a corner, which then bends its path the other way.
static void pass_corners(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  for (; course->next > 0 && course->next + 1 < course->waypoints.count; course->next++) {
    const lk_waypoint *corner = &lk_waypoints_of(nav, course)[course->next];
    lk_xy at = lk_flat(corner->at), after = lk_flat(corner[1].at), here = lk_flat(mover->spot.at);
    bool is_near = lk_xy_distance(here, at) < mover->radius;
    bool bends = lk_xy_side(lk_flat(corner[-1].at), at, after) * lk_xy_side(here, at, after) > 0;
    bool is_beyond = lk_xy_dot(lk_xy_sub(here, at), lk_xy_sub(at, lk_flat(corner[-1].at))) > 0;
    if (corner[0].link != LK_NO) return;
    if (corner[1].link != LK_NO) {
      course->is_astray |= is_near;
      return;
    }
    if ((bends && !is_beyond) || !is_plain(nav, actor, mover->spot, corner[1].at, UINT32_MAX))
      return;
  }
}

void lk_tend_course(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  if (mover->order.is_new || (course->outcome == LURK_PATH_NONE && !lk_is_waiting(nav, actor)))
    take_up_goal(nav, actor);
  if (course->outcome == LURK_PATH_NONE) return;
  if (mover->steering.is_giving_way && !course->is_astray) pass_corners(nav, actor);
  if (course->is_astray && !rejoin(nav, actor)) lk_request_path(nav, actor);
  course->is_astray = false;
  if (course->is_outdated && course->rest <= 0) {
    course->is_outdated = false;
    course->rest = REST;
    lk_request_path(nav, actor);
  }
}

static bool leg_meets(lk_vec from, lk_vec to, lk_box box) {
  lk_xy along = lk_flat(lk_sub(to, from));
  lk_xy half = {((double)box.max[0] - box.min[0]) / 2, ((double)box.max[1] - box.min[1]) / 2};
  lk_xy centre = {box.min[0] + half.x - from.x, box.min[1] + half.y - from.y};
  return fabs(centre.x - along.x / 2) <= half.x + fabs(along.x) / 2 &&
         fabs(centre.y - along.y / 2) <= half.y + fabs(along.y) / 2 &&
         fabs(lk_xy_cross(along, centre)) <= half.x * fabs(along.y) + half.y * fabs(along.x);
}

static double distance_to_box(lk_vec place, lk_box box) {
  return lk_xy_distance(lk_flat(place), (lk_xy){lk_clamp(place.x, box.min[0], box.max[0]),
                                                lk_clamp(place.y, box.min[1], box.max[1])});
}

// A change matters if it is on the way, or if a way through it could be shorter or get nearer.
static bool bears_on(const lk_navigation *nav, const lk_course *course, lk_vec from,
                     lk_mesh_change change) {
  if (change.frees &&
      (course->outcome == LURK_PATH_PARTIAL ||
       distance_to_box(from, change.box) + distance_to_box(course->goal, change.box) <
           course->left))
    return true;
  lk_box plan = course->box;
  plan.min[2] = -LK_BEYOND, plan.max[2] = LK_BEYOND;
  if (!lk_boxes_meet(plan, change.box)) return false;
  const lk_waypoint *all = lk_waypoints_of(nav, course);
  for (uint32_t i = course->next; i < course->waypoints.count; from = all[i++].at)
    if (leg_meets(from, all[i].at, change.box)) return true;
  return false;
}

static void review_changes_for(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_course *course = &mover->course;
  const lk_navmesh *mesh = mesh_of(nav, mover);
  const lk_cruise *cruise = &nav->cruises.at[actor];
  lk_vec from = cruise->is_begun ? (lk_vec){cruise->place.x, cruise->place.y, 0} : mover->spot.at;
  lk_xy rest = lk_xy_scale(cruise->velocity, cruise->span - cruise->seconds);
  lk_vec end = {from.x + rest.x, from.y + rest.y, 0};
  for (uint32_t i = 0; i < mesh->change_count && !course->is_outdated; i++) {
    course->is_outdated = bears_on(nav, course, from, mesh->changes[i]);
    // A sidestep is not on the course.
    if (cruise->span > 0 && leg_meets(from, end, mesh->changes[i].box)) lk_end_cruise(nav, mover);
  }
  if (!course->is_outdated) return;
  lk_end_cruise(nav, mover);
  lk_set_bit(&nav->restless, actor, true);
}

void lk_review_changes(lk_navigation *nav, uint32_t mesh) {
  lk_navmesh *own = nav->meshes.at[mesh];
  for (uint32_t actor = 0; own->change_count > 0 && actor < nav->movers.count; actor++) {
    const lk_mover *mover = &nav->movers.at[actor];
    if (lk_bit(&nav->busy, actor) && mover->mesh == mesh && mover->course.outcome != LURK_PATH_NONE)
      review_changes_for(nav, actor);
  }
  own->change_count = 0;
}
