// The stock kind "guard".
#include "arena.h"

static void stage_sharp(double player_x, double player_y) {
  open_arena("guard");
  sharpen_senses(kind);
  enter_arena(player_x, player_y);
}

static void check_alert(void) {
  stage("guard", 8, 3);
  await_event(LURK_EVENT_AWARENESS, 1);
  assert_int_equal(told.last[LURK_EVENT_AWARENESS].level, LURK_AWARENESS_SUSPICIOUS);
  assert_story("alert");
  play(1 - TICK);
  assert_state("alert");
  assert_at(position_of(guard), at(0, 0));
  assert_near(degrees_off(8, 3), 0, 1);
  await("chase", TICK);
  await_event(LURK_EVENT_HIT, 5);
  assert_story("alert chase attack");
}

static void a_guard_stares_for_a_second_and_then_chases_and_attacks(void) {
  with_quirks(ALL_QUIRKS, check_alert);
}

static void check_glimpse(void) {
  stage("guard", 8, 3);
  await("alert", 1);
  vanish();
  await("investigate", 1.1);
  await("search", 5);
  assert_within(metres_to(at(8, 3)), 0, 1);
  await("idle", 5.5);
  assert_story("alert investigate search idle");
}

static void a_glimpse_is_investigated(void) { with_quirks(ALL_QUIRKS, check_glimpse); }

static void check_search(void) {
  open_arena("guard");
  assert_ok(lurk_remove_settings(world, kind, LURK_DEF_SEARCH));
  TUNE(kind, sight, memory, 0.5F);
  enter_arena(11, 2);
  await("chase", 2);
  vanish();
  while (metres_to(at(11, 2)) > 1 && lurk_get_time(world) < 10) play_tick();
  assert_false(knows(guard, player));
  assert_at(focus_of(guard).position, at(11, 2));
  double reached = lurk_get_time(world), farthest = 0;
  while (strcmp(state_of(guard), "idle") != 0 && lurk_get_time(world) < 20) {
    farthest = fmax(farthest, metres_to(at(11, 2)));
    play_tick();
  }
  assert_within(lurk_get_time(world) - reached, 5, 5.5);
  assert_within(farthest, 1.01, 3.01);
  play(10);
  assert_near(metres_to(at(0, 0)), 0, 0.05);
  assert_near(degrees_off(1, 0), 0, 1);
  assert_true(brain_of(guard).asleep);
}

static void a_guard_searches_for_five_seconds_and_goes_back_to_its_post(void) {
  with_quirks(ALL_QUIRKS, check_search);
}

static void a_guard_does_not_chase_what_it_cannot_see(void) {
  for (int i = 0; i < 2; i++) {
    restart();
    open_arena(i ? "guard" : "melee");
    TUNE(kind, actor, speed, 0.5F * place.scale);
    enter_arena(5, 0);
    play(1);
    move_to(player, at(50, 50));
    for (int ticks = 1; ticks <= 240; ticks++) {
      play_tick();
      assert_at(focus_of(guard).position, at(5, 0));
      if (is_going(guard) && knows(guard, player)) assert_at(intent_of(guard).goal, at(5, 0));
    }
    assert_near(told.time[LURK_EVENT_FORGOTTEN], 4, TICK + 1e-9);
  }
}

static void a_searching_guard_gives_chase_with_no_second_alert(void) {
  stage("guard", 8, 0);
  await("chase", 2);
  vanish();
  await("search", 5);
  SET_ACTOR(player, position, at(11, 0));
  await("chase", TICK);
}

static void check_noise(void) {
  stage_sharp(500, 500);
  play(1);
  make_noise(LURK_NONE, at(-6, 2), 10 * place.scale);
  await("investigate", 1.1);
  play(0.5);
  make_noise(player, at_height(-6, -4, navmesh ? 1.2 : 0), 15 * place.scale);
  await("search", 6);
  assert_within(metres_to(at(-6, -4)), 0, 1);
  await("idle", 5.5);
}

static void a_guard_investigates_the_latest_noise(void) { with_quirks(ALL_QUIRKS, check_noise); }

static void check_din(void) {
  stage("guard", 500, 500);
  for (int i = 0; i < 600; i++) {
    make_noise(LURK_NONE, at(5, 0.1 * (i % 2)), 10 * place.scale);
    play_tick();
  }
  assert_story("investigate");
  assert_int_equal(told.count[LURK_EVENT_ARRIVED], 1);
  await("search", 1);
}

