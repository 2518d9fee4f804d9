// Following a path, whether Lurk moves the actor or the game does.
#include "plane.h"

// A thin wall stands between the guard and its goal, and the short way is round (0, 3).
static double set_out_round_the_wall(void) {
  add_yard();
  add_wall(0, -11, 0, 3);
  go_to(guard, at(5, 0));
  return way_round((spot){-5, 0}, (spot){0, 3}, (spot){5, 0}, BODY);
}

static void keep_off_the_wall(void) {
  assert_at_least(point_to_box(position_of(guard), 0, -11, 0, 3), BODY - rounding());
}

static void a_walk_takes_its_length_over_its_speed_in_steps_of_any_length(void) {
  static const double steps[] = {TICK, 0.3, 2, 1000};
  for (uint32_t i = 0; i < COUNT(steps); i++) {
    restart();
    double seconds = set_out_round_the_wall() / 3;
    assert_string_equal(walk_with(guard, steps[i], keep_off_the_wall), "arrived");
    assert_between(lurk_get_time(world), seconds - rounding(), seconds + steps[i] + 2 * leeway());
    assert_at(position_of(guard), at(5, 0));
    assert_false(is_going(guard));
  }
}

static void the_path_and_the_intent_show_what_is_left_of_the_walk(void) {
  double length = set_out_round_the_wall();
  step(1);
  lurk_path path = path_of(guard);
  assert_int_equal(path.outcome, LURK_PATH_COMPLETE);
  assert_as_short_as(path, length - 3);
  assert_at(path.points[0], position_of(guard));
  assert_at(end_of(path), at(5, 0));
  lurk_intent intent = intent_of(guard);
  assert_int_equal(intent.progress, LURK_PROGRESS_WALKING);
  assert_at(intent.next, path.points[1]);
  assert_near(distance_between(intent.velocity, lurk_xy(0, 0)) / place.scale, 3, rounding());
  step(100);
  tick();
  assert_int_equal(path_of(guard).outcome, LURK_PATH_NONE);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_ARRIVED);
  assert_at(intent_of(guard).velocity, lurk_xy(0, 0));
  move_to(guard, at(5, 1));
  tick();
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_IDLE);
}

static void a_goal_in_plain_reach_needs_no_planning(void) {
  lurk_world_def def = world_def();
  def.path_budget = 1;
  restart_with(&def);
  add_yard();
  add_divider(1, 5);
  go_to(guard, at(5, 0));
  step(1);
  assert_at(position_of(guard), at(-2, 0));
}

static void an_order_to_stay_put_arrives_at_once(void) {
  add_yard();
  go_to(guard, position_of(guard));
  tick();
  assert_events(guard, LURK_NONE, "arrived");
  assert_at(position_of(guard), at(-5, 0));
}

static void the_arrival_distance_is_measured_along_the_walk_and_not_through_a_wall(void) {
  set_out_round_the_wall();
  move_to(guard, at(-0.5, -5));
  assert_ok(lurk_go_to(world, guard, at(0.5, -5), 2 * place.scale));
  assert_string_equal(walk(guard), "arrived");
  spot p = on_plan(position_of(guard));
  assert_at_least(p.x, 0);
  assert_near(apart(p, (spot){0.5, -5}), 2, leeway());
}

static void a_goal_behind_a_wall_is_not_reached_by_standing_near_it(void) {
  add_yard();
  add_wall(0, -11, 0, 11);
  assert_ok(lurk_go_to(world, guard, at(0.5, 0), 2 * place.scale));
  assert_string_equal(walk(guard), "blocked");
  assert_close_to(position_of(guard), -BODY, 0);
}

static void a_goal_too_near_a_wall_is_reached_once_the_body_covers_it(void) {
  add_yard();
  add_divider(-3, 3);
  go_to(guard, at(0.375, 0));
  assert_string_equal(walk(guard), "arrived");
  assert_between(apart(on_plan(position_of(guard)), (spot){0.375, 0}), 0, BODY + rounding());
  go_to(guard, at(0.125, 0));
  assert_string_equal(walk(guard), "blocked");
}

static void blocked_is_reported_again_only_for_a_goal_more_than_a_radius_away(void) {
  add_yard();
  add_divider(-11, 11);
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "blocked");
  go_to(guard, at(5, 0.25));
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 60), 0);
  assert_true(is_going(guard));
  go_to(guard, at(5, 2));
  assert_string_equal(walk(guard), "blocked");
  assert_close_to(position_of(guard), -0.25 - BODY, 2);
}

