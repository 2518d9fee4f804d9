// Running a machine: the door that every transition goes through, the rules, and sleep.
//
// Sleep never changes what the rules do. Testing them also finds when the answer could next differ:
// at once if a polled fact was read, and otherwise when the time reaches a number that it was
// compared with.
#include "machine/machine.h"

#include "base/maths.h"

#include <string.h>

static size_t padded(size_t size) { return (size + 7) / 8 * 8; }

static uint8_t first_state(const lurk_chart *chart) {
  if (chart->start != LK_NO_STATE) return (uint8_t)chart->start;
  for (uint32_t i = 0; i < chart->states.count; i++)
    if (!lk_is_terminal(chart, i)) return (uint8_t)i;
  return 0;
}

static void rewind_machine(lurk_machine *m) {
  char *parts = (char *)(m + 1);
  memset(parts, 0, (size_t)((char *)m->notes->history - parts));
  *m = (lurk_machine){.chart = m->chart,
                      .moment = m->moment,
                      .slot = m->slot,
                      .state = first_state(m->chart),
                      .wanted = LK_NO_STATE,
                      .is_stirred = true,
                      .clock = m->clock,
                      .random = m->random,
                      .facts = m->facts,
                      .notes = m->notes};
}

lurk_status lk_make_machine(lurk_chart *chart, uint64_t seed, lurk_machine **machine) {
  if (chart->states.count == 0) return lk_refuse(chart->context, "the chart has no state");
  if (chart->machine_count == 0 && !lk_index_chart(chart)) return lk_out_of_memory(chart->context);
  size_t root = padded(chart->root.data_size), data = 0,
         facts = chart->facts.count * sizeof(double);
  for (uint32_t i = 0; i < chart->states.count; i++)
    data = LK_MAX(data, padded(chart->states.at[i].def.data_size));
  lurk_machine *m =
      lk_allocate(chart->context, 1, sizeof *m + root + data + facts + sizeof *m->notes);
  if (!m) return lk_out_of_memory(chart->context);
  char *parts = (char *)(m + 1);
  *m = (lurk_machine){.chart = chart,
                      .moment = {.machine = m,
                                 .world = chart->host ? chart->host->world : NULL,
                                 .data = data ? parts + root : NULL,
                                 .root_data = root ? parts : NULL},
                      .random = {seed},
                      .facts = (void *)(parts + root + data),
                      .notes = (void *)(parts + root + data + facts)};
  rewind_machine(m);
  chart->machine_count++;
  *machine = m;
  return LURK_OK;
}

void lk_renew_machine(lurk_machine *machine) {
  machine->moment.seconds = 0;
  machine->random = (lk_random){0};
  rewind_machine(machine);
}

void lk_copy_reason(char to[LURK_MAX_REASON + 1], const char *reason) {
  size_t length = 0;
  while (reason && length < LURK_MAX_REASON && reason[length]) length++;
  while (length > 0 && (reason[length] & 0xC0) == 0x80) length--;
  if (length > 0) memmove(to, reason, length);
  memset(to + length, 0, LURK_MAX_REASON + 1 - length);
}

lurk_transition lk_transition_of(const lurk_machine *machine, const lk_record *record) {
  const lk_state *states = machine->chart->states.at;
  lurk_transition transition = {states[record->from].name, states[record->to].name, record->time,
                                ""};
  memcpy(transition.reason, record->reason.text, sizeof transition.reason);
  return transition;
}

static double time_in_state(const lurk_machine *m) {
  return m->is_started ? lk_own_time(m) - m->entered_at : 0;
}

static lurk_moment moment_of(const lurk_machine *m, void *context) {
  lurk_moment now = m->moment;
  now.context = context;
  now.time = time_in_state(m);
  return now;
}

// False if the machine is not to go on.
static bool call(lurk_machine *m, lurk_state_fn *hook, const lurk_state_def *def) {
  if (hook) {
    lurk_moment now = moment_of(m, def->context);
    hook(&now);
  }
  return m->fate == LK_GOES_ON;
}

