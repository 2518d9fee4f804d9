// Telling allies. Ada, the cast's `guard`, sees the player. The others have only ears.
#include "arena.h"
#include "saving.h"

enum { RADIO = 4 };

static lurk_id ada, bram, cleo;

static lurk_id add_ally(const char *name, double x, double y, uint32_t channels) {
  lurk_id actor = add_actor(x, y, GUARDS);
  SET_ACTOR(actor, name, name);
  lurk_hearing_def ears = lurk_default_hearing(world);
  ears.channels = channels;
  ears.walls = true;
  assert_ok(lurk_set_hearing(world, actor, &ears));
  return actor;
}

// A shout of 15 carries from each to the next, and no farther.
static void add_squad(void) {
  add_cast(5, 0);
  ada = guard;
  SET_ACTOR(ada, name, "Ada");
  give_hearing(ada);
  bram = add_ally("Bram", -10, 0, 0);
  cleo = add_ally("Cleo", -20, 0, 0);
  tick();
}

static lurk_call_def call_def(lurk_id caller, lurk_id target) {
  lurk_call_def def = lurk_default_call(world);
  def.caller = caller;
  def.target = target;
  return def;
}

static void shout(lurk_id caller) {
  lurk_call_def def = call_def(caller, player);
  assert_ok(lurk_make_call(world, &def));
}

static lurk_event only_event(lurk_event_type type) {
  assert_int_equal(count_events(type), 1);
  uint32_t i = 0;
  while (event_at(i).type != type) i++;
  return event_at(i);
}

static void news_is_what_the_caller_believes_with_its_age_and_source(void) {
  add_squad();
  SET_ACTOR(player, velocity, towards(0, 2, 0));
  tick();
  lurk_percept seen = percept_of(ada, player);
  SET_ACTOR(player, velocity, towards(7, 0, 0));
  SET_ACTOR(player, team, GUARDS);
  vanish();
  step(0.5);
  shout(ada);
  step(0.25);
  lurk_percept news = percept_of(bram, player);
  assert_true(news.sense == LURK_SENSE_NEWS && news.current && news.attitude == LURK_HOSTILE);
  assert_true(news.teller == ada && news.witness == ada && news.age == 0.75f);
  assert_at(news.position, at(5, 0));
  assert_true(distance_between(news.velocity, seen.velocity) == 0);
  assert_false(knows(cleo, player) || knows(bram, ada));

  lurk_event called = only_event(LURK_EVENT_CALLED), heard = only_event(LURK_EVENT_TOLD);
  assert_int_equal(event_at(0).type, LURK_EVENT_CALLED);
  assert_true(called.actor == ada && called.target == player && called.amount == 0.5f);
  assert_true(heard.actor == bram && heard.target == player && heard.amount == 0.75f);
  assert_true(heard.teller == ada && heard.teller_user == GUARD_USER);
  assert_at(heard.at, at(5, 0));
  assert_contains(why(bram, player).text, "; was told by Ada, who saw it 0.75 s ago");

  shout(bram);
  step(0.45);
  assert_false(percept_of(bram, player).current);
  news = percept_of(cleo, player);
  assert_true(news.teller == bram && news.witness == ada);
  assert_contains(why(cleo, player).text,
                  "; was told by Bram, who had it from Ada, who saw it 1.2 s ago");
}

static void why_follows_a_long_chain_and_outlives_its_links(void) {
  add_squad();
  lurk_id chain[] = {ada, bram, cleo, add_ally("Dov", -30, 0, 0), add_ally("Eli", -40, 0, 0)};
  for (int i = 0; i < 4; i++) shout(chain[i]), tick();
  assert_contains(why(chain[3], player).text,
                  "by Cleo, who had it from Bram, who had it from Ada, who saw");
  assert_contains(why(chain[4], player).text,
                  "by Dov, who had it from Cleo, who had it through 1 more from Ada, who saw");
  assert_ok(lurk_remove_actor(world, ada));
  run_ticks(3);
  add_ally("Newcomer", 0, 0, 0);
  assert_contains(why(cleo, player).text, "by Bram, who had it from someone now gone, who saw");
  assert_true(percept_of(cleo, player).witness == ada);
}

