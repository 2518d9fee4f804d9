// The gather, occlude and classify hooks.
#include "support.h"

// A hook that counts its calls, and does `action` in the first.
typedef struct spy {
  uint32_t calls, batch_size;
  lurk_id target;    // The one that it blocks or classifies.
  uint32_t attitude; // What it classifies that one as.
  bool no_physics;
  void (*action)(void);
} spy;

static void note_call(spy *self, uint32_t batch_size) {
  self->batch_size = batch_size;
  if (++self->calls == 1 && self->action) self->action();
}

static void spy_gather(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  roster cast = {{player, guard}, 2};
  gather_roster(&cast, caller, batch);
  note_call(context, batch->count);
  for (uint32_t i = 0; i < batch->count; i++)
    assert_true(batch->sensors[i] && batch->reaches[i] > 0);
}

static bool spy_occlude(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  spy *self = context;
  assert_ptr_equal(caller, world);
  note_call(self, batch->count);
  for (uint32_t i = 0; i < batch->count; i++) {
    assert_false(batch->blocked[i]);
    batch->blocked[i] = batch->targets[i] == self->target;
  }
  return !self->no_physics;
}

static void spy_classify(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  spy *self = context;
  assert_ptr_equal(caller, world);
  note_call(self, batch->count);
  for (uint32_t i = 0; i < batch->count; i++)
    if (batch->targets[i] == self->target) batch->attitudes[i] = self->attitude;
}

static lurk_id add_occluder(spy *self) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_occluder(world, spy_occlude, self, &id));
  return id;
}

static lurk_id add_classifier(spy *self, int32_t order) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_classifier(world, spy_classify, self, order, &id));
  return id;
}

