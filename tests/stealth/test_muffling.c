// A sound is heard if its way, with its losses, fits in the radius.
#include "ears.h"

static const double right_angle = PI / 2;

static void a_door_that_halves_a_noise_stops_the_far_one_only(void) {
  for (int has_navmesh = 0; has_navmesh < 2; has_navmesh++) {
    restart();
    if (has_navmesh) add_floor(-10, -10, 10, 10, BODY);
    add_doorway(-1, 1);
    lurk_id door = add_with(door_def(-1, 1), 0.5f);
    add_pair(-2, 0);
    assert_false(hears(at(4, 0), 10));
    assert_true(hears(at(2, 0), 10));
    assert_ok(lurk_enable_solid(world, door, false));
    assert_true(hears(at(4, 0), 10));
    assert_true(hears(at(2, 0), 10));
  }
}

static void plain_ears_ignore_walls_and_learn_the_very_place(void) {
  add_with(wall_def(-1, -9, 1, 9), 0);
  add_pair(-3, 0);
  give_hearing(guard);
  assert_needs(at(3, 0), 6);
  lurk_percept percept = percept_of(guard, player);
  assert_at(percept.position, at(3, 0));
  assert_zeroed(percept.direction);
  assert_true(percept.error == 0);
  assert_null(strstr(why(guard, player).text, "heard"));
}

static void each_solid_that_blocks_sound_multiplies_the_radius(void) {
  add_pair(-4, 0);
  assert_needs(at(4, 0), 8);
  lurk_id wall = add_wall(-2, -9, -1, 9);
  assert_needs(at(4, 0), 8 / 0.25);
  lurk_id panel = add_with(wall_def(1, -9, 2, 9), 0.5f);
  assert_needs(at(4, 0), 8 / 0.25 / 0.5);
  assert_int_equal(forecast(at(4, 0), 100).way, LURK_SOUND_THROUGH);
  assert_near(forecast(at(4, 0), 128).loudness, 0.5, 0.01);
  assert_contains(why(guard, player).text, "; heard it 0 s ago through a wall, from ");
  lurk_solid_info info;
  assert_ok(lurk_get_solid(world, panel, &info));
  assert_true(info.transmission == 0.5f);
  assert_ok(lurk_set_solid_blocking(world, wall, 1, LURK_BLOCKS_ALL & ~LURK_BLOCKS_SOUND));
  assert_needs(at(4, 0), 8 / 0.5);
  add_with(wall_def(3, -9, 3.5, 9), 0);
  assert_false(hears(at(4, 0), 1e4));
}

static void the_bodies_of_the_maker_and_the_listener_muffle_nothing(void) {
  add_pair(-4, 0);
  move_to(player, at(4, 0));
  add_body(guard, 0);
  add_body(player, 0);
  assert_needs(at(4, 0), 8);
}

static void a_blow_on_a_wall_is_muffled_only_on_its_far_side(void) {
  add_wall(4, -9, 5, 9);
  add_pair(0, 0);
  for (int y = -4; y <= 4; y++) {
    lurk_vec3 impact = cast_ray(at_height(0, 0, 1), at_height(8, y, 1)).point;
    move_to(guard, at(0, 0));
    assert_int_equal(forecast(impact, 50).way, LURK_SOUND_DIRECT);
    move_to(guard, at(9, 0));
    assert_int_equal(forecast(impact, 50).way, LURK_SOUND_THROUGH);
  }
}

static void a_polygon_counts_once_however_many_sides_are_crossed(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_POLYGON);
  def.points = (lurk_vec3[]){local(-2, -3, 0), local(2, -3, 0),  local(2, 3, 0),  local(1, 3, 0),
                             local(1, -2, 0),  local(-1, -2, 0), local(-1, 3, 0), local(-2, 3, 0)};
  def.point_count = 8;
  add_solid(def);
  add_pair(-4, 0);
  assert_needs(at(4, 0), 8 / 0.25);
}

static void a_tile_grid_counts_once_for_each_unbroken_run(void) {
  // The thick wall is ragged, so it is held as several patches.
  static const uint8_t tiles[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0};
  lurk_solid_def def = solid_def(LURK_SHAPE_TILES);
  def.tiles = tiles;
  def.columns = 7;
  def.rows = 3;
  add_with(def, 0.5f);
  double side = place.mirrored ? -1 : 1;
  add_pair(0.5, side * 1.5);
  assert_needs(at(4.5, side * 1.5), 4 / 0.5);
  assert_needs(at(6.5, side * 1.5), 6 / 0.25);
  move_to(guard, at(0.5, side * 1));
  assert_needs(at(6.5, side * 1), 6 / 0.25);
}

