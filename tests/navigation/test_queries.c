// Paths and the other questions about where a body can walk.
#include "plane.h"

static void a_path_over_open_ground_is_one_straight_line(void) {
  navmesh = add_floor(-40, -40, 40, 40, BODY);
  lurk_path path = find_path(navmesh, at(-36, -27), at(36, 27));
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_int_equal(path.point_count, 2);
  assert_near(metres(path), 90, rounding());
  path = find_path(navmesh, at(0, 0), at(0, 0));
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_near(path.length, 0, 0);
}

static void a_path_takes_the_shorter_side_and_keeps_its_radius_from_the_corner(void) {
  add_yard();
  add_wall(0, -4, 0, 3);
  lurk_path path = path_across(guard);
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_as_short_as(path, way_round((spot){-5, 0}, (spot){0, 3}, (spot){5, 0}, BODY));
  assert_between(path_to_box(path, 0, -4, 0, 3), BODY - rounding(), BODY + leeway());
}

static void a_body_with_no_radius_grazes_the_corner(void) {
  navmesh = add_floor(-10, -10, 10, 10, 0);
  add_wall(-1, -4, 1, 3);
  assert_near(metres(path_across(navmesh)), 12, 4 * rounding());
}

static void a_body_with_no_radius_never_passes_between_solids_that_touch(void) {
  navmesh = add_floor(-10, -10, 10, 10, 0);
  add_doorway(0, 0);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_PARTIAL);
  restart();
  navmesh = add_floor(-10, -10, 10, 10, 0);
  add_wall(-1, -11, 0, 0);
  add_wall(0, 0, 1, 11);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_PARTIAL);
}

static void each_actor_walks_the_narrowest_navmesh_that_fits_it(void) {
  static const double radii[] = {0.6, 0.2, 1.2, 0.4};
  for (uint32_t i = 0; i < COUNT(radii); i++) add_floor(-10, -10, 10, 10, radii[i]);
  add_divider(-11, -0.25);
  add_divider(0.25, 2);
  add_divider(3, 5);
  add_divider(7, 11);
  static const struct {
    float radius;
    double gap;
  } bodies[] = {{0, 0}, {0.2F, 0}, {0.25F, 2.5}, {0.4F, 2.5}, {0.45F, 5.6}, {0.6F, 5.6}};
  guard = add_actor(-5, 0, GUARDS);
  for (uint32_t i = 0; i < COUNT(bodies); i++) {
    SET_ACTOR(guard, radius, bodies[i].radius * place.scale);
    assert_near(crossing_of(path_across(guard)), bodies[i].gap, 0.15);
  }
  SET_ACTOR(guard, radius, place.scale);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_PARTIAL);
}

static void an_actor_keeps_to_the_navmesh_it_names_until_that_is_removed(void) {
  add_yard();
  lurk_id wide = add_floor(-10, -10, 10, 10, 0.6);
  add_doorway(-0.5, 0.5);
  SET_MOVEMENT(guard, navmesh, wide);
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "blocked");
  assert_ok(lurk_remove_navmesh(world, wide));
  assert_false(lurk_exists(world, wide));
  assert_int_equal(movement_def(guard).navmesh, LURK_NONE);
  assert_string_equal(walk(guard), "arrived");
}

static void only_solids_that_block_movement_and_belong_to_nobody_cut(void) {
  add_yard();
  add_body(add_actor(0, 0, PLAYERS), 0);
  lurk_id curtain = add_wall(2, -1, 3, 1);
  assert_ok(lurk_set_solid_blocking(world, curtain, 1, LURK_BLOCKS_SIGHT | LURK_BLOCKS_SOUND));
  assert_ok(lurk_enable_solid(world, add_wall(-3, -1, -2, 1), false));
  assert_int_equal(path_across(guard).point_count, 2);
  assert_ok(lurk_set_solid_blocking(world, curtain, 1, LURK_BLOCKS_MOVEMENT));
  assert_at_least(path_to_box(path_across(guard), 2, -1, 3, 1), BODY - rounding());
}

