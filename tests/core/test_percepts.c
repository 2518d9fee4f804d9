// Memory, caps, removal, teams and the order of events.
#include "support.h"

static uint32_t count_dropped(lurk_id observer) {
  uint32_t count = 0;
  assert_ok(lurk_count_dropped_percepts(world, observer, &count));
  return count;
}

static void a_current_percept_follows_its_target_and_a_remembered_one_does_not(void) {
  add_cast(5, 0);
  tick();
  SET_ACTOR(player, velocity, towards(0, 2, 0));
  look_at(at(5, 1));
  assert_near(percept_of(guard, player).age, 0, 0);
  SET_ACTOR(player, velocity, towards(9, 9, 0));
  move_to(player, at(-5, 0));
  run_ticks(30);
  lurk_percept percept = percept_of(guard, player);
  assert_true(percept.target == player && percept.target_user == PLAYER_USER && !percept.current);
  assert_at(percept.position, at(5, 1));
  assert_at(percept.velocity, towards(0, 2, 0));
  assert_near(percept.age, 0.5, 1e-5);
}

static void a_memory_of_zero_forgets_at_once(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, memory, 0);
  run_ticks(2);
  assert_true(sees(guard, player));
  look_at(at(-5, 0));
  assert_events(guard, player, "lost sight, forgotten");
}

static void memory_lasts_as_long_at_any_rate_and_however_old_the_world_is(void) {
  static const int rates[] = {1, 10, 30, 50, 60, 144, 240};
  add_cast(5, 0);
  for (uint32_t i = 0; i < 2 * COUNT(rates); i++) {
    int rate = rates[i % COUNT(rates)];
    if (i == COUNT(rates)) step(1e6);
    look_at(at(5, 0));
    move_to(player, at(-5, 0));
    for (int steps = 1; steps <= 3 * rate; steps++) {
      step(1.0 / rate);
      assert_int_equal(knows(guard, player), steps < 3 * rate);
    }
  }
}

static void seeing_a_target_again_starts_its_memory_afresh(void) {
  add_cast(5, 0);
  tick();
  move_to(player, at(-5, 0));
  run_ticks(170);
  look_at(at(5, 0));
  assert_events(guard, player, "noticed sight");
  move_to(player, at(-5, 0));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 300), 180);
}

static void a_brief_sense_does_not_cut_a_longer_memory_short(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, memory, 10);
  tick();
  move_to(player, at(-5, 0));
  deal_damage(guard, player, at(-5, 0));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 900), 600);
}

static void the_nearest_percept_is_chosen_among_those_of_one_sense_and_attitude(void) {
  add_cast(6, 0);
  give_hearing(guard);
  lurk_id ally = add_actor(2, 0, GUARDS);
  lurk_id remembered = add_actor(3, 0, PLAYERS);
  lurk_id heard = add_actor(-90, 0, PLAYERS);
  add_actor(9, 0, PLAYERS);
  tick();
  SET_ACTOR(remembered, hidden, true);
  make_noise(heard, at(-1, 0), 10);
  tick();
  const struct {
    uint32_t sense, attitude;
    lurk_id expected;
  } asked[] = {{LURK_SENSE_SIGHT, LURK_HOSTILE, player},
               {LURK_SENSE_SIGHT, LURK_FRIENDLY, ally},
               {LURK_SENSE_HEARING, LURK_HOSTILE, heard},
               {LURK_SENSE_SIGHT, LURK_NEUTRAL, LURK_NONE}};
  for (uint32_t i = 0; i < COUNT(asked); i++) {
    lurk_percept percept;
    bool found = false;
    assert_ok(lurk_find_nearest(world, guard, asked[i].sense, asked[i].attitude, &percept, &found));
    assert_int_equal(found, asked[i].expected != LURK_NONE);
    assert_int_equal(percept.target, asked[i].expected);
    if (!found) assert_zeroed(percept);
  }
}