static void an_alarm_spreads_and_dies_down_however_often_it_is_repeated(void) {
  add_squad();
  lurk_id squad[] = {ada, bram, cleo, add_ally("Dov", -15, 5, 0), add_ally("Eli", -28, 0, 0)};
  vanish();
  uint32_t tellings = 0;
  for (int ticks = 1; ticks <= 240; ticks++) {
    for (uint32_t i = 0; i < COUNT(squad); i++) shout(squad[i]);
    tick();
    tellings += count_events(LURK_EVENT_TOLD);
    for (uint32_t i = 0; ticks >= 3 && i < COUNT(squad); i++) {
      assert_int_equal(knows(squad[i], player), ticks < 180);
      if (ticks < 180) assert_near(percept_of(squad[i], player).age, ticks * TICK, 1e-5);
    }
  }
  assert_int_equal(tellings, 4);
}

static void nobody_learns_of_a_death_that_the_caller_did_not_see(void) {
  add_squad();
  give_health(player, 100);
  vanish();
  wound(player, LURK_NONE, 1e4);
  run_ticks(2);
  shout(ada);
  tick();
  assert_false(percept_of(bram, player).dead);
  move_to(player, at(6, 0));
  tick();
  shout(ada);
  tick();
  assert_true(percept_of(bram, player).dead);
}

static void news_yields_to_a_sense_and_to_anything_newer(void) {
  add_squad();
  lurk_stimulus_def smell = lurk_default_stimulus(world);
  smell.observer = bram;
  smell.target = player;
  smell.position = at(1, 1);
  assert_ok(lurk_submit_stimulus(world, &smell));
  for (int i = 0; i < 2; i++) {
    shout(ada);
    tick();
    assert_int_equal(count_events(LURK_EVENT_TOLD), 0);
    assert_at(percept_of(bram, player).position, at(1, 1));
  }
  shout(ada);
  tick();
  assert_true(percept_of(bram, player).teller == ada);

  lurk_sight_def glance = level_sight();
  glance.range = 20 * place.scale;
  SET_SENSOR(add_sensor(bram, glance), interval, 100);
  for (int i = 0; i < 4; i++) {
    shout(ada);
    tick();
    assert_int_equal(count_events(LURK_EVENT_TOLD), 0);
    assert_true(sees(bram, player) && percept_of(bram, player).witness == LURK_NONE);
  }
}

static void of_two_calls_the_newer_news_wins_in_either_order(void) {
  for (int order = 0; order < 2; order++) {
    restart();
    add_squad();
    tick();
    deal_damage(cleo, player, at(9, 9));
    vanish();
    tick();
    shout(order ? ada : cleo);
    shout(order ? cleo : ada);
    tick();
    assert_true(only_event(LURK_EVENT_TOLD).teller == cleo);
    assert_at(percept_of(bram, player).position, at(9, 9));
  }
}

static void only_living_listeners_who_regard_the_caller_as_friendly_take_it_in(void) {
  add_squad();
  lurk_id foe = add_ally("foe", -1, 0, 0), partner = add_ally("partner", -2, 0, 0);
  lurk_id deaf = add_actor(-3, 0, GUARDS), admired = add_ally("admired", -4, 0, 0);
  SET_ACTOR(foe, team, PLAYERS);
  SET_ACTOR(partner, team, 3);
  SET_ACTOR(admired, team, 4);
  assert_ok(lurk_set_attitude(world, 3, GUARDS, LURK_FRIENDLY));
  assert_ok(lurk_set_attitude(world, GUARDS, 4, LURK_FRIENDLY));
  give_health(bram, 100);
  give_health(ada, 100);
  wound(bram, LURK_NONE, 1e4);
  tick();
  shout(ada);
  tick();
  assert_true(only_event(LURK_EVENT_TOLD).actor == partner);
  assert_false(knows(deaf, player));
  wound(ada, LURK_NONE, 1e4);
  tick();
  shout(ada);
  shout(cleo);
  tick();
  assert_int_equal(count_events(LURK_EVENT_CALLED), 0);
}

static void a_shout_goes_as_sound_does_and_a_radio_anywhere_on_its_channel(void) {
  add_floor(-30, -30, 30, 30, BODY);
  add_squad();
  lurk_id wall = add_wall(-5, -31, -4, 31);
  lurk_id tuned = add_ally("tuned", -900, 0, RADIO | 1), other = add_ally("other", -900, 0, 2);
  lurk_call_def def = call_def(ada, player);
  def.channels = RADIO;
  assert_ok(lurk_make_call(world, &def));
  tick();
  assert_true(only_event(LURK_EVENT_TOLD).actor == tuned);
  assert_false(knows(other, player));
  assert_ok(lurk_remove_solid(world, wall));
  add_wall(-5, -31, -4, 1);
  def.radius = 0;
  assert_ok(lurk_make_call(world, &def));
  tick();
  assert_false(knows(bram, player));
  shout(ada);
  tick();
  assert_true(knows(bram, player));
}

