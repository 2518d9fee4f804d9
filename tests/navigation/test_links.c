// Links: ladders, jumps and teleporters.
#include "plane.h"

// The wall cuts the yard in two. The way across by the link is 5 + 2 + 5 long.
static lurk_link_def add_split_yard(void) {
  add_yard();
  add_divider(-11, 11);
  return link_def(at(-1, 3), at(1, 3));
}

static uint32_t count_uses(lurk_path path, lurk_id link) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < path.point_count; i++) count += path.links[i] == link;
  return count;
}

static void a_link_joins_two_islands_until_it_is_removed(void) {
  lurk_id link = add_link(add_split_yard());
  lurk_path path = path_across(guard);
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_int_equal(path.point_count, 4);
  assert_true(path.links[1] == LURK_NONE && path.links[2] == link && path.links[3] == LURK_NONE);
  assert_at(path.points[1], at(-1, 3));
  assert_at(path.points[2], at(1, 3));
  assert_near(metres(path), 12, 2 * rounding());
  assert_int_equal(count_uses(find_path(guard, at(5, 0), at(-5, 0)), link), 1);
  assert_false(can_walk(guard, at(-1, 3), at(1, 3), NULL));
  assert_ok(lurk_remove_link(world, link));
  assert_false(lurk_exists(world, link));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
}

static void a_one_way_link_does_not_lead_back(void) {
  lurk_link_def def = add_split_yard();
  def.two_way = false;
  add_link(def);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  lurk_path back = find_path(guard, at(5, 0), at(-5, 0));
  assert_int_equal(back.outcome, LURK_PATH_PARTIAL);
  assert_close_to(end_of(back), 0.25 + BODY, 0);
  int beyond = 0;
  for (uint64_t seed = 0; seed < 40; seed++) {
    beyond += on_plan(random_point(guard, at(-5, 0), 30, seed)).x > 0;
    assert_at_least(on_plan(random_point(guard, at(5, 0), 30, seed)).x, 0);
  }
  assert_in_range(beyond, 8, 32);
}

static void links_chain_and_a_partial_path_takes_them_to_get_nearer(void) {
  add_link(add_split_yard());
  add_wall(3, -11, 3.5, 11);
  add_wall(6, -11, 6.5, 11);
  add_link(link_def(at(4.5, -3), at(2, -3)));
  lurk_path path = find_path(guard, at(-5, 0), at(8, 0));
  assert_int_equal(path.outcome, LURK_PATH_PARTIAL);
  assert_close_to(end_of(path), 6 - BODY, 0);
  assert_int_equal(count_uses(path, LURK_NONE), path.point_count - 2);
}

static void a_link_serves_only_bodies_up_to_its_max_radius(void) {
  lurk_id wide = add_floor(-10, -10, 10, 10, 0.6);
  lurk_link_def def = add_split_yard();
  def.max_radius = (float)BODY * place.scale;
  add_link(def);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_COMPLETE);
  assert_int_equal(path_across(wide).outcome, LURK_PATH_PARTIAL);
}

static void a_link_needs_ground_within_twice_the_radius_of_each_end(void) {
  add_split_yard();
  add_link(link_def(at(-1, 3), at(10.5, 3)));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  add_link(link_def(at(-1, 3), at(10.25, 3)));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
}

static void a_link_serves_a_later_navmesh_and_not_while_a_crate_covers_its_end(void) {
  add_link(link_def(at(-1, 3), at(4, 5)));
  add_split_yard();
  lurk_id crate = add_wall(2, 3, 6, 7);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
  assert_ok(lurk_remove_solid(world, crate));
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
}

// Straight over, the way costs 8 and twice the link's cost. The walk round is about 18 long.
static void a_link_is_taken_only_when_it_is_cheaper_than_walking(void) {
  add_yard();
  add_divider(-11, 7);
  lurk_link_def def = link_def(at(-1, 0), at(1, 0));
  def.cost = 6;
  lurk_id dear = add_link(def);
  assert_int_equal(count_uses(path_across(guard), dear), 0);
  def.cost = 4;
  lurk_id cheap = add_link(def);
  assert_int_equal(count_uses(path_across(guard), cheap), 1);
}

static void an_actor_glides_along_a_link_at_its_speed(void) {
  lurk_id link = add_link(add_split_yard());
  go_to(guard, at(5, 0));
  step(2);
  assert_close_to(position_of(guard), 0, 3);
  assert_int_equal(intent_of(guard).link, link);
  assert_at(intent_of(guard).next, at(1, 3));
  step(2.125);
  assert_events(guard, LURK_NONE, "arrived");
  assert_int_equal(intent_of(guard).link, LURK_NONE);
}

static void set_out_to_the_middle_of_a_link(lurk_id *link) {
  restart();
  *link = add_link(add_split_yard());
  go_to(guard, at(5, 0));
  step(2);
}

