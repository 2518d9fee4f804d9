// The stock patroller, with a cone of 70 degrees that is 300 long in pixels.
#include "walking.h"

#define RANGE (300.0 / 32)

static void make_patroller(const lurk_vec3 *route, uint32_t count, float wait) {
  SET_SENSOR(sensor, range, (float)RANGE * place.scale);
  SET_SENSOR(sensor, fov, 70);
  lurk_enemy_def def = lurk_default_enemy(world);
  def.wait = wait;
  assert_ok(lurk_set_settings(world, stock_kind("patroller"), &def));
  assert_ok(lurk_set_patrol(world, guard, route, count));
  assert_ok(lurk_set_brain(world, guard, stock_kind("patroller")));
}

// Puts the guard back at its post, so that each question is asked from the same pose.
static bool chases_player_at(lurk_vec3 position) {
  assert_ok(lurk_set_pose(world, guard, at(0, 0), towards(1, 0, 0)));
  move_to(player, position);
  tick();
  return strcmp(state_of(guard), "chase") == 0;
}

static void patroller_chases_a_player_in_front_of_it(void) {
  add_cast(8, 0);
  make_patroller(NULL, 0, 0);
  assert_string_equal(state_of(guard), "patrol");
  tick();
  assert_events(guard, LURK_NONE, "state chase");
  run_ticks(59);
  assert_string_equal(state_of(guard), "chase");
  assert_at(actor_def(guard).position, at(3, 0));
}

static void patroller_chases_out_to_its_range_and_no_farther(void) {
  add_cast(20, 0);
  make_patroller(NULL, 0, 0);
  assert_false(chases_player_at(at(RANGE + 1.0 / 128, 0)));
  assert_true(chases_player_at(at(RANGE, 0)));
}

static void patroller_ignores_a_player_behind_a_wall(void) {
  add_cast(8, 0);
  make_patroller(NULL, 0, 0);
  add_wall(4, -1, 5, 1);
  assert_int_equal(ticks_until(LURK_EVENT_STATE, 30), 0);
  assert_string_equal(state_of(guard), "patrol");
  assert_at(actor_def(guard).position, at(0, 0));
}

static void patroller_ignores_a_player_behind_its_back(void) {
  add_cast(-1, 0);
  make_patroller((lurk_vec3[]){at(6, 0), at(0, 0)}, 2, 0);
  assert_int_equal(ticks_until(LURK_EVENT_STATE, 60), 0);
  assert_string_equal(state_of(guard), "patrol");
  assert_at(actor_def(guard).position, at(3, 0));
}

static void patroller_starts_chasing_in_the_very_tick_that_cover_is_left(void) {
  add_cast(8, 0);
  make_patroller(NULL, 0, 0);
  add_wall(4, -1, 5, 1); // Its shadow at x = 8 ends at y = 2.
  for (int i = 0; i < 8; i++) assert_false(chases_player_at(at(8, 0.125 + 0.25 * i)));
  assert_true(chases_player_at(at(8, 2.125)));
  assert_events(guard, player, "noticed sight");
  assert_events(guard, LURK_NONE, "state chase");
}

static void patroller_stops_chasing_in_the_very_tick_that_cover_is_regained(void) {
  add_cast(8, 4);
  make_patroller(NULL, 0, 0);
  add_wall(4, -1, 5, 1);
  for (int i = 0; i < 8; i++) assert_true(chases_player_at(at(8, 3.875 - 0.25 * i)));
  assert_false(chases_player_at(at(8, 1.875)));
  assert_events(guard, player, "lost sight");
  assert_events(guard, LURK_NONE, "state patrol");
  assert_at(actor_def(guard).position, at(0, 0));
}

static void patroller_still_sees_while_standing_at_a_waypoint(void) {
  add_cast(-50, 0);
  make_patroller((lurk_vec3[]){at(0, 1), at(0, -5)}, 2, 10);
  assert_true(ticks_until(LURK_EVENT_ARRIVED, 30));
  run_ticks(30);
  assert_at(actor_def(guard).position, at(0, 1));
  move_to(player, at(0, 6));
  tick();
  assert_string_equal(state_of(guard), "chase");
}

