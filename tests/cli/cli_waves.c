// Actors that the script spawns.
#include "harness.h"

#include <math.h>

// A room of 20 by 20, with a sealed cell in one corner and the player in the middle, facing +x.
#define ARENA(player, script)                                                                      \
  "{'seconds': 8, 'bounds': [[-10, -10], [10, 10]],"                                               \
  " 'solids': [{'polyline': [[-11, -2], [-2, -2], [-2, -11]]}, {'box': [[3, -3], [4, 3]]}],"       \
  " 'actors': [{'name': 'player', 'team': 2" player "}], 'script': [" script "]}"

#define HUNTER "'kind': 'melee', 'team': 1, 'knows_prey': true"

static void a_wave_appears_on_time_and_finds_its_way_to_the_player(void **state) {
  (void)state;
  json_t *events = events_of(
      ARENA("", "{'time': 1, 'spawn': {" HUNTER ", 'at': [8, 0], 'count': 2, 'every': 0.5}}"),
      "--poses");
  event_like(events, "{'tick': 61, 'event': 'spawned', 'actor': 'melee.1', 'at': [8, 0]}");
  event_like(events, "{'tick': 91, 'event': 'spawned', 'actor': 'melee.2'}");
  assert_int_equal(tick_of(events, "{'event': 'pose', 'actor': 'melee.2'}"), 91);
  event_like(events, "{'event': 'hit', 'actor': 'melee.1', 'target': 'player'}");
  event_like(events, "{'event': 'hit', 'actor': 'melee.2', 'target': 'player'}");
  assert_contains(output_of("check scene.json"), "scene.json: ok");
}

static void a_newcomer_is_told_of_before_anything_that_it_does(void **state) {
  (void)state;
  json_t *events = events_of(ARENA("", "{'time': 1, 'spawn': {" HUNTER ", 'at': [-1, 0]}}"), "");
  assert_ptr_equal(event_like(events, "{'event': 'spawned'}"), json_array_get(events, 0));
  event_like(events, "{'tick': 61, 'event': 'noticed'}");
}

static void later_entries_can_name_the_newcomers(void **state) {
  (void)state;
  json_t *events = events_of(
      ARENA(", 'sight': {}",
            "{'time': 3, 'actor': 'imp.3', 'damage': 5, 'from': 'boss'},"
            "{'time': 1, 'spawn': {'name': 'imp', 'count': 2, 'at': [0, 5], 'health': 5}},"
            "{'time': 2, 'spawn': {'name': 'imp', 'count': 1, 'at': [2, 0], 'health': 5}},"
            "{'time': 2, 'spawn': {'name': 'boss', 'at': [6, 0], 'radius': 1}},"
            "{'time': 2, 'actor': 'boss', 'go_to': [1.5, 0]},"
            "{'time': 2, 'actor': 'player', 'sight': {'target': 'boss'}},"
            "{'time': 4, 'actor': 'imp.1', 'remove': true}"),
      "");
  event_like(events, "{'tick': 181, 'event': 'died', 'actor': 'imp.3', 'attacker': 'boss'}");
  event_like(events, "{'event': 'arrived', 'actor': 'boss', 'at': [1.5, 0]}");
  event_like(events, "{'event': 'noticed', 'target': 'boss'}");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'actor': 'player'}"), 1);
  assert_contains(output_of("why scene.json player boss"), "boss has not been spawned");
  assert_contains(output_of("why scene.json player boss --seconds 8"), "player sees boss");
  assert_contains(output_of("why scene.json imp.2 imp.1 --seconds 5"), "imp.1 has been removed");
}

static void an_entry_that_comes_before_its_actor_is_skipped_with_a_warning(void **state) {
  (void)state;
  json_t *events = events_of(ARENA("", "{'time': 2, 'spawn': {'name': 'a', 'at': [99, 0]}},"
                                       "{'time': 1, 'actor': 'a', 'damage': 1}"),
                             "");
  assert_int_equal(count_like(events, "{'event': 'damaged'}"), 0);
  const char *warnings = output_of("check scene.json");
  assert_contains(warnings, "script[1]: skipped, as 'a' is spawned after it plays");
  assert_contains(warnings, "script[0]: 'a' starts outside the bounds");
}

