// The stock kinds "melee" and "ranged".
#include "arena.h"

#define WINDUPS told.count[LURK_EVENT_WINDUP]
#define HITS told.count[LURK_EVENT_HIT]
#define MISSES told.count[LURK_EVENT_MISS]

static void check_rhythm(void) {
  stage("melee", 6, 1);
  await_event(LURK_EVENT_WINDUP, 4);
  assert_within(metres_to(at(6, 1)), 1, 2);
  assert_near(told.last[LURK_EVENT_WINDUP].amount, 0.5, 0);
  for (int blow = 1; blow <= 3; blow++) {
    assert_near(await_event(LURK_EVENT_HIT, 1), 0.5, 1e-9);
    assert_near(await_event(LURK_EVENT_WINDUP, 2), 1, 1e-9);
    assert_near(vitals_of(player).health, 1000 - 10 * blow, 0);
  }
  lurk_event hit = told.last[LURK_EVENT_HIT];
  assert_int_equal(hit.target, player);
  assert_int_equal(hit.target_user, PLAYER_USER);
  assert_int_equal(hit.actor_user, GUARD_USER);
  assert_near(hit.amount, 10, 0);
  assert_at(hit.at, at_height(6, 1, 0.9));
  assert_int_equal(vitals_of(player).attacker, guard);
  assert_near(vitals_of(guard).health, 100, 0);
  assert_int_equal(MISSES + told.count[LURK_EVENT_BLOCKED], 0);
  assert_in_range(told.count[LURK_EVENT_ARRIVED], 0, 1);
}

static void melee_closes_in_winds_up_strikes_and_cools_down(void) {
  with_quirks(ALL_QUIRKS, check_rhythm);
}

static void begin_windup(const char *stock) {
  restart();
  stage(stock, strcmp(stock, "ranged") == 0 ? 7 : 1.5, 0);
  await_event(LURK_EVENT_WINDUP, 3);
  play(0.2);
}

static void expect_one_miss(void) {
  play(0.35);
  assert_int_equal(MISSES, 1);
  assert_int_equal(HITS, 0);
}

static const char *const attackers[] = {"melee", "ranged", "guard"};

static void whatever_interrupts_a_windup_cancels_its_hit(void) {
  for (uint32_t i = 0; i < 10 * COUNT(attackers); i++) {
    begin_windup(attackers[i / 10]);
    switch (i % 10) {
    case 0: wound(guard, player, 1); break;
    case 1: wound(guard, player, 100); break;
    case 2: wound(player, LURK_NONE, 1000); break;
    case 3: vanish(); break;
    case 4: SET_ACTOR(player, team, GUARDS); break;
    case 5: assert_ok(lurk_remove_actor(world, player)); break;
    case 6: assert_ok(lurk_reset_actor(world, guard)); break;
    case 7: assert_ok(lurk_set_brain(world, guard, LURK_NONE)); break;
    case 8: assert_ok(lurk_remove_actor(world, guard)); break;
    default: add_wall(0.6, -20, 0.9, 20);
    }
    expect_one_miss();
  }
}

static void a_target_that_leaves_reach_and_returns_is_not_hit_by_that_windup(void) {
  begin_windup("melee");
  move_to(player, at(2.1, 0));
  play_tick();
  move_to(player, at(1.5, 0));
  play(0.35);
  assert_int_equal(MISSES, 1);
  assert_int_equal(HITS, 0);
}

static void damage_in_the_very_step_of_the_hit_cancels_it(void) {
  begin_windup("melee");
  play(0.3 - TICK);
  wound(guard, player, 1);
  expect_one_miss();
}

static void a_hit_resolves_on_where_the_target_truly_is(void) {
  open_arena("melee");
  TUNE(kind, sight, interval, 5);
  enter_arena(1.5, 0);
  await_event(LURK_EVENT_WINDUP, 6);
  move_to(player, at(2.5, 0));
  play(0.5);
  assert_int_equal(MISSES, 1);
  assert_int_equal(HITS, 0);
}

static void mark_all_hostile(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++) batch->attitudes[i] = LURK_HOSTILE;
}

static void check_traitor(void) {
  stage("melee", 1.5, 0);
  SET_ACTOR(player, team, GUARDS);
  assert_ok(lurk_add_classifier(world, mark_all_hostile, NULL, 0, NULL));
  await_event(LURK_EVENT_HIT, 1);
}

