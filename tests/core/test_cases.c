// Kinds of fault that other libraries and games have shipped, each as a small case.
#include "walking.h"

enum { GRID = 8 };

typedef struct cell {
  int column, row;
} cell;

// A mirrored grid has its rows reversed, and starts from the plan's last row.
static void add_tiles(const cell *cells, uint32_t count) {
  uint8_t tiles[GRID][GRID] = {{0}};
  for (uint32_t i = 0; i < count; i++)
    tiles[place.mirrored ? GRID - 1 - cells[i].row : cells[i].row][cells[i].column] = 1;
  lurk_solid_def def = solid_def(LURK_SHAPE_TILES);
  def.tiles = &tiles[0][0];
  def.columns = def.rows = GRID;
  def.cell_width = def.cell_depth = 1;
  def.position = at(0, place.mirrored ? GRID : 0);
  add_solid(def);
}

static void add_boxes(const cell *cells, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_wall(cells[i].column, cells[i].row, cells[i].column + 1, cells[i].row + 1);
}

static void add_polygons(const cell *cells, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    double x = cells[i].column;
    double y = cells[i].row;
    lurk_solid_def def = solid_def(LURK_SHAPE_POLYGON);
    def.points = (lurk_vec3[]){local(x, y, 0), local(x + 1, y, 0), local(x + 1, y + 1, 0),
                               local(x, y + 1, 0)};
    def.point_count = 4;
    add_solid(def);
  }
}

static void add_watchers(void) {
  add_cast(0, 0);
  SET_SENSOR(sensor, fov, 360);
  add_sensor(player, sensor_def(sensor));
}

// Fails unless both watchers and the line query agree.
static bool see_each_other(lurk_vec3 a, lurk_vec3 b) {
  move_to(guard, a);
  bool seen = look_at(b) == LURK_VERDICT_SEEN;
  assert_int_equal(sees(player, guard), seen);
  assert_int_equal(is_clear(a, b), seen);
  return seen;
}

// Tries the cells as each shape that this space has, and fails unless all agree.
static bool cells_block(const cell *cells, uint32_t count, lurk_vec3 from, lurk_vec3 to) {
  static void (*const builders[])(const cell *, uint32_t) = {add_boxes, add_tiles, add_polygons};
  bool seen = false;
  for (uint32_t i = 0; i < (place.space == IN_2D ? COUNT(builders) : 1); i++) {
    restart();
    add_watchers();
    builders[i](cells, count);
    if (i == 0) seen = see_each_other(from, to);
    assert_int_equal(see_each_other(from, to), seen);
  }
  return !seen;
}

static void a_ray_that_meets_a_tile_corner_to_corner_is_blocked(void) {
  assert_true(cells_block((cell[]){{2, 2}}, 1, at(0.5, 0.5), at(4.5, 4.5)));
  assert_false(cells_block((cell[]){{4, 2}}, 1, at(0.5, 0.5), at(4.5, 4.5)));
}

static void a_ray_that_touches_one_corner_is_blocked(void) {
  assert_true(cells_block((cell[]){{3, 2}}, 1, at(0.5, 0.5), at(4.5, 4.5)));
  assert_false(cells_block((cell[]){{3, 2}}, 1, at(0.5, 0.5), at(4.5, 4.5 + 1.0 / 128)));
}

static void a_ray_along_a_seam_is_blocked(void) {
  assert_true(cells_block((cell[]){{2, 1}, {2, 2}}, 2, at(0, 2), at(5, 2)));
}

static void sight_does_not_leak_between_diagonal_tiles(void) {
  assert_true(cells_block((cell[]){{1, 0}, {0, 1}}, 2, at(0.5, 0.5), at(5.5, 5.5)));
}

static void the_seams_of_a_tile_grid_stay_shut_at_any_angle(void) {
  add_watchers();
  add_tiles((cell[]){{1, 0}, {0, 1}, {6, 1}, {6, 2}}, 4);
  assert_false(see_each_other(at(0.5, 0.5), at(5.5, 5.5)));
  assert_false(see_each_other(at(4, 2), at(9, 2)));
}

