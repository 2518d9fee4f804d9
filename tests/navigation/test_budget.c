// What planning costs, and how it is shared out. Work is counted, and never timed.
#include "plane.h"

enum { SIDE = 96, CROWD = 1000 };

static lurk_id actors[CROWD];
static lurk_vec3 goals[CROWD];

// A square of random pillars. They stand on every third tile, so all the ground between is joined.
// A wall down the middle, with a gap at one end, puts each half out of the other's plain reach.
static void add_forest(uint32_t budget) {
  lurk_world_def def = world_def();
  def.path_budget = budget;
  restart_with(&def);
  seed_random(1);
  static uint8_t tiles[SIDE][SIDE];
  for (int y = 2; y < SIDE; y += 3)
    for (int x = 2; x < SIDE; x += 3) tiles[y][x] = one_in(2);
  for (int y = 6; y < SIDE; y++) tiles[y][SIDE / 2 - 1] = 1;
  lurk_solid_def forest = solid_def(LURK_SHAPE_TILES);
  forest.tiles = &tiles[0][0];
  forest.columns = forest.rows = SIDE;
  forest.cell_width = forest.cell_depth = 1;
  add_solid(forest);
  navmesh = add_floor(0, 0, SIDE, SIDE, BODY);
}

static lurk_vec3 clearing_in_half(int half) {
  int column = random_int(0, SIDE / 6 - 1) + half * SIDE / 6;
  return at(3 * column + 1, 3 * random_int(4, SIDE / 3 - 1) + 1);
}

static void send_crowd(uint32_t count, const lurk_vec3 *shared_goal) {
  for (uint32_t i = 0; i < count; i++) {
    lurk_id actor = actors[i] = add_actor(0, 0, GUARDS);
    move_to(actor, clearing_in_half(0));
    SET_MOVEMENT(actor, steers, false);
  }
  for (uint32_t i = 0; i < count; i++) {
    goals[i] = shared_goal ? *shared_goal : clearing_in_half(1);
    go_to(actors[i], goals[i]);
  }
}

// Steps take no time, so that nobody leaves their start. Gives the work of them all.
static uint64_t plan_all(void (*between_steps)(void)) {
  uint64_t work = 0;
  for (int steps = 0; steps < 100000; steps++) {
    step(0);
    work += statistics().path_work;
    if (statistics().paths_waiting == 0) return work;
    if (between_steps) between_steps();
  }
  fail_msg("Some requests are never served");
  return work;
}

static bool shares_a_goal_with_one_before(uint32_t actor, uint32_t end) {
  for (uint32_t i = 0; i < end; i++)
    if (distance_between(goals[i], goals[actor]) == 0) return true;
  return false;
}

// Only those who share the search of someone ahead of them may pass the first who still waits.
static uint32_t count_served_in_order(void) {
  uint32_t served = 0, first_waiting = CROWD;
  for (uint32_t i = 0; i < CROWD; i++) {
    if (intent_of(actors[i]).progress == LURK_PROGRESS_PLANNING) {
      if (first_waiting == CROWD) first_waiting = i;
      continue;
    }
    assert_true(first_waiting == CROWD || shares_a_goal_with_one_before(i, first_waiting));
    served++;
  }
  return served;
}

static void a_thousand_requests_are_served_in_order_within_the_budget(void) {
  enum { BUDGET = 4000 };
  add_forest(BUDGET);
  send_crowd(CROWD, NULL);
  uint32_t served = 0, steps = 0;
  for (; served < CROWD && steps < 5000; steps++) {
    step(0);
    lurk_statistics last = statistics();
    served += last.paths_planned;
    assert_in_range(last.path_work, served < CROWD ? BUDGET * 3 / 4 : 1, BUDGET * 5 / 4);
    assert_int_equal(last.paths_waiting, CROWD - served);
    assert_int_equal(count_served_in_order(), served);
  }
  assert_int_equal(served, CROWD);
  assert_true(steps > 10);
  for (uint32_t i = 0; i < CROWD; i++) assert_at(end_of(path_of(actors[i])), goals[i]);
  step(0);
  assert_int_equal(statistics().path_work, 0);
}

