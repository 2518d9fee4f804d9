// Every query on generated levels, checked against the solids themselves and a slow reference.
#include "reference.h"

enum { STARTS = 4, PLACES = 8, RING = 90 };

static reference exact, widened;

static struct {
  uint32_t complete, partial, compared, stopped, snapped, scattered, cramped;
  double excess, worst;
  uint64_t worst_seed;
} tally;

static spot on_ring(spot centre, double radius, int number) {
  return spot_at_angle(centre, 2 * PI * number / RING, radius);
}

// A reachable point nearer to the goal would be joined to the start across any smaller ring.
static void require_nearest(lurk_path path, spot goal) {
  double left = apart(spot_of(end_of(path)), goal) - 2 * level.skin;
  require(left <= apart(spot_of(path.points[0]), goal), "a partial path leads away from its goal");
  for (int i = 0; i < RING && left > 0; i++) {
    spot p = on_ring(goal, left, i);
    require(!is_within_reach(&widened, p), "a path to (%.9g, %.9g) could end at (%.9g, %.9g)",
            goal.x, goal.y, p.x, p.y);
  }
}

static void compare_length(lurk_path path, double shortest, double roomy) {
  require(path.length >= shortest - level.skin * path.point_count,
          "a path of %.9g beats the shortest, %.9g", path.length, shortest);
  if (!isfinite(roomy) || roomy == 0) return;
  double excess = fmax(path.length / roomy - 1, 0);
  tally.compared++;
  tally.excess += excess;
  if (excess <= tally.worst) return;
  tally.worst = excess;
  tally.worst_seed = level.seed;
}

static void check_path(lurk_vec3 from, lurk_vec3 to, double shortest, double roomy) {
  lurk_path path = find_path(navmesh, from, to);
  require(path.outcome != LURK_PATH_NONE, "no ground at (%.9g, %.9g)", from.x, from.y);
  require_clear(path, 0);
  if (path.outcome == LURK_PATH_COMPLETE) {
    tally.complete++;
    if (fits_at(true_body(), spot_of(to))) compare_length(path, shortest, roomy);
    return;
  }
  tally.partial++;
  require(!isfinite(roomy), "no path from (%.9g, %.9g) to (%.9g, %.9g)", from.x, from.y, to.x,
          to.y);
  require_nearest(path, spot_of(to));
}

static void check_paths(void) {
  lurk_vec3 places[PLACES];
  for (uint32_t i = 0; i < PLACES; i++) {
    places[i] = random_place();
    if (i < STARTS && !find_free_place(&places[i])) return;
  }
  build_reference(&exact, true_body(), places, PLACES);
  build_reference(&widened, widened_body(), places, PLACES);
  for (uint32_t from = 0; from < STARTS; from++) {
    measure_from(&exact, from);
    measure_from(&widened, from);
    for (uint32_t to = 0; to < PLACES; to++)
      check_path(places[from], places[to], exact.nodes[to].distance, widened.nodes[to].distance);
  }
}

static void paths_are_clear_and_short_and_exist_when_the_reference_finds_one(void) {
  for_each_level(60, check_paths);
  print_message("%u complete and %u partial paths, longer than the reference's by %.3f%% on "
                "average and by %.2f%% at worst (seed %llu)\n",
                (unsigned)tally.complete, (unsigned)tally.partial,
                100 * tally.excess / tally.compared, 100 * tally.worst,
                (unsigned long long)tally.worst_seed);
  assert_true(tally.complete > 500 && tally.partial > 200);
  assert_between(tally.excess / tally.compared, 0, 0.01);
  assert_between(tally.worst, 0, 0.05);
}

