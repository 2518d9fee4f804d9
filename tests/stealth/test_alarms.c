// The stock guard's awareness, alertness and calls.
#include "arena.h"
#include "saving.h"

enum { SQUAD = 5 };

static lurk_id squad[SQUAD];
static int calls[SQUAD];

static lurk_alertness alertness_of(lurk_id actor) {
  uint32_t alertness;
  assert_ok(lurk_get_alertness(world, actor, &alertness));
  return alertness;
}

static double fact_of(lurk_id actor, const char *fact) {
  double value;
  assert_ok(lurk_get_fact(lurk_get_brain(world, actor), fact, &value));
  return value;
}

// Awareness then rises at 1 / `seconds`, wherever a target is in view.
static void open_even_arena(const char *stock, float seconds) {
  open_arena(stock);
  lurk_awareness_def def = lurk_default_awareness(world);
  def.rise_time = seconds;
  def.far_share = def.edge_share = def.alert_gain = 1;
  assert_ok(lurk_set_settings(world, kind, &def));
}

static void a_guard_does_nothing_about_what_it_is_unaware_of(void) {
  open_even_arena("guard", 2);
  enter_arena(8, 3);
  play(0.5);
  assert_true(sees(guard, player));
  assert_near(fact_of(guard, "awareness"), 0.25, 1e-4);
  vanish();
  play(5);
  assert_story("");
  assert_false(focus_of(guard).known);
  assert_near(degrees_off(1, 0), 0, 0.1);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

static void a_glimpse_that_never_reaches_detection_is_investigated_in_silence(void) {
  open_even_arena("guard", 2);
  enter_arena(8, 3);
  assert_near(await("alert", 1), 0.6, TICK + 1e-9);
  assert_true(fact_of(guard, "suspicious") && !fact_of(guard, "sees_hostile"));
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  vanish();
  await("search", 6);
  assert_within(metres_to(at(8, 3)), 0, 1);
  assert_story("alert investigate search");
  assert_int_equal(told.count[LURK_EVENT_CALLED], 0);
}

static void one_that_stays_dimly_in_view_is_walked_up_to_and_chased_once_detected(void) {
  open_even_arena("guard", 10);
  enter_arena(8, 3);
  play(9.9);
  assert_story("alert investigate");
  assert_within(metres_to(at(8, 3)), 0, 1);
  assert_near(await("attack", 1), 0.1, TICK + 1e-9);
  assert_int_equal(told.count[LURK_EVENT_CALLED], 1);
}

static void a_fighter_with_awareness_waits_for_detection(void) {
  open_even_arena("melee", 2);
  enter_arena(8, 3);
  assert_near(await("chase", 3), 2, TICK + 1e-9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(3);
  assert_int_equal(told.count[LURK_EVENT_CALLED], 0);
}

static void a_nearer_hostile_that_it_is_unaware_of_does_not_distract_it(void) {
  open_even_arena("guard", 2);
  TUNE(kind, actor, speed, 0);
  enter_arena(10, 0);
  await("chase", 3);
  lurk_id other = add_actor(4, 1, PLAYERS);
  play(1.9);
  assert_int_equal(focus_of(guard).target, player);
  play(0.2);
  assert_int_equal(focus_of(guard).target, other);
}

static void it_is_alert_until_it_has_been_calm_for_a_while_and_then_grows_drowsy(void) {
  open_arena("guard");
  TUNE(kind, enemy, drowsy_time, 12);
  enter_arena(500, 500);
  play(11.9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(0.2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_DROWSY);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", TICK);
  await("idle", 10);
  play(9.9);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  assert_near(why(guard, player).half_fov, 60, 1e-4);
  play(0.2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
  play(2);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_DROWSY);
  assert_true(brain_of(guard).asleep);
}

static uint32_t count_wakings_by_a_friend(lurk_id ally) {
  uint32_t count = 0;
  for (int i = 0; i < 4; i++) {
    lurk_statistics statistics;
    SET_ACTOR(ally, position, at(i % 2 ? -5 : 5, 0));
    play_tick();
    assert_int_equal(sees(guard, ally), i % 2 == 0);
    assert_ok(lurk_get_statistics(world, &statistics));
    count += statistics.brains_run;
  }
  return count;
}

static void doze(const lurk_moment *now) { lurk_sleep(now->machine, LURK_FOREVER); }

static void friends_who_pass_wake_only_a_state_that_minds_them(void) {
  stage("guard", 500, 500);
  lurk_id ally = add_actor(-5, 0, GUARDS), sociable;
  lurk_state_def state = lurk_default_state();
  state.update = doze;
  assert_ok(lurk_add_kind(world, "sociable", kind, &sociable));
  assert_ok(lurk_add_state(lurk_get_chart(world, sociable), "doze", &state));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 0);
  assert_ok(lurk_set_brain(world, guard, sociable));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 0);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "doze", NULL));
  play(1);
  assert_int_equal(count_wakings_by_a_friend(ally), 4);
}

