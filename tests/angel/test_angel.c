// Stalking and staring.
#include "stage.h"

// How far its body reaches to the left of a line from the origin through a point.
static double shown_left_of(double x, double y) {
  point p = angel_place();
  return BODY + (x * p.y - y * p.x) / hypot(x, y);
}

static void assert_sliver(double shown) {
  if (shown <= 0 || shown > SLIVER + slack() / place.scale) fail_msg("%g of it shows", shown);
}

static void add_ground(void) { navmesh = add_floor(-20, -20, 20, 20, BODY); }

static void it_freezes_in_the_very_step_that_finds_it_and_moves_in_the_next_that_does_not(void) {
  add_ground();
  add_watcher(0, 0);
  add_angel(15, 1);
  assert_frozen_for(30);
  for (int i = 0; i < 10; i++) {
    face(player, -1, 0);
    double before = angel_place().x;
    run_ticks(3);
    assert_true(is_in("stalking"));
    assert_true(angel_place().x < before - 5 * TICK);
    face(player, 1, 0);
    assert_frozen_for(1);
    assert_true(is_in("staring"));
  }
}

// A camera that is away for a single step gives it that step.
static void it_gains_ground_in_a_blink(void) {
  add_ground();
  add_wall(6, -2, 7, 0.2);
  add_watcher(0, 0);
  add_angel(15, 3);
  for (int i = 0; i < 20; i++) {
    SET_VIEW(view, enabled, true);
    assert_frozen_for(5);
    SET_VIEW(view, enabled, false);
    tick();
  }
  assert_near(distance_between(position_of(angel), at(15, 3)), 20 * 5 * TICK, 0.02);
}

static void it_strikes_from_behind_and_never_to_the_face(void) {
  add_ground();
  add_watcher(0, 0);
  add_angel(-10, 0);
  assert_near(ticks_until(LURK_EVENT_HIT, 200) * TICK, (10 - 1.5) / 5, 0.1);
  assert_true(is_in("stalking"));
  assert_near(ticks_until(LURK_EVENT_HIT, 200) * TICK, 1, 2 * TICK);
  face(player, -1, 0);
  assert_frozen_for(200);
  face(player, 1, 0);
  assert_int_equal(ticks_until(LURK_EVENT_HIT, 200), 1);
}

static void a_glance_cancels_its_wind_up(void) {
  SET_KIND(attack, windup, 0.5F);
  add_watcher(0, 0);
  add_angel(-1.2, 0);
  assert_int_equal(ticks_until(LURK_EVENT_WINDUP, 5), 1);
  run_ticks(29);
  face(player, -1, 0);
  assert_frozen_for(1);
  assert_int_equal(count_events(LURK_EVENT_MISS), 1);
  face(player, 1, 0);
  assert_int_equal(ticks_until(LURK_EVENT_HIT, 100), 31);
}

static void it_waits_at_a_corner_with_a_sliver_showing_at_any_speed(void) {
  const double strides[] = {0.004, 0.08, 0.7, 3, 1000};
  for (uint32_t i = 0; i < COUNT(strides); i++) {
    restart();
    add_ground();
    add_wall(5, -21, 6, 0);
    add_watcher(0, 0);
    add_angel(8, -3);
    for (int k = 0; k < 2000 && !is_in("staring"); k++) step(strides[i] / 5);
    assert_true(is_in("staring"));
    assert_sliver(shown_left_of(1, 0));
  }
}

// Its prey is across the beam from a slit, along y = 0, that is 1 mm wide.
static void check_gap(double seconds, bool has_navmesh, bool host_moves) {
  restart();
  if (has_navmesh) add_ground();
  add_wall(4.9, -21, 5, -0.0005);
  add_wall(4.9, 0.0005, 5, 21);
  add_watcher(0, 0);
  SET_ACTOR(player, team, LURK_NO_TEAM);
  add_actor(10, 15, PLAYERS);
  SET_KIND(movement, host_moves, host_moves);
  add_angel(10, -15);
  for (int i = 0; i < 240; i++) {
    step(seconds);
    if (host_moves) follow_intent(angel, seconds);
  }
  assert_true(is_in("staring"));
  assert_sliver(shown_left_of(5, -0.0005));
}

static void it_never_jumps_a_watched_gap(void) {
  const double steps[] = {TICK, 0.17, 0.9, 7, 1e6};
  for (uint32_t i = 0; i < COUNT(steps); i++)
    for (int way = 0; way < 4; way++) check_gap(steps[i], way & 1, way & 2);
}

