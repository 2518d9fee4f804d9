// Each shape, at rest and moved; layers and flags; solids that belong to actors; rays.
#include "support.h"

// Each sample shape spans y from -1 to 1, and a ray along +x at a height of 0.5 first meets it
// square on, at x = -1. The filled ones hold the origin.
static lurk_solid_def sample_2d(lurk_shape shape) {
  static lurk_vec3 points[5];
  static const double corners[5][2] = {{-1, -1}, {-1, 1}, {1, 1}, {0.5, 0}, {1, -1}};
  for (int i = 0; i < 5; i++) points[i] = local(corners[i][0], corners[i][1], 0);
  lurk_solid_def def = solid_def(shape);
  def.radius = 1;
  def.a = local(0, 0, 0);
  def.b = local(0.5, 0, 0);
  if (shape == LURK_SHAPE_BOX || shape == LURK_SHAPE_SEGMENT) {
    def.a = points[0];
    def.b = points[shape == LURK_SHAPE_BOX ? 2 : 1];
  }
  if (shape == LURK_SHAPE_POLYLINE || shape == LURK_SHAPE_POLYGON) {
    def.points = points;
    def.point_count = 5;
  }
  return def;
}

static lurk_solid_def sample_3d(lurk_shape shape) {
  static lurk_vec3 points[8];
  static const uint32_t indices[] = {0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
  for (int i = 0; i < 8; i++) points[i] = local(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1.5 : -1);
  lurk_solid_def def = solid_def(shape);
  def.radius = 1;
  def.a = shape == LURK_SHAPE_BOX ? points[0] : local(0, 0, shape == LURK_SHAPE_SPHERE ? 0.5 : 0);
  def.b = shape == LURK_SHAPE_BOX ? points[7] : local(0, 0, 1);
  if (shape == LURK_SHAPE_HULL || shape == LURK_SHAPE_MESH) {
    def.points = points;
    def.point_count = 8;
    def.indices = indices;
    def.triangle_count = 4;
  }
  return def;
}

static lurk_solid_def sample(lurk_shape shape) {
  return place.space == IN_2D ? sample_2d(shape) : sample_3d(shape);
}

static void for_each_sample(void (*check)(lurk_solid_def def)) {
  static const lurk_shape shapes[2][6] = {{LURK_SHAPE_BOX, LURK_SHAPE_CAPSULE, LURK_SHAPE_SEGMENT,
                                           LURK_SHAPE_POLYLINE, LURK_SHAPE_POLYGON,
                                           LURK_SHAPE_CIRCLE},
                                          {LURK_SHAPE_BOX, LURK_SHAPE_CAPSULE, LURK_SHAPE_SPHERE,
                                           LURK_SHAPE_CYLINDER, LURK_SHAPE_HULL, LURK_SHAPE_MESH}};
  for (int i = 0; i < 6; i++) {
    restart();
    check(sample(shapes[place.space != IN_2D][i]));
  }
}

static bool crosses_clear(double y) {
  return is_clear(at_height(-5, y, 0.5), at_height(5, y, 0.5));
}

static lurk_solid_info info_of(lurk_id solid) {
  lurk_solid_info info;
  assert_ok(lurk_get_solid(world, solid, &info));
  return info;
}

static void check_hit(lurk_solid_def def) {
  def.user = UINT64_MAX - 1;
  lurk_id solid = add_solid(def);
  lurk_hit hit = cast_ray(at_height(-5, 0, 0.5), at_height(5, 0, 0.5));
  assert_int_equal(hit.solid, solid);
  assert_int_equal(hit.solid_user, UINT64_MAX - 1);
  assert_int_equal(hit.actor, LURK_NONE);
  assert_at(hit.point, at_height(-1, 0, 0.5));
  assert_at(hit.normal, towards(-1, 0, 0));
  assert_near(hit.fraction, 0.4, 1e-4);
  assert_near(hit.distance, 4, 1e-3);
  assert_false(crosses_clear(0.875));
  assert_true(crosses_clear(1.125));
}

static void each_shape_is_hit_where_its_surface_is(void) { for_each_sample(check_hit); }

static void check_move(lurk_solid_def def) {
  lurk_id solid = add_solid(def);
  assert_false(crosses_clear(0));
  for (int y = 10; y <= 30; y += 10) {
    assert_ok(lurk_move_solid(world, solid, at(0, y), turned(90)));
    assert_true(crosses_clear(y - 10));
    lurk_hit hit = cast_ray(at_height(0, y - 5, 0.5), at_height(0, y + 5, 0.5));
    assert_at(hit.point, at_height(0, y - 1, 0.5));
    assert_at(hit.normal, towards(0, -1, 0));
  }
}

static void each_shape_blocks_where_it_is_moved_to_and_no_longer_where_it_was(void) {
  for_each_sample(check_move);
}

static void check_changes(lurk_solid_def def) {
  add_cast(5, 0);
  move_to(guard, at(-5, 0));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  lurk_id solid = add_solid(def);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_enable_solid(world, solid, false));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_ok(lurk_enable_solid(world, solid, true));
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_move_solid(world, solid, at(0, 9), turned(0)));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_ok(lurk_move_solid(world, solid, at(1, 0), turned(0)));
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_remove_solid(world, solid));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void each_change_to_each_shape_shows_in_the_next_step(void) {
  for_each_sample(check_changes);
}