static void check_cone_at_every_distance(float fov) {
  add_cast(20, 0);
  make_patroller(NULL, 0, 0);
  SET_SENSOR(sensor, fov, fov);
  static const double distances[] = {0.5, 1, 2, 4, 7, 9.25};
  for (uint32_t i = 0; i < COUNT(distances); i++) {
    // Far away a coordinate rounds by up to 1/256, which is under 0.4 degrees at one unit.
    double margin = place.far ? 0.4 / (distances[i] * place.scale) : 0.01;
    for (int side = -1; side <= 1; side += 2) {
      assert_true(chases_player_at(at_bearing(side * (fov / 2.0 - margin), distances[i])));
      assert_false(chases_player_at(at_bearing(side * (fov / 2.0 + margin), distances[i])));
    }
  }
}

static void a_cone_of_20_degrees_keeps_its_angle_at_every_distance(void) {
  check_cone_at_every_distance(20);
}

static void a_cone_of_160_degrees_keeps_its_angle_at_every_distance(void) {
  check_cone_at_every_distance(160);
}

static void patroller_chases_only_the_nearest_hostile(void) {
  add_cast(8, -3);
  add_actor(2, 0, GUARDS);
  add_actor(3, 0, LURK_NO_TEAM);
  add_actor(6, 2.5, PLAYERS);
  make_patroller(NULL, 0, 0);
  step(13.0 / 30);
  assert_at(actor_def(guard).position, at(1.2, 0.5));
}

static void patroller_does_not_chase_what_it_only_hears(void) {
  add_cast(-3, 0);
  make_patroller(NULL, 0, 0);
  give_hearing(guard);
  make_noise(player, at(-3, 0), 10);
  tick();
  assert_true(knows(guard, player));
  assert_string_equal(state_of(guard), "patrol");
}

static void patroller_walks_its_own_copy_of_the_route_in_a_loop(void) {
  add_cast(-50, 0);
  const lurk_vec3 expected[] = {at(3, 0), at(3, 3), at(0, 0)};
  lurk_vec3 route[3];
  memcpy(route, expected, sizeof route);
  make_patroller(route, 3, 0);
  memset(route, 0, sizeof route);
  for (int i = 0; i < 7; i++) {
    assert_true(ticks_until(LURK_EVENT_ARRIVED, 90));
    assert_at(actor_def(guard).position, expected[i % 3]);
  }
}

static void patroller_waits_at_each_point(void) {
  add_cast(-50, 0);
  make_patroller((lurk_vec3[]){at(3, 0), at(0, 0)}, 2, 2);
  assert_true(ticks_until(LURK_EVENT_ARRIVED, 90));
  run_ticks(118);
  assert_at(actor_def(guard).position, at(3, 0));
  assert_in_range(ticks_until(LURK_EVENT_ARRIVED, 90), 61, 64);
}

static void patroller_goes_back_to_its_route_when_the_prey_is_removed(void) {
  add_cast(8, 0);
  make_patroller((lurk_vec3[]){at(0, 3), at(0, -3)}, 2, 0);
  run_ticks(30);
  assert_ok(lurk_remove_actor(world, player));
  tick();
  assert_string_equal(state_of(guard), "patrol");
  assert_true(ticks_until(LURK_EVENT_ARRIVED, 90));
  assert_at(actor_def(guard).position, at(0, 3));
}

static void a_blocked_patroller_sets_out_on_a_new_route(void) {
  add_cast(-50, 0);
  add_wall(1, -1, 2, 1);
  const lurk_vec3 walled_off = at(5, 0), open = at(0, 3);
  make_patroller(&walled_off, 1, 0);
  assert_int_not_equal(ticks_until(LURK_EVENT_BLOCKED, 60), 0);
  make_patroller(&open, 1, 0);
  run_ticks(90);
  assert_at(actor_def(guard).position, open);
}

static void a_patroller_that_is_stopped_does_not_skip_its_point(void) {
  add_cast(-50, 0);
  const lurk_vec3 route[] = {at(3, 0), at(0, 9)};
  make_patroller(route, COUNT(route), 0);
  run_ticks(10);
  assert_ok(lurk_stop(world, guard));
  assert_int_equal(ticks_until(LURK_EVENT_ARRIVED, 90), 50);
  assert_at(actor_def(guard).position, route[0]);
}

