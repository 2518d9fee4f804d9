// The public calls on a machine.
#include "base/fields.h"
#include "base/maths.h"
#include "machine/machine.h"

#define NEED_MACHINE(machine)                                                                      \
  do {                                                                                             \
    if (!(machine)) return LURK_ERROR_ARGUMENT;                                                    \
  } while (0)

static lk_context *context_of(const lurk_machine *machine) { return machine->chart->context; }

static lurk_status check_hostless(const lurk_chart *chart, const char *call) {
  if (!chart->host) return LURK_OK;
  return lk_refuse(chart->context, "%s is not for a kind's chart, whose world runs its machines",
                   call);
}

lurk_status lurk_create_machine(lurk_chart *chart, const lurk_machine_def *def,
                                lurk_machine **machine) {
  if (machine) *machine = NULL;
  if (!chart) return LURK_ERROR_ARGUMENT;
  lurk_machine_def whole = lurk_default_machine();
  LK_TRY(lk_check_given(chart->context, "machine", machine));
  LK_TRY(check_hostless(chart, "lurk_create_machine"));
  if (def) LK_TRY(lk_read_def((lk_def_reader){chart->context, 1}, LURK_DEF_MACHINE, def, &whole));
  LK_TRY(lk_make_machine(chart, whole.seed, machine));
  (*machine)->moment.user = whole.user;
  // A chain that is cut off here leaves its message, but the machine is made.
  lk_serve_machine(machine);
  return LURK_OK;
}

lurk_status lurk_destroy_machine(lurk_machine *machine) {
  if (!machine) return LURK_OK;
  LK_TRY(check_hostless(machine->chart, "lurk_destroy_machine"));
  lk_close_machine(machine, LK_ENDS);
  return LURK_OK;
}

lurk_status lurk_step_machine(lurk_machine *machine, double seconds) {
  NEED_MACHINE(machine);
  LK_TRY(check_hostless(machine->chart, "lurk_step_machine"));
  LK_TRY(lk_check_number(context_of(machine), "seconds", seconds, 0, LK_LONGEST_STEP));
  if (machine->is_running)
    return lk_fail(context_of(machine), LURK_ERROR_BUSY,
                   "lurk_step_machine cannot be called from inside the machine's own hook");
  machine->clock += seconds;
  return lk_due_time(machine) <= machine->clock ? lk_run_machine(machine, seconds) : LURK_OK;
}

lurk_status lurk_request_state(lurk_machine *machine, const char *state, const char *reason) {
  NEED_MACHINE(machine);
  uint32_t index;
  LK_TRY(lk_check_given(context_of(machine), "state", state));
  LK_TRY(lk_find_state(machine->chart, lk_word_of(state), &index));
  lk_want_state(machine, index, reason ? reason : "requested");
  return machine->is_running || machine->chart->host ? LURK_OK : lk_serve_machine(&machine);
}

lurk_status lurk_finish_state(lurk_machine *machine, const char *reason) {
  NEED_MACHINE(machine);
  if (machine->is_done) return LURK_OK;
  lk_copy_reason(machine->notes->done.text, reason);
  machine->is_done = machine->is_unsettled = true;
  lk_stir(machine);
  return LURK_OK;
}

static lurk_status find_fact(lurk_machine *machine, const char *fact, uint32_t *index) {
  NEED_MACHINE(machine);
  LK_TRY(lk_check_given(context_of(machine), "fact", fact));
  return lk_find_fact(machine->chart, lk_word_of(fact), index);
}

lurk_status lurk_set_fact(lurk_machine *machine, const char *fact, double value) {
  uint32_t index;
  LK_TRY(find_fact(machine, fact, &index));
  LK_TRY(lk_check_number(context_of(machine), "value", value, -DBL_MAX, DBL_MAX));
  if (!lk_is_stored(machine->chart, index))
    return lk_refuse(context_of(machine), "the fact \"%s\" is worked out, and cannot be set", fact);
  if (machine->facts[index] == value) return LURK_OK;
  machine->facts[index] = value;
  machine->is_unsettled = true;
  lk_stir(machine);
  return LURK_OK;
}

