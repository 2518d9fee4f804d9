// Turns: the calls, and how the stock kinds use them.
#include "arena.h"
#include "saving.h"

enum { GANG = 7 };

static lurk_id gang[GANG];

static bool take(lurk_id actor, uint32_t most) {
  bool held;
  assert_ok(lurk_take_turn(world, actor, player, most, &held));
  return held;
}

static lurk_turn turn_of(lurk_id actor) {
  lurk_turn turn;
  assert_ok(lurk_get_turn(world, actor, &turn));
  return turn;
}

// A letter for each: holds, waits, or neither.
static const char *line(void) {
  static char text[GANG + 1];
  uint32_t holding = 0, waiting = 0, own[2] = {0, 0};
  for (int i = 0; i < GANG; i++) {
    lurk_turn turn = lurk_exists(world, gang[i]) ? turn_of(gang[i]) : (lurk_turn){0};
    text[i] = (char)(!turn.target ? '.' : turn.held ? 'H' : 'w');
    own[turn.held] += turn.target == player;
  }
  if (lurk_exists(world, player)) assert_ok(lurk_count_turns(world, player, &holding, &waiting));
  assert_int_equal(holding, own[1]);
  assert_int_equal(waiting, own[0]);
  return text;
}

static void stay(const lurk_moment *now) { lurk_sleep(now->machine, LURK_FOREVER); }

static void line_up(uint32_t most) {
  player = add_actor(0, 0, PLAYERS);
  for (int i = 0; i < GANG; i++) {
    gang[i] = add_actor(i + 1, 0, GUARDS);
    assert_int_equal(take(gang[i], most), (uint32_t)i < most);
  }
}

static void turns_go_to_those_who_have_waited_longest(void) {
  line_up(2);
  assert_true(take(gang[0], 2));
  assert_false(take(gang[2], 2));
  assert_ok(lurk_end_turn(world, gang[0]));
  assert_false(take(gang[0], 2));
  assert_string_equal(line(), "wHHwwww");
  assert_ok(lurk_end_turn(world, gang[3]));
  for (int i = 1; i < 3; i++) assert_ok(lurk_end_turn(world, gang[i]));
  assert_string_equal(line(), "w...HHw");
  assert_ok(lurk_end_turn(world, gang[5]));
  assert_string_equal(line(), "w...H.H");
}

static void the_strictest_holder_sets_the_limit(void) {
  line_up(UINT32_MAX);
  assert_false(take(gang[0], 2));
  for (int i = 1; i < 6; i++) assert_ok(lurk_end_turn(world, gang[i]));
  assert_false(take(gang[1], UINT32_MAX));
  assert_false(take(gang[2], UINT32_MAX));
  assert_string_equal(line(), "Hww...H");
  assert_ok(lurk_end_turn(world, gang[0]));
  assert_string_equal(line(), ".HH...H");
}

static void a_turn_is_freed_when_its_holder_or_its_target_goes(void) {
  line_up(1);
  slay(gang[0]);
  assert_false(take(gang[0], 1));
  assert_string_equal(line(), ".Hwwwww");
  assert_ok(lurk_reset_actor(world, gang[1]));
  assert_ok(lurk_remove_actor(world, gang[2]));
  assert_string_equal(line(), "...Hwww");
  give_reflex(gang[3], stay);
  assert_ok(lurk_suspend_machine(lurk_get_brain(world, gang[3]), true));
  assert_string_equal(line(), "....Hww");
  assert_ok(lurk_remove_actor(world, player));
  assert_string_equal(line(), ".......");
}

static void bad_calls_are_refused(void) {
  line_up(1);
  assert_bad(lurk_take_turn(world, gang[0], player, 0, NULL), "most");
  assert_bad_id(lurk_take_turn(world, gang[0], LURK_NONE, 1, NULL));
  assert_bad_id(lurk_end_turn(world, LURK_NONE));
  assert_bad(lurk_get_turn(world, gang[0], NULL), "turn");
  assert_string_equal(line(), "Hwwwwww");
}

static void a_restore_keeps_the_order_of_the_line(void) {
  static snapshot saved;
  line_up(2);
  assert_ok(lurk_end_turn(world, gang[0]));
  take(gang[0], 2);
  save(&saved);
  uint64_t hash = state_hash();
  assert_ok(lurk_end_turn(world, gang[1]));
  assert_int_not_equal(state_hash(), hash);
  restore(&saved);
  assert_int_equal(state_hash(), hash);
  for (int i = 1; i < 6; i++) assert_ok(lurk_end_turn(world, gang[i]));
  assert_string_equal(line(), "H.....H");
}