static void a_later_steps_order_waits_behind_those_of_earlier_steps(void) {
  add_forest(20);
  guard = add_actor(40, 40, GUARDS);
  send_crowd(5, NULL);
  step(0);
  go_to(guard, at(55, 7));
  for (int steps = 0; steps < 10000 && intent_of(actors[4]).progress == LURK_PROGRESS_PLANNING;
       steps++) {
    assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_PLANNING);
    step(0);
  }
  plan_all(NULL);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_WALKING);
}

static void ask_another_question(void) { find_path(navmesh, at(46, 13), at(49, 13)); }

static uint64_t paths_under(uint32_t budget, const lurk_vec3 *shared_goal, void (*between)(void)) {
  add_forest(budget);
  send_crowd(12, shared_goal);
  plan_all(between);
  uint64_t hash = 0;
  for (uint32_t i = 0; i < 12; i++) hash = hash_path(hash, path_of(actors[i]));
  return hash;
}

static void paths_do_not_depend_on_how_the_search_was_sliced(void) {
  const lurk_vec3 target = at(70, 70);
  for (int shared = 0; shared < 2; shared++) {
    const lurk_vec3 *goal = shared ? &target : NULL;
    uint64_t whole = paths_under(UINT32_MAX, goal, NULL);
    assert_int_equal(paths_under(1, goal, NULL), whole);
    assert_int_equal(paths_under(1000, goal, NULL), whole);
    assert_int_equal(paths_under(97, goal, ask_another_question), whole);
  }
}

static void a_query_is_answered_at_once_whatever_the_budget(void) {
  add_forest(1);
  lurk_path path = find_path(navmesh, at(1, 94), at(94, 94));
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_true(path.work > 100);
}

static void many_chasers_of_one_target_share_the_work(void) {
  enum { CHASERS = 200 };
  add_forest(16384);
  send_crowd(CHASERS, &(lurk_vec3){70, 70, 0});
  uint64_t shared = plan_all(NULL), separate = 0;
  for (uint32_t i = 0; i < CHASERS; i++) {
    lurk_path alone = find_path(actors[i], position_of(actors[i]), goals[i]);
    separate += alone.work;
    lurk_path path = path_of(actors[i]);
    assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
    assert_between(path.length / alone.length, 0.95, 1.05);
  }
  assert_in_range(shared, 1, separate / 4);
}

static void check_little_work(lurk_id walker, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path = find_path(walker, from, to);
  assert_int_equal(path.outcome, LURK_PATH_PARTIAL);
  assert_in_range(path.work, 0, navmesh_info(navmesh).polygon_count / 10);
}

static void an_unreachable_goal_is_answered_without_flooding_the_navmesh(void) {
  add_forest(16384);
  check_little_work(navmesh, at(4, 40), at(-5, 40));
  lurk_id plug = add_wall(47, 0, 48, 6);
  check_little_work(navmesh, at(40, 40), at(55, 40));
  assert_ok(lurk_remove_solid(world, plug));
  lurk_solid_def door = wall_def(47, 0, 48, 6);
  door.door = true;
  plug = add_solid(door);
  check_little_work(navmesh, at(40, 40), at(55, 40));
  assert_ok(lurk_remove_solid(world, plug));
  guard = add_actor(40, 40, GUARDS);
  add_barrier(guard, at(47.5, -1), at(47.5, 7));
  check_little_work(guard, at(40, 40), at(55, 40));
}

static void those_who_wait_stand_still_and_may_leave_the_queue(void) {
  add_forest(50);
  send_crowd(6, NULL);
  lurk_vec3 start = position_of(actors[5]);
  step(1);
  assert_at(position_of(actors[5]), start);
  assert_true(is_going(actors[5]));
  assert_ok(lurk_remove_actor(world, actors[0]));
  assert_ok(lurk_stop(world, actors[1]));
  lurk_id newcomer = add_actor(1, 1, GUARDS);
  plan_all(NULL);
  assert_int_equal(path_of(newcomer).outcome, LURK_PATH_NONE);
  assert_int_equal(path_of(actors[1]).outcome, LURK_PATH_NONE);
  for (uint32_t i = 2; i < 6; i++) assert_at(end_of(path_of(actors[i])), goals[i]);
}

