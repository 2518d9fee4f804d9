// Calls about light, awareness, news, evidence, turns and searches.
#include "arguments.h"

static lurk_status put_lamp(lurk_world *world, lurk_id owner) {
  VARIED(lamp, LAMP);
  def.position = any_point();
  if (roll(3) == 0) def.owner = owner;
  if (roll(4) == 0) return lurk_remove_lamp(world, any_id(LAMPS));
  return roll(2) ? lurk_add_lamp(world, &def, new_id(LAMPS))
                 : lurk_set_lamp(world, any_id(LAMPS), &def);
}

static lurk_status put_smoke(lurk_world *world) {
  VARIED(smoke, SMOKE);
  def.a = any_point();
  def.b = roll(2) ? def.a : any_point();
  if (roll(4) == 0) return lurk_remove_smoke(world, any_id(SMOKES));
  return roll(2) ? lurk_add_smoke(world, &def, new_id(SMOKES))
                 : lurk_set_smoke(world, any_id(SMOKES), &def);
}

static lurk_status set_awareness(lurk_world *world, lurk_id actor) {
  VARIED(awareness, AWARENESS);
  return lurk_set_awareness(world, actor, roll(4) ? &def : NULL);
}

static lurk_status call(lurk_world *world, lurk_id caller, lurk_id other) {
  VARIED(call, CALL);
  def.caller = caller;
  if (roll(4)) def.target = other;
  return lurk_make_call(world, &def);
}

static lurk_status set_vigilance(lurk_world *world, lurk_id actor) {
  VARIED(vigilance, VIGILANCE);
  return lurk_set_vigilance(world, actor, roll(4) ? &def : NULL);
}

static lurk_status put_evidence(lurk_world *world, lurk_id actor) {
  VARIED(evidence, EVIDENCE);
  def.position = any_point();
  def.door = roll(2) ? any_id(SOLIDS) : LURK_NONE;
  if (roll(2)) return lurk_add_evidence(world, &def, new_id(EVIDENCE));
  return roll(2) ? lurk_remove_evidence(world, any_id(EVIDENCE))
                 : lurk_dismiss_evidence(world, actor, any_id(roll(2) ? EVIDENCE : ACTORS));
}

static lurk_status join_search(lurk_world *world, lurk_id actor, lurk_id other) {
  lurk_search_def settings = lurk_default_search(world);
  vary(LURK_DEF_SEARCH, &settings);
  VARIED(trail, TRAIL);
  def.position = any_point();
  if (roll(4)) def.target = other;
  return lurk_join_search(world, actor, &def, roll(2) ? &settings : NULL);
}

static lurk_status forecast_noise(lurk_world *world) {
  lurk_listener listeners[2];
  uint32_t count;
  VARIED(noise, NOISE);
  def.position = any_point();
  lurk_status status = lurk_forecast_noise(world, &def, listeners, 2, &count);
  REQUIRE(status != LURK_OK || count == 0 || is_finite(listeners[0].position));
  return status;
}

static lurk_status ask(lurk_world *world, lurk_id actor, lurk_id other) {
  union {
    lurk_forecast forecasts[2];
    lurk_search_cell cells[2];
    lurk_awareness awareness;
    lurk_search search;
    lurk_turn turn;
    lurk_finding find;
  } out;
  lurk_vec3 a = any_point(), b = any_point();
  uint32_t count;
  float share = 0;
  lurk_status status;
  switch (roll(10)) {
  case 0: return lurk_forecast_sight(world, actor, a, b, out.forecasts, 2, &count);
  case 1: return forecast_noise(world);
  case 2: return lurk_get_awareness(world, actor, other, &out.awareness);
  case 3: return lurk_get_search(world, actor, &out.search);
  case 4: return lurk_get_search_cells(world, actor, out.cells, 2, &count);
  case 5: return lurk_get_turn(world, actor, &out.turn);
  case 6: return lurk_get_finding(world, actor, &out.find);
  case 7: status = lurk_get_light(world, actor, &share); break;
  case 8: status = lurk_measure_light(world, a, &share); break;
  default: status = lurk_measure_clarity(world, a, b, &share);
  }
  REQUIRE(share >= 0 && share <= 1);
  return status;
}

static lurk_status sneak(lurk_world *world, uint32_t number) {
  lurk_id actor = any_id(ACTORS), other = any_id(ACTORS);
  lurk_vec3 place;
  bool yes;
  switch (number) {
  case 0: return lurk_set_ambient(world, any_real(1));
  case 1: return lurk_set_light(world, actor, roll(2) ? any_real(1) : LURK_WORLD_LIGHT);
  case 2: return put_lamp(world, actor);
  case 3: return put_smoke(world);
  case 4: return set_awareness(world, actor);
  case 5: return lurk_set_alertness(world, actor, (lurk_alertness)any_below(3));
  case 6: return call(world, actor, other);
  case 7: return set_vigilance(world, actor);
  case 8: return put_evidence(world, actor);
  case 9: return (roll(2) ? lurk_take_turn : lurk_respond)(world, actor, other, any_below(3), &yes);
  case 10:
    if (roll(3) == 0) return lurk_end_response(world, actor);
    return (roll(2) ? lurk_end_turn : lurk_leave_search)(world, actor);
  case 11: return join_search(world, actor, other);
  case 12: return lurk_claim_search_place(world, actor, &place, &yes);
  default: return ask(world, actor, other);
  }
}

const family stealth_calls = {"stealth", sneak, 16};
