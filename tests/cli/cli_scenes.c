// What a scene file can say: shapes, kinds and settings.
#include "harness.h"

#include <lurk/lurk.h>
#include <string.h>
#include <sys/stat.h>

// One line that the solid blocks, then one that just misses it.
static void assert_shape(const char *space, const char *solid, const char *lines) {
  char scene[512];
  snprintf(scene, sizeof scene, "{'space': '%s', 'solids': [{%s}]}", space, solid);
  write_file("scene.json", scene);
  const char *given = answers("scene.json", lines);
  if (strcmp(given, "blocked\nclear\n") != 0) fail_msg("%s gave\n%s", solid, given);
}

static void every_2d_shape_blocks_where_it_lies(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"'box': [[1, 1], [2, 3]]", "0 3 5 3\n0 3.01 5 3.01"},
      {"'segment': [[1, 1], [1, 3]]", "0 1 5 1\n0 0.99 5 0.99"},
      {"'polyline': [[0, 0], [4, 0], [4, 4]]", "3 2 5 2\n0 2 3 2"},
      {"'polygon': [[0, 0], [4, 0], [4, 4]]", "3 1 3 2\n0 1 3 4"},
      {"'circle': [2, 2], 'radius': 1", "0 2.9 5 2.9\n0 3.1 5 3.1"},
      {"'capsule': [[2, 0], [2, 2]], 'radius': 1", "0 2.9 5 2.9\n0 3.1 5 3.1"},
      {"'tiles': ['.#', '..'], 'cell_width': 2, 'cell_depth': 3", "3 2.9 3.5 2.9\n1 1 1 5"},
      {"'box': [[0, 0], [4, 1]], 'position': [10, 0], 'rotation': 90", "9 3.9 9 9\n"
                                                                       "9 4.1 9 9"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) assert_shape("2d", cases[i][0], cases[i][1]);
}

#define BAR "'box': [[0, -1, -1], [4, 1, 1]], 'rotation': "

static void every_3d_shape_blocks_where_it_lies(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"'box': [[0, 0, 0], [1, 2, 3]]", "-1 2 3 5 2 3\n-1 2 3.1 5 2 3.1"},
      {"'sphere': [0, 0, 2], 'radius': 1", "-5 0 2.9 5 0 2.9\n-5 0 3.1 5 0 3.1"},
      {"'capsule': [[0, 0, 0], [0, 2, 0]], 'radius': 1", "-5 2.9 0 5 2.9 0\n-5 3.1 0 5 3.1 0"},
      {"'cylinder': [[0, 0, 0], [0, 2, 0]], 'radius': 1", "-5 1.9 0 5 1.9 0\n-5 2.1 0 5 2.1 0"},
      {"'hull': [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]]", "1 1 1 1 1 1.1\n2 2 2 3 3 3"},
      {"'height_field': [[0, 0, 0], [4, 4, 4]], 'cell_depth': 2",
       "1.5 9 1 1.5 1.9 1\n1.5 9 1 1.5 2.1 1"},
      {"'mesh': [[0, 0, 0], [4, 0, 0], [0, 4, 0]], 'triangles': [[0, 1, 2]]",
       "2 2 -1 2 2 1\n2 2.1 -1 2 2.1 1"},
      {BAR "90", "0 -5 -3 0 5 -3\n3 -5 0 3 5 0"},
      {BAR "{'axis': [0, 0, 1], 'degrees': 90}", "-5 3 0 5 3 0\n3 -5 0 3 5 0"},
      {BAR "[0, 1, 0, 0]", "-3 -5 0 -3 5 0\n3 -5 0 3 5 0"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) assert_shape("3d", cases[i][0], cases[i][1]);
}

static void only_solids_that_are_on_and_block_sight_on_the_worlds_layers_block(void **state) {
  (void)state;
  write_file("scene.json", "{'blocking_layers': [0, 31], 'solids': ["
                           "{'box': [[1, 0], [2, 1]], 'enabled': false},"
                           "{'box': [[1, 2], [2, 3]], 'trigger': true},"
                           "{'box': [[1, 4], [2, 5]], 'blocks': ['sound', 'movement']},"
                           "{'box': [[1, 6], [2, 7]], 'layers': 2},"
                           "{'box': [[1, 8], [2, 9]], 'layers': [31], 'door': true}]}");
  assert_string_equal(answers("scene.json", "0 0 3 0\n0 2 3 2\n0 4 3 4\n0 6 3 6\n0 8 3 8\n"),
                      "clear\nclear\nclear\nclear\nblocked\n");
}

// Whether "a" sees "b" in the first tick.
static bool sees(const char *scene) {
  return count_like(events_of(scene, "--seconds 0.02"),
                    "{'event': 'noticed', 'actor': 'a', 'target': 'b', 'sense': 'sight'}");
}