static void a_search_that_is_under_way_takes_in_a_change_to_the_level(void) {
  add_forest(50);
  guard = add_actor(40, 40, GUARDS);
  go_to(guard, at(55, 40));
  step(0);
  assert_int_equal(statistics().paths_waiting, 1);
  add_wall(38, 20, 47, 21);
  plan_all(NULL);
  assert_at_least(path_to_box(path_of(guard), 38, 20, 47, 21), BODY);
  assert_int_equal(path_of(guard).outcome, LURK_PATH_COMPLETE);
}

static void a_navmesh_may_be_removed_in_the_middle_of_a_search(void) {
  add_forest(50);
  guard = add_actor(40, 40, GUARDS);
  go_to(guard, at(55, 40));
  step(0);
  assert_ok(lurk_remove_navmesh(world, navmesh));
  assert_string_equal(walk(guard), "blocked");
  assert_near(on_plan(position_of(guard)).x, 47 - BODY, leeway());
}

// Each search takes many steps, and each step brings a new order.
static void chasers_that_ask_in_every_step_are_not_starved(void) {
  add_forest(200);
  send_crowd(5, NULL);
  bool caught[5] = {false};
  for (int steps = 0; steps < 1500; steps++) {
    for (uint32_t i = 0; i < COUNT(caught); i++)
      assert_ok(lurk_go_to(world, actors[i], at(70 + 9 * sin(steps * 0.01), 70), 1));
    step(0.1);
    for (uint32_t i = 0; i < COUNT(caught); i++)
      caught[i] |= strcmp(events_of(actors[i], LURK_NONE), "arrived") == 0;
  }
  for (uint32_t i = 0; i < COUNT(caught); i++) assert_true(caught[i]);
}

static void a_crate_that_never_rests_does_not_starve_a_long_search(void) {
  add_forest(200);
  lurk_id crate = add_wall(90, 90, 91, 91);
  guard = add_actor(1, 94, GUARDS);
  go_to(guard, at(55, 94));
  for (int steps = 0; steps < 200 && path_of(guard).outcome == LURK_PATH_NONE; steps++) {
    assert_ok(lurk_move_solid(world, crate, at(steps % 2, 0), turned(0)));
    step(0);
  }
  assert_int_equal(path_of(guard).outcome, LURK_PATH_COMPLETE);
}

static uint64_t march_on(uint32_t threads) {
  lurk_world_def def = world_def();
  def.threads = threads;
  restart_with(&def);
  add_yard();
  add_doorway(-1.5, 1.5);
  for (int i = 0; i < 40; i++) {
    int side = i % 2 ? 1 : -1, rank = i / 10, file = i / 2 % 5;
    actors[i] = add_actor(side * (3 + rank), 2 * file - 4, GUARDS);
    add_sensor(actors[i], level_sight());
    go_to(actors[i], at(-side * (3 + rank), 2 * file - 4));
  }
  uint64_t hash = 0;
  for (int steps = 0; steps < 60; steps++) {
    step(0.05);
    hash = hash_point(hash_events(hash), position_of(actors[steps % 40]));
  }
  return hash;
}

static void walks_are_the_same_on_any_number_of_threads(void) {
  uint64_t alone = march_on(1);
  assert_int_equal(march_on(3), alone);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_thousand_requests_are_served_in_order_within_the_budget, IN_2D),
      TEST(a_later_steps_order_waits_behind_those_of_earlier_steps, IN_2D),
      TEST(paths_do_not_depend_on_how_the_search_was_sliced, IN_2D),
      TEST(a_query_is_answered_at_once_whatever_the_budget, IN_2D),
      TEST(many_chasers_of_one_target_share_the_work, IN_2D),
      TEST(an_unreachable_goal_is_answered_without_flooding_the_navmesh, IN_2D),
      TEST(those_who_wait_stand_still_and_may_leave_the_queue, IN_2D),
      TEST(a_search_that_is_under_way_takes_in_a_change_to_the_level, IN_2D),
      TEST(a_navmesh_may_be_removed_in_the_middle_of_a_search, IN_2D),
      TEST(chasers_that_ask_in_every_step_are_not_starved, IN_2D),
      TEST(a_crate_that_never_rests_does_not_starve_a_long_search, IN_2D),
      TEST(walks_are_the_same_on_any_number_of_threads, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
