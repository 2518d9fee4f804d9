// A save still loads after its scene file was edited.
#include "harness.h"

#include <math.h>

#define SCENE(solids, kinds, actors, script)                                                       \
  "{'seconds': 6, 'bounds': [[0, 0], [60, 20]], 'solids': [" solids "], 'kinds': {" kinds          \
  "}, 'actors': [" actors "], 'script': [" script "]}"
#define CAST(actors, script) SCENE("", "", actors, script)
#define WALKER(keys) "{'name': 'walker', 'team': 2, 'at': [1, 10]" keys "}"
#define WALK "{'time': 0, 'actor': 'walker', 'go_to': [59, 10]}"
#define EYE(keys) "{'name': 'eye', 'team': 1, 'at': [1, 1], 'sight': {'fov': 360" keys "}}"
#define FAR_EYE EYE(", 'range': 99")
#define POST(name, at) "{'name': '" name "', 'team': 2, 'at': " at "}"

static double place_of(json_t *events, const char *actor, long tick, size_t axis) {
  return coordinate_of(pose_at(events, actor, tick), axis);
}

// Along x, from 2 s to 3 s.
static void assert_speed(json_t *events, const char *actor, double speed) {
  assert_between(place_of(events, actor, 180, 0) - place_of(events, actor, 120, 0), speed - 0.01,
                 speed + 0.01);
}

#define HUNT(kind, own)                                                                            \
  SCENE("", "'hound': {'kind': 'melee', " kind "}",                                                \
        "{'name': 'rex', 'kind': 'hound', 'team': 1, 'at': [1, 10], 'facing': [1, 0]" own          \
        "}, " POST("prey", "[20, 10]"),                                                            \
        "")
#define KEEN "'sight': {'range': 30}, "

static void a_retuned_kind_takes_effect(void **state) {
  (void)state;
  json_t *events = resume(HUNT(KEEN "'speed': 2, 'attack': {'damage': 3}", ""),
                          HUNT(KEEN "'speed': 6, 'attack': {'damage': 7}", ""), "kind 'hound'");
  assert_speed(events, "rex", 6);
  event_like(events, "{'event': 'hit', 'damage': 7}");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'actor': 'rex'}"), 0);
  events = resume(HUNT("'sight': {'range': 5}", ""), HUNT("'sight': {'range': 30}", ""), "sight");
  assert_in_range(tick_of(events, "{'event': 'noticed', 'target': 'prey'}"), 61, 70);
}

static void an_actors_own_key_outlasts_a_retuned_kind(void **state) {
  (void)state;
  assert_speed(resume(HUNT(KEEN "'speed': 2", ", 'speed': 2"),
                      HUNT(KEEN "'speed': 6", ", 'speed': 2"), "kind 'hound'"),
               "rex", 2);
}

static void an_actors_own_brain_can_come_and_go(void **state) {
  (void)state;
  const char *plain = HUNT(KEEN "'speed': 6, 'attack': {'damage': 3}", "");
  const char *own = HUNT(KEEN "'speed': 6, 'attack': {'damage': 3}", ", 'attack': {'damage': 9}");
  event_like(resume(plain, own, "'rex' is not set up as it was: kind"), "{'damage': 9}");
  event_like(resume(own, plain, "'rex' is not set up as it was: kind"), "{'damage': 3}");
}

static void an_actors_own_keys_take_effect(void **state) {
  (void)state;
  json_t *events = resume(CAST(WALKER(", 'speed': 2") "," EYE(", 'range': 1"), WALK),
                          CAST(WALKER(", 'speed': 5") "," FAR_EYE, WALK),
                          "'walker' is not set up as it was: body");
  assert_between(place_of(events, "walker", 61, 0), 3, 3.1);
  assert_speed(events, "walker", 5);
  assert_int_equal(tick_of(events, "{'event': 'noticed', 'actor': 'eye'}"), 61);
}

static void what_the_script_set_outlasts_an_edit(void **state) {
  (void)state;
#define HURRY WALK ", {'time': 0.5, 'actor': 'walker', 'speed': 7}"
  assert_speed(
      resume(CAST(WALKER(", 'speed': 2"), HURRY), CAST(WALKER(", 'speed': 3"), HURRY), "body"),
      "walker", 7);
}