static void a_guess_of_unknown_source_is_passed_on_with_its_error(void) {
  add_squad();
  make_noise(LURK_NONE, at(-10, 6), 7 * place.scale);
  tick();
  lurk_call_def def = call_def(bram, LURK_NONE);
  assert_ok(lurk_make_call(world, &def));
  tick();
  lurk_percept heard = percept_of(bram, LURK_NONE), news = percept_of(cleo, LURK_NONE);
  assert_true(news.error > 0 && news.error == heard.error && news.witness == bram);
  assert_true(distance_between(news.position, heard.position) == 0);
  assert_zeroed(news.direction);
}

static void a_call_outlives_its_caller_and_not_its_target(void) {
  add_squad();
  shout(ada);
  assert_ok(lurk_remove_actor(world, ada));
  tick();
  assert_true(only_event(LURK_EVENT_TOLD).teller == ada);
  shout(bram);
  assert_ok(lurk_remove_actor(world, player));
  shout(bram);
  tick();
  assert_int_equal(count_events(LURK_EVENT_TOLD), 0);
  assert_int_equal(count_percepts(cleo), 0);
  lurk_call_def def = call_def(ada, LURK_NONE);
  assert_bad_id(lurk_make_call(world, &def));
  def.caller = bram;
  def.radius = -1;
  assert_bad(lurk_make_call(world, &def), "call.radius");
}

static void news_and_waiting_calls_survive_a_snapshot(void) {
  static snapshot saved;
  add_squad();
  shout(ada);
  tick();
  shout(bram);
  save(&saved);
  tick();
  uint64_t events = hash_events(0), state = state_hash();
  vanish();
  step(10);
  restore(&saved);
  assert_true(percept_of(bram, player).teller == ada);
  tick();
  assert_true(hash_events(0) == events && state_hash() == state);
  assert_contains(why(cleo, player).text, "by Bram, who had it from Ada");
}

// Whatever is let in must be safe to word, draw and step.
static void a_snapshot_with_any_byte_forged_is_refused_or_harmless(void) {
  static snapshot saved, forged;
  add_squad();
  shout(ada);
  tick();
  shout(bram);
  save(&saved);
  int refused = 0;
  for (uint32_t i = 0; i + 8 < saved.count; i++) {
    forged.count = saved.count;
    memcpy(forged.bytes, saved.bytes, saved.count);
    forged.bytes[i] ^= i % 2 ? 0x81 : 0x7F;
    reseal(&forged);
    if (lurk_restore_snapshot(world, forged.bytes, forged.count, false) != LURK_OK) {
      refused += strstr(lurk_get_error(world), "origins") || strstr(lurk_get_error(world), "calls");
      continue;
    }
    tick();
    if (lurk_exists(world, cleo) && lurk_exists(world, player)) why(cleo, player);
    assert_ok(lurk_draw(world, NULL));
  }
  assert_true(refused > 20);
}

static void a_call_or_step_that_runs_out_of_memory_can_be_tried_again(void) {
  for (size_t refuse = 1;; refuse++) {
    restart();
    add_squad();
    lurk_call_def def = call_def(ada, player);
    size_t last = heap.refuse = heap.requests + refuse;
    if (lurk_make_call(world, &def) != LURK_OK) shout(ada);
    if (lurk_step(world, TICK) != LURK_OK) tick();
    heap.refuse = 0;
    assert_int_equal(count_events(LURK_EVENT_CALLED), 1);
    assert_true(only_event(LURK_EVENT_TOLD).actor == bram);
    if (last <= heap.requests) continue;
    assert_true(refuse > 4);
    return;
  }
}

static void memory_stays_flat_while_news_comes_and_goes(void) {
  add_squad();
  size_t bytes = 0;
  for (int i = 0; i < 300; i++) {
    if (i == 20) bytes = heap.live_bytes;
    lurk_id visitor = add_ally("visitor", -3, 0, 0);
    shout(ada);
    tick();
    assert_true(knows(visitor, player));
    assert_ok(lurk_remove_actor(world, visitor));
    SET_ACTOR(player, hidden, true);
    step(i % 2 ? 4 : 1);
    SET_ACTOR(player, hidden, false);
    tick();
  }
  assert_int_equal(heap.live_bytes, bytes);
}

