// Brains in a world: the game's hold on them, and hooks that change the world under them.
#include "arena.h"

static void check_cutscene(void) {
  stage("melee", 9, 0);
  play(0.5);
  assert_ok(lurk_suspend_brain(world, guard, true));
  lurk_vec3 stand = position_of(guard);
  double time = brain_of(guard).time;
  play(1);
  assert_at(position_of(guard), stand);
  assert_true(sees(guard, player));
  go_to(guard, at(1, 2));
  await_event(LURK_EVENT_ARRIVED, 3);
  assert_ok(lurk_look_at(world, guard, at(9, 2)));
  play(1);
  assert_near(degrees_off(1, 0), 0, 0.4);
  assert_near(brain_of(guard).time, time, 0);
  assert_story("chase");
  assert_ok(lurk_suspend_brain(world, guard, false));
  await_event(LURK_EVENT_WINDUP, 4);
  assert_ok(lurk_suspend_brain(world, guard, true));
  wound(guard, player, 100);
  play_tick();
  assert_state("dead");
  assert_int_equal(told.count[LURK_EVENT_MISS], 1);
}

static void a_suspended_brain_leaves_its_actor_to_the_game_and_can_still_die(void) {
  with_quirks(ALL_QUIRKS, check_cutscene);
}

static void expect_post(double x, double y, double facing_x, double facing_y) {
  make_noise(LURK_NONE, at(-4, -4), 20 * place.scale);
  await("search", 8);
  await("idle", 6);
  play(8);
  assert_near(metres_to(at(x, y)), 0, quirks & HOST_MOVES ? BODY / 4 : 1e-3);
  assert_near(degrees_off(facing_x, facing_y), 0, 1);
}

static void check_new_post(void) {
  stage("guard", 500, 0);
  play(0.1);
  go_to(guard, at(3, 3));
  await_event(LURK_EVENT_ARRIVED, 3);
  assert_ok(lurk_look_at(world, guard, at(3, 9)));
  play(1);
  expect_post(3, 3, 0, 1);
}

static void an_idle_guard_takes_an_order_as_its_new_post(void) {
  with_quirks(ALL_QUIRKS, check_new_post);
}

static void a_guard_that_is_disturbed_while_it_turns_home_keeps_its_facing(void) {
  open_arena("guard");
  TUNE(kind, movement, turn_rate, SLOW_TURN);
  enter_arena(500, 0);
  make_noise(LURK_NONE, at(6, 0), 20 * place.scale);
  await("search", 8);
  await("idle", 6);
  await_event(LURK_EVENT_ARRIVED, 6);
  play(0.2);
  expect_post(0, 0, 1, 0);
}

static void a_patrol_waits_for_an_order_of_the_games(void) {
  stage("guard", 500, 0);
  assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(6, 0), at(0, 0)}, 2));
  play(0.5);
  go_to(guard, at(0, 5));
  await_event(LURK_EVENT_ARRIVED, 3);
  assert_at(position_of(guard), at(0, 5));
  await_event(LURK_EVENT_ARRIVED, 4);
  assert_at(position_of(guard), at(6, 0));
}

static void check_shoves(void) {
  static const char *const states[] = {"idle", "patrol", "chase", "hurt"};
  for (uint32_t i = 0; i < COUNT(states); i++) {
    restart();
    stage("melee", i == 2 ? 11 : 500, 0);
    if (i == 1) assert_ok(lurk_set_patrol(world, guard, (lurk_vec3[]){at(11, 0), at(0, 0)}, 2));
    play(0.5);
    lurk_vec3 from = position_of(guard);
    if (i == 3) wound(guard, LURK_NONE, 1);
    assert_ok(lurk_shove(world, guard, towards(0, 3, 0), 0.5F));
    await(states[i], TICK);
    play(0.5 - TICK);
    assert_near(metres_to(from), 3, 0.01);
    if (i == 1) {
      await_event(LURK_EVENT_ARRIVED, 8);
      assert_near(metres_to(at(11, 0)), 0, BODY);
      continue;
    }
    play(6);
    assert_near(metres_to(at(i == 2 ? 11 : 0, 0)), 0, i == 2 ? 2 : 0.05);
  }
}

static void a_shove_from_the_game_runs_its_course_and_the_enemy_goes_on(void) {
  with_quirks(ALL_QUIRKS, check_shoves);
}