static void an_actor_with_no_ground_is_blocked_until_it_has_some(void) {
  add_yard();
  add_wall(-8, -4, -5.25, 4);
  lurk_id fence = add_wall(-4.75, -4, -4.75, 4);
  go_to(guard, at(5, 0));
  assert_string_equal(walk(guard), "blocked");
  assert_at(position_of(guard), at(-5, 0));
  assert_ok(lurk_remove_solid(world, fence));
  assert_string_equal(walk(guard), "arrived");
}

static void an_actor_that_a_crate_lands_on_walks_out_by_the_nearest_side(void) {
  add_yard();
  add_wall(-8, -3, -2, 2);
  go_to(guard, at(5, 0));
  step(0.5);
  assert_close_to(position_of(guard), -5, 1.5);
  assert_string_equal(walk(guard), "arrived");
}

static double bearing_of(lurk_vec3 direction) {
  spot heading = heading_on_plan(direction);
  return atan2(heading.y, heading.x) * 180 / PI;
}

static void an_actor_turns_at_its_rate_and_slows_while_it_faces_away(void) {
  add_yard();
  SET_MOVEMENT(guard, turn_rate, 60);
  go_to(guard, at(-8, 3));
  for (int i = 1; i <= 10; i++) {
    step(0.1);
    assert_near(bearing_of(actor_def(guard).facing), 6 * i, 0.05);
  }
  assert_between(apart(on_plan(position_of(guard)), (spot){-5, 0}), 0, 1.5);
  assert_string_equal(walk(guard), "arrived");
}

static void a_slow_turner_keeps_off_walls_and_never_circles_its_goal(void) {
  set_out_round_the_wall();
  SET_MOVEMENT(guard, turn_rate, 20);
  assert_string_equal(walk_with(guard, 0.1, keep_off_the_wall), "arrived");
  go_to(guard, at(4.75, 0));
  assert_string_equal(walk_with(guard, 0.1, NULL), "arrived");
}

static void with_no_turn_rate_the_facing_is_left_alone(void) {
  double length = set_out_round_the_wall();
  face(guard, -1, -1);
  SET_MOVEMENT(guard, turn_rate, 0);
  step(length / 3 + 0.1);
  assert_events(guard, LURK_NONE, "arrived");
  assert_near(bearing_of(actor_def(guard).facing), -135, 0.01);
}

static void lurk_never_writes_the_pose_of_an_actor_that_the_game_moves(void) {
  add_yard();
  SET_MOVEMENT(guard, host_moves, true);
  go_to(guard, at(-5, 4));
  step(0.5);
  assert_at(position_of(guard), at(-5, 0));
  assert_near(bearing_of(actor_def(guard).facing), 0, 0.01);
  assert_at(intent_of(guard).velocity, towards(0, 3, 0));
  assert_near(bearing_of(intent_of(guard).facing), 90, 0.01);
  move_to(guard, at(-5, 3));
  step(0.5);
  assert_at(intent_of(guard).velocity, towards(0, 2, 0));
  assert_int_equal(count_events(LURK_EVENT_ARRIVED), 0);
  follow_intent(guard, 0.5);
  step(0.5);
  assert_events(guard, LURK_NONE, "arrived");
  assert_at(intent_of(guard).velocity, lurk_xy(0, 0));
}

static void a_game_that_follows_intents_gets_round_a_wall(void) {
  double length = set_out_round_the_wall();
  SET_MOVEMENT(guard, host_moves, true);
  assert_string_equal(walk_with(guard, 0.05, keep_off_the_wall), "arrived");
  assert_between(lurk_get_time(world), length / 3 - 0.1, length / 3 + 0.5);
}

// Like a body with inertia, it takes on only a share of the wanted change of velocity in each tick.
static void a_game_whose_bodies_lag_behind_their_intents_still_arrives(void) {
  set_out_round_the_wall();
  SET_MOVEMENT(guard, host_moves, true);
  spot p = {-5, 0}, v = {0, 0};
  for (int i = 0; i < 600 && is_going(guard); i++) {
    tick();
    assert_int_equal(count_events(LURK_EVENT_BLOCKED), 0);
    spot wanted = heading_on_plan(intent_of(guard).velocity);
    v = (spot){v.x + (wanted.x - v.x) / 6, v.y + (wanted.y - v.y) / 6};
    p = (spot){p.x + v.x * TICK, p.y + v.y * TICK};
    move_to(guard, at(p.x, p.y));
  }
  assert_false(is_going(guard));
  assert_between(apart(p, (spot){5, 0}), 0, BODY);
}