static void a_shout_is_drawn_as_a_ring_and_news_as_a_line_from_its_teller(void) {
  add_squad();
  shout(ada);
  tick();
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_NOISES | LURK_DRAW_NEWS;
  lurk_mark marks[3];
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 3), 2);
  assert_true(marks[0].subject == ada && marks[0].detail == LURK_SENSE_NEWS);
  assert_near(distance_between(marks[0].points[0], at(0, 0)), 15 * place.scale, slack());
  assert_true(marks[1].subject == bram && marks[1].part == LURK_DRAW_NEWS);
  assert_at(marks[1].points[0], at(0, 0));
  assert_at(marks[1].points[1], at(-10, 0));
}

static void told_news_says_how_the_witness_sensed_it(void) {
  const char *const words[] = {"who felt it", "who was struck by it", "who heard it"};
  for (uint32_t i = 0; i < COUNT(words); i++) {
    restart();
    add_squad();
    SET_SENSOR(sensor, enabled, false);
    give_touch(ada);
    tick();
    if (i == 0) assert_ok(lurk_make_contact(world, ada, player, at(1, 0), 1));
    if (i == 1) deal_damage(ada, player, at(5, 0));
    if (i == 2) make_noise(player, at(5, 0), 8);
    tick();
    shout(ada);
    tick();
    assert_contains(why(bram, player).text, words[i]);
  }
}

static void shout_once(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)caller, (void)batch;
  bool *has_shouted = context;
  if (!*has_shouted) shout(ada);
  *has_shouted = true;
}

static void a_call_that_a_hook_makes_arrives_once_by_the_next_step(void) {
  bool has_shouted = false;
  add_squad();
  assert_ok(lurk_add_classifier(world, shout_once, &has_shouted, 0, NULL));
  uint32_t tellings = 0;
  for (int i = 0; i < 4; i++) {
    tick();
    tellings += count_events(LURK_EVENT_TOLD);
    if (i > 0) assert_int_equal(tellings, 1);
  }
  assert_int_equal(percept_of(bram, player).teller, ada);
}

static void memory_stays_flat_while_news_fades(void) {
  add_squad();
  size_t bytes = 0;
  for (int i = 0; i < 300; i++) {
    if (i == 20) bytes = heap.live_bytes;
    shout(ada);
    run_ticks(2);
    assert_true(knows(bram, player));
    step(1000);
    assert_false(knows(bram, player));
  }
  assert_int_equal(heap.live_bytes, bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(news_is_what_the_caller_believes_with_its_age_and_source, EVERYWHERE | PIXELS),
      TEST(why_follows_a_long_chain_and_outlives_its_links, IN_2D),
      TEST(an_alarm_spreads_and_dies_down_however_often_it_is_repeated, EVERYWHERE),
      TEST(nobody_learns_of_a_death_that_the_caller_did_not_see, ALL_SPACES),
      TEST(news_yields_to_a_sense_and_to_anything_newer, ALL_SPACES),
      TEST(of_two_calls_the_newer_news_wins_in_either_order, IN_2D),
      TEST(only_living_listeners_who_regard_the_caller_as_friendly_take_it_in, ALL_SPACES),
      TEST(a_shout_goes_as_sound_does_and_a_radio_anywhere_on_its_channel, EVERYWHERE | PIXELS),
      TEST(a_guess_of_unknown_source_is_passed_on_with_its_error, ALL_SPACES),
      TEST(a_call_outlives_its_caller_and_not_its_target, IN_2D),
      TEST(news_and_waiting_calls_survive_a_snapshot, ALL_SPACES),
      TEST(a_snapshot_with_any_byte_forged_is_refused_or_harmless, IN_2D),
      TEST(a_call_or_step_that_runs_out_of_memory_can_be_tried_again, IN_2D),
      TEST(memory_stays_flat_while_news_comes_and_goes, IN_2D),
      TEST(a_shout_is_drawn_as_a_ring_and_news_as_a_line_from_its_teller, EVERYWHERE),
      TEST(told_news_says_how_the_witness_sensed_it, IN_2D),
      TEST(a_call_that_a_hook_makes_arrives_once_by_the_next_step, IN_2D),
      TEST(memory_stays_flat_while_news_fades, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