static void a_noise_that_goes_on_holds_a_guards_attention(void) {
  with_quirks(ALL_QUIRKS, check_din);
}

static void a_guard_that_cannot_walk_turns_to_a_noise_and_then_back(void) {
  open_arena("guard");
  sharpen_senses(kind);
  TUNE(kind, actor, speed, 0);
  enter_arena(500, 500);
  make_noise(LURK_NONE, at(0, 5), 10 * place.scale);
  play(0.25);
  assert_near(degrees_off(0, 1), 0, 1);
  await("idle", 6);
  play(0.1);
  assert_near(degrees_off(1, 0), 0, 1);
}

static void check_squad(void) {
  stage("guard", 500, 500);
  lurk_id squad[8];
  for (int i = 0; i < 8; i++) squad[i] = spawn(kind, at(i % 2 + 1, i - 4), GUARDS);
  make_noise(LURK_NONE, at(9, 0), 20 * place.scale);
  play(1);
  for (int i = 0; i < 8; i++) assert_string_equal(state_of(squad[i]), "investigate");
  play(24);
  for (int i = 0; i < 8; i++) {
    assert_string_equal(state_of(squad[i]), "idle");
    assert_near(distance_between(position_of(squad[i]), at(i % 2 + 1, i - 4)), 0,
                BODY * place.scale);
  }
}

static void a_squad_that_searches_one_spot_all_go_back_to_their_posts(void) {
  with_quirks(GLANCES | TURNS_SLOWLY, check_squad);
}

static void a_guard_ignores_friends_and_their_noise(void) {
  stage("guard", 4, 0);
  SET_ACTOR(player, team, GUARDS);
  play(1);
  move_to(player, at(-4, 0));
  make_noise(player, at(-4, 0), 10 * place.scale);
  play(2);
  assert_story("");
}

static void check_unreachable(void) {
  stage_sharp(500, 500);
  add_wall(3, -31, 4, 31);
  make_noise(player, at(8, 0), 15 * place.scale);
  await("search", 5);
  await("idle", 6);
  assert_in_range(told.count[LURK_EVENT_BLOCKED], 1, 6);
}

static void a_guard_gives_up_on_a_place_that_it_cannot_reach(void) {
  with_quirks(ALL_QUIRKS, check_unreachable);
}

static void check_retreat(void) {
  stage("guard", 1.5, 0);
  await("attack", 2);
  wound(guard, player, 75);
  await("hurt", TICK);
  await("attack", 0.3);
  wound(guard, player, 1);
  await("retreat", 0.35);
  assert_ok(lurk_heal(world, guard, 100));
  play(3 - TICK);
  assert_state("retreat");
  assert_true(metres_to(at(1.5, 0)) > 5);
  play(0.5);
  assert_string_not_equal(state_of(guard), "retreat");
}

static void a_guard_under_a_quarter_health_retreats_for_three_seconds(void) {
  with_quirks(ALL_QUIRKS, check_retreat);
}

static void check_cornered(void) {
  stage("guard", 2, 0);
  add_wall(-2, -9, -1, 9);
  wound(guard, player, 90);
  await("retreat", 0.35);
  play(2.9);
  assert_true(metres_to(at(2, 0)) > 6);
}

static void a_guard_with_its_back_to_a_wall_retreats_along_it(void) {
  with_quirks(ALL_QUIRKS, check_cornered);
}

static void check_weak(void) {
  stage("guard", 3, 0);
  wound(guard, player, 90);
  play(30);
  assert_int_equal(told.count[LURK_EVENT_WINDUP], 0);
  assert_in_range(told.count[LURK_EVENT_STATE], 2, 12);
  vanish();
  play(30);
  assert_state("idle");
  assert_near(metres_to(at(0, 0)), 0, 0.05);
}

static void a_weak_guard_keeps_out_of_the_fight_until_it_is_safe(void) {
  with_quirks(ALL_QUIRKS, check_weak);
}

static void check_sniper(void) {
  stage("guard", -20, 0);
  play(1);
  wound(guard, player, 5);
  await("hurt", TICK);
  await_event(LURK_EVENT_HIT, 12);
}

static void a_guard_goes_after_a_shot_from_beyond_its_sight(void) {
  with_quirks(ALL_QUIRKS, check_sniper);
}