static const lurk_state_def *current(const lurk_machine *m) {
  return &m->chart->states.at[m->state].def;
}

// One moment serves for many facts.
static double read_in(const lurk_machine *m, lurk_moment *now, uint32_t fact) {
  if (fact == LK_FACT_TIME) return now->time;
  if (fact == LK_FACT_DONE) return m->is_done;
  const lurk_fact_def *def = &m->chart->facts.at[fact].def;
  if (!def->read) return m->facts[fact];
  now->context = def->context;
  return def->read(now);
}

double lk_read_fact(const lurk_machine *machine, uint32_t fact) {
  lurk_moment now = moment_of(machine, NULL);
  return read_in(machine, &now, fact);
}

// One test of the rules. Facts change nothing, so each is read once.
typedef struct inquiry {
  lurk_moment now;
  uint8_t standings[UINT8_MAX + 1]; // How each stands to 0, with IS_READ, or 0 until it is read.
  double values[UINT8_MAX + 1];
} inquiry;

enum { IS_READ = 8 };

// A value that is not a number passes no test.
static uint8_t standing_of(double value, double number) {
  return (uint8_t)((value < number) * LK_BELOW | (value == number) * LK_EQUAL |
                   (value > number) * LK_ABOVE);
}

static bool passes(lurk_machine *m, inquiry *asked, lk_term term) {
  if (!asked->standings[term.fact]) {
    const lurk_fact_def *def = &m->chart->facts.at[term.fact].def;
    if (def->read && def->polled) m->rules_due = 0;
    asked->values[term.fact] = read_in(m, &asked->now, term.fact);
    asked->standings[term.fact] = IS_READ | standing_of(asked->values[term.fact], 0);
  }
  if (term.number == 0 && term.fact != LK_FACT_TIME)
    return term.accepts & asked->standings[term.fact];
  double value = asked->values[term.fact];
  if (term.fact == LK_FACT_TIME && value * LK_NEARLY <= term.number) {
    m->rules_due = LK_MIN(m->rules_due, m->entered_at + term.number * LK_NEARLY);
    if (value >= term.number * LK_NEARLY) value = term.number;
  }
  return term.accepts & standing_of(value, term.number);
}

static bool is_met(lurk_machine *m, inquiry *asked, const lk_rule *rule) {
  for (uint32_t i = 0; i < rule->term_count; i++)
    if (!passes(m, asked, rule->terms[i])) return false;
  return true;
}

// Those for terminal states come first.
static const lk_rule *choose_rule(lurk_machine *m, bool only_terminal) {
  const lurk_chart *chart = m->chart;
  const lk_state *state = &chart->states.at[m->state];
  inquiry asked;
  asked.now = moment_of(m, NULL);
  memset(asked.standings, 0, sizeof asked.standings);
  bool is_held = false;
  m->rules_due = INFINITY;
  for (uint32_t i = state->first_exit; i < state->exit_end; i++) {
    const lk_rule *rule = &chart->rules.at[chart->exits.at[i]];
    if (only_terminal && !lk_is_terminal(chart, rule->to)) break;
    if ((is_held && rule->from.is_any) || !is_met(m, &asked, rule)) continue;
    if (rule->to != m->state) return rule;
    is_held = true;
  }
  return NULL;
}

static void enter(lurk_machine *m) {
  const lurk_state_def *def = current(m);
  if (def->data_size > 0) memset(m->moment.data, 0, def->data_size);
  memset(m->timers, 0, sizeof m->timers);
  m->entered_at = lk_own_time(m);
  m->update_due = m->rules_due = 0;
  m->is_done = false;
  m->is_entered = true;
  if (def->terminal) m->wanted = LK_NO_STATE;
  call(m, def->enter, def);
}

