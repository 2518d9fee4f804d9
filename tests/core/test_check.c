// Warnings about set-ups that would fail in silence.
#include "walking.h"

static lurk_warning warnings[8];

static uint32_t check(void) {
  uint32_t count = 0;
  assert_ok(lurk_check(world, warnings, COUNT(warnings), &count));
  return count;
}

static void assert_no_warning(void) {
  if (check()) fail_msg("%s", warnings[0].text);
}

// The one warning must be of this kind, and it gives its subject.
static lurk_id only_warning(lurk_warning_type type) {
  uint32_t count = check();
  if (count > 1) fail_msg("%s\n%s", warnings[0].text, warnings[1].text);
  assert_int_equal(count, 1);
  assert_int_equal(warnings[0].type, type);
  return warnings[0].subject;
}

static void add_sound_level(void) {
  add_cast(8, 0);
  add_wall(-20, -11, 20, -10);
  add_wall(-20, 10, 20, 11);
}

static void a_sound_world_has_no_warning(void) {
  assert_no_warning();
  add_sound_level();
  add_body(guard, 0);
  assert_ok(lurk_set_solid_blocking(world, add_wall(-1, -1, 1, 1), 1, LURK_BLOCKS_NOTHING));
  assert_ok(lurk_set_brain(world, guard, stock_kind("patroller")));
  assert_no_warning();
}

static void a_world_that_leaves_all_geometry_to_an_occluder_has_no_warning(void) {
  add_cast(8, 0);
  assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
  assert_no_warning();
}

static void an_eye_inside_a_solid_is_warned_of_by_name(void) {
  add_sound_level();
  lurk_solid_def pillar = wall_def(-1, -1, 1, 1);
  pillar.name = "pillar";
  lurk_id id = add_solid(pillar);
  assert_int_equal(only_warning(LURK_WARNING_EYE_IN_SOLID), sensor);
  assert_contains(warnings[0].text, "guard");
  assert_contains(warnings[0].text, "pillar");
  assert_ok(lurk_enable_solid(world, id, false));
  assert_no_warning();
}

static void a_mask_that_matches_no_wall_is_warned_of(void) {
  add_sound_level();
  SET_SENSOR(sensor, blocking_layers, 2);
  assert_int_equal(only_warning(LURK_WARNING_NO_WALL_MATCHES), sensor);
  SET_SENSOR(sensor, blocking_layers, LURK_WORLD_LAYERS);
  assert_ok(lurk_set_blocking_layers(world, 2));
  assert_int_equal(only_warning(LURK_WARNING_NO_WALL_MATCHES), LURK_NONE);
}

static void a_mask_that_matches_no_target_is_warned_of(void) {
  add_sound_level();
  SET_ACTOR(guard, layers, 2);
  SET_SENSOR(sensor, target_layers, 2);
  assert_int_equal(only_warning(LURK_WARNING_NO_TARGET_MATCHES), sensor);
}

static void a_named_target_that_is_gone_is_warned_of(void) {
  add_sound_level();
  lurk_id named = add_actor(3, 3, PLAYERS);
  SET_SENSOR(sensor, target, named);
  assert_no_warning();
  assert_ok(lurk_remove_actor(world, named));
  assert_int_equal(only_warning(LURK_WARNING_NO_TARGET_MATCHES), sensor);
}

static void a_sensor_with_nothing_perceivable_is_warned_of(void) {
  add_sound_level();
  SET_ACTOR(player, perceivable, false);
  only_warning(LURK_WARNING_NOTHING_PERCEIVABLE);
}

static void having_no_hostile_is_warned_of_only_for_those_who_need_one(void) {
  add_sound_level();
  SET_ACTOR(player, team, LURK_NO_TEAM);
  assert_no_warning();
  SET_SENSOR(sensor, attitudes, LURK_WATCH_HOSTILE);
  only_warning(LURK_WARNING_NO_HOSTILE);
  SET_SENSOR(sensor, attitudes, LURK_WATCH_ALL);
  assert_ok(lurk_set_brain(world, guard, stock_kind("patroller")));
  assert_int_equal(only_warning(LURK_WARNING_NO_HOSTILE), guard);
  SET_ACTOR(player, team, GUARDS);
  assert_ok(lurk_set_attitude(world, GUARDS, GUARDS, LURK_HOSTILE));
  assert_no_warning();
}

