// Calls about kinds, charts and machines.
#include "arguments.h"

#include <stdio.h>

static const char *const stocks[] = {"patroller", "guard", "melee", "ranged", "angel", "enemy"};

static lurk_chart *any_chart(lurk_world *world) {
  return roll(3) ? lurk_get_chart(world, any_id(KINDS)) : run_of.chart;
}

static const char *any_state(const lurk_chart *chart) {
  const char *name = lurk_get_state_name(chart, roll(12));
  return name ? name : any_name();
}

static const char *any_fact(const lurk_chart *chart) {
  const char *name = lurk_get_fact_name(chart, roll(24));
  return name ? name : any_name();
}

static lurk_status operate(lurk_machine *machine, uint32_t number) {
  lurk_machine_info info = {0};
  double value;
  lurk_get_machine(machine, &info);
  const char *name = any_name();
  float amount = any_real(1);
  switch (number) {
  case 0: return lurk_finish_state(machine, name);
  case 1: return lurk_set_fact(machine, any_fact(info.chart), amount);
  case 2: return lurk_get_fact(machine, any_fact(info.chart), &value);
  case 3: return lurk_start_timer(machine, any_below(LURK_TIMER_COUNT), amount);
  case 4: return lurk_sleep(machine, amount);
  case 5: return lurk_wake(machine);
  case 6: return lurk_suspend_machine(machine, roll(2));
  case 7: return lurk_step_machine(machine, amount);
  default: return lurk_request_state(machine, any_state(info.chart), name);
  }
}

// Its context is the size of its data.
static void act(const lurk_moment *now) {
  size_t size = *(const uint32_t *)now->context;
  if (now->world) REQUIRE(lurk_destroy_world(now->world) == LURK_ERROR_BUSY);
  if (run_of.meddling > 0 && roll(2)) {
    run_of.meddling--;
    if (now->world && roll(4) == 0)
      (roll(2) ? lurk_remove_actor : lurk_reset_actor)(now->world, now->actor);
    else
      operate(now->machine, roll(10));
  }
  meddle();
  if (size > 0) ((uint8_t *)now->data)[size - 1]++;
}

static void act_as_root(const lurk_moment *now) {
  lurk_moment as_state = *now;
  as_state.data = now->root_data;
  act(&as_state);
}

static double read_fact(const lurk_moment *now) { return now->time > 0.25; }

static lurk_state_def any_state_def(lurk_state_fn *hook) {
  static const lurk_member members[] = {{"n", 0, LURK_MEMBER_BYTE, 8}};
  static uint32_t sizes[] = {0, 1, 8, 300};
  lurk_state_def def = lurk_default_state();
  if (roll(3) == 0 && lurk_find_stock_state(lurk_get_stock_state_name(roll(16)), &def)) return def;
  def = lurk_default_state();
  def.context = &ANY_OF(sizes);
  def.data_size = *(uint32_t *)def.context;
  def.enter = roll(4) ? hook : NULL;
  def.update = roll(4) ? hook : NULL;
  def.exit = roll(4) ? hook : NULL;
  def.terminal = roll(12) == 0;
  def.members = members;
  def.member_count = (def.data_size == 8 || is_wild()) && roll(2);
  return def;
}

static lurk_status add_rule(lurk_chart *chart) {
  static const char *const tails[] = {"", "", " > 0.1", " == 0", " and not done", " <", " 1e9"};
  char when[LURK_TEXT_SIZE];
  const char *fact = any_fact(chart), *from = roll(3) ? any_state(chart) : "any";
  const char *to = any_state(chart), *reason = any_name();
  snprintf(when, sizeof when, "%s%s", fact ? fact : "", ANY_OF(tails));
  return lurk_add_rule(chart, from, to, when, (int32_t)any_below(40), reason);
}

static lurk_status change_chart(lurk_world *world, uint32_t number) {
  lurk_chart *chart = any_chart(world);
  lurk_state_def state = any_state_def(number == 0 ? act_as_root : act);
  lurk_fact_def fact = lurk_default_fact();
  const char *name = any_state(chart);
  fact.read = roll(2) ? read_fact : NULL;
  fact.polled = fact.read != NULL;
  switch (number) {
  case 0: return lurk_set_root(chart, &state);
  case 1: return lurk_add_state(chart, any_name(), &state);
  case 2: return lurk_swap_state(chart, name, &state);
  case 3: return lurk_set_start(chart, name);
  case 4: return lurk_add_fact(chart, any_name(), &fact);
  case 5: return lurk_remove_rules(chart, "any", name);
  default: return add_rule(chart);
  }
}

const family chart_calls = {"chart", change_chart, 8};

static lurk_status replace_machine(lurk_machine **place) {
  lurk_machine *machine = *place;
  *place = NULL;
  if (machine) return lurk_destroy_machine(machine);
  lurk_status status = lurk_create_machine(run_of.chart, NULL, &machine);
  // Its own hooks may have filled the place.
  if (*place) return lurk_destroy_machine(machine);
  *place = machine;
  return status;
}

static lurk_status use_machine(lurk_world *world, uint32_t number) {
  if (number == 10) return replace_machine(&run_of.machines[roll(MACHINES)]);
  return operate(roll(3) ? lurk_get_brain(world, any_id(ACTORS)) : run_of.machines[roll(MACHINES)],
                 number);
}

const family machine_calls = {"machine", use_machine, 11};

static lurk_status retune(lurk_world *world, lurk_id kind, lurk_def_type type) {
  union {
    lurk_actor_def actor;
    lurk_movement_def movement;
    lurk_sight_def sight;
    lurk_hearing_def hearing;
    lurk_touch_def touch;
    lurk_health_def health;
    lurk_enemy_def enemy;
    lurk_attack_def attack;
    lurk_angel_def angel;
    lurk_awareness_def awareness;
    lurk_vigilance_def vigilance;
    lurk_search_def search;
  } def;
  size_t size = 0;
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)) != NULL; i++)
    if (field->offset + field->size > size) size = field->offset + field->size;
  REQUIRE(size <= sizeof def);
  lurk_init_def(world, type, &def, (size + 7) / 8 * 8);
  lurk_get_settings(world, kind, &def);
  vary(type, &def);
  return lurk_set_settings(world, kind, &def);
}

static lurk_status change_kinds(lurk_world *world, uint32_t number) {
  static const lurk_def_type types[] = {LURK_DEF_ACTOR,     LURK_DEF_MOVEMENT,  LURK_DEF_SIGHT,
                                        LURK_DEF_HEARING,   LURK_DEF_TOUCH,     LURK_DEF_HEALTH,
                                        LURK_DEF_ENEMY,     LURK_DEF_ATTACK,    LURK_DEF_ANGEL,
                                        LURK_DEF_AWARENESS, LURK_DEF_VIGILANCE, LURK_DEF_SEARCH};
  lurk_id kind = any_id(KINDS);
  const char *name = any_name();
  switch (number) {
  case 0: return lurk_add_kind(world, name, roll(4) ? kind : LURK_NONE, new_id(KINDS));
  case 1: return lurk_add_stock_kind(world, name, ANY_OF(stocks), new_id(KINDS));
  case 2: return lurk_remove_kind(world, kind);
  case 3: return lurk_remove_settings(world, kind, is_wild() ? any_below(30) : ANY_OF(types));
  default: return retune(world, kind, ANY_OF(types));
  }
}

const family kind_calls = {"kind", change_kinds, 7};
