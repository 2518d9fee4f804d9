// Actors that follow paths through generated levels, at any speed and step length.
#include "level.h"

typedef struct trip {
  lurk_vec3 from, to, end;
  double length, seconds, stride;
  uint32_t corners;
  bool complete;
} trip;

// A level with no free place is passed over, so each test counts the trips that it judged.
static uint32_t trips_judged;

static void judge_trips(uint32_t levels, void (*check)(void), uint32_t fewest) {
  trips_judged = 0;
  for_each_level(levels, check);
  assert_in_range(trips_judged, fewest, UINT32_MAX);
}

// Sends the guard off, at a pace that takes from a fraction of a step to hundreds of steps.
static bool set_out(trip *plan) {
  if (!find_free_place(&plan->from) || !find_free_place(&plan->to)) return false;
  lurk_path path = find_path(navmesh, plan->from, plan->to);
  plan->end = end_of(path);
  plan->length = path.length;
  plan->corners = path.point_count;
  plan->complete = path.outcome == LURK_PATH_COMPLETE;
  plan->stride = pow(10, random_real(-1.3, 2));
  plan->seconds = pow(10, random_real(-3, 1));
  guard = add_actor(plan->from.x, plan->from.y, GUARDS);
  SET_ACTOR(guard, radius, level.radius);
  SET_ACTOR(guard, speed, (float)(plan->stride / plan->seconds));
  go_to(guard, plan->to);
  return true;
}

static bool has_ended(void) {
  return count_events(LURK_EVENT_ARRIVED) + count_events(LURK_EVENT_BLOCKED) > 0;
}

// A goal within one and a half radii may count as reached, so near one either event is right.
static void check_ending(const trip *plan, double error) {
  lurk_vec3 p = position_of(guard);
  double left = distance_between(plan->end, plan->to);
  require(has_ended(), "the walk from (%.9g, %.9g) to (%.9g, %.9g) is still at (%.9g, %.9g)",
          plan->from.x, plan->from.y, plan->to.x, plan->to.y, p.x, p.y);
  if (plan->complete || left > 1.5 * widened_body().radius)
    require(count_events(LURK_EVENT_ARRIVED) == plan->complete, "the walk ends in the wrong event");
  require(distance_between(p, plan->to) <= left + error,
          "the walk to (%.9g, %.9g) ends at (%.9g, %.9g)", plan->to.x, plan->to.y, p.x, p.y);
  assert_ok(lurk_remove_actor(world, guard));
  trips_judged++;
}

static void check_walk(void) {
  trip plan;
  if (!set_out(&plan)) return;
  step(0);
  double left = path_of(guard).length;
  require(left <= 1.05 * plan.length + level.skin, "an actor's path is longer than a query's");
  for (int steps = (int)(left / plan.stride) + 3; steps > 0 && !has_ended(); steps--) {
    lurk_vec3 before = position_of(guard);
    step(plan.seconds);
    lurk_vec3 p = position_of(guard);
    require(fits_at(true_body(), spot_of(p)), "no room for the actor at (%.9g, %.9g)", p.x, p.y);
    require(distance_between(before, p) <= plan.stride * 1.002 + level.skin, "it is too fast");
    if (has_ended()) break;
    lurk_path rest = path_of(guard);
    require(fabs(left - plan.stride - rest.length) <= 1e-3 * plan.stride + 4 * level.skin,
            "a stride of %.9g took the way left from %.9g to %.9g", plan.stride, left, rest.length);
    left = rest.length;
  }
  check_ending(&plan, plan.complete ? 0 : 2 * level.skin);
}

static void check_walks(void) {
  for (int i = 0; i < 5; i++) check_walk();
}

static void followers_keep_clear_and_keep_pace_and_arrive(void) {
  judge_trips(50, check_walks, 200);
}

// The game's own sums round, so its actor strays by a few floats' spacings.
static void check_hosted_walk(void) {
  const body strayed = {level.radius - 8 * level.skin, 0};
  trip plan;
  if (strayed.radius <= 0 || !set_out(&plan)) return;
  SET_MOVEMENT(guard, host_moves, true);
  step(0);
  double steps = 1.2 * plan.length / plan.stride + 3 * plan.corners + 3;
  for (int i = 0; i < steps && !has_ended(); i++) {
    spot before = spot_of(position_of(guard));
    step(plan.seconds);
    follow_intent(guard, plan.seconds);
    spot p = spot_of(position_of(guard));
    require(fits_along(strayed, before, p), "no room from (%.9g, %.9g) to (%.9g, %.9g)", before.x,
            before.y, p.x, p.y);
    require(apart(before, p) <= plan.stride * 1.002 + level.skin, "it is too fast");
  }
  check_ending(&plan, level.radius / 4 + 4 * level.skin);
}

static void check_hosted_walks(void) {
  for (int i = 0; i < 5; i++) check_hosted_walk();
}

static void a_game_that_follows_intents_keeps_clear_and_arrives(void) {
  judge_trips(50, check_hosted_walks, 100);
}

// Solids land anywhere but on the actor.
static void move_a_solid(void) {
  shape *solid = &level.shapes[random_int(0, (int)level.shape_count - 1)];
  shape before = *solid;
  place_at_random(solid);
  trace_level(false);
  if (!fits_at(widened_body(), spot_of(position_of(guard))))
    *solid = before;
  else
    assert_ok(lurk_move_solid(world, solid->id, solid->def.position, solid->def.rotation));
  trace_level(false);
}

static void check_walk_among_moving_solids(void) {
  trip plan;
  if (!set_out(&plan)) return;
  SET_ACTOR(guard, speed, 3);
  for (int i = 0; i < 40 && is_going(guard); i++) {
    if (one_in(2)) move_a_solid();
    step(0.1);
    lurk_vec3 p = position_of(guard);
    require(fits_at(true_body(), spot_of(p)), "no room for the actor at (%.9g, %.9g)", p.x, p.y);
  }
  if (find_path(guard, position_of(guard), plan.to).outcome != LURK_PATH_COMPLETE) return;
  for (int i = 0; i < 200 && is_going(guard); i++) step(1);
  require(!is_going(guard), "the actor does not take the way that is open");
  trips_judged++;
}

static void followers_keep_clear_of_moving_solids_and_take_any_way_that_opens(void) {
  judge_trips(30, check_walk_among_moving_solids, 15);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(followers_keep_clear_and_keep_pace_and_arrive, IN_2D),
      TEST(a_game_that_follows_intents_keeps_clear_and_arrives, IN_2D),
      TEST(followers_keep_clear_of_moving_solids_and_take_any_way_that_opens, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
