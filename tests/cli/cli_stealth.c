// The keys, verbs and events of stealth, and saves of scenes that use them.
#include "harness.h"

#include <string.h>

#define EYE(keys) "{'name': 'eye', 'team': 1, 'at': [0, 0], 'sight': {}" keys "}"
#define THIEF(keys) "{'name': 'thief', 'team': 2, 'at': [6, 0]" keys "}"
#define SCENE(top, eye, thief, script)                                                             \
  "{'seconds': 4, " top "'actors': [" EYE(eye) ", " THIEF(thief) "], 'script': [" script "]}"
#define LIT(lamp, script)                                                                          \
  SCENE("'ambient': 0, 'lamps': [{'name': 'lamp', " lamp "}], ", "", "", script)
#define SMOKY(smoke, script) SCENE("'smoke': [{'name': 'fog', " smoke "}], ", "", "", script)
#define AWARE ", 'awareness': {'rise_time': 1, 'far_share': 1, 'suspicion': 0.5}"

#define NOTICED "{'event': 'noticed', 'actor': 'eye', 'target': 'thief'}"
#define LOST "{'event': 'lost', 'actor': 'eye', 'target': 'thief'}"

static bool is_ever_noticed(const char *scene) { return count_like(events_of(scene, ""), NOTICED); }

static void assert_seen_between(const char *scene, long first, long lost) {
  json_t *events = events_of(scene, "");
  assert_int_equal(tick_of(events, NOTICED), first);
  assert_int_equal(tick_of(events, LOST), lost);
}

static void the_script_lights_moves_and_puts_out_a_lamp(void **state) {
  (void)state;
  assert_seen_between(LIT("'at': [6, 1], 'enabled': false",
                          "{'time': 1, 'lamp': 'lamp', 'enabled': true},"
                          "{'time': 2, 'lamp': 'lamp', 'at': [6, 9]}"),
                      61, 121);
  assert_seen_between(LIT("'at': [6, 1]", "{'time': 1, 'lamp': 'lamp', 'enabled': false}"), 1, 61);
  assert_seen_between(LIT("'at': [6, 20]", "{'time': 1, 'add_lamp': {'name': 'flare', 'at': [6,"
                                           " 1]}}, {'time': 2, 'lamp': 'flare', 'remove': true}"),
                      61, 121);
  assert_seen_between(LIT("'at': [6, 20]", "{'time': 1, 'ambient': 1}, {'time': 2, 'ambient': 0}"),
                      61, 121);
}

static void a_carried_lamp_points_where_its_owner_faces(void **state) {
  (void)state;
  assert_true(is_ever_noticed(LIT("'owner': 'eye', 'fov': 30", "")));
  assert_false(is_ever_noticed(LIT("'owner': 'eye', 'fov': 30, 'direction': [0, 1]", "")));
  assert_seen_between(LIT("'owner': 'eye', 'range': 2",
                          "{'time': 1, 'lamp': 'lamp', 'owner': 'thief'},"
                          "{'time': 2, 'lamp': 'lamp', 'owner': null}"),
                      61, 121);
}

static void each_shape_of_smoke_dims_by_the_depth_crossed(void **state) {
  (void)state;
  static const char *const scenes[] = {
      SMOKY("'box': [[2, -1], [4, 1]], 'depth': 8", ""),
      SMOKY("'circle': [3, 0], 'radius': 1, 'depth': 8", ""),
      SMOKY("'capsule': [[3, -5], [3, 5]], 'radius': 1, 'depth': 8", ""),
      ("{'space': '3d', 'smoke': [{'sphere': [3, 1.6, 0], 'radius': 1, 'depth': 8}], 'actors':"
       " [{'name': 'eye', 'sight': {}}, {'name': 'thief', 'at': [6, 0, 0], 'height': 3.2}]}")};
  for (size_t i = 0; i < COUNT(scenes); i++) {
    write_file("scene.json", scenes[i]);
    json_t *why = json_array_get(events_from("why scene.json eye thief --json"), 0);
    assert_between(number_in(json_object_get(why, "clarity")), 0.7499, 0.7501);
  }
}

