// What rouses a stock guard, and how it calms down.
#include "squad.h"

static double fact_of(lurk_id actor, const char *fact) {
  double value;
  assert_ok(lurk_get_fact(lurk_get_brain(world, actor), fact, &value));
  return value;
}

static void a_guard_does_nothing_about_what_it_is_unaware_of(void) {
  open_even_arena("guard", 2);
  enter_arena(8, 3);
  play(0.5);
  assert_true(sees(guard, player));
  assert_near(fact_of(guard, "awareness"), 0.25, 1e-4);
  vanish();
  play(5);
  assert_story("");
  assert_false(focus_of(guard).known);
  assert_near(degrees_off(1, 0), 0, 0.1);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

static void a_glimpse_that_never_reaches_detection_is_investigated_in_silence(void) {
  open_even_arena("guard", 2);
  enter_arena(8, 3);
  assert_near(await("alert", 1), 0.6, TICK + 1e-9);
  assert_true(fact_of(guard, "suspicious") && !fact_of(guard, "sees_hostile"));
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  vanish();
  await("search", 6);
  assert_within(metres_to(at(8, 3)), 0, 1);
  assert_story("alert investigate search");
  assert_int_equal(told.count[LURK_EVENT_CALLED], 0);
}

static void one_that_stays_dimly_in_view_is_walked_up_to_and_chased_once_detected(void) {
  open_even_arena("guard", 10);
  enter_arena(8, 3);
  play(9.9);
  assert_story("alert investigate");
  assert_within(metres_to(at(8, 3)), 0, 1);
  assert_near(await("attack", 1), 0.1, TICK + 1e-9);
  assert_int_equal(told.count[LURK_EVENT_CALLED], 1);
}

static void a_fighter_with_awareness_waits_for_detection(void) {
  open_even_arena("melee", 2);
  enter_arena(8, 3);
  assert_near(await("chase", 3), 2, TICK + 1e-9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(3);
  assert_int_equal(told.count[LURK_EVENT_CALLED], 0);
}

static void a_nearer_hostile_that_it_is_unaware_of_does_not_distract_it(void) {
  open_even_arena("guard", 2);
  TUNE(kind, actor, speed, 0);
  enter_arena(10, 0);
  await("chase", 3);
  lurk_id other = add_actor(4, 1, PLAYERS);
  play(1.9);
  assert_int_equal(focus_of(guard).target, player);
  play(0.2);
  assert_int_equal(focus_of(guard).target, other);
}

static void it_is_alert_until_it_has_been_calm_for_a_while_and_then_grows_drowsy(void) {
  open_arena("guard");
  TUNE(kind, enemy, drowsy_time, 12);
  enter_arena(500, 500);
  play(11.9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(0.2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_DROWSY);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", TICK);
  await("idle", 10);
  play(9.9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  assert_near(why(guard, player).half_fov, 60, 1e-4);
  play(0.2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_DROWSY);
  assert_true(brain_of(guard).asleep);
}

static void one_that_patrols_in_peace_calms_down_and_never_grows_drowsy(void) {
  open_arena("guard");
  TUNE(kind, enemy, alarm_time, 2);
  TUNE(kind, enemy, drowsy_time, 3);
  enter_arena(500, 500);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(0, 20), at(0, -20)}, 2));
  await("patrol", 1);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", 2 * TICK);
  await("patrol", 10);
  play(1.9);
  assert_true(fact_of(guard, "alarmed") == 1);
  play(0.2);
  assert_true(fact_of(guard, "alarmed") == 0);
  play(3);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

static void the_stock_patrol_calms_it_down_under_any_name(void) {
  open_arena("guard");
  TUNE(kind, enemy, alarm_time, 2);
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def patrol;
  assert_ok(lurk_find_state(chart, "patrol", &patrol));
  assert_ok(lurk_add_state(chart, "rounds", &patrol));
  enter_arena(500, 500);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(0, 20), at(0, -20)}, 2));
  await("patrol", 1);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", 2 * TICK);
  await("patrol", 10);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "rounds", NULL));
  play(1);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  play(1.5);
  assert_state("rounds");
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

static uint32_t count_wakings_by_a_friend(lurk_id ally) {
  uint32_t count = 0;
  for (int i = 0; i < 4; i++) {
    SET_ACTOR(ally, position, at(i % 2 ? -5 : 5, 0));
    play_tick();
    assert_int_equal(sees(guard, ally), i % 2 == 0);
    count += statistics().brains_run;
  }
  return count;
}

static void doze(const lurk_moment *now) { assert_ok(lurk_sleep(now->machine, LURK_FOREVER)); }

static void friends_who_pass_wake_only_a_state_that_minds_them(void) {
  stage("guard", 500, 500);
  lurk_id ally = add_actor(-5, 0, GUARDS), sociable;
  lurk_state_def state = lurk_default_state();
  state.update = doze;
  assert_ok(lurk_add_kind(world, "sociable", kind, &sociable));
  assert_ok(lurk_add_state(lurk_get_chart(world, sociable), "doze", &state));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 0);
  assert_ok(lurk_set_brain(world, guard, sociable));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 0);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "doze", NULL));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 4);
}

int main(void) {
  const unsigned all = ALL_SPACES | PIXELS;
  const struct CMUnitTest tests[] = {
      FIGHT(a_guard_does_nothing_about_what_it_is_unaware_of, all),
      FIGHT(a_glimpse_that_never_reaches_detection_is_investigated_in_silence, all),
      FIGHT(one_that_stays_dimly_in_view_is_walked_up_to_and_chased_once_detected, all),
      FIGHT(a_fighter_with_awareness_waits_for_detection, all),
      FIGHT(a_nearer_hostile_that_it_is_unaware_of_does_not_distract_it, all),
      FIGHT(it_is_alert_until_it_has_been_calm_for_a_while_and_then_grows_drowsy, all),
      FIGHT(one_that_patrols_in_peace_calms_down_and_never_grows_drowsy, IN_2D),
      FIGHT(the_stock_patrol_calms_it_down_under_any_name, IN_2D),
      FIGHT(friends_who_pass_wake_only_a_state_that_minds_them, all),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