static void check_reuse(bool dies) {
  restart();
  stage("guard", 9, 0);
  await("chase", 2);
  wound(guard, player, dies ? 100 : 90);
  play_tick();
  wound(guard, player, 50);
  assert_ok(lurk_reset_actor(world, guard));
  assert_ok(lurk_set_pose(world, guard, at(-20, 5), towards(-1, 0, 0)));
  clear_tally();
  play(2 * TICK);
  assert_int_equal(count_percepts(guard), 0);
  play(1);
  assert_story("");
  assert_state("idle");
  assert_at(position_of(guard), at(-20, 5));
  assert_near(vitals_of(guard).health, 100, 0);
  assert_false(vitals_of(guard).dead || focus_of(guard).known);
  move_to(player, at(-25, 5));
  await_event(LURK_EVENT_HIT, 5);
}

static void check_pool(void) {
  check_reuse(true);
  check_reuse(false);
}

static void a_reset_actor_is_as_new(void) { with_quirks(ALL_QUIRKS, check_pool); }

static void another_brain_takes_over_from_a_standstill(void) {
  stage("melee", 9, 0);
  play(0.5);
  assert_ok(lurk_set_brain(world, guard, LURK_NONE));
  assert_false(is_going(guard));
  assert_state("");
  assert_ok(lurk_set_brain(world, guard, stock_kind("guard")));
  await("alert", TICK);
}

static void each_brain_has_a_stream_of_its_own_from_the_worlds_seed(void) {
  double first[3];
  for (uint32_t i = 0; i < 3; i++) {
    lurk_world_def def = world_def();
    def.seed = i / 2;
    restart_with(&def);
    stage("melee", 5, 0);
    first[i] = lurk_random(lurk_get_brain(world, guard));
    assert_true(first[i] != lurk_random(lurk_get_brain(world, spawn(kind, at(0, 0), GUARDS))));
  }
  assert_true(first[0] == first[1] && first[1] != first[2]);
}

static lurk_state_fn *deeds[3]; // In the enter, update and exit of "b".
static int enters, exits;

static void note_enter(const lurk_moment *now) {
  enters++;
  if (deeds[0] && now->context) deeds[0](now);
}

static void note_update(const lurk_moment *now) {
  if (deeds[1] && now->context) deeds[1](now);
}

static void note_exit(const lurk_moment *now) {
  exits++;
  if (deeds[2] && now->context) deeds[2](now);
}

// It goes from "a" to "b" to "c", a step in each.
static void stage_deed(uint32_t hook, lurk_state_fn *deed) {
  restart();
  memset((void *)deeds, 0, sizeof deeds);
  deeds[hook] = deed;
  enters = exits = 0;
  open_arena("enemy");
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def def = lurk_default_state();
  def.enter = note_enter;
  def.update = note_update;
  def.exit = note_exit;
  def.data_size = sizeof(int);
  for (int i = 0; i < 3; i++) {
    def.context = i == 1 ? &enters : NULL;
    assert_ok(lurk_add_state(chart, (char[]){(char)('a' + i), 0}, &def));
  }
  assert_ok(lurk_add_rule(chart, "a", "b", "time > 0", 0, NULL));
  assert_ok(lurk_add_rule(chart, "b", "c", "time > 0", 0, NULL));
  enter_arena(5, 0);
}

static lurk_id newcomer;

static void remove_self_and_target(const lurk_moment *now) {
  assert_ok(lurk_remove_actor(world, now->actor));
  assert_ok(lurk_remove_actor(world, player));
  newcomer = add_actor(0, 0, GUARDS);
  ++*(int *)now->data;
}

static void a_hook_may_remove_its_own_actor_and_its_target(void) {
  for (uint32_t hook = 0; hook < 3; hook++) {
    stage_deed(hook, remove_self_and_target);
    lurk_id witness = add_actor(-3, 0, 3);
    add_sensor(witness, level_sight());
    while (lurk_exists(world, guard)) tick();
    assert_int_equal(enters, 2);
    assert_int_equal(exits, 2);
    tick();
    assert_events(witness, guard, "lost sight, forgotten");
    assert_events(witness, player, "lost sight, forgotten");
    run_ticks(3);
    assert_true(newcomer != guard && lurk_exists(world, newcomer) && !lurk_exists(world, guard));
    assert_null(lurk_get_brain(world, newcomer));
    assert_int_equal(exits, 2);
  }
}

