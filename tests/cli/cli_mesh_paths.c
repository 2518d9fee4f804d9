// Guards walk across real 3D levels. The heights of their starts and goals are those of the levels'
// own triangles, and `lurk sight` checks their steps against those triangles.
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct walk {
  const char *level, *keys;
  double from[3], to[3];
  double step; // The most that the feet may be from the ground.
} walk;

static void point_of(json_t *events, size_t index, double point[3]) {
  for (size_t i = 0; i < 3; i++) point[i] = coordinate_of(json_array_get(events, index), i);
}

// For each step there are two lines: one through the feet, which must meet the ground, and one
// that the chest travels along, which must meet nothing.
static void assert_on_the_ground(const walk *w, json_t *events) {
  size_t steps = json_array_size(events) - 2;
  FILE *file = create_file("lines.txt");
  for (size_t i = 0; i < steps; i++) {
    double a[3], b[3], chest = w->step + 0.3;
    point_of(events, i, a);
    point_of(events, i + 1, b);
    fprintf(file, "%.9g %.9g %.9g %.9g %.9g %.9g\n", a[0], a[1] + w->step, a[2], a[0],
            a[1] - w->step, a[2]);
    fprintf(file, "%.9g %.9g %.9g %.9g %.9g %.9g\n", a[0], a[1] + chest, a[2], b[0], b[1] + chest,
            b[2]);
  }
  fclose(file);
  const char *at = output_on("sight scene.json", "lines.txt"), *expected = "blocked\nclear\n";
  for (size_t i = 0; i < steps; i++, at += strlen(expected))
    if (strncmp(at, expected, strlen(expected)) != 0)
      fail_msg("%s: step %zu gives %.14s", w->level, i, at);
}

static void assert_walked(const walk *w) {
  char scene[512];
  snprintf(scene, sizeof scene,
           "{'level': 'levels/mesh/%s', 'rate': 20, 'seconds': 45, %s 'actors': [{'kind': "
           "'patroller', 'speed': 4, 'at': [%g, %g, %g], 'patrol': [[%g, %g, %g]]}]}",
           w->level, w->keys, w->from[0], w->from[1], w->from[2], w->to[0], w->to[1], w->to[2]);
  json_t *events = events_of(scene, "--poses");
  assert_int_equal(count_like(events, "{'event': 'blocked'}"), 0);
  const json_t *arrival = event_like(events, "{'event': 'arrived'}");
  for (size_t i = 0; i < 3; i++)
    assert_between(fabs(coordinate_of(arrival, i) - w->to[i]), 0, i == 1 ? 0.25 : 1e-3);
  assert_on_the_ground(w, events);
}

static void a_guard_climbs_the_dungeons_stairs_from_end_to_end(void **state) {
  (void)state;
  skip_without_recast();
  assert_walked(&(walk){"recast/dungeon.obj", "", {-11, 0, 0}, {20, 14.97, -72}, 0.5});
}

// The stairs rise by up to 1.5 at a time.
static void a_giant_climbs_to_the_top_of_nav_test(void **state) {
  (void)state;
  skip_without_recast();
  assert_walked(&(walk){"recast/nav_test.obj",
                        "'bake': {'max_step': 2, 'height': 3, 'voxel_size': 0.15},",
                        {19, -2.37, -20},
                        {-0.7, 15.24, 11.8},
                        2});
}

static void a_guard_follows_the_hills_far_from_the_origin(void **state) {
  (void)state;
  skip_without_recast();
  assert_walked(&(walk){"recast/undulating.obj",
                        "'bake': {'voxel_size': 0.15},",
                        {5003, 0.19, 5006},
                        {5094, -0.72, 5095},
                        0.4});
}

static void a_guard_crosses_dive_on_a_baked_navmesh(void **state) {
  (void)state;
  skip_without_recast();
  assert_walked(&(walk){"dive/level.glb", "", {-56.7, -4.61, -14}, {44.5, -7.31, 39.5}, 0.5});
}

static void a_guard_crosses_dive_on_its_own_navmesh_with_no_bake(void **state) {
  (void)state;
  assert_walked(&(walk){"dive/level.glb",
                        "'navmesh': 'levels/mesh/dive/navmesh.glb', 'bake': false,",
                        {-56.7, -4.61, -14},
                        {44.5, -7.31, 39.5},
                        0.5});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_guard_climbs_the_dungeons_stairs_from_end_to_end),
      cmocka_unit_test(a_giant_climbs_to_the_top_of_nav_test),
      cmocka_unit_test(a_guard_follows_the_hills_far_from_the_origin),
      cmocka_unit_test(a_guard_crosses_dive_on_a_baked_navmesh),
      cmocka_unit_test(a_guard_crosses_dive_on_its_own_navmesh_with_no_bake),
  };
  if (!has_levels("mesh")) return SKIPPED;
  return cmocka_run_group_tests(tests, enter_with_levels, leave_scratch_folder);
}
