// Doors, crates and private barriers: what changes paths while the game runs.
#include "plane.h"

// The doors of the scene, each with its box on the plan and how often it has been opened.
static struct leaf {
  lurk_id id;
  double y0, y1;
  int openings;
} leaves[2];
static uint32_t leaf_count;

static lurk_id add_leaf(double y0, double y1) {
  leaves[leaf_count] = (struct leaf){add_door(y0, y1), y0, y1, 0};
  return leaves[leaf_count++].id;
}

static lurk_id add_shut_yard(void) {
  add_yard();
  add_doorway(-1, 1);
  leaf_count = 0;
  return add_leaf(-1, 1);
}

// The guard never overlaps a shut door, and opens one only from close by.
static void watch_doors(void) {
  for (struct leaf *leaf = leaves; leaf < leaves + leaf_count; leaf++) {
    if (is_enabled(leaf->id))
      assert_at_least(point_to_box(position_of(guard), -0.25, leaf->y0, 0.25, leaf->y1),
                      BODY - rounding());
    for (uint32_t i = 0; i < lurk_count_events(world); i++) {
      lurk_event event = event_at(i);
      if (event.type != LURK_EVENT_OPENED || event.target != leaf->id) continue;
      assert_true(event.actor == guard && event.target_user == DOOR_USER);
      assert_false(is_enabled(leaf->id));
      leaf->openings++;
    }
  }
}

static void a_shut_door_stops_a_path_and_an_open_one_does_not(void) {
  lurk_id door = add_shut_yard();
  for (int i = 0; i < 2; i++) {
    assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
    assert_close_to(end_of(path_across(guard)), -0.25 - BODY, 0);
    assert_false(can_walk(guard, at(-5, 0), at(5, 0), NULL));
    assert_int_equal(navmesh_info(navmesh).island_count, 2);
    assert_ok(lurk_enable_solid(world, door, false));
    assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
    assert_int_equal(navmesh_info(navmesh).island_count, 1);
    assert_ok(lurk_enable_solid(world, door, true));
  }
}

static void an_actor_waits_at_a_shut_door_and_goes_on_when_the_game_opens_it(void) {
  lurk_id door = add_shut_yard();
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "blocked");
  assert_close_to(position_of(guard), -0.25 - BODY, 0);
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 30), 0);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_STUCK);
  assert_ok(lurk_enable_solid(world, door, false));
  tick();
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_WALKING);
  assert_string_equal(walk(guard), "arrived");
}

static lurk_id add_yard_with_a_long_way_round(void) {
  add_yard();
  add_divider(-11, -1);
  add_divider(1, 7);
  leaf_count = 0;
  return add_leaf(-1, 1);
}

static void an_actor_plans_again_when_a_door_shuts_across_its_path(void) {
  lurk_id door = add_yard_with_a_long_way_round();
  assert_ok(lurk_enable_solid(world, door, false));
  go_to(guard, at(5, 0));
  step(1);
  assert_ok(lurk_enable_solid(world, door, true));
  tick();
  assert_between(crossing_of(path_of(guard)), 7, 8);
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
}

static void a_change_far_from_an_actors_path_costs_it_no_planning(void) {
  navmesh = add_floor(-10, -10, 70, 10, BODY);
  guard = add_actor(-5, 0, GUARDS);
  add_divider(-3, 3);
  lurk_id crate = add_wall(60, 0, 61, 1);
  go_to(guard, at(5, 0));
  tick();
  assert_ok(lurk_move_solid(world, crate, at(2, 2), turned(0)));
  tick();
  assert_int_equal(statistics().paths_planned, 0);
}

static void an_actor_opens_a_door_that_it_may_when_it_gets_there(void) {
  lurk_id door = add_shut_yard();
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_PARTIAL);
  go_to(guard, at(5, 0));
  step(1);
  assert_true(is_enabled(door));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
  assert_int_equal(leaves[0].openings, 1);
}

static void one_long_step_does_not_carry_an_actor_through_a_door_unopened(void) {
  add_shut_yard();
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 100, watch_doors), "arrived");
  assert_int_equal(leaves[0].openings, 1);
}

static void an_actor_that_the_game_moves_opens_doors_too(void) {
  add_shut_yard();
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  SET_MOVEMENT(guard, host_moves, true);
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
  assert_int_equal(leaves[0].openings, 1);
}

static void a_door_needs_every_one_of_its_layers_and_a_wall_is_no_door(void) {
  lurk_id door = add_shut_yard();
  assert_ok(lurk_set_solid_blocking(world, door, 6, LURK_BLOCKS_ALL));
  SET_MOVEMENT(guard, opens, 3);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  SET_MOVEMENT(guard, opens, 7);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  add_divider(-1, 1);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
}

static void a_blocked_actor_goes_on_when_it_is_given_the_key(void) {
  add_shut_yard();
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "blocked");
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
}

