// lurk run: ticks, events, the script, and the same output however it is computed.
#include "harness.h"

#include <lurk/lurk.h>
#include <stdlib.h>
#include <string.h>

// A camera at the origin that looks along +x, and a player in front of it.
#define CAST                                                                                       \
  "'actors': [{'name': 'camera', 'team': 1, 'sight': {'memory': 1}, 'hearing': {}},"               \
  "           {'name': 'player', 'team': 2, 'at': [5, 0], 'speed': 4}]"

#define SCRIPTED(entries) "{'seconds': 4, " CAST ", 'script': [" entries "]}"

static void the_last_line_is_the_end_event(void **state) {
  (void)state;
  json_t *events = events_of("{'rate': 50, 'seconds': 2, " CAST "}", "");
  assert_ptr_equal(event_like(events, "{'event': 'end', 'tick': 100, 'time': 2}"),
                   json_array_get(events, json_array_size(events) - 1));
}

static void seconds_stops_at_the_last_whole_tick(void **state) {
  (void)state;
  assert_int_equal(tick_of(events_of("{}", "--seconds 0"), "{'event': 'end'}"), 0);
  assert_int_equal(tick_of(events_of("{}", "--seconds 0.11"), "{'event': 'end'}"), 6);
  assert_int_equal(tick_of(events_of("{'rate': 100}", "--seconds 4.35"), "{'event': 'end'}"), 435);
  assert_int_equal(tick_of(events_of("{'seconds': 1}", "--seconds 3"), "{'event': 'end'}"), 180);
}

static void a_scene_with_no_length_runs_ten_seconds_or_past_its_script(void **state) {
  (void)state;
  event_like(events_of("{}", ""), "{'event': 'end', 'tick': 600}");
  event_like(events_of("{'script': [{'time': 20, 'note': 'late'}]}", ""),
             "{'event': 'end', 'time': 21}");
}

static void an_entry_plays_just_before_tick_floor_of_time_times_rate_plus_one(void **state) {
  (void)state;
  FILE *file = create_file("times.json");
  fputs("{\"rate\": 100, \"script\": [", file);
  for (int i = 0; i < 1000; i++)
    fprintf(file, "%s{\"time\": %d.%02d, \"note\": \"%d\"}", i ? "," : "", i / 100, i % 100, i + 1);
  fputs("]}", file);
  fclose(file);
  char *scene = read_file("times.json");
  json_t *events = events_of(scene, "");
  free(scene);
  assert_int_equal(json_array_size(events), 1001);
  for (size_t i = 0; i < 1000; i++) {
    const json_t *event = json_array_get(events, i);
    assert_int_equal(strtol(json_string_value(json_object_get(event, "text")), NULL, 10), i + 1);
    assert_true(number_in(json_object_get(event, "tick")) == (double)i + 1);
    assert_true(number_in(json_object_get(event, "time")) == ((double)i + 1) / 100);
  }
}

static void entries_play_by_time_and_then_as_written(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 2, 'actor': 'player', 'teleport': [7, 0]},"
                                      "{'time': 1, 'actor': 'player', 'teleport': [8, 0]},"
                                      "{'time': 1, 'actor': 'player', 'teleport': [9, 0]}"),
                             "--poses");
  event_like(events, "{'event': 'pose', 'tick': 60, 'actor': 'player', 'at': [5, 0]}");
  event_like(events, "{'event': 'pose', 'tick': 61, 'actor': 'player', 'at': [9, 0]}");
  event_like(events, "{'event': 'pose', 'tick': 121, 'actor': 'player', 'at': [7, 0]}");
}

static void percept_events_give_the_believed_position(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 1, 'actor': 'player', 'teleport': [-5, 0]}"), "");
  event_like(events, "{'tick': 1, 'event': 'noticed', 'actor': 'camera', 'target': 'player',"
                     " 'sense': 'sight', 'at': [5, 0]}");
  event_like(events, "{'tick': 61, 'event': 'lost', 'target': 'player', 'at': [5, 0]}");
  assert_in_range(tick_of(events, "{'event': 'forgotten', 'at': [5, 0]}"), 120, 121);
}

