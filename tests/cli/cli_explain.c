// lurk why, lurk check and lurk info.
#include "harness.h"

static void write_scene(void) {
  write_file("scene.json", "{'seed': 7, 'bounds': [[-9, -9], [20, 12]],"
                           " 'solids': [{'name': 'crate', 'box': [[4, -1], [6, 1]], 'door': true}],"
                           " 'actors': [{'name': 'guard', 'team': 1, 'sight': {}}, {'name': "
                           "'player', 'team': 2, 'at': [8, 0]}],"
                           " 'script': [{'time': 1, 'actor': 'player', 'teleport': [3, 0]},"
                           "            {'time': 2, 'actor': 'player', 'teleport': [0, 3]},"
                           "            {'time': 3, 'actor': 'player', 'remove': true}]}");
}

static void why_names_the_solid_in_the_way(void **state) {
  (void)state;
  write_scene();
  assert_contains(output_of("why scene.json guard player"),
                  "guard does not see player: blocked by crate at (4, 0)");
  const char *json = output_of("why scene.json guard player --json");
  assert_contains(json, "'verdict':'blocked'");
  assert_contains(json, "'distance':8,'range':12,");
  assert_contains(json, "'blocker':'crate','blocked_at':[4,0]}\n");
}

static void why_looks_at_the_scene_after_seconds(void **state) {
  (void)state;
  write_scene();
  assert_contains(output_of("why scene.json guard player --seconds 1"), "blocked by crate");
  assert_contains(output_of("why scene.json guard player --seconds 1.5"), "guard sees player");
  assert_contains(output_of("why scene.json guard player --seconds 2.5"), "outside the cone");
  assert_contains(output_of("why scene.json guard player --seconds 3.5"),
                  "player has been removed");
}

static void why_suggests_the_nearest_name(void **state) {
  (void)state;
  write_scene();
  assert_refused("why scene.json guard palyer", 1,
                 "no actor is named 'palyer'; did you mean 'player'?");
  assert_refused("why scene.json guard guard", 1, "both the observer and the target");
}

static void check_passes_a_sound_scene_and_a_bare_level(void **state) {
  (void)state;
  write_scene();
  assert_string_equal(output_of("check scene.json --strict"), "scene.json: ok\n");
  write_file("a.map", "height 1\nwidth 30\nmap\n..............................\n");
  assert_string_equal(output_of("check a.map"), "a.map: ok\n");
  write_file("scene.json",
             "{'level': 'a.map', 'actors': [{'at': [1, 0.5], 'sight': {}}, {'at': [9, 0.5]}]}");
  assert_string_equal(output_of("check scene.json"), "scene.json: ok\n");
}

static void warnings_are_checks_result_but_only_an_aside_to_run(void **state) {
  (void)state;
  write_file(
      "scene.json",
      "{'bounds': [[-9, -9], [9, 9]], 'solids': [{'name': 'rock', 'box': [[-1, -1], [1, 1]]}],"
      " 'actors': [{'sight': {}}, {'name': 'stray', 'at': [10, 0]}]}");
  const char *listed = output_of("check scene.json");
  assert_contains(listed, "rock");
  assert_contains(listed, "warning: scene.json: actors[1]: 'stray' starts outside the bounds\n");
  assert_int_equal(run("check scene.json --strict")->status, 1);
  const outcome *result = run("run scene.json --json");
  assert_int_equal(result->status, 0);
  assert_contains(result->err, "rock");
  assert_only_end(result->out, "600", "10");
}

static void info_tells_what_was_loaded(void **state) {
  (void)state;
  static const char *const lines[] = {
      "space: 2d\n",         "bounds: (-9, -9) to (20, 12)\n",
      "solids: 1 (1 box)\n", "doors: 1\n",
      "actors: 2\n",         "  guard: no kind, team 1, at (0, 0), 1 sensor\n",
      "script entries: 3\n", "seed: 7\n",
      "kernels: scalar\n"};
  write_scene();
  const char *info = output_of("info scene.json --simd scalar");
  for (size_t i = 0; i < COUNT(lines); i++) assert_contains(info, lines[i]);
}