static void leave(lurk_machine *m) {
  if (!m->is_entered) return;
  m->is_entered = false;
  call(m, current(m)->exit, current(m));
}

// The one door.
static void pass(lurk_machine *m, uint8_t to, const char *reason) {
  lk_record record = {.time = lk_outer_time(m), .from = m->state, .to = to};
  lk_copy_reason(record.reason.text, reason);
  m->wanted = LK_NO_STATE;
  m->chain++;
  leave(m);
  if (m->fate != LK_GOES_ON) return;
  m->state = to;
  m->notes->history[m->notes->transition_count++ % LURK_HISTORY_LENGTH] = record;
  const lk_host *host = m->chart->host;
  if (host) {
    lurk_transition transition = lk_transition_of(m, &record);
    host->tell(host->world, m->slot, &transition);
  }
  enter(m);
}

static const char *reason_for(const lurk_machine *m, const lk_rule *rule) {
  if (!rule) return m->notes->wanted.text;
  if (rule->reason) return rule->reason;
  return rule->asks_done && m->is_done && m->notes->done.text[0] ? m->notes->done.text : rule->when;
}

static void cut_off(lurk_machine *m, uint32_t to) {
  if (!m->has_looped)
    lk_complain(m->chart->context,
                "a machine made %d transitions in a row, and was cut off between \"%s\" and \"%s\"",
                LURK_MAX_CHAIN, lk_state_name(m), m->chart->states.at[to].name);
  m->wanted = LK_NO_STATE;
  m->has_looped = true;
  m->rules_due = 0;
}

// For the host to tell of a transition. Without it, the machine tries again in the next step.
static bool make_room(lurk_machine *m) {
  const lk_host *host = m->chart->host;
  if (!host || host->make_room(host->world)) return true;
  m->is_stirred = true;
  return false;
}

// Makes transitions until none is due. False if the machine is not to go on.
static bool settle(lurk_machine *m, bool by_rules) {
  const lurk_chart *chart = m->chart;
  while (m->fate == LK_GOES_ON) {
    m->is_unsettled = false;
    if (m->wanted == m->state || lk_is_terminal(chart, m->state)) m->wanted = LK_NO_STATE;
    bool is_final = lk_is_terminal(chart, m->state) || lk_is_terminal(chart, m->wanted);
    if (is_final) m->rules_due = INFINITY;
    if (m->is_suspended && !is_final) return false;
    const lk_rule *rule = by_rules && !is_final ? choose_rule(m, m->wanted != LK_NO_STATE) : NULL;
    uint8_t to = rule ? rule->to : m->wanted;
    if (to == LK_NO_STATE) return !m->is_suspended;
    if (m->chain >= LURK_MAX_CHAIN && !lk_is_terminal(chart, to)) {
      cut_off(m, to);
      return true;
    }
    if (!make_room(m)) return false;
    pass(m, to, reason_for(m, rule));
  }
  return false;
}

// What was asked of it beforehand is a transition from the first state, like any other.
static void start(lurk_machine *m) {
  if (!make_room(m)) return;
  uint8_t asked = m->wanted;
  lk_reason reason = m->notes->wanted;
  m->wanted = LK_NO_STATE;
  m->is_started = true;
  m->entered_at = lk_own_time(m);
  if (!call(m, m->chart->root.enter, &m->chart->root)) return;
  if (m->wanted != LK_NO_STATE) m->state = m->wanted;
  m->wanted = asked;
  m->notes->wanted = reason;
  const lk_host *host = m->chart->host;
  if (host && current(m)->terminal)
    host->tell(host->world, m->slot, &(lurk_transition){.to = lk_state_name(m)});
  enter(m);
}

void lk_discard_machine(lurk_machine *machine) {
  machine->chart->machine_count--;
  lk_release(machine->chart->context, machine);
}

static void begin_hooks(lurk_machine *m, double seconds) {
  m->is_running = true;
  m->has_looped = false;
  m->chain = 0;
  m->moment.seconds = seconds;
  if (m->chart->host) m->chart->host->depth++;
}