// The line runs along the ground's x at the height of the ears, through each quad's diagonal.
static void a_mesh_counts_once_for_every_two_surfaces(void) {
  lurk_vec3 points[16];
  uint32_t indices[24];
  for (uint32_t i = 0; i < 16; i++)
    points[i] = local(1 + (i >> 2), i & 1 ? 2 : -2, i & 2 ? 3.62 : -0.38);
  for (uint32_t i = 0; i < 24; i++) indices[i] = i / 6 * 4 + (uint32_t[]){0, 1, 3, 0, 3, 2}[i % 6];
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = points;
  def.indices = indices;
  def.point_count = 16;
  def.triangle_count = 8;
  add_with(def, 0.5f);
  add_pair(0, 0);
  const double shares[] = {0.5, 0.5, 0.25, 0.25};
  for (int i = 0; i < 4; i++)
    assert_needs(at_height(1.5 + i, 0, 1.62), hypot(1.5 + i, 1.62) / shares[i]);
}

static void a_floor_muffles_the_storey_below_and_not_its_own_footsteps(void) {
  lurk_solid_def slab = solid_def(LURK_SHAPE_BOX);
  slab.a = local(-20, -20, -0.3);
  slab.b = local(20, 20, 0);
  add_solid(slab);
  add_pair(0, 0);
  assert_needs(at(8, 0), 8);
  assert_needs(at_height(8, 0, -0.04), 8);
  assert_needs(at_height(4, 0, -3), 5 / 0.25);
  move_to(guard, at_height(0, 0, -3));
  assert_needs(at(4, 0), 5 / 0.25);
}

static void sound_comes_round_a_corner_with_a_loss_for_the_turn(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_wall(-11, -11, 0, 0);
  add_pair(-8, 0.5);
  double length = hypot(8, 0.5) + hypot(0.5, 6);
  double turns = 1 - (atan(0.5 / 8) + atan(0.5 / 6)) / right_angle;
  assert_needs(at(0.5, -6), length * (1 + 0.25 * turns));
  assert_points(percept_of(guard, player).direction, 8, -0.5);
  assert_near(percept_of(guard, player).error / place.scale, 0.1 * length, 0.01);
  assert_contains(why(guard, player).text, "round a corner");
  lurk_listener listener = forecast(at(0.5, -6), 30);
  assert_int_equal(listener.way, LURK_SOUND_ROUND);
  assert_near(listener.distance / place.scale, length, 0.1);

  lurk_hearing_def ears = wall_ears();
  ears.turn_loss = 0;
  ears.sensitivity = 2;
  assert_ok(lurk_set_hearing(world, guard, &ears));
  assert_needs(at(0.5, -6), length / 2);
}

// From (3, -4) to (-3, -4), by an opening in the divider whose nearer side is at `y`.
static double spent_by(double y) {
  double turns = 2 * atan2(fabs(y + 4), 2.75) / right_angle;
  return (2 * hypot(2.75, y + 4) + 0.5) * (1 + 0.25 * turns);
}

static void a_shut_door_muffles_the_way_round_unless_a_longer_open_one_is_louder(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_with(wall_def(-0.25, -11, 0.25, -2), 0);
  add_with(wall_def(-0.25, 0, 0.25, 4), 0);
  lurk_id plug = add_with(wall_def(-0.25, 4, 0.25, 11), 0);
  lurk_id door = add_door(-2, 0);
  add_pair(-3, -4);
  assert_needs(at(3, -4), spent_by(-2) / 0.25);
  assert_ok(lurk_remove_solid(world, plug));
  assert_true(spent_by(4) < 0.9 * spent_by(-2) / 0.25);
  assert_needs(at(3, -4), spent_by(4));
  assert_points(percept_of(guard, player).direction, 2.75, 8);
  assert_ok(lurk_enable_solid(world, door, false));
  assert_needs(at(3, -4), spent_by(-2));
  assert_points(percept_of(guard, player).direction, 2.75, 2);
}

static void a_curtain_on_the_way_counts_and_barriers_mud_and_links_do_not(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_with(wall_def(-0.25, -11, 0.25, -2), 0);
  add_pair(-3, -4);
  add_barrier(guard, at(0, -2), at(0, 11));
  add_link(link_def(at(3, -4), at(-3, -4)));
  lurk_solid_def mud = wall_def(-2, -3, 2, 5);
  mud.blocks = LURK_BLOCKS_NOTHING;
  mud.cost = 50;
  add_solid(mud);
  assert_needs(at(3, -4), spent_by(-2));
  lurk_solid_def curtain = wall_def(-0.1, -2, 0.1, 11);
  curtain.blocks = LURK_BLOCKS_SOUND;
  add_with(curtain, 0.5f);
  assert_needs(at(3, -4), spent_by(-2) / 0.5);
  assert_int_equal(statistics().path_work, 0);
}