static void only_an_actor_that_has_not_moved_takes_a_new_start(void **state) {
  (void)state;
  json_t *events =
      resume(CAST(POST("post", "[5, 5]") "," POST("walker", "[1, 10]"), WALK),
             CAST(POST("post", "[7, 5]") "," POST("walker", "[30, 10]"), WALK), "start");
  assert_true(place_of(events, "post", 61, 0) == 7);
  assert_between(place_of(events, "walker", 61, 0), 2, 10);
}

static void a_new_patrol_is_walked(void **state) {
  (void)state;
#define ROUND(points) CAST(WALKER(", 'kind': 'patroller', 'patrol': " points), "")
  event_like(resume(ROUND("[[2, 10], [1, 10], [3, 10], [1, 10]]"), ROUND("[[1, 12]]"), "patrol"),
             "{'event': 'pose', 'tick': 360, 'at': [1, 12]}");
}

#define CRATE(box) "{'name': 'crate', 'box': " box "}"
#define ASIDE CRATE("[[8, 0], [10, 2]]")
#define AHEAD CRATE("[[8, 7], [10, 13]]")

static void walkers_go_round_a_crate_that_is_moved_or_added(void **state) {
  (void)state;
  const char *befores[] = {SCENE(ASIDE, "", WALKER(""), WALK), SCENE("", "", WALKER(""), WALK)};
  for (size_t i = 0; i < COUNT(befores); i++) {
    json_t *events = resume(befores[i], SCENE(AHEAD, "", WALKER(""), WALK), "solids are not");
    for (long tick = 61; tick <= 360; tick += 5)
      assert_true(fabs(place_of(events, "walker", tick, 0) - 9) > 1 ||
                  fabs(place_of(events, "walker", tick, 1) - 10) > 3);
    assert_true(place_of(events, "walker", 360, 0) > 12);
  }
  json_t *events = resume(SCENE(AHEAD, "", WALKER(", 'speed': 1"), WALK),
                          CAST(WALKER(", 'speed': 1"), WALK), "solids");
  assert_between(place_of(events, "walker", 360, 1), 9.4, 10.6);
}

// The wall hides the post. The door, which has no name, is opened before the save.
static void an_opened_door_is_found_among_reordered_solids(void **state) {
  (void)state;
#define DOOR "{'box': [[2, 8], [2.2, 20]], 'door': true}"
#define WALL "{'box': [[2, 0], [2.2, 8]]}"
#define GATED(solids)                                                                              \
  SCENE(solids, "", WALKER(", 'opens': [0]") "," FAR_EYE "," POST("post", "[5, 1]"), WALK)
  event_like(events_of(GATED(DOOR "," WALL), "--seconds 1"), "{'event': 'opened'}");
  json_t *events = resume(GATED(DOOR "," WALL), GATED(WALL "," DOOR), "solids are not");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'target': 'post'}"), 0);
  assert_int_equal(count_like(events, "{'event': 'opened'}"), 0);
}

static void the_script_finds_solids_after_a_reordering(void **state) {
  (void)state;
#define SHIELD "{'name': 'shield', 'actor': 'walker', 'box': [[-1, -6], [1, -5]]}"
#define SHIELDED(solids)                                                                           \
  SCENE(solids, "", WALKER("") "," FAR_EYE "," POST("post", "[1, 7]"),                             \
        "{'time': 2, 'solid': 'shield', 'remove': true}")
  json_t *events = resume(SHIELDED(SHIELD), SHIELDED(ASIDE "," SHIELD), "solids are not");
  assert_int_equal(tick_of(events, "{'event': 'noticed', 'target': 'post'}"), 121);
}

static void actors_are_matched_by_name(void **state) {
  (void)state;
  json_t *events = resume(CAST(FAR_EYE "," POST("old", "[5, 5]") "," WALKER(", 'speed': 2"), WALK),
                          CAST(WALKER(", 'speed': 2") "," POST("new", "[9, 5]") "," FAR_EYE, WALK),
                          "'old' is no longer in the scene");
  event_like(events, "{'event': 'noticed', 'actor': 'eye', 'target': 'new', 'at': [9, 5]}");
  event_like(events, "{'event': 'forgotten', 'actor': 'eye', 'target': 'old', 'tick': 61}");
  assert_int_equal(count_like(events, "{'actor': 'old'}"), 0);
  assert_int_equal(count_like(events, "{'event': 'noticed'}"), 1);
  assert_speed(events, "walker", 2);
}

