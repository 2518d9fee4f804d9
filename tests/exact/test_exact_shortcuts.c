// Shortcuts that the oracle's small scenes seldom reach. The scalar kernels take none of them, and
// are the reference.
#include "harness.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { TRIANGLES = 900, REACH = 12, LINES = 3000, ACTORS = 48, EDGES = 600 };

static lurk_world *make_world(lurk_simd kernel) {
  lurk_world_def def = lurk_default_world();
  def.space = LURK_3D;
  def.simd = kernel;
  return must_create(&def);
}

// Each triangle has three points of its own.
static lurk_id add_soup(lurk_world *world, lurk_solid_def def, const lurk_vec3 *points,
                        uint32_t count) {
  uint32_t *indices = zeroed(count, 3 * sizeof *indices);
  for (uint32_t i = 0; i < 3 * count; i++) indices[i] = i;
  def.shape = LURK_SHAPE_MESH;
  def.points = points;
  def.point_count = 3 * count;
  def.indices = indices;
  def.triangle_count = count;
  lurk_id solid;
  must(world, lurk_add_solid(world, &def, &solid));
  free(indices);
  return solid;
}

// On whole numbers, so that many lines pass exactly through edges and corners.
static lurk_id add_clutter(dice *d, lurk_world *world, lurk_id owner, uint32_t layers) {
  lurk_vec3 points[3 * TRIANGLES];
  vec middle = {{0}};
  for (int i = 0; i < 3 * TRIANGLES; i++) {
    if (i % 3 == 0) middle = whole_vec(d, 3, REACH);
    points[i] = narrow(plus(middle, whole_vec(d, 3, 1)));
  }
  lurk_solid_def def = lurk_default_solid(world);
  def.actor = owner;
  def.follows = false;
  def.layers = layers;
  return add_soup(world, def, points, TRIANGLES);
}

// The meshes overlap. One has moved, one is on a layer that half of the sensors see through, and
// one belongs to an actor. There is also a box.
static lurk_world *make_level(dice *d, lurk_simd kernel, lurk_id actors[ACTORS]) {
  lurk_world *world = make_world(kernel);
  for (int i = 0; i < ACTORS; i++) {
    lurk_actor_def actor = lurk_default_actor(world);
    actor.user = (uint64_t)i;
    actor.position = narrow(whole_vec(d, 3, REACH / 2));
    must(world, lurk_add_actor(world, &actor, &actors[i]));
    lurk_sight_def sight = lurk_default_sight(world);
    sight.range = REACH;
    sight.fov = 360;
    sight.blocking_layers = i % 2 ? 1 : 3;
    must(world, lurk_add_sensor(world, actors[i], &sight, NULL));
  }
  add_clutter(d, world, LURK_NONE, 1);
  add_clutter(d, world, LURK_NONE, 2);
  add_clutter(d, world, actors[ACTORS / 2], 1);
  lurk_id moved = add_clutter(d, world, LURK_NONE, 1);
  must(world, lurk_move_solid(world, moved, lurk_xyz(1, 2, 0), (lurk_quat){0, 0, 1, 1}));
  lurk_solid_def box = lurk_default_solid(world);
  box.shape = LURK_SHAPE_BOX;
  box.a = lurk_xyz(-1, -1, -1);
  box.b = lurk_xyz(2, 2, 2);
  must(world, lurk_add_solid(world, &box, NULL));
  return world;
}

typedef void trial_fn(lurk_simd kernel, bool *answers);

static void expect_kernels_to_agree(trial_fn *run, size_t count) {
  lurk_simd kernels[MAX_KERNELS];
  int kernel_count = list_kernels(kernels);
  bool *right = zeroed(count, sizeof *right), *found = zeroed(count, sizeof *found);
  run(LURK_SIMD_SCALAR, right);
  size_t yeses = 0;
  for (size_t i = 0; i < count; i++) yeses += right[i];
  assert_in_range(yeses, count / 10, count - count / 10);
  for (int i = 1; i < kernel_count; i++) {
    memset(found, 0, count * sizeof *found);
    run(kernels[i], found);
    assert_memory_equal(found, right, count * sizeof *found);
  }
  free(right);
  free(found);
}

// The batches are of every small size and some large ones. A few lines have no length.
static void test_batches(lurk_simd kernel, bool *clear) {
  dice d = {seed_for("batches", 1)};
  lurk_id actors[ACTORS];
  lurk_world *world = make_level(&d, kernel, actors);
  lurk_line *lines = zeroed(LINES, sizeof *lines);
  for (int i = 0; i < LINES; i++) {
    vec from = one_in(&d, 2) ? whole_vec(&d, 3, REACH) : uniform_vec(&d, 3, REACH);
    int longest = roll(&d, REACH);
    lines[i] = (lurk_line){narrow(from), narrow(plus(from, whole_vec(&d, 3, longest)))};
  }
  for (uint32_t first = 0, count = 1; first < LINES; first += count, count += 1 + count / 8) {
    if (count > LINES - first) count = LINES - first;
    must(world, lurk_test_lines(world, lines + first, count, NULL, clear + first));
  }
  free(lines);
  lurk_destroy_world(world);
}

