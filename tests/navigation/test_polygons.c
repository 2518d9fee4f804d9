// Navmeshes made of the game's own polygons.
#include "level.h"

// The polygons so far. No two share a vertex, so every join is a weld.
static struct {
  lurk_vec3 vertices[512];
  uint32_t indices[512], corner_counts[128];
  float costs[128];
  uint32_t vertex_count, polygon_count;
} soup;

static void add_corner(lurk_vec3 corner) {
  soup.indices[soup.vertex_count] = soup.vertex_count;
  soup.vertices[soup.vertex_count++] = corner;
  soup.corner_counts[soup.polygon_count - 1]++;
}

static void begin_polygon(void) {
  soup.costs[soup.polygon_count] = 1;
  soup.corner_counts[soup.polygon_count++] = 0;
}

static void add_polygon(const spot *corners, uint32_t count) {
  begin_polygon();
  for (uint32_t i = 0; i < count; i++) add_corner(at(corners[i].x, corners[i].y));
}

// Its height goes from `low` at x0 to `high` at x1.
static void add_ramp(double x0, double y0, double x1, double y1, double low, double high) {
  begin_polygon();
  add_corner(at_height(x0, y0, low));
  add_corner(at_height(x1, y0, high));
  add_corner(at_height(x1, y1, high));
  add_corner(at_height(x0, y1, low));
}

static void add_room(double x0, double y0, double x1, double y1) { add_ramp(x0, y0, x1, y1, 0, 0); }

// Takes the polygons, and leaves the soup ready for more.
static lurk_navmesh_def take_soup(void) {
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = soup.vertices;
  def.indices = soup.indices;
  def.corner_counts = soup.corner_counts;
  def.costs = soup.costs;
  def.vertex_count = def.index_count = soup.vertex_count;
  def.polygon_count = soup.polygon_count;
  soup.vertex_count = soup.polygon_count = 0;
  return def;
}

static void hand_over(lurk_navmesh_def def) { assert_ok(lurk_add_navmesh(world, &def, &navmesh)); }

static void check_refused(lurk_navmesh_def def, const char *words) {
  assert_int_equal(lurk_add_navmesh(world, &def, NULL), LURK_ERROR_ARGUMENT);
  assert_contains(lurk_get_error(world), words);
}

static void assert_ground(double area, uint32_t islands) {
  lurk_navmesh_info info = navmesh_info(navmesh);
  assert_near(info.area / (place.scale * place.scale), area, 100 * rounding());
  assert_int_equal(info.island_count, islands);
}

static void polygons_join_whichever_way_each_winds(void) {
  add_room(-6, -1, -2, 1);
  add_room(2, -1, -2, 1);
  add_room(2, -1, 6, 1);
  hand_over(take_soup());
  assert_ground(24, 1);
  assert_int_equal(path_across(navmesh).point_count, 2);
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_COMPLETE);
}

static void triangles_may_share_vertices_and_need_no_corner_counts(void) {
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = (lurk_vec3[]){at(-6, 0), at(0, -2), at(6, 0), at(0, 2), at(50, 50)};
  def.indices = (uint32_t[]){0, 1, 3, 1, 3, 2};
  def.vertex_count = 5;
  def.index_count = 6;
  def.polygon_count = 2;
  hand_over(def);
  assert_ground(24, 1);
  assert_true(can_walk(navmesh, at(-5, 0), at(5, 0), NULL));
}

static void a_concave_polygon_is_split_and_paths_stay_inside_it(void) {
  add_polygon((spot[]){{-6, -1}, {-1, -1}, {-1, 3}, {1, 3}, {1, -1}, {6, -1}, {6, 5}, {-6, 5}}, 8);
  hand_over(take_soup());
  assert_ground(72 - 8, 1);
  assert_near(metres(path_across(navmesh)), 12, 4 * rounding());
}

static void a_polygon_may_have_the_most_corners_and_no_more(void) {
  for (uint32_t count = LURK_MAX_POLYGON_CORNERS; count <= LURK_MAX_POLYGON_CORNERS + 1; count++) {
    begin_polygon();
    for (uint32_t i = 0; i < count; i++) add_corner(at_bearing(360.0 * i / count, i % 2 ? 6 : 8));
    if (count > LURK_MAX_POLYGON_CORNERS)
      check_refused(take_soup(), "257");
    else
      hand_over(take_soup());
  }
  assert_ground(LURK_MAX_POLYGON_CORNERS * 24 * sin(2 * PI / LURK_MAX_POLYGON_CORNERS), 1);
}

