// Listing solids, and their surfaces.
#include "support.h"
#include "vec.h"

static lurk_triangle triangles[1024];
static uint32_t count;

static vec between(lurk_vec3 a, lurk_vec3 b) { return minus(widen(b), widen(a)); }

// As long as twice the triangle's area.
static vec normal_of(lurk_triangle t) {
  return cross(between(t.corners[0], t.corners[1]), between(t.corners[0], t.corners[2]));
}

static void read_surface(lurk_id solid) {
  assert_ok(lurk_get_solid_surface(world, solid, triangles, COUNT(triangles), &count));
  assert_in_range(count, 1, COUNT(triangles));
}

// It is right only for a closed surface that faces outwards.
static double volume(void) {
  double sum = 0;
  for (uint32_t i = 0; i < count; i++)
    sum += dot(normal_of(triangles[i]), between(at_height(9, 8, 7), triangles[i].corners[0]));
  return sum / 6;
}

static void solids_are_listed_until_they_are_removed(void) {
  lurk_id made[] = {add_wall(0, 0, 1, 1), add_wall(2, 0, 3, 1), add_wall(4, 0, 5, 1)};
  assert_ok(lurk_remove_solid(world, made[1]));
  assert_ok(lurk_enable_solid(world, made[2], false));
  lurk_id listed[2] = {0};
  assert_ok(lurk_get_solids(world, listed, 1, &count));
  assert_int_equal(count, 2);
  assert_int_equal(listed[1], LURK_NONE);
  assert_ok(lurk_get_solids(world, listed, 2, &count));
  assert_int_equal(listed[0], made[0]);
  assert_int_equal(listed[1], made[2]);
}

static void a_box_is_closed_and_goes_where_it_is_moved(void) {
  lurk_id box = add_wall(-1, -0.5, 1, 0.5);
  assert_ok(lurk_move_solid(world, box, at_height(5, 6, -1), turned(20)));
  read_surface(box);
  assert_near(volume(), 2 * 1 * 4, 1e-3);
  for (uint32_t i = 0; i < 3 * count; i++)
    assert_near(distance_between(triangles[i / 3].corners[i % 3], at(5, 6)), sqrt(1 + 0.25 + 4),
                slack());
}

static void a_mesh_keeps_its_winding(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = (const lurk_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  def.indices = (const uint32_t[]){0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
  def.point_count = def.triangle_count = 4;
  read_surface(add_solid(def));
  assert_int_equal(count, 4);
  assert_near(volume(), -1, 1e-3);
}

// Each face's plane must lie at or just beyond the shape's furthest reach in that direction.
static void check_round(lurk_shape shape, lurk_vec3 a, lurk_vec3 b) {
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = shape;
  def.a = a;
  def.b = b;
  def.radius = 2;
  read_surface(add_solid(def));
  vec axis = between(a, b);
  for (uint32_t i = 0; i < count; i++) {
    vec normal = normal_of(triangles[i]);
    double size = sqrt(dot(normal, normal)), reach = 2;
    if (shape == LURK_SHAPE_CYLINDER)
      reach *= sqrt(fmax(0, 1 - pow(dot(normal, axis) / size, 2) / dot(axis, axis)));
    double plane = fmin(dot(normal, between(a, triangles[i].corners[0])),
                        dot(normal, between(b, triangles[i].corners[0])));
    assert_near(plane / size, reach + 0.02, 0.0201);
  }
  double exact = PI * 4 * sqrt(dot(axis, axis)) + (shape == LURK_SHAPE_CYLINDER ? 0 : PI * 32 / 3);
  assert_near(volume() / exact, 1.01, 0.01);
}

static void a_round_shape_is_closely_enclosed(void) {
  check_round(LURK_SHAPE_SPHERE, at(1, 2), at(1, 2));
  const lurk_vec3 ends[] = {at_height(0, 0, 3), at_height(0, 0, -3), at(3, 0), at_height(1, -2, 2)};
  for (uint32_t i = 0; i < COUNT(ends); i++) {
    check_round(LURK_SHAPE_CAPSULE, at(0, 0), ends[i]);
    check_round(LURK_SHAPE_CYLINDER, at(0, 0), ends[i]);
  }
}

static void a_short_buffer_is_not_overrun(void) {
  lurk_solid_def ball = solid_def(LURK_SHAPE_SPHERE);
  ball.radius = 1;
  const lurk_id solids[] = {add_solid(ball), add_wall(1, 1, 2, 2)};
  for (uint32_t i = 0; i < COUNT(solids); i++) {
    lurk_triangle few[3] = {0};
    uint32_t whole;
    assert_ok(lurk_get_solid_surface(world, solids[i], few, 2, &whole));
    read_surface(solids[i]);
    assert_int_equal(whole, count);
    assert_memory_equal(few, triangles, 2 * sizeof *few);
    assert_zeroed(few[2]);
  }
}

static void bad_arguments_are_refused(void) {
  lurk_id wall = add_wall(0, 0, 1, 1);
  assert_int_equal(lurk_get_solids(NULL, NULL, 0, &count), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_get_solids(world, NULL, 1, &count), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_get_solids(world, NULL, 0, NULL), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_get_solid_surface(NULL, wall, NULL, 0, &count), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_get_solid_surface(world, wall, NULL, 1, &count), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_get_solid_surface(world, LURK_NONE, NULL, 0, &count), LURK_ERROR_ID);
  assert_int_equal(lurk_get_solid_surface(world, wall, NULL, 0, &count),
                   place.space == IN_2D ? LURK_ERROR_ARGUMENT : LURK_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(solids_are_listed_until_they_are_removed, ALL_SPACES),
      TEST(a_box_is_closed_and_goes_where_it_is_moved, IN_3D | TURNED),
      TEST(a_mesh_keeps_its_winding, IN_3D | TURNED),
      TEST(a_round_shape_is_closely_enclosed, IN_3D),
      TEST(a_short_buffer_is_not_overrun, IN_3D),
      TEST(bad_arguments_are_refused, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
