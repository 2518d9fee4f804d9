// Lamps, shadows and smoke, and what they hide from a sensor.
#include "lighting.h"
#include "saving.h"

// Rounding far from the origin moves a share by about this much.
#define assert_share(value, expected) assert_near(value, expected, 1e-6 + slack())

static float clarity_between(lurk_vec3 from, lurk_vec3 to) {
  float one = -1, other = -1;
  assert_ok(lurk_measure_clarity(world, from, to, &one));
  assert_ok(lurk_measure_clarity(world, to, from, &other));
  assert_near(one, other, 1e-6);
  return one;
}

static float clarity(double x0, double y0, double x1, double y1) {
  return clarity_between(at_height(x0, y0, WAIST), at_height(x1, y1, WAIST));
}

static void light_is_the_ambient_and_each_lamp_that_reaches(void) {
  add_lamp(0, 0, 8);
  assert_true(light_at(30, 0) == 1);
  set_ambient(0.125F);
  assert_share(light_at(4, 0), 0.125 + 0.75);
  assert_share(light_at(0, -6), 0.125 + 7.0 / 16);
  assert_true(light_at(0, 0) == 1 && light_at(8.5, 0) == 0.125F);
  lurk_id second = add_lamp(0, -13, 8);
  assert_share(light_at(0, -6), 0.125 + 7.0 / 16 + 15.0 / 64);
  SET_LAMP(second, brightness, 0.5F);
  assert_share(light_at(0, -6), 0.125 + 7.0 / 16 + 15.0 / 128);
  assert_ok(lurk_remove_lamp(world, second));
  assert_share(light_at(0, -6), 0.125 + 7.0 / 16);
  assert_false(lurk_exists(world, second));
}

static void solids_that_block_sight_cast_shadows(void) {
  set_ambient(0);
  lurk_id lamp = add_lamp(0, 0, 8), wall = add_wall(2, -1, 2.5, 1);
  assert_true(light_at(4, 1.75) == 0);
  assert_share(light_at(4, 2.5), 1 - 22.25 / 64);
  SET_LAMP(lamp, blocking_layers, 2);
  assert_share(light_at(4, 0), 0.75);
  SET_LAMP(lamp, blocking_layers, LURK_WORLD_LAYERS);
  assert_ok(lurk_set_solid_blocking(world, wall, 1, LURK_BLOCKS_MOVEMENT));
  assert_share(light_at(4, 0), 0.75);
}

static void putting_out_a_lamp_hides_the_player(void) {
  add_cast(6, 0);
  set_ambient(0.05F);
  lurk_id lamp = add_lamp(6, 2, 4);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_LAMP(lamp, enabled, false);
  assert_int_equal(look(), LURK_VERDICT_TOO_DARK);
  assert_events(guard, player, "lost sight");
  assert_string_equal(why(guard, player).text,
                      "guard does not see player: too dark: 5% light < 10%");
  assert_int_equal(look_at(at(0.75, 0)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(1.25, 0)), LURK_VERDICT_TOO_DARK);
  assert_int_equal(look_at(at(-6, 0)), LURK_VERDICT_OUTSIDE_CONE);
  SET_SENSOR(sensor, min_light, 0);
  assert_int_equal(look_at(at(6, 0)), LURK_VERDICT_SEEN);
}

static void a_torch_shines_where_its_bearer_faces_and_goes_with_it(void) {
  add_cast(4.5, 0);
  set_ambient(0);
  SET_SENSOR(sensor, fov, 360);
  add_body(guard, 0.5);
  lurk_id torch = add_torch(guard, 8);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_share(light_on(player), 0.75);
  assert_int_equal(look_at(at(4.5, 2.25)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(4.5, 2.375)), LURK_VERDICT_TOO_DARK);
  move_to(guard, at(100, 0));
  face(guard, 0, 1);
  assert_int_equal(look_at(at(104.5, 0)), LURK_VERDICT_TOO_DARK);
  assert_int_equal(look_at(at(100, 4.5)), LURK_VERDICT_SEEN);
  assert_ok(lurk_remove_actor(world, guard));
  assert_false(lurk_exists(world, torch));
  assert_true(light_on(player) == 0);
}

static void the_brightest_sight_point_counts_and_a_body_does_not_shade_itself(void) {
  add_cast(6, 0);
  set_ambient(0);
  add_body(player, 0);
  add_lamp(6, 5, 8);
  assert_share(light_on(player), 1 - 25.0 / 64);
  give_shoulders(player, 1);
  assert_share(light_on(player), 0.75);
}

