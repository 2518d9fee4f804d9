// A walker and one or two others: who gives way, and what it may know of them.
#include "throng.h"

// Bodies that touch may seem to overlap by the rounding of their positions.
#define APART 0.999

static const conditions usual = {.rate = 60};
static uint64_t trail;

static void open_field(conditions given) {
  begin(given);
  add_floor(-40, -15, 40, 15, BODY);
}

static void add_to_trail(void) {
  trail = hash_point(hash_point(trail, crowd.walkers[0].position), crowd.walkers[0].facing);
}

// A hash of every pose of the first walker.
static uint64_t trail_of_first(void) {
  trail = 0;
  crowd.watch = add_to_trail;
  assert_int_equal(run_crowd(20).going, 0);
  return trail;
}

static void assert_smooth(outcome result) {
  assert_int_equal(result.going, 0);
  assert_int_equal(result.blocked, 0);
  assert_true(result.closest >= APART);
  assert_true(result.reversals == 0);
  assert_true(result.fastest <= 1.002);
}

static void in_all_conditions(void (*body)(void)) {
  static const int rates[] = {10, 30, 60, 240};
  for (uint32_t i = 0; i < 4 * COUNT(rates); i++) {
    open_field((conditions){.rate = rates[i / 4], .host_moves = i & 1, .two_teams = i & 2});
    body();
  }
}

static void meet_head_on(void) {
  send_across(-6, 0, 6, 0, 0);
  send_across(6, 0, -6, 0, 1);
  outcome result = run_crowd(20);
  assert_smooth(result);
  assert_true(result.seconds < 1.1 * 12 / SPEED);
  assert_true(result.turning < 10);
}

static void two_who_meet_head_on_pass_with_a_small_detour(void) { in_all_conditions(meet_head_on); }

static void cross(void) {
  send_across(-6, 0, 6, 0, 0);
  send_across(0, -6, 0, 6, 1);
  outcome result = run_crowd(20);
  assert_smooth(result);
  assert_true(result.seconds < 1.3 * 12 / SPEED);
}

static void two_whose_paths_cross_do_not_touch(void) { in_all_conditions(cross); }

static void overtake(void) {
  resize(send_across(-4, 0, 6, 0, 0), BODY, 1);
  const walker *quick = send_across(-8, 0, 10, 0, 1);
  assert_smooth(run_crowd(20));
  assert_true(quick->arrived_at < 1.1 * 18 / SPEED);
}

static void a_quick_walker_overtakes_a_slow_one(void) { in_all_conditions(overtake); }

static void pass_bystander(void) {
  send_across(-6, 0, 6, 0, 0);
  const walker *bystander = enlist(0, 0, 1);
  assert_smooth(run_crowd(20));
  assert_true(bystander->walked == 0);
  assert_true(crowd.walkers[0].walked < 12.5);
}

static void a_bystander_is_walked_round_and_never_pushed(void) {
  in_all_conditions(pass_bystander);
}

static void a_bystander_by_a_wall_is_passed_on_the_open_side(void) {
  for (int side = -1; side <= 1; side += 2) {
    open_field(usual);
    add_wall(-10, side * 0.9 - 0.2, 10, side * 0.9 + 0.2);
    send_across(-6, side * 0.2, 6, side * 0.2, 0);
    enlist(0, 0, 0);
    assert_smooth(run_crowd(6));
  }
}

static void a_far_wider_ally_is_seen_in_time(void) {
  open_field(usual);
  const walker *one = send_across(-15, 0, 15, 0, 0);
  resize(enlist(0, 0, 0), 12 * BODY, SPEED);
  assert_smooth(run_crowd(20));
  assert_true(one->arrived_at < 1.25 * 30 / SPEED);
}

static void meet_runner(double speed, bool steers) {
  open_field(usual);
  resize(send_across(0, 0, 12, 0, 0), BODY, 1);
  walker *runner = send_across(10 * sqrt(speed), 0, -5, 0, 0);
  resize(runner, BODY, speed);
  SET_MOVEMENT(runner->id, steers, steers);
  assert_smooth(run_crowd(20));
}

static void a_slow_walker_and_a_fast_one_miss_each_other(void) {
  meet_runner(2, false);
  meet_runner(15, true);
}