// The rest stand in a row behind the guard, and face away from it.
static void add_squad(double spacing) {
  static const char *const names[SQUAD] = {"Ann", "Bob", "Cat", "Dan", "Eve"};
  for (int i = 0; i < SQUAD; i++) {
    squad[i] = i ? spawn(kind, at(-spacing * i, 0), GUARDS) : guard;
    SET_ACTOR(squad[i], name, names[i]);
    if (i) face(squad[i], 0, 1);
    calls[i] = 0;
  }
}

static void play_squad(double seconds) {
  for (long ticks = lround(seconds / TICK); ticks > 0; ticks--) {
    play_tick();
    lurk_event event;
    for (uint32_t k = 0; lurk_get_events(world, k, &event, 1); k++)
      for (int i = 0; i < SQUAD; i++)
        calls[i] += event.type == LURK_EVENT_CALLED && event.actor == squad[i];
  }
}

static void assert_squad(const char *states) {
  char text[SQUAD * 16] = "";
  for (int i = 0; i < SQUAD; i++)
    (void)snprintf(text + strlen(text), 16, "%s%s", i ? " " : "", state_of(squad[i]));
  assert_string_equal(text, states);
}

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

// It faces the player, who is at (x, 0), and calls only when it is made to.
static lurk_id post_lookout(double x) {
  lurk_id lookout = spawn(kind, at(x - 3, 1), GUARDS);
  assert_ok(lurk_suspend_brain(world, lookout, true));
  play(0.1);
  return lookout;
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

static void radio_about_player(lurk_id caller) {
  lurk_call_def call = lurk_default_call(world);
  call.caller = caller;
  call.target = player;
  call.radius = 0;
  call.channels = 1;
  assert_ok(lurk_make_call(world, &call));
}

static void only_the_nearest_respond_and_the_rest_are_alert_and_silent(void) {
  lurk_id lookout = post_squad_by_radio(2);
  for (int i = 0; i < 3; i++) {
    radio_about_player(lookout);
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
  radio_about_player(lookout);
  play(TICK);
  assert_squad("idle idle idle idle investigate");
  assert_ok(lurk_request_state(lurk_get_brain(world, squad[4]), "dead", NULL));
  play(TICK);
  radio_about_player(lookout);
  play(TICK);
  assert_squad("idle idle idle investigate dead");
  assert_ok(lurk_remove_actor(world, squad[3]));
  squad[3] = squad[4];
  radio_about_player(lookout);
  play(TICK);
  assert_squad("idle idle investigate dead dead");
  assert_ok(lurk_request_state(lurk_get_brain(world, squad[2]), "idle", NULL));
  play(TICK);
  assert_ok(lurk_suspend_brain(world, squad[1], true));
  assert_ok(lurk_set_hearing(world, squad[2], NULL));
  radio_about_player(lookout);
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
  radio_about_player(lookout);
  SET_ACTOR(player, hidden, true);
  play(30);
  assert_squad("idle idle idle idle nap");
  assert_ok(lurk_set_hearing(world, squad[4], NULL));
  SET_ACTOR(player, hidden, false);
  play(TICK);
  radio_about_player(lookout);
  play(2 * TICK);
  assert_squad("idle idle idle investigate nap");
}

static void a_call_in_every_step_keeps_no_place_for_one_who_never_asks(void) {
  lurk_id lookout = post_squad_by_radio(1);
  assert_ok(lurk_suspend_brain(world, squad[4], true));
  for (int i = 0; i < 4; i++) {
    radio_about_player(lookout);
    play(TICK);
    assert_squad(i >= 2 ? "investigate idle idle idle idle" : "idle idle idle idle idle");
  }
}

static void a_restore_brings_back_who_responds(void) {
  static snapshot empty, taken;
  lurk_id lookout = post_squad_by_radio(1);
  bool responds;
  save(&empty);
  radio_about_player(lookout);
  play(TICK);
  save(&taken);
  restore(&empty);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_true(responds);
  restore(&taken);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_false(responds);
}

static void those_of_another_team_take_no_places(void) {
  lurk_id lookout = post_squad_by_radio(1), stranger = post_lookout(-25);
  bool responds;
  SET_ACTOR(stranger, team, 7);
  assert_ok(lurk_respond(world, stranger, player, 1, &responds));
  assert_true(responds);
  assert_ok(lurk_respond(world, lookout, player, 1, &responds));
  assert_true(responds);
  radio_about_player(lookout);
  play(2 * TICK);
  assert_squad("idle idle idle idle idle");
  assert_ok(lurk_end_response(world, lookout));
  radio_about_player(lookout);
  play(TICK);
  assert_squad("idle idle idle idle investigate");
}

static void news_of_an_unknown_source_draws_no_more(void) {
  lurk_id lookout = post_squad_by_radio(2);
  lurk_hearing_def ears = lurk_default_hearing(world);
  assert_ok(lurk_set_hearing(world, lookout, &ears));
  make_noise(LURK_NONE, at(-25, 0), 6 * place.scale);
  play(TICK);
  lurk_id known = player;
  player = LURK_NONE;
  radio_about_player(lookout);
  player = known;
  play(1);
  assert_squad("idle idle idle investigate investigate");
}

static void one_that_patrols_in_peace_calms_down_and_never_grows_drowsy(void) {
  open_arena("guard");
  TUNE(kind, enemy, alarm_time, 2);
  TUNE(kind, enemy, drowsy_time, 3);
  enter_arena(500, 500);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(0, 20), at(0, -20)}, 2));
  await("patrol", 1);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", 2 * TICK);
  await("patrol", 10);
  play(1.9);
  assert_true(fact_of(guard, "alarmed") == 1);
  play(0.2);
  assert_true(fact_of(guard, "alarmed") == 0);
  play(3);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