static void an_actor_that_is_pushed_anywhere_finds_its_way_again(void) {
  static const spot pushes[] = {{-0.5, -8}, {-0.125, 0}, {0.125, -4}, {8, 8}, {-9.875, 9.875}};
  for (uint32_t i = 0; i < 2 * COUNT(pushes); i++) {
    restart();
    set_out_round_the_wall();
    SET_MOVEMENT(guard, host_moves, i % 2);
    step(0.5);
    move_to(guard, at(pushes[i / 2].x, pushes[i / 2].y));
    for (int k = 0; k < 5; k++) {
      step(0.05);
      if (i % 2) follow_intent(guard, 0.05);
    }
    assert_int_equal(on_plan(position_of(guard)).x > 0, pushes[i / 2].x > 0);
    assert_string_equal(walk_with(guard, 0.05, keep_off_the_wall), "arrived");
  }
}

static void an_actor_that_is_held_still_is_blocked_once_and_goes_on_when_let_go(void) {
  set_out_round_the_wall();
  SET_MOVEMENT(guard, host_moves, true);
  assert_in_range(ticks_until(LURK_EVENT_BLOCKED, 600), 10, 600);
  assert_int_equal(ticks_until(LURK_EVENT_BLOCKED, 600), 0);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_STUCK);
  assert_string_equal(walk(guard), "arrived");
}

// Far away, floats are 1/128 apart, and each tick's stride is a tenth of that.
static void a_slow_mover_loses_no_ground_to_rounding(void) {
  add_yard();
  add_wall(0, -11, 0, 0);
  move_to(guard, at(-0.5, 0));
  SET_ACTOR(guard, speed, 0.05F);
  double length = metres(find_path(guard, at(-0.5, 0), at(0.5, 0)));
  go_to(guard, at(0.5, 0));
  assert_string_equal(walk_with(guard, TICK, NULL), "arrived");
  assert_near(lurk_get_time(world), length / 0.05, 0.5);
}

static void a_slow_mover_that_is_ordered_anew_in_every_tick_loses_no_ground(void) {
  add_yard();
  SET_ACTOR(guard, speed, 0.05F);
  for (int i = 0; i < 600; i++) {
    go_to(guard, at(5, i % 2 * 0.0625));
    tick();
  }
  assert_close_to(position_of(guard), -4.5, 0);
}

static void a_chase_that_is_ordered_anew_in_every_tick_runs_at_full_speed(void) {
  set_out_round_the_wall();
  int ticks = 0;
  for (; ticks < 600 && !count_events(LURK_EVENT_ARRIVED); ticks++) {
    assert_ok(lurk_go_to(world, guard, at(5, -ticks * TICK), 1));
    tick();
    keep_off_the_wall();
  }
  spot prey = {5, -ticks * TICK};
  assert_near(apart(on_plan(position_of(guard)), prey), 1, 0.1);
  double shortest = way_round((spot){-5, 0}, (spot){0, 3}, prey, BODY) - 1;
  assert_between(3 * ticks * TICK, shortest - 0.1, 1.05 * shortest);
}

static uint64_t walk_past(spot stranger) {
  restart();
  set_out_round_the_wall();
  lurk_id ally = add_actor(5, 1, GUARDS);
  go_to(ally, at(-5, 1));
  player = add_actor(stranger.x, stranger.y, PLAYERS);
  SET_ACTOR(player, hidden, true);
  add_sensor(guard, level_sight());
  add_body(player, 0);
  go_to(player, at(-stranger.x, stranger.y));
  uint64_t hash = 0;
  for (int i = 0; i < 120; i++) {
    step(0.05);
    hash = hash_point(hash_point(hash, position_of(guard)), position_of(ally));
  }
  assert_false(is_going(guard));
  return hash;
}

static void where_an_unsensed_actor_goes_changes_nobodys_walk(void) {
  uint64_t alone = walk_past((spot){9, 9});
  assert_int_equal(walk_past((spot){5, 0}), alone);
  assert_int_equal(walk_past((spot){-4.5, 0.25}), alone);
  assert_int_equal(walk_past((spot){0, 3.5}), alone);
}