static void both_leaves_of_a_narrow_double_door_are_opened(void) {
  add_yard();
  add_doorway(-0.625, 0.625);
  leaf_count = 0;
  add_leaf(-0.625, 0);
  lurk_id second = add_leaf(0, 0.625);
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  assert_ok(lurk_set_solid_blocking(world, second, 4, LURK_BLOCKS_ALL));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  assert_ok(lurk_set_solid_blocking(world, second, DOOR_LAYER, LURK_BLOCKS_ALL));
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
  assert_true(leaves[0].openings == 1 && leaves[1].openings == 1);
}

static void only_the_leaf_that_is_in_the_way_is_opened(void) {
  add_yard();
  add_doorway(-1, 3);
  leaf_count = 0;
  add_leaf(-1, 1);
  add_leaf(1, 3);
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
  assert_true(leaves[0].openings == 1 && leaves[1].openings == 0);
}

static void an_actor_opens_a_door_again_that_the_game_shuts_in_its_face(void) {
  lurk_id door = add_shut_yard();
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  go_to(guard, at(5, 0));
  assert_int_not_equal(ticks_until(LURK_EVENT_OPENED, 120), 0);
  assert_between(on_plan(event_at(0).at).x, -2, 0);
  move_to(guard, at(-1, 0));
  assert_ok(lurk_enable_solid(world, door, true));
  assert_string_equal(walk_with(guard, 0.05, watch_doors), "arrived");
  assert_int_equal(leaves[0].openings, 1);
}

static void a_door_that_one_actor_opens_lets_another_through(void) {
  add_shut_yard();
  lurk_id hound = add_actor(-5, -3, GUARDS);
  go_to(hound, at(5, -6));
  assert_string_equal(walk(hound), "blocked");
  SET_MOVEMENT(guard, opens, DOOR_LAYER);
  go_to(guard, at(5, 3));
  assert_string_equal(walk(hound), "arrived");
}

static void a_moved_crate_blocks_where_it_is_and_leaves_no_trace(void) {
  add_yard();
  add_doorway(-1, 1);
  lurk_id crate = add_wall(-1, -1, 1, 1);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  assert_ok(lurk_move_solid(world, crate, at(5, 6), turned(30)));
  assert_int_equal(path_across(guard).point_count, 2);
  assert_false(can_walk(guard, at(2, 6), at(8, 6), NULL));
  assert_ok(lurk_remove_solid(world, crate));
  assert_true(can_walk(guard, at(2, 6), at(8, 6), NULL));
}

static void keep_off_the_crate(void) {
  assert_at_least(point_to_box(position_of(guard), -1, -1, 1, 1), BODY - rounding());
}

static void an_actor_goes_round_a_crate_that_lands_in_its_way(void) {
  add_yard();
  go_to(guard, at(5, 0));
  step(1.125);
  add_wall(-1, -1, 1, 1);
  assert_string_equal(walk_with(guard, 0.25, keep_off_the_crate), "arrived");
}

static void an_actor_that_a_crate_brushes_steps_clear_and_goes_on(void) {
  add_yard();
  go_to(guard, at(5, 0));
  step(1.25);
  add_wall(-1, -1, 1, 1);
  assert_string_equal(walk(guard), "arrived");
}

static void a_barrier_at_any_angle_is_walked_round_as_closely_as_a_line_allows(void) {
  add_yard();
  for (int degrees = 20; degrees < 180; degrees += 35) {
    lurk_id barrier = add_barrier(guard, at_bearing(degrees, 2), at_bearing(degrees, -6));
    spot tip = on_plan(at_bearing(degrees, 2));
    assert_as_short_as(path_across(guard), apart((spot){-5, 0}, tip) + apart(tip, (spot){5, 0}));
    lurk_vec3 end;
    assert_false(can_walk(guard, at(-5, 0), at(5, 0), &end));
    assert_between(on_plan(end).x, -2 * leeway(), rounding());
    assert_ok(lurk_remove_barrier(world, barrier));
    assert_int_equal(path_across(guard).point_count, 2);
  }
}

static void a_barrier_means_nothing_to_anyone_else(void) {
  add_yard();
  lurk_id other = add_actor(5, 0, GUARDS);
  add_barrier(guard, at(-1, -11), at(1, 11));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  assert_int_equal(path_across(other).point_count, 2);
  assert_int_equal(path_across(navmesh).point_count, 2);
  assert_true(can_walk(other, at(-5, 0), at(5, 0), NULL));
  assert_true(is_clear(at_height(-5, 0, 1), at_height(5, 0, 1)));
  assert_int_equal(navmesh_info(navmesh).island_count, 1);
  for (uint64_t seed = 0; seed < 30; seed++) {
    spot p = on_plan(random_point(guard, at(-5, 0), 30, seed));
    assert_between(p.x - p.y / 11, -11, rounding());
  }
}

