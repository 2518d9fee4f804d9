// Kinds: deriving, retuning and rebuilding them, and what their calls refuse.
#include "arena.h"

static lurk_id derive(const char *name, lurk_id base) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_kind(world, name, base, &id));
  return id;
}

static void a_derived_kind_is_a_copy_that_outlives_its_base(void) {
  open_arena("guard");
  lurk_id base = kind;
  lurk_actor_def body = lurk_default_actor(world);
  lurk_vec3 point = local(0, 0, 1);
  body.sight_points = &point;
  body.sight_point_count = 1;
  assert_ok(lurk_set_settings(world, base, &body));
  point = local(9, 9, 9);
  TUNE(base, health, health, 30);
  kind = derive("hound", base);
  TUNE(kind, enemy, alert_time, 0.25F);
  sharpen_senses(kind);
  TUNE(base, health, health, 70);
  assert_ok(lurk_remove_kind(world, base));
  assert_false(lurk_exists(world, base));
  assert_int_equal(lurk_find_kind(world, "guard"), LURK_NONE);
  enter_arena(5, 0);
  assert_int_equal(lurk_get_kind(world, guard), lurk_find_kind(world, "hound"));
  assert_string_equal(actor_def(guard).name, "hound");
  assert_at(actor_def(guard).sight_points[0], local(0, 0, 1));
  assert_near(vitals_of(guard).health, 30, 0);
  await("alert", TICK);
  assert_near(await("chase", 1), 0.25, 1e-9);
}

static void retuning_shows_at_once_in_a_sleeper_and_spares_its_body(void) {
  stage("melee", -9, 0);
  play(1);
  assert_true(brain_of(guard).asleep);
  TUNE(kind, enemy, knows_prey, true);
  TUNE(kind, attack, damage, 3);
  TUNE(kind, health, health, 5);
  await("chase", TICK);
  await_event(LURK_EVENT_HIT, 5);
  assert_near(told.last[LURK_EVENT_HIT].amount, 3, 0);
  assert_near(vitals_of(guard).health, 100, 0);
}

static void a_kind_without_hearing_is_deaf(void) {
  open_arena("guard");
  TUNE(kind, hearing, sensitivity, 5);
  assert_ok(lurk_remove_settings(world, kind, LURK_DEF_HEARING));
  lurk_hearing_def hearing = lurk_default_hearing(world);
  assert_ok(lurk_get_settings(world, kind, &hearing));
  assert_near(hearing.sensitivity, 1, 0);
  assert_false(lurk_has_settings(world, kind, LURK_DEF_HEARING));
  enter_arena(-3, 0);
  make_noise(player, at(-3, 0), 10);
  play(1);
  assert_story("");
}

static lurk_state_def stock_state(const char *name) {
  lurk_state_def def = lurk_default_state();
  assert_true(lurk_find_stock_state(name, &def));
  return def;
}

static void melee_with_its_attack_swapped_is_ranged(void) {
  uint64_t hashes[2] = {0, 0};
  for (int swapped = 0; swapped < 2; swapped++) {
    restart();
    open_arena(swapped ? "melee" : "ranged");
    lurk_state_def shoot = stock_state("shoot");
    if (swapped) assert_ok(lurk_swap_state(lurk_get_chart(world, kind), "attack", &shoot));
    TUNE(kind, attack, reach, 9 * place.scale);
    enter_arena(2, 1);
    for (int i = 0; i < 200; i++) {
      play_tick();
      hashes[swapped] = hash_point(hash_events(hashes[swapped]), position_of(guard));
    }
    assert_true(metres_to(at(2, 1)) > 4);
  }
  assert_int_equal(hashes[0], hashes[1]);
}

static void taunt(const lurk_moment *now) {
  lurk_event_def event = lurk_default_event(now->world);
  event.actor = now->actor;
  event.type = LURK_EVENT_HOST;
  assert_int_equal(now->kind, kind);
  assert_int_equal(now->user, GUARD_USER);
  assert_ok(lurk_emit_event(now->world, &event));
}