static void edges_join_along_any_stretch_that_they_share(void) {
  add_room(-6, -6, 0, 6);
  add_room(0, 2, 2, 3);
  add_room(0, -8, 2, -5);
  add_room(2, -6, 6, 9);
  lurk_navmesh_def def = take_soup();
  if (place.far) def.weld = 0.05F;
  hand_over(def);
  assert_ground(72 + 2 + 6 + 60, 1);
  assert_near(metres(path_across(navmesh)), sqrt(29) + 2 + sqrt(13), 4 * rounding());
  assert_true(can_walk(navmesh, at(-5, -5.5), at(5, -5.5), NULL));
}

static void polygons_that_share_only_a_corner_do_not_join(void) {
  add_room(-6, -1, 0, 1);
  add_room(0, 1, 6, 3);
  hand_over(take_soup());
  assert_ground(24, 2);
}

static void gaps_and_overlaps_are_welded_up_to_the_weld_and_no_farther(void) {
  static const double gaps[] = {0.0625, -0.0625, 0.25};
  for (uint32_t i = 0; i < COUNT(gaps); i++) {
    add_room(-6, -1, 0, 1);
    add_room(gaps[i], -2, 6, 0.5);
    lurk_navmesh_def def = take_soup();
    def.weld = 0.125F * place.scale;
    hand_over(def);
    assert_int_equal(path_across(navmesh).outcome, i < 2 ? LURK_PATH_COMPLETE : LURK_PATH_PARTIAL);
    assert_int_equal(can_walk(navmesh, at(-5, 0), at(5, 0), NULL), i < 2);
  }
}

static void a_ledge_is_welded_only_up_to_max_step(void) {
  for (int high = 0; high < 2; high++) {
    double height = high ? 0.5 : 0.25;
    add_room(-6, -1, 0, 1);
    add_ramp(0, -1, 6, 1, height, height);
    hand_over(take_soup());
    lurk_path path = find_path(navmesh, at(-5, 0), at_height(5, 0, height));
    assert_int_equal(path.outcome, high ? LURK_PATH_PARTIAL : LURK_PATH_COMPLETE);
  }
}

static void a_dear_polygon_is_walked_round(void) {
  for (int dear = 0; dear < 2; dear++) {
    add_room(-1, -5, 1, 3);
    add_room(-1, 3, 1, 5);
    add_room(-6, -5, -1, 5);
    add_room(1, -5, 6, 5);
    soup.costs[0] = dear ? 4 : 1.5F;
    hand_over(take_soup());
    assert_near(metres(path_across(navmesh)), dear ? 12 : 10, leeway());
  }
}

// The upper floor lies 3 above the lower, and a ramp beside them leads up from a landing.
static void add_two_floors(void) {
  add_room(-8, -2, 8, 2);
  add_ramp(-4, -2, 8, 2, 3, 3);
  add_room(-8, 2, -4, 4);
  add_ramp(-4, 3, 4, 4, 0, 3);
  add_ramp(4, 2, 8, 4, 3, 3);
  hand_over(take_soup());
}

static void a_point_is_on_the_floor_nearest_to_it_in_height(void) {
  add_two_floors();
  assert_at(find_walkable(navmesh, at_height(0, 0, 1.25)), at(0, 0));
  assert_at(find_walkable(navmesh, at_height(0, 0, 1.75)), at_height(0, 0, 3));
  assert_at(end_of(find_path(navmesh, at_height(-3, 0, 1), at_height(5, 0, 1))), at(5, 0));
  assert_false(can_walk(navmesh, at(-3, 0), at_height(5, 0, 3), NULL));
  assert_int_equal(find_path(navmesh, at_height(0, 0, 5), at(0, 0)).outcome, LURK_PATH_NONE);
  assert_int_equal(find_path(navmesh, at(0, 0), at_height(0, 0, -2)).outcome, LURK_PATH_PARTIAL);
}

static void check_on_the_ground(lurk_vec3 point) {
  spot p = on_plan(point);
  double height = height_of(point);
  if (p.y > 2.5)
    assert_near(height, fmin(fmax((p.x + 4) * 3 / 8, 0), 3), 2 * rounding());
  else
    assert_near(height, height > 1.5 ? 3 : 0, rounding());
}

static void keep_to_the_ground(void) { check_on_the_ground(position_of(guard)); }

static void the_way_to_the_floor_overhead_is_up_the_ramp(void) {
  add_two_floors();
  lurk_path path = find_path(navmesh, at(0, 0), at_height(0, 0, 3));
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_near(metres(path), 2 * (sqrt(20) + 1) + sqrt(73), 4 * rounding());
  for (uint32_t i = 0; i < path.point_count; i++) check_on_the_ground(path.points[i]);
  guard = add_actor(0, 0, GUARDS);
  go_to(guard, at_height(0, 0, 3));
  assert_string_equal(walk_with(guard, 0.1, keep_to_the_ground), "arrived");
  assert_at(position_of(guard), at_height(0, 0, 3));
}

