// Rules: their grammar, their order and their reasons.
#include "charts.h"

static bool holds(const char *when, double x, double y) {
  stop();
  add_rule("a", "b", when, 0);
  start();
  set_fact("x", x);
  set_fact("y", y);
  advance(1);
  bool fired = info().transition_count > 0;
  stop();
  assert_done(lurk_remove_rules(chart, "a", "b"));
  return fired;
}

static void each_comparison_means_what_it_does_in_c(void) {
  add_states("ab");
  add_facts("xy");
  for (int x = -3; x <= 3; x++) {
    assert_int_equal(holds("x < 2", x, 0), x < 2);
    assert_int_equal(holds("x<=2", x, 0), x <= 2);
    assert_int_equal(holds("x > -1.5", x, 0), x > -1.5);
    assert_int_equal(holds("  x>= -2  ", x, 0), x >= -2);
    assert_int_equal(holds("x == 2.", x, 0), x == 2);
    assert_int_equal(holds("x !=.0", x, 0), x != 0);
    assert_int_equal(holds("x", x, 0), x != 0);
    assert_int_equal(holds("not x", x, 0), x == 0);
    assert_int_equal(holds("x > 0 and not y and x < 3", x, x % 2), x == 2);
  }
}

static void a_number_in_a_rule_equals_the_same_number_in_c(void) {
  add_states("ab");
  add_facts("xy");
  assert_true(holds("x == 0.3 and y == 123.456", 0.3, 123.456));
  assert_true(holds("x == 0.07 and y == 0.00001", 0.07, 1e-5));
}

static void a_bad_condition_is_refused_and_named(void) {
  add_states("ab");
  add_facts("xy");
  static const char *const bad[] = {
      "",       " ",         "x and",   "and x",   "not",       "not not x", "x y",
      "x <",    "x < y",     "x = 1",   "x => 1",  "x < 1 2",   "x < 1x",    "1 < x",
      "x or y", "not x < 1", "x < nan", "x < inf", "x < 1e3",   "x < 1,5",   "x < -",
      "x < .",  "x < 1e",    "x, y",    "x ! 1",   "x < 1.2.3", "x < 1and y"};
  for (uint32_t i = 0; i < COUNT(bad); i++)
    if (lurk_add_rule(chart, "a", "b", bad[i], 0, NULL) != LURK_ERROR_ARGUMENT)
      fail_msg("\"%s\" was accepted", bad[i]);
  assert_wrong(lurk_add_rule(chart, "a", "b", "x and hungry", 0, NULL), "hungry");
  assert_wrong(lurk_add_rule(chart, "a", "b", NULL, 0, NULL), "when");
  const char *nine = "x and x and x and x and x and x and x and x and x";
  assert_int_not_equal(lurk_add_rule(chart, "a", "b", nine, 0, NULL), LURK_OK);
  assert_contains(lurk_get_chart_error(chart), "8");
  lurk_rule rule;
  assert_false(lurk_get_rule(chart, 0, &rule));
  assert_true(holds(nine + 6, 1, 0));
}

static void a_bad_list_of_states_is_refused_and_named(void) {
  add_states("abc");
  static const char *const bad[] = {"",      "a,",      ",a",    "a,,c",       "a c",
                                    "any a", "any but", "but a", "any but a,", "any, a"};
  for (uint32_t i = 0; i < COUNT(bad); i++)
    if (lurk_add_rule(chart, bad[i], "b", "done", 0, NULL) != LURK_ERROR_ARGUMENT)
      fail_msg("\"%s\" was accepted", bad[i]);
  assert_wrong(lurk_add_rule(chart, "a, nap", "b", "done", 0, NULL), "nap");
  assert_wrong(lurk_add_rule(chart, "any but nap", "b", "done", 0, NULL), "nap");
  assert_wrong(lurk_add_rule(chart, "a", "nap", "done", 0, NULL), "nap");
  assert_wrong(lurk_add_rule(chart, NULL, "b", "done", 0, NULL), "from");
  assert_wrong(lurk_add_rule(chart, "a", NULL, "done", 0, NULL), "to is null");
}

// The letters of those states, among a to d, that a rule takes to z.
static const char *leavers(void) {
  static char letters[5];
  size_t count = 0;
  for (char c = 'a'; c <= (char)'d'; c++) {
    start();
    request((char[]){c, 0});
    set_fact("x", 1);
    advance(1);
    if (*info().state == 'z') letters[count++] = c;
  }
  stop();
  letters[count] = '\0';
  return letters;
}

static void a_rule_leaves_from_a_list_or_any_and_any_covers_later_states(void) {
  add_states("abcz");
  add_facts("x");
  add_rule("any but a,c", "z", "x", 0);
  add_states("d");
  assert_string_equal(leavers(), "bd");
  assert_done(lurk_remove_rules(chart, "any", "z"));
  assert_string_equal(leavers(), "");
  add_rule("d , a", "z", "x", 0);
  assert_string_equal(leavers(), "ad");
}

static void removing_rules_takes_only_the_states_that_are_named(void) {
  add_states("abcdz");
  add_facts("x");
  add_rule("any", "z", "x", 0);
  add_rule("a, b", "z", "x > 0", 0);
  assert_done(lurk_remove_rules(chart, "b", "z"));
  assert_string_equal(leavers(), "acd");
  assert_wrong(lurk_remove_rules(chart, "b", "z"), "rule");
  assert_done(lurk_remove_rules(chart, "any but c", "z"));
  assert_string_equal(leavers(), "c");
}