static void a_cap_keeps_hostile_then_nearest_percepts_and_counts_the_rest(void) {
  add_cast(11, 0);
  lurk_id farther_ally = add_actor(3, 0, GUARDS);
  lurk_id nearer_ally = add_actor(2, 0, GUARDS);
  lurk_id nearer_foe = add_actor(9, 0, PLAYERS);
  const lurk_id by_rank[] = {nearer_foe, player, nearer_ally, farther_ally};
  static const uint32_t caps[] = {3, 1, 0, 2, 4};
  for (uint32_t i = 0; i < COUNT(caps); i++) {
    SET_ACTOR(guard, max_percepts, caps[i]);
    run_ticks(1);
    for (uint32_t rank = 0; rank < 4; rank++)
      assert_int_equal(knows(guard, by_rank[rank]), rank < caps[i]);
    assert_int_equal(count_dropped(guard), 4 - caps[i]);
    tick();
    assert_int_equal(count_dropped(guard), 4 - caps[i]);
    assert_int_equal(lurk_count_events(world), 0);
  }
}

static void a_percept_that_the_cap_evicts_gets_its_closing_events(void) {
  add_cast(5, 0);
  SET_ACTOR(guard, max_percepts, 1);
  lurk_id rival = add_actor(8, 0, PLAYERS);
  tick();
  assert_events(guard, rival, "");
  move_to(rival, at(2, 0));
  tick();
  assert_events(guard, player, "lost sight, forgotten");
  assert_events(guard, rival, "noticed sight");
}

static void removing_a_target_gives_each_observer_its_closing_events_once(void) {
  add_cast(5, 0);
  lurk_id turned_away = add_actor(0, 1, GUARDS);
  add_sensor(turned_away, level_sight());
  tick();
  face(turned_away, -1, 0);
  tick();
  assert_ok(lurk_remove_actor(world, player));
  assert_false(knows(guard, player));
  assert_int_equal(count_percepts(guard) + count_percepts(turned_away), 0);
  tick();
  assert_events(guard, player, "lost sight, forgotten");
  assert_events(turned_away, player, "forgotten");
  assert_int_equal(event_at(0).target_user, PLAYER_USER);
  assert_at(event_at(0).at, at(5, 0));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 200), 0);
}

static void a_removed_target_is_closed_in_the_next_step_whatever_the_interval(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, interval, 1000);
  tick();
  assert_ok(lurk_remove_actor(world, player));
  lurk_id newcomer = add_actor(5, 0, PLAYERS);
  tick();
  assert_events(guard, player, "lost sight, forgotten");
  assert_false(knows(guard, newcomer));
}

static void a_newcomer_in_the_place_of_a_removed_target_is_noticed_afresh(void) {
  add_cast(5, 0);
  tick();
  assert_ok(lurk_remove_actor(world, player));
  lurk_id newcomer = add_actor(5, 0, PLAYERS);
  tick();
  assert_events(guard, player, "lost sight, forgotten");
  assert_events(guard, newcomer, "noticed sight");
}

static void a_newcomer_inherits_nothing_from_a_removed_observer(void) {
  add_cast(0.5, 0);
  give_hearing(guard);
  give_touch(guard);
  assert_ok(lurk_go_to(world, guard, at(9, 0), 0));
  tick();
  assert_ok(lurk_remove_actor(world, guard));
  lurk_id newcomer = add_actor(0, 0, GUARDS);
  make_noise(player, at(0, 0), 10);
  tick();
  assert_int_equal(lurk_count_events(world), 0);
  assert_int_equal(count_percepts(newcomer), 0);
  assert_at(actor_def(newcomer).position, at(0, 0));
}

