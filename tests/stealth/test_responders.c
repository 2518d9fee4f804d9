// The limit on how many guards answer a call.
#include "saving.h"
#include "squad.h"

// They stand 3 apart, and were added farthest first. All have one radio.
static lurk_id post_radio_squad_in_arena(uint32_t max_responders) {
  TUNE(kind, enemy, max_responders, max_responders);
  TUNE(kind, enemy, radio, 1);
  TUNE(kind, hearing, channels, 1);
  TUNE(kind, sight, range, 4 * place.scale);
  enter_arena(-25, 0);
  add_squad(3);
  return post_lookout(-25);
}

static lurk_id post_squad_by_radio(uint32_t max_responders) {
  open_arena("guard");
  return post_radio_squad_in_arena(max_responders);
}

static void radio_about(lurk_id caller, lurk_id target) {
  lurk_call_def call = lurk_default_call(world);
  call.caller = caller;
  call.target = target;
  call.radius = 0;
  call.channels = 1;
  assert_ok(lurk_make_call(world, &call));
}

static void only_the_nearest_respond_and_the_rest_are_alert_and_silent(void) {
  lurk_id lookout = post_squad_by_radio(2);
  for (int i = 0; i < 3; i++) {
    radio_about(lookout, player);
    play_squad(0.6);
    assert_squad("idle idle idle investigate investigate");
  }
  for (int i = 0; i < SQUAD; i++) {
    assert_int_equal(alertness_of(squad[i]), LURK_ALERTNESS_ALERT);
    assert_int_equal(calls[i], i >= 3);
  }
}

static void a_place_is_free_again_once_a_responder_is_dead_gone_or_at_rest(void) {
  lurk_id lookout = post_squad_by_radio(1);
  radio_about(lookout, player);
  play(TICK);
  assert_squad("idle idle idle idle investigate");
  assert_ok(lurk_request_state(lurk_get_brain(world, squad[4]), "dead", NULL));
  play(TICK);
  radio_about(lookout, player);
  play(TICK);
  assert_squad("idle idle idle investigate dead");
  assert_ok(lurk_remove_actor(world, squad[3]));
  squad[3] = squad[4];
  radio_about(lookout, player);
  play(TICK);
  assert_squad("idle idle investigate dead dead");
  assert_ok(lurk_request_state(lurk_get_brain(world, squad[2]), "idle", NULL));
  play(TICK);
  assert_ok(lurk_suspend_brain(world, squad[1], true));
  assert_ok(lurk_set_hearing(world, squad[2], NULL));
  radio_about(lookout, player);
  // The place is kept for a step for the nearer one, who never asks.
  play(TICK);
  assert_squad("idle idle idle dead dead");
  play(TICK);
  assert_squad("investigate idle idle dead dead");
}

static void a_place_is_free_after_a_search_whatever_state_follows(void) {
  open_arena("guard");
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "nap", NULL));
  assert_ok(lurk_add_rule(lurk_get_chart(world, kind), "search", "nap", "done", 1, NULL));
  lurk_id lookout = post_radio_squad_in_arena(1);
  radio_about(lookout, player);
  SET_ACTOR(player, hidden, true);
  play(30);
  assert_squad("idle idle idle idle nap");
  assert_ok(lurk_set_hearing(world, squad[4], NULL));
  SET_ACTOR(player, hidden, false);
  play(TICK);
  radio_about(lookout, player);
  play(2 * TICK);
  assert_squad("idle idle idle investigate nap");
}

static void a_call_in_every_step_keeps_no_place_for_one_who_never_asks(void) {
  lurk_id lookout = post_squad_by_radio(1);
  assert_ok(lurk_suspend_brain(world, squad[4], true));
  for (int i = 0; i < 4; i++) {
    radio_about(lookout, player);
    play(TICK);
    assert_squad(i >= 2 ? "investigate idle idle idle idle" : "idle idle idle idle idle");
  }
}

static void a_restore_brings_back_who_responds(void) {
  static snapshot empty, taken;
  lurk_id lookout = post_squad_by_radio(1);
  bool responds;
  save(&empty);
  radio_about(lookout, player);
  play(TICK);
  save(&taken);
  restore(&empty);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_true(responds);
  restore(&taken);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_false(responds);
}

static void a_responder_takes_a_place_only_from_its_own_team(void) {
  lurk_id lookout = post_squad_by_radio(1), stranger = post_lookout(-25);
  bool responds;
  SET_ACTOR(stranger, team, 7);
  assert_ok(lurk_respond(world, stranger, player, 1, &responds));
  assert_true(responds);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_true(responds);
  radio_about(lookout, player);
  play(2 * TICK);
  assert_squad("idle idle idle idle idle");
  assert_ok(lurk_end_response(world, lookout));
  radio_about(lookout, player);
  play(TICK);
  assert_squad("idle idle idle idle investigate");
}

static void news_of_an_unknown_source_has_the_same_limit(void) {
  lurk_id lookout = post_squad_by_radio(2);
  give_hearing(lookout);
  make_noise(LURK_NONE, at(-25, 0), 6 * place.scale);
  play(TICK);
  radio_about(lookout, LURK_NONE);
  play(1);
  assert_squad("idle idle idle investigate investigate");
}

int main(void) {
  const unsigned all = ALL_SPACES | PIXELS;
  const struct CMUnitTest tests[] = {
      FIGHT(only_the_nearest_respond_and_the_rest_are_alert_and_silent, all),
      FIGHT(a_place_is_free_again_once_a_responder_is_dead_gone_or_at_rest, all),
      FIGHT(a_place_is_free_after_a_search_whatever_state_follows, IN_2D),
      FIGHT(a_call_in_every_step_keeps_no_place_for_one_who_never_asks, all),
      FIGHT(a_restore_brings_back_who_responds, IN_2D),
      FIGHT(a_responder_takes_a_place_only_from_its_own_team, all),
      FIGHT(news_of_an_unknown_source_has_the_same_limit, all),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