static void with_no_memory_no_turn_is_taken(void) {
  add_cast(1, 0);
  heap.refuse = heap.requests + 1;
  assert_int_equal(lurk_take_turn(world, guard, player, 1, NULL), LURK_ERROR_MEMORY);
  assert_int_equal(turn_of(guard).target, LURK_NONE);
  assert_true(take(guard, 1));
}

static void why_and_drawings_show_the_line(void) {
  line_up(2);
  SET_ACTOR(gang[0], name, "Ann");
  assert_contains(why(gang[1], player).text, "; it has a turn to attack");
  assert_contains(why(gang[4], player).text, "number 3 in line to attack, after Ann and 1 more");
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_TURNS;
  lurk_mark marks[GANG + 1];
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, GANG + 1), GANG);
  for (int i = 0; i < GANG; i++) {
    assert_int_equal(marks[i].detail, i < 2);
    assert_at(marks[i].points[0], at(i + 1, 0));
    assert_at(marks[i].points[1], at(0, 0));
  }
}

// The stock kinds.

static int hits[GANG];
static bool is_swinging[GANG];

static void surround(const lurk_id *kinds, uint32_t kind_count) {
  player = add_actor(0, 0, PLAYERS);
  guard = LURK_NONE;
  for (uint32_t i = 0; i < GANG; i++) {
    gang[i] = spawn(kinds[i % kind_count], at_bearing(25.0 * i, 6), GUARDS);
    face(gang[i], -cos(25 * i * RADIANS_PER_DEGREE), -sin(25 * i * RADIANS_PER_DEGREE));
    hits[i] = is_swinging[i] = 0;
  }
}

// Ticks, and counts those who attack or wind up. One that is suspended does neither.
static int fight_tick(void) {
  tick();
  int count = 0;
  for (int i = 0; i < GANG; i++) {
    lurk_event event;
    for (uint32_t k = 0; lurk_get_events(world, k, &event, 1); k++) {
      if (event.actor != gang[i]) continue;
      assert_int_not_equal(event.type, LURK_EVENT_LOOPED);
      hits[i] += event.type == LURK_EVENT_HIT;
      if (event.type >= LURK_EVENT_WINDUP && event.type <= LURK_EVENT_MISS)
        is_swinging[i] = event.type == LURK_EVENT_WINDUP;
    }
    if (!lurk_exists(world, gang[i])) continue;
    if (movement_def(gang[i]).host_moves) follow_intent(gang[i], TICK);
    bool attacks = (is_swinging[i] || is_in(gang[i], "attack")) && !brain_of(gang[i]).suspended;
    if (attacks && lurk_exists(world, focus_of(gang[i]).target)) assert_true(turn_of(gang[i]).held);
    count += attacks;
  }
  return count;
}

static void check_fairness(void) {
  open_arena("guard");
  surround(&kind, 1);
  int most = 0, waits = 0, naps = 0;
  for (int ticks = 0; ticks < 30 * 60; ticks++) {
    int count = fight_tick();
    most = count > most ? count : most;
    for (int i = 0; i < GANG && ticks > 5 * 60; i++) {
      if (turn_of(gang[i]).held) continue;
      assert_string_equal(state_of(gang[i]), "chase");
      assert_within(distance_between(position_of(gang[i]), at(0, 0)) / place.scale, 1.5, 4);
      waits++;
      naps += brain_of(gang[i]).asleep;
    }
  }
  assert_int_equal(most, 2);
  assert_true(naps > 0.7 * waits);
  // Two at a time, each turn of 1.5 s and a short walk, for some 27 s.
  for (int i = 0; i < GANG; i++) assert_in_range(hits[i], 3, 6);
}

static void two_guards_attack_at_a_time_and_the_rest_wait_nearby_asleep(void) {
  with_quirks(GLANCES | HOST_MOVES, check_fairness);
}

static void with_no_limit_all_attack(void) {
  open_arena("melee");
  surround(&kind, 1);
  for (int ticks = 0; ticks < 5 * 60; ticks++) fight_tick();
  assert_int_equal(fight_tick(), GANG);
}

