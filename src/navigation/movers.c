// Movers: their settings, their orders, and where they stand.
#include "base/fields.h"
#include "navigation/navigation.h"

// A push is followed from cell to cell for this many, before the footing is looked for afresh.
enum { PUSHED_CELLS = 8 };

bool lk_reserve_mover(lk_navigation *nav, uint32_t actor) {
  lk_context *context = lk_context_of(nav);
  uint32_t words = lk_words_for(actor + 1);
  lk_list course = {0};
  bool fits =
      lk_reserve(context, nav->movers, actor + 1) && lk_reserve(context, nav->cruises, actor + 1) &&
      lk_reserve(context, nav->planner.tickets, actor + 1) &&
      lk_reserve(context, nav->busy, words) && lk_reserve(context, nav->restless, words) &&
      lk_reserve(context, nav->gesturing, words) && lk_reserve(context, nav->steering, words) &&
      lk_list_reserve(context, &nav->courses, &course, sizeof(lk_waypoint));
  // Its block is then free, for the next course that asks.
  lk_list_clear(&nav->courses, &course);
  return fits;
}

lk_mover *lk_make_mover(lk_navigation *nav, uint32_t actor) {
  if (lk_mover_of(nav, actor)) return &nav->movers.at[actor];
  if (!lk_reserve_mover(nav, actor)) return NULL;
  lurk_movement_def def;
  lk_fill_def(LURK_DEF_MOVEMENT, 1, &def, sizeof def);
  nav->movers.count = LK_MAX(nav->movers.count, actor + 1);
  lk_mover *mover = &nav->movers.at[actor];
  *mover = (lk_mover){
      .exists = true, .mesh = LK_NO, .left_at.x = NAN, .spot.cell = LK_NO, .manner.pace = 1};
  lk_describe_mover(nav, actor, &def, LK_NO);
  return mover;
}

void lk_describe_mover(lk_navigation *nav, uint32_t actor, const lurk_movement_def *def,
                       uint32_t mesh) {
  lk_mover *mover = &nav->movers.at[actor];
  if (mover->opens != def->opens || mover->named_mesh != mesh) lk_reconsider(nav, actor);
  if (mover->steers != def->steers) mover->steering = (lk_steering){0};
  lk_note_mind(nav, actor);
  lk_end_cruise(nav, mover);
  mover->named_mesh = mesh;
  mover->turn_rate = def->turn_rate;
  mover->opens = def->opens;
  mover->steers = def->steers;
  mover->host_moves = def->host_moves;
  nav->has_host_movers |= mover->host_moves;
}

void lk_set_busy(lk_navigation *nav, uint32_t actor, bool busy) {
  nav->busy_count += (uint32_t)busy - lk_bit(&nav->busy, actor);
  lk_set_bit(&nav->busy, actor, busy);
}

void lk_remove_barriers_of(lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = lk_mover_of(nav, actor);
  const lk_terrain *terrain = &nav->terrain;
  for (uint32_t i = 0; mover && mover->barrier_count > 0; i++)
    if (lk_ids_live(&terrain->barrier_ids, i) && terrain->barriers.at[i].actor == actor)
      lk_remove_barrier(nav, i);
}

bool lk_ready_mover(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_begin_gesture(nav, actor);
  return mover && lk_list_reserve(lk_context_of(nav), &nav->courses, &mover->course.waypoints,
                                  sizeof(lk_waypoint));
}

void lk_note_body(lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = lk_mover_of(nav, actor);
  const lk_body *body = &nav->bodies->details.at[actor];
  nav->has_new_bodies = true;
  if (mover && (mover->radius != body->radius || mover->speed != body->speed))
    lk_end_cruise(nav, mover);
}

void lk_remove_mover(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  lk_note_body(nav, actor);
  if (!mover) return;
  lk_remove_barriers_of(nav, actor);
  lk_withdraw_request(nav, actor);
  lk_set_busy(nav, actor, false);
  lk_list_clear(&nav->courses, &mover->course.waypoints);
  lk_release(lk_context_of(nav), mover->patrol);
  *mover = (lk_mover){0};
  lk_note_mind(nav, actor);
  nav->cruises.at[actor] = (lk_cruise){0};
}

void lk_reconsider(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_end_cruise(nav, mover);
  mover->roster = 0;
  mover->course.is_outdated = true;
  mover->course.rest = 0;
  lk_set_bit(&nav->restless, actor, true);
  if (nav->planner.client == actor) lk_abandon_search(nav);
}