static void poses_read_back_as_the_same_floats(void **state) {
  (void)state;
  json_t *events = events_of("{'actors': [{'at': [0.1, 100000.0078125]}, {'at': [1e-20, -1e9]}]}",
                             "--poses --seconds 0.05");
  assert_int_equal(count_like(events, "{'event': 'pose', 'facing': [1, 0]}"), 6);
  const float expected[2][2] = {{0.1F, 100000.0078125F}, {1e-20F, -1e9F}};
  for (size_t i = 0; i < 4; i++) {
    const json_t *at = json_object_get(json_array_get(events, i / 2), "at");
    assert_true((float)number_in(json_array_get(at, i % 2)) == expected[i / 2][i % 2]);
  }
}

static void go_to_walks_at_the_actors_speed_and_arrives(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 0, 'actor': 'player', 'go_to': [5, 4]}"), "");
  assert_in_range(tick_of(events, "{'event': 'arrived', 'actor': 'player', 'at': [5, 4]}"), 60, 61);
}

static void stop_and_teleport_each_end_a_walk(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 0, 'actor': 'player', 'go_to': [5, 4]},"
                                      "{'time': 0.5, 'actor': 'player', 'stop': true},"
                                      "{'time': 2, 'actor': 'player', 'go_to': [5, 9]},"
                                      "{'time': 2.1, 'actor': 'player', 'teleport': [5, 8]}"),
                             "");
  assert_int_equal(count_like(events, "{'event': 'arrived'}"), 0);
}

static void face_turns_the_cone(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 1, 'actor': 'camera', 'face': [-1, 0]}"), "");
  assert_int_equal(tick_of(events, "{'event': 'lost'}"), 61);
}

static void a_noise_is_heard_within_its_radius(void **state) {
  (void)state;
  json_t *events =
      events_of(SCRIPTED("{'time': 0, 'actor': 'player', 'teleport': [-5, 0], 'noise': 4.9},"
                         "{'time': 1, 'actor': 'player', 'noise': 5},"
                         "{'time': 2, 'noise': 3, 'at': [0, 2]}"),
                "");
  assert_int_equal(tick_of(events, "{'event': 'noticed', 'sense': 'hearing', 'at': [-5, 0]}"), 61);
  assert_int_equal(tick_of(events, "{'event': 'noticed', 'target': null, 'at': [0, 2]}"), 121);
}

static void damage_tells_the_victim_where_it_came_from(void **state) {
  (void)state;
  json_t *events =
      events_of(SCRIPTED("{'time': 1, 'actor': 'player', 'damage': 30, 'from': 'camera'},"
                         "{'time': 2, 'actor': 'player', 'damage': 30}"),
                "");
  event_like(
      events,
      "{'tick': 61, 'actor': 'player', 'target': 'camera', 'sense': 'damage', 'at': [0, 0]}");
  event_like(events, "{'tick': 121, 'actor': 'player', 'target': null, 'sense': 'damage'}");
}

static void a_change_of_team_or_table_is_an_attitude_event(void **state) {
  (void)state;
  json_t *events = events_of(
      SCRIPTED("{'time': 1, 'actor': 'player', 'team': 1},"
               "{'time': 2, 'attitudes': [{'team': 1, 'other': 1, 'attitude': 'hostile'}]}"),
      "");
  event_like(events,
             "{'tick': 61, 'event': 'attitude', 'target': 'player', 'attitude': 'friendly'}");
  event_like(events, "{'tick': 121, 'event': 'attitude', 'attitude': 'hostile'}");
}

static void a_script_can_hide_an_actor_and_retune_a_sensor(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 1, 'actor': 'player', 'hidden': true},"
                                      "{'time': 2, 'actor': 'player', 'hidden': false},"
                                      "{'time': 3, 'actor': 'camera', 'sight': {'range': 4}}"),
                             "");
  event_like(events, "{'tick': 61, 'event': 'lost'}");
  event_like(events, "{'tick': 121, 'event': 'noticed'}");
  event_like(events, "{'tick': 181, 'event': 'lost'}");
}