static void a_friend_that_a_classifier_marks_as_hostile_is_hit(void) {
  with_quirks(GLANCES, check_traitor);
}

static void one_who_turned_friendly_since_the_last_look_is_not_hit(void) {
  open_arena("melee");
  TUNE(kind, sight, interval, 5);
  enter_arena(1.5, 0);
  await_event(LURK_EVENT_HIT, 6);
  SET_ACTOR(player, team, GUARDS);
  play(3);
  assert_int_equal(HITS, 1);
}

static void check_wave_of_many(void) {
  open_arena("melee");
  TUNE(kind, enemy, knows_prey, true);
  TUNE(kind, attack, host_deals, true);
  enter_arena(15, 0);
  add_wall(6, -31, 6.5, -1);
  add_wall(6, 1, 6.5, 31);
  for (int i = 1; i < 6; i++) spawn(kind, at(-(i % 3), i - 3), GUARDS);
  play(15);
  uint32_t hits = 0;
  for (int i = 0; i < 90; i++) {
    play_tick();
    hits += count_events(LURK_EVENT_HIT);
    assert_int_equal(count_events(LURK_EVENT_STATE), 0);
  }
  assert_int_equal(hits, 6);
}

static void all_of_a_wave_get_through_a_door_and_into_the_fight(void) {
  with_quirks(GLANCES | TURNS_SLOWLY, check_wave_of_many);
}

static void check_circling(void) {
  stage("melee", 1.5, 0);
  for (int i = 0; i < 600; i++) {
    move_to(player, at_bearing(i, 1.5));
    play_tick();
  }
  assert_in_range(HITS, 6, 7);
}

static void melee_turns_with_a_target_that_circles_it(void) {
  with_quirks(ALL_QUIRKS, check_circling);
}

static void check_walking_away(void) {
  stage("melee", 3, 0);
  for (int i = 0; i < 900; i++) {
    move_to(player, at(3 + i * TICK, 0));
    play_tick();
  }
  assert_true(HITS >= 7);
  assert_in_range(MISSES, 0, 1);
}

static void melee_catches_a_target_that_strolls_away(void) {
  with_quirks(ALL_QUIRKS, check_walking_away);
}

static void a_target_on_the_edge_of_reach_causes_no_flicker(void) {
  stage("melee", 1.9, 0);
  SET_ACTOR(guard, speed, 0);
  for (int i = 0; i < 600; i++) {
    move_to(player, at(i % 2 ? 2.01 : 1.99, 0));
    play_tick();
  }
  assert_in_range(WINDUPS, 0, 20);
  assert_in_range(told.count[LURK_EVENT_STATE], 0, 40);
}

static void being_hurt_does_not_shorten_the_cooldown(void) {
  stage("melee", 1.5, 0);
  await_event(LURK_EVENT_HIT, 2);
  wound(guard, player, 1);
  assert_near(await_event(LURK_EVENT_WINDUP, 2), 1, 1e-9);
}

static void a_reach_of_zero_strikes_when_the_bodies_touch(void) {
  open_arena("melee");
  TUNE(kind, attack, reach, 0);
  enter_arena(4, 0);
  await_event(LURK_EVENT_HIT, 4);
  assert_within(metres_to(at(4, 0)), 2 * BODY, 2.5 * BODY);
}

static void an_attack_that_takes_no_time_hits_once_a_step(void) {
  open_arena("melee");
  TUNE(kind, attack, windup, 0);
  TUNE(kind, attack, cooldown, 0);
  enter_arena(1.5, 0);
  play(1);
  assert_in_range(HITS, 30, 60);
  assert_int_equal(WINDUPS, HITS);
  assert_int_equal(told.count[LURK_EVENT_LOOPED], 0);
}

static void add_fence(double x0, double y0, double x1, double y1) {
  lurk_solid_def fence = wall_def(x0, y0, x1, y1);
  fence.blocks = LURK_BLOCKS_MOVEMENT;
  add_solid(fence);
}

static void check_fence(const char *stock) {
  stage(stock, 1.5, 0);
  add_fence(0.7, -3, 0.8, 3);
  await_event(LURK_EVENT_HIT, 12);
  assert_int_equal(MISSES, 0);
  assert_true(metres_to(at(0, 0)) > 1);
}