static uint64_t trail_in_company(bool steers, bool host_moves) {
  open_field((conditions){.rate = 60, .host_moves = host_moves});
  add_wall(2, -1, 3, 0.1);
  SET_MOVEMENT(send_across(-6, 0, 8, 0, 0)->id, steers, steers);
  send_across(-6, 1.8, 8, 1.8, 0);
  send_across(-7.5, 0, 6, 0, 0);
  send_across(8, 3, -6, 3, 0);
  enlist(-2, -1.2, 0);
  return trail_of_first();
}

static void with_nobody_in_its_way_steering_changes_nothing(void) {
  assert_int_equal(trail_in_company(true, false), trail_in_company(false, false));
  assert_int_equal(trail_in_company(true, true), trail_in_company(false, true));
}

typedef enum intruder { ABSENT, HIDDEN, SEEN } intruder;

// The intruder has the first slot, is huge and fast, and stands where the two allies meet.
static uint64_t trail_past(intruder kind) {
  open_field(usual);
  if (kind != ABSENT) {
    player = add_actor(0, 0, PLAYERS);
    SET_ACTOR(player, radius, 2 * place.scale);
    SET_ACTOR(player, speed, 50 * place.scale);
    SET_ACTOR(player, hidden, kind == HIDDEN);
  }
  add_sensor(send_across(-6, 0, 6, 0, 0)->id, level_sight());
  send_across(6, 0, -6, 0, 0);
  return trail_of_first();
}

static void someone_unsensed_changes_nothing(void) {
  uint64_t alone = trail_past(ABSENT);
  assert_int_equal(trail_past(HIDDEN), alone);
  assert_int_not_equal(trail_past(SEEN), alone);
}

// The hidden player runs through the crush of two allies in a doorway, or far from it.
static uint64_t trail_with_player_along(double y) {
  open_field(usual);
  add_doorway(-0.6, 0.6);
  player = add_actor(3, y, PLAYERS);
  SET_ACTOR(player, hidden, true);
  SET_MOVEMENT(player, steers, false);
  go_to(player, at(-20, y));
  add_sensor(send_across(-3, 0, 6, 0, 0)->id, level_sight());
  add_sensor(send_across(3, 0, -6, 0, 0)->id, level_sight());
  return trail_of_first();
}

static void where_someone_unsensed_goes_changes_nothing(void) {
  assert_int_equal(trail_with_player_along(0), trail_with_player_along(13));
}

// The stranger has no speed, so an order changes nothing that can be seen.
static uint64_t trail_past_stranger(bool has_order) {
  open_field((conditions){.rate = 60, .two_teams = true});
  send_across(-6, 0, 6, 0, 0);
  lurk_id stranger = add_actor(0, 0, PLAYERS);
  SET_ACTOR(stranger, speed, has_order ? 0 : 40);
  if (has_order) go_to(stranger, at(6, 0));
  return trail_of_first();
}

static void a_strangers_orders_and_top_speed_are_not_known(void) {
  assert_int_equal(trail_past_stranger(true), trail_past_stranger(false));
}

static void someone_only_remembered_is_not_avoided(void) {
  open_field(usual);
  player = add_actor(0, 0, PLAYERS);
  const walker *one = enlist(-6, 0, 0);
  lurk_sight_def sight = level_sight();
  sight.memory = 10;
  add_sensor(one->id, sight);
  tick();
  SET_ACTOR(player, hidden, true);
  go_to(one->id, at(6, 0));
  run_crowd(3);
  assert_true(knows(one->id, player));
  assert_at(one->position, at(one->walked - 6, 0));
}

static void an_ally_on_another_floor_is_not_avoided(void) {
  open_field(usual);
  const walker *one = send_across(-6, 0, 6, 0, 0);
  move_to(add_actor(0, 0, GUARDS), at_height(0, 0, 3));
  run_crowd(10);
  assert_near(one->walked, 12, 0.001);
}

static void a_chaser_goes_straight_at_its_prey(void) {
  static const double distances[] = {0, 0.5, 1.5};
  for (uint32_t i = 0; i < COUNT(distances); i++) {
    open_field(usual);
    player = add_actor(8, 0, PLAYERS);
    go_to(player, at(-20, 0));
    lurk_id chaser = enlist(-3, 0, 0)->id;
    add_sensor(chaser, level_sight());
    while (distance_between(position_of(chaser), position_of(player)) >
           (distances[i] + 0.11) * place.scale) {
      assert_ok(lurk_go_to(world, chaser, position_of(player), (float)distances[i] * place.scale));
      tick();
      double along = distance_between(position_of(chaser), at(-3, 0)) / place.scale;
      assert_at(position_of(chaser), at(along - 3, 0));
    }
  }
}