// A box 2 wide, and a post of radius 1, stand between the ends of the way.
static void the_reference_measures_known_ways(void) {
  level = (generated_level){.min = {-10, -10}, .max = {10, 10}, .radius = 0.5F, .shape_count = 1};
  const lurk_vec3 ends[] = {lurk_xy(-5, 0), lurk_xy(5, 0)};
  const lurk_solid_def shapes[] = {solid_def(LURK_SHAPE_CIRCLE), wall_def(-1, -11, 1, 3),
                                   wall_def(-1, -11, 1, 9.01)};
  const double lengths[] = {2 * sqrt(25 - 2.25) + 3 * asin(0.3),
                            2 + way_round((spot){-4, 0}, (spot){0, 3}, (spot){4, 0}, 0.5),
                            INFINITY};
  for (uint32_t i = 0; i < COUNT(shapes); i++) {
    level.shapes[0].def = shapes[i];
    level.shapes[0].def.radius = 1;
    trace_level(false);
    build_reference(&exact, true_body(), ends, COUNT(ends));
    measure_from(&exact, 0);
    assert_near(1 / exact.nodes[1].distance, 1 / lengths[i], 1e-12);
  }
}

static void check_straight_walk(void) {
  lurk_vec3 from, end, to = random_place();
  if (!find_free_place(&from)) return;
  bool clear = can_walk(navmesh, from, to, &end);
  require_clear((lurk_path){.points = (lurk_vec3[]){from, end}, .point_count = 2}, 0);
  require(point_to_segment(spot_of(end), spot_of(from), spot_of(to)) <= 2 * level.skin,
          "a walk from (%.9g, %.9g) leaves its line", from.x, from.y);
  body wider = widened_body();
  wider.radius += 2 * level.skin;
  require(clear ? distance_between(end, to) <= 2 * level.skin : !fits_at(wider, spot_of(end)),
          "a walk from (%.9g, %.9g) to (%.9g, %.9g) stops in the open", from.x, from.y, to.x, to.y);
  require(clear || !fits_along(widened_body(), spot_of(from), spot_of(to)),
          "no walk from (%.9g, %.9g) to (%.9g, %.9g)", from.x, from.y, to.x, to.y);
  tally.stopped += !clear;
}

static void check_straight_walks(void) {
  for (int i = 0; i < 30; i++) check_straight_walk();
}

static void a_straight_walk_goes_as_far_as_there_is_room(void) {
  for_each_level(60, check_straight_walks);
  assert_in_range(tally.stopped, 500, UINT32_MAX);
}

static void check_nearest_points(void) {
  lurk_vec3 near;
  if (!find_free_place(&near)) return;
  for (int i = 0; i < 20; i++) {
    near = random_place();
    lurk_vec3 point = find_walkable(navmesh, near);
    require(fits_at(true_body(), spot_of(point)), "no room at (%.9g, %.9g)", point.x, point.y);
    double less = distance_between(near, point) - 2 * level.skin;
    for (int k = 0; k < 2 * RING && less > 0; k++)
      require(!fits_at(widened_body(), on_ring(spot_of(near), k < RING ? less : less / 2, k)),
              "there is ground nearer to (%.9g, %.9g)", near.x, near.y);
    lurk_path onward = find_path(navmesh, point, point);
    require(onward.outcome == LURK_PATH_COMPLETE, "(%.9g, %.9g) is no goal", point.x, point.y);
    tally.snapped += less > 0;
  }
}

static void the_nearest_walkable_point_has_room_and_none_is_nearer(void) {
  for_each_level(60, check_nearest_points);
  assert_in_range(tally.snapped, 200, UINT32_MAX);
}

static void check_random_points(void) {
  lurk_vec3 from;
  for (uint64_t seed = 0; seed < 20 && find_free_place(&from); seed++) {
    float range = (float)random_real(0, 20);
    lurk_vec3 point = random_point(navmesh, from, range, seed);
    require(distance_between(from, point) <= range + level.skin, "a point is out of range");
    lurk_path path = find_path(navmesh, from, point);
    require(path.outcome == LURK_PATH_COMPLETE, "no way to (%.9g, %.9g)", point.x, point.y);
    require_clear(path, 0);
    tally.scattered += distance_between(from, point) > level.skin;
  }
}