static void check_melee_fence(void) { check_fence("melee"); }
static void check_ranged_fence(void) { check_fence("ranged"); }

static void fighters_go_round_a_fence_that_stops_their_attack(void) {
  with_quirks(ALL_QUIRKS & ~NO_NAVMESH, check_melee_fence);
  with_quirks(ALL_QUIRKS & ~NO_NAVMESH, check_ranged_fence);
}

static void a_target_out_of_all_reach_is_reported_blocked_once(void) {
  stage("melee", 6, 0);
  add_fence(3, -31, 3.2, 31);
  play(10);
  assert_story("chase");
  assert_int_equal(told.count[LURK_EVENT_BLOCKED], 1);
  assert_true(sees(guard, player));
}

static void with_host_deals_a_hit_is_only_an_event(void) {
  open_arena("melee");
  TUNE(kind, attack, host_deals, true);
  enter_arena(1.5, 0);
  play(3);
  assert_int_equal(HITS, 2);
  assert_int_equal(vitals_of(player).blow_count, 0);
}

static void the_game_can_end_a_windup_and_a_hurt_itself(void) {
  open_arena("melee");
  TUNE(kind, attack, windup, 1e9F);
  TUNE(kind, enemy, hurt_time, 1e9F);
  enter_arena(1.5, 0);
  play(3);
  assert_int_equal(WINDUPS, 1);
  assert_ok(lurk_finish_state(lurk_get_brain(world, guard), "the swing ended"));
  play_tick();
  assert_int_equal(MISSES, 1);
  assert_near(await_event(LURK_EVENT_WINDUP, 2), 1, 1e-9);
  wound(guard, player, 1);
  play(3);
  assert_state("hurt");
  assert_ok(lurk_finish_state(lurk_get_brain(world, guard), NULL));
  play_tick();
  assert_int_equal(WINDUPS, 3);
}

static void check_blow_from_behind(void) {
  stage("melee", -1.5, 0);
  play(1);
  wound(guard, player, 5);
  await("hurt", TICK);
  play(0.3 - TICK);
  assert_state("hurt");
  assert_at(position_of(guard), at(0, 0));
  play_tick();
  assert_string_not_equal(state_of(guard), "hurt");
  await_event(LURK_EVENT_HIT, 3);
}

static void a_blow_from_behind_stops_it_for_a_moment_and_then_it_turns_to_fight(void) {
  with_quirks(ALL_QUIRKS, check_blow_from_behind);
}

static void check_stagger(void) {
  open_arena("melee");
  TUNE(kind, enemy, stagger_damage, 20);
  enter_arena(1.5, 0);
  wound(guard, player, 19);
  await("hurt", TICK);
  wound(guard, player, 20);
  await("stagger", TICK);
  wound(guard, player, 1);
  play(0.8 - TICK);
  assert_state("stagger");
  assert_near(metres_to(at(-1.5, 0)), 0, 0.01);
  assert_near(degrees_off(1, 0), 0, 0.1);
  await("chase", TICK);
  add_wall(-3, -9, -2, 9);
  wound(guard, player, 20);
  play(0.8);
  assert_within(metres_to(at(-2, 0)), BODY, BODY + 0.05);
}

static void a_heavy_blow_knocks_it_back_as_far_as_a_wall(void) {
  with_quirks(ALL_QUIRKS, check_stagger);
}

static void immunity_prevents_stun_locking(void) {
  for (int immune = 0; immune < 2; immune++) {
    restart();
    open_arena("melee");
    TUNE(kind, enemy, immunity, (float)immune);
    enter_arena(1.5, 0);
    for (int i = 0; i < 40; i++) {
      wound(guard, player, 1);
      play(0.25);
    }
    assert_int_equal(HITS > 2, immune);
    assert_near(vitals_of(guard).health, 60, 0);
  }
}

static void a_fighter_leaves_the_dead_alone_and_turns_to_the_next(void) {
  stage("melee", 1.5, 0);
  lurk_id next = add_actor(6, 1, PLAYERS);
  wound(player, LURK_NONE, 990);
  await_event(LURK_EVENT_HIT, 2);
  await_event(LURK_EVENT_HIT, 5);
  assert_true(vitals_of(player).dead);
  assert_int_equal(told.last[LURK_EVENT_HIT].target, next);
  assert_ok(lurk_remove_actor(world, next));
  await("idle", 12);
}