static lurk_id add_split_quad(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = (lurk_vec3[]){local(-4, -4, 0), local(4, -4, 0), local(4, 4, 0), local(-4, 4, 0)};
  def.point_count = 4;
  def.indices = (uint32_t[]){0, 1, 2, 0, 2, 3};
  def.triangle_count = 2;
  return add_solid(def);
}

static void the_shared_edge_of_two_triangles_blocks(void) {
  add_split_quad();
  for (int i = -48; i <= 48; i++)
    assert_false(is_clear(at_height(0, 0, 7), at_height(i / 8.0, i / 8.0, -7)));
  assert_true(is_clear(at_height(0, 0, 7), at_height(9, 9, -7)));
}

// The plan's point, turned by the unit quaternion about the plan's origin.
static lurk_vec3 tumbled(lurk_quat q, lurk_vec3 v) {
  lurk_vec3 t = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z),
                 2 * (q.x * v.y - q.y * v.x)};
  lurk_vec3 origin = at(0, 0);
  return lurk_xyz(origin.x + (v.x + q.w * t.x + q.y * t.z - q.z * t.y),
                  origin.y + (v.y + q.w * t.y + q.z * t.x - q.x * t.z),
                  origin.z + (v.z + q.w * t.z + q.x * t.y - q.y * t.x));
}

static void the_shared_edge_blocks_after_any_rotation(void) {
  lurk_id quad = add_split_quad();
  for (int turn = 0; turn < 12; turn++) {
    lurk_vec3 axis = {1, (float)turn - 5, (float)random_int(-9, 9)};
    lurk_quat q = lurk_rotation(axis, (float)random_int(1, 359));
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    q = (lurk_quat){q.x / length, q.y / length, q.z / length, q.w / length};
    assert_ok(lurk_move_solid(world, quad, at(0, 0), q));
    for (int i = -12; i <= 12; i++)
      assert_false(is_clear(tumbled(q, local(0, 0, 7)), tumbled(q, local(i / 2.0, i / 2.0, -7))));
  }
}

static void a_ray_that_starts_inside_a_wall_is_blocked(void) {
  cell block[16];
  for (int i = 0; i < 16; i++) block[i] = (cell){i % 4, i / 4};
  assert_true(cells_block(block, 16, at(1, 1), at(3, 3)));
  assert_true(cells_block(block, 16, at(1, 1), at(6, 1)));
}

static void a_ray_that_never_leaves_one_solid_is_blocked(void) {
  lurk_solid_def polygon = solid_def(LURK_SHAPE_POLYGON);
  polygon.points = (lurk_vec3[]){local(0, 0, 0), local(4, 0, 0), local(4, 4, 0), local(0, 4, 0)};
  polygon.point_count = 4;
  const lurk_solid_def defs[] = {wall_def(0, 0, 4, 4), polygon};
  add_watchers();
  for (uint32_t i = 0; i < COUNT(defs); i++) {
    lurk_id solid = add_solid(defs[i]);
    assert_false(see_each_other(at(1, 1), at(3, 3)));
    assert_false(see_each_other(at(1, 1), at(6, 1)));
    assert_ok(lurk_remove_solid(world, solid));
  }
}

static void check_seen_without_nan(void) {
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  lurk_explanation explanation = why(guard, player);
  assert_near(explanation.distance, 0, 1e-6);
  assert_near(explanation.angle, 0, 180);
  assert_null(strstr(explanation.text, "nan"));
  assert_near(report_of(sensor, player).distance, 0, 1e-6);
  lurk_hit hit = cast_ray(explanation.eye, explanation.point);
  assert_int_equal(hit.solid, LURK_NONE);
  assert_true(isfinite(hit.fraction + hit.distance + hit.normal.x + hit.normal.y + hit.normal.z));
}

static void a_target_at_the_eye_is_seen_even_inside_a_wall(void) {
  add_cast(3, 3);
  move_to(guard, at(3, 3));
  check_seen_without_nan();
  add_wall(0, 0, 4, 4);
  check_seen_without_nan();
}

static void a_target_a_hair_from_the_eye_is_seen(void) {
  add_cast(1e-30, 0);
  check_seen_without_nan();
}

