// Timers, time in state and sleep, at several lengths of step.
#include "charts.h"

static const struct {
  double seconds;
  int rate;
} steps[] = {{1.0 / 30, 30},  {1.0 / 60, 60},  {1.0 / 240, 240}, {1.0F / 30, 30},
             {1.0F / 60, 60}, {1.0F / 50, 50}, {1.0F / 240, 240}};
static const double spans[] = {0.1, 0.3, 0.3F, 0.5, 1, 5, 60};

static int steps_to_leave(double seconds) {
  uint64_t before = info().transition_count;
  int count = 0;
  for (; info().transition_count == before && count < 20000; count++) advance(seconds);
  return count;
}

static void leave_at_the_bell(const lurk_moment *now) {
  if (lurk_get_timer(now->machine, 2) == 0) request("b");
  sleep_for_ever(now);
}

static void a_timer_ends_in_the_same_step_at_any_rate_and_age(void) {
  add_state("b");
  add_state("a")->update = leave_at_the_bell;
  start();
  for (int old = 0; old < 2; old++) {
    for (uint32_t i = 0; i < COUNT(steps); i++)
      for (uint32_t k = 0; k < COUNT(spans); k++) {
        request("a");
        assert_done(lurk_start_timer(machine, 2, spans[k]));
        assert_int_equal(steps_to_leave(steps[i].seconds), lround(spans[k] * steps[i].rate));
      }
    advance(1e6);
  }
}

static void a_rule_on_time_fires_on_time_in_a_sleeping_machine(void) {
  add_state("a")->update = sleep_for_ever;
  add_state("b");
  for (uint32_t i = 0; i < COUNT(steps); i++)
    for (uint32_t k = 0; k < COUNT(spans); k++) {
      char when[40];
      (void)snprintf(when, sizeof when, "time >= %g", spans[k]);
      add_rule("a", "b", when, 0);
      start();
      assert_int_equal(steps_to_leave(steps[i].seconds), lround(spans[k] * steps[i].rate));
      stop();
      assert_done(lurk_remove_rules(chart, "a", "b"));
    }
}

static void a_timer_counts_down_and_can_be_started_again(void) {
  add_state("a");
  start();
  assert_done(lurk_start_timer(machine, 1, 2));
  advance(0.5);
  assert_near(lurk_get_timer(machine, 1), 1.5, 1e-5);
  assert_near(lurk_get_timer(machine, 0), 0, 0);
  assert_near(lurk_get_timer(machine, LURK_TIMER_COUNT), 0, 0);
  assert_done(lurk_start_timer(machine, 1, 0.25));
  advance(0.5);
  assert_near(lurk_get_timer(machine, 1), 0, 0);
}

static void a_sleep_leaves_out_updates_until_it_ends(void) {
  add_root();
  add_state("a");
  start();
  advance(TICK);
  assert_done(lurk_sleep(machine, 0.5));
  assert_true(info().asleep);
  for (int i = 0; i < 29; i++) advance(TICK);
  assert_trace("~root ~a");
  advance(TICK);
  advance(TICK);
  assert_trace("~root ~a ~root ~a");
  assert_false(info().asleep);
}

static void expect_one_update(void) {
  advance(1);
  advance(1);
  assert_trace("~a");
}

static void a_timer_a_changed_fact_a_finish_and_a_wake_each_end_a_sleep(void) {
  add_state("a")->update = sleep_for_ever;
  add_facts("x");
  start();
  expect_one_update();
  set_fact("x", 1);
  expect_one_update();
  assert_done(lurk_start_timer(machine, 0, 1.5));
  expect_one_update();
  assert_done(lurk_start_timer(machine, 0, 0));
  expect_one_update();
  assert_done(lurk_finish_state(machine, NULL));
  expect_one_update();
  assert_done(lurk_wake(machine));
  assert_done(lurk_sleep(machine, LURK_FOREVER));
  expect_one_update();
  set_fact("x", 1);
  advance(1e6);
  assert_trace("");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CHART_TEST(a_timer_ends_in_the_same_step_at_any_rate_and_age),
      CHART_TEST(a_rule_on_time_fires_on_time_in_a_sleeping_machine),
      CHART_TEST(a_timer_counts_down_and_can_be_started_again),
      CHART_TEST(a_sleep_leaves_out_updates_until_it_ends),
      CHART_TEST(a_timer_a_changed_fact_a_finish_and_a_wake_each_end_a_sleep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
