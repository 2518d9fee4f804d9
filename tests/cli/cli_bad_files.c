// Bad files exit with 1, and the error names the file, the line or key, and the cause.
#include "harness.h"

#include <string.h>

static void assert_all_refused(const char *path, const char *const cases[][2], size_t count) {
  char command[64];
  snprintf(command, sizeof command, "run %s", path);
  for (size_t i = 0; i < count; i++) {
    char cause[256];
    snprintf(cause, sizeof cause, "%s%s", path, cases[i][1]);
    write_file(path, cases[i][0]);
    assert_refused(command, 1, cause);
  }
}

static void a_file_that_cannot_be_read_is_named(void **state) {
  (void)state;
  assert_refused("run nowhere.json", 1, "nowhere.json: cannot open it");
  assert_refused("run .", 1, ".: cannot");
  write_file("scene.json", "{'level': 'nowhere.map'}");
  assert_refused("run scene.json", 1, "nowhere.map: cannot open it");
  write_bytes("wide.json", "{\0}\0", 4);
  assert_refused("run wide.json", 1, "UTF-16");
}

static void bad_json_is_refused_with_its_line(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {" \n", ": is empty"},
      {"{\n'rate': 60,\n'rate': 30}", ":3: bad JSON at column 6: duplicate"},
      {"{\r\n'rate': 1,5}", ":2: bad JSON"},
      {"{'rate': 1e999}", ":1: bad JSON"},
      {"{} {}", ":1: bad JSON"},
      {"[]", ": expected an object"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

static void an_unknown_key_or_name_suggests_the_nearest(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'soilds': []}", ": unknown key 'soilds'; did you mean 'solids'?"},
      {"{'actors': [{}, {'sight': {'Range': 1}}]}",
       ": actors[1].sight: unknown key 'Range'; did you mean 'range'?"},
      {"{'actors': [{'position': [0, 0]}]}",
       ": actors[0]: unknown key 'position'; did you mean 'at'?"},
      {"{'kinds': {'dog': {'sped': 1}}}", ": kinds.dog: unknown key 'sped'; did you mean 'speed'?"},
      {"{'solids': [{'bxo': []}]}", ": solids[0]: unknown key 'bxo'; did you mean 'box'?"},
      {"{'actors': [{'kind': 'patroler'}]}",
       ": actors[0].kind: unknown kind 'patroler'; did you mean 'patroller'?"},
      {"{'script': [{'time': 1, 'actro': 'a', 'team': 1}]}",
       ": script[0]: unknown key 'actro'; did you mean 'actor'?"},
      {"{'actors': [{'name': 'rex'}], 'script': [{'time': 1, 'actor': 'rex', 'goto': [1, 1]}]}",
       ": script[0]: unknown key 'goto'; did you mean 'go_to'?"},
      {"{'actors': [{'name': 'rex'}, {'sight': {'target': 'rx'}}]}",
       ": actors[1].sight.target: no actor is named 'rx'; did you mean 'rex'?"},
      {"{'threads': 2}", ": unknown key 'threads'"},
      {"{'actors': [{'sight_point_count': 2}]}", ": actors[0]: unknown key"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

static void a_bad_value_is_refused_with_its_key(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'version': 2}", ": version: expected 1"},
      {"{'space': '4d'}", ": space: expected '2d' or '3d'"},
      {"{'rate': '60'}", ": rate: expected a number from 0.001 to 10000, not the text '60'"},
      {"{'seed': 1.5}", ": seed: expected a whole number"},
      {"{'bounds': [[0, 0], [5, 0]]}", ": bounds: has no area"},
      {"{'actors': {}}", ": actors: expected a list"},
      {"{'actors': [{'at': [1, 2, 3]}]}", ": actors[0].at: expected [x, y]"},
      {"{'actors': [{'at': [1, 1e10]}]}", ": actors[0].at[1]: expected a number"},
      {"{'actors': [{'team': -1}]}", ": actors[0].team: expected a whole number"},
      {"{'actors': [{'hidden': 1}]}", ": actors[0].hidden: expected true or false"},
      {"{'actors': [{'layers': [32]}]}",
       ": actors[0].layers[0]: expected a whole number from 0 to 31"},
      {"{'actors': [{'sight': {'fov': 361}}]}",
       ": actors[0].sight.fov: expected a number from 1 to 360, not 361"},
      {"{'actors': [{'name': 'a'}, {'name': 'a'}]}", ": actors[1].name: duplicate name 'a'"},
      {"{'actors': [{'patrol': [[0, 0]]}]}", ": actors[0].patrol: needs a brain"},
      {"{'level': 'a.map', 'space': '3d'}", ": space: must be '2d'"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

static void a_solid_needs_one_whole_shape_of_its_space(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'solids': [{}]}", ": solids[0]: needs a shape"},
      {"{'solids': [{'box': [], 'segment': []}]}", ": solids[0]: has two shapes"},
      {"{'solids': [{'sphere': [0, 0]}]}", ": solids[0].sphere: needs 'space' to be '3d'"},
      {"{'solids': [{'circle': [0, 0]}]}", ": solids[0].radius: is missing"},
      {"{'solids': [{'box': [[0, 0], [1, 1]], 'radius': 1}]}",
       ": solids[0].radius: does not apply"},
      {"{'solids': [{'polygon': [[0, 0], [1, 1]]}]}",
       ": solids[0].polygon: expected a list of 3 or more"},
      {"{'solids': [{'tiles': ['##', '#']}]}", ": solids[0].tiles[1]: has 1 tiles"},
      {"{'solids': [{'tiles': ['##'], 'cell_width': 1e9}]}", ": solids[0]: "},
      {"{'space': '3d', 'solids': [{'mesh': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], 'triangles': [[0, "
       "1, 3]]}]}",
       ": solids[0].triangles[0][2]: expected a whole number from 0 to 2"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

#define ENTRY(keys)                                                                                \
  "{'solids': [{'name': 'w', 'box': [[0, 0], [1, 1]]}, {'name': 'w', 'box': [[2, 0], [3, 1]]}],"   \
  " 'actors': [{'name': 'a'}], 'script': [{" keys "}]}"

static void a_bad_script_is_refused_before_anything_runs(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {ENTRY("'actor': 'a', 'noise': 1"), ": script[0].time: is missing"},
      {ENTRY("'time': -1, 'actor': 'a', 'noise': 1"), ": script[0].time: expected a number"},
      {ENTRY("'time': 5, 'actor': 'a'"), ": script[0]: does nothing"},
      {ENTRY("'time': 5, 'go_to': [0, 0]"), ": script[0]: 'go_to' needs an 'actor'"},
      {ENTRY("'time': 5, 'actor': 'a', 'solid': 'w'"), ": script[0]: names both"},
      {ENTRY("'time': 5, 'solid': 'w', 'enabled': false"),
       ": script[0].solid: more than one solid"},
      {ENTRY("'time': 5, 'actor': 'a', 'team': 1, 'from': 'a'"),
       ": script[0].from: only goes with"},
      {ENTRY("'time': 5, 'actor': 'a', 'sight': {}"),
       ": script[0].sight: this actor has no sensor"},
      {ENTRY("'time': 5, 'noise': 1"), ": script[0].at: is missing"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

static void kinds_that_derive_in_a_cycle_are_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'kinds': {'a': {'kind': 'a'}}}", ": kinds.a.kind: 'a' derives from itself"},
      {"{'kinds': {'a': {'kind': 'b'}, 'b': {'kind': 'a'}}}",
       ": kinds.b.kind: 'a' derives from itself"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

static void absurd_rates_and_lengths_are_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'rate': 0}", ": rate: expected"},
      {"{'rate': 1e12}", ": rate: expected"},
      {"{'seconds': 1e18}", ": seconds: expected"},
      {"{'rate': 10000, 'seconds': 100000}",
       ": seconds: 100000 s at a rate of 10000 is more than the limit"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
  char deep[20000] = "";
  memset(deep, '[', sizeof deep - 1);
  write_file("deep.json", deep);
  assert_refused("run deep.json", 1, "limit, a depth of 2048");
}

static void a_bad_map_is_refused_with_its_line(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"hello", ":1: expected 'type'"},
      {"height 1\nwidth 1", ":2: the file ends before"},
      {"height 1\nmap\n.", ":2: the header gives no width"},
      {"height 1\nheight 1", ":2: the height is given twice"},
      {"height -1", ":1: the height must be"},
      {"width 99999999999999999999", ":1: the width must be a whole number from 1 to 16384"},
      {"height 2\nwidth 2\nmap\n..\n.", ":5: this row has 1 cells, but the width is 2"},
      {"height 1\r\nwidth 2\r\nmap\r\n..\r\n..", ":5: more rows than the height"},
      {"height 16384\nwidth 2\nmap\n..", ":4: the file ends after 1 rows"},
      {"height 1\nwidth 2\nmap\n\xC3\xA9", ":4: column 1 is not"},
  };
  assert_all_refused("level.map", cases, COUNT(cases));
}

#define LINK(keys) "{'links': [{'from': [0, 0], 'to': [1, 0], " keys "}]}"

static void bad_navigation_keys_are_refused_with_their_place(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"{'bake': {'max_slop': 30}}", ": bake: unknown key 'max_slop'; did you mean 'max_slope'?"},
      {"{'bake': {'max_slope': 200}}", ": bake.max_slope: expected a number from"},
      {"{'bake': {'radius': 1}}", ": bake: unknown key 'radius'"},
      {"{'bake': 1}", ": bake: expected an object"},
      {"{'navmesh': 'a.txt'}", ": navmesh: expected the name of a .navmesh"},
      {"{'navmesh': [{'radius': 1}]}", ": navmesh[0].file: is missing"},
      {"{'navmesh': {'file': 'a.obj', 'wled': 1}}",
       ": navmesh: unknown key 'wled'; did you mean 'weld'?"},
      {"{'navmesh': {'file': 'a.navmesh', 'radius': 1}}", ": navmesh: a saved navmesh has its own"},
      {"{'links': [{'from': [0, 0]}]}", ": links[0].to: is missing"},
      {LINK("'cost': 0.5"), ": links[0].cost: expected a number from 1"},
      {LINK("'seconds': 2"), ": links[0].seconds: only goes with 'waits'"},
      {LINK("'twoway': true"), ": links[0]: unknown key 'twoway'; did you mean 'two_way'?"},
      {"{'solids': [{'box': [[0, 0], [1, 1]], 'cost': 0}]}", ": solids[0].cost: expected a number"},
      {"{'kinds': {'a': {'turnrate': 1}}}",
       ": kinds.a: unknown key 'turnrate'; did you mean 'turn_rate'?"},
      {"{'actors': [{'host_moves': true}]}", ": actors[0]: unknown key 'host_moves'"},
      {"{'script': [{'time': 0, 'opens': 1}]}", ": script[0]: 'opens' needs an 'actor'"},
  };
  assert_all_refused("scene.json", cases, COUNT(cases));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_that_cannot_be_read_is_named),
      cmocka_unit_test(bad_json_is_refused_with_its_line),
      cmocka_unit_test(an_unknown_key_or_name_suggests_the_nearest),
      cmocka_unit_test(a_bad_value_is_refused_with_its_key),
      cmocka_unit_test(a_solid_needs_one_whole_shape_of_its_space),
      cmocka_unit_test(a_bad_script_is_refused_before_anything_runs),
      cmocka_unit_test(kinds_that_derive_in_a_cycle_are_refused),
      cmocka_unit_test(absurd_rates_and_lengths_are_refused),
      cmocka_unit_test(a_bad_map_is_refused_with_its_line),
      cmocka_unit_test(bad_navigation_keys_are_refused_with_their_place),
  };
  return RUN_TESTS(tests);
}