static void a_batch_of_lines_gets_the_answers_of_single_lines(void **state) {
  (void)state;
  expect_kernels_to_agree(test_batches, LINES);
}

static bool is_seen(lurk_world *world, lurk_id looker, lurk_id target) {
  lurk_percept percepts[ACTORS];
  uint32_t count;
  must(world, lurk_get_percepts(world, looker, percepts, ACTORS, &count));
  for (uint32_t i = 0; i < count; i++)
    if (percepts[i].target == target) return percepts[i].current;
  return false;
}

static void take_looks(lurk_simd kernel, bool *sees) {
  dice d = {seed_for("looks", 1)};
  lurk_id actors[ACTORS];
  lurk_world *world = make_level(&d, kernel, actors);
  must(world, lurk_step(world, 1.0 / 60));
  for (int i = 0; i < ACTORS * ACTORS; i++)
    sees[i] = is_seen(world, actors[i / ACTORS], actors[i % ACTORS]);
  lurk_destroy_world(world);
}

static void sensors_whose_lines_walk_together_keep_their_own_filters(void **state) {
  (void)state;
  expect_kernels_to_agree(take_looks, (size_t)ACTORS * ACTORS);
}

// Every triangle has the same box, so a line through it leaves seven children waiting at each level
// of the tree. All but one are the same sliver. That one is in the plane y = z, where x <= y.
static void a_line_that_meets_every_box_of_a_deep_tree_finds_its_one_blocker(void **state) {
  (void)state;
  enum { PILE = 40000 };
  static const lurk_line lines[] = {{{2, 7, 5}, {2, 5, 7}},
                                    {{7, 3, 1}, {7, 1, 3}},
                                    {{1, 5, 3}, {1, 3, 5}},
                                    {{6, 2, 0}, {6, 0, 2}}};
  static const bool right[] = {false, true, false, true};
  lurk_vec3 *points = zeroed(PILE, 3 * sizeof *points);
  for (size_t i = 0; i < PILE; i++) {
    points[3 * i + 1] = lurk_xyz(8, 8, 8);
    points[3 * i + 2] = i == 0 ? lurk_xyz(0, 8, 8) : lurk_xyz(8, 8, 7);
  }
  lurk_simd kernels[MAX_KERNELS];
  for (int i = list_kernels(kernels); i-- > 0;) {
    lurk_world *world = make_world(kernels[i]);
    add_soup(world, lurk_default_solid(world), points, PILE);
    bool clear[COUNT_OF(lines)];
    must(world, lurk_test_lines(world, lines, COUNT_OF(lines), NULL, clear));
    assert_memory_equal(clear, right, sizeof right);
    lurk_destroy_world(world);
  }
  free(points);
}

// The target is on the edge of the looker's cone, or of its range, to within rounding.
static void add_pair(dice *d, lurk_world *world, lurk_id pair[2]) {
  static const double lengths[] = {1, 1, 3, 1e-12, 1e-16, 1e-30, 1e8};
  lurk_sight_def sight = lurk_default_sight(world);
  sight.flat = true;
  sight.target_layers = 2;
  sight.range = (float)uniform(d, 50, 100);
  sight.fov = (float)uniform(d, 1, 359);
  double heading = uniform(d, 0, 360) * RADIANS_PER_DEGREE;
  bool is_on_rim = one_in(d, 3);
  double bearing = heading + (is_on_rim ? 0 : sight.fov / 2 * RADIANS_PER_DEGREE);
  vec offset = times((vec){{cos(bearing), 0, sin(bearing)}}, is_on_rim ? sight.range : 40);

  lurk_actor_def actor = lurk_default_actor(world);
  actor.layers = 1;
  actor.facing = narrow(times((vec){{cos(heading), 0, sin(heading)}}, PICK(d, lengths)));
  must(world, lurk_add_actor(world, &actor, &pair[0]));
  must(world, lurk_add_sensor(world, pair[0], &sight, NULL));
  actor.layers = 2;
  actor.position = narrow(offset);
  must(world, lurk_add_actor(world, &actor, &pair[1]));
}

// Each pair has a world to itself, so that no other target wakes the sensor.
static void look_along_edges(lurk_simd kernel, bool *sees) {
  dice d = {seed_for("edges", 1)};
  for (int i = 0; i < EDGES; i++) {
    lurk_world *world = make_world(kernel);
    lurk_id pair[2];
    add_pair(&d, world, pair);
    must(world, lurk_step(world, 1.0 / 60));
    sees[i] = is_seen(world, pair[0], pair[1]);
    lurk_destroy_world(world);
  }
}

static void a_lone_target_on_the_edge_of_a_cone_wakes_its_sensor(void **state) {
  (void)state;
  expect_kernels_to_agree(look_along_edges, EDGES);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_batch_of_lines_gets_the_answers_of_single_lines),
      cmocka_unit_test(sensors_whose_lines_walk_together_keep_their_own_filters),
      cmocka_unit_test(a_line_that_meets_every_box_of_a_deep_tree_finds_its_one_blocker),
      cmocka_unit_test(a_lone_target_on_the_edge_of_a_cone_wakes_its_sensor),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
