// --picture. The tests compare places in one picture, so they do not depend on its palette.
#include "harness.h"

#include <cairo.h>
#include <stdlib.h>
#include <string.h>

// Draws a scene whose bounds are 20 by 10, and sums red, green and blue at each of these points.
static void measure(const char *command, const double points[][2], size_t count, int *brightness) {
  output_of(command);
  cairo_surface_t *image = cairo_image_surface_create_from_png("out.png");
  assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  // The bounds are centred, and fill the width but for a border.
  double scale = width * 0.94 / 20;
  for (size_t i = 0; i < count; i++) {
    int x = (int)(width / 2.0 + (points[i][0] - 10) * scale);
    int y = (int)(height / 2.0 + (points[i][1] - 5) * scale);
    uint32_t pixel;
    memcpy(&pixel,
           cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image) + 4 * x,
           4);
    brightness[i] = (int)((pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255));
  }
  cairo_surface_destroy(image);
}

static void a_cone_is_lit_up_to_a_wall_and_not_behind_it(void **state) {
  (void)state;
  enum { OPEN, CONE, WALL, BEHIND };
  const double points[][2] = {{18, 9}, {6, 3}, {9, 3}, {12, 3}};
  int seen[COUNT(points)];
  write_file("scene.json", "{'bounds': [[0, 0], [20, 10]], 'solids': [{'box': [[8, 1], [10, 5]]}],"
                           " 'actors': [{'at': [2, 3], 'sight': {'fov': 40}}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[CONE] > seen[OPEN] + 30);
  assert_true(seen[WALL] > seen[OPEN] + 30);
  assert_int_equal(seen[BEHIND], seen[OPEN]);
}

static void a_view_is_lit_up_to_a_wall_and_the_dead_are_hollow(void **state) {
  (void)state;
  enum { OPEN, VIEW, BEHIND, LIVING, DEAD };
  const double points[][2] = {{18, 9}, {6, 3}, {12, 3}, {4.6, 8}, {12.6, 8}};
  int seen[COUNT(points)];
  write_file("scene.json",
             "{'bounds': [[0, 0], [20, 10]], 'solids': [{'box': [[8, 1], [10, 5]]}],"
             " 'actors': [{'at': [2, 3], 'view': {'fov': 40}}, {'at': [4, 8], 'radius': 1},"
             " {'name': 'body', 'at': [12, 8], 'radius': 1, 'health': 1}],"
             " 'script': [{'time': 0, 'actor': 'body', 'damage': 1}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[VIEW] > seen[OPEN] + 30);
  assert_int_equal(seen[BEHIND], seen[OPEN]);
  assert_true(seen[LIVING] > seen[OPEN] + 30);
  assert_int_equal(seen[DEAD], seen[OPEN]);
}

static void a_solid_far_larger_than_the_picture_is_still_drawn_in_place(void **state) {
  (void)state;
  const double points[][2] = {{4, 2}, {2, 4}};
  int seen[COUNT(points)];
  write_file("scene.json", "{'bounds': [[0, 0], [20, 10]],"
                           " 'solids': [{'polygon': [[-1e9, -1e9], [1e9, 1e9], [1e9, -1e9]]}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[0] > seen[1] + 30);
}

static void a_map_is_framed_by_its_cells_and_not_by_its_outside(void **state) {
  (void)state;
  const double points[][2] = {{5, 5}, {15, 5}};
  int seen[COUNT(points)];
  write_file("a.map", "height 1\nwidth 2\nmap\n@.\n");
  measure("run a.map --picture out.png", points, COUNT(points), seen);
  assert_true(seen[0] > seen[1] + 30);
}

static void in_3d_higher_is_lighter_and_roofs_are_left_off(void **state) {
  (void)state;
  const double points[][2] = {{18, 8}, {5, 2}, {13, 2}};
  int seen[COUNT(points)];
  write_file("scene.json",
             "{'space': '3d', 'bounds': [[0, 0, 0], [20, 5, 10]], 'actors': [{'at': [1, 0, 9]}],"
             " 'solids': [{'box': [[0, -1, 0], [20, 0, 10]]}, {'box': [[3, 0, 1], [7, 3, 4]]},"
             "            {'box': [[11, 3, 1], [15, 4, 4]]}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[1] > seen[0] + 30);
  assert_int_equal(seen[2], seen[0]);
}

static void names_stay_text_in_an_svg(void **state) {
  (void)state;
  write_file("scene.json", "{'actors': [{'name': '</text><script>&\\u0001\\uffff\\u00e9'}]}");
  output_of("run scene.json --picture out.SVG");
  char *svg = read_file("out.SVG");
  assert_contains(svg, ">&lt;/text&gt;&lt;script&gt;&amp;??\xC3\xA9</text>");
  assert_null(strstr(svg, "<script"));
  assert_string_equal(svg + strlen(svg) - 7, "</svg>\n");
  free(svg);
}

static void a_picture_of_why_is_titled_with_the_explanation(void **state) {
  (void)state;
  write_file("scene.json",
             "{'actors': [{'name': 'a', 'sight': {}}, {'name': 'b', 'at': [-3, 0]}]}");
  output_of("why scene.json a b --picture out.svg");
  char *svg = read_file("out.svg");
  assert_contains(svg, ">a does not see b: outside the cone");
  free(svg);
}

static void a_picture_that_cannot_be_written_is_an_error(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  const outcome *result = run("run scene.json --picture absent/out.png");
  assert_int_equal(result->status, 1);
  assert_contains(result->err, "absent/out.png: cannot write the picture");
}

#define WALLED "{'bounds': [[0, 0], [20, 10]], 'solids': [{'box': [[9, 0], [11, 5]]}]"

static void a_navmesh_is_tinted_only_where_a_bodys_centre_can_go(void **state) {
  (void)state;
  const double points[][2] = {{4.3, 3.1}, {8.5, 3}, {0.5, 3}};
  int seen[COUNT(points)];
  write_file("scene.json", WALLED "}");
  measure("path scene.json --radius 1 --picture out.png", points, COUNT(points), seen);
  assert_true(seen[0] > seen[1] + 15);
  assert_int_equal(seen[1], seen[2]);
  write_file("scene.json", WALLED
             ", 'actors': [{'kind': 'patroller', 'sight': false, 'radius': 1, 'at': [18, 8]}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[0] > seen[1]);
}

static void the_key_lists_the_ways_that_a_picture_shows(void **state) {
  (void)state;
  write_file("scene.json", WALLED ", 'actors': [{'name': 'a', 'at': [2, 2]}],"
                                  " 'script': [{'time': 0, 'actor': 'a', 'go_to': [18, 2]}]}");
  paths("scene.json --picture out.svg", "2 2 18 2\n10 2 18 2\n");
  char *svg = read_file("out.svg");
  assert_contains(svg, ">complete<");
  assert_contains(svg, ">none<");
  assert_null(strstr(svg, ">partial<"));
  free(svg);
  output_of("run scene.json --seconds 1 --picture out.svg");
  svg = read_file("out.svg");
  assert_contains(svg, ">trail<");
  assert_contains(svg, ">path ahead<");
  free(svg);
}

// The lamp's light is 1 - (d / 8)^2: 0.94 at NEAR, and 0.44 at FAR.
static void lamplight_is_drawn_as_bright_as_it_is_and_casts_shadows(void **state) {
  (void)state;
  enum { DARK, NEAR, FAR, SHADOW, PUT_OUT, TORCH, BEHIND_TORCH };
  const double points[][2] = {{11, 9.5}, {4, 5}, {4, 9}, {9, 3}, {17, 1}, {16, 6}, {19.3, 6}};
  int seen[COUNT(points)];
  write_file("scene.json",
             "{'bounds': [[0, 0], [20, 10]], 'ambient': 0, 'solids': [{'box': [[6, 2], [7, 4]]}],"
             " 'actors': [{'name': 'a', 'at': [18, 6], 'facing': [-1, 0]}],"
             " 'lamps': [{'at': [4, 3], 'range': 8}, {'at': [18, 1], 'enabled': false},"
             "           {'owner': 'a', 'range': 4, 'fov': 60}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[NEAR] > seen[DARK] + 150);
  assert_between((double)(seen[FAR] - seen[DARK]) / (seen[NEAR] - seen[DARK]), 0.42, 0.52);
  assert_between((double)(seen[TORCH] - seen[DARK]) / (seen[NEAR] - seen[DARK]), 0.75, 0.85);
  assert_int_equal(seen[SHADOW], seen[DARK]);
  assert_int_equal(seen[PUT_OUT], seen[DARK]);
  assert_int_equal(seen[BEHIND_TORCH], seen[DARK]);
}

static void thicker_smoke_is_drawn_thicker(void **state) {
  (void)state;
  enum { CLEAR, THIN, THICK };
  const double points[][2] = {{10, 5}, {5, 5}, {15, 5}};
  int seen[COUNT(points)];
  write_file("scene.json", "{'bounds': [[0, 0], [20, 10]], 'smoke': ["
                           "{'circle': [5, 5], 'radius': 2, 'depth': 16},"
                           "{'circle': [15, 5], 'radius': 2, 'depth': 4}]}");
  measure("run scene.json --picture out.png", points, COUNT(points), seen);
  assert_true(seen[THIN] > seen[CLEAR] + 30);
  assert_true(seen[THICK] > seen[THIN] + 30);
}

// Two guards face the player and a trace, and one may attack at a time. At 3 s the script takes the
// player away. A guard searches for longer than the second that is then left.
static const char ambush[] =
    "{'seconds': 4, 'bounds': [[0, 0], [20, 10]], 'lamps': [{'name': 'porch', 'at': [1, 1]}],"
    " 'smoke': [{'name': 'bush', 'circle': [18, 1], 'radius': 1}], 'evidence': [{'at': [3, 5]}],"
    " 'kinds': {'guard': {'team': 1, 'attack': {'max_attackers': 1}}},"
    " 'actors': [{'kind': 'guard', 'at': [1, 4.5]}, {'kind': 'guard', 'at': [1, 5.5]},"
    "  {'name': 'player', 'team': 2, 'at': [4, 5]}],"
    " 'script': [{'time': 3, 'actor': 'player', 'hidden': true},"
    "  {'time': 3, 'lamp': 'porch', 'enabled': false},"
    "  {'time': 3, 'add_smoke': {'circle': [18, 8], 'radius': 1}}]}";

static void the_key_lists_the_stealth_that_a_picture_shows(void **state) {
  (void)state;
  static const struct {
    const char *word;
    bool in_fight, in_search;
  } keys[] = {{">foliage<", true, true},     {">awareness<", true, true},
              {">shout<", true, true},       {">found<", true, true},
              {">lamp<", true, false},       {">has a turn<", true, false},
              {">awaits one<", true, false}, {">smoke<", false, true},
              {">put out<", false, true},    {">could be here<", false, true}};
  write_file("scene.json", ambush);
  output_of("run scene.json --seconds 3 --picture out.svg");
  char *fight = read_file("out.svg");
  output_of("run scene.json --picture out.svg");
  char *search = read_file("out.svg");
  for (size_t i = 0; i < COUNT(keys); i++) {
    bool in_fight = strstr(fight, keys[i].word), in_search = strstr(search, keys[i].word);
    if (in_fight != keys[i].in_fight || in_search != keys[i].in_search)
      fail_msg("%s is in the fight: %d, and the search: %d", keys[i].word, in_fight, in_search);
  }
  free(fight);
  free(search);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cone_is_lit_up_to_a_wall_and_not_behind_it),
      cmocka_unit_test(a_view_is_lit_up_to_a_wall_and_the_dead_are_hollow),
      cmocka_unit_test(a_solid_far_larger_than_the_picture_is_still_drawn_in_place),
      cmocka_unit_test(a_map_is_framed_by_its_cells_and_not_by_its_outside),
      cmocka_unit_test(in_3d_higher_is_lighter_and_roofs_are_left_off),
      cmocka_unit_test(names_stay_text_in_an_svg),
      cmocka_unit_test(a_picture_of_why_is_titled_with_the_explanation),
      cmocka_unit_test(a_picture_that_cannot_be_written_is_an_error),
      cmocka_unit_test(a_navmesh_is_tinted_only_where_a_bodys_centre_can_go),
      cmocka_unit_test(the_key_lists_the_ways_that_a_picture_shows),
      cmocka_unit_test(lamplight_is_drawn_as_bright_as_it_is_and_casts_shadows),
      cmocka_unit_test(thicker_smoke_is_drawn_thicker),
      cmocka_unit_test(the_key_lists_the_stealth_that_a_picture_shows),
  };
  return RUN_TESTS(tests);
}