static void the_highest_priority_wins_and_then_the_oldest(void) {
  add_states("abcde");
  add_rule("a", "b", "done", INT32_MIN);
  add_rule("any", "c", "done", INT32_MAX);
  add_rule("a", "d", "done", INT32_MAX);
  assert_done(lurk_add_rule(chart, "any but b, c", "e", "done", 0, "why"));
  lurk_rule rule;
  for (uint32_t i = 0; i < 4; i++) {
    assert_true(lurk_get_rule(chart, i, &rule));
    assert_int_equal(*rule.to, "cdeb"[i]);
  }
  assert_true(lurk_get_rule(chart, 2, &rule));
  assert_string_equal(rule.from, "any but b, c");
  assert_string_equal(rule.when, "done");
  assert_string_equal(rule.reason, "why");
  start();
  assert_done(lurk_finish_state(machine, NULL));
  advance(1);
  assert_in("c");
}

static void a_request_beats_every_rule_but_a_terminal_one(void) {
  add_states("abc");
  add_terminal("dead");
  add_facts("xy");
  add_rule("a", "b", "x", 9);
  add_rule("a", "dead", "y", -9);
  for (int y = 0; y < 2; y++) {
    start();
    set_fact("x", 1);
    set_fact("y", y);
    assert_done(lurk_suspend_machine(machine, true));
    request("c");
    assert_done(lurk_suspend_machine(machine, false));
    advance(1);
    assert_in(y ? "dead" : "c");
    assert_int_equal(info().transition_count, 1);
  }
}

static int hits;

static void wind_up(const lurk_moment *now) { assert_done(lurk_start_timer(now->machine, 0, 0.5)); }
static void strike(const lurk_moment *now) { hits += lurk_get_timer(now->machine, 0) == 0; }

static void an_any_rule_does_not_restart_its_own_state(void) {
  add_state("idle");
  script *attack = add_state("attack");
  attack->enter = wind_up;
  attack->update = strike;
  add_facts("x");
  add_rule("any", "attack", "x", 0);
  start();
  set_fact("x", 1);
  advance(TICK);
  hits = 0;
  for (int i = 1; i <= 30; i++) {
    advance(TICK);
    assert_int_equal(hits, i == 30);
  }
  assert_int_equal(info().transition_count, 1);
}

static void a_rule_that_holds_shuts_out_only_the_any_rules_below_it(void) {
  add_states("abcd");
  add_facts("xyz");
  add_rule("any", "b", "x", 2);
  add_rule("any", "c", "y", 1);
  add_rule("b", "d", "z and time > 0", 0);
  start();
  set_fact("x", 1);
  set_fact("y", 1);
  advance(1);
  advance(1);
  assert_trace("-a +b ~b ~b");
  set_fact("z", 1);
  advance(1);
  assert_trace("-b +d -d +b ~b");
  set_fact("x", 0);
  advance(1);
  assert_in("c");
}

static void a_reason_is_the_rules_or_the_finishers_or_the_condition(void) {
  add_states("abcde");
  assert_done(lurk_add_rule(chart, "a", "b", "done", 0, "the rule's"));
  add_rule("b", "c", "done", 0);
  add_rule("c", "d", "time >= 1", 0);
  add_rule("d", "e", "done", 0);
  start();
  static const char *const given[] = {"mine", "mine", "mine", NULL};
  static const char *const expected[] = {"the rule's", "mine", "time >= 1", "done"};
  for (uint32_t i = 0; i < COUNT(given); i++) {
    assert_done(lurk_finish_state(machine, given[i]));
    advance(1);
    assert_string_equal(latest().reason, expected[i]);
  }
}

static double read_context(const lurk_moment *now) { return *(double *)now->context; }

static void a_polled_fact_fires_its_rule_in_a_sleeping_machine(void) {
  static double heat;
  heat = 0;
  add_state("a")->update = sleep_for_ever;
  add_state("b");
  lurk_fact_def def = lurk_default_fact();
  def.read = read_context;
  def.context = &heat;
  def.polled = true;
  assert_done(lurk_add_fact(chart, "heat", &def));
  add_rule("a", "b", "heat > 5", 0);
  start();
  advance(1);
  advance(1);
  assert_trace("~a");
  heat = 6;
  advance(1);
  assert_trace("-a +b ~b");
  double value = 0;
  assert_done(lurk_get_fact(machine, "heat", &value));
  assert_near(value, 6, 0);
  assert_wrong(lurk_set_fact(machine, "heat", 1), "heat");
}

static void stored_facts_belong_to_each_machine(void) {
  add_states("ab");
  add_facts("x");
  add_rule("a", "b", "x", 0);
  lurk_machine *other = NULL;
  assert_done(lurk_create_machine(chart, NULL, &other));
  assert_done(lurk_set_fact(other, "x", 1));
  start();
  advance(1);
  assert_in("a");
  assert_done(lurk_destroy_machine(other));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CHART_TEST(each_comparison_means_what_it_does_in_c),
      CHART_TEST(a_number_in_a_rule_equals_the_same_number_in_c),
      CHART_TEST(a_bad_condition_is_refused_and_named),
      CHART_TEST(a_bad_list_of_states_is_refused_and_named),
      CHART_TEST(a_rule_leaves_from_a_list_or_any_and_any_covers_later_states),
      CHART_TEST(removing_rules_takes_only_the_states_that_are_named),
      CHART_TEST(the_highest_priority_wins_and_then_the_oldest),
      CHART_TEST(a_request_beats_every_rule_but_a_terminal_one),
      CHART_TEST(an_any_rule_does_not_restart_its_own_state),
      CHART_TEST(a_rule_that_holds_shuts_out_only_the_any_rules_below_it),
      CHART_TEST(a_reason_is_the_rules_or_the_finishers_or_the_condition),
      CHART_TEST(a_polled_fact_fires_its_rule_in_a_sleeping_machine),
      CHART_TEST(stored_facts_belong_to_each_machine),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
