// Hearing, touch, damage and the game's own senses.
#include "support.h"

enum { SMELL = LURK_SENSE_HOST + 1 };

static bool hears(lurk_noise_def noise) {
  assert_ok(lurk_make_noise(world, &noise));
  tick();
  return knows(guard, noise.maker) && percept_of(guard, noise.maker).current;
}

static lurk_noise_def noise_at(double x, double y) {
  lurk_noise_def def = lurk_default_noise(world);
  def.maker = player;
  def.position = at(x, y);
  return def;
}

static void smell_player(lurk_vec3 position, float memory) {
  lurk_stimulus_def def = lurk_default_stimulus(world);
  def.observer = guard;
  def.target = player;
  def.sense = SMELL;
  def.position = position;
  def.velocity = towards(1, 2, 0);
  def.memory = memory;
  assert_ok(lurk_submit_stimulus(world, &def));
}

static void an_actor_is_deaf_and_numb_until_given_those_senses(void) {
  add_cast(-0.5, 0);
  assert_ok(lurk_make_contact(world, guard, player, at(0, 0), 1));
  assert_false(hears(noise_at(-1, 0)));
  give_hearing(guard);
  assert_true(hears(noise_at(-1, 0)));
  give_touch(guard);
  assert_ok(lurk_set_touch(world, guard, NULL));
  assert_ok(lurk_set_hearing(world, guard, NULL));
  assert_false(hears(noise_at(-1, 0)));
}

static void a_noise_is_heard_out_to_its_radius_through_walls(void) {
  add_cast(-50, 0);
  give_hearing(guard);
  add_wall(-3, -9, -2, 9);
  assert_true(hears(noise_at(-6, 8)));
  assert_false(hears(noise_at(-6, 8 + 1.0 / 128)));
}

static void a_listener_learns_where_the_noise_was_and_not_where_its_maker_is(void) {
  add_cast(-50, 0);
  SET_ACTOR(player, velocity, towards(1, 0, 0));
  give_hearing(guard);
  assert_true(hears(noise_at(0, 5)));
  assert_events(guard, player, "noticed hearing");
  lurk_percept percept = percept_of(guard, player);
  assert_at(percept.position, at(0, 5));
  assert_at(percept.velocity, lurk_xyz(0, 0, 0));
  assert_int_equal(percept.attitude, LURK_HOSTILE);
}

static void a_noise_is_current_for_one_step_unless_it_is_repeated(void) {
  add_cast(-50, 0);
  give_hearing(guard);
  assert_true(hears(noise_at(0, 5)));
  assert_true(hears(noise_at(0, 6)));
  assert_events(guard, player, "");
  tick();
  assert_events(guard, player, "lost hearing");
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 300), 179);
}

static void hearing_has_its_own_sensitivity_layers_and_memory(void) {
  add_cast(-50, 0);
  lurk_hearing_def def = lurk_default_hearing(world);
  def.sensitivity = 4;
  def.layers = 3;
  def.memory = 0;
  assert_ok(lurk_set_hearing(world, guard, &def));
  assert_true(hears(noise_at(0, 40)));
  assert_false(hears(noise_at(0, 41)));
  assert_events(guard, player, "lost hearing, forgotten");
  lurk_noise_def other_layer = noise_at(0, 1);
  other_layer.layers = 4;
  assert_false(hears(other_layer));
}

static void a_maker_does_not_hear_itself(void) {
  add_cast(-50, 0);
  give_hearing(guard);
  make_noise(guard, at(0, 0), 10);
  tick();
  assert_int_equal(count_percepts(guard), 0);
}

static void all_that_has_no_known_source_shares_one_neutral_percept(void) {
  add_cast(-50, 0);
  give_hearing(guard);
  make_noise(LURK_NONE, at(0, 1), 10);
  make_noise(LURK_NONE, at(0, 2), 10);
  deal_damage(guard, LURK_NONE, at(0, 3));
  tick();
  assert_int_equal(count_percepts(guard), 1);
  assert_events(guard, LURK_NONE, "noticed damage");
  assert_int_equal(percept_of(guard, LURK_NONE).attitude, LURK_NEUTRAL);
}

static void no_sense_reports_an_imperceptible_actor_and_its_noises_have_no_maker(void) {
  add_cast(0.5, 0);
  give_hearing(guard);
  give_touch(guard);
  SET_ACTOR(player, perceivable, false);
  assert_false(hears(noise_at(0, 5)));
  assert_events(guard, LURK_NONE, "noticed hearing");
  deal_damage(guard, player, at(1, 0));
  smell_player(at(1, 0), 3);
  assert_ok(lurk_make_contact(world, guard, player, at(0, 0), 1));
  tick();
  assert_false(knows(guard, player));
}

static void a_hidden_actor_can_still_be_heard_and_felt(void) {
  add_cast(0.5, 0);
  give_hearing(guard);
  SET_ACTOR(player, hidden, true);
  assert_true(hears(noise_at(0, 5)));
  give_touch(guard);
  tick();
  assert_events(guard, player, "lost hearing, noticed touch");
}

