// The three gates, and each setting of a sensor.
#include "support.h"

#define HAIR (1.0 / 128)

static void the_range_is_inclusive(void) {
  add_cast(0, 0);
  assert_int_equal(look_at(at(12 + HAIR, 0)), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(12, 0)), LURK_VERDICT_SEEN);
  SET_SENSOR(sensor, range, 5 * place.scale);
  assert_int_equal(look_at(at(4, 3)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(4, 3 + HAIR)), LURK_VERDICT_OUT_OF_RANGE);
}

static void the_cone_is_inclusive(void) {
  static const struct {
    float fov;
    double x, y;
  } edges[] = {{90, 3, 3}, {180, 0, 3}, {270, -3, 3}};
  add_cast(0, 0);
  for (uint32_t i = 0; i < COUNT(edges); i++) {
    SET_SENSOR(sensor, fov, edges[i].fov);
    assert_int_equal(look_at(at(edges[i].x, edges[i].y)), LURK_VERDICT_SEEN);
    assert_int_equal(look_at(at(edges[i].x - HAIR, edges[i].y)), LURK_VERDICT_OUTSIDE_CONE);
  }
}

static void the_edge_of_the_cone_is_inclusive_for_a_diagonal_facing(void) {
  add_cast(0, 0);
  face(guard, 1, 1);
  assert_int_equal(look_at(at(5, 0)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(0, 5)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(5, -HAIR)), LURK_VERDICT_OUTSIDE_CONE);
}

static void the_narrowest_and_widest_cones_keep_their_angles(void) {
  add_cast(0, 0);
  SET_SENSOR(sensor, fov, 1);
  assert_int_equal(look_at(at_bearing(0.45, 11)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at_bearing(0.55, 11)), LURK_VERDICT_OUTSIDE_CONE);
  assert_int_equal(look_at(at(-5, 0)), LURK_VERDICT_OUTSIDE_CONE);
  SET_SENSOR(sensor, fov, 359);
  assert_int_equal(look_at(at_bearing(179.45, 11)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at_bearing(179.55, 11)), LURK_VERDICT_OUTSIDE_CONE);
}

static void a_range_of_zero_means_zero(void) {
  add_cast(HAIR, 0);
  SET_SENSOR(sensor, range, 0);
  assert_int_equal(look(), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(0, 0)), LURK_VERDICT_SEEN);
}

static void a_huge_range_reaches_across_the_world(void) {
  add_cast(9e8, 0);
  SET_SENSOR(sensor, range, LURK_MAX_COORDINATE);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void cone_and_line_of_sight_can_each_be_switched_off(void) {
  add_cast(-5, 0);
  add_wall(-3, -1, -2, 1);
  assert_int_equal(look(), LURK_VERDICT_OUTSIDE_CONE);
  SET_SENSOR(sensor, cone, false);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  SET_SENSOR(sensor, line_of_sight, false);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-13, 0)), LURK_VERDICT_OUT_OF_RANGE);
}

static void lose_range_keeps_only_a_target_that_is_already_seen(void) {
  add_cast(14, 0);
  SET_SENSOR(sensor, lose_range, 15);
  assert_int_equal(look(), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(12, 0)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(15, 0)), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(15 + HAIR, 0)), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(14, 0)), LURK_VERDICT_OUT_OF_RANGE);
}

static void a_lose_range_below_the_range_does_nothing(void) {
  add_cast(12, 0);
  SET_SENSOR(sensor, lose_range, 5);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void notice_radius_ignores_the_cone_but_not_walls_or_range(void) {
  add_cast(-3, 0);
  SET_SENSOR(sensor, notice_radius, 3);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-3 - HAIR, 0)), LURK_VERDICT_OUTSIDE_CONE);
  add_wall(-2, -1, -1, 1);
  assert_int_equal(look_at(at(-3, 0)), LURK_VERDICT_BLOCKED);
  SET_SENSOR(sensor, range, 2);
  assert_int_equal(look_at(at(0, 3)), LURK_VERDICT_OUT_OF_RANGE);
}