static void the_games_own_light_stands_over_the_lamps(void) {
  add_cast(6, 0);
  assert_ok(lurk_set_light(world, player, 0.05F));
  assert_int_equal(look(), LURK_VERDICT_TOO_DARK);
  set_ambient(0);
  assert_ok(lurk_set_light(world, player, 0.5F));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_ok(lurk_set_light(world, player, LURK_WORLD_LIGHT));
  assert_int_equal(look(), LURK_VERDICT_TOO_DARK);
}

static void smoke_takes_the_share_of_its_depth_that_a_line_crosses(void) {
  lurk_id ball = add_smoke(5, 0, 2.5, 10);
  assert_share(clarity(0, 0, 10, 0), 0.5);
  assert_share(clarity(0, 1.5, 10, 1.5), 0.6);
  assert_share(clarity(4, 0, 10, 0), 0.65);
  assert_true(clarity(0, 3, 10, 3) == 1 && clarity(5, 0, 5, 0) == 1);
  add_smoke(6, 0, 1, 8);
  assert_share(clarity(0, 0, 10, 0), 0.25);
  lurk_smoke_def def;
  assert_ok(lurk_get_smoke(world, ball, &def));
  def.depth = 0;
  assert_ok(lurk_set_smoke(world, ball, &def));
  assert_true(clarity(0, 0, 10, 0) == 0);
  assert_ok(lurk_remove_smoke(world, ball));
  assert_share(clarity(0, 0, 10, 0), 0.75);
}

static double distance_to_segment(const double p[3], lurk_vec3 a, lurk_vec3 b) {
  const double along[] = {b.x - a.x, b.y - a.y, b.z - a.z},
               to[] = {p[0] - a.x, p[1] - a.y, p[2] - a.z};
  double squared = 0, dot = 0, sum = 0;
  for (int i = 0; i < 3; i++) squared += along[i] * along[i], dot += along[i] * to[i];
  double share = squared > 0 ? fmin(fmax(dot / squared, 0), 1) : 0;
  for (int i = 0; i < 3; i++) sum += pow(to[i] - share * along[i], 2);
  return sqrt(sum);
}

static bool is_between(double value, double a, double b) { return (value - a) * (value - b) <= 0; }

static lurk_vec3 anywhere(void) {
  int x = random_int(-4, 4), y = random_int(-4, 4);
  return at_height(x, y, random_int(-2, 2));
}

static void capsules_and_boxes_agree_with_marching_along_the_line(void) {
  enum { STEPS = 2000 };
  int dimmed = 0;
  for (int round = 0; round < 400; round++) {
    lurk_smoke_def def = lurk_default_smoke(world);
    lurk_id smoke;
    def.a = anywhere();
    def.b = anywhere();
    def.radius = one_in(2) ? 0 : (float)random_int(1, 9) * 0.31F;
    def.depth = 20;
    assert_ok(lurk_add_smoke(world, &def, &smoke));
    lurk_vec3 from = anywhere(), to = anywhere();
    double inside = 0;
    for (int i = 0; i < STEPS; i++) {
      double t = (i + 0.5) / STEPS;
      const double p[] = {from.x + t * (to.x - from.x), from.y + t * (to.y - from.y),
                          from.z + t * (to.z - from.z)};
      inside += def.radius > 0
                    ? distance_to_segment(p, def.a, def.b) <= def.radius
                    : is_between(p[0], def.a.x, def.b.x) && is_between(p[1], def.a.y, def.b.y) &&
                          is_between(p[2], def.a.z, def.b.z);
    }
    assert_near(clarity_between(from, to), 1 - inside / STEPS * distance_between(from, to) / 20,
                1.0 / STEPS);
    dimmed += inside > 0;
    assert_ok(lurk_remove_smoke(world, smoke));
  }
  assert_true(dimmed > 100);
}

