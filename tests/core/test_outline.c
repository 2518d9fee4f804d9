// A sensor's outline: its cone, clipped by walls.
#include "support.h"

static lurk_vec3 fan[2048];
static uint32_t fan_count;

static void get_outline(void) {
  assert_ok(lurk_get_outline(world, sensor, fan, COUNT(fan), &fan_count));
  assert_in_range(fan_count, 3, COUNT(fan));
}

// By Heron's formula, which needs no knowledge of the world's axes.
static double fan_area(void) {
  double area = 0;
  for (uint32_t i = 2; i < fan_count; i++) {
    double a = distance_between(fan[0], fan[i - 1]);
    double b = distance_between(fan[0], fan[i]);
    double c = distance_between(fan[i - 1], fan[i]);
    area += sqrt(fmax(0, (a + b + c) * (b + c - a) * (a + c - b) * (a + b - c))) / 4;
  }
  return area;
}

static bool rim_has(lurk_vec3 point) {
  for (uint32_t i = 1; i < fan_count; i++)
    if (distance_between(fan[i], point) < 0.01 + slack()) return true;
  return false;
}

static void an_open_outline_is_the_eye_and_a_fine_arc_from_edge_to_edge(void) {
  add_cast(5, 0);
  get_outline();
  assert_at(fan[0], at_height(0, 0, 0.9));
  for (uint32_t i = 1; i < fan_count; i++)
    assert_near(distance_between(fan[0], fan[i]), 12, slack());
  for (uint32_t i = 2; i < fan_count; i++)
    assert_true(distance_between(fan[i - 1], fan[i]) <= 12 * PI / 60 + slack());
  double side = 12 * sqrt(0.5);
  assert_true(rim_has(at_height(side, side, 0.9)) && rim_has(at_height(side, -side, 0.9)));
  assert_near(distance_between(fan[1], fan[fan_count - 1]), 2 * side, slack());
  assert_near(fan_area(), 36 * PI, 0.2);
}

static void the_rim_of_a_full_circle_ends_where_it_began(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, fov, 360);
  get_outline();
  assert_at(fan[1], fan[fan_count - 1]);
  assert_near(fan_area(), 144 * PI, 0.8);
}

static void a_wall_cuts_its_shadow_out_of_the_outline(void) {
  add_cast(5, 0);
  add_wall(4, -1, 5, 2);
  get_outline();
  assert_true(rim_has(at_height(4, -1, 0.9)) && rim_has(at_height(4, 2, 0.9)));
  double shadow = 72 * (atan(0.25) + atan(0.5)) - 6;
  assert_near(fan_area(), 36 * PI - shadow, 0.3);
}

static void a_post_thinner_than_a_cut_of_the_arc_still_casts_a_shadow(void) {
  add_cast(5, 0);
  add_wall(8, 0.125, 8.03125, 0.1875);
  get_outline();
  assert_true(rim_has(at_height(8, 0.125, 0.9)) || rim_has(at_height(8, 0.1875, 0.9)));
}

static void only_what_blocks_the_sensor_clips_its_outline(void) {
  add_cast(5, 0);
  add_body(guard, 0);
  assert_ok(lurk_set_solid_blocking(world, add_wall(2, -9, 3, 9), 1, LURK_BLOCKS_MOVEMENT));
  add_wall(4, -9, 5, 9);
  get_outline();
  assert_near(fan_area(), 16, 0.01);
  SET_SENSOR(sensor, blocking_layers, 2);
  get_outline();
  assert_near(fan_area(), 36 * PI, 0.2);
  SET_SENSOR(sensor, blocking_layers, 1);
  SET_SENSOR(sensor, line_of_sight, false);
  get_outline();
  assert_near(fan_area(), 36 * PI, 0.2);
}

static void in_3d_a_wall_below_the_eye_does_not_clip(void) {
  add_cast(5, 0);
  lurk_solid_def kerb = wall_def(4, -9, 5, 9);
  kerb.b = local(5, 9, 0.5);
  add_solid(kerb);
  get_outline();
  assert_near(fan_area(), 36 * PI, 0.2);
}

static void a_short_buffer_gets_the_first_points_and_the_whole_count(void) {
  add_cast(5, 0);
  get_outline();
  lurk_vec3 few[3] = {{0, 0, 0}};
  uint32_t count = 0;
  assert_ok(lurk_get_outline(world, sensor, few, 2, &count));
  assert_int_equal(count, fan_count);
  assert_at(few[1], fan[1]);
  assert_zeroed(few[2]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_open_outline_is_the_eye_and_a_fine_arc_from_edge_to_edge, EVERYWHERE),
      TEST(the_rim_of_a_full_circle_ends_where_it_began, EVERYWHERE),
      TEST(a_wall_cuts_its_shadow_out_of_the_outline, EVERYWHERE),
      TEST(a_post_thinner_than_a_cut_of_the_arc_still_casts_a_shadow, ALL_SPACES),
      TEST(only_what_blocks_the_sensor_clips_its_outline, ALL_SPACES),
      TEST(in_3d_a_wall_below_the_eye_does_not_clip, IN_3D),
      TEST(a_short_buffer_gets_the_first_points_and_the_whole_count, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