static void teams_are_friendly_within_hostile_between_and_neutral_without(void) {
  assert_int_equal(lurk_get_attitude(world, 7, 7), LURK_FRIENDLY);
  assert_int_equal(lurk_get_attitude(world, 7, UINT32_MAX), LURK_HOSTILE);
  assert_int_equal(lurk_get_attitude(world, 7, LURK_NO_TEAM), LURK_NEUTRAL);
  assert_int_equal(lurk_get_attitude(world, LURK_NO_TEAM, 7), LURK_NEUTRAL);
  assert_int_equal(lurk_get_attitude(world, LURK_NO_TEAM, LURK_NO_TEAM), LURK_NEUTRAL);
  assert_int_equal(lurk_get_attitude(NULL, 7, 8), LURK_NEUTRAL);
}

static void the_table_overrides_one_pair_of_teams_one_way(void) {
  for (uint32_t team = 100; team > 50; team--)
    assert_ok(lurk_set_attitude(world, team, 7, (lurk_attitude)(team % 3)));
  for (uint32_t team = 100; team > 50; team--) {
    assert_int_equal(lurk_get_attitude(world, team, 7), team % 3);
    assert_int_equal(lurk_get_attitude(world, 7, team), LURK_HOSTILE);
  }
}

static void a_change_of_attitude_is_an_event_with_nobody_moving(void) {
  add_cast(5, 0);
  run_ticks(3);
  assert_ok(lurk_set_attitude(world, GUARDS, PLAYERS, LURK_NEUTRAL));
  tick();
  assert_events(guard, player, "attitude neutral");
  SET_ACTOR(player, team, GUARDS);
  tick();
  assert_events(guard, player, "attitude friendly");
  SET_ACTOR(guard, team, 3);
  tick();
  assert_events(guard, player, "attitude hostile");
  tick();
  assert_events(guard, player, "");
}

static void a_remembered_attitude_holds_until_the_target_is_sensed_again(void) {
  add_cast(5, 0);
  tick();
  SET_ACTOR(player, team, GUARDS);
  look_at(at(-5, 0));
  assert_events(guard, player, "lost sight");
  assert_int_equal(percept_of(guard, player).attitude, LURK_HOSTILE);
  look_at(at(5, 0));
  assert_events(guard, player, "noticed sight, attitude friendly");
}

static void an_event_tells_who_what_and_where(void) {
  add_cast(5, 1);
  tick();
  lurk_event event = event_at(0);
  assert_true(event.actor == guard && event.actor_user == GUARD_USER);
  assert_true(event.target == player && event.target_user == PLAYER_USER);
  assert_true(event.sense == LURK_SENSE_SIGHT && event.attitude == LURK_HOSTILE);
  assert_true(!event.from && !event.to && !event.reason);
  assert_at(event.at, at(5, 1));
  look_at(at(-5, 0));
  assert_at(event_at(0).at, at(5, 1));
}

static void events_come_by_stage_then_actor_then_target(void) {
  lurk_id actors[3];
  for (int i = 0; i < 3; i++) actors[i] = add_actor(-i, 0, (uint32_t)i + 1);
  lurk_sight_def sight = level_sight();
  sight.fov = 360;
  for (int i = 2; i >= 0; i--) {
    add_sensor(actors[i], sight);
    assert_ok(lurk_set_brain(world, actors[i], stock_kind("patroller")));
  }
  lurk_id walker = add_actor(50, 0, GUARDS);
  assert_ok(lurk_go_to(world, walker, at(50, 0), 1));
  tick();
  static const int pairs[6][2] = {{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}};
  for (uint32_t i = 0; i < 6; i++) {
    assert_int_equal(event_at(i).actor, actors[pairs[i][0]]);
    assert_int_equal(event_at(i).target, actors[pairs[i][1]]);
  }
  for (uint32_t i = 0; i < 3; i++)
    assert_true(event_at(6 + i).type == LURK_EVENT_STATE && event_at(6 + i).actor == actors[i]);
  assert_int_equal(event_at(lurk_count_events(world) - 1).actor, walker);
}