// The way bends exactly on the door, where neither of its legs passes through it.
static void a_thin_door_at_a_bend_is_not_missed(void) {
  add_floor(-10, -10, 10, 10, 0);
  for (int i = 0; i < 2; i++) {
    lurk_solid_def def = solid_def(LURK_SHAPE_SEGMENT);
    def.a = local(0, 0, 0);
    def.b = local(0, i ? 11 : -11, 0);
    def.door = i;
    add_with(def, i ? 0.5f : 0);
  }
  add_pair(-4, -4);
  assert_needs(at(4, -4), 2 * hypot(4, 4) * 1.25 / 0.5);
}

// A ramp rises to a landing, and a wall stands beside both.
static void sound_follows_a_ramp_over_its_crest(void) {
  static const double plan[][3] = {{-8, 0, 0}, {-4, 0, 4}, {0, 0, 4},  {2, 0, 4},  {2, 2, 4},
                                   {0, 2, 4},  {-4, 2, 4}, {-8, 2, 0}, {0, -6, 4}, {2, -6, 4}};
  lurk_vec3 vertices[COUNT(plan)], points[COUNT(plan)];
  for (uint32_t i = 0; i < COUNT(plan); i++) {
    vertices[i] = at_height(plan[i][0], plan[i][1], plan[i][2]);
    points[i] = local(plan[i][0], plan[i][1], plan[i][2]);
  }
  lurk_solid_def ground = solid_def(LURK_SHAPE_MESH);
  ground.points = points;
  ground.indices = (uint32_t[]){0, 1, 6, 0, 6, 7, 1, 3, 4, 1, 4, 6, 8, 9, 3, 8, 3, 2};
  ground.point_count = COUNT(plan);
  ground.triangle_count = 6;
  add_with(ground, 0);
  lurk_solid_def wall = wall_def(-9, -9, -0.1, -0.1);
  wall.b = local(-0.1, -0.1, 9);
  add_with(wall, 0);
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = vertices;
  def.indices = (uint32_t[]){0, 1, 6, 7, 1, 2, 5, 6, 2, 3, 4, 5, 8, 9, 3, 2};
  def.corner_counts = (uint32_t[]){4, 4, 4, 4};
  def.vertex_count = COUNT(plan);
  def.index_count = 16;
  def.polygon_count = 4;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  add_pair(0, 0);
  move_to(guard, at_height(1, -5, 4));
  double length = hypot(hypot(3.5, 3.5), 3.5 / 7.5) + hypot(4, 4 / 7.5) + hypot(1, 5);
  assert_near(forecast(at_height(-7.5, 1, 0.5), 30).distance / place.scale, length, 0.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_door_that_halves_a_noise_stops_the_far_one_only, EVERYWHERE | PIXELS),
      TEST(plain_ears_ignore_walls_and_learn_the_very_place, EVERYWHERE),
      TEST(each_solid_that_blocks_sound_multiplies_the_radius, EVERYWHERE | PIXELS),
      TEST(the_bodies_of_the_maker_and_the_listener_muffle_nothing, ALL_SPACES),
      TEST(a_blow_on_a_wall_is_muffled_only_on_its_far_side, EVERYWHERE | PIXELS),
      TEST(a_polygon_counts_once_however_many_sides_are_crossed, IN_2D | MOVED | TURNED),
      TEST(a_tile_grid_counts_once_for_each_unbroken_run, IN_2D | MOVED | TURNED),
      TEST(a_mesh_counts_once_for_every_two_surfaces, IN_3D | MOVED | TURNED),
      TEST(a_floor_muffles_the_storey_below_and_not_its_own_footsteps, IN_3D | MOVED | PIXELS),
      TEST(sound_comes_round_a_corner_with_a_loss_for_the_turn, EVERYWHERE | PIXELS),
      TEST(a_shut_door_muffles_the_way_round_unless_a_longer_open_one_is_louder, EVERYWHERE),
      TEST(a_curtain_on_the_way_counts_and_barriers_mud_and_links_do_not, EVERYWHERE),
      TEST(a_thin_door_at_a_bend_is_not_missed, IN_2D | MOVED | TURNED),
      TEST(sound_follows_a_ramp_over_its_crest, IN_3D | MOVED | TURNED),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
