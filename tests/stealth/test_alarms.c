// When a stock guard calls out, and how the alarm spreads.
#include "squad.h"

// Each hears only its neighbours. A relay takes 0.5 s, and news of 1.25 s is too old for another.
static void an_alarm_spreads_through_a_squad_and_then_dies_down(void) {
  open_arena("guard");
  TUNE(kind, enemy, shout_radius, 8 * place.scale);
  TUNE(kind, actor, speed, place.scale);
  enter_arena(4, 0);
  add_squad(7);
  while (calls[0] == 0 && lurk_get_time(world) < 2) play_squad(TICK);
  vanish();
  play_squad(0.25);
  assert_squad("alert investigate idle idle idle");
  play_squad(1);
  assert_squad("investigate investigate investigate investigate idle");
  assert_contains(why(squad[1], player).text, "Ann");
  assert_contains(why(squad[3], player).text, "Cat");
  assert_contains(why(squad[3], player).text, "Ann");
  assert_at(focus_of(squad[3]).position, at(4, 0));
  assert_int_equal(alertness_of(squad[3]), LURK_ALERTNESS_ALERT);
  play_squad(60);
  assert_squad("idle idle idle idle idle");
  for (int i = 0; i < SQUAD; i++) {
    assert_int_equal(calls[i], i < 3);
    assert_int_equal(alertness_of(squad[i]), LURK_ALERTNESS_CALM);
  }
}

static void it_calls_at_intervals_while_it_sees_and_the_others_pass_that_on_once(void) {
  open_arena("guard");
  TUNE(kind, actor, speed, 0);
  TUNE(kind, sight, range, 5 * place.scale);
  enter_arena(4, 0);
  add_squad(3);
  await_event(LURK_EVENT_CALLED, 2);
  play_squad(9);
  for (int i = 0; i < SQUAD; i++) assert_int_equal(calls[i], i ? 1 : 4);
}

// Two sentries see a hostile each, 10 m and 20 m from the guard, and call by radio in turn.
static void calls_about_two_hostiles_do_not_send_a_guard_to_and_fro(void) {
  open_arena("guard");
  TUNE(kind, enemy, radio, 1);
  TUNE(kind, hearing, channels, 1);
  TUNE(kind, sight, range, 4 * place.scale);
  TUNE(kind, actor, speed, 0);
  enter_arena(0, 10);
  spawn(kind, at(-3, 10), GUARDS);
  spawn(kind, at(-3, -20), GUARDS);
  play(1);
  add_actor(0, -20, PLAYERS);
  for (int ticks = 0; ticks < 600; ticks++) {
    play_tick();
    assert_int_equal(focus_of(guard).target, player);
  }
  assert_true(told.count[LURK_EVENT_TOLD] >= 10);
  assert_int_equal(told.count[LURK_EVENT_CALLED], 1);
}

static void a_radio_reaches_those_on_its_channel(void) {
  open_arena("guard");
  TUNE(kind, enemy, shout_radius, 0);
  TUNE(kind, enemy, radio, 4);
  enter_arena(4, 0);
  lurk_id deaf = spawn(kind, at(-2, 0), GUARDS);
  face(deaf, -1, 0);
  TUNE(kind, hearing, channels, 4);
  lurk_id far = spawn(kind, at(-25, 0), GUARDS);
  await_event(LURK_EVENT_CALLED, 2);
  play_tick();
  assert_string_equal(state_of(far), "investigate");
  assert_string_equal(state_of(deaf), "idle");
}

static void check_body(void) {
  stage("guard", 500, 500);
  add_squad(3);
  wound(spawn(kind, at(8, 2), GUARDS), LURK_NONE, 1000);
  play_squad(0.1);
  assert_squad("investigate investigate investigate investigate investigate");
  assert_at(focus_of(squad[4]).position, at(8, 2));
  play_squad(40);
  assert_squad("idle idle idle idle idle");
  assert_story("investigate search idle");
  for (int i = 0; i < SQUAD; i++) assert_int_equal(calls[i], i == 0);
}

