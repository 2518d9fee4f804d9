// State machines that are assembled in a scene file, and driven by its script.
#include "harness.h"

#include <string.h>

// One actor of the kind "k", and nobody else.
#define ALONE(kind, script)                                                                        \
  "{'seconds': 5, 'kinds': {'k': {" kind "}}, 'actors': [{'name': 'a', 'kind': 'k'}],"             \
  " 'script': [" script "]}"

#define LAMP "'kind': 'enemy', 'states': {'on': 'idle', 'off': 'idle'}, 'start': 'off'"

static void a_blank_kind_runs_its_own_rules_from_its_start(void **state) {
  (void)state;
#define BLINKS                                                                                     \
  LAMP ", 'rules': [{'from': 'off', 'to': 'on', 'when': 'time >= 1', 'reason': 'dusk'},"           \
       " {'from': ['on'], 'to': 'off', 'when': 'time >= 0.5'}]"
  json_t *events = events_of(ALONE(BLINKS, ""), "");
  long first = tick_of(events, "{'from': 'off', 'to': 'on', 'reason': 'dusk'}");
  assert_between((double)first, 60, 61);
  assert_int_equal(tick_of(events, "{'to': 'off', 'reason': 'time >= 0.5'}"), first + 30);
  events =
      events_of("{'kinds': {'k': {" BLINKS "}}, 'actors': [{'kind': 'k', 'start': 'on'}]}", "");
  assert_int_equal(tick_of(events, "{'event': 'state'}"), first - 30);
  write_file(
      "scene.json",
      "{'actors': [{'name': 'a', 'kind': 'enemy', 'states': {'only': 'idle'}}, {'name': 'b'}]}");
  assert_contains(output_of("why scene.json a b --seconds 1"), "a is in the state only");
}

static void a_start_is_inherited_even_if_it_is_death(void **state) {
  (void)state;
  event_like(events_of("{'kinds': {'body': {'kind': 'guard', 'start': 'dead'}}, 'actors': "
                       "[{'kind': 'body', 'wait': 1}]}",
                       ""),
             "{'tick': 1, 'event': 'died'}");
}

static void a_rule_of_higher_priority_beats_the_inherited_ones(void **state) {
  (void)state;
#define COWARD(priority)                                                                           \
  ALONE("'kind': 'melee', 'states': {'flee': 'retreat'}, 'rules': [{'from': 'idle', 'to': 'flee'," \
        " 'when': 'health < 30', 'priority': " priority "}]",                                      \
        "{'time': 1, 'actor': 'a', 'damage': 71}")
  event_like(events_of(COWARD("40"), ""), "{'tick': 61, 'from': 'idle', 'to': 'flee'}");
  assert_true(tick_of(events_of(COWARD("25"), ""), "{'to': 'flee'}") >= 61 + 18);
}

