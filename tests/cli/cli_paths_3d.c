// Paths and walks in small 3D scenes.
#include "harness.h"

#include <math.h>
#include <string.h>

#define FLOOR "{'box': [[0, -1, 0], [20, 0, 10]]}"
#define LEVEL(solids, rest) "{'space': '3d', 'solids': [" FLOOR ", " solids "]" rest "}"
#define ALONG "2 0 5 18 0 5"
#define WALKER(keys)                                                                               \
  ", 'actors': [{'name': 'a', 'at': [2, 0, 5]" keys                                                \
  "}], 'script': [{'time': 0, 'actor': 'a', 'go_to': [18, 0, 5]}]"
#define BEAM "{'box': [[9, 1.4, -1], [11, 4, 11]]}"

static void what_needs_no_navmesh_works_in_any_build(void **state) {
  (void)state;
  write_file("scene.json", LEVEL(BEAM, WALKER("") ", 'bake': {'voxel_size': 1e-6}"));
  assert_string_equal(answers("scene.json", "2 1 5 18 1 5"), "clear\n");
  assert_contains(run("info scene.json")->out, "navmeshes: 0\n");
  assert_refused("run scene.json", 1, "cannot bake a navmesh for a radius of 0.4: ");
  write_file("scene.json", LEVEL(BEAM, ", 'actors': [{'at': [2, 0, 5]}]"));
  assert_string_equal(run("run scene.json")->err, "");
  event_like(events_of("{'space': '3d'" WALKER("") "}", ""),
             "{'event': 'arrived', 'at': [18, 0, 5]}");
}

static void the_default_body_is_the_default_actor(void **state) {
  (void)state;
  skip_without_recast();
  write_file("scene.json",
             LEVEL("{'box': [[9, 0, -1], [11, 3, 4.7]]}, {'box': [[9, 0, 5.3], [11, 3, 11]]}", ""));
  length_of("partial", "scene.json", ALONG);
  assert_between(length_of("complete", "scene.json --radius 0.15", ALONG), 16, 16.1);
  write_file("scene.json", LEVEL(BEAM, ""));
  length_of("partial", "scene.json", ALONG);
  length_of("complete", "scene.json --height 1", ALONG);
  assert_string_equal(paths("scene.json", "2 30 5 18 0 5"), "none\n");
}

static void a_short_walker_passes_under_a_beam_that_stops_a_tall_one(void **state) {
  (void)state;
  skip_without_recast();
  json_t *events = events_of(LEVEL(BEAM, ", 'actors': [{'name': 'man', 'at': [2, 0, 3]}, {'name': "
                                         "'dog', 'at': [2, 0, 7], 'height': 0.8}],"
                                         " 'script': [{'time': 0, 'actor': 'man', 'go_to': [18, 0, "
                                         "3]}, {'time': 0, 'actor': 'dog', 'go_to': [18, 0, 7]}]"),
                             "");
  event_like(events, "{'event': 'blocked', 'actor': 'man'}");
  event_like(events, "{'event': 'arrived', 'actor': 'dog'}");
}

#define LEDGE "{'box': [[9, 0, 0], [20, 0.9, 10]]}"

static void bake_settings_and_bounds_say_where_a_body_can_go(void **state) {
  (void)state;
  skip_without_recast();
  write_file("scene.json", LEVEL(LEDGE, ""));
  length_of("partial", "scene.json", "2 0 5 18 0.9 5");
  write_file("scene.json", LEVEL(LEDGE, ", 'bake': {'max_step': 1.2}"));
  length_of("complete", "scene.json", "2 0 5 18 0.9 5");
  write_file("scene.json",
             LEVEL(LEDGE, ", 'bake': {'max_step': 1.2}, 'bounds': [[0, 0, 0], [15, 0, 10]]"));
  length_of("complete", "scene.json", "2 0 5 13 0.9 5");
  length_of("partial", "scene.json", "2 0 5 18 0.9 5");
}

static void a_ledge_is_climbed_however_many_voxels_high(void **state) {
  (void)state;
  skip_without_recast();
  write_file("scene.json",
             LEVEL("{'box': [[9, 0, 2], [18, 1.5, 8]]}", ", 'bake': {'max_step': 2, 'height': 3}"));
  length_of("complete", "scene.json", "2 0 5 15 1.5 5");
}

static void a_solid_that_the_script_removes_is_left_out_of_the_bake(void **state) {
  (void)state;
  skip_without_recast();
  json_t *events = events_of(LEVEL("{'name': 'rubble', 'box': [[9, 0, -1], [11, 3, 11]]}",
                                   ", 'actors': [{'name': 'a', 'at': [2, 0, 5]}], 'script': "
                                   "[{'time': 0, 'actor': 'a', 'go_to': [18, 0, 5]},"
                                   " {'time': 4, 'solid': 'rubble', 'remove': true}]"),
                             "");
  assert_in_range(tick_of(events, "{'event': 'blocked'}"), 1, 240);
  assert_true(tick_of(events, "{'event': 'arrived'}") > 240);
}

static void with_no_ground_under_them_actors_still_walk_straight(void **state) {
  (void)state;
  skip_without_recast();
  static const char *const scenes[] = {
      "{'space': '3d', 'solids': [{'box': [[5, 0, 9], [9, 3, 14]]}]" WALKER("") "}",
      "{'space': '3d', 'solids': [{'box': [[5, 0, 9], [9, 3, 9.1]]}]" WALKER("") "}"};
  for (size_t i = 0; i < COUNT(scenes); i++) {
    event_like(events_of(scenes[i], ""), "{'event': 'arrived', 'at': [18, 0, 5]}");
    assert_contains(output_of("check scene.json"), " ground ");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_needs_no_navmesh_works_in_any_build),
      cmocka_unit_test(the_default_body_is_the_default_actor),
      cmocka_unit_test(a_short_walker_passes_under_a_beam_that_stops_a_tall_one),
      cmocka_unit_test(bake_settings_and_bounds_say_where_a_body_can_go),
      cmocka_unit_test(a_ledge_is_climbed_however_many_voxels_high),
      cmocka_unit_test(a_solid_that_the_script_removes_is_left_out_of_the_bake),
      cmocka_unit_test(with_no_ground_under_them_actors_still_walk_straight),
  };
  return RUN_TESTS(tests);
}