// The narrowest, then one with head room, then the lowest.
static bool suits_better(const lk_body *body, const lk_build *a, const lk_build *b) {
  if (a->radius != b->radius) return a->radius < b->radius;
  bool has_room = a->height >= body->height;
  if (has_room != (b->height >= body->height)) return has_room;
  return has_room ? a->height < b->height : a->height > b->height;
}

uint32_t lk_choose_navmesh(const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = lk_mover_of(nav, actor);
  if (mover && mover->named_mesh != LK_NO) return mover->named_mesh;
  const lk_body *body = &nav->bodies->details.at[actor];
  uint32_t best = LK_NO;
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    const lk_navmesh *mesh = nav->meshes.at[i];
    if (mesh && mesh->build.radius >= body->radius &&
        (best == LK_NO || suits_better(body, &mesh->build, &nav->meshes.at[best]->build)))
      best = i;
  }
  return best;
}

bool lk_give_order(lk_navigation *nav, uint32_t actor, lk_vec goal, float distance) {
  lk_mover *mover = lk_make_mover(nav, actor);
  if (!mover || !lk_list_reserve(lk_context_of(nav), &nav->courses, &mover->course.waypoints,
                                 sizeof(lk_waypoint)))
    return false;
  lk_order *order = &mover->order;
  double moved = lk_length(lk_sub(goal, order->goal));
  if (order->is_given && moved == 0 && order->distance == distance) return true;
  lk_end_cruise(nav, mover);
  if (!order->is_given || moved > nav->bodies->details.at[actor].radius) {
    *order = (lk_order){.is_given = true, .is_new = true, .least = INFINITY};
    lk_rouse_steering(&mover->steering);
  }
  order->is_new |= moved > 0;
  order->goal = goal;
  order->distance = distance;
  if (lk_is_waiting(nav, actor)) lk_request_path(nav, actor);
  lk_set_busy(nav, actor, true);
  lk_set_bit(&nav->restless, actor, true);
  return true;
}

void lk_cancel_order(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  if (!mover) return;
  mover->order = (lk_order){.goal = mover->order.goal};
  lk_drop_course(nav, mover);
  lk_withdraw_request(nav, actor);
}

lk_spot lk_find_way_back(const lk_navmesh *mesh, lk_pass pass, lk_vec place) {
  lk_spot spot = lk_find_footing(mesh, pass, place);
  if (spot.cell != LK_NO) return spot;
  spot = lk_find_nearest_ground(mesh, pass, place, false);
  if (spot.cell == LK_NO) return spot;
  // One that is inside a solid, such as a door that shut on it, may walk out of that.
  lk_hit hit = lk_cast_level(mesh, place, spot.at);
  if (hit.solid != LK_NO && hit.crossing.fraction > 0) spot.cell = LK_NO;
  return spot;
}

static void choose_again(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  uint32_t mesh = lk_choose_navmesh(nav, actor);
  mover->roster = nav->roster;
  mover->radius = nav->bodies->details.at[actor].radius;
  if (mesh == mover->mesh) return;
  mover->mesh = mesh;
  lk_lose_footing(mover);
  lk_drop_course(nav, mover);
  lk_withdraw_request(nav, actor);
}

lk_navmesh *lk_find_feet(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_leave_cruise(nav, actor);
  if (mover->roster != nav->roster || mover->radius != nav->bodies->details.at[actor].radius)
    choose_again(nav, actor);
  lurk_vec3 position = lk_body_position(nav->bodies, actor);
  if (!lk_same(position, mover->left_at)) {
    mover->left_at = position;
    mover->place = lk_level(nav->terrain.space, lk_widen(position));
    mover->is_displaced = true;
    if (!mover->host_moves && !mover->transit.waits) mover->transit = (lk_transit){0};
  }
  lk_navmesh *mesh = mover->mesh == LK_NO ? NULL : nav->meshes.at[mover->mesh];
  if (!mesh || mesh->is_torn || mover->transit.link != LURK_NONE) return mesh;
  uint32_t cell = mover->spot.cell;
  bool holds = lk_footing_holds(mover, mesh);
  if (holds && !mover->is_displaced) return mesh;

  lk_pass pass = lk_shut_pass(mover, actor);
  lk_walk push = {.is_clear = false};
  if (holds && cell != LK_NO)
    push = lk_walk_straight(mesh, pass, mover->spot, mover->place, PUSHED_CELLS);
  bool follows = push.is_clear && fabs(push.end.at.z - mover->place.z) <= mesh->build.height / 2;
  lk_stand_on(mover, mesh, follows ? push.end : lk_find_way_back(mesh, pass, mover->place));
  mover->is_displaced = false;
  mover->course.is_astray = true;
  return mesh;
}