static void check_revival(void) {
  stage("melee", 5, 0);
  wound(player, LURK_NONE, 1000);
  play(1);
  await("idle", 2);
  play(1);
  assert_true(brain_of(guard).asleep);
  assert_ok(lurk_reset_actor(world, player));
  await("chase", GLANCE + TICK);
}

static void a_fighter_notices_a_corpse_get_up(void) { with_quirks(GLANCES, check_revival); }

static void check_two_targets(void) {
  stage("melee", 8, 3);
  lurk_id other = add_actor(8, -3, PLAYERS);
  await("chase", 1);
  lurk_id first = focus_of(guard).target;
  SET_ACTOR(guard, speed, 0);
  for (int i = 0; i < 60; i++) {
    move_to(player, at(i % 2 ? 8.1 : 7.9, 3));
    move_to(other, at(i % 2 ? 7.9 : 8.1, -3));
    play_tick();
    assert_int_equal(focus_of(guard).target, first);
  }
  move_to(first == player ? other : player, at(4, 0));
  play(2 * GLANCE);
  assert_int_not_equal(focus_of(guard).target, first);
}

static void a_fighter_does_not_dither_between_two_targets(void) {
  with_quirks(ALL_QUIRKS, check_two_targets);
}

static void check_wave(void) {
  open_arena("melee");
  TUNE(kind, enemy, knows_prey, true);
  enter_arena(-20, 5);
  if (navmesh) add_wall(-9, -4, -8, 9);
  play(1);
  assert_int_equal(focus_of(guard).target, player);
  move_to(player, at(-20, -5));
  await_event(LURK_EVENT_HIT, 20);
}

static void one_that_knows_its_prey_goes_straight_for_it(void) {
  with_quirks(ALL_QUIRKS, check_wave);
}

static void check_distance(void) {
  stage("ranged", 2, 0);
  play(6);
  assert_within(metres_to(at(2, 0)), 4.9, 8);
  assert_true(sees(guard, player));
  assert_true(HITS >= 3);
  lurk_vec3 stand = position_of(guard);
  play(3);
  assert_at(position_of(guard), stand);
  assert_int_equal(MISSES + told.count[LURK_EVENT_LOST], 0);
  assert_in_range(told.count[LURK_EVENT_ARRIVED], 0, 4);
}

static void ranged_backs_away_facing_its_target_and_fires(void) {
  with_quirks(ALL_QUIRKS, check_distance);
}

static void check_cornered(void) {
  stage("ranged", 2, 0);
  add_wall(-2, -2, -0.5, 2);
  add_wall(-2, 0.5, 4, 2);
  add_wall(-2, -2, 4, -0.5);
  play(6);
  assert_true(HITS >= 3);
  assert_in_range(told.count[LURK_EVENT_BLOCKED] + told.count[LURK_EVENT_ARRIVED], 0, 4);
}

static void ranged_still_fires_when_it_is_cornered(void) {
  with_quirks(ALL_QUIRKS, check_cornered);
}

static void ranged_fires_through_what_does_not_stop_its_shots(void) {
  open_arena("ranged");
  TUNE(kind, attack, blocks, LURK_BLOCKS_SIGHT);
  enter_arena(7, 0);
  add_fence(3, -31, 3.2, 31);
  add_body(guard, 0);
  add_body(player, 0);
  await_event(LURK_EVENT_HIT, 1);
}

static void ranged_aims_where_its_shot_and_the_target_will_meet(void) {
  open_arena("ranged");
  TUNE(kind, attack, shot_speed, 5 * place.scale);
  TUNE(kind, attack, host_deals, true);
  enter_arena(8, 0);
  SET_ACTOR(player, velocity, towards(0, 3, 0));
  await_event(LURK_EVENT_HIT, 1);
  // After 2 s, the sides of the triangle are 8, 6 and 10.
  assert_near(distance_between(told.last[LURK_EVENT_HIT].at, at_height(8, 6, 0.9)), 0,
              0.05 * place.scale);
  SET_ACTOR(player, velocity, towards(0, 6, 0));
  await_event(LURK_EVENT_HIT, 2);
  assert_at(told.last[LURK_EVENT_HIT].at, at_height(8, 0, 0.9));
}