lurk_status lurk_get_fact(lurk_machine *machine, const char *fact, double *value) {
  uint32_t index;
  LK_TRY(find_fact(machine, fact, &index));
  LK_TRY(lk_check_given(context_of(machine), "value", value));
  *value = lk_read_fact(machine, index);
  return LURK_OK;
}

static lurk_status find_end(lurk_machine *machine, double seconds, double *end) {
  LK_TRY(lk_check_number(context_of(machine), "seconds", seconds, 0, INFINITY));
  *end = lk_own_time(machine) + seconds * LK_NEARLY;
  return LURK_OK;
}

lurk_status lurk_start_timer(lurk_machine *machine, uint32_t timer, double seconds) {
  NEED_MACHINE(machine);
  LK_TRY(lk_check_number(context_of(machine), "timer", timer, 0, LURK_TIMER_COUNT - 1));
  LK_TRY(find_end(machine, seconds, &machine->timers[timer]));
  machine->graces[timer] = (float)(LK_MIN(seconds, LURK_FOREVER) * (1 - LK_NEARLY));
  machine->is_stirred |= seconds == 0;
  lk_reschedule(machine);
  return LURK_OK;
}

double lurk_get_timer(const lurk_machine *machine, uint32_t timer) {
  if (!machine || timer >= LURK_TIMER_COUNT) return 0;
  double left = machine->timers[timer] - lk_own_time(machine);
  return left > 0 ? left + machine->graces[timer] : 0;
}

lurk_status lurk_sleep(lurk_machine *machine, double seconds) {
  NEED_MACHINE(machine);
  LK_TRY(find_end(machine, seconds, &machine->update_due));
  lk_reschedule(machine);
  return LURK_OK;
}

lurk_status lurk_wake(lurk_machine *machine) {
  NEED_MACHINE(machine);
  lk_stir(machine);
  return LURK_OK;
}

lurk_status lurk_suspend_machine(lurk_machine *machine, bool suspended) {
  NEED_MACHINE(machine);
  if (suspended == machine->is_suspended) return LURK_OK;
  if (suspended)
    machine->frozen_at = lk_own_time(machine);
  else
    machine->lost = lk_outer_time(machine) - machine->frozen_at;
  machine->is_suspended = suspended;
  const lk_host *host = machine->chart->host;
  if (host && suspended) host->suspend(host->world, machine->slot);
  lk_stir(machine);
  return LURK_OK;
}

double lurk_random(lurk_machine *machine) {
  return machine ? lk_random_share(&machine->random) : 0;
}

lurk_status lurk_get_machine_sized(lurk_machine *machine, lurk_machine_info *info, size_t size) {
  NEED_MACHINE(machine);
  LK_TRY(lk_check_given(context_of(machine), "info", info));
  lurk_machine_info whole = {.chart = machine->chart,
                             .state = lk_state_name(machine),
                             .data = machine->moment.data,
                             .root_data = machine->moment.root_data,
                             .user = machine->moment.user,
                             .transition_count = machine->notes->transition_count,
                             .time = lk_read_fact(machine, LK_FACT_TIME),
                             .asleep = !machine->is_suspended &&
                                       lk_due_time(machine) > lk_outer_time(machine),
                             .suspended = machine->is_suspended};
  lk_copy_result(info, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_history_sized(lurk_machine *machine, lurk_transition *transitions,
                                   uint32_t capacity, uint32_t *count, size_t size) {
  NEED_MACHINE(machine);
  LK_TRY(lk_check_buffer(context_of(machine), transitions, capacity, count));
  const lk_notes *notes = machine->notes;
  *count = (uint32_t)LK_MIN(notes->transition_count, LURK_HISTORY_LENGTH);
  for (uint32_t i = 0; i < LK_MIN(*count, capacity); i++) {
    uint64_t number = notes->transition_count - 1 - i;
    lurk_transition whole =
        lk_transition_of(machine, &notes->history[number % LURK_HISTORY_LENGTH]);
    lk_copy_result((char *)transitions + i * size, size, &whole, sizeof whole);
  }
  return LURK_OK;
}
