// Walking with no navmesh.
#include "walking.h"

static void an_actor_walks_at_its_speed_facing_its_way_and_never_overshoots(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_go_to(world, guard, at(0, 4), 0));
  step(1);
  lurk_actor_def def = actor_def(guard);
  assert_at(def.position, at(0, 3));
  assert_at(def.velocity, towards(0, 3, 0));
  assert_true(distance_between(def.facing, lurk_xy(0, 0)) > 0.5);
  assert_at(def.facing, towards(0, distance_between(def.facing, lurk_xy(0, 0)) / place.scale, 0));
  assert_true(is_going(guard));
  step(100);
  assert_events(guard, LURK_NONE, "arrived");
  assert_at(event_at(0).at, at(0, 4));
  assert_false(is_going(guard));
  tick();
  assert_int_equal(lurk_count_events(world), 0);
  assert_at(actor_def(guard).velocity, lurk_xy(0, 0));
}

static void a_slow_walk_in_short_steps_loses_no_ground(void) {
  guard = add_actor(0, 0, GUARDS);
  SET_ACTOR(guard, speed, 0.2F);
  assert_ok(lurk_go_to(world, guard, at(6, 8), 0));
  run_ticks(300);
  assert_at(actor_def(guard).position, at(0.6, 0.8));
}

static void an_actor_stops_at_the_distance_it_was_given(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_go_to(world, guard, at(6, 8), 5));
  step(100);
  assert_events(guard, LURK_NONE, "arrived");
  assert_at(actor_def(guard).position, at(3, 4));
}

static void a_wall_stops_a_walk_once_and_it_goes_on_when_the_way_opens(void) {
  guard = add_actor(0, 0, GUARDS);
  add_body(guard, 0);
  assert_ok(lurk_set_solid_blocking(world, add_wall(1, -1, 2, 1), 1, LURK_BLOCKS_SIGHT));
  lurk_id fence = add_wall(4, -1, 4.125, 1);
  assert_ok(lurk_set_solid_blocking(world, fence, 1, LURK_BLOCKS_MOVEMENT));
  assert_ok(lurk_go_to(world, guard, at(9, 0), 0));
  step(100);
  assert_events(guard, LURK_NONE, "blocked");
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 30), 0);
  assert_at(actor_def(guard).position, at(3.6, 0));
  assert_true(is_going(guard));
  assert_ok(lurk_enable_solid(world, fence, false));
  step(100);
  assert_events(guard, LURK_NONE, "arrived");
}

static void an_actor_with_no_radius_still_cannot_creep_through_a_wall(void) {
  guard = add_actor(0, 0, GUARDS);
  SET_ACTOR(guard, radius, 0);
  add_wall(1, -1, 1, 1);
  assert_ok(lurk_go_to(world, guard, at(2, 0), 0));
  assert_int_equal(ticks_until(LURK_EVENT_ARRIVED, 90), 0);
  assert_at(actor_def(guard).position, at(1, 0));
}

static void the_floor_does_not_block_a_walk(void) {
  guard = add_actor(0, 0, GUARDS);
  lurk_solid_def floor_def = wall_def(-9, -9, 9, 9);
  floor_def.b = local(9, 9, 0);
  add_solid(floor_def);
  assert_ok(lurk_go_to(world, guard, at(3, 0), 0));
  assert_in_range(ticks_until(LURK_EVENT_ARRIVED, 90), 60, 61);
}

static void a_new_order_replaces_the_old_and_stopping_is_silent(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_go_to(world, guard, at(9, 0), 0));
  assert_ok(lurk_go_to(world, guard, at(0, 9), 0));
  step(1);
  assert_ok(lurk_stop(world, guard));
  assert_ok(lurk_stop(world, guard));
  step(100);
  assert_int_equal(lurk_count_events(world), 0);
  assert_false(is_going(guard));
  assert_at(actor_def(guard).position, at(0, 3));
  assert_at(actor_def(guard).velocity, lurk_xy(0, 0));
}

static void a_walk_goes_on_from_wherever_the_game_puts_the_actor(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_go_to(world, guard, at(9, 0), 0));
  step(1);
  move_to(guard, at(9, 9));
  step(0);
  step(1);
  assert_at(actor_def(guard).position, at(9, 6));
  assert_near(lurk_get_time(world), 2, 0);
}

static void a_new_goal_behind_the_same_wall_is_blocked_anew(void) {
  guard = add_actor(0, 0, GUARDS);
  add_wall(1, -9, 2, 9);
  assert_ok(lurk_go_to(world, guard, at(5, 0), 0));
  assert_int_not_equal(ticks_until(LURK_EVENT_BLOCKED, 60), 0);
  assert_ok(lurk_go_to(world, guard, at(5, 0.125), 0));
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 5), 0);
  assert_ok(lurk_go_to(world, guard, at(5, 1), 0));
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 5), 1);
}

static void a_velocity_that_the_game_sets_after_a_walk_is_kept(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_go_to(world, guard, at(1, 0), 0));
  step(1);
  SET_ACTOR(guard, velocity, towards(0, 2, 0));
  tick();
  assert_at(actor_def(guard).velocity, towards(0, 2, 0));
}

static void an_actor_wider_than_every_navmesh_goes_straight_and_stops_at_walls(void) {
  add_yard();
  add_divider(-2, 2);
  SET_ACTOR(guard, radius, 1);
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "blocked");
  assert_at(position_of(guard), at(-1.25, 0));
  SET_ACTOR(guard, radius, 0.25F);
  assert_string_equal(walk(guard), "arrived");
}

static void the_game_can_move_an_actor_that_has_no_navmesh(void) {
  guard = add_actor(0, 0, GUARDS);
  SET_MOVEMENT(guard, host_moves, true);
  go_to(guard, at(0, 4));
  step(1);
  assert_at(position_of(guard), at(0, 0));
  assert_at(intent_of(guard).velocity, towards(0, 3, 0));
  assert_string_equal(walk(guard), "arrived");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_actor_walks_at_its_speed_facing_its_way_and_never_overshoots, EVERYWHERE | PIXELS),
      TEST(a_slow_walk_in_short_steps_loses_no_ground, EVERYWHERE),
      TEST(an_actor_stops_at_the_distance_it_was_given, EVERYWHERE),
      TEST(a_wall_stops_a_walk_once_and_it_goes_on_when_the_way_opens, EVERYWHERE),
      TEST(an_actor_with_no_radius_still_cannot_creep_through_a_wall, EVERYWHERE),
      TEST(the_floor_does_not_block_a_walk, IN_3D | MOVED | TURNED),
      TEST(a_new_order_replaces_the_old_and_stopping_is_silent, IN_2D),
      TEST(a_walk_goes_on_from_wherever_the_game_puts_the_actor, IN_2D),
      TEST(a_new_goal_behind_the_same_wall_is_blocked_anew, IN_2D),
      TEST(a_velocity_that_the_game_sets_after_a_walk_is_kept, IN_2D),
      TEST(an_actor_wider_than_every_navmesh_goes_straight_and_stops_at_walls, ALL_SPACES),
      TEST(the_game_can_move_an_actor_that_has_no_navmesh, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