static void a_state_can_be_added_between_two_stock_ones(void) {
  open_arena("melee");
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def def = lurk_default_state();
  def.enter = taunt;
  assert_ok(lurk_add_state(chart, "taunt", &def));
  assert_ok(lurk_remove_rules(chart, "idle", "chase"));
  assert_ok(lurk_add_rule(chart, "idle", "taunt", "sees_hostile and distance < 1000", 10, NULL));
  assert_ok(lurk_add_rule(chart, "taunt", "chase", "time >= 2", 0, NULL));
  enter_arena(5, 0);
  play_tick();
  assert_events(guard, LURK_NONE, "state taunt, host");
  assert_near(await("chase", 3), 2, 1e-9);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "taunt", NULL));
  play_tick();
  wound(guard, player, 1);
  await("hurt", TICK);
}

static int wrapped_updates;
static bool wrapper_wakes;

static void count_and_chase(const lurk_moment *now) {
  wrapped_updates++;
  stock_state("chase").update(now);
  if (wrapper_wakes) lurk_wake(now->machine);
}

static void stage_counted_chase(double distance, bool wakes) {
  wrapper_wakes = wakes;
  open_arena("melee");
  lurk_state_def def = stock_state("chase");
  def.update = count_and_chase;
  assert_ok(lurk_swap_state(lurk_get_chart(world, kind), "chase", &def));
  enter_arena(distance, 0);
  wrapped_updates = 0;
}

static void check_update_in_every_step(double distance, bool wakes) {
  stage_counted_chase(distance, wakes);
  double seconds = await("attack", 3);
  assert_int_equal(wrapped_updates, lround(seconds / TICK) - 1);
}

static void a_stock_state_can_be_wrapped(void) { check_update_in_every_step(8, true); }

static void a_chase_never_sleeps_near_its_target(void) { check_update_in_every_step(3.5, false); }

static void a_distant_chase_thinks_ten_times_a_second_and_knows_where_it_lost_its_target(void) {
  stage_counted_chase(11, false);
  play(2 * TICK);
  wrapped_updates = 0;
  play(1);
  assert_int_equal(wrapped_updates, 10);
  play_tick();
  SET_ACTOR(player, position, at(11, 0.5));
  play_tick();
  assert_true(brain_of(guard).asleep);
  vanish();
  play_tick();
  assert_near(focus_of(guard).position.y, 0.5, 1e-6);
}

static void stage_chase_with_rule(const char *when) {
  open_arena("melee");
  lurk_chart *chart = lurk_get_chart(world, kind);
  assert_ok(lurk_add_state(chart, "taunt", NULL));
  assert_ok(lurk_add_rule(chart, "chase", "taunt", when, 15, NULL));
  enter_arena(11, 0);
  await("chase", TICK);
}

static void no_time_is_lost_while_a_sleeping_chase_sees_its_target(void) {
  stage_chase_with_rule("lost_time > 0");
  play(1);
  assert_story("chase");
  vanish();
  await("taunt", TICK);
}

static void a_rule_on_distance_does_not_wait_for_a_sleeping_chase(void) {
  for (int ticks = 1; ticks <= 6; ticks++) {
    restart();
    stage_chase_with_rule("distance < 7");
    play(ticks * TICK);
    SET_ACTOR(player, position, at(6.5, 0));
    await("taunt", TICK);
  }
}

// It crosses at 8 m/s, which at this distance is under one degree in a tick.
static void a_sleeping_chase_keeps_its_target_in_a_narrow_cone(void) {
  open_arena("patroller");
  TUNE(kind, sight, fov, 6);
  enter_arena(10, 0);
  SET_ACTOR(player, speed, 8 * place.scale);
  await("chase", TICK);
  for (int i = 1; i <= 40; i++) {
    move_to(player, at(10, 8 * i * TICK));
    play_tick();
  }
  assert_story("chase");
}