static void mishap(lurk_id victim, int number) {
  if (number < 3) wound(victim, player, (const float[]){1, 30, 1000}[number]);
  if (number == 3) assert_ok(lurk_suspend_brain(world, victim, true));
  if (number == 4) assert_ok(lurk_reset_actor(world, victim));
  if (number == 5) assert_ok(lurk_remove_actor(world, victim));
  if (number == 6) assert_ok(lurk_set_brain(world, victim, LURK_NONE));
  if (number == 7) assert_ok(lurk_request_state(lurk_get_brain(world, victim), "retreat", NULL));
}

static void whatever_stops_an_attacker_passes_its_turn_on_in_that_step(void) {
  for (int number = 0; number < 8; number++) {
    restart();
    open_arena("guard");
    TUNE(kind, enemy, stagger_damage, 20);
    surround(&kind, 1);
    int victim = 0;
    for (int ticks = 0; ticks < 240 || !is_swinging[victim]; ticks++, victim = ticks % GANG)
      fight_tick();
    mishap(gang[victim], number);
    tick();
    const char *now = line();
    assert_int_not_equal(now[victim], 'H');
    assert_int_equal(strrchr(now, 'H') > strchr(now, 'H'), true);
  }
}

static void meddle(void) {
  int i = random_int(0, GANG - 1), number = random_int(0, 400);
  if (!lurk_exists(world, gang[i])) return;
  if (number < 6 && (number != 5 || one_in(4))) mishap(gang[i], number);
  if (number >= 10 && number < 20 && lurk_exists(world, gang[i]))
    assert_ok(lurk_suspend_brain(world, gang[i], false));
  if (number == 20) assert_ok(lurk_finish_state(lurk_get_brain(world, gang[i]), NULL));
  if (number == 21 && lurk_get_kind(world, gang[i]) != stock_kind("angel"))
    assert_ok(lurk_request_state(lurk_get_brain(world, gang[i]), "chase", NULL));
  if (number == 22) go_to(player, at(random_int(-8, 8), random_int(-8, 8)));
  if (number == 23) SET_ACTOR(player, hidden, one_in(4));
}

static void in_any_brawl_no_more_than_the_limit_attack_at_once(void) {
  static const char *const stocks[] = {"guard", "melee", "ranged", "angel"};
  int landed = 0, full = 0;
  for (uint64_t seed = 1; seed <= 12; seed++) {
    restart();
    seed_random(seed);
    open_arena("guard");
    int limit = random_int(1, 3);
    lurk_id kinds[COUNT(stocks)];
    for (uint32_t i = 0; i < COUNT(stocks); i++) {
      kinds[i] = stock_kind(stocks[i]);
      TUNE(kinds[i], attack, max_attackers, (uint32_t)limit);
      TUNE(kinds[i], attack, windup, 0.25F * (float)random_int(0, 3));
      TUNE(kinds[i], enemy, stagger_damage, 20);
    }
    surround(kinds, (uint32_t)random_int(1, 4));
    SET_ACTOR(player, speed, 2);
    for (int ticks = 0; ticks < 1500; ticks++) {
      meddle();
      int count = fight_tick();
      assert_in_range(count, 0, limit);
      full += count == limit && strchr(line(), 'w');
    }
    for (int i = 0; i < GANG; i++) landed += hits[i];
    assert_string_equal(logged, "");
  }
  assert_true(landed > 100 && full > 2000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(turns_go_to_those_who_have_waited_longest, IN_2D),
      TEST(the_strictest_holder_sets_the_limit, IN_2D),
      TEST(a_turn_is_freed_when_its_holder_or_its_target_goes, IN_2D),
      TEST(bad_calls_are_refused, IN_2D),
      TEST(a_restore_keeps_the_order_of_the_line, IN_2D),
      TEST(with_no_memory_no_turn_is_taken, IN_2D),
      TEST(why_and_drawings_show_the_line, EVERYWHERE),
      FIGHT(two_guards_attack_at_a_time_and_the_rest_wait_nearby_asleep, ALL_SPACES | PIXELS),
      FIGHT(with_no_limit_all_attack, ALL_SPACES),
      FIGHT(whatever_stops_an_attacker_passes_its_turn_on_in_that_step, ALL_SPACES),
      FIGHT(in_any_brawl_no_more_than_the_limit_attack_at_once, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