static void a_script_can_move_turn_clear_and_remove_a_solid(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'rate': 1, 'solids': [{'name': 'bar', 'segment': [[0, -1], [0, 1]], 'position': [2, "
      "3]}], " CAST ", 'script': [{'time': 1, 'solid': 'bar', 'position': [2, 0.5]},"
      "{'time': 2, 'solid': 'bar', 'rotation': 90}, {'time': 3, 'solid': 'bar', 'rotation': 0},"
      "{'time': 4, 'solid': 'bar', 'blocks': []}, {'time': 5, 'solid': 'bar', 'blocks': ['sight']},"
      "{'time': 6, 'blocking_layers': [4]}, {'time': 7, 'solid': 'bar', 'layers': [4]},"
      "{'time': 8, 'solid': 'bar', 'remove': true}]}",
      "");
  for (int tick = 1; tick <= 9; tick++) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "{'tick': %d, 'event': '%s'}", tick,
             tick % 2 ? "noticed" : "lost");
    event_like(events, pattern);
  }
}

static void a_removed_target_keeps_its_name_in_its_closing_events(void **state) {
  (void)state;
  json_t *events = events_of(SCRIPTED("{'time': 1, 'actor': 'player', 'remove': true}"), "--poses");
  event_like(events, "{'tick': 61, 'event': 'lost', 'target': 'player'}");
  event_like(events, "{'tick': 61, 'event': 'forgotten', 'target': 'player'}");
  assert_int_equal(count_like(events, "{'event': 'pose', 'actor': 'player'}"), 60);
}

static void an_entry_about_a_removed_actor_is_skipped_with_a_warning(void **state) {
  (void)state;
  write_file("scene.json", SCRIPTED("{'time': 2, 'actor': 'player', 'noise': 50},"
                                    "{'time': 1, 'actor': 'player', 'remove': true}"));
  const outcome *result = run("run scene.json --json");
  assert_int_equal(result->status, 0);
  assert_contains(result->err, "script[0]: skipped, as 'player' is removed");
  assert_null(strstr(result->out, "hearing"));
}

static void a_patroller_with_no_sight_given_chases_exactly_while_it_sees(void **state) {
  (void)state;
  json_t *events = events_of("{'actors': [{'name': 'guard', 'kind': 'patroller', 'team': 1},"
                             "            {'name': 'player', 'team': 2, 'at': [11, 0]}],"
                             " 'script': [{'time': 1, 'actor': 'player', 'teleport': [-50, 0]}]}",
                             "");
  event_like(events,
             "{'tick': 1, 'event': 'state', 'actor': 'guard', 'from': 'patrol', 'to': 'chase'}");
  const json_t *back = event_like(events, "{'tick': 61, 'event': 'state', 'to': 'patrol'}");
  assert_true(json_string_length(json_object_get(back, "reason")) > 0);
}

static void names_stay_text_in_json_and_on_one_line_in_words(void **state) {
  (void)state;
  json_t *events = events_of(
      "{'actors': [{'name': 'a\\'}\\\\\\n\\u001b%s\\u00e9', 'sight': {}}, {'at': [1, 0]}]}", "");
  event_like(events, "{'actor': 'a\\'}\\\\\\n\\u001b%s\\u00e9', 'target': 'actors[1]'}");
  assert_contains(output_of("run scene.json"), "a'}\\\\x0a\\x1b%s\xC3\xA9 noticed actors[1]");
}

static void the_story_tells_what_was_noticed_lost_and_forgotten(void **state) {
  (void)state;
  write_file("scene.json",
             SCRIPTED("{'time': 1, 'actor': 'player', 'teleport': [-5, 0], 'note': 'Gone.'}"));
  const char *story = output_of("run scene.json");
  assert_contains(story, "0.02 s  camera noticed player (hostile) by sight at (5, 0)\n");
  assert_contains(
      story, "1.02 s  -- Gone.\n   1.02 s  camera lost sight of player, last known at (5, 0)\n");
  assert_contains(story, "camera has forgotten player\n");
}

static void debug_looks_go_to_standard_error(void **state) {
  (void)state;
  write_file("scene.json",
             "{'actors': [{'name': 'eye', 'sight': {}, 'debug': true}, {'at': [1, 0]}]}");
  assert_contains(run("run scene.json --seconds 0.05")->err, "tick 3: ");
}

