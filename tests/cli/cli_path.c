// lurk path and lurk bake in 2D. Lengths are worked out from the geometry.
#include "harness.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define TURN 6.283185307179586
#define SKIN 1e-4 // Far more than a navmesh this small keeps from its solids.

// From (2, 1) to (8, 1), the way round this wall is 5 + 5.
#define WALL "'bounds': [[0, 0], [10, 10]], 'solids': [{'name': 'wall', 'segment': [[5, 0], [5, 5]]"
#define ACROSS "2 1 8 1"

static void assert_length(const char *arguments, const char *line, double length) {
  assert_between(length_of("complete", arguments, line), length - 1e-6, length + SKIN);
}

// The numbers of an answer to --points, after its length. Returns how many points there are.
static size_t read_points(const char *answer, double points[][2], size_t room) {
  char *at = strchr(answer, ' ');
  if (!at) return 0;
  strtod(at, &at);
  size_t count = 0;
  for (; *at == ' ' && count < room; count++)
    for (int i = 0; i < 2; i++) points[count][i] = strtod(at, &at);
  assert_int_equal(*at, '\n');
  return count;
}

static void each_line_is_answered_with_complete_partial_or_none(void **state) {
  (void)state;
  write_file("a.map", "height 4\nwidth 7\nmap\n...@@@.\n...@@@.\n...@@@.\n...@@@.\n");
  const char *given = paths("a.map", "# Comment\n0.5 0.5 2 2.5\n4.5 1 1 1\n1 1 1 1\n1 1 4 1\n");
  const char *start = "complete 2.5\nnone\ncomplete 0\npartial ";
  assert_memory_equal(given, start, strlen(start));
  assert_between(strtod(given + strlen(start), NULL), 2 - SKIN, 2);
}

static void a_length_has_all_its_digits(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  assert_between(length_of("complete", "scene.json", "0 0 1 1") - sqrt(2), -1e-12, 1e-12);
}

static void a_point_grazes_a_corner_and_a_body_swings_round_it(void **state) {
  (void)state;
  write_file("scene.json", "{" WALL "}]}");
  assert_length("scene.json", ACROSS, 10);
  // Two tangents to a circle round the wall's end, and the arc between them.
  double radius = 0.5, arc = TURN - 2 * atan2(3, 4) - 2 * acos(radius / 5);
  double best = 2 * sqrt(25 - radius * radius) + radius * arc;
  assert_between(length_of("complete", "scene.json --radius 0.5", ACROSS), best, best * 1.005);
}

// Where a case is put, so that no answer depends on the axes or on being near the origin.
typedef struct placing {
  double x, y, degrees, mirror;
} placing;

static const placing placings[] = {{0, 0, 0, 1},   {0, 0, 0, -1},   {0, 0, 90, 1},
                                   {0, 0, 180, 1}, {3, -7, 33, -1}, {9000, -7000, 211, 1}};

static void place(const placing *p, double x, double y, double placed[2]) {
  double c = cos(p->degrees * TURN / 360), s = sin(p->degrees * TURN / 360);
  placed[0] = p->x + c * x * p->mirror - s * y;
  placed[1] = p->y + s * x * p->mirror + c * y;
}

// Each wall is a line of `count` points. They are all one polyline where `count` is the whole.
static void write_walls(const placing *p, const double points[][2], size_t walls, size_t count) {
  FILE *file = create_file("scene.json");
  fputs("{\"solids\": [", file);
  for (size_t i = 0; i < walls * count; i++) {
    double at[2];
    place(p, points[i][0], points[i][1], at);
    fprintf(file, "%s%s[%.9g, %.9g]%s", i ? ", " : "", i % count ? "" : "{\"polyline\": [", at[0],
            at[1], (i + 1) % count ? "" : "]}");
  }
  fputs("]}", file);
  fclose(file);
}

static const char *placed_line(const placing *p, double x0, double y0, double x1, double y1) {
  static char line[128];
  double from[2], to[2];
  place(p, x0, y0, from);
  place(p, x1, y1, to);
  snprintf(line, sizeof line, "%.9g %.9g %.9g %.9g", from[0], from[1], to[0], to[1]);
  return line;
}