static void two_actors_each_keep_to_their_own_barriers_where_those_cross(void) {
  add_yard();
  lurk_id other = add_actor(5, 0, GUARDS);
  add_barrier(guard, at(-2, -11), at(0, 3));
  add_barrier(other, at(-2, 11), at(0, -4));
  assert_near(crossing_of(path_across(guard)), 3, 2 * leeway());
  assert_near(crossing_of(path_across(other)), -4, 2 * leeway());
}

static void barriers_that_meet_end_to_end_or_end_on_a_wall_leave_no_gap(void) {
  navmesh = add_floor(-10, -10, 10, 10, 0);
  guard = add_actor(-5, 0, GUARDS);
  SET_ACTOR(guard, radius, 0);
  add_doorway(-2, 2);
  add_barrier(guard, at(0, -2), at(1, 0.25));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  add_barrier(guard, at(0.25, 2), at(1, 0.25));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
}

static void an_actor_plans_again_as_its_barrier_comes_and_goes(void) {
  add_yard();
  go_to(guard, at(5, 0));
  step(1);
  lurk_id barrier = add_barrier(guard, at(0, -11), at(0, 11));
  assert_string_equal(walk_with(guard, 0.7, NULL), "blocked");
  assert_close_to(position_of(guard), 0, 0);
  assert_int_equal(find_path(guard, position_of(guard), at(-5, 0)).outcome, LURK_PATH_COMPLETE);
  assert_int_equal(ticks_until(LURK_EVENT_ARRIVED, 150), 0);
  assert_ok(lurk_remove_barrier(world, barrier));
  assert_string_equal(walk(guard), "arrived");
}

static void a_barrier_is_removed_with_its_actor(void) {
  add_yard();
  uint32_t polygons = navmesh_info(navmesh).polygon_count;
  lurk_id barrier = add_barrier(guard, at(0.5, -11), at(0, 11));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  assert_ok(lurk_remove_actor(world, guard));
  assert_false(lurk_exists(world, barrier));
  assert_int_equal(path_across(add_actor(-5, 0, GUARDS)).point_count, 2);
  assert_int_equal(navmesh_info(navmesh).polygon_count, polygons);
}

static void a_barrier_far_overhead_stops_nobody(void) {
  add_yard();
  add_barrier(guard, at_height(0, -11, 2), at_height(0, 11, 2));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  add_barrier(guard, at_height(1, -11, 1.5), at_height(1, 11, 1.5));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_shut_door_stops_a_path_and_an_open_one_does_not, EVERYWHERE | PIXELS),
      TEST(an_actor_waits_at_a_shut_door_and_goes_on_when_the_game_opens_it, EVERYWHERE),
      TEST(an_actor_plans_again_when_a_door_shuts_across_its_path, EVERYWHERE),
      TEST(a_change_far_from_an_actors_path_costs_it_no_planning, IN_2D),
      TEST(an_actor_opens_a_door_that_it_may_when_it_gets_there, EVERYWHERE | PIXELS),
      TEST(one_long_step_does_not_carry_an_actor_through_a_door_unopened, EVERYWHERE),
      TEST(an_actor_that_the_game_moves_opens_doors_too, ALL_SPACES | TURNED),
      TEST(a_door_needs_every_one_of_its_layers_and_a_wall_is_no_door, ALL_SPACES),
      TEST(a_blocked_actor_goes_on_when_it_is_given_the_key, ALL_SPACES),
      TEST(both_leaves_of_a_narrow_double_door_are_opened, EVERYWHERE),
      TEST(only_the_leaf_that_is_in_the_way_is_opened, EVERYWHERE),
      TEST(an_actor_opens_a_door_again_that_the_game_shuts_in_its_face, ALL_SPACES),
      TEST(a_door_that_one_actor_opens_lets_another_through, ALL_SPACES),
      TEST(a_moved_crate_blocks_where_it_is_and_leaves_no_trace, EVERYWHERE),
      TEST(an_actor_goes_round_a_crate_that_lands_in_its_way, EVERYWHERE),
      TEST(an_actor_that_a_crate_brushes_steps_clear_and_goes_on, EVERYWHERE),
      TEST(a_barrier_at_any_angle_is_walked_round_as_closely_as_a_line_allows, EVERYWHERE),
      TEST(a_barrier_means_nothing_to_anyone_else, EVERYWHERE),
      TEST(two_actors_each_keep_to_their_own_barriers_where_those_cross, EVERYWHERE),
      TEST(barriers_that_meet_end_to_end_or_end_on_a_wall_leave_no_gap, EVERYWHERE),
      TEST(an_actor_plans_again_as_its_barrier_comes_and_goes, EVERYWHERE),
      TEST(a_barrier_is_removed_with_its_actor, ALL_SPACES),
      TEST(a_barrier_far_overhead_stops_nobody, IN_3D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
