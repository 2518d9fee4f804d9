// The one door: requests, chains, terminal states, state data, the root and the history.
#include "charts.h"

static void ask(const lurk_moment *now, const char *state) {
  assert_done(lurk_request_state(now->machine, state, "asked"));
}
static void ask_a(const lurk_moment *now) { ask(now, "a"); }
static void ask_b(const lurk_moment *now) { ask(now, "b"); }
static void ask_c(const lurk_moment *now) { ask(now, "c"); }
static void ask_dead(const lurk_moment *now) { ask(now, "dead"); }

static void destroy_self(const lurk_moment *now) {
  assert_done(lurk_destroy_machine(now->machine));
  memset(now->data, 1, sizeof(double)); // Still the hook's to use.
  machine = NULL;
}

static void a_machine_starts_in_the_first_state_that_is_not_terminal(void) {
  add_terminal("dead");
  add_states("ab");
  assert_done(lurk_create_machine(chart, NULL, &machine));
  assert_trace("+a");
  assert_int_equal(info().transition_count, 0);
  stop();
  assert_trace("-a");
  assert_done(lurk_set_start(chart, "b"));
  start();
  assert_in("b");
}

static void a_transition_runs_exit_then_enter_and_is_recorded_once(void) {
  add_states("ab");
  start();
  advance(2);
  assert_done(lurk_request_state(machine, "b", "bored"));
  assert_trace("~a -a +b");
  assert_int_equal(info().transition_count, 1);
  assert_string_equal(latest().from, "a");
  assert_string_equal(latest().to, "b");
  assert_string_equal(latest().reason, "bored");
  assert_near(latest().time, 2, 0);
  assert_near(info().time, 0, 0);
}

static void a_request_for_the_current_state_does_nothing(void) {
  add_state("a")->update = ask_a;
  start();
  advance(1);
  request("a");
  assert_trace("~a");
  assert_near(info().time, 1, 0);
}

static void a_step_runs_the_root_then_due_transitions_then_the_state(void) {
  add_root()->update = ask_b;
  add_state("a");
  add_state("b")->update = ask_c;
  add_state("c");
  start();
  advance(1);
  assert_contains(take_trace(), "~root -a +b ~b -b +c");
}

static void a_request_from_enter_waits_until_it_returns(void) {
  add_state("a");
  add_state("b")->enter = ask_a;
  start();
  request("b");
  assert_trace("-a +b -b +a");
}

static void a_request_from_exit_follows_the_transition_under_way(void) {
  add_state("a")->exit = ask_c;
  add_states("bc");
  start();
  request("b");
  assert_trace("-a +b -b +c");
}

static void a_request_from_exit_for_the_next_state_does_not_restart_it(void) {
  add_state("a")->exit = ask_b;
  add_state("b");
  start();
  request("b");
  advance(1);
  assert_trace("-a +b ~b");
}

static void hooks_that_ask_for_each_other_hit_the_cap(void) {
  add_state("c")->update = ask_a;
  script *a = add_state("a");
  a->enter = ask_b;
  add_state("b")->enter = ask_a;
  start();
  assert_fails(lurk_step_machine(machine, 1), LURK_ERROR_LIMIT, "12");
  assert_int_equal(info().transition_count, LURK_MAX_CHAIN);
  assert_in("b");
  assert_contains(logged, "12");
  a->enter = NULL;
  advance(1);
  request("c");
  assert_in("c");
}

static void a_chain_of_exactly_the_cap_is_no_error(void) {
  add_states("abcdefghijklm");
  for (char c = 'a'; c < (char)'m'; c++)
    add_rule((char[]){c, 0}, (char[]){c + 1, 0}, "time >= 0", 0);
  start();
  advance(1);
  assert_in("m");
}

static void loop_then_die(const lurk_moment *now) {
  ask(now, info().transition_count == LURK_MAX_CHAIN ? "dead" : "a");
}

static void a_terminal_request_beats_the_cap(void) {
  add_state("c")->update = ask_a;
  add_state("a")->enter = ask_b;
  add_state("b")->enter = loop_then_die;
  add_terminal("dead");
  start();
  advance(1);
  assert_in("dead");
  assert_int_equal(info().transition_count, LURK_MAX_CHAIN + 1);
}

static void ask_b_then_c(const lurk_moment *now) { ask_b(now), ask_c(now); }
static void ask_b_then_a(const lurk_moment *now) { ask_b(now), ask_a(now); }
static void ask_dead_then_b(const lurk_moment *now) { ask_dead(now), ask_b(now); }

static void a_later_request_replaces_a_waiting_one_unless_that_is_terminal(void) {
  script *a = add_state("a");
  add_states("bc");
  add_terminal("dead");
  const struct {
    lurk_state_fn *update;
    const char *result;
  } cases[] = {{ask_b_then_c, "c"}, {ask_b_then_a, "b"}, {ask_dead_then_b, "dead"}};
  for (uint32_t i = 0; i < COUNT(cases); i++) {
    a->update = cases[i].update;
    start();
    advance(1);
    assert_in(cases[i].result);
    assert_int_equal(info().transition_count, 1);
  }
}

