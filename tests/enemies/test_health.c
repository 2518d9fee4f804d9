// Health, damage and death, with and without a brain.
#include "arena.h"

static void damage_waits_for_the_step_and_comes_in_the_order_dealt(void) {
  add_cast(5, 0);
  give_health(player, 50);
  wound(player, guard, 5);
  wound(guard, player, 7);
  wound(player, LURK_NONE, 3);
  assert_near(vitals_of(player).health, 50, 0);
  tick();
  uint32_t first = lurk_count_events(world) - 3;
  assert_int_equal(event_at(first - 1).type, LURK_EVENT_NOTICED);
  for (uint32_t i = 0; i < 3; i++) assert_near(event_at(first + i).amount, "\5\7\3"[i], 0);
  assert_int_equal(event_at(first).target_user, GUARD_USER);
  assert_at(event_at(first + 1).at, at(5, 0));
  step(2);
  lurk_vitals vitals = vitals_of(player);
  assert_near(vitals.health, 42, 0);
  assert_int_equal(vitals.blow_count, 2);
  assert_int_equal(vitals.attacker, guard);
  assert_near(vitals.damage, 5, 0);
  assert_near(vitals.age, 2, 1e-6);
}

static void the_heaviest_blow_is_of_one_step_even_if_that_takes_no_time(void) {
  add_cast(5, 0);
  wound(guard, player, 30);
  step(0);
  wound(guard, player, 2);
  step(0);
  assert_near(vitals_of(guard).damage, 2, 0);
}

static void one_with_no_health_feels_damage_and_lives(void) {
  add_cast(-5, 0);
  wound(guard, player, 1e9F);
  tick();
  assert_events(guard, player, "noticed damage, damaged");
  assert_false(vitals_of(guard).dead);
}

static void healing_stops_at_full_health(void) {
  add_cast(5, 0);
  give_health(guard, 50);
  wound(guard, player, 30);
  tick();
  assert_ok(lurk_heal(world, guard, 10));
  assert_near(vitals_of(guard).health, 30, 0);
  assert_ok(lurk_heal(world, guard, 1e30F));
  assert_near(vitals_of(guard).health, 50, 0);
}

static void blows_that_add_up_to_its_health_kill_it(void) {
  add_cast(5, 0);
  for (int parts = 1; parts <= 40; parts++) {
    assert_ok(lurk_reset_actor(world, guard));
    give_health(guard, 1);
    for (int i = 1; i <= parts; i++) {
      wound(guard, player, 1.0F / (float)parts);
      tick();
      assert_int_equal(vitals_of(guard).dead, i == parts);
    }
  }
}

static void check_death(void) {
  stage("guard", 9, 0);
  await("chase", 2);
  play(0.2);
  clear_tally();
  for (int i = 0; i < 3; i++) wound(guard, player, 60);
  lurk_vec3 fell = position_of(guard);
  play_tick();
  assert_story("dead");
  assert_int_equal(told.last[LURK_EVENT_DIED].target, player);

  wound(guard, player, 60);
  assert_ok(lurk_heal(world, guard, 50));
  give_health(guard, 50);
  go_to(guard, at(-5, 0));
  assert_ok(lurk_shove(world, guard, towards(1, 0, 0), 0.1F));
  assert_ok(lurk_look_at(world, guard, at(0, 9)));
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "chase", NULL));
  make_noise(player, at(1, 0), 9 * place.scale);
  play(4);
  assert_story("dead");
  assert_int_equal(told.count[LURK_EVENT_DAMAGED], 2);
  assert_int_equal(told.count[LURK_EVENT_DIED], 1);
  assert_int_equal(told.count[LURK_EVENT_NOTICED] + count_percepts(guard), 0);
  assert_near(vitals_of(guard).health, 0, 0);
  assert_at(position_of(guard), fell);
  assert_at(actor_def(guard).velocity, towards(0, 0, 0));
  assert_near(degrees_off(1, 0), 0, 0.1);
  assert_true(brain_of(guard).asleep);
}

static void lethal_damage_goes_straight_to_dead_which_stops_everything(void) {
  with_quirks(ALL_QUIRKS, check_death);
}

