// What counts as ground, and how closely the navmesh follows it.
#include "baking.h"

static void a_floor_is_shrunk_by_the_radius(void) {
  add_ground(-4, -3, 4, 3);
  bake();
  lurk_navmesh_info info = navmesh_info(navmesh);
  double outline = 2 * (8 + 6 - 4 * BODY);
  assert_near(info.area / place.scale / place.scale, (8 - 2 * BODY) * (6 - 2 * BODY),
              outline * VOXEL);
  assert_int_equal(info.island_count, 1);
  assert_near(info.radius, BODY * place.scale, slack());
}

static void feet_are_on_a_floor_of_any_height(void) {
  for (int i = 0; i < 4; i++) add_block(3 * i, 0, -1, 3 * i + 2, 2, 0.137 * i);
  bake();
  for (int i = 0; i < 4; i++)
    assert_near(gap_to_navmesh(at_height(3 * i + 1, 1, 0.137 * i)), 0, 1e-3);
}

// A ramp that rises by 1.5 from one landing to another. Gives the middle of the upper one.
static lurk_vec3 add_ramp(double degrees, bool reversed) {
  restart();
  double run = 1.5 / tan(degrees * RADIANS_PER_DEGREE);
  add_strip((const double[][2]){{-2, 0}, {0, 0}, {run, 1.5}, {run + 2, 1.5}}, 4, reversed);
  return at_height(run + 1, 0, 1.5);
}

static void slopes_are_walked_up_to_the_limit_whichever_way_they_wind(void) {
  const double limits[] = {20, 45, 70};
  for (uint32_t i = 0; i < 2 * COUNT(limits); i++) {
    lurk_bake_def def = lurk_default_bake(world);
    def.max_slope = (float)limits[i / 2];
    lurk_vec3 top = add_ramp(def.max_slope, i % 2);
    bake_with(def);
    assert_true(connects(at(-1, 0), top));
    top = add_ramp(def.max_slope + 1, i % 2);
    bake_with(def);
    assert_false(connects(at(-1, 0), top));
  }
}

static void a_body_that_takes_no_steps_still_climbs_slopes(void) {
  lurk_vec3 top = add_ramp(45, false);
  add_block(-4, -1.5, -1, -2, 1.5, 0.15);
  lurk_bake_def def = lurk_default_bake(world);
  def.max_step = 0;
  bake_with(def);
  assert_true(connects(at(-1, 0), top));
  assert_false(connects(at(-1, 0), at_height(-3, 0, 0.15)));
}

static void feet_follow_a_ramp(void) {
  lurk_vec3 top = add_ramp(25, false);
  bake();
  assert_near(march(at(-1, 0), top), 0, 3 * VOXEL);
}

// The lower floor's height varies, so that the two fall differently among the layers.
static bool climbs(double ledge, double where, double base) {
  restart();
  add_block(0, -1, -1, where + 2, 1, base);
  add_block(where, -1, -1, where + 2, 1, base + ledge);
  bake();
  return connects(at_height(1, 0, base), at_height(where + 1, 0, base + ledge));
}

static void ledges_are_climbed_up_to_the_limit(void) {
  for (int i = 0; i < 4; i++) {
    assert_true(climbs(STEP, 2, i * LAYER / 4));
    assert_false(climbs(STEP + 2.1 * LAYER, 2, i * LAYER / 4));
  }
}

static void a_giant_climbs_a_ledge_of_many_voxels(void) {
  add_ground(-2, -1, 2, 1);
  add_block(0, -1, 0, 2, 1, 2);
  lurk_bake_def def = lurk_default_bake(world);
  def.max_step = 2;
  def.height = 3;
  def.voxel_size = 0.05F;
  bake_with(def);
  assert_true(connects(at(-1, 0), at_height(1, 0, 2)));
}

static void a_ledge_along_the_edge_of_a_tile_is_climbed(void) {
  for (int i = -6; i <= 6; i++) assert_true(climbs(STEP, (256 + i / 3.0) * VOXEL, 0));
}