// Each is entered cold, with no target, route, lead or wound to go on, and then with all of them.
static void every_stock_state_works_as_a_kinds_only_state(void) {
  for (uint32_t i = 0; lurk_get_stock_state_name(i); i++) {
    restart();
    open_arena("enemy");
    lurk_state_def def = stock_state(lurk_get_stock_state_name(i));
    assert_ok(lurk_add_state(lurk_get_chart(world, kind), "only", &def));
    enter_arena(500, 0);
    play(1);
    move_to(player, at(1.5, 0));
    wound(guard, player, 1);
    play(1);
    assert_ok(lurk_remove_actor(world, player));
    play(1);
    assert_ok(lurk_remove_actor(world, guard));
    play_tick();
    assert_string_equal(logged, "");
    assert_int_equal(told.count[LURK_EVENT_WINDUP],
                     told.count[LURK_EVENT_HIT] + told.count[LURK_EVENT_MISS]);
  }
}

static void a_stock_state_does_nothing_in_another_chart(void) {
  for (uint32_t i = 0; lurk_get_stock_state_name(i); i++) {
    restart();
    kind = derive("plain", LURK_NONE);
    lurk_state_def def = stock_state(lurk_get_stock_state_name(i));
    assert_ok(lurk_add_state(lurk_get_chart(world, kind), "only", &def));
    enter_arena(1, 0);
    play(1);
    assert_at(position_of(guard), at(0, 0));
    assert_string_equal(logged, "");
    assert_bad(lurk_get_focus(world, guard, &(lurk_focus){0}), "stock");
  }
}

static void a_kind_in_use_cannot_be_changed_or_removed(void) {
  stage("melee", 5, 0);
  lurk_chart *chart = lurk_get_chart(world, kind);
  play_tick();
  assert_refused(lurk_add_state(chart, "nap", NULL), LURK_ERROR_BUSY, "uses it");
  assert_refused(lurk_remove_kind(world, kind), LURK_ERROR_BUSY, "melee");
  assert_bad(lurk_destroy_chart(chart), "kind");
  assert_bad(lurk_step_machine(lurk_get_brain(world, guard), 1), "world");
  assert_bad(lurk_destroy_machine(lurk_get_brain(world, guard)), "world");
  assert_bad(lurk_create_machine(chart, NULL, &(lurk_machine *){NULL}), "world");
  assert_ok(lurk_remove_actor(world, guard));
  assert_ok(lurk_remove_kind(world, kind));
  assert_events(guard, LURK_NONE, "state");
}

static void bad_names_and_defs_are_refused(void) {
  stage("melee", 5, 0);
  lurk_id id = kind;
  assert_bad(lurk_add_kind(world, "melee", LURK_NONE, &id), "already");
  assert_int_equal(id, LURK_NONE);
  assert_bad(lurk_add_kind(world, "", LURK_NONE, &id), "name");
  assert_bad(lurk_add_kind(world, NULL, LURK_NONE, &id), "name");
  assert_bad(lurk_add_stock_kind(world, "orc", "ogre", &id), "ranged");
  assert_bad(lurk_add_stock_kind(world, "orc", NULL, &id), "ranged");
  assert_false(lurk_find_stock_state("nap", &(lurk_state_def){0}));
  assert_false(lurk_find_stock_state(NULL, &(lurk_state_def){0}));
  assert_false(lurk_find_stock_state("idle", NULL));
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_attack_def attack = lurk_default_attack(world);
  attack.reach = NAN;
  assert_bad(lurk_set_settings(world, kind, &attack), "reach");
  assert_bad(lurk_set_settings(world, kind, &noise), "noise");
  assert_bad(lurk_set_settings(world, kind, &(lurk_enemy_def){0}), "default");
  assert_bad(lurk_get_settings(world, kind, &(lurk_enemy_def){0}), "default");
  assert_bad(lurk_set_settings(world, kind, NULL), "null");
  assert_bad(lurk_remove_settings(world, kind, LURK_DEF_WORLD), "world");
  assert_bad(lurk_spawn(world, NULL, &id), "null");
  assert_bad(lurk_set_health(world, guard, &(lurk_health_def){0}), "default");
  assert_bad(lurk_set_brain(world, guard, derive("empty", LURK_NONE)), "no state");
  assert_int_equal(lurk_get_kind(world, guard), kind);
  assert_bad(lurk_suspend_brain(world, player, true), "brain");
  assert_bad(lurk_get_focus(world, player, &(lurk_focus){0}), "stock");
}