static void the_stock_patrol_calms_it_down_under_any_name(void) {
  open_arena("guard");
  TUNE(kind, enemy, alarm_time, 2);
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def patrol;
  assert_ok(lurk_find_state(chart, "patrol", &patrol));
  assert_ok(lurk_add_state(chart, "rounds", &patrol));
  enter_arena(500, 500);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(0, 20), at(0, -20)}, 2));
  await("patrol", 1);
  make_noise(LURK_NONE, at(3, 0), 10 * place.scale);
  await("investigate", 2 * TICK);
  await("patrol", 10);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "rounds", NULL));
  play(1);
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_ALERT);
  play(1.5);
  assert_state("rounds");
  assert_int_equal(alertness_of(guard), LURK_ALERTNESS_CALM);
}

int main(void) {
  const unsigned all = ALL_SPACES | PIXELS;
  const struct CMUnitTest tests[] = {
      FIGHT(a_guard_does_nothing_about_what_it_is_unaware_of, all),
      FIGHT(a_glimpse_that_never_reaches_detection_is_investigated_in_silence, all),
      FIGHT(one_that_stays_dimly_in_view_is_walked_up_to_and_chased_once_detected, all),
      FIGHT(a_fighter_with_awareness_waits_for_detection, all),
      FIGHT(a_nearer_hostile_that_it_is_unaware_of_does_not_distract_it, all),
      FIGHT(it_is_alert_until_it_has_been_calm_for_a_while_and_then_grows_drowsy, all),
      FIGHT(friends_who_pass_wake_only_a_state_that_minds_them, all),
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
      FIGHT(only_the_nearest_respond_and_the_rest_are_alert_and_silent, all),
      FIGHT(a_place_is_free_again_once_a_responder_is_dead_gone_or_at_rest, all),
      FIGHT(a_call_in_every_step_keeps_no_place_for_one_who_never_asks, all),
      FIGHT(a_place_is_free_after_a_search_whatever_state_follows, IN_2D),
      FIGHT(a_restore_brings_back_who_responds, IN_2D),
      FIGHT(those_of_another_team_take_no_places, all),
      FIGHT(news_of_an_unknown_source_draws_no_more, all),
      FIGHT(one_that_patrols_in_peace_calms_down_and_never_grows_drowsy, IN_2D),
      FIGHT(the_stock_patrol_calms_it_down_under_any_name, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