static void the_script_clears_and_adds_smoke(void **state) {
  (void)state;
  assert_seen_between(SMOKY("'box': [[1, -1], [5, 1]]",
                            "{'time': 1, 'smoke': 'fog', 'remove': true},"
                            "{'time': 2, 'add_smoke': {'circle': [3, 0], 'radius': 2}}"),
                      61, 121);
  event_like(events_from("why scene.json eye thief --json"), "{'verdict': 'obscured'}");
}

static void awareness_passes_its_levels_on_time(void **state) {
  (void)state;
  json_t *events = events_of(SCENE("", AWARE, "", ""), "");
  assert_in_range(tick_of(events, "{'event': 'awareness', 'level': 'suspicious'}"), 30, 32);
  assert_in_range(tick_of(events, "{'level': 'detected', 'actor': 'eye', 'target': 'thief'}"), 60,
                  62);
  assert_contains(output_of("run scene.json"), "eye detected thief\n");
  event_like(events_from("why scene.json eye thief --json --seconds 2"),
             "{'level': 'detected', 'awareness': 1, 'rate': 1, 'light': 1}");
  events = events_of(SCENE("", AWARE ", 'alertness': 'alert'", ", 'light': 0.25", ""), "");
  assert_in_range(tick_of(events, "{'level': 'detected'}"), 120, 122);
}

static void the_story_tells_awareness_on_its_way_up_from_its_way_down(void **state) {
  (void)state;
  write_file("scene.json", SCENE("", AWARE, "", "{'time': 2, 'actor': 'thief', 'hidden': true}"));
  const char *story = output_of("run scene.json --seconds 12");
  static const char *const steps[] = {"eye is suspicious of thief", "eye detected thief",
                                      "eye is no longer sure of thief",
                                      "eye is no longer aware of thief"};
  for (size_t i = 0; i < COUNT(steps); i++) {
    assert_contains(story, steps[i]);
    story = strstr(story, steps[i]);
  }
}

static void a_kind_hands_down_its_awareness_and_false_takes_it_away(void **state) {
  (void)state;
#define KINDS "'kinds': {'slow': {'kind': 'enemy', 'states': {'idle': 'idle'}" AWARE "}}, "
  assert_int_equal(
      count_like(events_of(SCENE(KINDS, ", 'kind': 'slow'", "", ""), ""), "{'level': 'detected'}"),
      1);
  assert_int_equal(
      count_like(events_of(SCENE(KINDS, ", 'kind': 'slow', 'awareness': false", "", ""), ""),
                 "{'event': 'awareness'}"),
      0);
}

static void the_script_sets_alertness_and_light(void **state) {
  (void)state;
  assert_seen_between(SCENE("", ", 'alertness': 'drowsy'", ", 'sight_points': [[1, 0]]",
                            "{'time': 1, 'actor': 'eye', 'alertness': 'calm'},"
                            "{'time': 2, 'actor': 'thief', 'light': 0}"),
                      61, 121);
  event_like(events_from("why scene.json eye thief --json --seconds 3"), "{'verdict': 'too_dark'}");
  assert_true(is_ever_noticed(
      SCENE("", "", ", 'light': 0", "{'time': 1, 'actor': 'thief', 'light': 'world'}")));
}

#define DOOR "{'name': 'gate', 'box': [[4, 1], [4.2, 3]], 'door': true, 'kept_shut': true}"
#define CLUES(solids, trace)                                                                       \
  "{'seconds': 5, 'solids': [" solids "], 'evidence': [{'name': 'glove', 'at': " trace "}], "      \
  "'actors': [" EYE(", 'vigilance': {'interval': 0}") ", " THIEF(                                  \
      "") ", {'name': 'pal', 'team': "                                                             \
          "1, 'at': [3, -2], 'health': 1}], 'script': [{'time': 2, 'solid': 'gate', 'enabled': "   \
          "false}, "                                                                               \
          "{'time': 3, 'actor': 'thief', 'add_evidence': {'name': 'blood'}}, {'time': 4, "         \
          "'actor': 'pal', "                                                                       \
          "'damage': 1}]}"