static void bad_numbers_and_null_results_are_refused(void) {
  stage("melee", 5, 0);
  const lurk_vec3 nowhere = {NAN, 0, 0}, origin = {0, 0, 0};
  assert_bad(lurk_heal(world, guard, -1), "amount");
  assert_bad(lurk_heal(world, guard, NAN), "amount");
  assert_bad(lurk_look_at(world, guard, nowhere), "place");
  assert_bad(lurk_set_pace(world, guard, 101), "pace");
  assert_bad(lurk_shove(world, guard, nowhere, 1), "offset");
  assert_bad(lurk_shove(world, guard, origin, -1), "seconds");
  assert_bad(lurk_limit_stride(world, guard, NAN), "length");
  assert_ok(lurk_set_patrol(world, guard, &origin, 1));
  assert_bad(lurk_set_patrol_point(world, guard, 1, (lurk_patrol_point){0}), "index");
  assert_bad(lurk_set_patrol_point(world, guard, 0, (lurk_patrol_point){.look = nowhere}), "look");
  assert_bad(lurk_set_patrol_point(world, guard, 0, (lurk_patrol_point){.wait = NAN}), "wait");
  assert_bad(lurk_get_patrol_point(world, guard, 0, NULL), "null");
  assert_bad(lurk_get_state(world, guard, NULL), "null");
  assert_bad(lurk_get_vitals(world, guard, NULL), "null");
  assert_bad(lurk_get_focus(world, guard, NULL), "null");
  assert_bad(lurk_find_prey(world, guard, NULL, &(bool){false}), "null");
  lurk_event_def event = lurk_default_event(world);
  event.actor = guard;
  for (event.type = 0; event.type <= LURK_EVENT_LAST + 1; event.type++) {
    bool is_open = (event.type >= LURK_EVENT_WINDUP && event.type <= LURK_EVENT_MISS) ||
                   (event.type >= LURK_EVENT_HOST && event.type <= LURK_EVENT_LAST);
    assert_int_equal(lurk_emit_event(world, &event), is_open ? LURK_OK : LURK_ERROR_ARGUMENT);
  }
}

static void expect_all_to_fail(lurk_world *in, lurk_id id, lurk_status expected) {
  lurk_enemy_def enemy = lurk_default_enemy(world);
  lurk_spawn_def newcomer = lurk_default_spawn(world);
  lurk_patrol_point point = {0};
  newcomer.kind = id;
  const lurk_status results[] = {lurk_remove_kind(in, id),
                                 lurk_set_settings(in, id, &enemy),
                                 lurk_get_settings(in, id, &enemy),
                                 lurk_remove_settings(in, id, LURK_DEF_SIGHT),
                                 lurk_spawn(in, &newcomer, NULL),
                                 lurk_set_brain(in, id, kind),
                                 lurk_get_state(in, id, &(const char *){NULL}),
                                 lurk_suspend_brain(in, id, true),
                                 lurk_reset_actor(in, id),
                                 lurk_set_health(in, id, NULL),
                                 lurk_heal(in, id, 1),
                                 lurk_get_vitals(in, id, &(lurk_vitals){0}),
                                 lurk_get_focus(in, id, &(lurk_focus){0}),
                                 lurk_find_prey(in, id, &(lurk_percept){0}, &(bool){false}),
                                 lurk_look_at(in, id, point.look),
                                 lurk_set_pace(in, id, 1),
                                 lurk_shove(in, id, point.look, 1),
                                 lurk_limit_stride(in, id, 1),
                                 lurk_set_patrol_point(in, id, 0, point),
                                 lurk_get_patrol_point(in, id, 0, &point)};
  for (uint32_t i = 0; i < COUNT(results); i++) assert_int_equal(results[i], expected);
  assert_null(lurk_get_kind_name(in, id));
  assert_null(lurk_get_chart(in, id));
  assert_null(lurk_get_brain(in, id));
  assert_int_equal(lurk_get_kind(in, id), LURK_NONE);
  assert_false(lurk_has_settings(in, id, LURK_DEF_SIGHT));
}

