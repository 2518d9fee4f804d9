// Bad arguments, limits and refused allocations, for charts and machines.
#include "charts.h"

static void bad_and_repeated_names_are_refused(void) {
  add_state("a");
  lurk_state_def state = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  char long_name[LURK_MAX_NAME + 2] = "";
  memset(long_name, 'n', LURK_MAX_NAME + 1);
  const char *const bad[] = {NULL,  "",   "a b", "a\tb", "a,b", "a<",  ">a",
                             "a=b", "!a", "any", "but",  "and", "not", long_name};
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    assert_wrong(lurk_add_state(chart, bad[i], &state), "name");
    assert_wrong(lurk_add_fact(chart, bad[i], &fact), "name");
  }
  assert_wrong(lurk_add_state(chart, "a", &state), "already");
  assert_wrong(lurk_add_fact(chart, "time", &fact), "already");
  assert_null(lurk_get_state_name(chart, 1));
  assert_string_equal(lurk_get_fact_name(chart, 0), "time");
  assert_string_equal(lurk_get_fact_name(chart, 1), "done");
  assert_null(lurk_get_fact_name(chart, 2));
}

static void names_may_begin_like_a_keyword_or_each_other(void) {
  add_state("anyone");
  add_state("butt");
  add_state("butter");
  lurk_fact_def fact = lurk_default_fact();
  assert_done(lurk_add_fact(chart, "noticed", &fact));
  assert_done(lurk_add_fact(chart, "andré", &fact));
  add_rule("anyone, butter", "butt", "not noticed and andré", 0);
  start();
  set_fact("andré", 1);
  advance(1);
  assert_in("butt");
}

static void unknown_names_and_bad_numbers_are_refused(void) {
  assert_wrong(lurk_create_machine(chart, NULL, &machine), "state");
  add_state("a");
  add_facts("x");
  lurk_state_def def = lurk_default_state(), raw = {0};
  assert_wrong(lurk_swap_state(chart, "nap", &def), "nap");
  assert_wrong(lurk_find_state(chart, "nap", &def), "nap");
  assert_wrong(lurk_set_start(chart, "nap"), "nap");
  assert_wrong(lurk_add_state(chart, "b", &raw), "default");
  assert_wrong(lurk_find_state(chart, "a", NULL), "null");
  assert_wrong(lurk_create_machine(chart, NULL, NULL), "null");
  start();
  double value = 0;
  assert_wrong(lurk_request_state(machine, "nap", NULL), "nap");
  assert_wrong(lurk_request_state(machine, NULL, NULL), "state is null");
  assert_wrong(lurk_get_fact(machine, "hungry", &value), "hungry");
  assert_wrong(lurk_get_fact(machine, "x", NULL), "null");
  assert_wrong(lurk_set_fact(machine, "time", 1), "time");
  assert_wrong(lurk_set_fact(machine, "done", 1), "done");
  assert_wrong(lurk_set_fact(machine, "x", NAN), "value");
  assert_wrong(lurk_start_timer(machine, LURK_TIMER_COUNT, 1), "timer");
  assert_wrong(lurk_get_machine(machine, NULL), "null");
  assert_wrong(lurk_get_history(machine, NULL, 1, &(uint32_t){0}), "null");
  const double bad[] = {-1, NAN};
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    assert_wrong(lurk_step_machine(machine, bad[i]), "seconds");
    assert_wrong(lurk_start_timer(machine, 0, bad[i]), "seconds");
    assert_wrong(lurk_sleep(machine, bad[i]), "seconds");
  }
  assert_wrong(lurk_step_machine(machine, 2e6), "seconds");
  assert_trace("");
}

static void a_null_chart_or_machine_is_an_error(void) {
  lurk_state_def state = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  lurk_machine_info found;
  const lurk_status results[] = {lurk_create_chart(NULL, NULL, NULL),
                                 lurk_add_state(NULL, "a", &state),
                                 lurk_swap_state(NULL, "a", &state),
                                 lurk_find_state(NULL, "a", &state),
                                 lurk_set_start(NULL, "a"),
                                 lurk_set_root(NULL, &state),
                                 lurk_add_fact(NULL, "a", &fact),
                                 lurk_add_rule(NULL, "a", "b", "done", 0, NULL),
                                 lurk_remove_rules(NULL, "a", "b"),
                                 lurk_create_machine(NULL, NULL, &machine),
                                 lurk_step_machine(NULL, 1),
                                 lurk_request_state(NULL, "a", NULL),
                                 lurk_finish_state(NULL, NULL),
                                 lurk_set_fact(NULL, "a", 1),
                                 lurk_get_fact(NULL, "a", &(double){0}),
                                 lurk_start_timer(NULL, 0, 1),
                                 lurk_sleep(NULL, 1),
                                 lurk_wake(NULL),
                                 lurk_suspend_machine(NULL, true),
                                 lurk_get_machine(NULL, &found),
                                 lurk_get_history(NULL, NULL, 0, &(uint32_t){0})};
  assert_all_bad(results, COUNT(results));
  assert_done(lurk_destroy_chart(NULL));
  assert_non_null(lurk_get_chart_error(NULL));
  assert_null(lurk_get_state_name(NULL, 0));
  assert_null(lurk_get_fact_name(NULL, 0));
  assert_false(lurk_get_rule(NULL, 0, &(lurk_rule){0}));
  assert_false(lurk_get_rule(chart, 0, NULL));
  assert_near(lurk_random(NULL) + lurk_get_timer(NULL, 0), 0, 0);
}