static void intents_are_written_into_the_games_own_structs(void) {
  add_yard();
  struct member {
    lurk_vec3 facing;
    uint32_t mark;
    lurk_id id;
    lurk_vec3 velocity;
  } members[2] = {{.id = guard, .mark = 7}, {.id = add_actor(5, 0, GUARDS), .mark = 7}};
  go_to(members[1].id, at(5, -9));
  step(1);
  lurk_intents_def def = lurk_default_intents(world);
  def.count = 2;
  def.actors = &members->id;
  def.velocities = &members->velocity;
  def.actor_stride = def.velocity_stride = def.facing_stride = sizeof *members;
  assert_ok(lurk_get_intents(world, &def));
  assert_at(members[0].velocity, lurk_xy(0, 0));
  assert_at(members[1].velocity, towards(0, -3, 0));
  assert_zeroed(members[1].facing);
  def.facings = &members->facing;
  assert_ok(lurk_get_intents(world, &def));
  assert_near(bearing_of(members[1].facing), -90, 0.01);
  assert_true(members[0].mark == 7 && members[1].mark == 7);
}

// In the open a walker takes short cuts through the step, which each of these must end.
static void every_change_in_mid_walk_takes_effect_in_the_next_step(void) {
  add_yard();
  go_to(guard, at(9, 0));
  double x = -5;
  for (int change = 0; change < 6; change++) {
    for (int i = 0; i < 5; i++) step(0.01);
    x += 5 * 0.03;
    static const double strides[] = {0.06, 0.015, 0.01, 0.03, 0.03, 0};
    if (change == 0) SET_ACTOR(guard, speed, 6 * place.scale);
    if (change == 1) assert_ok(lurk_set_pace(world, guard, 0.5f));
    if (change == 2) assert_ok(lurk_limit_stride(world, guard, 0.01f * place.scale));
    if (change == 3) move_to(guard, at(x += 1, 0));
    if (change == 4) face(guard, 0, 1);
    if (change == 5) assert_ok(lurk_go_to(world, guard, at(9, 0), 20 * place.scale));
    step(0.01);
    assert_at(position_of(guard), at(x += strides[change], 0));
    assert_at(intent_of(guard).facing, towards(1, 0, 0));
    SET_ACTOR(guard, speed, 3 * place.scale);
    assert_ok(lurk_set_pace(world, guard, 1));
  }
  assert_false(is_going(guard));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_walk_takes_its_length_over_its_speed_in_steps_of_any_length, EVERYWHERE | PIXELS),
      TEST(the_path_and_the_intent_show_what_is_left_of_the_walk, EVERYWHERE | PIXELS),
      TEST(a_goal_in_plain_reach_needs_no_planning, ALL_SPACES),
      TEST(an_order_to_stay_put_arrives_at_once, EVERYWHERE),
      TEST(the_arrival_distance_is_measured_along_the_walk_and_not_through_a_wall, EVERYWHERE),
      TEST(a_goal_behind_a_wall_is_not_reached_by_standing_near_it, EVERYWHERE),
      TEST(a_goal_too_near_a_wall_is_reached_once_the_body_covers_it, EVERYWHERE | PIXELS),
      TEST(blocked_is_reported_again_only_for_a_goal_more_than_a_radius_away, ALL_SPACES | PIXELS),
      TEST(an_actor_with_no_ground_is_blocked_until_it_has_some, ALL_SPACES),
      TEST(an_actor_that_a_crate_lands_on_walks_out_by_the_nearest_side, EVERYWHERE),
      TEST(an_actor_turns_at_its_rate_and_slows_while_it_faces_away, EVERYWHERE),
      TEST(a_slow_turner_keeps_off_walls_and_never_circles_its_goal, EVERYWHERE),
      TEST(with_no_turn_rate_the_facing_is_left_alone, ALL_SPACES),
      TEST(lurk_never_writes_the_pose_of_an_actor_that_the_game_moves, EVERYWHERE),
      TEST(a_game_that_follows_intents_gets_round_a_wall, EVERYWHERE | PIXELS),
      TEST(a_game_whose_bodies_lag_behind_their_intents_still_arrives, EVERYWHERE),
      TEST(an_actor_that_is_pushed_anywhere_finds_its_way_again, ALL_SPACES | TURNED),
      TEST(an_actor_that_is_held_still_is_blocked_once_and_goes_on_when_let_go, ALL_SPACES),
      TEST(a_slow_mover_loses_no_ground_to_rounding, IN_2D | Y_UP | MOVED),
      TEST(a_slow_mover_that_is_ordered_anew_in_every_tick_loses_no_ground, IN_2D | MOVED),
      TEST(a_chase_that_is_ordered_anew_in_every_tick_runs_at_full_speed, EVERYWHERE),
      TEST(where_an_unsensed_actor_goes_changes_nobodys_walk, ALL_SPACES),
      TEST(intents_are_written_into_the_games_own_structs, ALL_SPACES),
      TEST(every_change_in_mid_walk_takes_effect_in_the_next_step, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