static void one_sent_to_where_an_ally_stands_arrives_beside_it(void) {
  open_field(usual);
  const walker *one = send_across(-6, 0, 0, 0, 0);
  enlist(0, 0, 0);
  assert_smooth(run_crowd(4));
  assert_true(one->arrived_at > 0);
  assert_true(distance_between(one->position, at(0, 0)) <= 3 * BODY * place.scale);
}

static void lay_passage(conditions given) {
  open_field(given);
  add_wall(-5, 1.1 * BODY, 5, 16);
  add_wall(-5, -16, 5, -1.1 * BODY);
}

static void one_that_fills_a_passage_is_squeezed_past_in_the_end(void) {
  for (int i = 0; i < 4; i++) {
    lay_passage((conditions){.rate = 60, .two_teams = i & 1});
    double way = i & 2 ? 1 : -1;
    send_across(-7 * way, 0, 7 * way, 0, 0);
    enlist(0, 0, 1);
    outcome result = run_crowd(14 / SPEED + 6);
    assert_int_equal(result.going, 0);
    assert_int_equal(result.blocked, 0);
  }
}

static void one_that_the_game_holds_back_behind_an_ally_reports_blocked(void) {
  lay_passage((conditions){.rate = 60, .host_moves = true});
  lurk_id held = send_across(-2 * BODY, 0, 7, 0, 0)->id;
  enlist(0, 0, 0);
  assert_true(ticks_until(LURK_EVENT_BLOCKED, 15 * 60) > 0);
  assert_int_equal(intent_of(held).progress, LURK_PROGRESS_STUCK);
}

static void a_sidestep_opens_only_the_door_on_its_path(void) {
  open_field(usual);
  lurk_id ahead = add_door(-15, 15);
  lurk_solid_def def = wall_def(-7, -1.2, -1, -0.7);
  def.door = true;
  def.layers = DOOR_LAYER;
  lurk_id beside = add_solid(def);
  SET_MOVEMENT(send_across(-8, -0.2, 6, -0.2, 0)->id, opens, DOOR_LAYER);
  enlist(-4, 0, 0);
  enlist(-0.7, 0.1, 0);
  assert_int_equal(run_crowd(12).going, 0);
  assert_false(is_enabled(ahead));
  assert_true(is_enabled(beside));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(two_who_meet_head_on_pass_with_a_small_detour, ALL_SPACES | TURNED | PIXELS),
      TEST(two_whose_paths_cross_do_not_touch, ALL_SPACES | TURNED),
      TEST(a_quick_walker_overtakes_a_slow_one, ALL_SPACES | PIXELS),
      TEST(a_bystander_is_walked_round_and_never_pushed, ALL_SPACES | PIXELS),
      TEST(a_bystander_by_a_wall_is_passed_on_the_open_side, ALL_SPACES | TURNED),
      TEST(a_far_wider_ally_is_seen_in_time, ALL_SPACES | PIXELS),
      TEST(a_slow_walker_and_a_fast_one_miss_each_other, ALL_SPACES | PIXELS),
      TEST(with_nobody_in_its_way_steering_changes_nothing, ALL_SPACES | TURNED | PIXELS),
      TEST(someone_unsensed_changes_nothing, ALL_SPACES | PIXELS),
      TEST(where_someone_unsensed_goes_changes_nothing, ALL_SPACES | PIXELS),
      TEST(a_strangers_orders_and_top_speed_are_not_known, ALL_SPACES),
      TEST(someone_only_remembered_is_not_avoided, ALL_SPACES),
      TEST(an_ally_on_another_floor_is_not_avoided, IN_3D),
      TEST(a_chaser_goes_straight_at_its_prey, ALL_SPACES | PIXELS),
      TEST(one_sent_to_where_an_ally_stands_arrives_beside_it, ALL_SPACES | PIXELS),
      TEST(one_that_fills_a_passage_is_squeezed_past_in_the_end, ALL_SPACES | TURNED),
      TEST(one_that_the_game_holds_back_behind_an_ally_reports_blocked, ALL_SPACES),
      TEST(a_sidestep_opens_only_the_door_on_its_path, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