static void a_swapped_state_keeps_its_name_and_rules(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'seconds': 3, 'actors': [{'name': 'a', 'kind': 'melee', 'team': 1,"
      " 'states': {'attack': 'shoot'}, 'attack': {'reach': 9, 'keep_away': 5}},"
      " {'name': 'b', 'kind': 'melee', 'team': 1, 'at': [0, 0.9], 'attack': {'reach': 9}},"
      " {'team': 2, 'at': [2, 0]}]}",
      "--poses");
  event_like(events, "{'tick': 1, 'actor': 'a', 'from': 'chase', 'to': 'attack'}");
  assert_true(coordinate_of(event_like(events, "{'tick': 180, 'actor': 'a'}"), 0) < -2);
  assert_between(coordinate_of(event_like(events, "{'tick': 180, 'actor': 'b'}"), 0), -0.2, 0.2);
}

static void dropping_rules_leaves_the_base_kind_alone(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'seconds': 1, 'kinds': {'golem': {'kind': 'melee', 'remove_rules': [{'to': 'hurt'}]},"
      "  'calm': {'kind': 'melee', 'remove_rules': [{'from': ['chase', 'attack'], 'to': 'hurt'}]}},"
      " 'actors': [{'name': 'a', 'kind': 'golem'}, {'name': 'b', 'kind': 'calm', 'at': [5, 0]},"
      "  {'name': 'c', 'kind': 'melee', 'at': [9, 0]}],"
      " 'script': [{'time': 0.5, 'actor': 'a', 'damage': 1}, {'time': 0.5, 'actor': 'b',"
      "  'damage': 1}, {'time': 0.5, 'actor': 'c', 'damage': 1}]}",
      "");
  assert_int_equal(count_like(events, "{'to': 'hurt'}"), 2);
  assert_int_equal(count_like(events, "{'actor': 'a', 'event': 'state'}"), 0);
}

static void a_fact_is_set_for_one_actor_or_for_all_that_have_it(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'seconds': 3, 'kinds': {'k': {" LAMP ", 'facts': ['power'],"
      "  'rules': [{'from': 'off', 'to': 'on', 'when': 'power'},"
      "   {'from': 'on', 'to': 'off', 'when': 'power < 0.5'}]}},"
      " 'actors': [{'name': 'a', 'kind': 'k'}, {'name': 'b', 'kind': 'k', 'wait': 1, 'at': [3, 0]},"
      "  {'kind': 'guard', 'at': [6, 0]}, {}],"
      " 'script': [{'time': 1, 'facts': {'power': true}},"
      "  {'time': 2, 'actor': 'b', 'facts': {'power': 0}}]}",
      "");
  assert_int_equal(count_like(events, "{'tick': 61, 'to': 'on'}"), 2);
  event_like(events, "{'tick': 121, 'actor': 'b', 'to': 'off'}");
  assert_int_equal(count_like(events, "{'event': 'state'}"), 3);
}

static void the_script_requests_and_finishes_states(void **state) {
  (void)state;
  json_t *events = events_of(ALONE(LAMP ", 'rules': [{'from': 'on', 'to': 'off', 'when': 'done'}]",
                                   "{'time': 1, 'actor': 'a', 'state': 'on', 'reason': 'a\\nb'},"
                                   "{'time': 2, 'actor': 'a', 'finish': true, 'reason': 'cut'},"
                                   "{'time': 3, 'actor': 'a', 'state': 'dead'}"),
                             "");
  event_like(events, "{'tick': 61, 'to': 'on', 'reason': 'a\\nb'}");
  event_like(events, "{'tick': 121, 'to': 'off', 'reason': 'cut'}");
  event_like(events, "{'tick': 181, 'event': 'died'}");
  assert_null(strstr(output_of("run scene.json"), "\nb"));
  assert_null(strstr(output_of("check scene.json"), "nothing leads"));
}

static void rules_that_go_round_are_cut_off_and_reported(void **state) {
  (void)state;
  json_t *events = events_of(ALONE(LAMP ", 'rules': [{'from': 'off', 'to': 'on', 'when': 'health'},"
                                        " {'from': 'on', 'to': 'off', 'when': 'health'}]",
                                   ""),
                             "--seconds 0.02");
  assert_int_equal(count_like(events, "{'event': 'state'}"), 12);
  event_like(events, "{'event': 'looped', 'actor': 'a'}");
}

static size_t count_unreached(const char *scene) {
  write_file("scene.json", scene);
  size_t count = 0;
  for (const char *at = output_of("check scene.json"); (at = strstr(at, "nothing leads")); at++)
    count++;
  return count;
}

static void a_state_that_nothing_leads_to_is_warned_of(void **state) {
  (void)state;
  assert_int_equal(count_unreached(ALONE(LAMP, "")), 1);
  assert_contains(output_of("check scene.json"), "kind 'k': nothing leads to the state 'on'");
  assert_int_equal(count_unreached(ALONE("'kind': 'melee', 'states': {'x': 'idle', 'y': 'idle'},"
                                         " 'rules': [{'from': 'x', 'to': 'y', 'when': 'done'},"
                                         " {'from': 'y', 'to': 'x', 'when': 'done'}]",
                                         "")),
                   2);
#define FROM(states)                                                                               \
  ALONE(LAMP ", 'rules': [{'from': '" states "', 'to': 'on', 'when': 'weak'}]", "")
  assert_int_equal(count_unreached(FROM("any")), 0);
  assert_int_equal(count_unreached(FROM("any but off")), 1);
  assert_int_equal(count_unreached(ALONE("'kind': 'guard', 'remove_rules': [{'to': 'alert'}]", "")),
                   0);
  assert_int_equal(count_unreached("{'kinds': {'base': {" LAMP "}, 'k': {'kind': 'base',"
                                   " 'rules': [{'from': 'off', 'to': 'on', 'when': 'weak'}]}}}"),
                   0);
}

static void info_shows_each_kinds_machine(void **state) {
  (void)state;
  write_file("scene.json", "{'kinds': {'k': {" BLINKS "}}, 'actors': [{'kind': 'k'},"
                           " {'name': 'odd', 'kind': 'k', 'start': 'on'}]}");
  assert_contains(output_of("info scene.json"), "kinds: 2\n"
                                                "  k: from enemy, 1 actor\n"
                                                "    states: dead, on (idle), off (idle)\n"
                                                "    start: off\n"
                                                "    rules, by priority:\n"
                                                "       0  off -> on when time >= 1\n"
                                                "       0  on -> off when time >= 0.5\n"
                                                "  k/odd: from k, 1 actor\n"
                                                "    states: dead, on (idle), off (idle)\n"
                                                "    start: on\n"
                                                "    rules: those of k\n");
}

#define MELEE(keys) ALONE("'kind': 'melee', " keys, "")
#define RULE(keys) MELEE("'rules': [{" keys "}]")
#define TOLD(keys) ALONE("'kind': 'melee', 'facts': ['alarm']", "{'time': 0, " keys "}")

static void mistakes_are_refused_with_their_key_and_the_nearest_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'actors': [{'kind': 'gaurd'}]}",
       "actors[0].kind: unknown kind 'gaurd'; did you mean 'guard'"},
      {"{'actors': [{'kind': 'enemy'}]}", "actors[0]: the kind 'enemy' has no state but 'dead'"},
      {ALONE("'kind': 'enemy', 'states': {'a': 'idle', 'b': 'idle'}", ""),
       "kinds.k.start: is missing"},
      {"{'actors': [{'attack': {}}]}", "actors[0].attack: needs a brain"},
      {"{'actors': [{'knows_prey': true}]}", "actors[0].knows_prey: needs a brain"},
      {"{'actors': [{'health': '5'}]}", "actors[0].health: expected a number"},
      {"{'actors': [{'view': {'far_distance': 5}}]}",
       "view: unknown key 'far_distance'; did you mean 'far'"},
      {MELEE("'alert_tim': 1"), "kinds.k: unknown key 'alert_tim'; did you mean 'alert_time'"},
      {MELEE("'attack': {'range': 1}"), "k.attack: unknown key 'range'; did you mean 'reach'"},
      {MELEE("'patrol': [{'wait': 1}]"), "kinds.k.patrol[0].at: is missing"},
      {MELEE("'states': {'flee': 'retraet'}"),
       "states.flee: unknown stock state 'retraet'; did you mean 'retreat'"},
      {MELEE("'states': {'run away': 'retreat'}"), "states.run away: a state cannot be called"},
      {MELEE("'start': 'chas'"), "kinds.k.start: unknown state 'chas'; did you mean 'chase'"},
      {MELEE("'facts': ['weak']"), "facts[0]: 'weak' is a stock fact"},
      {MELEE("'remove_rules': [{'from': 'idle', 'to': 'attack'}]"),
       "remove_rules[0]: no rule leads"},
      {RULE("'from': ['idle', 'chse']"),
       "rules[0].from[1]: unknown state 'chse'; did you mean 'chase'"},
      {RULE("'from': 'any but hert'"), "rules[0].from: unknown state 'hert'; did you mean 'hurt'"},
      {RULE("'from': 'any', 'to': 'retreat'"), "rules[0].to: this kind has no state 'retreat'"},
      {RULE("'from': 'any', 'to': 'idle'"), "rules[0].when: is missing"},
      {RULE("'from': 'any', 'to': 'idle', 'when': 'weak and helth<3'"),
       "when: unknown fact 'helth'; did you mean 'health'"},
      {RULE("'from': 'any', 'to': 'idle', 'when': 'weak or done'"),
       "rules[0]: 'weak or done' needs 'and'"},
      {RULE("'from': 'dead', 'to': 'idle', 'when': 'weak'"), "rules[0]: nothing leaves 'dead'"},
      {TOLD("'actor': 'a', 'state': 'hirt'"),
       "script[0].state: unknown state 'hirt'; did you mean 'hurt'"},
      {TOLD("'actor': 'a', 'facts': {'alrm': 1}"), "facts.alrm: is not among the kind"},
      {TOLD("'facts': {'health': 1}"), "did you mean 'alarm'"},
      {TOLD("'facts': {'alarm': 'on'}"), "facts.alarm: expected a number, true or false"},
      {TOLD("'actor': 'a', 'heal': 1, 'reason': 'x'"),
       "reason: only goes with 'state' or 'finish'"},
      {TOLD("'actor': 'a', 'view': {'fov': 9}"), "script[0].view: this actor has no view"},
      {"{'actors': [{'name': 'a'}], 'script': [{'time': 0, 'actor': 'a', 'suspend': true}]}",
       "script[0].suspend: 'a' has no brain"},
      {"{'actors': [{'name': 'a'}], 'script': [{'time': 0, 'actor': 'a', 'heal': 1}]}",
       "script[0].heal: this actor has no 'health'"},
  };
  assert_each_refused("run scene.json", "scene.json", cases, COUNT(cases));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_blank_kind_runs_its_own_rules_from_its_start),
      cmocka_unit_test(a_start_is_inherited_even_if_it_is_death),
      cmocka_unit_test(a_rule_of_higher_priority_beats_the_inherited_ones),
      cmocka_unit_test(a_swapped_state_keeps_its_name_and_rules),
      cmocka_unit_test(dropping_rules_leaves_the_base_kind_alone),
      cmocka_unit_test(a_fact_is_set_for_one_actor_or_for_all_that_have_it),
      cmocka_unit_test(the_script_requests_and_finishes_states),
      cmocka_unit_test(rules_that_go_round_are_cut_off_and_reported),
      cmocka_unit_test(a_state_that_nothing_leads_to_is_warned_of),
      cmocka_unit_test(info_shows_each_kinds_machine),
      cmocka_unit_test(mistakes_are_refused_with_their_key_and_the_nearest_name),
  };
  return RUN_TESTS(tests);
}