static void patroller_keeps_its_prey_in_view_as_it_closes_in(void) {
  add_cast(5, 0);
  assert_ok(lurk_remove_sensor(world, sensor));
  sensor = add_sensor(guard, lurk_default_sight(world));
  make_patroller(NULL, 0, 0);
  assert_int_equal(ticks_until(LURK_EVENT_LOST, 180), 0);
  assert_string_equal(state_of(guard), "chase");
  assert_near(distance_between(actor_def(guard).position, at(5, 0)), 0.8, 0.05);
}

static void patroller_finds_its_way_round_a_wall_between_its_points(void) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  add_cast(-50, 0);
  add_wall(2, -11, 3, 4);
  const lurk_vec3 route[] = {at(5, 0), at(0, 0)};
  make_patroller(route, COUNT(route), 0);
  for (int i = 0; i < 4; i++) {
    assert_string_equal(walk(guard), "arrived");
    assert_at(position_of(guard), route[i % 2]);
  }
}

static void patroller_chases_round_a_fence_that_it_sees_through(void) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  add_cast(5, 0);
  assert_ok(lurk_set_solid_blocking(world, add_wall(2, -11, 3, 3), 1, LURK_BLOCKS_MOVEMENT));
  make_patroller(NULL, 0, 0);
  SET_SENSOR(sensor, fov, 360);
  assert_string_equal(walk(guard), "arrived");
  assert_string_equal(state_of(guard), "chase");
  assert_near(distance_between(position_of(guard), at(5, 0)), 2 * BODY, 0.05);
}

static void patroller_tells_the_world_its_route(void) {
  add_cast(-50, 0);
  make_patroller((lurk_vec3[]){at(3, 0), at(0, 9)}, 2, 0);
  lurk_vec3 points[2] = {{0}};
  uint32_t count = 0;
  assert_ok(lurk_get_patrol(world, guard, points, 1, &count));
  assert_int_equal(count, 2);
  assert_at(points[0], at(3, 0));
  assert_zeroed(points[1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(patroller_chases_a_player_in_front_of_it, EVERYWHERE | PIXELS),
      TEST(patroller_chases_out_to_its_range_and_no_farther, EXACTLY | PIXELS),
      TEST(patroller_ignores_a_player_behind_a_wall, EVERYWHERE | PIXELS),
      TEST(patroller_ignores_a_player_behind_its_back, EVERYWHERE | PIXELS),
      TEST(patroller_starts_chasing_in_the_very_tick_that_cover_is_left, EVERYWHERE | PIXELS),
      TEST(patroller_stops_chasing_in_the_very_tick_that_cover_is_regained, EVERYWHERE | PIXELS),
      TEST(patroller_still_sees_while_standing_at_a_waypoint, EVERYWHERE | PIXELS),
      TEST(a_cone_of_20_degrees_keeps_its_angle_at_every_distance, EVERYWHERE | PIXELS),
      TEST(a_cone_of_160_degrees_keeps_its_angle_at_every_distance, EVERYWHERE | PIXELS),
      TEST(patroller_chases_only_the_nearest_hostile, ALL_SPACES),
      TEST(patroller_does_not_chase_what_it_only_hears, IN_2D),
      TEST(patroller_walks_its_own_copy_of_the_route_in_a_loop, ALL_SPACES),
      TEST(patroller_waits_at_each_point, IN_2D),
      TEST(patroller_goes_back_to_its_route_when_the_prey_is_removed, IN_2D),
      TEST(a_blocked_patroller_sets_out_on_a_new_route, IN_2D),
      TEST(a_patroller_that_is_stopped_does_not_skip_its_point, IN_2D),
      TEST(patroller_keeps_its_prey_in_view_as_it_closes_in, IN_3D),
      TEST(patroller_finds_its_way_round_a_wall_between_its_points, EVERYWHERE | PIXELS),
      TEST(patroller_chases_round_a_fence_that_it_sees_through, EVERYWHERE),
      TEST(patroller_tells_the_world_its_route, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