// Between a step and the head room, each is widest as a circle or a diamond of radius 2.
static lurk_solid_def obstacle_def(lurk_shape shape) {
  static lurk_vec3 points[8];
  static const uint32_t sides[] = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5,
                                   2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
  static const spot diamond[] = {{2, 0}, {0, 2}, {-2, 0}, {0, -2}};
  for (int i = 0; i < 8; i++) points[i] = local(diamond[i % 4].x, diamond[i % 4].y, i < 4 ? -1 : 3);
  lurk_solid_def def = solid_def(shape);
  def.a = local(0, 0, shape == LURK_SHAPE_SPHERE ? 1 : 0);
  def.b = local(0, 0, 5);
  def.radius = 2 * place.scale;
  def.points = points;
  def.point_count = COUNT(points);
  def.indices = sides;
  def.triangle_count = COUNT(sides) / 3;
  return def;
}

static void every_3d_shape_cuts_by_its_own_outline_and_not_by_a_box(void) {
  static const lurk_shape shapes[] = {LURK_SHAPE_SPHERE, LURK_SHAPE_CAPSULE, LURK_SHAPE_CYLINDER,
                                      LURK_SHAPE_HULL, LURK_SHAPE_MESH};
  add_yard();
  for (uint32_t i = 0; i < COUNT(shapes); i++) {
    lurk_id obstacle = add_solid(obstacle_def(shapes[i]));
    for (int degrees = 0; degrees < 360; degrees += 45) {
      lurk_vec3 end;
      assert_false(can_walk(guard, at_bearing(degrees, 8), at(0, 0), &end));
      double reach = (shapes[i] >= LURK_SHAPE_HULL && degrees % 90 ? sqrt(2) : 2) + BODY;
      assert_between(apart(on_plan(end), (spot){0, 0}), reach - rounding(), 1.05 * reach);
    }
    assert_ok(lurk_remove_solid(world, obstacle));
  }
}

static void a_navmesh_is_cut_only_by_solids_on_its_layers(void) {
  lurk_bake_def def = lurk_default_bake(world);
  def.min = at(-10, -10);
  def.max = at(10, 10);
  def.layers = 6;
  assert_ok(lurk_bake_navmesh(world, &def, &navmesh));
  lurk_id wall = add_divider(-11, 11);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_COMPLETE);
  assert_ok(lurk_set_solid_blocking(world, wall, 3, LURK_BLOCKS_ALL));
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_PARTIAL);
}

static void a_navmesh_tells_its_area_and_its_islands(void) {
  add_yard();
  add_divider(-11, 11);
  lurk_navmesh_info info = navmesh_info(navmesh);
  assert_near(info.area / (place.scale * place.scale), 19.2 * (19.2 - 1.3), 120 * rounding());
  assert_int_equal(info.island_count, 2);
  assert_int_equal(info.dropped_count, 0);
  assert_near(info.radius / place.scale, BODY, 1e-6);
  assert_true(info.skin > 0 && info.skin < slack());
  assert_between(distance_between(info.min, info.max) / place.scale, 27, 40);
}

static void a_goal_off_the_ground_gives_a_partial_path_to_the_nearest_point(void) {
  add_yard();
  add_wall(2, -3, 8, 3);
  lurk_path path = find_path(guard, at(-5, 0), at(7, 1));
  assert_int_equal(path.outcome, LURK_PATH_PARTIAL);
  assert_close_to(end_of(path), 8 + BODY, 1);
  path = find_path(guard, at(-5, 0), at(-500, 2));
  assert_int_equal(path.outcome, LURK_PATH_PARTIAL);
  assert_close_to(end_of(path), BODY - 10, 2);
}

static void a_start_with_no_ground_near_it_has_no_path(void) {
  add_yard();
  add_wall(-8, -3, -2, 3);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_NONE);
  assert_int_equal(find_path(guard, at(10.5, 0), at(5, 0)).outcome, LURK_PATH_NONE);
  assert_int_equal(find_path(guard, at(10.25, 0), at(5, 0)).outcome, LURK_PATH_COMPLETE);
}

static void a_start_beside_a_wall_first_steps_straight_out(void) {
  add_yard();
  add_wall(0, -4, 0, 3);
  lurk_path path = find_path(guard, at(-0.125, 0), at(5, 0));
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_close_to(path.points[1], -BODY, 0);
}

// The ground behind the thin wall is 0.525 away, and the slot is too narrow to have any.
static void a_start_never_steps_through_a_wall_to_reach_ground(void) {
  add_yard();
  add_wall(0, -4, 0, 4);
  add_wall(-3, -4, -0.5, 4);
  assert_int_equal(find_path(guard, at(-0.125, 0), at(5, 0)).outcome, LURK_PATH_NONE);
}

