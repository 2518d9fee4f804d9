// Bad input, limits and lack of memory.
#include "baking.h"

static void bad_arguments_are_named(void) {
  add_ground(-2, -2, 2, 2);
  lurk_bake_def def = lurk_default_bake(world);
  assert_int_equal(lurk_bake_navmesh_3d(NULL, &def, NULL), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_bake_navmesh_3d(world, NULL, NULL), LURK_ERROR_ARGUMENT);
  assert_contains(lurk_get_error(world), "null");
  assert_ok(lurk_bake_navmesh_3d(world, &def, NULL));
  def.radius = NAN;
  expect_refusal(def, LURK_ERROR_ARGUMENT, "bake.radius");
  expect_refusal((lurk_bake_def){0}, LURK_ERROR_ARGUMENT, "lurk_default_bake");
}

static void a_flat_world_is_sent_to_the_other_bake(void) {
  expect_refusal(lurk_default_bake(world), LURK_ERROR_ARGUMENT, "lurk_bake_navmesh");
}

static void a_level_with_nowhere_to_stand_says_why(void) {
  lurk_bake_def def = lurk_default_bake(world);
  expect_refusal(def, LURK_ERROR_ARGUMENT, "nothing to bake");
  add_strip((const double[][2]){{0, 0}, {1, 2}}, 2, false);
  expect_refusal(def, LURK_ERROR_ARGUMENT, "bake.max_slope");
  add_ground(5, 5, 5.7, 9);
  expect_refusal(def, LURK_ERROR_ARGUMENT, "radius 0.4");
  add_ground(-9, -9, -5, -5);
  def.min = at_height(20, 20, -1);
  def.max = at_height(30, 30, 1);
  expect_refusal(def, LURK_ERROR_ARGUMENT, "bake.min");
}

static void expect_limit(lurk_bake_def def, const char *cause) {
  expect_refusal(def, LURK_ERROR_LIMIT, cause);
  assert_contains(lurk_get_error(world), "bake.voxel_size");
  restart();
}

static void too_much_detail_is_refused(void) {
  lurk_bake_def def = lurk_default_bake(world);
  add_ground(-5000, -5000, 5000, 5000);
  expect_limit(def, "so large a level");
  for (int i = 0; i < 30; i++) add_block(-100, -100, 3 * i, 100, 100, 3 * i + 0.2);
  expect_limit(def, "so large a level");
  add_ground(0, 0, 3, 3);
  add_block(0, 0, 999, 3, 3, 1000);
  expect_limit(def, "so tall a level");
  add_ground(1e6, 0, 1e6 + 3, 3);
  expect_limit(def, "far from the origin");
  add_block(0, 0, 1e7, 3, 3, 1e7 + 1);
  expect_limit(def, "far from the origin");

  def.voxel_size = 0.003F;
  add_ground(0, 0, 3, 3);
  expect_limit(def, "bake.radius");
  def.radius = 0;
  add_ground(0, 0, 3, 3);
  expect_limit(def, "bake.height");
}

static void a_tower_may_have_62_floors(void) {
  for (int i = 0; i < 62; i++) add_block(0, 0, 2.5 * i, 2, 2, 2.5 * i + 0.2);
  bake();
  assert_int_equal(navmesh_info(navmesh).island_count, 62);
  add_block(0, 0, -3, 2, 2, -2.8);
  expect_limit(lurk_default_bake(world), "62 floors");
}

static void extreme_settings_bake_or_are_refused(void) {
  const float lengths[] = {0, 1e-30F, 0.3F, 5, 1e9F}, slopes[] = {0, 45, 89};
  add_ground(-2, -2, 2, 2);
  add_strip((const double[][2]){{0, 0}, {1, 0.5}, {1, 2}}, 3, false);
  int baked = 0;
  for (int i = 0; i < 400; i++) {
    lurk_bake_def def = lurk_default_bake(world);
    def.radius = lengths[random_int(0, 4)];
    def.height = lengths[random_int(0, 4)];
    def.max_step = lengths[random_int(0, 4)];
    def.voxel_size = lengths[random_int(0, 4)];
    def.max_slope = slopes[random_int(0, 2)];
    if (lurk_bake_navmesh_3d(world, &def, &navmesh) != LURK_OK) {
      assert_contains(lurk_get_error(world), "voxels of");
      continue;
    }
    assert_true(navmesh_info(navmesh).area > 0);
    assert_ok(lurk_remove_navmesh(world, navmesh));
    baked++;
  }
  assert_true(baked > 10);
}

static void each_allocation_may_fail(void) {
  lurk_status status = LURK_ERROR_MEMORY;
  size_t refused = 0;
  while (status != LURK_OK) {
    restart();
    add_ground(-2, -1, 2, 1);
    add_block(1, -1, 0, 2, 1, 3);
    lurk_bake_def def = lurk_default_bake(world);
    heap.refuse = heap.requests + ++refused;
    status = lurk_bake_navmesh_3d(world, &def, &navmesh);
    heap.refuse = 0;
    if (status == LURK_OK) break;
    assert_int_equal(status, LURK_ERROR_MEMORY);
    assert_int_equal(navmesh, LURK_NONE);
    assert_contains(lurk_get_error(world), "memory");
    bake();
  }
  assert_true(refused > 10);
  assert_true(connects(at(-1.5, 0), at(0.5, 0)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(bad_arguments_are_named, Y_UP),
      TEST(a_flat_world_is_sent_to_the_other_bake, IN_2D),
      TEST(a_level_with_nowhere_to_stand_says_why, IN_3D),
      TEST(too_much_detail_is_refused, IN_3D),
      TEST(a_tower_may_have_62_floors, Y_UP),
      TEST(extreme_settings_bake_or_are_refused, Y_UP),
      TEST(each_allocation_may_fail, Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