static void an_unwatched_spawn_is_in_range_in_reach_and_out_of_view(void **state) {
  (void)state;
  json_t *events = events_of(ARENA(", 'view': {'fov': 180}",
                                   "{'time': 0, 'spawn': {'count': 60, 'unwatched':"
                                   " {'from': 'player', 'min_range': 4, 'max_range': 9}}}"),
                             "");
  assert_int_equal(count_like(events, "{'event': 'spawned'}"), 60);
  size_t behind_the_box = 0;
  for (size_t i = 0; i < 60; i++) {
    double x = coordinate_of(json_array_get(events, i), 0);
    double y = coordinate_of(json_array_get(events, i), 1);
    assert_between(hypot(x, y), 3.999, 9.001);
    assert_false(x < -2 && y < -2);
    // The box's shadow lies between the diagonals, and the body's radius is 0.4.
    assert_true(x <= -0.4 || (x - fabs(y)) / sqrt(2) >= 0.399);
    behind_the_box += x > 0;
  }
  assert_between((double)behind_the_box, 5, 55);
}

static void a_spawn_with_nowhere_to_hide_waits_for_a_place(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'seconds': 2, 'actors': [{'name': 'player', 'view': {'fov': 360}}], 'script': ["
      " {'time': 0, 'spawn': {'count': 3, 'unwatched': {'from': [0, 0], 'max_range': 8}}},"
      " {'time': 1, 'actor': 'player', 'view': {'enabled': false}}]}",
      "");
  assert_int_equal(count_like(events, "{'event': 'spawned'}"), 3);
  assert_int_equal(count_like(events, "{'event': 'spawned', 'tick': 61}"), 3);
  assert_string_equal(run("run scene.json")->err, "");
  assert_contains(run("run scene.json --seconds 1")->err,
                  "3 actors never found an unwatched place");
}

static void the_default_bounds_leave_room_for_a_far_spawn(void **state) {
  (void)state;
  event_like(events_of("{'actors': [{'name': 'player'}], 'script': [{'time': 0, 'spawn':"
                       " {'unwatched': {'from': 'player', 'min_range': 40, 'max_range': 45}}}]}",
                       "--seconds 0.1"),
             "{'event': 'spawned'}");
}

static void a_wave_walks_on_the_floor_of_a_3d_scene(void **state) {
  (void)state;
  skip_without_recast();
  json_t *events = events_of(
      "{'space': '3d', 'seconds': 6, 'solids': [{'box': [[-9, -1, -9], [9, 0, 9]]},"
      "  {'box': [[-3, 0, -3], [-2, 3, 3]]}],"
      " 'actors': [{'name': 'player', 'team': 2, 'view': {}}], 'script': ["
      "  {'time': 0, 'spawn': {" HUNTER ", 'name': 'a', 'at': [-6, 0, 0]}},"
      "  {'time': 0, 'spawn': {" HUNTER ", 'name': 'b', 'unwatched': {'from': 'player'}}}]}",
      "");
  event_like(events, "{'event': 'hit', 'actor': 'a'}");
  event_like(events, "{'event': 'hit', 'actor': 'b'}");
}

#define SPAWN(keys) ARENA("", "{'time': 1, 'spawn': {" keys "}}")