static lurk_status end_hooks(lurk_machine *m) {
  lurk_chart *chart = m->chart;
  lurk_status status = m->has_looped ? LURK_ERROR_LIMIT : LURK_OK;
  if (m->fate != LK_GOES_ON) {
    leave(m);
    if (m->is_started) call(m, chart->root.exit, &chart->root);
  }
  if (chart->host) chart->host->depth--;
  m->is_running = false;
  m->moment.seconds = 0;
  if (m->fate == LK_ENDS) {
    lk_discard_machine(m);
    return status;
  }
  if (m->fate == LK_RESTARTS) rewind_machine(m);
  lk_reschedule(m);
  return status;
}

static void run(lurk_machine *m) {
  bool is_woken = m->is_stirred;
  m->is_stirred = false;
  if (!m->is_started && (!m->is_suspended || lk_is_terminal(m->chart, m->wanted))) start(m);
  if (m->fate != LK_GOES_ON || !m->is_started) return;
  if (!m->is_suspended && !call(m, m->chart->root.update, &m->chart->root)) return;
  double now = lk_own_time(m);
  for (uint32_t i = 0; i < LURK_TIMER_COUNT; i++) {
    if (m->timers[i] == 0 || m->timers[i] > now) continue;
    m->timers[i] = 0;
    is_woken = true;
  }
  if (is_woken || m->is_stirred) m->update_due = 0;
  if (!settle(m, true) || m->update_due > now) return;
  if (call(m, current(m)->update, current(m)) && m->is_unsettled) settle(m, true);
}

lurk_status lk_run_machine(lurk_machine *machine, double seconds) {
  begin_hooks(machine, seconds);
  run(machine);
  return end_hooks(machine);
}

lurk_status lk_serve_machine(lurk_machine **machine) {
  lurk_machine *m = *machine;
  begin_hooks(m, 0);
  if (!m->is_started) start(m);
  settle(m, false);
  *machine = m->fate == LK_ENDS ? NULL : m;
  return end_hooks(m);
}

void lk_close_machine(lurk_machine *machine, lk_fate fate) {
  machine->fate = (uint8_t)LK_MAX(machine->fate, fate);
  if (machine->is_running) return;
  begin_hooks(machine, 0);
  end_hooks(machine);
}

void lk_want_state(lurk_machine *machine, uint32_t state, const char *reason) {
  const lurk_chart *chart = machine->chart;
  // Between an exit and an enter, the current state is not yet known.
  bool is_fixed =
      machine->is_entered && (state == machine->state || lk_is_terminal(chart, machine->state));
  if (is_fixed || lk_is_terminal(chart, machine->wanted)) return;
  machine->wanted = (uint8_t)state;
  lk_copy_reason(machine->notes->wanted.text, reason);
  machine->is_unsettled = true;
  lk_reschedule(machine);
}

void lk_stir(lurk_machine *machine) {
  machine->is_stirred = true;
  lk_reschedule(machine);
}

double lk_due_time(const lurk_machine *machine) {
  const lurk_machine *m = machine;
  if (m->is_suspended) return lk_is_terminal(m->chart, m->wanted) ? 0 : INFINITY;
  if (m->is_stirred || m->wanted != LK_NO_STATE) return 0;
  bool has_update = current(m)->update || (m->chart->root.update && !current(m)->terminal);
  double due = has_update ? LK_MIN(m->rules_due, m->update_due) : m->rules_due;
  for (uint32_t i = 0; i < LURK_TIMER_COUNT; i++)
    if (m->timers[i] != 0) due = LK_MIN(due, m->timers[i]);
  return due + m->lost;
}

void lk_reschedule(lurk_machine *machine) {
  const lk_host *host = machine->chart->host;
  if (host && !machine->is_running)
    host->set_alarm(host->world, machine->slot, lk_due_time(machine));
}