static double distance_to_segment(const double p[2], const double a[2], const double b[2]) {
  double dx = b[0] - a[0], dy = b[1] - a[1], square = dx * dx + dy * dy;
  double t = square ? fmin(fmax(((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / square, 0), 1) : 0;
  return hypot(a[0] + t * dx - p[0], a[1] + t * dy - p[1]);
}

static void a_gap_1_wide_passes_a_radius_of_0_4_and_not_of_0_6(void **state) {
  (void)state;
  static const double room[][2] = {{5, 4.5}, {5, 0}, {0, 0}, {0, 10}, {5, 10}, {5, 5.5}};
  for (const placing *p = placings; p < placings + COUNT(placings); p++) {
    write_walls(p, room, 1, COUNT(room));
    length_of("partial", "scene.json --radius 0.6", placed_line(p, 2, 1, 8, 1));
    length_of("partial", "scene.json --radius 0.6", placed_line(p, 8, 1, 2, 1));
    const char *answer = paths("scene.json --radius 0.4 --points", placed_line(p, 2, 1, 8, 1));
    assert_contains(answer, "complete ");
    double points[64][2], posts[2][2];
    size_t count = read_points(answer, points, COUNT(points));
    assert_true(count > 2);
    place(p, 5, 4.5, posts[0]);
    place(p, 5, 5.5, posts[1]);
    for (size_t i = 2; i < 2 * count; i++)
      assert_between(distance_to_segment(posts[i % 2], points[i / 2 - 1], points[i / 2]),
                     p->x > 1000 ? 0.399 : 0.4 - 1e-6, 10);
  }
}

static void an_unreachable_goal_gives_a_partial_path_to_the_nearest_point(void **state) {
  (void)state;
  static const double floors[][2] = {{0, 0}, {4, 0},  {4, 4},  {0, 4}, {0, 0},
                                     {6, 0}, {10, 0}, {10, 4}, {6, 4}, {6, 0}};
  for (const placing *p = placings; p < placings + COUNT(placings); p++) {
    write_walls(p, floors, 2, 5);
    const char *answer = paths("scene.json --points", placed_line(p, 1, 2, 8, 2));
    assert_contains(answer, "partial ");
    double points[8][2] = {{0}}, edge[2];
    assert_int_equal(read_points(answer, points, COUNT(points)), 2);
    place(p, 4, 2, edge);
    assert_between(hypot(points[1][0] - edge[0], points[1][1] - edge[1]), 0,
                   p->x > 1000 ? 0.01 : SKIN);
  }
}

static void no_path_passes_between_cells_that_touch_at_a_corner(void **state) {
  (void)state;
  static const char *const cases[][2] = {{".@.\n@..\n...", "0.5 0.5 2.5 2.5"},
                                         {".@.\n..@\n...", "2.5 0.5 0.5 2.5"},
                                         {"...\n@..\n.@.", "2.5 0.5 0.5 2.5"},
                                         {"...\n..@\n.@.", "0.5 0.5 2.5 2.5"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char map[64];
    snprintf(map, sizeof map, "height 3\nwidth 3\nmap\n%s\n", cases[i][0]);
    write_file("a.map", map);
    length_of("partial", "a.map", cases[i][1]);
  }
}

static void a_body_keeps_its_radius_from_the_bounds(void **state) {
  (void)state;
  write_file("scene.json",
             "{'bounds': [[0, 0], [10, 6]], 'solids': [{'segment': [[5, 0], [5, 5]]}]}");
  length_of("complete", "scene.json --radius 0.45", ACROSS);
  length_of("partial", "scene.json --radius 0.55", ACROSS);
}

static void default_bounds_leave_any_body_room_to_walk_round(void **state) {
  (void)state;
  write_file("scene.json", "{'solids': [{'segment': [[0, -50], [0, 50]]}]}");
  length_of("complete", "scene.json --radius 20", "-25 0 25 0");
}

static void bounds_that_stop_a_path_or_coarsen_it_are_warned_of(void **state) {
  (void)state;
  write_file("scene.json", "{'bounds': [[0, 0], [1e7, 10]]}");
  write_file("lines.txt", "5 5 5 50\n");
  const outcome *result = run_on("path scene.json", "lines.txt");
  assert_contains(result->out, "partial ");
  assert_contains(result->err, "a point is outside the bounds");
  assert_contains(result->err, "paths keep an extra 1.5 from every solid");
}

static void costly_ground_is_skirted_only_while_that_is_cheaper(void **state) {
  (void)state;
  write_file("scene.json", "{'solids': [{'box': [[3, -4], [5, 4]], 'trigger': true, 'cost': 9}]}");
  assert_length("scene.json", "0 0 8 0", 12);
  write_file("scene.json",
             "{'solids': [{'box': [[3, -4], [5, 4]], 'trigger': true, 'cost': 1.2}]}");
  assert_length("scene.json", "0 0 8 0", 8);
}

static void a_door_is_a_wall_but_to_an_actor_that_opens_it_or_once_it_is_open(void **state) {
  (void)state;
  write_file("scene.json", "{" WALL ", 'door': true}], 'actors': [{'name': 'a', 'opens': 'all'},"
                           " {'name': 'b', 'opens': [], 'radius': 0}],"
                           " 'script': [{'time': 1, 'solid': 'wall', 'enabled': false}]}");
  assert_length("scene.json", ACROSS, 10);
  assert_length("scene.json --actor a", ACROSS, 6);
  assert_length("scene.json --actor b", ACROSS, 10);
  assert_length("scene.json --seconds 2", ACROSS, 6);
  assert_refused("path scene.json --actor c", 1, "no actor is named 'c'");
}

static void json_gives_the_points_and_the_links_that_are_crossed(void **state) {
  (void)state;
  write_file("scene.json", "{" WALL "}], 'links': [{'name': 'hatch', 'from': [4, 1], 'to': [6, 1],"
                           " 'two_way': false, 'waits': false}]}");
  assert_contains(paths("scene.json --json", ACROSS),
                  "{'outcome':'complete','length':6,'points':[[2,1],[4,1],[6,1],[8,1]],"
                  "'links':['hatch']}\n");
  assert_length("scene.json", "8 1 2 1", 10);
}

static void a_bad_line_stops_it_after_the_answers_before(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  write_file("lines.txt", "0 0 3 4\n0 0 0 3 4 0\n0 0 1 0\n");
  const outcome *result = run_on("path scene.json", "lines.txt");
  assert_int_equal(result->status, 1);
  assert_string_equal(result->out, "complete 5\n");
  assert_contains(result->err, "line 2: expected 4 numbers");
}

static void a_saved_navmesh_gives_the_same_paths_with_no_solids_and_no_bake(void **state) {
  (void)state;
  write_file("scene.json", "{" WALL "}]}");
  double baked = length_of("complete", "scene.json --radius 0.5", ACROSS);
  assert_contains(output_of("bake scene.json wide.navmesh --radius 0.5"), "radius 0.5, baked: ");
  output_of("bake scene.json thin.navmesh");
  write_file("ready.json", "{'navmesh': ['wide.navmesh', 'thin.navmesh'], 'bake': false}");
  assert_between(length_of("complete", "ready.json --radius 0.3", ACROSS), baked - SKIN,
                 baked + SKIN);
  assert_length("ready.json", ACROSS, 10);
  assert_refused("path ready.json --radius 0.6", 1, "no 'navmesh' serves a radius of 0.6");
  assert_contains(output_of("info ready.json"), "radius 0.5, from wide.navmesh: ");
}

static void a_navmesh_file_is_read_only_when_needed_and_refused_if_damaged(void **state) {
  (void)state;
  write_file("ready.json", "{'navmesh': 'a.navmesh'}");
  assert_string_equal(answers("ready.json", ACROSS), "clear\n");
  assert_refused("check ready.json", 1, "a.navmesh: cannot open it");
  write_file("scene.json", "{" WALL "}]}");
  output_of("bake scene.json a.navmesh");
  struct stat about;
  assert_int_equal(stat("a.navmesh", &about), 0);
  char *bytes = read_file("a.navmesh");
  for (size_t size = 0; size < (size_t)about.st_size; size += (size_t)about.st_size / 4 + 1) {
    write_bytes("a.navmesh", bytes, size);
    assert_refused("path ready.json", 1, "a.navmesh: ");
  }
  free(bytes);
}

static void a_navmesh_that_cannot_be_written_leaves_nothing_behind(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  assert_refused("bake scene.json absent/a.navmesh", 1,
                 "absent/a.navmesh: cannot write the navmesh");
  assert_int_equal(mkdir("folder.navmesh", 0700), 0);
  assert_refused("bake scene.json folder.navmesh", 1, "folder.navmesh: cannot write the navmesh");
  glob_t found;
  assert_int_equal(glob("*.tmp", 0, NULL, &found), GLOB_NOMATCH);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_line_is_answered_with_complete_partial_or_none),
      cmocka_unit_test(a_length_has_all_its_digits),
      cmocka_unit_test(a_point_grazes_a_corner_and_a_body_swings_round_it),
      cmocka_unit_test(a_gap_1_wide_passes_a_radius_of_0_4_and_not_of_0_6),
      cmocka_unit_test(an_unreachable_goal_gives_a_partial_path_to_the_nearest_point),
      cmocka_unit_test(no_path_passes_between_cells_that_touch_at_a_corner),
      cmocka_unit_test(a_body_keeps_its_radius_from_the_bounds),
      cmocka_unit_test(default_bounds_leave_any_body_room_to_walk_round),
      cmocka_unit_test(bounds_that_stop_a_path_or_coarsen_it_are_warned_of),
      cmocka_unit_test(costly_ground_is_skirted_only_while_that_is_cheaper),
      cmocka_unit_test(a_door_is_a_wall_but_to_an_actor_that_opens_it_or_once_it_is_open),
      cmocka_unit_test(json_gives_the_points_and_the_links_that_are_crossed),
      cmocka_unit_test(a_bad_line_stops_it_after_the_answers_before),
      cmocka_unit_test(a_saved_navmesh_gives_the_same_paths_with_no_solids_and_no_bake),
      cmocka_unit_test(a_navmesh_file_is_read_only_when_needed_and_refused_if_damaged),
      cmocka_unit_test(a_navmesh_that_cannot_be_written_leaves_nothing_behind),
  };
  return RUN_TESTS(tests);
}