static void an_actor_that_enters_dead_dies(void) {
  stage("melee", 500, 0);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "dead", "a pit"));
  play_tick();
  assert_events(guard, LURK_NONE, "state dead, died");
  assert_string_equal(told.last[LURK_EVENT_STATE].reason, "a pit");
  assert_true(vitals_of(guard).dead);
  assert_ok(lurk_set_brain(world, guard, stock_kind("guard")));
  play_tick();
  assert_state("dead");
  assert_int_equal(told.count[LURK_EVENT_DIED], 1);
}

static void a_death_is_known_only_to_those_who_sense_it(void) {
  add_cast(5, 0);
  give_health(player, 1);
  tick();
  face(guard, -1, 0);
  tick();
  wound(player, LURK_NONE, 1);
  run_ticks(2);
  assert_false(percept_of(guard, player).dead);
  face(guard, 1, 0);
  tick();
  assert_true(percept_of(guard, player).dead);
  lurk_percept nearest;
  bool found = true;
  assert_ok(lurk_find_nearest(world, guard, LURK_SENSE_ANY, LURK_HOSTILE, &nearest, &found));
  assert_false(found);
}

static lurk_id prey_of(lurk_id hunter) {
  lurk_percept prey;
  bool found = false;
  assert_ok(lurk_find_prey(world, hunter, &prey, &found));
  assert_int_equal(found, prey.target != LURK_NONE);
  return prey.target;
}

static void prey_is_the_nearest_living_perceivable_hostile(void) {
  add_cast(-50, 0);
  lurk_id others[5];
  for (int i = 0; i < 5; i++) others[i] = add_actor(-1 - i, 0, 3 + (uint32_t)i);
  add_actor(0, 0.5, LURK_NO_TEAM);
  assert_int_equal(prey_of(guard), others[0]);
  assert_ok(lurk_remove_actor(world, others[0]));
  assert_int_equal(prey_of(guard), others[1]);
  SET_ACTOR(others[1], team, GUARDS);
  assert_int_equal(prey_of(guard), others[2]);
  SET_ACTOR(others[2], perceivable, false);
  assert_ok(lurk_set_attitude(world, GUARDS, 6, LURK_NEUTRAL));
  assert_int_equal(prey_of(guard), others[4]);
  give_health(others[4], 1);
  wound(others[4], LURK_NONE, 1);
  tick();
  assert_int_equal(prey_of(guard), player);
  assert_ok(lurk_remove_actor(world, player));
  assert_int_equal(prey_of(guard), LURK_NONE);
}

static void the_fact_health_is_what_is_left_and_endless_for_one_that_cannot_die(void) {
  double health;
  stage("guard", 500, 500);
  wound(guard, LURK_NONE, 30);
  play_tick();
  assert_ok(lurk_get_fact(lurk_get_brain(world, guard), "health", &health));
  assert_true(health == vitals_of(guard).full_health - 30);
  assert_ok(lurk_set_health(world, guard, NULL));
  assert_ok(lurk_get_fact(lurk_get_brain(world, guard), "health", &health));
  assert_true(health == INFINITY);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(damage_waits_for_the_step_and_comes_in_the_order_dealt, ALL_SPACES | PIXELS),
      FIGHT(the_heaviest_blow_is_of_one_step_even_if_that_takes_no_time, IN_2D),
      FIGHT(one_with_no_health_feels_damage_and_lives, IN_2D),
      FIGHT(healing_stops_at_full_health, IN_2D),
      FIGHT(blows_that_add_up_to_its_health_kill_it, IN_2D),
      FIGHT(lethal_damage_goes_straight_to_dead_which_stops_everything, ALL_SPACES | PIXELS),
      FIGHT(an_actor_that_enters_dead_dies, IN_2D),
      FIGHT(a_death_is_known_only_to_those_who_sense_it, ALL_SPACES | PIXELS),
      FIGHT(prey_is_the_nearest_living_perceivable_hostile, ALL_SPACES | PIXELS),
      FIGHT(the_fact_health_is_what_is_left_and_endless_for_one_that_cannot_die, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