static void each_sort_of_evidence_is_found_once_and_named(void **state) {
  (void)state;
  json_t *events = events_of(CLUES(DOOR, "[2, 0]"), "");
  assert_int_equal(count_like(events, "{'event': 'found', 'actor': 'eye'}"), 4);
  assert_int_equal(tick_of(events, "{'clue': 'trace', 'target': 'glove'}"), 1);
  assert_int_equal(tick_of(events, "{'clue': 'door', 'target': 'gate'}"), 121);
  assert_int_equal(tick_of(events, "{'clue': 'trace', 'target': 'blood', 'at': [6, 0]}"), 181);
  assert_in_range(tick_of(events, "{'clue': 'body', 'target': 'pal'}"), 241, 242);
  const char *story = output_of("run scene.json");
  assert_contains(story, "eye found gate left open at (4.1, 2)\n");
  assert_contains(story, "eye found the body of pal at (3, -2)\n");
  assert_contains(output_of("info scene.json"), "evidence: 3\n  gate\n  glove\n  blood: added by");
}

static void a_call_reaches_allies_by_shout_or_radio_and_names_the_teller(void **state) {
  (void)state;
  json_t *events =
      events_of("{'seconds': 3, 'actors': [" EYE("") ", " THIEF(
                    "") ", {'name': 'near', 'team': 1, 'at': [-4, 0], 'hearing': {}},"
                        " {'name': 'far', 'team': 1, 'at': [-90, 0], 'hearing': {'channels': "
                        "[3]}}], 'script': ["
                        "{'time': 1, 'actor': 'eye', 'call': {'target': 'thief', 'radius': 5}},"
                        "{'time': 2, 'actor': 'eye', 'call': {'target': 'thief', 'radius': 0, "
                        "'channels': [3]}}]}",
                "");
  assert_int_equal(count_like(events, "{'event': 'called', 'actor': 'eye', 'target': 'thief'}"), 2);
  assert_int_equal(count_like(events, "{'event': 'told', 'teller': 'eye', 'target': 'thief'}"), 2);
  assert_int_equal(tick_of(events, "{'event': 'told', 'actor': 'near', 'at': [6, 0]}"), 61);
  assert_int_equal(tick_of(events, "{'event': 'told', 'actor': 'far'}"), 121);
  assert_contains(output_of("run scene.json"), "near was told by eye of thief at (6, 0)\n");
}

#define MUFFLED(share)                                                                             \
  "{'bounds': [[-1, -1], [7, 1]], 'solids': [{'box': [[3, -50], [3.1, 50]], "                      \
  "'transmission': " share "}], 'actors': [" EYE(", 'hearing': {'walls': true}") ", " THIEF(       \
      "") "], 'script': [{'time': 0, 'actor': 'thief', 'noise': 10}]}"

static void a_wall_lets_through_its_share_of_a_noise(void **state) {
  (void)state;
  assert_true(is_ever_noticed(MUFFLED("0.65")));
  assert_false(is_ever_noticed(MUFFLED("0.55")));
}

static void info_lists_lamps_and_smoke(void **state) {
  (void)state;
  write_file("scene.json", SCENE("'ambient': 0.25, 'lamps': [{'owner': 'eye', 'fov': 30, 'enabled':"
                                 " false}], 'smoke': [{'box': [[1, 2], [3, 4]]}], ",
                                 AWARE ", 'alertness': 'drowsy'", "", ""));
  const char *text = output_of("info scene.json");
  assert_contains(text, "ambient: 0.25\nlamps: 1\n  lamps[0]: carried by eye, range 8, brightness "
                        "1, a cone of 30 degrees, put out\nsmoke: 1\n  smoke[0]: a box from (1, 2) "
                        "to (3, 4), depth 3\n");
  assert_contains(text, "1 sensor, awareness, drowsy\n");
}