static void what_is_queued_about_a_removed_actor_never_names_it_or_a_newcomer(void) {
  add_cast(-50, 0);
  give_hearing(guard);
  make_noise(player, at(0, 1), 10);
  deal_damage(guard, player, at(0, 1));
  deal_damage(player, guard, at(0, 1));
  assert_ok(lurk_remove_actor(world, player));
  lurk_id newcomer = add_actor(-50, 0, PLAYERS);
  tick();
  assert_events(guard, player, "");
  assert_false(knows(guard, newcomer));
  assert_int_equal(count_percepts(newcomer), 0);
  assert_true(knows(guard, LURK_NONE));
}

static void bodies_that_touch_are_felt(void) {
  add_cast(-1.5 - 1.0 / 128, 0);
  SET_ACTOR(guard, radius, 0.5F);
  SET_ACTOR(player, radius, 1);
  SET_ACTOR(player, height, 2);
  SET_ACTOR(guard, height, 2);
  give_touch(guard);
  tick();
  assert_false(knows(guard, player));
  move_to(player, at(-1.5, 0));
  tick();
  assert_events(guard, player, "noticed touch");
  assert_at(percept_of(guard, player).position, at(-1.5, 0));
  assert_false(knows(player, guard));
  tick();
  assert_events(guard, player, "");
}

static void in_3d_bodies_are_capsules_that_stand_on_their_feet(void) {
  add_cast(0, 0);
  assert_ok(lurk_remove_sensor(world, sensor));
  give_touch(guard);
  static const struct {
    double x, height;
    bool felt;
  } spots[] = {{0, 1.75, true},   {0, 1.85, false},  {0, -1.75, true},
               {0, -1.85, false}, {0.75, 0.9, true}, {0.75, 1.6, false}};
  for (uint32_t i = 0; i < COUNT(spots); i++) {
    move_to(player, at_height(spots[i].x, 0, spots[i].height));
    tick();
    assert_int_equal(percept_of(guard, player).current, spots[i].felt);
  }
}

static void a_touch_mask_feels_the_sword_and_not_the_floor(void) {
  enum { FLOOR = 1, SWORD = 2 };
  add_cast(-0.5, 0);
  lurk_touch_def def = lurk_default_touch(world);
  def.layers = SWORD;
  assert_ok(lurk_set_touch(world, guard, &def));
  give_touch(player);
  assert_ok(lurk_make_contact(world, guard, LURK_NONE, at(0, 0), FLOOR));
  tick();
  assert_int_equal(count_percepts(guard), 0);
  assert_ok(lurk_make_contact(world, guard, player, at(0, 0.25), SWORD));
  tick();
  assert_events(guard, player, "noticed touch");
  assert_at(percept_of(guard, player).position, at(0, 0.25));
}

static void with_overlaps_off_only_the_reported_side_of_a_contact_feels_it(void) {
  add_cast(-0.5, 0);
  lurk_touch_def def = lurk_default_touch(world);
  def.overlaps = false;
  def.memory = 1;
  assert_ok(lurk_set_touch(world, guard, &def));
  assert_ok(lurk_set_touch(world, player, &def));
  assert_ok(lurk_make_contact(world, player, guard, at(0, 0), 1));
  tick();
  assert_true(knows(player, guard));
  assert_false(knows(guard, player));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 300), 60);
}

static void damage_tells_any_victim_where_it_came_from(void) {
  add_cast(-50, 0);
  deal_damage(player, guard, at(-7, 2));
  assert_false(knows(player, guard));
  tick();
  assert_events(player, guard, "noticed damage");
  assert_at(percept_of(player, guard).position, at(-7, 2));
  assert_false(knows(guard, player));
}

static void a_point_that_is_left_unset_is_where_its_actor_stood_at_the_call(void) {
  add_cast(-6, 2);
  give_hearing(guard);
  lurk_noise_def noise = lurk_default_noise(world);
  noise.maker = player;
  assert_ok(lurk_make_noise(world, &noise));
  move_to(player, at(-7, 3));
  tick();
  assert_at(percept_of(guard, player).position, at(-6, 2));

  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = guard;
  blow.attacker = player;
  assert_ok(lurk_deal_damage(world, &blow));
  move_to(player, at(-8, 4));
  tick();
  assert_at(percept_of(guard, player).position, at(-7, 3));

  lurk_stimulus_def smell = lurk_default_stimulus(world);
  smell.observer = guard;
  smell.target = player;
  assert_ok(lurk_submit_stimulus(world, &smell));
  move_to(player, at(-9, 5));
  tick();
  assert_at(percept_of(guard, player).position, at(-8, 4));
}