static void data_in_3d_is_warned_of_in_a_2d_world(void) {
  add_sound_level();
  move_to(player, lurk_xyz(8, 0, 5));
  only_warning(LURK_WARNING_3D_IN_2D);
  restart();
  add_sound_level();
  lurk_solid_def wall = wall_def(4, 4, 5, 5);
  wall.b.z = 3;
  add_solid(wall);
  only_warning(LURK_WARNING_3D_IN_2D);
}

static void a_range_in_metres_in_a_level_in_pixels_is_warned_of(void) {
  add_cast(3000, 0);
  for (int y = -1100; y <= 1000; y += 2100) {
    lurk_solid_def wall = wall_def(-2000, y, 4000, y + 100);
    wall.b = local(4000, y + 100, 300);
    add_solid(wall);
  }
  assert_int_equal(only_warning(LURK_WARNING_RANGE_OUT_OF_SCALE), sensor);
}

static void a_range_that_dwarfs_the_level_is_warned_of(void) {
  add_sound_level();
  SET_SENSOR(sensor, range, 30000);
  assert_int_equal(only_warning(LURK_WARNING_RANGE_OUT_OF_SCALE), sensor);
}

static bool have_no_physics(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  return !occlude_nothing(context, caller, batch);
}

static void an_occluder_with_no_physics_is_warned_of_before_any_step(void) {
  add_sound_level();
  move_to(player, at(-8, 0));
  lurk_id hook = LURK_NONE;
  assert_ok(lurk_add_occluder(world, have_no_physics, NULL, &hook));
  assert_int_equal(only_warning(LURK_WARNING_NO_PHYSICS), hook);
}

static void a_short_buffer_gets_the_whole_count_of_warnings(void) {
  add_sound_level();
  for (int i = 0; i < 12; i++) assert_ok(lurk_add_occluder(world, have_no_physics, NULL, NULL));
  assert_int_equal(check(), 12);
}

static void a_range_in_metres_among_thin_walls_in_pixels_is_warned_of(void) {
  add_cast(200, 0);
  for (int y = -300; y <= 300; y += 600) add_wall(-400, y, 400, y + 8);
  assert_int_equal(only_warning(LURK_WARNING_RANGE_OUT_OF_SCALE), sensor);
}

static void an_actor_that_walks_among_walls_with_no_navmesh_that_fits_is_warned_of(void) {
  add_sound_level();
  go_to(guard, at(3, 3));
  assert_int_equal(only_warning(LURK_WARNING_NO_NAVMESH), guard);
  assert_contains(warnings[0].text, "guard");
  add_floor(-20, -10, 20, 10, 0.25);
  assert_int_equal(only_warning(LURK_WARNING_NO_NAVMESH), guard);
  add_floor(-20, -10, 20, 10, BODY);
  assert_no_warning();
}

static void an_actor_that_walks_where_there_are_no_walls_needs_no_navmesh(void) {
  add_cast(8, 0);
  go_to(guard, at(3, 3));
  assert_no_warning();
}

static void a_patrol_point_that_cannot_be_reached_is_warned_of(void) {
  add_sound_level();
  add_floor(-20, -10, 20, 10, BODY);
  lurk_solid_def gate = wall_def(10, -11, 11, 11);
  gate.door = true;
  add_solid(gate);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(3, 3), at(15, 0)}, 2));
  assert_int_equal(only_warning(LURK_WARNING_UNREACHABLE_PATROL), guard);
  assert_contains(warnings[0].text, "guard");
  assert_contains(warnings[0].text, "15");
  SET_MOVEMENT(guard, opens, gate.layers);
  assert_no_warning();
}