static void aggro_radius_ignores_all_three_gates_but_not_hiding(void) {
  add_cast(-30, 0);
  add_wall(-2, -1, -1, 1);
  SET_SENSOR(sensor, aggro_radius, 30);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-30 - HAIR, 0)), LURK_VERDICT_OUT_OF_RANGE);
  SET_ACTOR(player, hidden, true);
  assert_int_equal(look_at(at(-3, 0)), LURK_VERDICT_HIDDEN);
}

static void a_facing_may_have_any_length_and_zero_keeps_the_last(void) {
  add_cast(0, 5);
  static const double lengths[] = {1e-30, 1e-3, 7, 1e8};
  for (uint32_t i = 0; i < COUNT(lengths); i++) {
    face(guard, 0, -lengths[i]);
    assert_int_equal(look(), LURK_VERDICT_OUTSIDE_CONE);
    face(guard, 0, lengths[i]);
    assert_int_equal(look(), LURK_VERDICT_SEEN);
    face(guard, 0, 0);
    assert_int_equal(look(), LURK_VERDICT_SEEN);
    SET_ACTOR(guard, facing, lurk_xyz(0, 0, 0));
    assert_int_equal(look(), LURK_VERDICT_SEEN);
  }
}

static void an_actor_that_never_had_a_facing_faces_along_x(void) {
  lurk_actor_def def = lurk_default_actor(world);
  def.facing = lurk_xyz(0, 0, 0);
  assert_ok(lurk_add_actor(world, &def, &guard));
  add_sensor(guard, level_sight());
  player = add_actor(5, 0, PLAYERS);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at(-5, 0)), LURK_VERDICT_OUTSIDE_CONE);
}

static void in_3d_the_eye_is_at_1_6_and_looks_at_mid_height(void) {
  add_cast(5, 0);
  lurk_sight_def def = lurk_default_sight(world);
  assert_ok(lurk_set_sensor(world, sensor, &def));
  assert_at(why(guard, player).eye, at_height(0, 0, 1.6));
  assert_at(why(guard, player).point, at_height(5, 0, 0.9));
  lurk_solid_def low_wall = wall_def(2, -1, 2.5, 1); // The line leaves it at a height of 1.25.
  low_wall.b = local(2.5, 1, 1.2);
  add_solid(low_wall);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_ACTOR(player, height, place.scale);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
}

static void flat_measures_range_and_cone_on_the_ground(void) {
  add_cast(0, 0);
  assert_int_equal(look_at(at_height(3, 0, 5)), LURK_VERDICT_OUTSIDE_CONE);
  assert_int_equal(look_at(at_height(11, 0, 50)), LURK_VERDICT_OUT_OF_RANGE);
  SET_SENSOR(sensor, flat, true);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at_height(3, 4, 5)), LURK_VERDICT_OUTSIDE_CONE);
  assert_int_equal(look_at(at_height(13, 0, 0)), LURK_VERDICT_OUT_OF_RANGE);
  assert_ok(lurk_set_pose(world, guard, at(0, 0), towards(1, 0, -9)));
  assert_int_equal(look_at(at_height(5, 4, 5)), LURK_VERDICT_SEEN);
}

static void a_cone_can_point_up(void) {
  add_cast(5, 0);
  assert_ok(lurk_set_pose(world, guard, at(0, 0), towards(0, 0, 1)));
  assert_int_equal(look(), LURK_VERDICT_OUTSIDE_CONE);
  assert_int_equal(look_at(at_height(1, 1, 5)), LURK_VERDICT_SEEN);
}

static void the_eye_offset_turns_with_the_actor(void) {
  add_cast(-2, 8);
  add_wall(-1.5, 2, 1, 3);
  face(guard, 0, 1);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  SET_SENSOR(sensor, eye_offset, local(1, 2, 0));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_at(why(guard, player).eye, at_height(-2, 1, 0.9));
}