static void check_ends(lurk_solid_def def) {
  add_solid(def);
  lurk_vec3 surface = at_height(-1, 0, 0.5);
  assert_true(is_clear(at_height(-5, 0, 0.5), surface));
  assert_true(is_clear(surface, surface));
  assert_false(is_clear(at_height(-5, 0, 0.5), at_height(-1 + 1.0 / 128, 0, 0.5)));
  assert_false(is_clear(at_height(-1, -5, 0.5), at_height(-1, 5, 0.5)));
}

static void a_line_may_end_on_a_surface_but_not_graze_it(void) { for_each_sample(check_ends); }

static void check_inside(lurk_solid_def def) {
  add_solid(def);
  bool hollow = def.shape == LURK_SHAPE_SEGMENT || def.shape == LURK_SHAPE_POLYLINE ||
                def.shape == LURK_SHAPE_MESH;
  lurk_vec3 inside = at_height(0, 0, 0.5);
  assert_true(is_clear(inside, inside));
  assert_int_equal(is_clear(inside, at_height(0, 0.25, 0.5)), hollow);
  if (hollow) return;
  lurk_hit hit = cast_ray(inside, at_height(0, 5, 0.5));
  assert_near(hit.fraction, 0, 0);
  assert_at(hit.point, inside);
  assert_at(hit.normal, towards(0, -1, 0));
}

static void filled_shapes_block_from_inside_and_hollow_ones_do_not(void) {
  for_each_sample(check_inside);
}

static void check_bounds(lurk_solid_def def) {
  def.name = "crate";
  def.layers = 6;
  lurk_id solid = add_solid(def);
  lurk_solid_info info = info_of(solid);
  assert_true(info.min.x <= -1 && info.min.x > -2 && info.max.x >= -1 && info.max.x < 2);
  assert_ok(lurk_move_solid(world, solid, at(10, 0), turned(0)));
  info = info_of(solid);
  assert_string_equal(info.name, "crate");
  assert_int_equal(info.shape, def.shape);
  assert_int_equal(info.layers, 6);
  assert_int_equal(info.blocks, LURK_BLOCKS_ALL);
  assert_int_equal(info.triangle_count, def.shape == LURK_SHAPE_MESH ? 4 : 0);
  assert_at(info.position, at(10, 0));
  assert_true(info.min.x <= 9 && info.min.x > 8 && info.max.x >= 9 && info.max.x < 12);
}

static void a_solid_tells_its_settings_and_bounds(void) { for_each_sample(check_bounds); }

static void a_concave_polygon_is_open_in_its_notch(void) {
  add_solid(sample(LURK_SHAPE_POLYGON));
  assert_true(is_clear(at(5, 0), at(0.625, 0)));
  assert_false(is_clear(at(5, 0), at(0.375, 0)));
}

