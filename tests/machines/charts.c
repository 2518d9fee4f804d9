#include "charts.h"

lurk_chart *chart;
lurk_machine *machine;

static script scripts[LURK_MAX_STATES];
static uint32_t script_count;
static char trace[2048];

lurk_chart_def counted_chart(void) {
  lurk_world_def counting = world_def();
  lurk_chart_def def = lurk_default_chart();
  def.allocate = counting.allocate;
  def.release = counting.release;
  def.log = counting.log;
  def.context = counting.context;
  return def;
}

void open_chart(void) {
  heap = (heap_record){0};
  script_count = 0;
  trace[0] = logged[0] = '\0';
  machine = NULL;
  lurk_chart_def def = counted_chart();
  assert_done(lurk_create_chart(&def, &chart, NULL));
}

void close_chart(void) {
  stop();
  assert_done(lurk_destroy_chart(chart));
  assert_int_equal(heap.live_bytes, 0);
}

void run_on_chart(void **state) {
  const test_case *test = *state;
  open_chart();
  test->body();
  close_chart();
}

void check_done(lurk_status status, const char *file, int line) {
  if (status == LURK_OK) return;
  print_error("Status %d: %s\n", (int)status, lurk_get_chart_error(chart));
  _fail(file, line);
}

static void perform(const lurk_moment *now, char mark, lurk_state_fn *action) {
  const script *lines = now->context;
  size_t used = strlen(trace);
  (void)snprintf(trace + used, sizeof trace - used, "%s%c%s", used ? " " : "", mark, lines->name);
  if (action) action(now);
}

static void on_enter(const lurk_moment *now) { perform(now, '+', ((script *)now->context)->enter); }
static void on_update(const lurk_moment *now) {
  perform(now, '~', ((script *)now->context)->update);
}
static void on_exit_state(const lurk_moment *now) {
  perform(now, '-', ((script *)now->context)->exit);
}

lurk_state_def scripted(const char *name, script **lines) {
  *lines = &scripts[script_count++];
  **lines = (script){.name = name};
  lurk_state_def def = lurk_default_state();
  def.enter = on_enter;
  def.update = on_update;
  def.exit = on_exit_state;
  def.context = *lines;
  def.data_size = 3 * sizeof(double);
  return def;
}

static script *add_scripted(const char *name, bool terminal) {
  script *lines = NULL;
  lurk_state_def def = scripted(name, &lines);
  def.terminal = terminal;
  assert_done(lurk_add_state(chart, name, &def));
  return lines;
}

script *add_state(const char *name) { return add_scripted(name, false); }
script *add_terminal(const char *name) { return add_scripted(name, true); }

script *add_root(void) {
  script *lines = NULL;
  lurk_state_def def = scripted("root", &lines);
  assert_done(lurk_set_root(chart, &def));
  return lines;
}

static const char *name_of(char letter) {
  static char names[26][2];
  names[letter - 'a'][0] = letter;
  return names[letter - 'a'];
}

void add_states(const char *letters) {
  for (; *letters; letters++) add_state(name_of(*letters));
}

void add_facts(const char *letters) {
  lurk_fact_def def = lurk_default_fact();
  for (; *letters; letters++) assert_done(lurk_add_fact(chart, name_of(*letters), &def));
}

void sleep_for_ever(const lurk_moment *now) { assert_done(lurk_sleep(now->machine, LURK_FOREVER)); }

void add_rule(const char *from, const char *to, const char *when, int32_t priority) {
  assert_done(lurk_add_rule(chart, from, to, when, priority, NULL));
}

void stop(void) {
  assert_done(lurk_destroy_machine(machine));
  machine = NULL;
}

void start(void) {
  stop();
  assert_done(lurk_create_machine(chart, NULL, &machine));
  trace[0] = '\0';
}

void advance(double seconds) { assert_done(lurk_step_machine(machine, seconds)); }
void request(const char *state) { assert_done(lurk_request_state(machine, state, NULL)); }
void set_fact(const char *name, double value) { assert_done(lurk_set_fact(machine, name, value)); }

lurk_machine_info info(void) {
  lurk_machine_info result;
  assert_done(lurk_get_machine(machine, &result));
  return result;
}

lurk_transition latest(void) {
  lurk_transition transition;
  uint32_t count = 0;
  assert_done(lurk_get_history(machine, &transition, 1, &count));
  assert_true(count > 0);
  return transition;
}

const char *take_trace(void) {
  static char taken[sizeof trace];
  memcpy(taken, trace, sizeof trace);
  trace[0] = '\0';
  return taken;
}