static void one_that_has_just_changed_sides_is_not_hit_in_a_step_of_no_length(void) {
  open_arena("melee");
  TUNE(kind, sight, interval, GLANCE);
  TUNE(kind, attack, windup, 0);
  TUNE(kind, attack, cooldown, 0);
  enter_arena(1, 0);
  await_event(LURK_EVENT_HIT, 1);
  while (percept_of(guard, player).age > 0) tick();
  SET_ACTOR(player, team, GUARDS);
  step(0);
  assert_int_equal(count_events(LURK_EVENT_MISS), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(one_that_has_just_changed_sides_is_not_hit_in_a_step_of_no_length, IN_2D),
      FIGHT(melee_closes_in_winds_up_strikes_and_cools_down, ALL_SPACES | PIXELS),
      FIGHT(whatever_interrupts_a_windup_cancels_its_hit, ALL_SPACES | PIXELS),
      FIGHT(a_target_that_leaves_reach_and_returns_is_not_hit_by_that_windup, ALL_SPACES | PIXELS),
      FIGHT(damage_in_the_very_step_of_the_hit_cancels_it, ALL_SPACES | PIXELS),
      FIGHT(a_hit_resolves_on_where_the_target_truly_is, ALL_SPACES | PIXELS),
      FIGHT(a_friend_that_a_classifier_marks_as_hostile_is_hit, ALL_SPACES | PIXELS),
      FIGHT(one_who_turned_friendly_since_the_last_look_is_not_hit, ALL_SPACES | PIXELS),
      FIGHT(all_of_a_wave_get_through_a_door_and_into_the_fight, ALL_SPACES | PIXELS),
      FIGHT(melee_turns_with_a_target_that_circles_it, ALL_SPACES | PIXELS),
      FIGHT(melee_catches_a_target_that_strolls_away, ALL_SPACES | PIXELS),
      FIGHT(a_target_on_the_edge_of_reach_causes_no_flicker, ALL_SPACES | PIXELS),
      FIGHT(being_hurt_does_not_shorten_the_cooldown, ALL_SPACES | PIXELS),
      FIGHT(a_reach_of_zero_strikes_when_the_bodies_touch, ALL_SPACES | PIXELS),
      FIGHT(an_attack_that_takes_no_time_hits_once_a_step, ALL_SPACES | PIXELS),
      FIGHT(fighters_go_round_a_fence_that_stops_their_attack, ALL_SPACES | PIXELS),
      FIGHT(a_target_out_of_all_reach_is_reported_blocked_once, ALL_SPACES | PIXELS),
      FIGHT(with_host_deals_a_hit_is_only_an_event, ALL_SPACES | PIXELS),
      FIGHT(the_game_can_end_a_windup_and_a_hurt_itself, ALL_SPACES | PIXELS),
      FIGHT(a_blow_from_behind_stops_it_for_a_moment_and_then_it_turns_to_fight,
            ALL_SPACES | PIXELS),
      FIGHT(a_heavy_blow_knocks_it_back_as_far_as_a_wall, ALL_SPACES | PIXELS),
      FIGHT(immunity_prevents_stun_locking, ALL_SPACES | PIXELS),
      FIGHT(a_fighter_leaves_the_dead_alone_and_turns_to_the_next, ALL_SPACES | PIXELS),
      FIGHT(a_fighter_notices_a_corpse_get_up, ALL_SPACES | PIXELS),
      FIGHT(a_fighter_does_not_dither_between_two_targets, ALL_SPACES | PIXELS),
      FIGHT(one_that_knows_its_prey_goes_straight_for_it, ALL_SPACES | PIXELS),
      FIGHT(ranged_backs_away_facing_its_target_and_fires, ALL_SPACES | PIXELS),
      FIGHT(ranged_still_fires_when_it_is_cornered, ALL_SPACES | PIXELS),
      FIGHT(ranged_fires_through_what_does_not_stop_its_shots, ALL_SPACES | PIXELS),
      FIGHT(ranged_aims_where_its_shot_and_the_target_will_meet, ALL_SPACES | PIXELS),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