static void the_outside_of_a_map_is_in_neither_its_bounds_nor_its_counts(void **state) {
  (void)state;
  write_file("a.map", "height 2\nwidth 3\nmap\n.@.\n..T\n");
  assert_contains(output_of("info a.map"),
                  "bounds: (0, 0) to (3, 2)\ngrid: 3 x 2 cells, 2 solid\nsolids: 1 (1 tiles)\n");
}

static void default_bounds_lie_ten_metres_outside_everything(void **state) {
  (void)state;
  write_file("scene.json", "{'units_per_metre': 2, 'solids': [{'box': [[0, 0], [1, 1]]}],"
                           " 'actors': [{'name': 'a', 'at': [5, 0]}],"
                           " 'script': [{'time': 1, 'actor': 'a', 'go_to': [0, -7]}]}");
  assert_contains(output_of("info scene.json"), "bounds: (-20, -27) to (25, 21)\n");
}

static void default_bounds_hold_links_moved_solids_and_room_for_the_widest_walker(void **state) {
  (void)state;
  write_file("scene.json", "{'solids': [{'name': 'cart', 'box': [[0, 0], [3, 4]]}],"
                           " 'actors': [{'kind': 'patroller', 'radius': 5}],"
                           " 'links': [{'from': [0, 0], 'to': [-7, 9]}],"
                           " 'script': [{'time': 1, 'solid': 'cart', 'position': [50, 0]}]}");
  assert_contains(output_of("info scene.json"), "bounds: (-27, -25) to (75, 29)\n");
}

static void info_lists_a_navmesh_for_each_radius_that_walks(void **state) {
  (void)state;
  write_file("scene.json",
             "{'bounds': [[-5, -5], [5, 5]], 'solids': [{'segment': [[2, -5], [2, 5]]}],"
             " 'actors': [{'kind': 'patroller', 'radius': 1}, {'radius': 2},"
             "  {'kind': 'patroller', 'radius': 1}, {'name': 'a', 'radius': 0.5}],"
             " 'script': [{'time': 0, 'actor': 'a', 'go_to': [1, 1]}]}");
  const char *info = output_of("info scene.json");
  assert_contains(info, "navmeshes: 2\n  radius 1, baked: ");
  assert_contains(info, "\n  radius 0.5, baked: ");
  assert_contains(info, " 2 islands, area ");
}

static void check_warns_of_places_that_walkers_cannot_reach(void **state) {
  (void)state;
  write_file("scene.json",
             "{'bounds': [[-9, -9], [9, 9]], 'solids': [{'segment': [[2, -9], [2, 9]]},"
             " {'box': [[-8, -8], [-4, -4]]}], 'links': [{'from': [0, 0], 'to': [50, 0]}],"
             " 'actors': [{'name': 'rex', 'kind': 'patroller', 'team': 1, 'patrol': [[5, 0]]},"
             "  {'name': 'sunk', 'team': 2, 'at': [-6, -6]}],"
             " 'script': [{'time': 0, 'actor': 'sunk', 'go_to': [1, 1]}]}");
  const char *listed = output_of("check scene.json");
  assert_contains(listed, "actors[1]: 'sunk' starts off its navmesh");
  // The wall is at x = 2, and the default radius is 0.4.
  assert_contains(listed, "rex cannot reach its patrol point at (5, 0)");
  assert_contains(listed, "no nearer than (1.6, 0)");
  assert_contains(listed, "the link from (0, 0) to (50, 0) is of no use");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(why_names_the_solid_in_the_way),
      cmocka_unit_test(why_looks_at_the_scene_after_seconds),
      cmocka_unit_test(why_suggests_the_nearest_name),
      cmocka_unit_test(check_passes_a_sound_scene_and_a_bare_level),
      cmocka_unit_test(warnings_are_checks_result_but_only_an_aside_to_run),
      cmocka_unit_test(info_tells_what_was_loaded),
      cmocka_unit_test(the_outside_of_a_map_is_in_neither_its_bounds_nor_its_counts),
      cmocka_unit_test(default_bounds_lie_ten_metres_outside_everything),
      cmocka_unit_test(default_bounds_hold_links_moved_solids_and_room_for_the_widest_walker),
      cmocka_unit_test(info_lists_a_navmesh_for_each_radius_that_walks),
      cmocka_unit_test(check_warns_of_places_that_walkers_cannot_reach),
  };
  return RUN_TESTS(tests);
}
