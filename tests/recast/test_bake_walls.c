// How near the navmesh comes to walls, and which gaps stay open.
#include "baking.h"

// Two rooms whose wall is `shift` off the voxels, on a floor that keeps its place among them.
static bool passes(double width, double shift) {
  restart();
  add_ground(-2, -2, 2, 2);
  add_wall(shift, -3, shift + 0.15, shift - width / 2);
  add_wall(shift, shift + width / 2, shift + 0.15, 3);
  bake();
  return connects(at(-1.2, 0), at(1.2, 0));
}

static void a_doorway_is_open_if_it_is_a_few_voxels_wider_than_the_body(void) {
  double spare = fmod(place.degrees, 90) == 0 ? 2.1 : 4;
  for (int i = 0; i < 5; i++) {
    assert_true(passes(2 * BODY + spare * VOXEL, i * VOXEL / 5));
    assert_false(passes(2 * BODY - VOXEL, i * VOXEL / 5));
  }
}

typedef struct pillar {
  double x, y, half_length, half_width, degrees;
} pillar;

static void add_pillar(pillar p) {
  lurk_solid_def def = wall_def(-p.half_length, -p.half_width, p.half_length, p.half_width);
  def.position = at(p.x, p.y);
  def.rotation = turned((float)p.degrees);
  add_solid(def);
}

static double distance_to(pillar p, double x, double y) {
  double angle = p.degrees * RADIANS_PER_DEGREE;
  double along = (x - p.x) * cos(angle) + (y - p.y) * sin(angle);
  double across = (y - p.y) * cos(angle) - (x - p.x) * sin(angle);
  return hypot(fmax(fabs(along) - p.half_length, 0), fmax(fabs(across) - p.half_width, 0));
}

// Places that are nearer to a wall than `least` must be off the navmesh, and those that are further
// than `enough` from all must be on it.
static void survey(const pillar *pillars, uint32_t count, lurk_bake_def def, double least,
                   double enough) {
  add_ground(-8, -8, 8, 8);
  for (uint32_t i = 0; i < count; i++) add_pillar(pillars[i]);
  bake_with(def);
  for (int i = 0; i < 20000; i++) {
    double x = random_int(-7000, 7000) / 1000.0, y = random_int(-7000, 7000) / 1000.0, room = 9;
    for (uint32_t k = 0; k < count; k++) room = fmin(room, distance_to(pillars[k], x, y));
    if (room < least) assert_false(can_walk(navmesh, at(x, y), at(x, y), NULL));
    if (room > enough) assert_true(can_walk(navmesh, at(x, y), at(x, y), NULL));
  }
}

static void survey_at_random(lurk_bake_def def, double least, double enough) {
  pillar pillars[40];
  for (uint32_t i = 0; i < COUNT(pillars); i++) {
    pillars[i].x = random_int(-700, 700) / 100.0;
    pillars[i].y = random_int(-700, 700) / 100.0;
    pillars[i].half_length = random_int(0, 150) / 100.0;
    pillars[i].half_width = random_int(0, 30) / 100.0;
    pillars[i].degrees = random_int(0, 359);
  }
  survey(pillars, COUNT(pillars), def, least, enough);
}

static void bodies_keep_their_radius_to_within_a_voxel_and_a_half(void) {
  survey_at_random(lurk_default_bake(world), BODY - 1.5 * VOXEL, BODY + 6 * VOXEL);
}

static void a_body_with_no_width_stays_out_of_walls(void) {
  lurk_bake_def def = lurk_default_bake(world);
  def.radius = 0;
  def.voxel_size = 0.1F;
  survey_at_random(def, 0.05, 0.6);
}

// Recast's watershed makes unsound outlines among these.
static void a_tile_whose_outlines_tangle_is_baked_another_way(void) {
  const pillar pillars[] = {{-2.43, -3.31, 0.6, 0.203, 223}, {1, -4.55, 0.23, 0, 127},
                            {-2, 7.147, 1.157, 0.02, 68.6},  {2, 0, 1, 0.1, 325},
                            {-3.34, -0.84, 0.1, 0, 330},     {-7.17, -1, 1.33, 0, 200},
                            {-0.135, 1.652, 0.97, 0, 256}};
  survey(pillars, COUNT(pillars), lurk_default_bake(world), BODY - 1.5 * VOXEL, BODY + 3 * VOXEL);
}

static void each_size_of_body_has_its_own_navmesh(void) {
  add_ground(-4, -4, 4, 4);
  add_wall(0, -5, 0.2, -0.75);
  add_wall(0, 0.75, 0.2, 5);
  lurk_bake_def def = lurk_default_bake(world);
  def.radius = place.scale;
  bake_with(def);
  assert_false(connects(at(-2, 0), at(2, 0)));
  bake();
  assert_true(connects(at(-2, 0), at(2, 0)));
}

static void an_actor_walks_round_a_wall_with_no_thickness(void) {
  add_ground(-4, -4, 4, 4);
  add_strip((const double[][2]){{0, 0}, {0, 2}}, 2, false);
  bake();
  assert_true(find_path(navmesh, at(-2, 0), at(2, 0)).length > 2 * hypot(2, 1.5) * place.scale);
  assert_near(march(at(-2, 0), at(2, 0)), 0, 1e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_doorway_is_open_if_it_is_a_few_voxels_wider_than_the_body, ANY_3D),
      TEST(bodies_keep_their_radius_to_within_a_voxel_and_a_half, Y_UP | TURNED),
      TEST(a_body_with_no_width_stays_out_of_walls, Z_UP | TURNED),
      TEST(a_tile_whose_outlines_tangle_is_baked_another_way, Y_UP),
      TEST(each_size_of_body_has_its_own_navmesh, ANY_3D),
      TEST(an_actor_walks_round_a_wall_with_no_thickness, ANY_3D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