static void it_stops_at_the_edge_of_the_fog_and_moves_beyond_it(void) {
  add_ground();
  add_watcher(0, 0);
  SET_VIEW(view, far_distance, 8 * place.scale);
  SET_VIEW(view, eye_height, place.scale);
  add_angel(18, 0);
  assert_near(ticks_until_in("staring", 200) * TICK, (10 - BODY) / 5, 0.1);
  assert_sliver(8 + BODY - angel_place().x);
  assert_frozen_for(400);
}

static void it_freezes_half_way_along_a_link(void) {
  add_ground();
  lurk_solid_def glass = wall_def(8, -21, 12, 21);
  glass.blocks = LURK_BLOCKS_MOVEMENT;
  add_solid(glass);
  add_link(link_def(at(13, 0), at(7, 0)));
  add_watcher(0, 0);
  SET_VIEW(view, far_distance, 9);
  SET_VIEW(view, eye_height, 1);
  add_angel(15, 0);
  ticks_until_in("staring", 200);
  assert_true(intent_of(angel).link != LURK_NONE);
  assert_sliver(9 + BODY - angel_place().x);
  assert_frozen_for(60);
  face(player, -1, 0);
  assert_true(ticks_until(LURK_EVENT_HIT, 200) > 0);
}

static void it_freezes_behind_the_door_that_it_opens(void) {
  add_ground();
  add_divider(-21, -1);
  add_divider(1, 21);
  lurk_id door = add_door(-1, 1);
  add_watcher(-6, 0);
  SET_KIND(movement, opens, DOOR_LAYER);
  add_angel(8, 0);
  for (int i = 0; i < 10; i++) step(2);
  assert_true(!is_enabled(door) && is_in("staring"));
  assert_near(angel_place().x, 0.25 + BODY, 0.05);
}

static void it_follows_moving_prey_along_a_thin_wall_that_is_watched(void) {
  add_ground();
  add_wall(5, -12, 5.01, 12);
  add_watcher(0, 0);
  SET_VIEW(view, margin, 40);
  SET_ACTOR(player, team, LURK_NO_TEAM);
  lurk_id prey = add_actor(5.42, 0, PLAYERS);
  add_angel(5.42, -10);
  go_to(prey, at(5.42, 10));
  assert_in_range(ticks_until(LURK_EVENT_HIT, 400), 200, 260);
}