static void a_polygon_that_winds_twice_is_filled_in_the_middle(void) {
  lurk_vec3 star[5] = {local(0, 10, 0), local(6, -8, 0), local(-10, 3, 0), local(10, 3, 0),
                       local(-6, -8, 0)};
  lurk_solid_def def = solid_def(LURK_SHAPE_POLYGON);
  def.points = star;
  def.point_count = 5;
  add_solid(def);
  assert_false(is_clear(at(-1, 0), at(1, 0)));
}

static void a_cylinder_has_flat_ends_and_a_capsule_round_ones(void) {
  lurk_id cylinder = add_solid(sample(LURK_SHAPE_CYLINDER));
  assert_at(cast_ray(at_height(0.5, 0, 5), at(0.5, 0)).point, at_height(0.5, 0, 1));
  assert_ok(lurk_remove_solid(world, cylinder));
  add_solid(sample(LURK_SHAPE_CAPSULE));
  lurk_hit hit = cast_ray(at_height(0.5, 0, 5), at(0.5, 0));
  assert_at(hit.point, at_height(0.5, 0, 1 + sqrt(0.75)));
  assert_at(hit.normal, towards(0.5, 0, sqrt(0.75)));
}

static void a_cylinder_thinner_than_the_spacing_of_floats_still_blocks(void) {
  const lurk_vec3 axes[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
  for (size_t i = 0; i < COUNT(axes); i++) {
    lurk_vec3 n = axes[i], side = axes[(i + 1) % 3];
    lurk_solid_def def = lurk_default_solid(world);
    def.shape = LURK_SHAPE_CYLINDER;
    def.a = lurk_xyz(0, 0, 0);
    def.b = lurk_xyz(n.x * 1e-5f, n.y * 1e-5f, n.z * 1e-5f);
    def.radius = 2;
    def.position = lurk_xyz(1e4f, 1e4f, 1e4f);
    lurk_id disc = add_solid(def);
    for (int off = 1; off <= 3; off += 2) {
      lurk_vec3 p = {1e4f + off * side.x, 1e4f + off * side.y, 1e4f + off * side.z};
      assert_int_equal(is_clear(lurk_xyz(p.x - n.x, p.y - n.y, p.z - n.z),
                                lurk_xyz(p.x + n.x, p.y + n.y, p.z + n.z)),
                       off > 2);
    }
    assert_ok(lurk_remove_solid(world, disc));
  }
}

static void tiles_have_their_own_width_and_depth_and_can_be_moved(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_TILES);
  def.tiles = (uint8_t[]){0, 0, 0, 0, 0, 200};
  def.columns = 3;
  def.rows = 2;
  def.cell_width = 2;
  def.cell_depth = 3;
  lurk_id solid = add_solid(def);
  assert_at(cast_ray(at(-5, 4), at(20, 4)).point, at(4, 4));
  assert_at(cast_ray(at(5, -5), at(5, 20)).point, at(5, 3));
  assert_at(cast_ray(at(5, 20), at(5, -5)).normal, towards(0, 1, 0));
  assert_ok(lurk_move_solid(world, solid, at(20, 0), turned(90)));
  assert_true(is_clear(at(-5, 4), at(10, 4)));
  assert_at(cast_ray(at(0, 5), at(30, 5)).point, at(14, 5));
}

// The point at `height` over a place on a height field's own two ground axes.
static lurk_vec3 over_field(float x, float across, float height) {
  return place.space == Y_UP ? lurk_xyz(x, height, across) : lurk_xyz(x, across, height);
}

static void a_height_field_is_split_along_its_rising_diagonal_and_can_be_moved(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_HEIGHT_FIELD);
  def.heights = (float[]){0, 0, 0, 0, 4, 0};
  def.columns = 3;
  def.rows = 2;
  def.cell_width = 2;
  def.cell_depth = 4;
  lurk_id solid = add_solid(def);
  assert_int_equal(info_of(solid).triangle_count, 4);
  assert_at(cast_ray(over_field(1, 2, 9), over_field(1, 2, -9)).point, over_field(1, 2, 2));
  assert_at(cast_ray(over_field(3, 2, -9), over_field(3, 2, 9)).point, over_field(3, 2, 0));
  assert_true(is_clear(over_field(0, 2, -1), over_field(4, 2, -1)));
  assert_ok(lurk_move_solid(world, solid, over_field(10, 0, 1), turned(0)));
  assert_true(is_clear(over_field(1, 2, 9), over_field(1, 2, -9)));
  assert_at(cast_ray(over_field(11, 2, 9), over_field(11, 2, -9)).point, over_field(11, 2, 3));
}