static void a_straight_path_over_a_hill_follows_the_ground(void) {
  add_ramp(-6, -1, 0, 1, 0, 3);
  add_ramp(0, -1, 6, 1, 3, 0);
  hand_over(take_soup());
  lurk_path path = find_path(navmesh, at_height(-4, 0, 1), at_height(4, 0, 1));
  assert_int_equal(path.point_count, 3);
  assert_at(path.points[1], at_height(0, 0, 3));
  guard = add_actor(0, 0, GUARDS);
  move_to(guard, at_height(-4, 0, 1));
  go_to(guard, at_height(4, 0, 1));
  for (int i = 0; i < 25; i++) {
    step(0.125);
    lurk_vec3 p = position_of(guard);
    assert_near(height_of(p), 3 - fabs(on_plan(p).x) / 2, 2 * rounding());
  }
}

static bool slab_blocks(double bottom, double top, double floor_height) {
  lurk_solid_def def = solid_def(LURK_SHAPE_BOX);
  def.a = local(0, -2.5, bottom);
  def.b = local(1, 2.5, top);
  lurk_id slab = add_solid(def);
  bool clear =
      can_walk(navmesh, at_height(-3, 0, floor_height), at_height(5, 0, floor_height), NULL);
  assert_ok(lurk_remove_solid(world, slab));
  return !clear;
}

static void a_solid_cuts_a_floor_if_it_reaches_between_a_step_and_the_head_room(void) {
  add_two_floors();
  assert_false(slab_blocks(-1, 0.25, 0));
  assert_true(slab_blocks(-1, 0.5, 0));
  assert_true(slab_blocks(1.625, 2.5, 0));
  assert_false(slab_blocks(2, 2.5, 0));
  assert_false(slab_blocks(0, 2.5, 3));
  assert_true(slab_blocks(3, 4, 3));
  assert_false(slab_blocks(3, 4, 0));
}

static void a_ladder_leads_straight_up(void) {
  add_two_floors();
  add_link(link_def(at(1, 0), at_height(1, 0, 3)));
  assert_near(metres(find_path(navmesh, at(0, 0), at_height(0, 0, 3))), 5, 2 * rounding());
  guard = add_actor(0, 0, GUARDS);
  go_to(guard, at_height(0, 0, 3));
  step(2.5 / 3);
  assert_at(position_of(guard), at_height(1, 0, 1.5));
  assert_string_equal(walk(guard), "arrived");
}

static void fixed_solids_that_were_there_first_cut_only_once_they_move(void) {
  lurk_id wall = add_divider(-2, 2);
  lurk_solid_def crate = wall_def(7, -2, 8, 2);
  crate.movable = true;
  add_solid(crate);
  add_room(-10, -1, 10, 1);
  hand_over(take_soup());
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_COMPLETE);
  assert_false(can_walk(navmesh, at(5, 0), at(9, 0), NULL));
  assert_ok(lurk_move_solid(world, wall, at(1, 0), turned(0)));
  assert_close_to(end_of(path_across(navmesh)), 0.75 - BODY, 0);
}

static void polygons_with_no_area_are_dropped_and_counted(void) {
  add_polygon((spot[]){{-6, -1}, {0, -1}, {6, -1}, {6, 1}, {6, 1}, {-6, 1}}, 6);
  add_polygon((spot[]){{0, 0}, {0, 0}, {0, 0}}, 3);
  add_polygon((spot[]){{-6, 3}, {0, 3}, {6, 3}}, 3);
  add_ramp(2, -1, 2, 1, 0, 3);
  hand_over(take_soup());
  assert_ground(24, 1);
  assert_int_equal(navmesh_info(navmesh).dropped_count, 3);
}

static void polygons_that_overlap_on_one_floor_are_refused(void) {
  static const double others[][4] = {
      {0, 0, 4, 4}, {4, 0, 0, 4}, {3, 3, 6, 6}, {1, 1, 2, 2}, {1, -1, 2, 5}};
  for (uint32_t i = 0; i < COUNT(others); i++) {
    add_room(0, 0, 4, 4);
    add_room(others[i][0], others[i][1], others[i][2], others[i][3]);
    check_refused(take_soup(), "overlap");
  }
}