// The ground rises 4 m to a ridge, where the top of a wall no longer hides it, and falls again.
static void it_stops_where_a_rise_in_the_ground_lifts_it_into_view(void) {
  lurk_navmesh_def ground = lurk_default_navmesh(world);
  ground.vertices = (lurk_vec3[]){at(8, -10),         at(12, -10), at_height(12, 0, 4),
                                  at_height(8, 0, 4), at(12, 10),  at(8, 10)};
  ground.indices = (uint32_t[]){0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
  ground.vertex_count = 6;
  ground.index_count = 12;
  ground.polygon_count = 4;
  assert_ok(lurk_add_navmesh(world, &ground, &navmesh));
  add_wall(5, -20, 6, 20);
  add_watcher(0, 0);
  SET_ACTOR(player, team, LURK_NO_TEAM);
  add_actor(10, 9.9, PLAYERS);
  add_angel(10, -10);
  for (int i = 0; i < 10; i++) step(100);
  assert_true(is_in("staring") && angel_place().y < 0);
  // How far the ball that is the top of its body stands above the plane over the wall.
  double slope = (3 - EYE) / 5, rise = angel_place().z + 1.8 - BODY - (EYE + 10 * slope);
  assert_sliver(BODY + rise / hypot(1, slope));
}

static void a_wary_angel_freezes_wherever_the_camera_points(void) {
  add_ground();
  add_wall(5, -21, 6, 0);
  add_watcher(0, 0);
  face(player, -1, 0);
  SET_KIND(angel, wary, true);
  add_angel(8, -5);
  ticks_until_in("staring", 200);
  assert_false(is_watched(angel));
  assert_sliver(shown_left_of(1, 0));
  assert_frozen_for(200);
  SET_VIEW(view, enabled, false);
  assert_true(ticks_until(LURK_EVENT_HIT, 200) > 0);
}

static void orders_from_the_game_do_not_move_it_while_watched(void) {
  add_ground();
  add_watcher(0, 0);
  add_angel(10, 0);
  for (int i = 0; i < 5; i++) {
    go_to(angel, at(10, 5));
    assert_ok(lurk_look_at(world, angel, at(10, -5)));
    assert_frozen_for(2);
  }
}

static lurk_id assemble(const char *const *states, uint32_t count) {
  lurk_id kind;
  assert_ok(lurk_add_stock_kind(world, "statue", "enemy", &kind));
  for (uint32_t i = 0; i < count; i++) {
    lurk_state_def def;
    assert_true(lurk_find_stock_state(states[i], &def));
    assert_ok(lurk_add_state(lurk_get_chart(world, kind), states[i], &def));
  }
  lurk_enemy_def enemy = lurk_default_enemy(world);
  enemy.knows_prey = true;
  assert_ok(lurk_set_settings(world, kind, &enemy));
  return kind;
}

static void stalking_keeps_the_guarantee_with_no_rules_at_all(void) {
  add_ground();
  add_watcher(0, 0);
  spawn_kind(assemble((const char *[]){"stalking"}, 1), 1.2, 0);
  assert_frozen_for(30);
  face(player, -1, 0);
  assert_int_equal(ticks_until(LURK_EVENT_WINDUP, 5), 1);
}

static void any_stock_kind_can_have_a_rule_about_being_watched(void) {
  add_ground();
  add_watcher(0, 0);
  face(player, -1, 0);
  lurk_id kind = assemble((const char *[]){"idle", "retreat"}, 2);
  assert_ok(lurk_add_rule(lurk_get_chart(world, kind), "idle", "retreat", "watched", 0, NULL));
  spawn_kind(kind, 10, 0);
  run_ticks(100);
  assert_true(is_in("idle"));
  face(player, 1, 0);
  assert_int_equal(ticks_until_in("retreat", 5), 1);
}

static void the_path_that_it_keeps_ready_is_not_left_to_another_state(void) {
  add_ground();
  add_watcher(0, 0);
  lurk_id kind = assemble((const char *[]){"staring"}, 1);
  lurk_state_def nothing = lurk_default_state();
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "resting", &nothing));
  assert_ok(
      lurk_add_rule(lurk_get_chart(world, kind), "staring", "resting", "time > 0.1", 0, NULL));
  spawn_kind(kind, 10, 0);
  assert_frozen_for(30);
  assert_true(is_in("resting") && !is_going(angel));
}

static void it_can_be_killed_while_it_stares(void) {
  add_watcher(0, 0);
  add_angel(5, 0);
  tick();
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = angel;
  blow.amount = 60;
  assert_ok(lurk_deal_damage(world, &blow));
  assert_frozen_for(5);
  assert_ok(lurk_deal_damage(world, &blow));
  assert_int_equal(ticks_until_in("dead", 5), 1);
  face(player, -1, 0);
  assert_frozen_for(100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(it_freezes_in_the_very_step_that_finds_it_and_moves_in_the_next_that_does_not,
           EVERYWHERE | PIXELS),
      TEST(it_gains_ground_in_a_blink, ALL_SPACES),
      TEST(it_strikes_from_behind_and_never_to_the_face, ALL_SPACES | TURNED | PIXELS),
      TEST(a_glance_cancels_its_wind_up, ALL_SPACES),
      TEST(it_waits_at_a_corner_with_a_sliver_showing_at_any_speed, ALL_SPACES | TURNED | PIXELS),
      TEST(it_never_jumps_a_watched_gap, ALL_SPACES | TURNED),
      TEST(it_stops_at_the_edge_of_the_fog_and_moves_beyond_it, ALL_SPACES | TURNED | PIXELS),
      TEST(it_freezes_half_way_along_a_link, ALL_SPACES),
      TEST(it_freezes_behind_the_door_that_it_opens, ALL_SPACES),
      TEST(it_follows_moving_prey_along_a_thin_wall_that_is_watched, ALL_SPACES),
      TEST(it_stops_where_a_rise_in_the_ground_lifts_it_into_view, IN_3D | TURNED),
      TEST(a_wary_angel_freezes_wherever_the_camera_points, ALL_SPACES | TURNED),
      TEST(orders_from_the_game_do_not_move_it_while_watched, ALL_SPACES),
      TEST(stalking_keeps_the_guarantee_with_no_rules_at_all, ALL_SPACES),
      TEST(any_stock_kind_can_have_a_rule_about_being_watched, ALL_SPACES),
      TEST(the_path_that_it_keeps_ready_is_not_left_to_another_state, IN_2D),
      TEST(it_can_be_killed_while_it_stares, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