static void nothing_leaves_a_terminal_state(void) {
  add_state("a");
  script *dead = add_terminal("dead");
  dead->enter = dead->update = ask_a;
  add_terminal("gone");
  add_rule("any", "a", "time > 1", 9);
  start();
  request("dead");
  request("gone");
  advance(2);
  assert_trace("-a +dead ~dead");
  stop();
  assert_trace("-dead");
}

static void expect_clean_then_scribble(const lurk_moment *now) {
  assert_int_equal((uintptr_t)now->data % sizeof(double), 0);
  assert_true(is_zeroed(now->data, 3 * sizeof(double)));
  memset(now->data, 0xFF, 3 * sizeof(double));
  for (uint32_t i = 0; i < LURK_TIMER_COUNT; i++) {
    assert_near(lurk_get_timer(now->machine, i), 0, 0);
    assert_done(lurk_start_timer(now->machine, i, 5));
  }
}

static void scribble_on_the_way_out(const lurk_moment *now) {
  assert_int_equal(*(uint8_t *)now->data, 0xFF);
  assert_near(lurk_get_timer(now->machine, 3), 5, 1e-9);
  assert_done(lurk_finish_state(now->machine, NULL));
  assert_done(lurk_sleep(now->machine, LURK_FOREVER));
  ++*(double *)now->root_data;
}

static void data_timers_done_and_sleep_belong_to_the_state(void) {
  add_root();
  script *a = add_state("a"), *b = add_state("b");
  a->enter = b->enter = expect_clean_then_scribble;
  a->exit = b->exit = scribble_on_the_way_out;
  add_rule("b", "a", "done", 0);
  start();
  request("b");
  advance(0);
  assert_trace("-a +b ~root ~b");
  request("a");
  assert_near(*(double *)info().root_data, 2, 0);
}

static void the_root_surrounds_every_state_and_can_choose_the_first(void) {
  add_root()->enter = ask_b;
  add_states("ab");
  assert_done(lurk_create_machine(chart, NULL, &machine));
  assert_int_equal(info().transition_count, 0);
  stop();
  assert_trace("+root +b -b -root");
}

static void the_root_gathers_facts_for_states_that_have_no_update(void) {
  add_root();
  assert_done(lurk_add_state(chart, "a", NULL));
  start();
  advance(1);
  advance(1);
  assert_trace("~root ~root");
}

static void a_hook_may_destroy_its_own_machine(void) {
  add_root();
  script *a = add_state("a"), *b = add_state("b");
  a->update = destroy_self;
  start();
  advance(1);
  assert_trace("~root ~a -a -root");

  *a = (script){"a", NULL, NULL, destroy_self};
  start();
  request("b");
  assert_trace("-a -root");

  a->exit = NULL;
  b->enter = destroy_self;
  start();
  request("b");
  assert_trace("-a +b -b -root");
}

static void a_machine_that_destroys_itself_at_birth_is_not_handed_out(void) {
  add_state("a")->enter = destroy_self;
  lurk_machine *born = NULL;
  (void)lurk_create_machine(chart, NULL, &born);
  assert_null(born);
  assert_trace("+a -a");
}

static void step_self(const lurk_moment *now) {
  assert_int_equal(lurk_step_machine(now->machine, 1), LURK_ERROR_BUSY);
}

static void a_hook_may_not_step_its_own_machine(void) {
  script *a = add_state("a");
  a->enter = a->update = a->exit = step_self;
  start();
  advance(1);
  assert_trace("~a");
}

static void a_suspended_machine_stands_still_and_keeps_its_request(void) {
  add_states("ab");
  start();
  assert_done(lurk_start_timer(machine, 0, 1));
  assert_done(lurk_suspend_machine(machine, true));
  request("b");
  advance(5);
  assert_trace("");
  assert_true(info().suspended);
  assert_near(info().time, 0, 0);
  assert_near(lurk_get_timer(machine, 0), 1, 1e-9);
  assert_done(lurk_suspend_machine(machine, false));
  advance(1);
  assert_trace("-a +b ~b");
}

static void a_suspended_machine_still_enters_a_terminal_state(void) {
  add_state("a");
  add_terminal("dead");
  start();
  assert_done(lurk_suspend_machine(machine, true));
  request("dead");
  advance(1);
  assert_trace("-a +dead");
}

