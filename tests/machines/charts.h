// One chart and one machine, with states that write down each hook that they run.
#ifndef LURK_TESTS_CHARTS_H
#define LURK_TESTS_CHARTS_H

#include "support.h"

// Each test starts with an empty chart, and fails if it leaks.
#define CHART_TEST(body)                                                                           \
  {                                                                                                \
#body, run_on_chart, NULL, NULL, &(test_case) { body, 0 }                                      \
  }
void run_on_chart(void **state);
void open_chart(void);
void close_chart(void);

#define assert_done(call) check_done(call, HERE)
#define assert_fails(call, status, words)                                                          \
  do {                                                                                             \
    assert_int_equal(call, status);                                                                \
    assert_contains(lurk_get_chart_error(chart), words);                                           \
  } while (0)
#define assert_wrong(call, words) assert_fails(call, LURK_ERROR_ARGUMENT, words)
#define assert_in(name) assert_string_equal(info().state, name)
#define assert_trace(text) assert_string_equal(take_trace(), text)

void check_done(lurk_status status, const char *file, int line);

// What a state does after it has written "+name", "~name" or "-name".
typedef struct script {
  const char *name;
  lurk_state_fn *enter, *update, *exit;
} script;

extern lurk_chart *chart;
extern lurk_machine *machine;

lurk_chart_def counted_chart(void);

// The def of a state that follows a script, which the test may fill in at any time.
lurk_state_def scripted(const char *name, script **lines);
script *add_state(const char *name);
script *add_terminal(const char *name);
script *add_root(void);

void sleep_for_ever(const lurk_moment *now); // A hook.

// Adds one for each letter.
void add_states(const char *letters);
void add_facts(const char *letters);

void add_rule(const char *from, const char *to, const char *when, int32_t priority);

// Makes the machine in place of any other, and forgets the trace.
void start(void);
void stop(void);

void advance(double seconds);
void request(const char *state);
void set_fact(const char *name, double value);
lurk_machine_info info(void);
lurk_transition latest(void);

// The hooks run since the last call, such as "-a +b ~b".
const char *take_trace(void);

#endif
