// What holds for any chart, whatever its hooks and its host do.
#include "charts.h"

enum { STATES = 6, ROOT = STATES, FACTS = 3, STEPS = 120 };

static const char *const names[] = {"a", "b", "c", "d", "e", "f"};
static const char *const facts[] = {"x", "y", "z"};
static int indices[] = {0, 1, 2, 3, 4, 5, ROOT};
static bool terminal[STATES];

static struct {
  int inside; // The state that has been entered and not left, or -1.
  bool in_root, in_hook, ended, destroyed;
  int entries;
} seen;
static int endings, cuts, destructions;

static void add_random_rule(void) {
  static const char *const terms[] = {
      "x",           "not x",       "y > 0",        "y == 2",      "not z",      "z",
      "done",        "not done",    "time > 0",     "time >= 0.3", "time > 0.5", "time < 0.4",
      "time <= 0.1", "time == 0.2", "time != 0.25", "time",        "not time"};
  char from[32], when[64];
  const char *first = names[random_int(0, STATES - 1)];
  (void)snprintf(from, sizeof from, "%s%s", one_in(4) ? "any but " : "", first);
  if (one_in(5)) strcpy(from, "any"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
  int length = snprintf(when, sizeof when, "%s", terms[random_int(0, COUNT(terms) - 1)]);
  for (int more = random_int(0, 2); more > 0; more--)
    length += snprintf(when + length, sizeof when - (size_t)length, " and %s",
                       terms[random_int(0, COUNT(terms) - 1)]);
  const char *to = names[random_int(0, STATES - 1)];
  // A rule that could never fire may be refused.
  (void)lurk_add_rule(chart, from, to, when, random_int(-1, 1), NULL);
}

static void make_random_chart(uint64_t seed, lurk_state_def def) {
  close_chart();
  open_chart();
  seed_random(seed);
  for (int i = 0; i < STATES; i++) {
    def.context = &indices[i];
    def.terminal = terminal[i] = i > 3 && one_in(4);
    def.data_size = (uint32_t)random_int(1, 40);
    assert_done(lurk_add_state(chart, names[i], &def));
  }
  add_facts("xyz");
  for (int i = random_int(0, 10); i > 0; i--) add_random_rule();
}

// Inside a hook or out of one, only the cap may fail a call.
static void check_status(lurk_status status) {
  cuts += status == LURK_ERROR_LIMIT;
  if (status != LURK_ERROR_LIMIT) assert_done(status);
}

static void meddle(lurk_machine *subject) {
  int choice = random_int(0, 11);
  if (choice < 4)
    check_status(lurk_request_state(subject, names[random_int(0, STATES - 1)], "whim"));
  if (choice == 4) check_status(lurk_finish_state(subject, NULL));
  if (choice == 5) check_status(lurk_suspend_machine(subject, one_in(4)));
  if (choice == 6) check_status(lurk_sleep(subject, random_int(0, 9) * 0.1));
  if (choice == 7) check_status(lurk_start_timer(subject, 0, random_int(0, 9) * 0.1));
  if (choice == 8)
    check_status(lurk_set_fact(subject, facts[random_int(0, FACTS - 1)], random_int(0, 2)));
  if (choice == 9 && one_in(30)) {
    seen.destroyed = true;
    assert_done(lurk_destroy_machine(subject));
  }
}

static void meddle_in_hook(const lurk_moment *now) {
  assert_false(seen.in_hook);
  seen.in_hook = true;
  for (int i = random_int(0, 2); i > 0; i--) meddle(now->machine);
  seen.in_hook = false;
}

static void wild_enter(const lurk_moment *now) {
  int index = *(int *)now->context;
  assert_int_equal(seen.inside, -1);
  assert_int_equal(seen.in_root, index != ROOT);
  assert_false(seen.ended || seen.destroyed);
  seen.in_root = true;
  if (index != ROOT) {
    assert_int_equal((*(uint8_t *)now->data)++, 0);
    assert_in_range(++seen.entries, 1, LURK_MAX_CHAIN + 1 + terminal[index]);
    seen.inside = index;
    seen.ended = terminal[index];
  }
  meddle_in_hook(now);
}

static void wild_update(const lurk_moment *now) {
  int index = *(int *)now->context;
  assert_true(index == ROOT || index == seen.inside);
  assert_false(seen.destroyed);
  meddle_in_hook(now);
}

static void wild_exit(const lurk_moment *now) {
  int index = *(int *)now->context;
  assert_true(seen.in_root);
  assert_int_equal(seen.inside, index == ROOT ? -1 : index);
  assert_true(seen.destroyed || !seen.ended);
  seen.inside = -1;
  seen.in_root = index != ROOT;
  meddle_in_hook(now);
}

static void every_enter_has_one_exit_and_nothing_leaves_a_terminal_state(void) {
  lurk_state_def def = lurk_default_state();
  def.enter = wild_enter;
  def.update = wild_update;
  def.exit = wild_exit;
  def.context = &indices[ROOT];
  for (uint64_t seed = 1; seed <= 3000; seed++) {
    make_random_chart(seed, def);
    assert_done(lurk_set_root(chart, &def));
    memset(&seen, 0, sizeof seen);
    seen.inside = -1;
    lurk_machine *subject = NULL;
    (void)lurk_create_machine(chart, NULL, &subject);
    for (int i = 0; i < STEPS && subject && !seen.destroyed; i++) {
      seen.entries = 1;
      if (one_in(2))
        meddle(subject);
      else
        check_status(lurk_step_machine(subject, random_int(0, 3) * 0.05));
    }
    endings += seen.ended;
    destructions += seen.destroyed;
    bool alive = !seen.destroyed;
    seen.destroyed = true;
    if (alive) assert_done(lurk_destroy_machine(subject));
    assert_int_equal(seen.inside, -1);
    assert_false(seen.in_root);
  }
  assert_true(endings > 100 && cuts > 100 && destructions > 100);
}

static uint64_t updates[2];

static void set_the_bell(const lurk_moment *now) {
  assert_done(lurk_start_timer(now->machine, 1, floor(lurk_random(now->machine) * 8) * 0.1));
}

// Acts once, on the bell, so that being woken for nothing changes nothing.
static void doze(const lurk_moment *now) {
  uint8_t *rung = now->data;
  updates[now->user]++;
  if (!*rung && lurk_get_timer(now->machine, 1) == 0) {
    *rung = 1;
    int choice = (int)(lurk_random(now->machine) * 3 * STATES);
    if (choice < STATES)
      assert_done(lurk_request_state(now->machine, names[choice], "bell"));
    else if (choice % 2)
      assert_done(lurk_finish_state(now->machine, "bell"));
    else
      assert_done(lurk_set_fact(now->machine, "z", choice % 4));
  }
  assert_done(lurk_sleep(now->machine, LURK_FOREVER));
}

static void require_same_history(lurk_machine *const *pair, uint64_t seed) {
  lurk_transition last[2] = {0};
  lurk_machine_info infos[2];
  for (int i = 0; i < 2; i++) {
    assert_done(lurk_get_machine(pair[i], &infos[i]));
    assert_done(lurk_get_history(pair[i], &last[i], 1, &(uint32_t){0}));
  }
  if (infos[0].transition_count != infos[1].transition_count || infos[0].state != infos[1].state ||
      last[0].time != last[1].time || strcmp(last[0].reason, last[1].reason) != 0)
    fail_msg("Seed %d: the sleeper is in %s (%s at %g), the other in %s (%s at %g)", (int)seed,
             infos[0].state, last[0].reason, last[0].time, infos[1].state, last[1].reason,
             last[1].time);
}

static void a_sleeper_makes_the_transitions_of_one_that_is_woken_in_every_step(void) {
  lurk_state_def def = lurk_default_state();
  def.enter = set_the_bell;
  def.update = doze;
  for (uint64_t seed = 1; seed <= 3000; seed++) {
    make_random_chart(seed, def);
    lurk_machine *pair[2] = {NULL, NULL};
    lurk_machine_def which = lurk_default_machine();
    which.seed = (uint32_t)seed;
    for (; which.user < 2; which.user++)
      assert_done(lurk_create_machine(chart, &which, &pair[which.user]));
    for (int i = 0; i < STEPS; i++) {
      double seconds = seed % 2 ? 0.05 : random_int(0, 9) * 0.01;
      int fact = random_int(0, 10 * FACTS), value = random_int(0, 2);
      for (int k = 0; k < 2 && fact < FACTS; k++)
        assert_done(lurk_set_fact(pair[k], facts[fact], value));
      assert_done(lurk_wake(pair[1]));
      assert_int_equal(lurk_step_machine(pair[0], seconds), lurk_step_machine(pair[1], seconds));
      require_same_history(pair, seed);
    }
    for (int k = 0; k < 2; k++) assert_done(lurk_destroy_machine(pair[k]));
  }
  assert_true(updates[0] < updates[1] / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CHART_TEST(every_enter_has_one_exit_and_nothing_leaves_a_terminal_state),
      CHART_TEST(a_sleeper_makes_the_transitions_of_one_that_is_woken_in_every_step),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