#define WATCH(sight, target, rest)                                                                 \
  "{'actors': [{'name': 'a', 'team': 1, 'sight': " sight "}, {'name': 'b', 'team': 2, " target     \
  "},"                                                                                             \
  "{'name': 'c', 'at': [50, 0]}]" rest "}"

static void units_per_metre_scales_defaults_but_not_what_is_given(void **state) {
  (void)state;
  assert_true(sees(WATCH("{}", "'at': [384, 0]", ", 'units_per_metre': 32")));
  assert_false(sees(WATCH("{}", "'at': [385, 0]", ", 'units_per_metre': 32")));
  assert_false(sees(WATCH("{'range': 12}", "'at': [13, 0]", ", 'units_per_metre': 32")));
}

static void an_actor_can_have_several_sensors_and_remote_ones(void **state) {
  (void)state;
  assert_false(sees(WATCH("[{}]", "'at': [55, 0]", "")));
  assert_true(sees(WATCH("[{}, {'mount': 'c'}]", "'at': [55, 0]", "")));
}

static void a_sensor_can_watch_one_target_or_some_layers_or_attitudes(void **state) {
  (void)state;
  assert_true(sees(WATCH("{'target': 'b'}", "'at': [5, 0]", "")));
  assert_false(sees(WATCH("{'target': 'c'}", "'at': [5, 0]", "")));
  assert_true(sees(WATCH("{'target_layers': [3]}", "'at': [5, 0], 'layers': 8", "")));
  assert_false(sees(WATCH("{'target_layers': [3]}", "'at': [5, 0]", "")));
  assert_false(sees(WATCH("{'attitudes': 'friendly'}", "'at': [5, 0]", "")));
}

#define PEACE(mutual)                                                                              \
  ", 'attitudes': [{'team': 2, 'other': 1, 'attitude': 'friendly', 'mutual': " mutual "}]"

static void the_attitude_table_is_one_way_unless_mutual(void **state) {
  (void)state;
  assert_false(sees(WATCH("{'attitudes': ['friendly']}", "'at': [5, 0]", PEACE("false"))));
  assert_true(sees(WATCH("{'attitudes': ['friendly']}", "'at': [5, 0]", PEACE("true"))));
}

#define POST(more) ", 'solids': [{'box': [[2, -0.1], [3, 0.1]]" more "}]"
#define WIDE "'at': [5, 0], 'sight_points': [[0, 0], [0, 1]]"

static void sight_points_are_counted_against_points_needed(void **state) {
  (void)state;
  assert_false(sees(WATCH("{}", "'at': [5, 0]", POST(""))));
  assert_true(sees(WATCH("{}", WIDE, POST(""))));
  assert_false(sees(WATCH("{'points_needed': 2}", WIDE, POST(""))));
}

static void a_sensor_sees_through_its_owners_solids_and_layers_that_it_leaves_out(void **state) {
  (void)state;
  assert_true(sees(WATCH("{}", "'at': [5, 0]", POST(", 'actor': 'a'"))));
  assert_false(sees(WATCH("{}", "'at': [5, 0]", POST(", 'actor': 'c', 'follows': false"))));
  assert_true(sees(WATCH("{'blocking_layers': [0]}", "'at': [5, 0]", POST(", 'layers': [1]"))));
  assert_false(
      sees(WATCH("{'blocking_layers': 'world'}", "'at': [5, 0]", POST(", 'layers': [1]"))));
}

static void up_chooses_the_axis_that_eyes_are_raised_along(void **state) {
  (void)state;
  static const char form[] =
      "{'space': '3d', 'up': '%s', 'solids': [{'box': [[2, -9, -9], [3, 9, 0.5]]}],"
      " 'actors': [{'name': 'a', 'sight': {}}, {'name': 'b', 'at': [5, 0, 0]}]}";
  char scene[256];
  snprintf(scene, sizeof scene, form, "z");
  assert_true(sees(scene));
  snprintf(scene, sizeof scene, form, "y");
  assert_false(sees(scene));
}

#define HOUND(own, at)                                                                             \
  "{'kinds': {'hound': {'kind': 'dog', 'sight': {'range': 6}},"                                    \
  "           'dog': {'kind': 'patroller', 'sight': {'range': 2, 'fov': 360}}},"                   \
  " 'actors': [{'name': 'a', 'kind': 'hound'" own "}, {'name': 'b', 'at': " at "}]}"