static void grow_everything(const lurk_moment *now) {
  if (now->actor != guard) return;
  lurk_event_def event = lurk_default_event(world);
  event.actor = guard;
  event.type = LURK_EVENT_HOST;
  for (int i = 0; i < 150; i++) {
    char name[16];
    (void)snprintf(name, sizeof name, "kind%d", i);
    assert_ok(lurk_add_kind(world, name, kind, NULL));
    lurk_id child = spawn(kind, at(i % 15, 2 + i % 16), GUARDS);
    go_to(child, at(-9, i % 9));
    wound(child, guard, 200.0F * (float)(i % 2));
    add_body(child, 0);
    assert_ok(lurk_emit_event(world, &event));
  }
  ++*(int *)now->data;
}

static void a_hook_may_grow_every_array(void) {
  for (uint32_t hook = 0; hook < 3; hook++) {
    stage_deed(hook, grow_everything);
    assert_true(ticks_until(LURK_EVENT_HOST, 3));
    assert_int_equal(count_events(LURK_EVENT_HOST), 150);
    tick();
    assert_int_equal(count_events(LURK_EVENT_DIED), 75);
    run_ticks(3);
    assert_state("c");
    close_world();
    assert_int_equal(enters, exits);
  }
}

static void reset_self(const lurk_moment *now) {
  if (lurk_exists(world, now->actor)) assert_ok(lurk_reset_actor(world, now->actor));
}

static void renew_own_brain(const lurk_moment *now) {
  if (lurk_exists(world, now->actor)) assert_ok(lurk_set_brain(world, now->actor, kind));
}

static void try_to_end_the_world(const lurk_moment *now) {
  assert_int_equal(lurk_step(world, 1), LURK_ERROR_BUSY);
  assert_int_equal(lurk_destroy_world(world), LURK_ERROR_BUSY);
  assert_int_equal(lurk_remove_kind(world, now->kind), LURK_ERROR_BUSY);
}

static void spawn_another(const lurk_moment *now) { spawn(now->kind, at(0, 0), GUARDS); }

static void every_enter_has_its_exit_however_a_brain_ends(void) {
  lurk_state_fn *const all[] = {reset_self, renew_own_brain, try_to_end_the_world, spawn_another};
  for (uint32_t i = 0; i < COUNT(all) * 3 * 4 * 5; i++) {
    stage_deed(i % 3, all[i / 60]);
    run_ticks((int)(i / 12 % 5));
    if (i / 3 % 4 == 1) assert_ok(lurk_remove_actor(world, guard));
    if (i / 3 % 4 == 2) assert_ok(lurk_reset_actor(world, guard));
    if (i / 3 % 4 == 3) assert_ok(lurk_set_brain(world, guard, kind));
    if (i / 3 % 4) run_ticks(2);
    close_world();
    assert_int_equal(enters, exits);
  }
}

static void a_brain_that_loops_is_cut_off_with_an_event(void) {
  open_arena("melee");
  assert_ok(lurk_add_rule(lurk_get_chart(world, kind), "chase", "idle", "sees_hostile", 99, NULL));
  enter_arena(5, 0);
  play_tick();
  assert_int_equal(told.count[LURK_EVENT_STATE], LURK_MAX_CHAIN);
  assert_int_equal(told.count[LURK_EVENT_LOOPED], 1);
  wound(guard, player, 100);
  await("dead", TICK);
}

static void events_come_by_stage_and_a_state_event_says_why(void) {
  stage("melee", 5, 0);
  lurk_id walker = add_actor(-3, 0, GUARDS);
  go_to(walker, at(-3, 0.01));
  wound(guard, player, 1);
  play_tick();
  const uint32_t order[] = {LURK_EVENT_NOTICED, LURK_EVENT_DAMAGED, LURK_EVENT_STATE,
                            LURK_EVENT_ARRIVED};
  assert_int_equal(lurk_count_events(world), COUNT(order));
  for (uint32_t i = 0; i < COUNT(order); i++) assert_int_equal(event_at(i).type, order[i]);
  lurk_transition last;
  assert_ok(lurk_get_history(lurk_get_brain(world, guard), &last, 1, &(uint32_t){0}));
  assert_string_equal(event_at(2).from, "idle");
  assert_string_equal(event_at(2).to, "hurt");
  assert_contains(event_at(2).reason, "damage");
  assert_string_equal(event_at(2).reason, last.reason);
  assert_near(last.time, lurk_get_time(world), 0);
}

static void remove_own_actor(const lurk_moment *now) {
  assert_ok(lurk_remove_actor(now->world, now->actor));
}