static void a_slanted_kerb_is_a_step(void) {
  for (int high = 0; high < 2; high++) {
    restart();
    double rise = high ? 0.6 : 0.3;
    add_strip((const double[][2]){{-2, 0}, {0, 0}, {0.13, rise}, {2, rise}}, 4, false);
    bake();
    assert_int_equal(connects(at(-1, 0), at_height(1, 0, rise)), !high);
  }
}

static bool fits_under(double beam) {
  restart();
  add_ground(-3, -1, 3, 1);
  add_block(-0.1, -2, beam, 0.1, 2, beam + 0.2);
  bake();
  return connects(at(-2, 0), at(2, 0));
}

static void a_body_needs_its_head_room(void) {
  assert_true(fits_under(HEAD_ROOM + 3 * LAYER));
  assert_false(fits_under(HEAD_ROOM - 0.002));
}

static void house_stairs_join_two_floors(void) {
  const double rise = 0.18, going = 0.26, upper = 14 * rise, top = 14 * going;
  add_ground(-2, -3, 6, 1);
  for (int i = 0; i < 14; i++)
    add_block(i * going, 0, (i + 1) * rise - 0.05, (i + 1) * going, 1, (i + 1) * rise);
  add_block(top, -3, upper - 0.2, 6, 1, upper);
  add_block(-2, -3, upper - 0.2, top, -0.5, upper);
  bake();
  assert_int_equal(navmesh_info(navmesh).island_count, 1);
  lurk_vec3 below = at(-1, -2), above = at_height(-1, -2, upper);
  assert_true(find_path(navmesh, below, above).length > 2 * top * place.scale);
  // The short way steps on to the second tread from the side.
  assert_near(march(below, above), 0, STEP);
  assert_near(march(at_height(top + 1, 0.5, upper), at(-1, 0.5)), 0, rise + 2 * VOXEL);
}

static void hills_are_followed_across_tiles_far_from_the_origin(void) {
  enum { SIDE = 17 };
  float heights[SIDE * SIDE];
  for (int j = 0; j < SIDE; j++)
    for (int i = 0; i < SIDE; i++) heights[j * SIDE + i] = (float)(sin(i / 2.0) * cos(j / 3.0));
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_HEIGHT_FIELD;
  def.heights = heights;
  def.columns = def.rows = SIDE;
  def.cell_width = def.cell_depth = 1;
  def.position = lurk_xyz(20000, -20000, 20000);
  add_solid(def);
  bake();
  assert_int_equal(navmesh_info(navmesh).island_count, 1);
  lurk_vec3 start = find_walkable(navmesh, def.position);
  for (uint64_t seed = 0; seed < 300; seed++)
    assert_near(height_over_ground(random_point(navmesh, start, 30, seed), 1), 0, 3 * VOXEL);
  assert_near(march(start, random_point(navmesh, start, 30, 1)), 0, 3 * VOXEL);
}

static void the_box_crops_the_ground_but_not_the_roof(void) {
  add_block(-1e8, -1e8, -1, 1e8, 1e8, 0);
  add_block(-9, -9, 4, 9, 9, 5);
  add_block(1, -9, 1.5, 9, 9, 1.6);
  lurk_bake_def def = lurk_default_bake(world);
  def.min = at_height(-3, -2, -0.5);
  def.max = at_height(3, 2, 0.5);
  bake_with(def);
  lurk_navmesh_info info = navmesh_info(navmesh);
  assert_int_equal(info.island_count, 1);
  assert_near(info.area, (4 - BODY) * 4, 4 * 2 * VOXEL);
}

static void empty_space_between_islands_costs_nothing(void) {
  add_ground(0, 0, 3, 3);
  add_ground(5000, 5000, 5003, 5003);
  bake();
  assert_int_equal(navmesh_info(navmesh).island_count, 2);
}