static void a_guard_that_is_bumped_from_behind_turns_and_fights(void) {
  stage("guard", -0.7, 0);
  give_touch(guard);
  await_event(LURK_EVENT_HIT, 3);
}

static void check_flicker(void) {
  stage("guard", 11, 0);
  SET_ACTOR(guard, speed, 0.1F * place.scale);
  for (int i = 0; i < 600; i++) {
    SET_ACTOR(player, hidden, i % 6 >= 3);
    play_tick();
  }
  assert_in_range(told.count[LURK_EVENT_STATE], 2, 6);
}

static void a_target_that_flickers_behind_railings_is_one_chase(void) {
  with_quirks(GLANCES, check_flicker);
}

static const double corners[3][2] = {{4, 0}, {4, 4}, {0, 4}};

static void set_route(void) {
  lurk_vec3 route[COUNT(corners)];
  for (uint32_t i = 0; i < COUNT(corners); i++) route[i] = at(corners[i][0], corners[i][1]);
  assert_ok(lurk_set_patrol(world, guard, route, COUNT(route)));
}

static void expect_visits(const char *order) {
  for (; *order; order++) {
    await_event(LURK_EVENT_ARRIVED, 8);
    assert_near(metres_to(at(corners[*order - '0'][0], corners[*order - '0'][1])), 0, BODY);
  }
}

static void check_orders(void) {
  stage("guard", 500, 500);
  set_route();
  expect_visits("01201");
  assert_state("patrol");
  TUNE(kind, enemy, back_and_forth, true);
  expect_visits("210121");
  assert_ok(lurk_set_patrol(world, guard, NULL, 0));
  await("idle", TICK);
}

static void a_patrol_loops_or_goes_back_and_forth(void) { with_quirks(ALL_QUIRKS, check_orders); }

static double seconds_standing(void) {
  lurk_vec3 stand = position_of(guard);
  double from = lurk_get_time(world);
  while (!is_going(guard) && lurk_get_time(world) < from + 10) play_tick();
  assert_near(metres_to(stand), 0, 0.1);
  return lurk_get_time(world) - from;
}

static void check_waits(void) {
  open_arena("guard");
  TUNE(kind, enemy, wait, 1);
  enter_arena(500, 500);
  set_route();
  assert_ok(lurk_set_patrol_point(world, guard, 1,
                                  (lurk_patrol_point){at(4, 4), towards(3, -3, 0), 2.5F}));
  expect_visits("0");
  assert_within(seconds_standing(), 1, 1 + 2 * TICK);
  expect_visits("1");
  play(2);
  assert_near(degrees_off(1, -1), 0, 1);
  assert_within(seconds_standing(), 0.5, 0.5 + 2 * TICK);
}

static void each_patrol_point_can_have_its_own_wait_and_look(void) {
  with_quirks(ALL_QUIRKS, check_waits);
}

static void a_route_of_one_point_is_a_post(void) {
  stage("guard", 500, 500);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(3, 0)}, 1));
  play(10);
  assert_near(metres_to(at(3, 0)), 0, BODY);
  assert_int_equal(told.count[LURK_EVENT_ARRIVED], 1);
}

static void a_patrol_skips_a_point_that_it_cannot_reach(void) {
  stage("guard", 500, 500);
  add_wall(2.5, 2.5, 5.5, 5.5);
  set_route();
  expect_visits("0202");
}

static void a_guard_takes_up_its_patrol_where_it_left_off(void) {
  stage("guard", 500, 500);
  set_route();
  expect_visits("0");
  play(0.2);
  make_noise(LURK_NONE, at(8, 0), 10 * place.scale);
  await("search", 6);
  await("patrol", 6);
  expect_visits("12");
}

static double metres_in_a_second(void) {
  lurk_vec3 from = position_of(guard);
  play(1);
  return metres_to(from);
}

static void a_guard_is_slow_only_while_it_is_calm(void) {
  open_arena("guard");
  TUNE(kind, enemy, calm_pace, 0.25F);
  enter_arena(500, 500);
  set_route();
  double speed = actor_def(guard).speed / place.scale;
  play(0.1);
  assert_near(metres_in_a_second(), speed / 4, 0.01);
  TUNE(kind, enemy, calm_pace, 0.5F);
  assert_near(metres_in_a_second(), speed / 2, 0.01);
  move_to(player, at(12, 0));
  await("chase", 2);
  assert_near(metres_in_a_second(), speed, 0.01);
}