static void the_nearest_walkable_point_need_not_be_reachable(void) {
  add_yard();
  add_divider(-11, 11);
  assert_at(find_walkable(guard, at(3, 4)), at(3, 4));
  assert_close_to(find_walkable(guard, at(0.125, 4)), 0.25 + BODY, 4);
  assert_close_to(find_walkable(guard, at(900, 700)), 10 - BODY, 10 - BODY);
}

static void a_navmesh_that_is_wholly_covered_has_no_point(void) {
  add_yard();
  add_wall(-11, -11, 11, 11);
  lurk_vec3 point;
  bool found = true;
  assert_ok(lurk_find_walkable(world, guard, at(1, 2), &point, &found));
  assert_false(found);
  assert_at(point, at(1, 2));
  found = true;
  assert_ok(lurk_find_random_point(world, guard, at(3, 4), 50, 1, &point, &found));
  assert_false(found);
  assert_at(point, at(3, 4));
  assert_int_equal(navmesh_info(navmesh).island_count, 0);
}

static void a_straight_walk_stops_a_radius_short_of_a_wall(void) {
  add_yard();
  add_divider(-3, 3);
  lurk_vec3 end;
  assert_false(can_walk(guard, at(-5, 0), at(5, 0), &end));
  assert_close_to(end, -0.25 - BODY, 0);
  assert_false(can_walk(guard, at(-5, 3.25), at(5, 3.25), NULL));
  assert_true(can_walk(guard, at(-5, 3.5), at(5, 3.5), &end));
  assert_at(end, at(5, 3.5));
  assert_true(can_walk(guard, at(-5, 0), at(-5, 0), NULL));
  assert_false(can_walk(guard, at(-0.5, 0), at(-5, 0), &end));
  assert_at(end, at(-0.5, 0));
}

static void random_points_stay_in_range_on_the_starts_side_of_a_wall(void) {
  add_yard();
  add_divider(-11, 11);
  for (uint64_t seed = 0; seed < 100; seed++) {
    spot p = on_plan(random_point(guard, at(-1, 0), 4 * place.scale, seed));
    assert_between(apart(p, (spot){-1, 0}), 0, 4 + rounding());
    assert_between(p.x, -5.1, -0.25 - BODY + rounding());
  }
  assert_at(random_point(guard, at(-1, 0), 0, 1), at(-1, 0));
}

static void the_same_seed_gives_the_same_point_and_another_does_not(void) {
  add_yard();
  add_divider(-3, 3);
  uint64_t first = hash_point(0, random_point(guard, at(-5, 0), 8, 42));
  tick();
  assert_int_not_equal(hash_point(0, random_point(guard, at(-5, 0), 8, 43)), first);
  assert_int_equal(hash_point(0, random_point(guard, at(-5, 0), 8, 42)), first);
}

// Pins cut one quarter into many small polygons, and take next to none of its area. Each of the
// eight bins expects 500 points, with a deviation of 21.
static void random_points_are_even_by_area_whatever_the_polygons(void) {
  navmesh = add_floor(-10, -10, 10, 10, 0);
  for (int x = 1; x < 7; x++)
    for (int y = 1; y < 7; y++) add_wall(x, y, x + 0.03125, y + 0.03125);
  int bins[8] = {0};
  for (uint64_t seed = 0; seed < 4000; seed++) {
    spot p = on_plan(random_point(navmesh, at(0, 0), 8, seed));
    bins[(p.x > 0) + 2 * (p.y > 0) + 4 * (p.x * p.x + p.y * p.y > 32)]++;
  }
  for (int i = 0; i < 8; i++) assert_in_range(bins[i], 415, 585);
}

static lurk_id add_mud(float cost, double half_width) {
  lurk_solid_def def = wall_def(-1, -half_width, 1, half_width);
  def.blocks = LURK_BLOCKS_NOTHING;
  def.cost = cost;
  return add_solid(def);
}