static void a_sensor_can_override_the_blocking_layers_of_the_world(void) {
  add_cast(8, 0);
  assert_ok(lurk_set_solid_blocking(world, add_wall(4, -1, 5, 1), 1U << 31, LURK_BLOCKS_ALL));
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_set_blocking_layers(world, 1));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_SENSOR(sensor, blocking_layers, LURK_ALL_LAYERS);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_set_blocking_layers(world, LURK_ALL_LAYERS));
  SET_SENSOR(sensor, blocking_layers, 0);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void a_sensor_watches_only_its_target_layers(void) {
  add_cast(8, 0);
  SET_SENSOR(sensor, target_layers, 6);
  assert_int_equal(look(), LURK_VERDICT_IGNORED);
  SET_ACTOR(player, layers, 5);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void a_sensor_watches_only_its_attitudes(void) {
  add_cast(8, 0);
  static const uint32_t teams[] = {
      [LURK_HOSTILE] = PLAYERS, [LURK_NEUTRAL] = LURK_NO_TEAM, [LURK_FRIENDLY] = GUARDS};
  for (uint32_t watched = 1; watched <= LURK_WATCH_ALL; watched++) {
    SET_SENSOR(sensor, attitudes, watched);
    for (uint32_t attitude = 0; attitude < COUNT(teams); attitude++) {
      SET_ACTOR(player, team, teams[attitude]);
      assert_int_equal(look(), watched >> attitude & 1 ? LURK_VERDICT_SEEN : LURK_VERDICT_IGNORED);
    }
  }
}

static void a_sensor_with_a_named_target_watches_nobody_else_even_once_it_is_gone(void) {
  add_cast(8, 0);
  lurk_id named = add_actor(5, 1, PLAYERS);
  SET_SENSOR(sensor, target, named);
  assert_int_equal(look(), LURK_VERDICT_IGNORED);
  assert_true(sees(guard, named));
  assert_ok(lurk_remove_actor(world, named));
  add_actor(5, 1, PLAYERS);
  SET_SENSOR(sensor, range, 11);
  assert_int_equal(look(), LURK_VERDICT_IGNORED);
  assert_int_equal(count_percepts(guard), 0);
}

static void hidden_and_imperceptible_targets_and_a_disabled_sensor_lose_sight_at_once(void) {
  add_cast(8, 0);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_ACTOR(player, hidden, true);
  assert_int_equal(look(), LURK_VERDICT_HIDDEN);
  SET_ACTOR(player, hidden, false);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_ACTOR(player, perceivable, false);
  assert_int_equal(look(), LURK_VERDICT_IMPERCEPTIBLE);
  SET_ACTOR(player, perceivable, true);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_SENSOR(sensor, enabled, false);
  assert_int_equal(look(), LURK_VERDICT_NO_SENSOR);
  assert_events(guard, player, "lost sight");
}

static void set_sight_points(const lurk_vec3 *points, uint32_t count) {
  lurk_actor_def def = actor_def(player);
  def.sight_points = points;
  def.sight_point_count = count;
  assert_ok(lurk_set_actor(world, player, &def));
}

static void a_sensor_needs_as_many_sight_points_as_it_says(void) {
  add_cast(8, 0);
  set_sight_points((lurk_vec3[]){local(0, -2, 1), local(0, 0, 1), local(0, 2, 1)}, 3);
  for (uint32_t covered = 0; covered <= 3; covered++) {
    if (covered) add_wall(4, covered - 2.25, 4.125, covered - 1.75);
    for (uint32_t needed = 1; needed <= 4; needed++) {
      SET_SENSOR(sensor, points_needed, needed);
      assert_int_equal(look(), covered == 0 || needed + covered <= 3 ? LURK_VERDICT_SEEN
                                                                     : LURK_VERDICT_BLOCKED);
    }
  }
}

static void each_sight_point_passes_all_three_gates_by_itself(void) {
  add_cast(8, 0);
  add_wall(4, -0.5, 5, 0.5);
  const lurk_vec3 points[] = {local(0, 0, 1), local(-6, 4, 1), local(5, 4, 1), local(0, 4, 1)};
  set_sight_points(points, 3); // One blocked, one outside the cone and one out of range.
  assert_int_not_equal(look(), LURK_VERDICT_SEEN);
  set_sight_points(points, 4);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void a_sight_point_turns_with_its_actor_and_is_seen_however_far_it_reaches(void) {
  add_cast(45, 0);
  set_sight_points((lurk_vec3[]){local(40, 0, 1)}, 1);
  assert_int_equal(look(), LURK_VERDICT_OUT_OF_RANGE);
  face(player, -1, 0);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_at(percept_of(guard, player).position, at(45, 0));
}

static void a_target_is_lost_only_when_every_sensor_loses_it(void) {
  add_cast(8, 0);
  lurk_sight_def def = level_sight();
  def.fov = 360;
  def.range = 3;
  lurk_id all_round = add_sensor(guard, def);
  tick();
  assert_events(guard, player, "noticed sight");
  assert_int_equal(look_at(at(-2, 0)), LURK_VERDICT_SEEN);
  assert_events(guard, player, "");
  assert_int_equal(look_at(at(2, 0)), LURK_VERDICT_SEEN);
  assert_int_equal(count_percepts(guard), 1);
  assert_ok(lurk_remove_sensor(world, sensor));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_events(guard, player, "");
  assert_ok(lurk_remove_sensor(world, all_round));
  assert_int_equal(look(), LURK_VERDICT_NO_SENSOR);
  assert_events(guard, player, "lost sight");
}

static void a_remote_sensor_looks_from_its_mount_for_its_owner(void) {
  add_cast(50, 8);
  lurk_sight_def def = level_sight();
  def.mount = add_actor(50, 0, LURK_NO_TEAM);
  def.notice_radius = 2;
  face(def.mount, 0, 1);
  add_body(def.mount, 0);
  add_body(guard, 0);
  move_to(guard, at(50, 4));
  lurk_id camera = add_sensor(guard, def);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(percept_of(guard, player).attitude, LURK_HOSTILE);
  assert_int_equal(count_percepts(guard), 1);
  assert_int_equal(count_percepts(def.mount), 0);
  assert_ok(lurk_remove_actor(world, def.mount));
  assert_false(lurk_exists(world, camera));
  tick();
  assert_events(guard, player, "lost sight");
}

static void sensors_are_listed_oldest_first_and_go_with_their_owner(void) {
  add_cast(8, 0);
  lurk_id second = add_sensor(guard, level_sight());
  assert_ok(lurk_remove_sensor(world, sensor));
  lurk_id third = add_sensor(guard, level_sight());
  lurk_id listed[3] = {0};
  uint32_t count = 0;
  assert_ok(lurk_get_sensors(world, guard, listed, 1, &count));
  assert_true(count == 2 && listed[0] == second && listed[1] == LURK_NONE);
  assert_ok(lurk_get_sensors(world, guard, listed, 3, &count));
  assert_true(count == 2 && listed[1] == third);
  assert_ok(lurk_remove_actor(world, guard));
  assert_false(lurk_exists(world, second) || lurk_exists(world, third));
}

static lurk_sight_def every_half_second(void) {
  lurk_sight_def def = level_sight();
  def.interval = 0.5F;
  def.attitudes = LURK_WATCH_HOSTILE;
  return def;
}

static void results_hold_between_the_looks_of_an_interval(void) {
  add_cast(8, 0);
  assert_ok(lurk_remove_sensor(world, sensor));
  add_sensor(guard, every_half_second());
  assert_true(ticks_until(LURK_EVENT_NOTICED, 30));
  move_to(player, at(-8, 0));
  run_ticks(15);
  assert_true(sees(guard, player));
  assert_at(percept_of(guard, player).position, at(8, 0));
  assert_near(percept_of(guard, player).age, 0.25, 1e-5);
  assert_true(why(guard, player).seen);
  assert_int_equal(why(guard, player).verdict, LURK_VERDICT_OUTSIDE_CONE);
  assert_in_range(ticks_until(LURK_EVENT_LOST, 30), 14, 16);
}

static void sensors_are_spread_over_their_interval(void) {
  add_actor(8, 0, PLAYERS);
  for (int i = 0; i < 300; i++) add_sensor(add_actor(0, 0, GUARDS), every_half_second());
  uint32_t noticed = 0;
  for (int i = 0; i < 30; i++) {
    tick();
    assert_in_range(count_events(LURK_EVENT_NOTICED), 1, 25);
    noticed += count_events(LURK_EVENT_NOTICED);
  }
  assert_int_equal(noticed, 300);
}

static void a_changed_sensor_looks_in_the_next_step_whatever_its_interval(void) {
  add_cast(8, 0);
  SET_SENSOR(sensor, interval, 1000);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_SENSOR(sensor, range, 5);
  assert_int_equal(look(), LURK_VERDICT_OUT_OF_RANGE);
}

static void a_step_of_no_time_looks_except_on_an_interval(void) {
  add_cast(8, 0);
  lurk_id slow = add_actor(0, 1, GUARDS);
  add_sensor(slow, every_half_second());
  step(0);
  assert_true(sees(guard, player));
  assert_false(sees(slow, player));
  assert_near(lurk_get_time(world), 0, 0);
}

static void a_report_gives_the_position_only_while_the_target_is_visible(void) {
  add_cast(4, 3);
  lurk_report report = report_of(sensor, player);
  assert_true(!report.can_see && report.has_line_of_sight && !report.has_last_seen);
  tick();
  report = report_of(sensor, player);
  assert_true(report.target == player && report.target_user == PLAYER_USER && report.can_see);
  assert_near(report.distance, 5, slack());
  assert_at(report.position, at(4, 3));
  assert_at(report.last_seen, at(4, 3));
  assert_int_equal(look_at(at(-20, 0)), LURK_VERDICT_OUT_OF_RANGE);
  report = report_of(sensor, player);
  assert_true(!report.can_see && report.has_line_of_sight && report.has_last_seen);
  assert_near(report.distance, 20, slack());
  assert_zeroed(report.position);
  assert_at(report.last_seen, at(4, 3));
  add_wall(-5, -1, -4, 1);
  step(3);
  report = report_of(sensor, player);
  assert_false(report.has_line_of_sight || report.has_last_seen);
}

static void a_noise_is_not_a_sighting_in_a_report(void) {
  add_cast(-4, 0);
  give_hearing(guard);
  make_noise(player, at(-4, 0), 10);
  tick();
  assert_false(report_of(sensor, player).has_last_seen);
  look_at(at(4, 0));
  move_to(player, at(-4, 0));
  make_noise(player, at(-4, 0), 10);
  tick();
  assert_true(report_of(sensor, player).has_last_seen);
  assert_at(report_of(sensor, player).last_seen, at(4, 0));
}

static void a_report_on_a_target_that_is_gone_is_all_zero(void) {
  add_cast(4, 0);
  tick();
  assert_ok(lurk_remove_actor(world, player));
  add_actor(4, 0, PLAYERS);
  lurk_report report = report_of(sensor, player);
  assert_zeroed(report);
  report = report_of(sensor, LURK_NONE);
  assert_zeroed(report);
}

// The targets are one float to either side of the line through the wall's corner.
static void a_long_look_stays_exact_beside_a_very_short_one(void) {
  lurk_id far_sighted = add_actor(0, 0, GUARDS), near_sighted = add_actor(0.001, 0, GUARDS);
  lurk_sight_def sight = level_sight();
  sight.fov = 360;
  sight.range = 200;
  for (int i = 0; i < 24; i++) add_sensor(far_sighted, sight);
  sight.range = 0.01f;
  add_sensor(near_sighted, sight);
  add_wall(30, -5, 31, 11);
  lurk_id targets[64];
  for (uint32_t i = 0; i < COUNT(targets); i++) {
    float share = 1.25f + (float)(i - i % 2) / 16;
    targets[i] = add_actor(30 * share, nextafterf(11 * share, i % 2 ? 1000 : 0), PLAYERS);
  }
  tick();
  for (uint32_t i = 0; i < COUNT(targets); i++)
    assert_int_equal(sees(far_sighted, targets[i]), i % 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_range_is_inclusive, EXACTLY | PIXELS),
      TEST(the_cone_is_inclusive, EXACTLY | PIXELS),
      TEST(the_edge_of_the_cone_is_inclusive_for_a_diagonal_facing, EXACTLY),
      TEST(the_narrowest_and_widest_cones_keep_their_angles, EVERYWHERE),
      TEST(a_range_of_zero_means_zero, ALL_SPACES),
      TEST(a_huge_range_reaches_across_the_world, ALL_SPACES),
      TEST(cone_and_line_of_sight_can_each_be_switched_off, EVERYWHERE),
      TEST(lose_range_keeps_only_a_target_that_is_already_seen, EXACTLY),
      TEST(a_lose_range_below_the_range_does_nothing, EXACTLY),
      TEST(notice_radius_ignores_the_cone_but_not_walls_or_range, EXACTLY),
      TEST(aggro_radius_ignores_all_three_gates_but_not_hiding, EXACTLY),
      TEST(a_facing_may_have_any_length_and_zero_keeps_the_last, EVERYWHERE),
      TEST(an_actor_that_never_had_a_facing_faces_along_x, ALL_SPACES),
      TEST(in_3d_the_eye_is_at_1_6_and_looks_at_mid_height, IN_3D | MOVED | TURNED | PIXELS),
      TEST(flat_measures_range_and_cone_on_the_ground, IN_3D | MOVED | TURNED),
      TEST(a_cone_can_point_up, IN_3D | MOVED | TURNED),
      TEST(the_eye_offset_turns_with_the_actor, EVERYWHERE),
      TEST(a_sensor_can_override_the_blocking_layers_of_the_world, EVERYWHERE),
      TEST(a_sensor_watches_only_its_target_layers, EXACTLY),
      TEST(a_sensor_watches_only_its_attitudes, EXACTLY),
      TEST(a_sensor_with_a_named_target_watches_nobody_else_even_once_it_is_gone, EXACTLY),
      TEST(hidden_and_imperceptible_targets_and_a_disabled_sensor_lose_sight_at_once, EXACTLY),
      TEST(a_sensor_needs_as_many_sight_points_as_it_says, EVERYWHERE),
      TEST(each_sight_point_passes_all_three_gates_by_itself, EVERYWHERE),
      TEST(a_sight_point_turns_with_its_actor_and_is_seen_however_far_it_reaches, EVERYWHERE),
      TEST(a_target_is_lost_only_when_every_sensor_loses_it, EVERYWHERE),
      TEST(a_remote_sensor_looks_from_its_mount_for_its_owner, EVERYWHERE),
      TEST(sensors_are_listed_oldest_first_and_go_with_their_owner, IN_2D),
      TEST(results_hold_between_the_looks_of_an_interval, ALL_SPACES),
      TEST(sensors_are_spread_over_their_interval, IN_2D),
      TEST(a_changed_sensor_looks_in_the_next_step_whatever_its_interval, IN_2D),
      TEST(a_step_of_no_time_looks_except_on_an_interval, IN_2D),
      TEST(a_report_gives_the_position_only_while_the_target_is_visible, EVERYWHERE),
      TEST(a_noise_is_not_a_sighting_in_a_report, IN_2D),
      TEST(a_report_on_a_target_that_is_gone_is_all_zero, IN_2D),
      TEST(a_long_look_stays_exact_beside_a_very_short_one, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