static void events_are_read_in_pages_until_the_next_step_replaces_them(void) {
  add_cast(5, 0);
  add_actor(6, 0, PLAYERS);
  lurk_id last = add_actor(7, 0, PLAYERS);
  tick();
  lurk_event events[5];
  assert_int_equal(lurk_get_events(world, 0, events, 2), 2);
  assert_int_equal(lurk_get_events(world, 2, events, 5), 1);
  assert_int_equal(events[0].target, last);
  assert_int_equal(lurk_get_events(world, 3, events, 5), 0);
  assert_int_equal(lurk_get_events(world, UINT32_MAX, events, 5), 0);
  tick();
  assert_int_equal(lurk_count_events(world), 0);
}

static void a_target_that_changed_sides_unseen_is_told_of_when_it_comes_back_into_view(void) {
  add_cast(5, 0);
  tick();
  look_at(at(-5, 0));
  SET_ACTOR(player, team, GUARDS);
  run_ticks(2);
  move_to(player, at(5, 0));
  tick();
  assert_events(guard, player, "noticed sight, attitude friendly");
}

static void events_keep_their_order_when_only_some_observers_have_a_cap(void) {
  add_cast(5, 0);
  SET_ACTOR(guard, max_percepts, 4);
  lurk_id other = add_actor(0, 1, GUARDS);
  add_sensor(other, level_sight());
  run_ticks(2);
  move_to(player, at(-5, 0));
  tick();
  assert_int_equal(count_events(LURK_EVENT_LOST), 2);
  assert_true(event_at(0).actor == guard && event_at(1).actor == other);
}

static void a_lone_observer_forgets_on_time_among_many_who_sense_nothing(void) {
  for (int i = 0; i < 300; i++) add_actor(-100, i, GUARDS);
  add_cast(5, 0);
  for (int i = 0; i < 300; i++) add_actor(-101, i, GUARDS);
  tick();
  move_to(player, at(-5, 0));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 300), 180);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_current_percept_follows_its_target_and_a_remembered_one_does_not, EVERYWHERE),
      TEST(a_memory_of_zero_forgets_at_once, IN_2D),
      TEST(memory_lasts_as_long_at_any_rate_and_however_old_the_world_is, IN_2D),
      TEST(seeing_a_target_again_starts_its_memory_afresh, IN_2D),
      TEST(a_brief_sense_does_not_cut_a_longer_memory_short, IN_2D),
      TEST(the_nearest_percept_is_chosen_among_those_of_one_sense_and_attitude, IN_2D),
      TEST(a_cap_keeps_hostile_then_nearest_percepts_and_counts_the_rest, EVERYWHERE),
      TEST(a_percept_that_the_cap_evicts_gets_its_closing_events, IN_2D),
      TEST(removing_a_target_gives_each_observer_its_closing_events_once, ALL_SPACES),
      TEST(a_removed_target_is_closed_in_the_next_step_whatever_the_interval, IN_2D),
      TEST(a_newcomer_in_the_place_of_a_removed_target_is_noticed_afresh, IN_2D),
      TEST(a_newcomer_inherits_nothing_from_a_removed_observer, IN_2D),
      TEST(teams_are_friendly_within_hostile_between_and_neutral_without, IN_2D),
      TEST(the_table_overrides_one_pair_of_teams_one_way, IN_2D),
      TEST(a_change_of_attitude_is_an_event_with_nobody_moving, ALL_SPACES),
      TEST(a_remembered_attitude_holds_until_the_target_is_sensed_again, IN_2D),
      TEST(an_event_tells_who_what_and_where, ALL_SPACES),
      TEST(events_come_by_stage_then_actor_then_target, IN_2D),
      TEST(events_are_read_in_pages_until_the_next_step_replaces_them, IN_2D),
      TEST(a_target_that_changed_sides_unseen_is_told_of_when_it_comes_back_into_view, IN_2D),
      TEST(events_keep_their_order_when_only_some_observers_have_a_cap, IN_2D),
      TEST(a_lone_observer_forgets_on_time_among_many_who_sense_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