static void footsteps_keep_up_a_chase_that_sight_has_lost(void) {
  stage("guard", 10, 0);
  await("chase", 2);
  SET_ACTOR(player, hidden, true);
  clear_tally();
  for (int i = 0; i < 6; i++) {
    make_noise(player, at(10, i), 20 * place.scale);
    play(0.3);
  }
  assert_story("");
  assert_near(await("investigate", 1), 0.5 - 0.3, 2 * TICK);
}

static void one_that_knows_its_prey_gives_that_as_its_reason(void) {
  stage("guard", -10, 0);
  TUNE(kind, enemy, knows_prey, true);
  await("alert", 1);
  assert_string_equal(told.last[LURK_EVENT_STATE].reason, "knows where its prey is");
}

static void a_guard_that_the_game_turns_keeps_its_facing_at_its_post(void) {
  stage("guard", 500, 500);
  SET_MOVEMENT(guard, turn_rate, 0);
  play(0.5);
  make_noise(LURK_NONE, at(0, 4), 10 * place.scale);
  await("investigate", 2 * TICK);
  face(guard, -1, 0);
  await("idle", 15);
  play(6);
  assert_true(metres_to(at(0, 0)) < BODY);
  assert_near(degrees_off(-1, 0), 0, 1e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(footsteps_keep_up_a_chase_that_sight_has_lost, ALL_SPACES),
      FIGHT(one_that_knows_its_prey_gives_that_as_its_reason, IN_2D),
      FIGHT(a_guard_stares_for_a_second_and_then_chases_and_attacks, ALL_SPACES | PIXELS),
      FIGHT(a_glimpse_is_investigated, ALL_SPACES | PIXELS),
      FIGHT(a_guard_searches_for_five_seconds_and_goes_back_to_its_post, ALL_SPACES | PIXELS),
      FIGHT(a_guard_does_not_chase_what_it_cannot_see, ALL_SPACES | PIXELS),
      FIGHT(a_searching_guard_gives_chase_with_no_second_alert, ALL_SPACES | PIXELS),
      FIGHT(a_guard_investigates_the_latest_noise, ALL_SPACES | PIXELS),
      FIGHT(a_noise_that_goes_on_holds_a_guards_attention, ALL_SPACES | PIXELS),
      FIGHT(a_guard_that_cannot_walk_turns_to_a_noise_and_then_back, ALL_SPACES | PIXELS),
      FIGHT(a_squad_that_searches_one_spot_all_go_back_to_their_posts, ALL_SPACES | PIXELS),
      FIGHT(a_guard_ignores_friends_and_their_noise, ALL_SPACES | PIXELS),
      FIGHT(a_guard_gives_up_on_a_place_that_it_cannot_reach, ALL_SPACES | PIXELS),
      FIGHT(a_guard_under_a_quarter_health_retreats_for_three_seconds, ALL_SPACES | PIXELS),
      FIGHT(a_guard_with_its_back_to_a_wall_retreats_along_it, ALL_SPACES | PIXELS),
      FIGHT(a_weak_guard_keeps_out_of_the_fight_until_it_is_safe, ALL_SPACES | PIXELS),
      FIGHT(a_guard_goes_after_a_shot_from_beyond_its_sight, ALL_SPACES | PIXELS),
      FIGHT(a_guard_that_is_bumped_from_behind_turns_and_fights, ALL_SPACES | PIXELS),
      FIGHT(a_target_that_flickers_behind_railings_is_one_chase, ALL_SPACES | PIXELS),
      FIGHT(a_patrol_loops_or_goes_back_and_forth, ALL_SPACES | PIXELS),
      FIGHT(each_patrol_point_can_have_its_own_wait_and_look, ALL_SPACES | PIXELS),
      FIGHT(a_route_of_one_point_is_a_post, ALL_SPACES | PIXELS),
      FIGHT(a_patrol_skips_a_point_that_it_cannot_reach, ALL_SPACES | PIXELS),
      FIGHT(a_guard_takes_up_its_patrol_where_it_left_off, ALL_SPACES | PIXELS),
      FIGHT(a_guard_is_slow_only_while_it_is_calm, ALL_SPACES | PIXELS),
      FIGHT(a_guard_that_the_game_turns_keeps_its_facing_at_its_post, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