static void random_points_are_in_range_and_can_be_reached(void) {
  for_each_level(60, check_random_points);
  assert_in_range(tally.scattered, 1000, UINT32_MAX);
}

static void check_cramped_starts(void) {
  const body point = {1e-7, 0};
  for (int i = 0; i < 60; i++) {
    lurk_vec3 from = random_place(), to = random_place();
    if (!fits_at(point, spot_of(from)) || fits_at(true_body(), spot_of(from))) continue;
    lurk_path path = find_path(navmesh, from, to);
    if (path.outcome == LURK_PATH_NONE) continue;
    require(path.point_count > 1, "a path stays at (%.9g, %.9g)", from.x, from.y);
    require(fits_along(point, spot_of(from), spot_of(path.points[1])),
            "the step from (%.9g, %.9g) goes through a solid", from.x, from.y);
    require(distance_between(from, path.points[1]) <= 2 * widened_body().radius,
            "the step from (%.9g, %.9g) is too long", from.x, from.y);
    require_clear(path, 1);
    tally.cramped++;
  }
}

static void a_start_too_near_a_solid_steps_clear_without_crossing_one(void) {
  for_each_level(60, check_cramped_starts);
  assert_in_range(tally.cramped, 300, UINT32_MAX);
}

static double check_polygon(const lurk_mark *mark) {
  double area = 0;
  for (uint32_t i = 0; i < mark->point_count; i++)
    area += turn_of(spot_of(mark->points[0]), spot_of(mark->points[i]),
                    spot_of(mark->points[(i + 1) % mark->point_count]));
  const lurk_vec3 closing[] = {mark->points[mark->point_count - 1], mark->points[0]};
  require_clear((lurk_path){.points = mark->points, .point_count = mark->point_count}, 0);
  require_clear((lurk_path){.points = closing, .point_count = 2}, 0);
  return fabs(area) / 2;
}

static uint32_t count_polygons_over(spot p) {
  uint32_t count = 0;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++) {
    spot corners[MAX_POINTS];
    assert_in_range(mark.point_count, 3, COUNT(corners));
    for (uint32_t k = 0; k < mark.point_count; k++) corners[k] = spot_of(mark.points[k]);
    count += winding_round(p, corners, mark.point_count) != 0;
  }
  return count;
}

static void check_polygons(void) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_NAVMESH;
  assert_ok(lurk_draw(world, &def));
  lurk_navmesh_info info = navmesh_info(navmesh);
  double area = 0;
  uint32_t count = 0;
  for (lurk_mark mark; lurk_get_marks(world, count, &mark, 1); count++)
    area += check_polygon(&mark);
  assert_int_equal(count, info.polygon_count);
  assert_near(area, info.area, 200 * level.skin);
  for (int i = 0; i < 20; i++) {
    spot p = {random_real(level.min.x, level.max.x), 0};
    p.y = random_real(level.min.y, level.max.y);
    uint32_t over = count_polygons_over(p);
    require(over <= (uint32_t)fits_at(true_body(), p) && over >= fits_at(widened_body(), p),
            "%u polygons cover (%.9g, %.9g)", (unsigned)over, p.x, p.y);
  }
}

static void the_polygons_cover_the_free_ground_once_and_nothing_else(void) {
  for_each_level(40, check_polygons);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_reference_measures_known_ways, IN_2D),
      TEST(paths_are_clear_and_short_and_exist_when_the_reference_finds_one, IN_2D),
      TEST(a_straight_walk_goes_as_far_as_there_is_room, IN_2D),
      TEST(the_nearest_walkable_point_has_room_and_none_is_nearer, IN_2D),
      TEST(random_points_are_in_range_and_can_be_reached, IN_2D),
      TEST(a_start_too_near_a_solid_steps_clear_without_crossing_one, IN_2D),
      TEST(the_polygons_cover_the_free_ground_once_and_nothing_else, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