static void bad_keys_are_refused_with_the_cause(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'ambient': 2}", "ambient: "},
      {"{'lamps': {}}", "lamps: expected a list"},
      {"{'lamps': [7]}", "lamps[0]: expected an object"},
      {"{'lamps': [{}]}", "lamps[0]: needs a place"},
      {"{'lamps': [{'at': [0, 0], 'rnage': 1}]}", "did you mean 'range'"},
      {"{'lamps': [{'at': [0, 0], 'direction': [0, 0]}]}", "lamps[0]: "},
      {LIT("'owner': 'eey'", ""), "did you mean 'eye'"},
      {LIT("'at': [0, 0]", "{'time': 0, 'lamp': 'lmap', 'enabled': true}"), "did you mean 'lamp'"},
      {LIT("'at': [0, 0]", "{'time': 0, 'lamp': 'lamp'}"), "does nothing"},
      {LIT("'at': [0, 0]", "{'time': 0, 'lamp': 'lamp', 'actor': 'eye'}"), "both a 'lamp' and an"},
      {SMOKY("'depth': 1", ""), "needs a shape"},
      {SMOKY("'circle': [0, 0]", ""), "smoke[0].radius"},
      {SMOKY("'circle': [0, 0], 'radius': 0", ""), "above 0"},
      {SMOKY("'sphere': [0, 0], 'radius': 1", ""), "needs 'space' to be '3d'"},
      {SMOKY("'box': [[0, 0], [1, 1]], 'radius': 1", ""), "does not apply to 'box'"},
      {SMOKY("'box': [[0, 0], [1, 1]], 'circle': [0, 0]", ""), "has two shapes"},
      {"{'script': [{'time': 0, 'add_smoke': {}}]}", "script[0].add_smoke: needs a shape"},
      {"{'script': [{'time': 0, 'evidence': 'x', 'remove': true}]}", "no evidence is named 'x'"},
      {"{'evidence': [{}]}", "evidence[0].at"},
      {"{'solids': [{'box': [[0, 0], [1, 1]], 'kept_shut': true}]}", "only goes with 'door'"},
      {SCENE("", ", 'alertness': 'sleepy'", "", ""), "actors[0].alertness"},
      {SCENE("", ", 'search': {}", "", ""), "search: needs a brain"},
      {SCENE("", ", 'kind': 'guard', 'search': {'max_cells': 0}", "", ""), "search.max_cells"},
      {SCENE("", "", "", "{'time': 0, 'actor': 'eye', 'call': {'target': 'teef'}}"), "'thief'"},
      {SCENE("", ", 'light': -1", "", ""), "actors[0].light"},
      {SCENE("", ", 'awareness': {'rise': 1}", "", ""), "unknown key 'rise'"}};
  assert_each_refused("run scene.json", "scene.json", cases, COUNT(cases));
}

static void an_entry_about_an_absent_prop_is_skipped_with_a_warning(void **state) {
  (void)state;
  write_file("scene.json",
             SMOKY("'circle': [9, 9], 'radius': 1",
                   "{'time': 1, 'smoke': 'fog', 'remove': true}, {'time': 2, 'smoke': 'fog', "
                   "'depth': 1}, {'time': 3, 'add_lamp': {'name': 'late', 'at': [0, 0]}},"
                   "{'time': 0, 'lamp': 'late', 'range': 1}"));
  const outcome *result = run("run scene.json");
  assert_int_equal(result->status, 0);
  assert_contains(result->err, "script[1]: skipped, as 'fog' is removed before it plays");
  assert_contains(result->err, "script[3]: skipped, as 'late' is added after it plays");
}