static void from_nobody_an_unplaced_blow_is_at_the_victim_and_the_rest_are_refused(void) {
  add_cast(-6, 2);
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = player;
  assert_ok(lurk_deal_damage(world, &blow));
  tick();
  assert_at(percept_of(player, LURK_NONE).position, at(-6, 2));

  lurk_noise_def noise = lurk_default_noise(world);
  lurk_stimulus_def smell = lurk_default_stimulus(world);
  smell.observer = guard;
  uint32_t count;
  assert_bad(lurk_make_noise(world, &noise), "noise.position is unset, and there is no maker");
  assert_bad(lurk_forecast_noise(world, &noise, NULL, 0, &count), "noise.position is unset");
  assert_bad(lurk_submit_stimulus(world, &smell), "stimulus.position is unset");
}

static void a_point_that_is_needed_cannot_be_unset(void) {
  lurk_actor_def actor = lurk_default_actor(world);
  actor.position.x = LURK_UNSET;
  assert_bad(lurk_add_actor(world, &actor, NULL), "actor.position");
}

static void a_sense_of_the_game_gets_the_same_memory_and_events(void) {
  add_cast(-50, 0);
  smell_player(at(-9, 1), 0.5F);
  tick();
  assert_int_equal(event_at(0).sense, SMELL);
  assert_events(guard, player, "noticed host");
  tick();
  assert_events(guard, player, "lost host");
  lurk_percept percept = percept_of(guard, player);
  assert_int_equal(percept.sense, SMELL);
  assert_at(percept.position, at(-9, 1));
  assert_at(percept.velocity, towards(1, 2, 0));
  assert_int_equal(ticks_until(LURK_EVENT_FORGOTTEN, 300), 29);
}

static void the_first_sense_in_order_gives_the_percept(void) {
  static const char *const expected[] = {
      "noticed sight", "lost sight, noticed touch", "lost touch, noticed damage",
      "lost damage, noticed hearing", "lost hearing, noticed host"};
  add_cast(5, 0);
  give_hearing(guard);
  give_touch(guard);
  for (int first = LURK_SENSE_SIGHT; first <= LURK_SENSE_HEARING + 1; first++) {
    SET_ACTOR(player, hidden, first > LURK_SENSE_SIGHT);
    smell_player(at(5, 4), 3);
    if (first <= LURK_SENSE_HEARING) make_noise(player, at(5, 3), 10);
    if (first <= LURK_SENSE_TOUCH) assert_ok(lurk_make_contact(world, guard, player, at(5, 1), 1));
    if (first <= LURK_SENSE_DAMAGE) deal_damage(guard, player, at(5, 2));
    tick();
    assert_events(guard, player, expected[first]);
    assert_at(percept_of(guard, player).position, at(5, first));
  }
}

static void damage_between_two_looks_tells_where_it_came_from(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, interval, 1e6f);
  tick();
  assert_true(sees(guard, player));
  move_to(player, at(-1, 0));
  deal_damage(guard, player, at(-1, 0));
  tick();
  assert_at(percept_of(guard, player).position, at(-1, 0));
  assert_at(report_of(sensor, player).last_seen, at(5, 0));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_actor_is_deaf_and_numb_until_given_those_senses, ALL_SPACES),
      TEST(a_noise_is_heard_out_to_its_radius_through_walls, EXACTLY | PIXELS),
      TEST(a_listener_learns_where_the_noise_was_and_not_where_its_maker_is, EVERYWHERE),
      TEST(a_noise_is_current_for_one_step_unless_it_is_repeated, IN_2D),
      TEST(hearing_has_its_own_sensitivity_layers_and_memory, EXACTLY),
      TEST(a_maker_does_not_hear_itself, IN_2D),
      TEST(all_that_has_no_known_source_shares_one_neutral_percept, IN_2D),
      TEST(no_sense_reports_an_imperceptible_actor_and_its_noises_have_no_maker, IN_2D),
      TEST(a_hidden_actor_can_still_be_heard_and_felt, IN_2D),
      TEST(what_is_queued_about_a_removed_actor_never_names_it_or_a_newcomer, IN_2D),
      TEST(bodies_that_touch_are_felt, EXACTLY),
      TEST(in_3d_bodies_are_capsules_that_stand_on_their_feet, IN_3D | MOVED | TURNED),
      TEST(a_touch_mask_feels_the_sword_and_not_the_floor, ALL_SPACES),
      TEST(with_overlaps_off_only_the_reported_side_of_a_contact_feels_it, IN_2D),
      TEST(damage_tells_any_victim_where_it_came_from, EVERYWHERE),
      TEST(a_point_that_is_left_unset_is_where_its_actor_stood_at_the_call, EVERYWHERE),
      TEST(from_nobody_an_unplaced_blow_is_at_the_victim_and_the_rest_are_refused, ALL_SPACES),
      TEST(a_point_that_is_needed_cannot_be_unset, IN_2D),
      TEST(a_sense_of_the_game_gets_the_same_memory_and_events, ALL_SPACES),
      TEST(the_first_sense_in_order_gives_the_percept, IN_2D),
      TEST(damage_between_two_looks_tells_where_it_came_from, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
