// Which solids are baked in, and which cut the navmesh as it runs.
#include "baking.h"

static bool crosses(void) { return connects(at(-2, 0), at(2, 0)); }

// Only a wall that was baked in still divides the floor once it has been removed.
static bool is_baked_in(lurk_id wall) {
  add_ground(-3, -1, 3, 1);
  lurk_bake_def def = lurk_default_bake(world);
  def.layers = ~4U;
  bake_with(def);
  assert_ok(lurk_remove_solid(world, wall));
  bool divides = !crosses();
  restart();
  return divides;
}

static void only_fixed_solids_that_block_movement_are_baked_in(void) {
  const lurk_solid_def wall = wall_def(-0.1, -2, 0.1, 2);
  lurk_solid_def glass = wall, others[] = {wall, wall, wall, wall, wall}, body = wall;
  glass.blocks = LURK_BLOCKS_MOVEMENT;
  assert_true(is_baked_in(add_solid(glass)));
  others[0].enabled = false;
  others[1].blocks = LURK_BLOCKS_SIGHT | LURK_BLOCKS_SOUND;
  others[2].layers = 4;
  others[3].movable = true;
  others[4].door = true;
  for (uint32_t i = 0; i < COUNT(others); i++) assert_false(is_baked_in(add_solid(others[i])));
  body.actor = add_actor(0, 0, GUARDS);
  body.follows = false;
  assert_false(is_baked_in(add_solid(body)));
  lurk_id moved = add_solid(wall);
  assert_ok(lurk_move_solid(world, moved, at(0.1, 0), turned(0)));
  assert_false(is_baked_in(moved));
}

static lurk_solid_def round_def(lurk_shape shape, lurk_vec3 a, lurk_vec3 b) {
  lurk_solid_def def = solid_def(shape);
  def.a = a;
  def.b = b;
  def.radius = 2.5F * place.scale;
  return def;
}

static void there_is_no_ground_inside_a_filled_solid(void) {
  const lurk_vec3 spire[] = {local(-2.5, -2.5, 0), local(2.5, -2.5, 0), local(2.5, 2.5, 0),
                             local(-2.5, 2.5, 0), local(0, 0, 6)};
  lurk_solid_def solids[] = {
      block_def(-2, -2, 0, 2, 2, 3),
      block_def(-2, -2, -900, 2, 2, 900),
      round_def(LURK_SHAPE_SPHERE, local(0, 0, 1), local(0, 0, 0)),
      round_def(LURK_SHAPE_CAPSULE, local(-0.5, 0, 1), local(0.5, 0, 1)),
      round_def(LURK_SHAPE_CYLINDER, local(0, 0, 0), local(0, 0, 3)),
      solid_def(LURK_SHAPE_HULL),
  };
  solids[5].points = spire;
  solids[5].point_count = COUNT(spire);
  for (uint32_t i = 0; i < COUNT(solids); i++) {
    restart();
    add_solid(solids[i]);
    add_ground(-4, -4, 4, 4);
    lurk_bake_def def = lurk_default_bake(world);
    def.min = at_height(-4, -4, -0.2);
    def.max = at_height(4, 4, 0.2);
    bake_with(def);
    assert_int_equal(navmesh_info(navmesh).island_count, 1);
    assert_true(gap_to_navmesh(at(0, 0)) > 2);
  }
}

static void the_top_of_a_filled_solid_is_ground_unless_it_is_steep(void) {
  add_block(-7, -2, 0, -3, 2, 3);
  lurk_solid_def def = solid_def(LURK_SHAPE_HULL);
  def.points = (const lurk_vec3[]){local(-2, -2, 0), local(2, -2, 0), local(2, 2, 0),
                                   local(-2, 2, 0), local(0, 0, 3)};
  def.point_count = 5;
  add_solid(def);
  add_ground(-9, -4, 4, 4);
  bake();
  assert_int_equal(navmesh_info(navmesh).island_count, 2);
  assert_near(gap_to_navmesh(at_height(-5, 0, 3)), 0, 1e-3);
  assert_true(gap_to_navmesh(at_height(1, 0, 1.5)) > 1);
}