static void a_new_brain_is_dropped_if_the_old_one_removes_the_actor_as_it_exits(void) {
  lurk_id quitter, successor = stock_kind("guard"), actor = add_actor(0, 0, GUARDS);
  lurk_state_def state = lurk_default_state();
  state.exit = remove_own_actor;
  assert_ok(lurk_add_kind(world, "quitter", LURK_NONE, &quitter));
  assert_ok(lurk_add_state(lurk_get_chart(world, quitter), "idle", &state));
  assert_ok(lurk_set_brain(world, actor, quitter));
  tick();
  assert_ok(lurk_set_brain(world, actor, successor));
  assert_false(lurk_exists(world, actor));
  assert_ok(lurk_remove_kind(world, successor));
  tick();
}

// Turns "alarmed" in the step in which it has seen the player for 2 s, and then walks.
static void count_down(const lurk_moment *now) {
  double *seen = now->data;
  if (sees(now->actor, player)) *seen += now->seconds;
  if (*seen >= 2) assert_ok(lurk_request_state(now->machine, "alarmed", "saw enough"));
}

static void set_out(const lurk_moment *now) { go_to(now->actor, at(9, 0)); }

static void give_patience(void) {
  lurk_state_def calm = lurk_default_state(), alarmed = calm;
  calm.update = count_down;
  calm.data_size = sizeof(double);
  alarmed.enter = set_out;
  assert_ok(lurk_add_kind(world, "patient", LURK_NONE, &kind));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "calm", &calm));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "alarmed", &alarmed));
  assert_ok(lurk_set_brain(world, guard, kind));
}

static void a_brain_keeps_its_own_data_and_decides_between_perception_and_movement(void) {
  add_cast(11, 0);
  give_patience();
  step(1);
  assert_string_equal(state_of(guard), "calm");

  step(1);
  lurk_event event = event_at(0);
  assert_true(event.type == LURK_EVENT_STATE && event.actor_user == GUARD_USER);
  assert_string_equal(event.from, "calm");
  assert_string_equal(event.to, "alarmed");
  assert_string_equal(event.reason, "saw enough");
  assert_at(actor_def(guard).position, at(3, 0));
  step(1);
  assert_int_equal(lurk_count_events(world), 0);
}

static void a_null_brain_takes_the_brain_away(void) {
  add_cast(11, 0);
  assert_string_equal(state_of(guard), "");
  give_patience();
  go_to(guard, at(9, 0));
  assert_ok(lurk_set_brain(world, guard, LURK_NONE));
  tick();
  assert_string_equal(state_of(guard), "");
  assert_false(is_going(guard));
}

static void become_patroller(const lurk_moment *now) {
  assert_ok(lurk_set_brain(now->world, now->actor, stock_kind("patroller")));
  *(int *)now->data = 1;
}

static void a_brain_may_replace_itself(void) {
  add_cast(-5, 0);
  give_reflex(guard, become_patroller);
  tick();
  assert_string_equal(state_of(guard), "patrol");
  look_at(at(5, 0));
  assert_string_equal(state_of(guard), "chase");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(a_suspended_brain_leaves_its_actor_to_the_game_and_can_still_die, ALL_SPACES | PIXELS),
      FIGHT(an_idle_guard_takes_an_order_as_its_new_post, ALL_SPACES | PIXELS),
      FIGHT(a_guard_that_is_disturbed_while_it_turns_home_keeps_its_facing, ALL_SPACES | PIXELS),
      FIGHT(a_patrol_waits_for_an_order_of_the_games, ALL_SPACES | PIXELS),
      FIGHT(a_shove_from_the_game_runs_its_course_and_the_enemy_goes_on, ALL_SPACES | PIXELS),
      FIGHT(a_reset_actor_is_as_new, ALL_SPACES | PIXELS),
      FIGHT(another_brain_takes_over_from_a_standstill, ALL_SPACES | PIXELS),
      FIGHT(each_brain_has_a_stream_of_its_own_from_the_worlds_seed, IN_2D),
      FIGHT(a_hook_may_remove_its_own_actor_and_its_target, ALL_SPACES | PIXELS),
      FIGHT(a_hook_may_grow_every_array, ALL_SPACES),
      FIGHT(every_enter_has_its_exit_however_a_brain_ends, IN_2D),
      FIGHT(a_brain_that_loops_is_cut_off_with_an_event, IN_2D),
      FIGHT(events_come_by_stage_and_a_state_event_says_why, ALL_SPACES | PIXELS),
      TEST(a_new_brain_is_dropped_if_the_old_one_removes_the_actor_as_it_exits, IN_2D),
      TEST(a_brain_keeps_its_own_data_and_decides_between_perception_and_movement, ALL_SPACES),
      TEST(a_null_brain_takes_the_brain_away, IN_2D),
      TEST(a_brain_may_replace_itself, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