static void an_allocator_needs_both_its_functions(void) {
  lurk_chart_def def = counted_chart();
  def.release = NULL;
  lurk_chart *made = chart;
  lurk_message error;
  assert_int_equal(lurk_create_chart(&def, &made, &error), LURK_ERROR_ARGUMENT);
  assert_null(made);
  assert_contains(error.text, "release");
}

static void expect_busy(const lurk_moment *now) {
  (void)now;
  lurk_state_def state = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  const lurk_status results[] = {
      lurk_add_state(chart, "c", &state), lurk_swap_state(chart, "a", &state),
      lurk_set_start(chart, "b"),         lurk_set_root(chart, &state),
      lurk_add_fact(chart, "x", &fact),   lurk_add_rule(chart, "b", "a", "done", 0, NULL),
      lurk_remove_rules(chart, "a", "b"), lurk_destroy_chart(chart)};
  for (uint32_t i = 0; i < COUNT(results); i++) assert_int_equal(results[i], LURK_ERROR_BUSY);
}

static void a_chart_in_use_cannot_change_from_first_enter_to_last_exit(void) {
  script *root = add_root();
  root->enter = root->exit = expect_busy;
  add_states("ab");
  add_rule("a", "b", "done", 0);
  start();
  expect_busy(NULL);
  stop();
  add_state("c");
}

static void a_chart_works_at_its_limits_and_refuses_more(void) {
  lurk_state_def state = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  char name[16];
  for (int i = 0; i < LURK_MAX_STATES; i++) {
    (void)snprintf(name, sizeof name, "n%d", i);
    assert_done(lurk_add_state(chart, name, &state));
    if (i >= 2) assert_done(lurk_add_fact(chart, name, &fact));
  }
  for (int i = 1; i < LURK_MAX_RULES; i++) add_rule("n0", "n1", "n2", 1);
  add_rule("any but n248", "n249", "n249", 0);
  assert_fails(lurk_add_state(chart, "more", &state), LURK_ERROR_LIMIT, "250");
  assert_fails(lurk_add_fact(chart, "more", &fact), LURK_ERROR_LIMIT, "250");
  assert_fails(lurk_add_rule(chart, "n0", "n1", "n2", 0, NULL), LURK_ERROR_LIMIT, "1000");
  start();
  set_fact("n249", 1);
  advance(1);
  assert_string_equal(latest().to, "n249");
}

static void build_and_run(void) {
  lurk_chart_def def = counted_chart();
  lurk_state_def state = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  RETRY(lurk_create_chart(&def, &chart, NULL));
  for (char c = 'a'; c <= (char)'z'; c++) {
    RETRY(lurk_add_state(chart, (char[]){c, 0}, &state));
    RETRY(lurk_add_fact(chart, (char[]){c, 0}, &fact));
    RETRY(lurk_add_rule(chart, "any", (char[]){c, 0}, (char[]){c, 0}, c, "a reason"));
  }
  const lurk_member mood = {"mood", 0, LURK_MEMBER_BYTE, 1};
  state.data_size = 1;
  state.members = &mood;
  state.member_count = 1;
  RETRY(lurk_swap_state(chart, "a", &state));
  RETRY(lurk_set_root(chart, &state));
  RETRY(lurk_remove_rules(chart, "b", "z"));
  RETRY(lurk_create_machine(chart, NULL, &machine));
  size_t requests = heap.requests;
  set_fact("z", 1);
  advance(1);
  assert_in("z");
  assert_int_equal(heap.requests, requests);
  assert_false(lurk_get_rule(chart, 26, &(lurk_rule){0}));
}

static void each_allocation_can_be_refused(void) {
  for (size_t refuse = 1; heap.requests >= heap.refuse; refuse++) {
    close_chart();
    heap = (heap_record){.refuse = refuse};
    build_and_run();
  }
  assert_true(heap.refuse > 26);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CHART_TEST(bad_and_repeated_names_are_refused),
      CHART_TEST(names_may_begin_like_a_keyword_or_each_other),
      CHART_TEST(unknown_names_and_bad_numbers_are_refused),
      CHART_TEST(a_null_chart_or_machine_is_an_error),
      CHART_TEST(an_allocator_needs_both_its_functions),
      CHART_TEST(a_chart_in_use_cannot_change_from_first_enter_to_last_exit),
      CHART_TEST(a_chart_works_at_its_limits_and_refuses_more),
      CHART_TEST(each_allocation_can_be_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