static void a_trigger_of_another_guard_does_not_block_sight(void) {
  add_cast(10, 0);
  lurk_solid_def def = solid_def(place.space == IN_2D ? LURK_SHAPE_CIRCLE : LURK_SHAPE_SPHERE);
  def.actor = add_actor(5, 2, GUARDS);
  def.follows = false;
  def.a = local(5, 2, 0);
  def.radius = 3;
  def.blocks = LURK_BLOCKS_NOTHING;
  lurk_id trigger = add_solid(def);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_ok(lurk_set_solid_blocking(world, trigger, 1, LURK_BLOCKS_SIGHT));
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
}

static lurk_vec3 random_half_cell(void) {
  double x = random_int(0, 2 * GRID) / 2.0;
  return at(x, random_int(0, 2 * GRID) / 2.0);
}

static void sight_is_never_one_way(void) {
  cell cells[10];
  for (uint32_t i = 0; i < COUNT(cells); i++) {
    cells[i].column = random_int(0, GRID - 1);
    cells[i].row = random_int(0, GRID - 1);
  }
  (place.space == IN_2D ? add_tiles : add_boxes)(cells, COUNT(cells));
  add_watchers();
  int seen = 0;
  for (int i = 0; i < 100; i++) {
    move_to(guard, random_half_cell());
    bool clear = look_at(random_half_cell()) == LURK_VERDICT_SEEN;
    assert_int_equal(sees(player, guard), clear);
    seen += clear;
  }
  assert_in_range(seen, 10, 90);
}

static void cones_wider_than_180_degrees_keep_their_blind_spot_behind(void) {
  add_cast(0, 0);
  SET_SENSOR(sensor, fov, 270);
  assert_int_equal(look_at(at(-3, 4)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-3, -4)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-4, 3)), LURK_VERDICT_OUTSIDE_CONE);
  SET_SENSOR(sensor, fov, 360);
  assert_int_equal(look_at(at(-5, 0)), LURK_VERDICT_SEEN);
}

static void a_target_that_wavers_at_the_range_does_not_flicker(void) {
  add_cast(9.99, 0);
  SET_SENSOR(sensor, range, 10);
  SET_SENSOR(sensor, lose_range, 12);
  for (int i = 0; i < 20; i++) {
    assert_int_equal(look_at(at(i % 2 ? 10.01 : 9.99, 0)), LURK_VERDICT_SEEN);
    assert_events(guard, player, i == 0 ? "noticed sight" : "");
  }
}

static void noise_crosses_floors_both_ways(void) {
  static const double heights[] = {0, 6, 9, -3};
  lurk_id ears[COUNT(heights)];
  for (uint32_t i = 0; i < COUNT(ears); i++) {
    ears[i] = add_actor(0, 0, GUARDS);
    move_to(ears[i], at_height(0, 0, heights[i]));
    give_hearing(ears[i]);
  }
  make_noise(LURK_NONE, at_height(0, 0, 3), 5);
  tick();
  for (uint32_t i = 0; i < COUNT(ears); i++) assert_int_equal(knows(ears[i], LURK_NONE), i < 2);
}

static void memory_stays_where_the_target_was_seen_and_ends_on_time(void) {
  add_cast(5, 0);
  run_ticks(60);
  move_to(player, at(50, 50));
  for (int ticks = 61; ticks < 240; ticks++) {
    tick();
    assert_events(guard, player, ticks == 61 ? "lost sight" : "");
    assert_at(percept_of(guard, player).position, at(5, 0));
  }
  tick();
  assert_events(guard, player, "forgotten");
  assert_false(knows(guard, player));
}