static void a_deed_needs_its_doer(void **state) {
  (void)state;
#define DOUSED(time)                                                                               \
  "{'ambient': 0, 'lamps': [{'name': 'lamp', 'at': [6, 1]}], 'actors': [" EYE("") ", " THIEF(      \
      "") ", {'name': 'pal', 'at': [-9, 0]}], 'script': [{'time': 1, 'lamp': 'lamp', 'enabled': "  \
          "false, 'by': 'pal'}, {'time': " time ", 'actor': 'pal', 'remove': true}]}"
  assert_seen_between(DOUSED("2"), 1, 61);
  assert_int_equal(count_like(events_of(DOUSED("0"), ""), LOST), 0);
  assert_contains(output_of("check scene.json"), "script[0]: skipped, as 'pal' is removed");
}

static void a_resumed_run_has_the_same_events_and_hash(void **state) {
  (void)state;
  static const char *const scenes[] = {
      CLUES(DOOR, "[2, 0]"),
      SCENE("'ambient': 0.1, 'lamps': [{'name': 'lamp', 'at': [6, 1]}, {'owner': 'eye'}], ", AWARE,
            "",
            "{'time': 0.2, 'add_smoke': {'name': 'fog', 'circle': [3, 0], 'radius': 1}},"
            "{'time': 1, 'lamp': 'lamp', 'enabled': false}, {'time': 2, 'ambient': 0.3},"
            "{'time': 3, 'smoke': 'fog', 'remove': true}, {'time': 3, 'actor': 'eye', 'alertness':"
            " 'alert'}, {'time': 3.7, 'add_lamp': {'at': [5, 0]}}")};
  for (size_t i = 0; i < COUNT(scenes); i++) {
    json_t *whole = json_deep_copy(events_of(scenes[i], ""));
    for (int second = 0; second < 4; second++) {
      char command[80];
      snprintf(command, sizeof command, "run scene.json --json --seconds %d.5 --save s", second);
      json_t *joined = json_deep_copy(events_from(command));
      json_array_remove(joined, json_array_size(joined) - 1);
      json_array_extend(joined, events_from("run scene.json --json --resume s --strict"));
      assert_true(json_equal(whole, joined));
      json_decref(joined);
    }
    json_decref(whole);
  }
}

static void a_save_takes_edits_to_lamps_smoke_and_the_ambient(void **state) {
  (void)state;
  const char *near = LIT("'at': [6, 1]", ""), *far = LIT("'at': [6, 20]", "");
  const char *dark = SCENE("'ambient': 0, ", "", "", ""), *clear = SCENE("", "", "", "");
  const char *thick = SMOKY("'box': [[1, -1], [5, 1]]", "");
  assert_int_equal(tick_of(resume(near, far, "lamp 'lamp' is not as it was"), LOST), 61);
  assert_int_equal(tick_of(resume(far, near, "lamp 'lamp' is not as it was"), NOTICED), 61);
  assert_int_equal(tick_of(resume(dark, near, "lamp 'lamp' is new"), NOTICED), 61);
  assert_int_equal(tick_of(resume(near, dark, "no longer in the scene"), LOST), 61);
  assert_int_equal(tick_of(resume(dark, clear, "'ambient' is not as it was"), NOTICED), 61);
  assert_int_equal(tick_of(resume(clear, thick, "smoke 'fog' is new"), LOST), 61);
  assert_int_equal(tick_of(resume(thick, SMOKY("'circle': [3, 0], 'radius': 0.1", ""),
                                  "smoke 'fog' is not as it was"),
                           NOTICED),
                   61);
}

static void what_the_script_did_outlasts_an_edit(void **state) {
  (void)state;
#define OUT "{'time': 0.5, 'lamp': 'lamp', 'enabled': false}"
#define AWAY "{'time': 0.5, 'lamp': 'lamp', 'at': [6, 20]}"
#define NIGHT(ambient) SCENE("'ambient': " ambient ", ", "", "", "{'time': 0.5, 'ambient': 0}")
  assert_int_equal(
      count_like(resume(LIT("'at': [6, 1]", OUT), LIT("'at': [6, 2]", OUT), "lamp"), NOTICED), 0);
  assert_int_equal(
      count_like(resume(LIT("'at': [6, 1]", AWAY), LIT("'at': [6, 2]", AWAY), "lamp"), NOTICED), 0);
  assert_int_equal(count_like(resume(NIGHT("1"), NIGHT("0.9"), "ambient"), NOTICED), 0);
}