static void a_link_with_an_end_off_the_ground_is_warned_of(void) {
  add_sound_level();
  add_floor(-20, -10, 20, 10, BODY);
  add_link(link_def(at(0, 5), at(19.875, 5)));
  assert_no_warning();
  lurk_id loose = add_link(link_def(at(0, 5), at(25, 5)));
  assert_int_equal(only_warning(LURK_WARNING_LOOSE_LINK), loose);
  add_floor(-30, -10, 30, 10, 1);
  assert_no_warning();
}

static void a_navmesh_with_no_ground_serves_no_link(void) {
  lurk_id loose = add_link(link_def(at(0, 0), at(5, 0)));
  add_floor(0, 0, 0.5, 0.5, BODY);
  assert_int_equal(only_warning(LURK_WARNING_LOOSE_LINK), loose);
}

static void a_named_target_on_another_layer_is_warned_of_by_name(void) {
  add_sound_level();
  SET_SENSOR(sensor, target, player);
  SET_SENSOR(sensor, target_layers, 2);
  assert_int_equal(only_warning(LURK_WARNING_NO_TARGET_MATCHES), sensor);
  assert_contains(warnings[0].text, "watches only player, which it can never see");
}

static void a_sensor_that_watches_no_attitude_is_warned_of(void) {
  add_sound_level();
  SET_SENSOR(sensor, attitudes, 0);
  assert_int_equal(only_warning(LURK_WARNING_NO_TARGET_MATCHES), sensor);
  assert_contains(warnings[0].text, "no attitude");
}

static void a_range_within_the_body_is_warned_of(void) {
  add_cast(8, 0);
  SET_SENSOR(sensor, range, 0.25F);
  assert_int_equal(only_warning(LURK_WARNING_RANGE_OUT_OF_SCALE), sensor);
  assert_contains(warnings[0].text, "range is 0.25, within its own radius of 0.4");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_sound_world_has_no_warning, EVERYWHERE | PIXELS),
      TEST(a_world_that_leaves_all_geometry_to_an_occluder_has_no_warning, ALL_SPACES),
      TEST(an_eye_inside_a_solid_is_warned_of_by_name, EVERYWHERE),
      TEST(a_mask_that_matches_no_wall_is_warned_of, ALL_SPACES),
      TEST(a_mask_that_matches_no_target_is_warned_of, IN_2D),
      TEST(a_named_target_that_is_gone_is_warned_of, IN_2D),
      TEST(a_sensor_with_nothing_perceivable_is_warned_of, IN_2D),
      TEST(having_no_hostile_is_warned_of_only_for_those_who_need_one, IN_2D),
      TEST(data_in_3d_is_warned_of_in_a_2d_world, IN_2D),
      TEST(a_range_in_metres_in_a_level_in_pixels_is_warned_of, ALL_SPACES),
      TEST(a_range_that_dwarfs_the_level_is_warned_of, ALL_SPACES),
      TEST(an_occluder_with_no_physics_is_warned_of_before_any_step, IN_2D),
      TEST(a_navmesh_with_no_ground_serves_no_link, IN_2D),
      TEST(a_short_buffer_gets_the_whole_count_of_warnings, IN_2D),
      TEST(a_range_in_metres_among_thin_walls_in_pixels_is_warned_of, IN_2D),
      TEST(an_actor_that_walks_among_walls_with_no_navmesh_that_fits_is_warned_of, ALL_SPACES),
      TEST(an_actor_that_walks_where_there_are_no_walls_needs_no_navmesh, ALL_SPACES),
      TEST(a_patrol_point_that_cannot_be_reached_is_warned_of, ALL_SPACES),
      TEST(a_link_with_an_end_off_the_ground_is_warned_of, ALL_SPACES),
      TEST(a_named_target_on_another_layer_is_warned_of_by_name, IN_2D | Y_UP),
      TEST(a_sensor_that_watches_no_attitude_is_warned_of, IN_2D | Y_UP),
      TEST(a_range_within_the_body_is_warned_of, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