static void no_path_leads_between_diagonal_tiles(void) {
  static void (*const builders[])(const cell *, uint32_t) = {add_boxes, add_tiles, add_polygons};
  for (uint32_t i = 0; i < (place.space == IN_2D ? COUNT(builders) : 1); i++) {
    restart();
    const lurk_id walkers[] = {add_floor(0, 0, GRID, GRID, 0), add_floor(0, 0, GRID, GRID, 0.25)};
    builders[i]((cell[]){{1, 0}, {0, 1}}, 2);
    for (uint32_t k = 0; k < COUNT(walkers); k++) {
      lurk_vec3 inside = at(0.5, 0.5), outside = at(5.5, 5.5);
      assert_int_equal(find_path(walkers[k], inside, outside).outcome, LURK_PATH_PARTIAL);
      assert_int_equal(find_path(walkers[k], outside, inside).outcome, LURK_PATH_PARTIAL);
      assert_false(can_walk(walkers[k], inside, outside, NULL));
    }
  }
}

static void a_gap_1_wide_lets_through_only_a_body_that_fits(void) {
  lurk_id narrow = add_floor(-10, -10, 10, 10, 0.4), wide = add_floor(-10, -10, 10, 10, 0.6);
  add_doorway(2, 3);
  assert_int_equal(path_across(wide).outcome, LURK_PATH_PARTIAL);
  lurk_path path = path_across(narrow);
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  const lurk_vec3 jambs[] = {at(-0.25, 2), at(0.25, 2), at(-0.25, 3), at(0.25, 3)};
  for (uint32_t i = 0; i < path.point_count * COUNT(jambs); i++)
    assert_true(distance_between(path.points[i / 4], jambs[i % 4]) >= 0.4 * place.scale - slack());
}

static void an_unreachable_goal_is_not_reported_reached(void) {
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = (lurk_vec3[]){at(0, 0), at(4, 0),  at(4, 4),  at(0, 4),
                               at(6, 0), at(10, 0), at(10, 4), at(6, 4)};
  def.indices = (uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7};
  def.corner_counts = (uint32_t[]){4, 4};
  def.vertex_count = def.index_count = 8;
  def.polygon_count = 2;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  lurk_path path = find_path(navmesh, at(1, 2), at(8, 2));
  assert_int_equal(path.outcome, LURK_PATH_PARTIAL);
  assert_at(end_of(path), at(4, 2));
  guard = add_actor(1, 2, GUARDS);
  go_to(guard, at(8, 2));
  assert_string_equal(walk(guard), "blocked");
  assert_at(position_of(guard), at(4, 2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_ray_that_meets_a_tile_corner_to_corner_is_blocked, EVERYWHERE),
      TEST(a_ray_that_touches_one_corner_is_blocked, EXACTLY),
      TEST(a_ray_along_a_seam_is_blocked, EXACTLY),
      TEST(sight_does_not_leak_between_diagonal_tiles, EXACTLY),
      TEST(the_seams_of_a_tile_grid_stay_shut_at_any_angle, IN_2D | MOVED | TURNED),
      TEST(the_shared_edge_of_two_triangles_blocks, IN_3D | MOVED | TURNED),
      TEST(the_shared_edge_blocks_after_any_rotation, IN_3D | MOVED),
      TEST(a_ray_that_starts_inside_a_wall_is_blocked, EVERYWHERE),
      TEST(a_ray_that_never_leaves_one_solid_is_blocked, IN_2D | MOVED | TURNED),
      TEST(a_target_at_the_eye_is_seen_even_inside_a_wall, EVERYWHERE),
      TEST(a_target_a_hair_from_the_eye_is_seen, EVERYWHERE),
      TEST(a_trigger_of_another_guard_does_not_block_sight, EVERYWHERE),
      TEST(sight_is_never_one_way, EVERYWHERE),
      TEST(cones_wider_than_180_degrees_keep_their_blind_spot_behind, EVERYWHERE),
      TEST(a_target_that_wavers_at_the_range_does_not_flicker, EVERYWHERE),
      TEST(noise_crosses_floors_both_ways, IN_3D | MOVED | TURNED),
      TEST(memory_stays_where_the_target_was_seen_and_ends_on_time, EVERYWHERE),
      TEST(no_path_leads_between_diagonal_tiles, EVERYWHERE),
      TEST(a_gap_1_wide_lets_through_only_a_body_that_fits, EVERYWHERE | PIXELS),
      TEST(an_unreachable_goal_is_not_reported_reached, EVERYWHERE | PIXELS),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
