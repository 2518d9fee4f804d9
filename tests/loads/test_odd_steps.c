// Steps of no time, and very long ones, are safe.
#include "walking.h"

enum { SQUAD = 12 };

// Half of the guards see the player. The others patrol behind a wall that has no way round.
static void add_squad(lurk_id *squad) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  add_divider(-11, 11);
  player = add_actor(8, 0, PLAYERS);
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = stock_kind("guard");
  def.team = GUARDS;
  def.facing = towards(1, 0, 0);
  for (int i = 0; i < SQUAD; i++) {
    def.position = at(i % 2 ? 2 : -2, i - 6);
    assert_ok(lurk_spawn(world, &def, &squad[i]));
    assert_ok(lurk_set_patrol(world, squad[i],
                              (lurk_vec3[]){def.position, at(i % 2 ? 3 : -8, i - 6)}, 2));
  }
}

static void steps_of_no_time_move_no_one_and_pass_no_time(void) {
  lurk_id squad[SQUAD];
  add_squad(squad);
  step(0);
  assert_true(sees(squad[7], player));
  for (int round = 0; round < 40; round++) {
    lurk_vec3 before[SQUAD];
    double time = lurk_get_time(world);
    for (int i = 0; i < SQUAD; i++) before[i] = position_of(squad[i]);
    for (int i = 0; i < 5; i++) step(0);
    assert_true(lurk_get_time(world) == time);
    for (int i = 0; i < SQUAD; i++) {
      assert_near(distance_between(position_of(squad[i]), before[i]), 0, 0);
      assert_true(isfinite(distance_between(intent_of(squad[i]).velocity, lurk_xy(0, 0))));
    }
    run_ticks(6);
  }
  assert_in_range(distance_between(position_of(squad[7]), at(8, 0)), 0, 3);
}

static void steps_of_ten_seconds_take_no_one_through_a_wall_or_off_the_floor(void) {
  lurk_id squad[SQUAD];
  add_squad(squad);
  double nearest = INFINITY;
  for (int round = 0; round < 40; round++) {
    step(10);
    assert_int_equal(count_events(LURK_EVENT_LOOPED), 0);
    for (int i = 0; i < SQUAD; i++) {
      lurk_vec3 here = position_of(squad[i]);
      assert_near(distance_between(find_walkable(squad[i], here), here), 0, 0.01);
      assert_true(is_clear(here, at(i % 2 ? 5 : -5, 0)));
      nearest = fmin(nearest, distance_between(here, at(8, 0)));
    }
  }
  assert_true(nearest < 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(steps_of_no_time_move_no_one_and_pass_no_time, ALL_SPACES),
      TEST(steps_of_ten_seconds_take_no_one_through_a_wall_or_off_the_floor, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