static void write_crowd(void) {
  uint64_t seed = 7;
  FILE *file = create_file("crowd.json");
  fputs("{\"seconds\": 1, \"solids\": [", file);
  for (int i = 0; i < 60; i++)
    fprintf(file, "%s{\"box\": [[0, 0], [2, 1]], \"position\": [%d, %d], \"rotation\": %u}",
            i ? "," : "", i % 8 * 8, i / 8 * 8, next_random(&seed, 360));
  fputs("], \"actors\": [", file);
  for (int i = 0; i < 400; i++)
    fprintf(file,
            "%s{\"kind\": \"patroller\", \"team\": %d, \"at\": [%d, %d], \"patrol\": [[%u, 30]]}",
            i ? "," : "", 1 + (i % 9 == 0), i % 20 * 3, i / 20 * 3, next_random(&seed, 60));
  fputs("]}", file);
  fclose(file);
}

static void output_is_the_same_for_every_thread_count_and_kernel(void **state) {
  (void)state;
  static const char *const kernels[] = {"best", "scalar", "sse2", "avx2", "neon"};
  write_crowd();
  char *reference = strdup(output_of("run crowd.json --json --poses --simd scalar"));
  assert_contains(reference, "'to':'chase'");
  for (int i = 0; i < (int)COUNT(kernels); i++) {
    char command[100];
    snprintf(command, sizeof command, "run crowd.json --json --poses --simd %s --threads %d",
             kernels[i], 1 + 3 * i % 7);
    if (i == LURK_SIMD_BEST || lurk_has_simd((lurk_simd)i))
      assert_int_equal(strcmp(output_of(command), reference), 0);
  }
  free(reference);
}

static void
the_bundled_stealth_scene_has_no_warnings_and_its_thief_is_chased_and_lost(void **state) {
  (void)state;
  copy_bundled("stealth.json", "scene.json");
  assert_string_equal(output_of("check scene.json --strict"), "scene.json: ok\n");
  const char *story = output_of("run scene.json");
  assert_contains(story, "noticed thief (hostile) by sight");
  assert_contains(story, "from patrol to chase");
  assert_contains(story, "lost sight of thief");
  assert_contains(story, "thief opened gate");
  assert_null(strstr(story, "was blocked"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_last_line_is_the_end_event),
      cmocka_unit_test(seconds_stops_at_the_last_whole_tick),
      cmocka_unit_test(a_scene_with_no_length_runs_ten_seconds_or_past_its_script),
      cmocka_unit_test(an_entry_plays_just_before_tick_floor_of_time_times_rate_plus_one),
      cmocka_unit_test(entries_play_by_time_and_then_as_written),
      cmocka_unit_test(percept_events_give_the_believed_position),
      cmocka_unit_test(poses_read_back_as_the_same_floats),
      cmocka_unit_test(go_to_walks_at_the_actors_speed_and_arrives),
      cmocka_unit_test(stop_and_teleport_each_end_a_walk),
      cmocka_unit_test(face_turns_the_cone),
      cmocka_unit_test(a_noise_is_heard_within_its_radius),
      cmocka_unit_test(damage_tells_the_victim_where_it_came_from),
      cmocka_unit_test(a_change_of_team_or_table_is_an_attitude_event),
      cmocka_unit_test(a_script_can_hide_an_actor_and_retune_a_sensor),
      cmocka_unit_test(a_script_can_move_turn_clear_and_remove_a_solid),
      cmocka_unit_test(a_removed_target_keeps_its_name_in_its_closing_events),
      cmocka_unit_test(an_entry_about_a_removed_actor_is_skipped_with_a_warning),
      cmocka_unit_test(a_patroller_with_no_sight_given_chases_exactly_while_it_sees),
      cmocka_unit_test(names_stay_text_in_json_and_on_one_line_in_words),
      cmocka_unit_test(the_story_tells_what_was_noticed_lost_and_forgotten),
      cmocka_unit_test(debug_looks_go_to_standard_error),
      cmocka_unit_test(output_is_the_same_for_every_thread_count_and_kernel),
      cmocka_unit_test(the_bundled_stealth_scene_has_no_warnings_and_its_thief_is_chased_and_lost),
  };
  return RUN_TESTS(tests);
}