#define TORCH(keys, actors)                                                                        \
  "{'ambient': 0, 'lamps': [{'name': 'torch', 'range': 2, 'owner': " keys "}], 'actors': [" actors \
  "]}"

static void a_carried_lamp_finds_its_owner_in_an_edited_cast(void **state) {
  (void)state;
  json_t *events =
      resume(TORCH("'eye'", EYE("") ", " THIEF("")), TORCH("'thief'", THIEF("") ", " EYE("")),
             "lamp 'torch' is not as it was");
  assert_int_equal(tick_of(events, NOTICED), 61);
  events = resume(TORCH("'thief'", EYE("") ", " THIEF("")),
                  TORCH("'thief'", THIEF("") ", " EYE("")), "another order");
  assert_int_equal(count_like(events, LOST), 0);
  events = resume(TORCH("'pal'", EYE("") ", " THIEF("") ", {'name': 'pal', 'at': [0, 9]}"),
                  TORCH("'thief'", EYE("") ", " THIEF("")), "'pal' is no longer");
  assert_int_equal(tick_of(events, NOTICED), 61);
}

static void a_save_takes_edits_to_awareness_and_evidence(void **state) {
  (void)state;
  json_t *events = resume(SCENE("", "", "", ""), SCENE("", AWARE, "", ""), "as it was: awareness");
  assert_in_range(tick_of(events, "{'level': 'detected'}"), 120, 122);
  events = resume(CLUES(DOOR, "[-2, 0]"), CLUES("{'circle': [9, 9], 'radius': 1}, " DOOR, "[2, 0]"),
                  "evidence 'glove' is not as it was");
  assert_int_equal(tick_of(events, "{'event': 'found', 'target': 'glove'}"), 61);
  assert_int_equal(tick_of(events, "{'event': 'found', 'target': 'gate'}"), 121);
  assert_int_equal(count_like(events, "{'event': 'found'}"), 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_script_lights_moves_and_puts_out_a_lamp),
      cmocka_unit_test(a_carried_lamp_points_where_its_owner_faces),
      cmocka_unit_test(each_shape_of_smoke_dims_by_the_depth_crossed),
      cmocka_unit_test(the_script_clears_and_adds_smoke),
      cmocka_unit_test(awareness_passes_its_levels_on_time),
      cmocka_unit_test(the_story_tells_awareness_on_its_way_up_from_its_way_down),
      cmocka_unit_test(a_kind_hands_down_its_awareness_and_false_takes_it_away),
      cmocka_unit_test(the_script_sets_alertness_and_light),
      cmocka_unit_test(each_sort_of_evidence_is_found_once_and_named),
      cmocka_unit_test(a_call_reaches_allies_by_shout_or_radio_and_names_the_teller),
      cmocka_unit_test(a_wall_lets_through_its_share_of_a_noise),
      cmocka_unit_test(info_lists_lamps_and_smoke),
      cmocka_unit_test(bad_keys_are_refused_with_the_cause),
      cmocka_unit_test(an_entry_about_an_absent_prop_is_skipped_with_a_warning),
      cmocka_unit_test(a_deed_needs_its_doer),
      cmocka_unit_test(a_resumed_run_has_the_same_events_and_hash),
      cmocka_unit_test(a_save_takes_edits_to_lamps_smoke_and_the_ambient),
      cmocka_unit_test(what_the_script_did_outlasts_an_edit),
      cmocka_unit_test(a_carried_lamp_finds_its_owner_in_an_edited_cast),
      cmocka_unit_test(a_save_takes_edits_to_awareness_and_evidence),
  };
  return RUN_TESTS(tests);
}