static void a_hull_of_one_to_three_points_still_blocks(void) {
  const lurk_vec3 points[] = {local(0, 0, 0.5), local(0, 2, 0.5), local(0, 0, 2)};
  for (uint32_t count = 1; count <= 3; count++) {
    lurk_solid_def def = solid_def(LURK_SHAPE_HULL);
    def.points = points;
    def.point_count = count;
    restart();
    add_solid(def);
    assert_false(crosses_clear(0));
    assert_int_equal(crosses_clear(1), count == 1);
    assert_int_equal(is_clear(at_height(-5, 0.5, 1), at_height(5, 0.5, 1)), count < 3);
  }
}

static void sight_sound_and_movement_are_blocked_independently(void) {
  lurk_id wall = add_wall(4, -1, 5, 1);
  lurk_filter_def filter = lurk_default_filter(world);
  for (uint32_t blocks = 0; blocks <= LURK_BLOCKS_ALL; blocks++) {
    assert_ok(lurk_set_solid_blocking(world, wall, 1, blocks));
    assert_int_equal(is_clear(at(0, 0), at(9, 0)), !(blocks & LURK_BLOCKS_SIGHT));
    for (filter.blocks = 1; filter.blocks <= LURK_BLOCKS_ALL; filter.blocks++)
      assert_int_equal(is_clear_with(at(0, 0), at(9, 0), &filter), !(blocks & filter.blocks));
  }
}

static void each_of_32_layers_can_be_masked(void) {
  lurk_id wall = add_wall(4, -1, 5, 1);
  lurk_filter_def filter = lurk_default_filter(world);
  for (int bit = 0; bit < 32; bit++) {
    uint32_t layer = 1U << bit;
    assert_ok(lurk_set_solid_blocking(world, wall, layer, LURK_BLOCKS_ALL));
    filter.layers = layer;
    assert_false(is_clear_with(at(0, 0), at(9, 0), &filter));
    filter.layers = ~layer;
    assert_true(is_clear_with(at(0, 0), at(9, 0), &filter));
  }
}

static void the_mask_of_the_world_is_for_sight_alone(void) {
  add_wall(4, -1, 5, 1);
  assert_ok(lurk_set_blocking_layers(world, 2));
  assert_true(is_clear(at(0, 0), at(9, 0)));
  lurk_filter_def filter = lurk_default_filter(world);
  filter.blocks = LURK_BLOCKS_MOVEMENT;
  assert_false(is_clear_with(at(0, 0), at(9, 0), &filter));
}

static void a_ray_hits_the_nearest_solid_and_the_first_by_id_of_equals(void) {
  add_wall(7, -1, 8, 1);
  lurk_id first = add_wall(4, -1, 5, 1);
  for (int i = 0; i < 20; i++) add_wall(4, -1, 5, 1);
  assert_int_equal(cast_ray(at(0, 0), at(9, 0)).solid, first);
}

static void a_clear_ray_gives_its_end(void) {
  lurk_hit hit = cast_ray(at(1, 1), at(4, 5));
  assert_int_equal(hit.solid, LURK_NONE);
  assert_at(hit.point, at(4, 5));
  assert_near(hit.fraction, 1, 0);
  assert_near(hit.distance, 5, 1e-5);
}

static void a_2d_world_ignores_z(void) {
  add_wall(4, -1, 5, 1);
  assert_false(is_clear(lurk_xyz(0, 0, 50), lurk_xyz(9, 0, 70)));
  add_cast(0, 0);
  assert_int_equal(look_at(lurk_xyz(3, 0, 500)), LURK_VERDICT_SEEN);
}