static void a_closed_mesh_is_a_room(void) {
  add_strip((const double[][2]){{-2, 0}, {2, 0}, {2, 3}, {-2, 3}, {-2, 0}}, 5, false);
  bake();
  assert_near(gap_to_navmesh(at(0, 0)), 0, 1e-3);
}

// A doorway with a door in it, under an open upper floor.
static lurk_id add_house(void) {
  add_ground(-3, -3, 3, 3);
  add_block(-3, -3, 3, 3, 3, 3.2);
  add_wall(-0.25, -3, 0.25, -0.6);
  add_wall(-0.25, 0.6, 0.25, 3);
  lurk_solid_def door = door_def(-0.6, 0.6);
  door.b = local(0.25, 0.6, 2.1);
  return add_solid(door);
}

static void a_door_cuts_its_own_floor_while_it_is_shut(void) {
  lurk_id door = add_house();
  bake();
  assert_false(crosses());
  assert_true(can_walk(navmesh, at_height(-2, 0, 3.2), at_height(2, 0, 3.2), NULL));
  assert_ok(lurk_enable_solid(world, door, false));
  assert_near(march(at(-2, 2), at(2, 2)), 0, 1e-3);
  assert_ok(lurk_enable_solid(world, door, true));
  assert_false(crosses());
}

static void a_crate_cuts_wherever_it_is_moved(void) {
  add_ground(-4, -4, 4, 4);
  lurk_solid_def def = block_def(-0.5, -0.5, 0, 0.5, 0.5, 1);
  def.movable = true;
  lurk_id crate = add_solid(def);
  bake();
  assert_near(gap_to_navmesh(at(0, 0)), 0.5 + BODY, 0.01);
  assert_near(march(at(-2, 0), at(2, 0)), 0, 1e-3);
  assert_ok(lurk_move_solid(world, crate, at(0, 2), turned(30)));
  assert_true(can_walk(navmesh, at(-2, 0), at(2, 0), NULL));
  assert_near(gap_to_navmesh(at(0, 2)), 0.5 + BODY, 0.01);
}

static void *save(uint32_t *count) {
  assert_ok(lurk_save_navmesh(world, navmesh, NULL, 0, count));
  void *bytes = test_malloc(*count);
  assert_ok(lurk_save_navmesh(world, navmesh, bytes, *count, count));
  return bytes;
}

static void a_saved_bake_loads_with_its_walls_and_without_its_door(void) {
  add_house();
  bake();
  double area = navmesh_info(navmesh).area;
  uint32_t count;
  void *bytes = save(&count);

  restart();
  assert_ok(lurk_load_navmesh(world, bytes, count, &navmesh));
  assert_true(crosses());
  assert_false(can_walk(navmesh, at(-2, 2), at(2, 2), NULL));

  restart();
  add_house();
  assert_ok(lurk_load_navmesh(world, bytes, count, &navmesh));
  test_free(bytes);
  assert_false(crosses());
  assert_near(navmesh_info(navmesh).area, area, area * 1e-5);
}

static void the_same_level_bakes_to_the_same_bytes(void) {
  uint32_t counts[2];
  void *bytes[2];
  for (int i = 0; i < 2; i++) {
    restart();
    add_house();
    bake();
    bytes[i] = save(&counts[i]);
  }
  assert_int_equal(counts[0], counts[1]);
  assert_memory_equal(bytes[0], bytes[1], counts[0]);
  test_free(bytes[0]);
  test_free(bytes[1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(only_fixed_solids_that_block_movement_are_baked_in, IN_3D),
      TEST(there_is_no_ground_inside_a_filled_solid, IN_3D | PIXELS),
      TEST(the_top_of_a_filled_solid_is_ground_unless_it_is_steep, ANY_3D),
      TEST(a_closed_mesh_is_a_room, IN_3D),
      TEST(a_door_cuts_its_own_floor_while_it_is_shut, ANY_3D),
      TEST(a_crate_cuts_wherever_it_is_moved, ANY_3D),
      TEST(a_saved_bake_loads_with_its_walls_and_without_its_door, ANY_3D),
      TEST(the_same_level_bakes_to_the_same_bytes, Y_UP | TURNED),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