static void nothing_leaves_an_actor_hanging_half_way_along_a_link(void) {
  lurk_id link;
  set_out_to_the_middle_of_a_link(&link);
  assert_ok(lurk_stop(world, guard));
  assert_int_equal(ticks_until(LURK_EVENT_ARRIVED, 60), 0);
  assert_at(position_of(guard), at(1, 3));
  set_out_to_the_middle_of_a_link(&link);
  go_to(guard, at(-5, 0));
  assert_string_equal(walk(guard), "arrived");
  set_out_to_the_middle_of_a_link(&link);
  assert_ok(lurk_remove_link(world, link));
  assert_string_equal(walk(guard), "arrived");
  set_out_to_the_middle_of_a_link(&link);
  add_wall(2, 1, 3, 2);
  assert_string_equal(walk(guard), "arrived");
}

static lurk_id add_ladder(void) {
  lurk_link_def def = add_split_yard();
  def.waits = true;
  go_to(guard, at(5, 0));
  return add_link(def);
}

static void an_actor_waits_at_a_link_until_the_game_has_played_the_move(void) {
  lurk_id link = add_ladder();
  assert_int_equal(lurk_finish_link(world, guard), LURK_ERROR_ARGUMENT);
  step(100);
  assert_events(guard, link, "link");
  assert_int_equal(event_at(0).target_user, LINK_USER);
  assert_int_equal(ticks_until(LURK_EVENT_LINK, 30) + ticks_until(LURK_EVENT_BLOCKED, 300), 0);
  assert_at(position_of(guard), at(-1, 3));
  lurk_intent intent = intent_of(guard);
  assert_true(intent.progress == LURK_PROGRESS_AT_LINK && intent.link == link && is_going(guard));
  assert_at(intent.next, at(1, 3));
  assert_at(intent.velocity, lurk_xy(0, 0));
  assert_ok(lurk_finish_link(world, guard));
  assert_at(position_of(guard), at(1, 3));
  assert_int_equal(lurk_finish_link(world, guard), LURK_ERROR_ARGUMENT);
  assert_string_equal(walk(guard), "arrived");
}

static void the_game_carries_an_actor_that_it_moves_over_a_link_itself(void) {
  add_ladder();
  SET_MOVEMENT(guard, host_moves, true);
  assert_string_equal(walk(guard), "link");
  move_to(guard, at(0, 3));
  run_ticks(5);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_AT_LINK);
  move_to(guard, at(1.25, 3));
  assert_ok(lurk_finish_link(world, guard));
  assert_at(position_of(guard), at(1.25, 3));
  assert_string_equal(walk(guard), "arrived");
}

static void a_game_that_follows_intents_crosses_a_gliding_link(void) {
  add_link(add_split_yard());
  SET_MOVEMENT(guard, host_moves, true);
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "arrived");
}

static void new_orders_at_a_link_do_not_announce_it_again(void) {
  add_ladder();
  assert_string_equal(walk(guard), "link");
  for (int i = 0; i < 10; i++) {
    go_to(guard, at(5, i * 0.5));
    assert_int_equal(ticks_until(LURK_EVENT_LINK, 1), 0);
  }
  assert_ok(lurk_finish_link(world, guard));
  assert_string_equal(walk(guard), "arrived");
  assert_at(position_of(guard), at(5, 4.5));
}

static void an_actor_plans_again_as_links_come_and_go(void) {
  lurk_link_def def = add_split_yard();
  lurk_id link = add_link(def);
  go_to(guard, at(5, 0));
  step(1);
  assert_ok(lurk_remove_link(world, link));
  assert_string_equal(walk(guard), "blocked");
  add_link(def);
  assert_string_equal(walk(guard), "arrived");
}

static void an_actor_does_not_wait_for_ever_at_a_link_that_is_removed(void) {
  lurk_id link = add_ladder();
  assert_string_equal(walk(guard), "link");
  assert_ok(lurk_remove_link(world, link));
  assert_string_equal(walk(guard), "blocked");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_link_joins_two_islands_until_it_is_removed, EVERYWHERE | PIXELS),
      TEST(a_one_way_link_does_not_lead_back, EVERYWHERE),
      TEST(links_chain_and_a_partial_path_takes_them_to_get_nearer, EVERYWHERE),
      TEST(a_link_serves_only_bodies_up_to_its_max_radius, ALL_SPACES | PIXELS),
      TEST(a_link_needs_ground_within_twice_the_radius_of_each_end, EVERYWHERE | PIXELS),
      TEST(a_link_serves_a_later_navmesh_and_not_while_a_crate_covers_its_end, ALL_SPACES),
      TEST(a_link_is_taken_only_when_it_is_cheaper_than_walking, EVERYWHERE),
      TEST(an_actor_glides_along_a_link_at_its_speed, EVERYWHERE | PIXELS),
      TEST(nothing_leaves_an_actor_hanging_half_way_along_a_link, ALL_SPACES),
      TEST(an_actor_waits_at_a_link_until_the_game_has_played_the_move, ALL_SPACES | TURNED),
      TEST(the_game_carries_an_actor_that_it_moves_over_a_link_itself, ALL_SPACES),
      TEST(a_game_that_follows_intents_crosses_a_gliding_link, ALL_SPACES | TURNED),
      TEST(new_orders_at_a_link_do_not_announce_it_again, ALL_SPACES),
      TEST(an_actor_plans_again_as_links_come_and_go, ALL_SPACES),
      TEST(an_actor_does_not_wait_for_ever_at_a_link_that_is_removed, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
