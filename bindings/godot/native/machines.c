// Charts and machines, and Callables as their states.
#include "results.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The context of one state of one chart.
typedef struct state_hook {
  struct state_hook *next;
  core *core;
  const lurk_chart *chart;
  gd_variant callable;
  char name[LURK_MAX_NAME + 1];
} state_hook;

typedef lurk_status put_state_fn(lurk_chart *chart, const char *name, const lurk_state_def *def);

static const member transition_members[] = {
    MEMBER(lurk_transition, from),
    MEMBER(lurk_transition, to),
    MEMBER(lurk_transition, time),
    MEMBER(lurk_transition, reason),
    {0},
};

static const member machine_info_members[] = {
    MEMBER(lurk_machine_info, state),
    MEMBER(lurk_machine_info, user),
    MEMBER(lurk_machine_info, transition_count),
    MEMBER(lurk_machine_info, time),
    FLAG(lurk_machine_info, asleep),
    FLAG(lurk_machine_info, suspended),
    {0},
};

// The Callable may remove the kind, and this hook with it.
static void run_hook(const lurk_moment *now, int phase) {
  const state_hook *hook = now->context;
  core *self = hook->core;
  if (self->is_closing || !gd_can_call(&hook->callable)) return;
  gd_variant arguments[] = {gd_int((int64_t)now->actor), gd_string(hook->name), gd_int(phase),
                            gd_float(now->seconds)};
  gd_variant answer;
  if (!gd_invoke(&hook->callable, arguments, 4, &answer))
    report(self, "state", "its hook must take an actor, a state, a phase and seconds");
  gd_drop(&answer);
}

static void enter_state(const lurk_moment *now) { run_hook(now, PHASE_ENTER); }
static void update_state(const lurk_moment *now) { run_hook(now, PHASE_UPDATE); }
static void exit_state(const lurk_moment *now) { run_hook(now, PHASE_EXIT); }

static void free_hooks(state_hook *hook) {
  while (hook) {
    state_hook *next = hook->next;
    gd_drop(&hook->callable);
    free(hook);
    hook = next;
  }
}

void release_state_hooks(core *self) { free_hooks(self->state_hooks); }

// Dropping a Callable can run a script, so the hooks leave the list before any is freed.
static state_hook *unlink_hooks(core *self, const lurk_chart *chart, const char *name) {
  state_hook *unlinked = NULL, **link = &self->state_hooks;
  while (*link) {
    state_hook *hook = *link;
    if (hook->chart == chart && (!name || strcmp(hook->name, name) == 0)) {
      *link = hook->next;
      hook->next = unlinked;
      unlinked = hook;
    } else {
      link = &hook->next;
    }
  }
  return unlinked;
}

void drop_state_hooks(core *self, const lurk_chart *chart) {
  free_hooks(unlink_hooks(self, chart, NULL));
}

static lurk_status put_hooked_state(call *c, put_state_fn *put, lurk_chart *chart, const char *name,
                                    lurk_state_def def, const gd_variant *callable) {
  state_hook *hook = NULL;
  if (callable) {
    hook = calloc(1, sizeof *hook);
    if (!hook) return out_of_memory(c);
    def.enter = enter_state;
    def.update = update_state;
    def.exit = exit_state;
    def.context = hook;
  }
  lurk_status status = put(chart, name, &def);
  if (status != LURK_OK) {
    free(hook);
    return status;
  }
  state_hook *replaced = unlink_hooks(c->core, chart, name);
  if (hook) {
    *hook = (state_hook){c->core->state_hooks, c->core, chart, gd_wrap(GD(NIL), callable), ""};
    snprintf(hook->name, sizeof hook->name, "%s", name);
    c->core->state_hooks = hook;
  }
  free_hooks(replaced);
  return LURK_OK;
}

static lurk_status put_state(call *c, put_state_fn *put) {
  lurk_state_def def = lurk_default_state();
  TRY(read_def(c, LURK_DEF_STATE, c->in[2].variant, &def));
  gd_variant key = gd_string("hook"), callable = gd_get(c->in[2].variant, &key);
  gd_type type = gd_type_of(&callable);
  lurk_status status = type != GD(NIL) && type != GD(CALLABLE)
                           ? wrong_type(c, "hook", "a Callable", &callable)
                           : put_hooked_state(c, put, c->in[0].chart, c->in[1].text, def,
                                              gd_can_call(&callable) ? &callable : NULL);
  gd_drop(&key);
  gd_drop(&callable);
  return status;
}

static lurk_status add_state(call *c) { return put_state(c, lurk_add_state); }
static lurk_status swap_state(call *c) { return put_state(c, lurk_swap_state); }

static lurk_status create_chart(call *c) {
  if (c->world || c->core->chart) return refuse(c, "this core has a world or a chart already");
  lurk_message error;
  if (lurk_create_chart(NULL, &c->core->chart, &error) == LURK_OK) return LURK_OK;
  return refuse(c, "%s", error.text);
}

static lurk_status add_fact(call *c) {
  lurk_fact_def def = lurk_default_fact();
  return lurk_add_fact(c->in[0].chart, c->in[1].text, &def);
}