static void a_bad_id_or_a_null_world_fails_every_call(void) {
  stage("melee", 5, 0);
  lurk_id stale_kind = derive("gone", kind);
  assert_ok(lurk_remove_kind(world, stale_kind));
  derive("in its slot", kind);
  assert_ok(lurk_remove_actor(world, player));
  const lurk_id bad[] = {LURK_NONE, stale_kind, player, navmesh, UINT64_MAX};
  for (uint32_t i = 0; i < COUNT(bad); i++) expect_all_to_fail(world, bad[i], LURK_ERROR_ID);
  expect_all_to_fail(NULL, guard, LURK_ERROR_ARGUMENT);
  assert_bad_id(lurk_add_kind(world, "orc", stale_kind, NULL));
  assert_bad_id(lurk_set_brain(world, guard, guard));
  assert_int_equal(lurk_add_stock_kind(NULL, "orc", "melee", NULL), LURK_ERROR_ARGUMENT);
}

static void each_stock_kind_that_is_listed_can_be_added(void) {
  uint32_t count = 0;
  for (const char *name; (name = lurk_get_stock_kind_name(count)) != NULL; count++)
    assert_ok(lurk_add_stock_kind(world, name, name, NULL));
  assert_true(lurk_find_kind(world, "guard") && lurk_find_kind(world, "angel"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(a_derived_kind_is_a_copy_that_outlives_its_base, ALL_SPACES | PIXELS),
      FIGHT(retuning_shows_at_once_in_a_sleeper_and_spares_its_body, ALL_SPACES | PIXELS),
      FIGHT(a_kind_without_hearing_is_deaf, IN_2D),
      FIGHT(melee_with_its_attack_swapped_is_ranged, ALL_SPACES | PIXELS),
      FIGHT(a_state_can_be_added_between_two_stock_ones, ALL_SPACES | PIXELS),
      FIGHT(a_stock_state_can_be_wrapped, ALL_SPACES | PIXELS),
      FIGHT(a_chase_never_sleeps_near_its_target, ALL_SPACES | PIXELS),
      FIGHT(a_distant_chase_thinks_ten_times_a_second_and_knows_where_it_lost_its_target, IN_2D),
      FIGHT(no_time_is_lost_while_a_sleeping_chase_sees_its_target, IN_2D),
      FIGHT(a_rule_on_distance_does_not_wait_for_a_sleeping_chase, ALL_SPACES),
      FIGHT(a_sleeping_chase_keeps_its_target_in_a_narrow_cone, IN_2D),
      FIGHT(every_stock_state_works_as_a_kinds_only_state, ALL_SPACES | PIXELS),
      FIGHT(a_stock_state_does_nothing_in_another_chart, IN_2D),
      FIGHT(a_kind_in_use_cannot_be_changed_or_removed, IN_2D),
      FIGHT(bad_names_and_defs_are_refused, IN_2D),
      FIGHT(bad_numbers_and_null_results_are_refused, IN_2D),
      FIGHT(a_bad_id_or_a_null_world_fails_every_call, IN_2D),
      TEST(each_stock_kind_that_is_listed_can_be_added, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