static void a_polygon_that_crosses_itself_is_refused(void) {
  add_polygon((spot[]){{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 4);
  check_refused(take_soup(), "cross");
  add_polygon((spot[]){{0, 0}, {9, 6}, {9, 0}, {0, 1}}, 4);
  check_refused(take_soup(), "cross");
  begin_polygon();
  for (int i = 0; i < 5; i++) add_corner(at_bearing(144 * i, 5));
  check_refused(take_soup(), "cross");
}

static void a_polygon_that_crosses_itself_at_a_corner_or_goes_round_twice_is_refused(void) {
  add_polygon((spot[]){{0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4}}, 6);
  check_refused(take_soup(), "cross");
  add_polygon((spot[]){{0, 0}, {2, 2}, {6, 6}, {6, -2}, {0, 4}}, 5);
  check_refused(take_soup(), "cross");
  add_polygon((spot[]){{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}}, 6);
  check_refused(take_soup(), "cross");
}

// Its outline goes in to the hole and comes back along the same line.
static void a_polygon_may_touch_itself_to_go_round_a_hole(void) {
  const spot ring[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0},
                       {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
  add_polygon(ring, COUNT(ring));
  lurk_navmesh_def def = take_soup();
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  assert_as_short_as(find_path(navmesh, at(1, 3), at(5, 3)), 2 + 2 * sqrt(2));
}

// Each is thinner than the weld, so none counts as overlapping another.
static void a_heap_of_slivers_is_refused(void) {
  for (int i = 0; i < 120; i++)
    add_polygon((spot[]){{0.03 * i, 0}, {20 + 0.03 * i, 0}, {10, 0.004}}, 3);
  lurk_navmesh_def def = take_soup();
  assert_int_equal(lurk_add_navmesh(world, &def, &navmesh), LURK_ERROR_LIMIT);
  assert_contains(lurk_get_error(world), "crowd");
}

static lurk_navmesh_def two_rooms(void) {
  add_room(-6, -1, 0, 1);
  add_room(0, -1, 6, 1);
  return take_soup();
}

static void bad_arrays_are_refused_by_name(void) {
  lurk_navmesh_def def = two_rooms();
  soup.indices[5] = 8;
  check_refused(def, "indices[5]");
  def = two_rooms();
  soup.vertices[6].x = NAN;
  check_refused(def, "vertices[6]");
  soup.vertices[6].x = 2e9F;
  check_refused(def, "vertices[6]");
  def = two_rooms();
  soup.costs[1] = 0.5F;
  check_refused(def, "costs[1]");
  soup.costs[1] = NAN;
  check_refused(def, "costs[1]");
  def = two_rooms();
  soup.corner_counts[1] = UINT32_MAX;
  check_refused(def, "corner_counts[1]");
  soup.corner_counts[1] = 5;
  check_refused(def, "index_count");
  def.corner_counts = NULL;
  check_refused(def, "index_count");
  def = two_rooms();
  def.indices = NULL;
  check_refused(def, "indices");
  def = two_rooms();
  def.vertices = NULL;
  check_refused(def, "vertices");
}

// Corners lie on or about a small lattice, so that most soups have edges that nearly meet.
static lurk_vec3 random_corner(int x, int y, double jitter) {
  double dx = random_int(0, 1) + jitter * random_int(-2, 2);
  double dy = random_int(0, 1) + jitter * random_int(-2, 2);
  return at_height(x + dx, y + dy, one_in(6) ? 0.3 * random_int(0, 9) : 0);
}

static lurk_navmesh_def random_soup(void) {
  static const double jitters[] = {0, 0, 1e-6, 0.002, 0.1};
  double jitter = jitters[random_int(0, COUNT(jitters) - 1)];
  for (int polygons = random_int(1, 9); polygons > 0; polygons--) {
    int x = random_int(-2, 1), y = random_int(-2, 1);
    begin_polygon();
    for (int i = one_in(5) ? random_int(4, 7) : 3; i > 0; i--)
      add_corner(random_corner(x, y, jitter));
  }
  lurk_navmesh_def def = take_soup();
  def.weld = one_in(2) ? def.weld : 0.25F * (float)random_int(0, 5);
  def.radius = 0.05F * (float)random_int(0, 2);
  return def;
}

static void use_soup(uint64_t seed) {
  lurk_id crate = add_wall(0, 0, 0.25, 0.5);
  guard = add_actor(0, 0, GUARDS);
  SET_ACTOR(guard, radius, 0);
  for (uint64_t i = 0; i < 4; i++) {
    lurk_vec3 from, to = random_corner(-1, -1, 0.5);
    bool found = false;
    assert_ok(lurk_find_walkable(world, guard, random_corner(0, 0, 0.5), &from, &found));
    if (!found) break;
    if (find_path(guard, from, to).outcome == LURK_PATH_NONE)
      fail_msg("With LURK_SEED=%llu, a walkable point has no ground", (unsigned long long)seed);
    can_walk(guard, from, to, NULL);
    random_point(guard, from, 2, i);
    move_to(guard, from);
    assert_ok(lurk_stop(world, guard));
    go_to(guard, to);
    if (strcmp(walk_with(guard, 1, NULL), "nothing") == 0)
      fail_msg("With LURK_SEED=%llu, a walk never ends", (unsigned long long)seed);
  }
  assert_ok(lurk_remove_actor(world, guard));
  assert_ok(lurk_remove_solid(world, crate));
  assert_ok(lurk_remove_navmesh(world, navmesh));
}

static void any_soup_of_polygons_is_refused_or_can_be_walked_on(void) {
  uint32_t taken = 0;
  for (uint32_t i = 0; i < 300 * rounds(); i++) {
    uint64_t seed = setting("LURK_SEED", 1) + i;
    seed_random(seed);
    lurk_navmesh_def def = random_soup();
    lurk_status status = lurk_add_navmesh(world, &def, &navmesh);
    taken += status == LURK_OK;
    if (status == LURK_OK)
      use_soup(seed);
    else
      assert_int_equal(status, LURK_ERROR_ARGUMENT);
  }
  assert_in_range(taken, 50 * rounds(), 290 * rounds());
}

// Their boxes all meet, so each must be compared with every other.
static void thousands_of_long_slanting_strips_are_refused(void) {
  enum { STRIPS = 4400 };
  static lurk_vec3 vertices[3 * STRIPS];
  static uint32_t indices[3 * STRIPS];
  for (uint32_t i = 0; i < 3 * STRIPS; i++) {
    double x = (i - i % 3) / 6.0;
    vertices[i] = i % 3 == 2 ? at(x + 3000, 3000) : at(x + i % 3 * 0.25, 0);
    indices[i] = i;
  }
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = vertices;
  def.indices = indices;
  def.vertex_count = def.index_count = 3 * STRIPS;
  def.polygon_count = STRIPS;
  assert_refused(lurk_add_navmesh(world, &def, &navmesh), LURK_ERROR_LIMIT, "among thousands");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(polygons_join_whichever_way_each_winds, EVERYWHERE | PIXELS),
      TEST(triangles_may_share_vertices_and_need_no_corner_counts, EVERYWHERE),
      TEST(a_concave_polygon_is_split_and_paths_stay_inside_it, EVERYWHERE),
      TEST(a_polygon_may_have_the_most_corners_and_no_more, ALL_SPACES | TURNED),
      TEST(edges_join_along_any_stretch_that_they_share, EVERYWHERE | PIXELS),
      TEST(polygons_that_share_only_a_corner_do_not_join, EVERYWHERE),
      TEST(gaps_and_overlaps_are_welded_up_to_the_weld_and_no_farther, EVERYWHERE | PIXELS),
      TEST(a_ledge_is_welded_only_up_to_max_step, IN_3D | MOVED | TURNED | PIXELS),
      TEST(a_dear_polygon_is_walked_round, EVERYWHERE),
      TEST(a_point_is_on_the_floor_nearest_to_it_in_height, IN_3D | MOVED | TURNED | PIXELS),
      TEST(the_way_to_the_floor_overhead_is_up_the_ramp, IN_3D | MOVED | TURNED),
      TEST(a_straight_path_over_a_hill_follows_the_ground, IN_3D | MOVED | TURNED),
      TEST(a_solid_cuts_a_floor_if_it_reaches_between_a_step_and_the_head_room,
           IN_3D | TURNED | PIXELS),
      TEST(a_ladder_leads_straight_up, IN_3D | TURNED),
      TEST(fixed_solids_that_were_there_first_cut_only_once_they_move, EVERYWHERE),
      TEST(polygons_with_no_area_are_dropped_and_counted, EXACTLY),
      TEST(polygons_that_overlap_on_one_floor_are_refused, EVERYWHERE),
      TEST(a_polygon_that_crosses_itself_is_refused, EVERYWHERE),
      TEST(a_polygon_that_crosses_itself_at_a_corner_or_goes_round_twice_is_refused, EVERYWHERE),
      TEST(a_polygon_may_touch_itself_to_go_round_a_hole, EVERYWHERE),
      TEST(a_heap_of_slivers_is_refused, ALL_SPACES),
      TEST(bad_arrays_are_refused_by_name, ALL_SPACES),
      TEST(any_soup_of_polygons_is_refused_or_can_be_walked_on, IN_2D | Y_UP | TURNED),
      TEST(thousands_of_long_slanting_strips_are_refused, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