static void only_gathered_candidates_are_seen_and_every_gate_still_applies(void) {
  add_cast(5, 0);
  lurk_id behind = add_actor(-5, 0, PLAYERS);
  roster offered = {{behind, guard, player, player}, 2};
  assert_ok(lurk_set_gatherer(world, gather_roster, &offered));
  assert_int_equal(look(), LURK_VERDICT_NOT_GATHERED);
  offered.count = 4;
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(lurk_count_events(world), 1);
  assert_int_equal(count_percepts(guard), 1);
  offered.count = 0;
  assert_int_equal(look(), LURK_VERDICT_NOT_GATHERED);
  assert_ok(lurk_set_gatherer(world, NULL, NULL));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void check_gather_batch(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  ++*(int *)context;
  assert_int_equal(batch->count, 1);
  assert_true(batch->sensors[0] == sensor && batch->observers[0] == guard);
  assert_int_equal(batch->observer_users[0], GUARD_USER);
  assert_at(batch->eyes[0], at_height(0, 0, 0.9));
  assert_near(batch->reaches[0], 20, 0.1);
  assert_int_equal(lurk_add_candidate(caller, 1, player), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_add_candidate(caller, 0, sensor), LURK_ERROR_ID);
}

static void the_gatherer_is_told_who_looks_from_where_and_how_far(void) {
  add_cast(5, 0);
  SET_SENSOR(add_sensor(player, level_sight()), enabled, false);
  SET_SENSOR(sensor, aggro_radius, 20);
  int calls = 0;
  assert_ok(lurk_set_gatherer(world, check_gather_batch, &calls));
  tick();
  assert_int_equal(calls, 1);
  assert_int_not_equal(lurk_add_candidate(world, 0, player), LURK_OK);
}

static bool check_occlude_batch(void *context, lurk_world *caller,
                                const lurk_occlude_batch *batch) {
  (void)caller;
  lurk_id *mount = context;
  assert_int_equal(batch->count, 1);
  assert_true(batch->observers[0] == guard && batch->observer_users[0] == GUARD_USER);
  assert_true(batch->mounts[0] == *mount && batch->mount_users[0] == 77);
  assert_true(batch->targets[0] == player && batch->target_users[0] == PLAYER_USER);
  assert_at(batch->eyes[0], at_height(0, 1, 0.9));
  assert_at(batch->points[0], at_height(5, 0, 0.9));
  assert_int_equal(batch->layers[0], 5);
  *mount = LURK_NONE;
  return true;
}

static void an_occluder_gets_only_lines_that_passed_every_other_gate(void) {
  add_cast(5, 0);
  lurk_id mount = add_actor(0, 1, GUARDS);
  SET_ACTOR(mount, user, 77);
  SET_SENSOR(sensor, mount, mount);
  add_actor(-5, 0, PLAYERS);
  add_actor(50, 0, PLAYERS);
  add_actor(9, 0, PLAYERS);
  add_wall(7, -1, 8, 1);
  assert_ok(lurk_set_blocking_layers(world, 5));
  assert_ok(lurk_add_occluder(world, check_occlude_batch, &mount, NULL));
  tick();
  assert_int_equal(mount, LURK_NONE);
  assert_true(sees(guard, player));
}

static void one_block_is_enough_and_later_occluders_get_only_what_is_clear(void) {
  add_cast(5, 0);
  spy first = {.target = player};
  spy second = {.target = add_actor(6, 0, PLAYERS)};
  lurk_id unblocked = add_actor(7, 0, PLAYERS);
  lurk_id hook = add_occluder(&first);
  add_occluder(&second);
  tick();
  assert_true(first.calls == 1 && first.batch_size == 3 && second.calls == 1 &&
              second.batch_size == 2);
  assert_true(sees(guard, unblocked) && count_percepts(guard) == 1);
  assert_int_equal(why(guard, player).verdict, LURK_VERDICT_BLOCKED_BY_HOOK);
  assert_int_equal(why(guard, player).blocker, hook);
  assert_false(report_of(sensor, player).has_line_of_sight);
  assert_true(is_clear(at(0, 0), at(5, 0)));
  assert_ok(lurk_remove_hook(world, hook));
  assert_false(lurk_exists(world, hook));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void an_occluder_with_no_physics_blocks_everything(void) {
  add_cast(5, 0);
  spy physics = {0};
  add_occluder(&physics);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  physics.no_physics = true;
  assert_int_equal(look(), LURK_VERDICT_BLOCKED_BY_HOOK);
}

static void occluders_do_not_stop_a_look_that_ignores_walls(void) {
  add_cast(5, 0);
  spy physics = {.target = player};
  add_occluder(&physics);
  SET_SENSOR(sensor, line_of_sight, false);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  SET_SENSOR(sensor, line_of_sight, true);
  SET_SENSOR(sensor, aggro_radius, 6);
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

static void a_classifier_stands_over_the_teams_with_nobody_moving(void) {
  add_cast(5, 0);
  spy disguise = {.target = player, .attitude = LURK_FRIENDLY};
  lurk_id hook = add_classifier(&disguise, 0);
  tick();
  assert_events(guard, player, "noticed sight");
  assert_int_equal(event_at(0).attitude, LURK_FRIENDLY);
  assert_int_equal(why(guard, player).attitude, LURK_FRIENDLY);
  disguise.attitude = LURK_NEUTRAL;
  tick();
  assert_events(guard, player, "attitude neutral");
  assert_ok(lurk_remove_hook(world, hook));
  tick();
  assert_events(guard, player, "attitude hostile");
}

static void classifiers_run_by_order_then_by_age_and_the_last_wins(void) {
  add_cast(5, 0);
  spy spies[3] = {{.target = player, .attitude = LURK_HOSTILE},
                  {.target = player, .attitude = LURK_NEUTRAL},
                  {.target = player, .attitude = LURK_FRIENDLY}};
  lurk_id stand_in = add_classifier(&spies[0], 0);
  add_classifier(&spies[1], 5);
  add_classifier(&spies[0], INT32_MIN);
  tick();
  assert_int_equal(percept_of(guard, player).attitude, LURK_NEUTRAL);
  assert_ok(lurk_remove_hook(world, stand_in));
  add_classifier(&spies[2], 5);
  tick();
  assert_int_equal(percept_of(guard, player).attitude, LURK_FRIENDLY);
}

static void a_classifier_gets_each_sensed_pair_once_whatever_the_senses(void) {
  add_cast(5, 0);
  add_sensor(guard, level_sight());
  give_hearing(guard);
  spy disguise = {.target = add_actor(-5, 0, PLAYERS), .attitude = LURK_FRIENDLY};
  add_classifier(&disguise, 0);
  make_noise(player, at(5, 0), 10);
  make_noise(disguise.target, at(-5, 0), 10);
  tick();
  assert_true(disguise.calls == 1 && disguise.batch_size == 2);
  assert_int_equal(percept_of(guard, disguise.target).attitude, LURK_FRIENDLY);
  tick();
  assert_int_equal(disguise.batch_size, 1);
}

static void a_classification_that_is_no_attitude_is_logged_and_ignored(void) {
  add_cast(5, 0);
  spy good = {.target = player, .attitude = LURK_NEUTRAL};
  spy bad = {.target = player, .attitude = 99};
  add_classifier(&good, 0);
  add_classifier(&bad, 1);
  tick();
  assert_int_equal(percept_of(guard, player).attitude, LURK_NEUTRAL);
  assert_contains(logged, "99");
}

static void a_sensor_that_watches_hostiles_is_fooled_by_a_disguise(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, attitudes, LURK_WATCH_HOSTILE);
  spy disguise = {.target = player, .attitude = LURK_FRIENDLY};
  add_classifier(&disguise, 0);
  assert_int_equal(look(), LURK_VERDICT_IGNORED);
  SET_ACTOR(player, team, GUARDS);
  disguise.attitude = LURK_HOSTILE;
  assert_int_equal(look(), LURK_VERDICT_SEEN);
}

enum { GATHER, OCCLUDE, CLASSIFY, BRAIN, CALLBACK_KINDS };

static spy actor_spy;
static lurk_id witness, newcomer;

static void spy_think(const lurk_moment *now) {
  note_call(&actor_spy, 0);
  *(int *)now->data += 1; // The data must outlive whatever the action removed.
}

// The guard and a witness both see the player. Then one kind of callback is set to do `action`.
static void prepare(int kind, void (*action)(void)) {
  restart();
  add_cast(5, 0);
  witness = add_actor(0, 1, GUARDS);
  add_sensor(witness, level_sight());
  tick();
  actor_spy = (spy){.action = action};
  if (kind == GATHER) assert_ok(lurk_set_gatherer(world, spy_gather, &actor_spy));
  if (kind == OCCLUDE) add_occluder(&actor_spy);
  if (kind == CLASSIFY) add_classifier(&actor_spy, 0);
  if (kind == BRAIN) give_reflex(guard, spy_think);
}

static void replace_the_cast(void) {
  assert_ok(lurk_remove_actor(world, guard));
  assert_ok(lurk_remove_actor(world, player));
  newcomer = add_actor(-50, 0, PLAYERS);
}

static void a_callback_may_remove_its_own_actor_and_target_and_add_another(void) {
  for (int kind = 0; kind < CALLBACK_KINDS; kind++) {
    prepare(kind, replace_the_cast);
    uint32_t lost = 0;
    uint32_t forgotten = 0;
    for (int i = 0; i < 3; i++) {
      tick();
      lost += strstr(events_of(witness, player), "lost") != NULL;
      forgotten += strstr(events_of(witness, player), "forgotten") != NULL;
      assert_int_equal(
          count_events(LURK_EVENT_NOTICED) + count_percepts(witness) + count_percepts(newcomer), 0);
    }
    assert_true(lost == 1 && forgotten == 1);
    assert_false(lurk_exists(world, guard) || lurk_exists(world, player));
    assert_true(newcomer != guard && newcomer != player);
  }
}

static void grow_everything(void) {
  for (int i = 0; i < 300; i++) {
    newcomer = add_actor(100 + 20 * i, 0, GUARDS);
    add_sensor(newcomer, level_sight());
    add_body(newcomer, 0);
    give_touch(newcomer);
    deal_damage(newcomer, player, at(0, 0));
    give_reflex(newcomer, spy_think);
  }
}

static void a_callback_may_add_so_much_that_every_array_grows(void) {
  for (int kind = 0; kind < CALLBACK_KINDS; kind++) {
    prepare(kind, grow_everything);
    run_ticks(2);
    assert_true(sees(guard, player) && sees(witness, player));
    assert_int_equal(percept_of(newcomer, player).sense, LURK_SENSE_DAMAGE);
  }
}

static void blind_both(void) {
  assert_true(sees(guard, player));
  assert_ok(lurk_remove_sensor(world, sensor));
  lurk_sight_def unseeing = level_sight();
  unseeing.range = 1;
  add_sensor(guard, unseeing);
  add_wall(1, 0.5, 2, 3);
}

static void send_player_away(void) { move_to(player, at(-5, 0)); }

static void shorten_sight(void) {
  SET_SENSOR(sensor, range, 1);
  face(witness, -1, 0);
}

static void a_change_made_in_a_callback_shows_by_the_next_step(void) {
  static void (*const actions[])(void) = {blind_both, send_player_away, shorten_sight};
  for (uint32_t i = 0; i < CALLBACK_KINDS * COUNT(actions); i++) {
    prepare((int)i % CALLBACK_KINDS, actions[i / CALLBACK_KINDS]);
    uint32_t lost = 0;
    for (int ticks = 0; ticks < 2; ticks++) {
      tick();
      lost += count_events(LURK_EVENT_LOST);
    }
    assert_int_equal(lost, 2);
    assert_false(sees(guard, player) || sees(witness, player));
    assert_at(percept_of(guard, player).position, at(5, 0));
  }
}

static void ask_why(void) { (void)why(guard, player); }

static void ask_for_report(void) { (void)report_of(sensor, player); }

static void draw_everything(void) { assert_ok(lurk_draw(world, NULL)); }

static void check_everything(void) { assert_ok(lurk_check(world, NULL, 0, &(uint32_t){0})); }

static void a_hook_may_change_the_world_when_a_query_calls_it(void) {
  static void (*const queries[])(void) = {draw_everything, check_everything, ask_why,
                                          ask_for_report};
  for (uint32_t i = 0; i < BRAIN * COUNT(queries); i++) {
    prepare((int)i % BRAIN, grow_everything);
    queries[i / BRAIN]();
    assert_int_equal(look(), LURK_VERDICT_SEEN);
    prepare((int)i % BRAIN, replace_the_cast);
    lurk_explanation explanation;
    lurk_report report;
    if (i / BRAIN < 2) queries[i / BRAIN]();
    if (i / BRAIN == 2) (void)lurk_why(world, guard, player, &explanation);
    if (i / BRAIN == 3) (void)lurk_get_report(world, sensor, player, &report);
    run_ticks(2);
    assert_int_equal(sees(witness, player), lurk_exists(world, player));
  }
}

static void try_to_step_and_destroy(void) {
  assert_int_equal(lurk_step(world, TICK), LURK_ERROR_BUSY);
  assert_int_equal(lurk_destroy_world(world), LURK_ERROR_BUSY);
}

static void try_all_that_hooks_may_not(void) {
  lurk_explanation explanation;
  lurk_report report;
  try_to_step_and_destroy();
  assert_int_equal(lurk_set_gatherer(world, NULL, NULL), LURK_ERROR_BUSY);
  assert_int_equal(lurk_add_occluder(world, occlude_nothing, NULL, NULL), LURK_ERROR_BUSY);
  assert_int_equal(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL), LURK_ERROR_BUSY);
  assert_int_equal(lurk_remove_hook(world, newcomer), LURK_ERROR_BUSY);
  assert_int_equal(lurk_why(world, guard, player, &explanation), LURK_ERROR_BUSY);
  assert_int_equal(lurk_get_report(world, sensor, player, &report), LURK_ERROR_BUSY);
  assert_int_equal(lurk_check(world, NULL, 0, &(uint32_t){0}), LURK_ERROR_BUSY);
  assert_int_equal(lurk_draw(world, NULL), LURK_ERROR_BUSY);
  assert_true(is_clear(at(0, 0), at(5, 0)));
}

static void a_callback_is_refused_whatever_would_call_it_again(void) {
  for (int kind = 0; kind < CALLBACK_KINDS; kind++) {
    prepare(kind, kind == BRAIN ? try_to_step_and_destroy : try_all_that_hooks_may_not);
    assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, &newcomer));
    tick();
    assert_int_equal(actor_spy.calls, 1);
    assert_true(sees(guard, player));
  }
}