static void a_newcomers_sensor_finds_its_target_after_a_reordering(void **state) {
  (void)state;
  json_t *events = resume(
      CAST(POST("a", "[3, 3]") "," POST("b", "[5, 5]"), ""),
      CAST(POST("b", "[5, 5]") "," POST("a", "[3, 3]") "," EYE(", 'target': 'a'"), ""), "order");
  event_like(events, "{'event': 'noticed', 'target': 'a', 'at': [3, 3]}");
  assert_int_equal(count_like(events, "{'event': 'noticed'}"), 1);
}

static void an_edited_script_goes_on_from_the_saved_time(void **state) {
  (void)state;
#define NOTE(time, text) "{'time': " time ", 'note': '" text "'}"
#define SPAWN(time, name) "{'time': " time ", 'spawn': {'name': '" name "', 'at': [9, 9]}}"
  json_t *events =
      resume(CAST(WALKER(""), NOTE("0", "a") "," NOTE("2", "b") "," SPAWN("0", "early")),
             CAST(WALKER(""), NOTE("0", "x") "," NOTE("0.5", "y") "," NOTE("1", "z") "," SPAWN(
                                  "3", "early") "," SPAWN("0", "late")),
             "script is not as it was");
  assert_int_equal(tick_of(events, "{'event': 'note', 'text': 'z'}"), 61);
  assert_int_equal(count_like(events, "{'event': 'note'}"), 1);
  assert_int_equal(tick_of(events, "{'event': 'spawned', 'actor': 'late'}"), 61);
  assert_int_equal(count_like(events, "{'event': 'spawned'}"), 1);
}

static void an_edit_disturbs_nobody_that_it_is_not_about(void **state) {
  (void)state;
#define NOTED(text) SCENE(AHEAD, "", WALKER(""), WALK "," NOTE("0", text))
  json_t *events = events_of(NOTED("a"), "");
  json_t *end = json_deep_copy(event_like(events, "{'event': 'end'}"));
  events = resume(NOTED("a"), NOTED("b"), "script");
  assert_true(json_equal(event_like(events, "{'event': 'end'}"), end));
  json_decref(end);
}

static void a_new_rate_goes_on_from_the_saved_time(void **state) {
  (void)state;
  json_t *events = resume("{'seconds': 2, 'actors': [{}]}",
                          "{'seconds': 2, 'rate': 10, 'actors': [{}]}", "was 60 and is now 10");
  assert_int_equal(tick_of(events, "{'event': 'pose'}"), 11);
}

static void layout_length_and_the_files_name_are_no_edits(void **state) {
  (void)state;
  write_file("scene.json", "{'seconds': 1, 'actors': [{'name': 'a', 'speed': 2}]}");
  output_of("run scene.json --save s");
  write_file("copy.json", "{'actors': [{'speed': 2.0,\r\n'name': 'a'}], 'seconds': 5}");
  assert_contains(output_of("run copy.json --resume s --strict"), "after 300 ticks");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_retuned_kind_takes_effect),
      cmocka_unit_test(an_actors_own_key_outlasts_a_retuned_kind),
      cmocka_unit_test(an_actors_own_brain_can_come_and_go),
      cmocka_unit_test(an_actors_own_keys_take_effect),
      cmocka_unit_test(what_the_script_set_outlasts_an_edit),
      cmocka_unit_test(only_an_actor_that_has_not_moved_takes_a_new_start),
      cmocka_unit_test(a_new_patrol_is_walked),
      cmocka_unit_test(walkers_go_round_a_crate_that_is_moved_or_added),
      cmocka_unit_test(an_opened_door_is_found_among_reordered_solids),
      cmocka_unit_test(the_script_finds_solids_after_a_reordering),
      cmocka_unit_test(actors_are_matched_by_name),
      cmocka_unit_test(a_newcomers_sensor_finds_its_target_after_a_reordering),
      cmocka_unit_test(an_edited_script_goes_on_from_the_saved_time),
      cmocka_unit_test(an_edit_disturbs_nobody_that_it_is_not_about),
      cmocka_unit_test(a_new_rate_goes_on_from_the_saved_time),
      cmocka_unit_test(layout_length_and_the_files_name_are_no_edits),
  };
  return RUN_TESTS(tests);
}