static lurk_status get_state_name(call *c) {
  c->out.text = lurk_get_state_name(c->in[0].chart, c->in[1].count);
  return LURK_OK;
}

static lurk_status create_machine(call *c) {
  core *self = c->core;
  if (!self->chart) return refuse(c, "there is no chart: call create_chart first");
  if (self->machine) return refuse(c, "this core has a machine already");
  return lurk_create_machine(self->chart, c->in[0].def, &self->machine);
}

static lurk_status get_timer(call *c) {
  c->out.number = lurk_get_timer(c->in[0].machine, c->in[1].count);
  return LURK_OK;
}

static lurk_status get_machine(call *c) {
  lurk_machine_info info;
  TRY(lurk_get_machine(c->in[0].machine, &info));
  return give_struct(c, machine_info_members, &info);
}

static lurk_status get_history(call *c) {
  list found = {.size = sizeof(lurk_transition)};
  while (make_room(c, &found)) found.status = lurk_get_history(c->in[0].machine, ROOM(found));
  return give_structs(c, transition_members, &found);
}

// As FORWARD, but with no world.
#define PASS(name, ...)                                                                            \
  static lurk_status name(call *c) { return lurk_##name(__VA_ARGS__); }

PASS(set_start, c->in[0].chart, c->in[1].text)
PASS(add_rule, c->in[0].chart, c->in[1].text, c->in[2].text, c->in[3].text, c->in[4].integer,
     c->in[5].text)
PASS(remove_rules, c->in[0].chart, c->in[1].text, c->in[2].text)
PASS(step_machine, c->in[0].machine, c->in[1].number)
PASS(request_state, c->in[0].machine, c->in[1].text, c->in[2].text)
PASS(finish_state, c->in[0].machine, c->in[1].text)
PASS(set_fact, c->in[0].machine, c->in[1].text, c->in[2].number)
PASS(get_fact, c->in[0].machine, c->in[1].text, &c->out.number)
PASS(start_timer, c->in[0].machine, c->in[1].count, c->in[2].number)
PASS(suspend_machine, c->in[0].machine, c->in[1].flag)

// Some C libraries declare a `sleep` of their own.
static lurk_status fall_asleep(call *c) { return lurk_sleep(c->in[0].machine, c->in[1].number); }

const method machine_methods[] = {
    WORLDLESS(create_chart, SUCCESS, NO_ARGS),
    WORLDLESS(add_state, SUCCESS, ARG(CHART, chart), ARG(TEXT, name), ARG(DICTIONARY, def)),
    WORLDLESS(swap_state, SUCCESS, ARG(CHART, chart), ARG(TEXT, name), ARG(DICTIONARY, def)),
    WORLDLESS(set_start, SUCCESS, ARG(CHART, chart), ARG(TEXT, name)),
    WORLDLESS(add_fact, SUCCESS, ARG(CHART, chart), ARG(TEXT, name)),
    WORLDLESS(add_rule, SUCCESS, ARG(CHART, chart), ARG(TEXT, from), ARG(TEXT, to),
              ARG(TEXT, condition), ARG(INT, priority), ARG(OPTIONAL_TEXT, reason)),
    WORLDLESS(remove_rules, SUCCESS, ARG(CHART, chart), ARG(TEXT, from), ARG(TEXT, to)),
    WORLDLESS(get_state_name, TEXT, ARG(CHART, chart), ARG(COUNT, index)),
    WORLDLESS(create_machine, SUCCESS, OPTIONAL_DEF(MACHINE)),
    WORLDLESS(step_machine, SUCCESS, ARG(MACHINE, machine), ARG(DOUBLE, seconds)),
    WORLDLESS(request_state, SUCCESS, ARG(MACHINE, machine), ARG(TEXT, state),
              ARG(OPTIONAL_TEXT, reason)),
    WORLDLESS(finish_state, SUCCESS, ARG(MACHINE, machine), ARG(OPTIONAL_TEXT, reason)),
    WORLDLESS(set_fact, SUCCESS, ARG(MACHINE, machine), ARG(TEXT, fact), ARG(DOUBLE, value)),
    WORLDLESS(get_fact, DOUBLE, ARG(MACHINE, machine), ARG(TEXT, fact)),
    WORLDLESS(start_timer, SUCCESS, ARG(MACHINE, machine), ARG(COUNT, timer), ARG(DOUBLE, seconds)),
    WORLDLESS(get_timer, DOUBLE, ARG(MACHINE, machine), ARG(COUNT, timer)),
    {"sleep", fall_asleep, GIVES_SUCCESS, false, {ARG(MACHINE, machine), ARG(DOUBLE, seconds)}},
    WORLDLESS(suspend_machine, SUCCESS, ARG(MACHINE, machine), ARG(BOOL, suspended)),
    WORLDLESS(get_machine, DICTIONARY, ARG(MACHINE, machine)),
    WORLDLESS(get_history, DICTIONARIES, ARG(MACHINE, machine)),
    {0},
};