static bool check_line_ends(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)caller;
  *(uint32_t *)context = batch->count;
  for (uint32_t i = 0; i < batch->count; i++)
    assert_at(batch->points[i], actor_def(batch->targets[i]).position);
  return true;
}

static void an_occluder_gets_the_right_lines_when_a_wall_hides_every_other_target(void) {
  add_cast(-5, 0);
  add_wall(2, 0, 3, 5);
  uint32_t lines = 0;
  assert_ok(lurk_add_occluder(world, check_line_ends, &lines, NULL));
  for (uint32_t pairs = 1; pairs <= 20; pairs++) {
    add_actor(5 + 0.1 * pairs, 1, PLAYERS);
    add_actor(5 + 0.1 * pairs, -1, PLAYERS);
    tick();
    assert_int_equal(lines, pairs);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(only_gathered_candidates_are_seen_and_every_gate_still_applies, EXACTLY),
      TEST(the_gatherer_is_told_who_looks_from_where_and_how_far, ALL_SPACES),
      TEST(an_occluder_gets_only_lines_that_passed_every_other_gate, EVERYWHERE),
      TEST(one_block_is_enough_and_later_occluders_get_only_what_is_clear, ALL_SPACES),
      TEST(an_occluder_with_no_physics_blocks_everything, IN_2D),
      TEST(occluders_do_not_stop_a_look_that_ignores_walls, IN_2D),
      TEST(a_classifier_stands_over_the_teams_with_nobody_moving, ALL_SPACES),
      TEST(classifiers_run_by_order_then_by_age_and_the_last_wins, IN_2D),
      TEST(a_classifier_gets_each_sensed_pair_once_whatever_the_senses, IN_2D),
      TEST(a_classification_that_is_no_attitude_is_logged_and_ignored, IN_2D),
      TEST(a_sensor_that_watches_hostiles_is_fooled_by_a_disguise, IN_2D),
      TEST(a_callback_may_remove_its_own_actor_and_target_and_add_another, EVERYWHERE),
      TEST(a_callback_may_add_so_much_that_every_array_grows, ALL_SPACES),
      TEST(a_change_made_in_a_callback_shows_by_the_next_step, ALL_SPACES),
      TEST(a_hook_may_change_the_world_when_a_query_calls_it, IN_2D),
      TEST(a_callback_is_refused_whatever_would_call_it_again, IN_2D),
      TEST(an_occluder_gets_the_right_lines_when_a_wall_hides_every_other_target, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