static void bodies_block_only_the_looks_of_others(void) {
  add_cast(8, 0);
  add_body(guard, 0);
  add_body(guard, 2);
  add_body(player, 0);
  lurk_id bystander = add_actor(5, 0, GUARDS);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  lurk_id body = add_body(bystander, 0);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_true(sees(guard, bystander));
  assert_ok(lurk_set_solid_blocking(world, body, 2, LURK_BLOCKS_ALL));
  assert_ok(lurk_set_blocking_layers(world, 1));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void a_filter_leaves_out_the_solids_of_its_looker_and_target(void) {
  add_cast(8, 0);
  add_body(guard, 0);
  lurk_id body = add_body(player, 0);
  lurk_filter_def filter = lurk_default_filter(world);
  filter.looker = guard;
  lurk_hit hit;
  assert_ok(lurk_cast_ray(world, at(0, 0), at(8, 0), &filter, &hit));
  assert_int_equal(hit.solid, body);
  assert_int_equal(hit.actor, player);
  assert_int_equal(hit.actor_user, PLAYER_USER);
  filter.target = player;
  assert_true(is_clear_with(at(0, 0), at(8, 0), &filter));
}

static void a_solid_follows_its_actor_at_once_however_the_actor_is_moved(void) {
  lurk_id bearer = add_actor(0, 0, GUARDS);
  lurk_id shield = add_body(bearer, 2);
  assert_at(cast_ray(at(9, 0), at(0, 0)).point, at(2.5, 0));
  assert_ok(lurk_set_pose(world, bearer, at(5, 5), towards(0, 3, 0)));
  assert_true(is_clear(at(9, 0), at(0, 0)));
  assert_at(cast_ray(at(5, 20), at(5, 5)).point, at(5, 7.5));
  SET_ACTOR(bearer, position, at(5, 6));
  assert_at(cast_ray(at(5, 20), at(5, 5)).point, at(5, 8.5));
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = &bearer;
  poses.positions = (lurk_vec3[]){at(5, 7)};
  poses.count = 1;
  assert_ok(lurk_set_poses(world, &poses));
  assert_at(cast_ray(at(5, 20), at(5, 5)).point, at(5, 9.5));
  assert_ok(lurk_move_solid(world, shield, local(3, 0, 0), (lurk_quat){0, 0, 0, 1}));
  assert_ok(lurk_go_to(world, bearer, at(5, 8), 0));
  step(1);
  assert_at(cast_ray(at(5, 20), at(5, 5)).point, at(5, 11.5));
}

static void a_following_solid_never_tilts(void) {
  lurk_id bearer = add_actor(0, 0, GUARDS);
  add_body(bearer, 2);
  assert_ok(lurk_set_pose(world, bearer, at(0, 0), towards(0, 1, 5)));
  assert_at(cast_ray(at(0, 9), at(0, 0)).point, at(0, 2.5));
}

static void a_solid_that_does_not_follow_stays_put_but_goes_with_its_actor(void) {
  lurk_solid_def def = wall_def(4, -1, 5, 1);
  def.actor = add_actor(20, 20, GUARDS);
  def.follows = false;
  lurk_id solid = add_solid(def);
  move_to(def.actor, at(30, 30));
  assert_false(is_clear(at(0, 0), at(9, 0)));
  assert_ok(lurk_remove_actor(world, def.actor));
  assert_false(lurk_exists(world, solid));
  assert_true(is_clear(at(0, 0), at(9, 0)));
}

static void many_solids_can_come_move_and_go_in_any_order(void) {
  enum { LANES = 80 };
  lurk_id walls[LANES] = {0};
  int distances[LANES] = {0};
  for (int round = 0; round < 600; round++) {
    int lane = random_int(0, LANES - 1);
    if (!walls[lane]) {
      walls[lane] = add_wall(10, 3 * lane - 1, 11, 3 * lane + 1);
      distances[lane] = 10;
    } else if (one_in(2)) {
      distances[lane] = random_int(1, 90);
      assert_ok(lurk_move_solid(world, walls[lane], at(distances[lane] - 10, 0), turned(0)));
    } else {
      assert_ok(lurk_remove_solid(world, walls[lane]));
      walls[lane] = LURK_NONE;
    }
    if (one_in(20)) tick();
    lane = random_int(0, LANES - 1);
    lurk_hit hit = cast_ray(at(0, 3 * lane), at(100, 3 * lane));
    assert_int_equal(hit.solid, walls[lane]);
    assert_near(hit.distance, walls[lane] ? distances[lane] : 100, slack());
  }
}

static void waves_of_solids_that_come_and_mostly_go_leave_an_index_that_works(void) {
  enum { WAVES = 2000, WAVE = 16 };
  for (int wave = 0; wave < WAVES; wave++) {
    lurk_id boxes[WAVE];
    for (int i = 0; i < WAVE; i++) {
      lurk_solid_def box = wall_def(0, 0, 0.5, 0.5);
      boxes[i] = add_solid(box);
      assert_ok(lurk_move_solid(world, boxes[i], at(-1 - (wave * WAVE + i), 0), box.rotation));
    }
    for (int i = 1; i < WAVE; i++) assert_ok(lurk_remove_solid(world, boxes[i]));
  }
  lurk_filter_def other_layer = lurk_default_filter(world);
  other_layer.layers = 2;
  assert_true(is_clear_with(at(1, 0.25), at(-WAVES * WAVE, 0.25), &other_layer));
  for (int x = 0; x < WAVES * WAVE; x += 7)
    assert_int_equal(is_clear(at(-0.75 - x, -1), at(-0.75 - x, 1)), x % WAVE != 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_shape_is_hit_where_its_surface_is, EVERYWHERE),
      TEST(each_shape_blocks_where_it_is_moved_to_and_no_longer_where_it_was, EVERYWHERE),
      TEST(each_change_to_each_shape_shows_in_the_next_step, EVERYWHERE),
      TEST(a_line_may_end_on_a_surface_but_not_graze_it, EXACTLY),
      TEST(filled_shapes_block_from_inside_and_hollow_ones_do_not, EVERYWHERE),
      TEST(a_solid_tells_its_settings_and_bounds, ALL_SPACES),
      TEST(a_concave_polygon_is_open_in_its_notch, IN_2D | MOVED | TURNED),
      TEST(a_polygon_that_winds_twice_is_filled_in_the_middle, IN_2D | MOVED),
      TEST(a_cylinder_has_flat_ends_and_a_capsule_round_ones, IN_3D | MOVED | TURNED),
      TEST(a_cylinder_thinner_than_the_spacing_of_floats_still_blocks, IN_3D),
      TEST(tiles_have_their_own_width_and_depth_and_can_be_moved, IN_2D),
      TEST(a_height_field_is_split_along_its_rising_diagonal_and_can_be_moved, IN_3D),
      TEST(a_hull_of_one_to_three_points_still_blocks, Y_UP),
      TEST(sight_sound_and_movement_are_blocked_independently, ALL_SPACES),
      TEST(each_of_32_layers_can_be_masked, ALL_SPACES),
      TEST(the_mask_of_the_world_is_for_sight_alone, ALL_SPACES),
      TEST(a_ray_hits_the_nearest_solid_and_the_first_by_id_of_equals, EVERYWHERE),
      TEST(a_clear_ray_gives_its_end, ALL_SPACES),
      TEST(a_2d_world_ignores_z, IN_2D),
      TEST(bodies_block_only_the_looks_of_others, EVERYWHERE),
      TEST(a_filter_leaves_out_the_solids_of_its_looker_and_target, EVERYWHERE),
      TEST(a_solid_follows_its_actor_at_once_however_the_actor_is_moved, EVERYWHERE),
      TEST(a_following_solid_never_tilts, IN_3D),
      TEST(a_solid_that_does_not_follow_stays_put_but_goes_with_its_actor, ALL_SPACES),
      TEST(many_solids_can_come_move_and_go_in_any_order, EXACTLY),
      TEST(waves_of_solids_that_come_and_mostly_go_leave_an_index_that_works, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