// The way round is 12 long, so it pays once the 2 across cost more than twice as much.
static void dear_ground_is_crossed_only_when_that_is_cheaper(void) {
  add_yard();
  lurk_id mud = add_mud(1.5F, 3);
  assert_near(metres(path_across(guard)), 10, leeway());
  assert_ok(lurk_remove_solid(world, mud));
  mud = add_mud(4, 3);
  assert_between(metres(path_across(guard)), 12 - leeway(), 12.8);
  assert_ok(lurk_enable_solid(world, mud, false));
  assert_near(metres(path_across(guard)), 10, leeway());
}

static void the_dearest_ground_is_still_crossed_when_there_is_no_other_way(void) {
  add_yard();
  add_mud(1e6F, 11);
  assert_int_equal(path_across(guard).outcome, LURK_PATH_COMPLETE);
  assert_true(can_walk(guard, at(-5, 0), at(5, 0), NULL));
  assert_int_equal(navmesh_info(navmesh).island_count, 1);
}

static void check_not_in_mud(void) {
  assert_at_least(point_to_box(position_of(guard), -0.9, -2.9, 0.9, 2.9), 0.05);
}

static void an_actor_walks_round_dear_ground_though_its_goal_is_in_plain_sight(void) {
  add_yard();
  add_mud(10, 3);
  go_to(guard, at(5, 0));
  assert_string_equal(walk_with(guard, 0.05, check_not_in_mud), "arrived");
}

static void a_long_walk_along_the_seam_between_plots_is_clear(void) {
  lurk_bake_def def = lurk_default_bake(world);
  def.min = at(-4, -256);
  def.max = at(4, 256);
  def.radius = 0;
  def.plot_size = 2;
  assert_ok(lurk_bake_navmesh(world, &def, &navmesh));
  for (int way = -1; way <= 1; way += 2) {
    lurk_vec3 end;
    assert_true(can_walk(navmesh, at(0, -250 * way), at(0, 250 * way), &end));
    assert_at(end, at(0, 250 * way));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_path_over_open_ground_is_one_straight_line, EVERYWHERE | PIXELS),
      TEST(a_path_takes_the_shorter_side_and_keeps_its_radius_from_the_corner, EVERYWHERE | PIXELS),
      TEST(a_body_with_no_radius_grazes_the_corner, EVERYWHERE),
      TEST(a_body_with_no_radius_never_passes_between_solids_that_touch, EVERYWHERE),
      TEST(each_actor_walks_the_narrowest_navmesh_that_fits_it, EVERYWHERE | PIXELS),
      TEST(an_actor_keeps_to_the_navmesh_it_names_until_that_is_removed, ALL_SPACES),
      TEST(only_solids_that_block_movement_and_belong_to_nobody_cut, ALL_SPACES),
      TEST(every_3d_shape_cuts_by_its_own_outline_and_not_by_a_box,
           IN_3D | MOVED | TURNED | PIXELS),
      TEST(a_navmesh_is_cut_only_by_solids_on_its_layers, IN_2D),
      TEST(a_navmesh_tells_its_area_and_its_islands, EVERYWHERE | PIXELS),
      TEST(a_goal_off_the_ground_gives_a_partial_path_to_the_nearest_point, EVERYWHERE),
      TEST(a_start_with_no_ground_near_it_has_no_path, EVERYWHERE | PIXELS),
      TEST(a_start_beside_a_wall_first_steps_straight_out, EVERYWHERE | PIXELS),
      TEST(a_start_never_steps_through_a_wall_to_reach_ground, EVERYWHERE),
      TEST(the_nearest_walkable_point_need_not_be_reachable, EVERYWHERE | PIXELS),
      TEST(a_navmesh_that_is_wholly_covered_has_no_point, ALL_SPACES),
      TEST(a_straight_walk_stops_a_radius_short_of_a_wall, EVERYWHERE | PIXELS),
      TEST(random_points_stay_in_range_on_the_starts_side_of_a_wall, EVERYWHERE),
      TEST(the_same_seed_gives_the_same_point_and_another_does_not, ALL_SPACES),
      TEST(random_points_are_even_by_area_whatever_the_polygons, IN_2D | Y_UP),
      TEST(dear_ground_is_crossed_only_when_that_is_cheaper, EVERYWHERE),
      TEST(the_dearest_ground_is_still_crossed_when_there_is_no_other_way, ALL_SPACES),
      TEST(an_actor_walks_round_dear_ground_though_its_goal_is_in_plain_sight, ALL_SPACES | TURNED),
      TEST(a_long_walk_along_the_seam_between_plots_is_clear, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