static void the_history_keeps_the_latest_and_cuts_reasons_between_characters(void) {
  add_states("ab");
  start();
  for (int i = 1; i <= 21; i++) {
    advance(1);
    request(i % 2 ? "b" : "a");
  }
  lurk_transition history[2 * LURK_HISTORY_LENGTH];
  uint32_t count = 0;
  assert_done(lurk_get_history(machine, history, COUNT(history), &count));
  assert_int_equal(count, LURK_HISTORY_LENGTH);
  for (uint32_t i = 0; i < count; i++) assert_near(history[i].time, 21 - i, 0);
  assert_int_equal(info().transition_count, 21);

  char reason[101] = "";
  for (int i = 0; i < 100; i++) reason[i] = i % 2 ? '\xA9' : '\xC3';
  assert_done(lurk_request_state(machine, "a", reason));
  assert_int_equal(strlen(latest().reason), LURK_MAX_REASON - 1);
}

static void expect_moment(const lurk_moment *now) {
  assert_ptr_equal(now->machine, machine);
  assert_null(now->world);
  assert_int_equal(now->actor | now->kind, LURK_NONE);
  assert_int_equal(now->user, 77);
  assert_near(now->seconds, 0.25, 0);
  assert_near(now->time, info().time, 0);
}

static void expect_no_step(const lurk_moment *now) { assert_near(now->seconds, 0, 0); }

static void a_hook_is_told_its_machine_and_the_time(void) {
  script *a = add_state("a");
  a->update = expect_moment;
  a->enter = a->exit = expect_no_step;
  lurk_machine_def def = lurk_default_machine();
  def.user = 77;
  assert_done(lurk_create_machine(chart, &def, &machine));
  advance(0.25);
  advance(0.25);
  assert_trace("+a ~a ~a");
  assert_near(info().time, 0.5, 0);
}

static void a_state_can_be_shared_and_swapped_and_keeps_its_rules(void) {
  add_states("ab");
  add_rule("a", "b", "time >= 1", 0);
  script *lines = NULL;
  lurk_state_def def = scripted("new", &lines), found = lurk_default_state();
  def.data_size = 4096;
  assert_done(lurk_swap_state(chart, "b", &def));
  assert_done(lurk_find_state(chart, "b", &found));
  assert_memory_equal(&found, &def, sizeof def);
  assert_done(lurk_add_state(chart, "c", &found));
  start();
  advance(1);
  assert_true(is_zeroed(info().data, 4096));
  request("c");
  assert_trace("-a +new ~new -new +new");
}

static void each_machine_has_its_own_random_stream(void) {
  add_state("a");
  lurk_machine *others[2];
  lurk_machine_def def = lurk_default_machine();
  assert_done(lurk_create_machine(chart, &def, &others[0]));
  def.seed++;
  assert_done(lurk_create_machine(chart, &def, &others[1]));
  start();
  double sum = 0;
  for (int i = 0; i < 4000; i++) {
    double value = lurk_random(machine);
    assert_true(value >= 0 && value < 1);
    assert_true(value == lurk_random(others[0]) && value != lurk_random(others[1]));
    sum += value;
  }
  assert_near(sum / 4000, 0.5, 0.02); // Four standard errors.
  assert_done(lurk_destroy_machine(others[0]));
  assert_done(lurk_destroy_machine(others[1]));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CHART_TEST(a_machine_starts_in_the_first_state_that_is_not_terminal),
      CHART_TEST(a_transition_runs_exit_then_enter_and_is_recorded_once),
      CHART_TEST(a_request_for_the_current_state_does_nothing),
      CHART_TEST(a_step_runs_the_root_then_due_transitions_then_the_state),
      CHART_TEST(a_request_from_enter_waits_until_it_returns),
      CHART_TEST(a_request_from_exit_follows_the_transition_under_way),
      CHART_TEST(a_request_from_exit_for_the_next_state_does_not_restart_it),
      CHART_TEST(hooks_that_ask_for_each_other_hit_the_cap),
      CHART_TEST(a_chain_of_exactly_the_cap_is_no_error),
      CHART_TEST(a_terminal_request_beats_the_cap),
      CHART_TEST(a_later_request_replaces_a_waiting_one_unless_that_is_terminal),
      CHART_TEST(nothing_leaves_a_terminal_state),
      CHART_TEST(data_timers_done_and_sleep_belong_to_the_state),
      CHART_TEST(the_root_surrounds_every_state_and_can_choose_the_first),
      CHART_TEST(the_root_gathers_facts_for_states_that_have_no_update),
      CHART_TEST(a_hook_may_destroy_its_own_machine),
      CHART_TEST(a_machine_that_destroys_itself_at_birth_is_not_handed_out),
      CHART_TEST(a_hook_may_not_step_its_own_machine),
      CHART_TEST(a_suspended_machine_stands_still_and_keeps_its_request),
      CHART_TEST(a_suspended_machine_still_enters_a_terminal_state),
      CHART_TEST(the_history_keeps_the_latest_and_cuts_reasons_between_characters),
      CHART_TEST(a_hook_is_told_its_machine_and_the_time),
      CHART_TEST(a_state_can_be_shared_and_swapped_and_keeps_its_rules),
      CHART_TEST(each_machine_has_its_own_random_stream),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