static void a_bad_spawn_is_refused_as_the_scene_loads(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {ARENA("", "{'time': 1, 'spawn': 'melee'}"), "script[0].spawn: expected an actor"},
      {ARENA("", "{'time': 1, 'actor': 'player', 'spawn': {}}"), "'spawn' takes no 'actor'"},
      {SPAWN("'kind': 'mele'"), "spawn.kind: unknown kind 'mele'; did you mean 'melee'"},
      {SPAWN("'cont': 2"), "script[0].spawn: unknown key 'cont'; did you mean 'count'"},
      {SPAWN("'count': 0"), "script[0].spawn.count: expected a whole number from 1"},
      {SPAWN("'count': 1000000"), "more than the limit of 1000000 actors"},
      {SPAWN("'count': 3, 'every': 600000"), "spawn.every: puts the last one past the limit"},
      {SPAWN("'name': 'player'"), "spawn.name: duplicate name 'player'"},
      {SPAWN("'unwatched': {}"), "spawn.unwatched.from: is missing"},
      {SPAWN("'unwatched': {'from': 'player'}, 'at': [0, 0]"), "spawn.at: does not go with"},
      {SPAWN("'unwatched': {'from': 'player', 'max_range': 2}"), "'min_range' (5) is more than"},
      {ARENA(", 'sight': {'target': 'a'}", "{'time': 1, 'spawn': {'name': 'a'}}"),
       "sight.target: 'a' is not there until the script spawns it"},
      {"{'bake': false, 'script': [{'time': 9, 'spawn': {'unwatched': {'from': [0, 0]}}}]}",
       "script[0].spawn.unwatched: needs a navmesh"},
      {"{'space': '3d', 'script': [{'time': 9, 'spawn': {'view': {'fov': 200}}}]}",
       "script[0].spawn: view.fov"},
  };
  assert_each_refused("run scene.json", "scene.json", cases, COUNT(cases));
}

#define LONER(keys, entry)                                                                         \
  "{'actors': [{'name': 'a', 'kind': 'guard', 'team': 1, " keys                                    \
  "}, {'name': 'b', 'team': 1, 'at': [5, 0]}], 'script': [{'time': 1, " entry "}]}"

static void check_allows_for_what_the_script_brings(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {LONER("'speed': 1", "'spawn': {'team': 2}"), ": ok"},
      {LONER("'speed': 1", "'spawn': {'team': 1}"), "nobody is hostile to a"},
      {LONER("'speed': 1", "'actor': 'b', 'team': 2"), ": ok"},
      {LONER("'speed': 1", "'actor': 'a', 'team': 2"), ": ok"},
      {LONER("'speed': 1", "'actor': 'b', 'team': 0"), "nobody is hostile to a"},
      {LONER("'speed': 1", "'attitudes': [{'team': 1, 'other': 1, 'attitude': 'hostile'}]"),
       ": ok"},
      {LONER("'sight': {'target_layers': [3]}", "'spawn': {'team': 2, 'layers': [3]}"), ": ok"},
      {LONER("'sight': {'target_layers': [3]}", "'spawn': {'team': 2}"), "a can see nobody"},
      {"{'actors': [{'sight': {}}], 'script': [{'time': 1, 'spawn': {}}]}", ": ok"},
      {"{'actors': [{'kind': 'angel', 'team': 1}], 'script': [{'time': 1, 'spawn': {'team': 2, "
       "'view': {}}}]}",
       ": ok"},
      {"{'actors': [{'kind': 'angel', 'team': 1}], 'script': [{'time': 1, 'spawn': {'team': 2}}]}",
       "nothing can watch"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    write_file("scene.json", cases[i][0]);
    assert_contains(output_of("check scene.json"), cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_wave_appears_on_time_and_finds_its_way_to_the_player),
      cmocka_unit_test(a_newcomer_is_told_of_before_anything_that_it_does),
      cmocka_unit_test(later_entries_can_name_the_newcomers),
      cmocka_unit_test(an_entry_that_comes_before_its_actor_is_skipped_with_a_warning),
      cmocka_unit_test(an_unwatched_spawn_is_in_range_in_reach_and_out_of_view),
      cmocka_unit_test(a_spawn_with_nowhere_to_hide_waits_for_a_place),
      cmocka_unit_test(the_default_bounds_leave_room_for_a_far_spawn),
      cmocka_unit_test(a_wave_walks_on_the_floor_of_a_3d_scene),
      cmocka_unit_test(check_allows_for_what_the_script_brings),
      cmocka_unit_test(a_bad_spawn_is_refused_as_the_scene_loads),
  };
  return RUN_TESTS(tests);
}