// Far more voxels than a bake may visit, with a wall and a step that run the whole way.
static void a_vast_floor_costs_little_and_keeps_its_straight_sides(void) {
  add_ground(-240, -240, 240, 240);
  add_block(-240, 7, 0, 240, 8, 3);
  add_block(100, -240, 0, 240, 0, 0.3);
  bake();
  assert_false(connects(at(-200, 5), at(-200, 10)));
  assert_true(connects(at(-239, -239), at_height(239, -239, 0.3)));
  assert_near(gap_to_navmesh(at_height(200, -150, 0.3)), 0, 1e-3);
  assert_near(gap_to_navmesh(at(-123, 7)), BODY, 1.5 * VOXEL);
  assert_near(gap_to_navmesh(at(-240, 45)), BODY, 1.5 * VOXEL);
  assert_near(gap_to_navmesh(at(67, 240)), BODY, 1.5 * VOXEL);
}

// Each lies well inside a tile that holds nothing else but the floor.
static void a_wide_floor_keeps_a_lone_post_and_a_low_roof(void) {
  add_ground(0, 0, 52, 52);
  add_block(20, 20, 0, 20.1, 20.1, 3);
  add_block(30, 30, 1, 34, 34, 1);
  bake();
  assert_near(gap_to_navmesh(at(20, 20.05)), BODY, 1.5 * VOXEL);
  assert_near(gap_to_navmesh(at(32, 32)), 1, 1e-3);
  assert_near(gap_to_navmesh(at(28, 32)), 0, 1e-3);
}

// Its two faces share the long edge, but neither carries the floor on past it.
static void a_wide_floor_with_two_faces_ends_at_its_slanting_edge(void) {
  const lurk_vec3 points[] = {local(0, 0, 0), local(52, 0, 0), local(0, 52, 0)};
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = points;
  def.point_count = COUNT(points);
  def.indices = (const uint32_t[]){0, 1, 2, 2, 1, 0};
  def.triangle_count = 2;
  add_solid(def);
  bake();
  assert_near(gap_to_navmesh(at(33, 23)), 4 / sqrt(2) + BODY, 2 * VOXEL);
}

static void feet_follow_a_long_ramp(void) {
  add_strip((const double[][2]){{0, 0}, {60, 15}}, 2, false);
  bake();
  assert_near(march(at_height(2, 0, 0.5), at_height(58, 0, 14.5)), 0, 2 * VOXEL);
}

static void a_body_with_no_height_finds_the_floor(void) {
  add_ground(-4, -3, 4, 3);
  lurk_bake_def def = lurk_default_bake(world);
  def.height = 0;
  bake_with(def);
  assert_true(connects(at(-3, 0), at(3, 0)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_floor_is_shrunk_by_the_radius, ANY_3D),
      TEST(feet_are_on_a_floor_of_any_height, ANY_3D),
      TEST(slopes_are_walked_up_to_the_limit_whichever_way_they_wind, IN_3D | TURNED),
      TEST(a_body_that_takes_no_steps_still_climbs_slopes, ANY_3D),
      TEST(feet_follow_a_ramp, ANY_3D),
      TEST(ledges_are_climbed_up_to_the_limit, ANY_3D),
      TEST(a_giant_climbs_a_ledge_of_many_voxels, IN_3D),
      TEST(a_ledge_along_the_edge_of_a_tile_is_climbed, IN_3D),
      TEST(a_slanted_kerb_is_a_step, ANY_3D),
      TEST(a_body_needs_its_head_room, ANY_3D),
      TEST(house_stairs_join_two_floors, ANY_3D),
      TEST(hills_are_followed_across_tiles_far_from_the_origin, IN_3D),
      TEST(the_box_crops_the_ground_but_not_the_roof, IN_3D),
      TEST(empty_space_between_islands_costs_nothing, IN_3D),
      TEST(a_vast_floor_costs_little_and_keeps_its_straight_sides, Y_UP),
      TEST(a_wide_floor_keeps_a_lone_post_and_a_low_roof, IN_3D),
      TEST(a_wide_floor_with_two_faces_ends_at_its_slanting_edge, Y_UP),
      TEST(feet_follow_a_long_ramp, Y_UP),
      TEST(a_body_with_no_height_finds_the_floor, ANY_3D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
