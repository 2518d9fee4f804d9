// A steady step allocates nothing, and things that come and go leave nothing behind.
#include "crowd.h"
#include "walking.h"

static crowd people;

static void check_steady(uint32_t threads, bool hooks, bool doors_move) {
  lurk_world_def def = world_def();
  def.threads = threads;
  restart_with(&def);
  add_crowd(&people, hooks ? 130 : 200);
  if (hooks) add_agreeable_hooks(&people);
  for (int lap = 0; lap < 3; lap++) run_lap(&people, doors_move);
  size_t requests = heap.requests;
  for (int lap = 0; lap < 3; lap++) run_lap(&people, doors_move);
  assert_int_equal(heap.requests, requests);
}

static void a_steady_step_allocates_nothing(void) { check_steady(1, false, false); }

static void a_steady_step_allocates_nothing_on_threads(void) { check_steady(3, false, true); }

static void a_steady_step_allocates_nothing_with_hooks(void) { check_steady(1, true, false); }

static void a_steady_step_allocates_nothing_with_hooks_on_threads(void) {
  check_steady(3, true, true);
}

static void a_steady_step_allocates_nothing_with_moving_solids(void) {
  check_steady(1, false, true);
}

static void things_that_come_and_go_do_not_pile_up(void) {
  add_cast(5, 0);
  size_t settled = 0;
  for (int round = 0; round < 2000; round++) {
    lurk_id visitor = add_actor(3, 1, PLAYERS);
    add_sensor(visitor, level_sight());
    add_body(visitor, 0);
    lurk_id wall = add_wall(7, round % 9, 8, 10);
    tick();
    assert_ok(lurk_remove_actor(world, visitor));
    assert_ok(lurk_remove_solid(world, wall));
    if (round == 200) settled = heap.live_bytes;
  }
  assert_in_range(heap.live_bytes, 0, 2 * settled);
}

enum { WALKERS = 6 };

// Each lap starts from the same poses, and takes everyone across the yard and back.
static void walk_a_lap(const lurk_id *walkers, lurk_id door) {
  for (int i = 0; i < WALKERS; i++) move_to(walkers[i], at(-5, 2 * i - 5));
  for (int steps = 0; steps < 120; steps++) {
    for (int i = 0; i < WALKERS; i++)
      if (steps % 60 == 0 || i == 0) go_to(walkers[i], at(steps < 60 ? 5 : -5, 5 - 2 * i));
    if (door && steps % 30 == 5) assert_ok(lurk_enable_solid(world, door, steps % 60 == 35));
    step(0.1);
  }
}

static void check_steady_walkers(bool door_swings) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  add_divider(-6, -1.5);
  add_divider(1.5, 6);
  lurk_id walkers[WALKERS], door = add_door(-1.5, 1.5);
  for (int i = 0; i < WALKERS; i++) walkers[i] = add_actor(0, 0, GUARDS);
  for (int lap = 0; lap < 3; lap++) walk_a_lap(walkers, door_swings ? door : LURK_NONE);
  size_t requests = heap.requests;
  for (int lap = 0; lap < 2; lap++) walk_a_lap(walkers, door_swings ? door : LURK_NONE);
  assert_int_equal(heap.requests, requests);
}

static void a_steady_step_allocates_nothing_with_walkers(void) { check_steady_walkers(false); }

static void a_steady_step_allocates_nothing_with_walkers_and_a_swinging_door(void) {
  check_steady_walkers(true);
}

static void navmeshes_links_and_barriers_that_come_and_go_do_not_pile_up(void) {
  add_yard();
  size_t settled = 0;
  for (int round = 0; round < 600; round++) {
    lurk_id visitor = add_actor(-5, 3, GUARDS), floor_id = add_floor(-9, -9, 9, 9, 1);
    lurk_id door = add_door(round % 7 - 5, 4), link = add_link(link_def(at(-2, 0), at(2, 0)));
    add_barrier(visitor, at(-3, 5), at(-3, round % 5 - 3));
    go_to(visitor, at(5, 0));
    tick();
    assert_ok(lurk_remove_actor(world, visitor));
    assert_ok(lurk_remove_solid(world, door));
    assert_ok(lurk_remove_link(world, link));
    assert_ok(lurk_remove_navmesh(world, floor_id));
    if (round == 40) settled = heap.live_bytes;
  }
  assert_in_range(heap.live_bytes, 0, settled * 5 / 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_steady_step_allocates_nothing, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_on_threads, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_hooks, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_hooks_on_threads, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_moving_solids, IN_2D | Y_UP),
      TEST(things_that_come_and_go_do_not_pile_up, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_walkers, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_walkers_and_a_swinging_door, IN_2D | Y_UP),
      TEST(navmeshes_links_and_barriers_that_come_and_go_do_not_pile_up, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