static void smoke_hides_a_dim_target_sooner_than_a_bright_one(void) {
  add_cast(10, 0);
  add_smoke(5, 0, 2, 5);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  set_ambient(0.25F);
  assert_int_equal(look(), LURK_VERDICT_OBSCURED);
  assert_contains(why(guard, player).text, "hidden by smoke, which leaves 5% light < 10%");
  SET_SENSOR(sensor, aggro_radius, 11);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

enum { CROWD = 24 };

static void every_step_agrees_with_why_among_many_lamps_and_torches(void) {
  lurk_id actors[CROWD];
  int verdicts[LURK_VERDICT_OBSCURED + 1] = {0};
  lurk_world_def def = world_def();
  def.threads = 2;
  def.ambient = 0.02F;
  restart_with(&def);
  for (int i = 0; i < CROWD; i++) {
    int x = random_int(-12, 12), y = random_int(-12, 12);
    actors[i] = add_actor(0, 0, GUARDS);
    add_sensor(actors[i], level_sight());
    if (i % 3 == 0) give_shoulders(actors[i], 0.5);
    if (i % 2 == 0) add_torch(actors[i], 6);
    if (i % 2 == 1) add_lamp(x, y, 4);
    if (i % 4 == 0) add_wall(x, y, x + 2, y + 0.5);
    if (i % 4 == 2) add_smoke(x, y, 2, 3);
  }
  for (int round = 0; round < 6; round++) {
    for (int i = 0; i < CROWD; i++) {
      int x = random_int(-96, 96), y = random_int(-96, 96);
      move_to(actors[i], at(x / 8.0, y / 8.0));
      face(actors[i], -x, 0.5 - y);
    }
    tick();
    for (int pair = 0; pair < CROWD * CROWD; pair++) {
      uint32_t verdict = why(actors[pair / CROWD], actors[pair % CROWD]).verdict;
      assert_int_equal(verdict == LURK_VERDICT_SEEN,
                       sees(actors[pair / CROWD], actors[pair % CROWD]));
      verdicts[verdict]++;
    }
  }
  assert_true(verdicts[LURK_VERDICT_SEEN] > 50 && verdicts[LURK_VERDICT_TOO_DARK] > 20 &&
              verdicts[LURK_VERDICT_OBSCURED] > 20);
}

static void lamps_and_smoke_are_restored_with_their_ids(void) {
  static snapshot saved;
  add_cast(6, 0);
  set_ambient(0.125F);
  lurk_id lamp = add_lamp(6, 4, 8), smoke = add_smoke(3, 0, 1, 4), list[2];
  assert_ok(lurk_set_light(world, guard, 0.5F));
  save(&saved);
  set_ambient(1);
  assert_ok(lurk_set_light(world, guard, LURK_WORLD_LIGHT));
  assert_ok(lurk_remove_lamp(world, lamp));
  assert_ok(lurk_remove_smoke(world, smoke));
  add_torch(player, 5);
  restore(&saved);
  assert_true(light_on(player) == 0.875F && light_on(guard) == 0.5F && clarity(0, 0, 6, 0) == 0.5F);
  uint32_t count;
  assert_ok(lurk_get_lamps(world, list, 2, &count));
  assert_true(count == 1 && list[0] == lamp);
  assert_ok(lurk_get_smokes(world, list, 2, &count));
  assert_true(count == 1 && list[0] == smoke);
}

static void bad_values_are_refused_by_name(void) {
  add_cast(6, 0);
  lurk_lamp_def lamp = lurk_default_lamp(world);
  lurk_smoke_def smoke = lurk_default_smoke(world);
  lamp.direction = lurk_xyz(0, 0, 1);
  smoke.depth = -1;
  assert_bad(lurk_add_lamp(world, &lamp, NULL), "lamp.direction");
  assert_bad(lurk_add_smoke(world, &smoke, NULL), "smoke.depth");
  assert_bad(lurk_set_ambient(world, 1.5F), "light");
  assert_bad(lurk_set_light(world, player, -0.5F), "light");
  assert_bad(lurk_set_light(world, player, NAN), "light");
  lamp.owner = sensor;
  assert_refused(lurk_add_lamp(world, &lamp, NULL), LURK_ERROR_ID, "lamp.owner");
  assert_refused(lurk_remove_smoke(world, add_lamp(0, 0, 1)), LURK_ERROR_ID, "a lamp");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(light_is_the_ambient_and_each_lamp_that_reaches, EVERYWHERE | PIXELS),
      TEST(solids_that_block_sight_cast_shadows, EVERYWHERE),
      TEST(putting_out_a_lamp_hides_the_player, EVERYWHERE | PIXELS),
      TEST(a_torch_shines_where_its_bearer_faces_and_goes_with_it, EVERYWHERE),
      TEST(the_brightest_sight_point_counts_and_a_body_does_not_shade_itself, EVERYWHERE),
      TEST(the_games_own_light_stands_over_the_lamps, ALL_SPACES),
      TEST(smoke_takes_the_share_of_its_depth_that_a_line_crosses, EVERYWHERE | PIXELS),
      TEST(capsules_and_boxes_agree_with_marching_along_the_line, ALL_SPACES),
      TEST(smoke_hides_a_dim_target_sooner_than_a_bright_one, ALL_SPACES),
      TEST(every_step_agrees_with_why_among_many_lamps_and_torches, EXACTLY),
      TEST(lamps_and_smoke_are_restored_with_their_ids, ALL_SPACES),
      TEST(bad_values_are_refused_by_name, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