static void a_derived_kind_changes_only_what_it_gives(void **state) {
  (void)state;
  assert_true(sees(HOUND("", "[-6, 0]")));
  assert_false(sees(HOUND("", "[-7, 0]")));
  assert_true(sees(HOUND(", 'sight': {'range': 7}", "[-7, 0]")));
  assert_false(sees(HOUND(", 'sight': [{'range': 7}]", "[-7, 0]")));
  assert_false(sees(HOUND(", 'sight': false", "[1, 0]")));
}

static void a_kind_named_after_a_stock_kind_retunes_it(void **state) {
  (void)state;
  json_t *events = events_of("{'kinds': {'patroller': {'speed': 1, 'wait': 9}},"
                             " 'actors': [{'kind': 'patroller', 'patrol': [[2, 0], [0, 0]]}]}",
                             "");
  assert_int_equal(count_like(events, "{'event': 'arrived'}"), 1);
  assert_in_range(tick_of(events, "{'event': 'arrived'}"), 119, 122);
}

static void an_actor_with_no_kind_has_only_the_senses_that_it_lists(void **state) {
  (void)state;
  json_t *events =
      events_of("{'actors': [{'name': 'a', 'touch': {}}, {'name': 'b', 'at': [0.5, 0]}],"
                " 'script': [{'time': 0, 'noise': 9, 'at': [1, 1]}]}",
                "");
  event_like(events, "{'event': 'noticed', 'actor': 'a', 'target': 'b', 'sense': 'touch'}");
  assert_int_equal(json_array_size(events), 2);
}

static void every_number_in_a_senses_field_table_is_a_key_checked_against_its_range(void **state) {
  (void)state;
  static const lurk_def_type types[] = {LURK_DEF_SIGHT, LURK_DEF_HEARING, LURK_DEF_TOUCH};
  for (size_t i = 0; i < COUNT(types); i++) {
    const char *sense = lurk_def_name(types[i]);
    for (uint32_t k = 0; lurk_get_field(types[i], k); k++) {
      const lurk_field *field = lurk_get_field(types[i], k);
      if (field->type != LURK_FIELD_FLOAT) continue;
      char scene[200], cause[200];
      snprintf(scene, sizeof scene, "{'actors': [{'%s': {'%s': %.9g}}]}", sense, field->name,
               field->min - 1);
      snprintf(cause, sizeof cause, "actors[0].%s.%s: expected a number from", sense, field->name);
      write_file("scene.json", scene);
      assert_refused("info scene.json", 1, cause);
    }
  }
}

static void a_level_is_found_beside_its_scene_and_gives_the_bounds(void **state) {
  (void)state;
  assert_int_equal(mkdir("game", 0700), 0);
  assert_int_equal(mkdir("game/maps", 0700), 0);
  write_file("game/maps/a.MAP", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
  write_file("game/scene.json", "{'level': 'maps\\\\a.MAP'}");
  assert_contains(output_of("info game/scene.json"), "bounds: (0, 0) to (3, 1)\n");
  assert_string_equal(answers("game/scene.json", "0.5 0.5 2.5 0.5"), "blocked\n");
}

static void a_byte_order_mark_and_crlf_change_nothing(void **state) {
  (void)state;
  assert_true(sees("\xEF\xBB\xBF\r\n" WATCH("{\r\n}", "'at': [5, 0]", "\r\n")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_2d_shape_blocks_where_it_lies),
      cmocka_unit_test(every_3d_shape_blocks_where_it_lies),
      cmocka_unit_test(only_solids_that_are_on_and_block_sight_on_the_worlds_layers_block),
      cmocka_unit_test(units_per_metre_scales_defaults_but_not_what_is_given),
      cmocka_unit_test(an_actor_can_have_several_sensors_and_remote_ones),
      cmocka_unit_test(a_sensor_can_watch_one_target_or_some_layers_or_attitudes),
      cmocka_unit_test(the_attitude_table_is_one_way_unless_mutual),
      cmocka_unit_test(sight_points_are_counted_against_points_needed),
      cmocka_unit_test(a_sensor_sees_through_its_owners_solids_and_layers_that_it_leaves_out),
      cmocka_unit_test(up_chooses_the_axis_that_eyes_are_raised_along),
      cmocka_unit_test(a_derived_kind_changes_only_what_it_gives),
      cmocka_unit_test(a_kind_named_after_a_stock_kind_retunes_it),
      cmocka_unit_test(an_actor_with_no_kind_has_only_the_senses_that_it_lists),
      cmocka_unit_test(every_number_in_a_senses_field_table_is_a_key_checked_against_its_range),
      cmocka_unit_test(a_level_is_found_beside_its_scene_and_gives_the_bounds),
      cmocka_unit_test(a_byte_order_mark_and_crlf_change_nothing),
  };
  return RUN_TESTS(tests);
}
