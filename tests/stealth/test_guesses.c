// Where a listener that minds walls takes a noise to be.
#include "ears.h"

static void a_guess_is_within_its_error_and_on_the_noises_side_of_every_wall(void) {
  add_with(wall_def(10.2, -9, 10.3, 9), 1);
  add_with(wall_def(9, 0.1, 11, 0.4), 1);
  add_pair(-10, 0);
  double sum = 0, most = 0;
  for (int i = 0; i < 100; i++) {
    assert_true(hears(at(10, 0), 30));
    lurk_percept percept = percept_of(guard, player);
    double off = distance_between(percept.position, at(10, 0));
    assert_near(percept.error / place.scale, 2, 0.01);
    assert_true(off > 0 && off <= percept.error);
    assert_true(is_clear(at(10, 0), percept.position));
    assert_points(percept.direction, 1, 0);
    sum += off / place.scale;
    most = fmax(most, off / place.scale);
  }
  // Over a whole disc the mean would be two thirds of its radius.
  assert_true(most > 1.8 && sum / 100 > 0.8);
  assert_true(hears(at(-10, 0), 0));
  lurk_percept underfoot = percept_of(guard, player);
  assert_zeroed(underfoot.direction);
  assert_at(underfoot.position, at(-10, 0));
}

static lurk_vec3 guess_after(int unheard, uint32_t seed) {
  lurk_world_def def = world_def();
  def.seed = seed;
  restart_with(&def);
  add_pair(0, 0);
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < unheard; i++) make_noise(player, at(40 + i, 0), place.scale);
    if (round == 0) tick();
  }
  assert_true(hears(at(9, 0), 10));
  return percept_of(guard, player).position;
}

static void a_guess_depends_on_the_seed_and_on_nothing_unheard(void) {
  assert_true(distance_between(guess_after(0, 1), guess_after(3, 1)) == 0);
  assert_true(distance_between(guess_after(0, 1), guess_after(0, 2)) > 0);
}

static void a_guess_never_replaces_what_a_held_look_saw(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, interval, 100);
  lurk_hearing_def ears = wall_ears();
  assert_ok(lurk_set_hearing(world, guard, &ears));
  tick();
  assert_true(sees(guard, player) && hears(at(5, 0), 10));
  assert_at(percept_of(guard, player).position, at(5, 0));
  assert_true(percept_of(guard, player).error == 0);
}

static void a_noise_round_a_corner_draws_a_guard_through_the_doorway_to_its_guess(void) {
  open_arena("guard");
  TUNE(kind, hearing, walls, true);
  add_with(wall_def(3, -31, 3.5, 4), 0);
  add_with(wall_def(3, 6, 3.5, 31), 0);
  enter_arena(8, 0);
  assert_true(hears(at(8, 0), 25));
  vanish();
  lurk_percept heard = percept_of(guard, player);
  assert_true(distance_between(heard.position, at(8, 0)) > 0.05 * place.scale);
  play(0.1);
  assert_at(focus_of(guard).position, heard.position);
  double to_doorway = INFINITY, to_guess = INFINITY;
  for (int i = 0; i < 900; i++) {
    play_tick();
    to_doorway = fmin(to_doorway, metres_to(at(3.25, 5)));
    to_guess = fmin(to_guess, metres_to(heard.position));
  }
  assert_true(to_doorway < 1 && to_guess < 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_guess_is_within_its_error_and_on_the_noises_side_of_every_wall, EVERYWHERE | PIXELS),
      TEST(a_guess_depends_on_the_seed_and_on_nothing_unheard, ALL_SPACES),
      TEST(a_guess_never_replaces_what_a_held_look_saw, ALL_SPACES),
      FIGHT(a_noise_round_a_corner_draws_a_guard_through_the_doorway_to_its_guess, EVERYWHERE),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