static void a_guard_who_finds_a_body_raises_the_alarm_once(void) {
  with_quirks(GLANCES | TURNS_SLOWLY, check_body);
}

static void an_open_door_is_only_investigated(void) {
  stage("guard", 500, 500);
  lurk_evidence_def def = lurk_default_evidence(world);
  def.door = add_wall(6, -1, 6.5, 1);
  assert_ok(lurk_add_evidence(world, &def, NULL));
  assert_ok(lurk_enable_solid(world, def.door, false));
  await("search", 4);
  assert_within(metres_to(at(6.25, 0)), 0, 1);
  play(30);
  assert_story("investigate search idle");
  assert_int_equal(told.count[LURK_EVENT_CALLED], 0);
}

static void an_open_door_is_gone_through_even_if_it_was_seen_from_the_side(void) {
  open_arena("guard");
  add_wall(-30, 3, 7, 3.25);
  add_wall(9, 3, 30, 3.25);
  lurk_evidence_def clue = lurk_default_evidence(world);
  clue.door = add_wall(7, 3, 9, 3.25);
  assert_ok(lurk_enable_solid(world, clue.door, false));
  assert_ok(lurk_add_evidence(world, &clue, NULL));
  enter_arena(-25, -25);
  await("search", 8);
  assert_within(metres_to(at(8, 5.5)), 0, 1.2);
}

static void call_about_player(lurk_id caller) {
  lurk_call_def call = lurk_default_call(world);
  call.caller = caller;
  call.target = player;
  call.radius = 100 * place.scale;
  assert_ok(lurk_make_call(world, &call));
}

static void a_call_points_out_a_figure_that_it_sees_and_is_unaware_of(void) {
  open_even_arena("guard", 100);
  enter_arena(10, 0);
  lurk_id lookout = post_lookout(10);
  assert_true(sees(guard, player));
  assert_story("");
  call_about_player(lookout);
  await("alert", 2 * TICK);
}

static void one_that_cannot_reach_the_news_waits_while_the_calls_last(void) {
  open_arena("guard");
  add_wall(2, -31, 2.5, 31);
  enter_arena(10, 0);
  lurk_id lookout = post_lookout(10);
  for (int i = 0; i < 4; i++) {
    call_about_player(lookout);
    play(2);
  }
  assert_story("investigate");
  await("search", 1);
}

static void of_two_who_chase_in_file_only_the_leader_goes_on_calling(void) {
  open_arena("guard");
  sharpen_senses(kind);
  TUNE(kind, actor, speed, place.scale);
  enter_arena(9, 0);
  add_squad(100);
  SET_ACTOR(squad[1], position, at(-2, 0));
  face(squad[1], 1, 0);
  play_squad(5);
  assert_squad("chase chase idle idle idle");
  assert_int_equal(calls[0], 3);
  assert_int_equal(calls[1], 1);
}

int main(void) {
  const unsigned all = ALL_SPACES | PIXELS;
  const struct CMUnitTest tests[] = {
      FIGHT(an_alarm_spreads_through_a_squad_and_then_dies_down, all | MOVED),
      FIGHT(it_calls_at_intervals_while_it_sees_and_the_others_pass_that_on_once, all),
      FIGHT(calls_about_two_hostiles_do_not_send_a_guard_to_and_fro, all),
      FIGHT(a_radio_reaches_those_on_its_channel, all),
      FIGHT(a_guard_who_finds_a_body_raises_the_alarm_once, all),
      FIGHT(an_open_door_is_only_investigated, all),
      FIGHT(an_open_door_is_gone_through_even_if_it_was_seen_from_the_side, all),
      FIGHT(a_call_points_out_a_figure_that_it_sees_and_is_unaware_of, all),
      FIGHT(one_that_cannot_reach_the_news_waits_while_the_calls_last, all),
      FIGHT(of_two_who_chase_in_file_only_the_leader_goes_on_calling, all),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
