// Why an actor does or does not see another, and the debug log.
#include "support.h"

static void why_names_the_blocking_solid_and_the_place(void) {
  add_cast(10, 0.5);
  add_wall(7, -1, 8, 1);
  lurk_solid_def crate = wall_def(4, -1, 5, 1);
  crate.name = "crate";
  crate.user = 42;
  lurk_id id = add_solid(crate);
  lurk_explanation explanation = why(guard, player);
  assert_string_equal(explanation.text, "guard does not see player: blocked by crate at (4, 0.2)");
  assert_true(explanation.sensor == sensor && explanation.blocker == id &&
              explanation.blocker_user == 42);
  assert_at(explanation.blocked_at, at(4, 0.2));
}

static void why_gives_the_numbers_of_the_gates(void) {
  add_cast(3, 4);
  lurk_explanation explanation = why(guard, player);
  assert_int_equal(explanation.verdict, LURK_VERDICT_OUTSIDE_CONE);
  assert_near(explanation.angle, 53.1301, 0.001);
  assert_near(explanation.half_fov, 45, 0);
  assert_near(explanation.distance, 5, 0.001);
  assert_near(explanation.range, 12, 0);
  assert_int_equal(explanation.attitude, LURK_HOSTILE);
  assert_int_equal(explanation.blocker, LURK_NONE);
  assert_contains(explanation.text, "outside the cone: 53");
  assert_contains(explanation.text, "> 45");
}

static void why_gives_the_range_that_applies(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, lose_range, 15);
  tick();
  move_to(player, at(17, 0));
  assert_near(why(guard, player).range, 15, 0);
  tick();
  assert_near(why(guard, player).range, 12, 0);
  assert_contains(why(guard, player).text, "17");
  assert_contains(why(guard, player).text, "12");
}

static void why_gives_the_first_thing_in_the_way(void) {
  add_cast(-20, 0);
  lurk_id wall = add_wall(-3, -1, -2, 1);
  SET_ACTOR(player, hidden, true);
  SET_ACTOR(player, perceivable, false);
  SET_SENSOR(sensor, target_layers, 2);
  SET_SENSOR(sensor, enabled, false);
  assert_int_equal(look(), LURK_VERDICT_NO_SENSOR);
  SET_SENSOR(sensor, enabled, true);
  assert_int_equal(look(), LURK_VERDICT_IMPERCEPTIBLE);
  SET_ACTOR(player, perceivable, true);
  assert_int_equal(look(), LURK_VERDICT_HIDDEN);
  SET_ACTOR(player, hidden, false);
  assert_int_equal(look(), LURK_VERDICT_IGNORED);
  SET_ACTOR(player, layers, 2);
  assert_int_equal(look(), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(-5, 0)), LURK_VERDICT_OUTSIDE_CONE);
  face(guard, -1, 0);
  assert_int_equal(look(), LURK_VERDICT_BLOCKED);
  assert_ok(lurk_remove_solid(world, wall));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_contains(why(guard, player).text, "guard sees player");
}

static void why_picks_the_sensor_that_comes_nearest_to_seeing_unless_given_one(void) {
  add_cast(20, 0);
  add_wall(4, -1, 5, 1);
  lurk_sight_def def = level_sight();
  def.range = 30;
  lurk_id telescope = add_sensor(guard, def);
  add_sensor(guard, level_sight());
  assert_int_equal(why(guard, player).sensor, telescope);
  assert_int_equal(why(guard, player).verdict, LURK_VERDICT_BLOCKED);
  assert_int_equal(why(sensor, player).verdict, LURK_VERDICT_OUT_OF_RANGE);
}

static void why_picks_the_last_of_the_points_that_are_needed(void) {
  add_cast(8, 0);
  add_wall(4, -0.5, 5, 0.5);
  const lurk_vec3 points[] = {local(9, 0, 0), local(0, 0, 0), local(0, 3, 0)};
  lurk_actor_def def = actor_def(player);
  def.sight_points = points;
  def.sight_point_count = 3;
  assert_ok(lurk_set_actor(world, player, &def));
  SET_SENSOR(sensor, points_needed, 2);
  lurk_explanation explanation = why(guard, player);
  assert_true(explanation.points_passed == 1 && explanation.points_needed == 2);
  assert_int_equal(explanation.verdict, LURK_VERDICT_BLOCKED);
  assert_at(explanation.point, at(8, 0));
}

static void why_changes_nothing(void) {
  add_cast(5, 0);
  assert_int_equal(why(guard, player).verdict, LURK_VERDICT_SEEN);
  assert_false(why(guard, player).seen);
  assert_false(knows(guard, player));
  tick();
  assert_events(guard, player, "noticed sight");
}

static void why_calls_the_unnamed_by_kind_and_cuts_long_names_short(void) {
  add_cast(5, 0);
  assert_contains(why(guard, add_actor(6, 0, PLAYERS)).text, "actor ");
  char name[LURK_MAX_NAME + 1] = {0};
  memset(name, 'n', LURK_MAX_NAME);
  SET_ACTOR(guard, name, name);
  SET_ACTOR(player, name, name);
  assert_in_range(strlen(why(guard, player).text), 1, LURK_TEXT_SIZE - 1);
  assert_contains(why(guard, player).text, " sees nnn");
}

static void the_debug_switch_logs_each_look_of_that_actor_alone(void) {
  add_cast(7, 0);
  tick();
  assert_string_equal(logged, "");
  SET_ACTOR(guard, debug, true);
  SET_ACTOR(player, name, "thief");
  add_sensor(add_actor(0, 1, GUARDS), level_sight());
  for (int i = 0; i < 3; i++) {
    logged[0] = '\0';
    tick();
    assert_contains(logged, "guard");
    assert_contains(logged, "thief");
    assert_contains(logged, "7");
  }
  SET_ACTOR(guard, debug, false);
  logged[0] = '\0';
  tick();
  assert_string_equal(logged, "");
}

enum { CROWD = 10 };

// Whole numbers put many targets exactly on the edges of ranges, cones and walls.
static lurk_vec3 random_spot(void) {
  int x = random_int(-6, 6);
  int y = random_int(-6, 6);
  return at_height(x, y, one_in(4));
}

static lurk_vec3 random_offset(void) {
  int x = random_int(-1, 1);
  return local(x, random_int(-1, 1), 1);
}

static lurk_sight_def random_sight(const roster *crowd) {
  lurk_sight_def def = level_sight();
  def.range = (float)random_int(3, 10);
  def.lose_range = (float)random_int(0, 12);
  def.fov = 45.0F * (float)random_int(1, 8);
  def.points_needed = (uint32_t)random_int(1, 3);
  def.flat = one_in(2);
  def.cone = !one_in(8);
  def.line_of_sight = !one_in(8);
  if (one_in(3)) def.notice_radius = 3;
  if (one_in(5)) def.aggro_radius = 4;
  if (one_in(3)) def.eye_offset = random_offset();
  if (one_in(4)) def.attitudes = (uint32_t)random_int(1, 7);
  if (one_in(4)) def.blocking_layers = random_int(0, 3);
  if (one_in(4)) def.target_layers = (uint32_t)random_int(1, 3);
  if (one_in(5)) def.mount = crowd->actors[random_int(0, CROWD - 1)];
  if (one_in(10)) def.target = crowd->actors[random_int(0, CROWD - 1)];
  return def;
}

static void add_random_crowd(roster *crowd) {
  for (int i = 0; i < CROWD; i++) {
    const lurk_vec3 points[] = {random_offset(), random_offset(), random_offset()};
    lurk_actor_def def = lurk_default_actor(world);
    def.position = random_spot();
    def.team = (uint32_t)random_int(0, 2);
    def.layers = (uint32_t)random_int(1, 3);
    def.user = (uint64_t)i;
    def.hidden = one_in(15);
    def.perceivable = !one_in(15);
    def.sight_points = points;
    def.sight_point_count = (uint32_t)random_int(0, 3);
    assert_ok(lurk_add_actor(world, &def, &crowd->actors[i]));
    if (one_in(4)) add_body(crowd->actors[i], 0);
    int x = random_int(-6, 6);
    int y = random_int(-6, 6);
    assert_ok(
        lurk_set_solid_blocking(world, add_wall(x, y, x + 1, y + 1), 1U + i % 2, LURK_BLOCKS_ALL));
  }
  for (int i = 0; i < 2 * CROWD; i++) {
    lurk_id owner = crowd->actors[random_int(0, CROWD - 1)];
    lurk_sight_def def = random_sight(crowd);
    if (def.target != owner) add_sensor(owner, def);
  }
}

static bool occlude_by_user(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++)
    batch->blocked[i] =
        (batch->mount_users[i] + batch->target_users[i] + (batch->points[i].x > batch->eyes[i].x)) %
            4 ==
        0;
  return true;
}

static void classify_by_user(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++)
    if (batch->target_users[i] % 2) batch->attitudes[i] = (uint32_t)batch->observer_users[i] % 3;
}

// Asks before the step, since what a sensor already sees decides which range applies.
static void check_next_step_agrees(const roster *crowd, uint32_t *verdicts_met) {
  static lurk_explanation foretold[CROWD * CROWD];
  for (int i = 0; i < CROWD * CROWD; i++)
    if (i / CROWD != i % CROWD)
      foretold[i] = why(crowd->actors[i / CROWD], crowd->actors[i % CROWD]);
  tick();
  for (int i = 0; i < CROWD * CROWD; i++) {
    if (i / CROWD == i % CROWD) continue;
    lurk_id observer = crowd->actors[i / CROWD];
    lurk_id target = crowd->actors[i % CROWD];
    bool seen = sees(observer, target);
    if (seen != (foretold[i].verdict == LURK_VERDICT_SEEN))
      fail_msg("The step disagrees with: %s", foretold[i].text);
    if (seen) assert_int_equal(percept_of(observer, target).attitude, foretold[i].attitude);
    *verdicts_met |= 1U << foretold[i].verdict;
  }
}

static void why_agrees_with_the_step_in_random_worlds_with_and_without_hooks(void) {
  uint32_t verdicts_met = 0;
  for (int hooks = 0; hooks < 8; hooks++) {
    restart();
    roster crowd = {.count = CROWD - 2};
    add_random_crowd(&crowd);
    if (hooks & 1) assert_ok(lurk_set_gatherer(world, gather_roster, &crowd));
    if (hooks & 2) assert_ok(lurk_add_occluder(world, occlude_by_user, NULL, NULL));
    if (hooks & 4) assert_ok(lurk_add_classifier(world, classify_by_user, NULL, 0, NULL));
    for (int round = 0; round < 4; round++) {
      for (int i = 0; i < CROWD; i++) {
        lurk_vec3 position = random_spot();
        if (one_in(2)) assert_ok(lurk_set_pose(world, crowd.actors[i], position, random_offset()));
      }
      check_next_step_agrees(&crowd, &verdicts_met);
    }
  }
  assert_int_equal(verdicts_met, (2U << LURK_VERDICT_BLOCKED_BY_HOOK) - 1);
}

static void why_names_the_cap_that_leaves_no_room_for_a_target_in_view(void) {
  add_cast(8, 0);
  lurk_id nearer = add_actor(4, 0, PLAYERS);
  SET_ACTOR(guard, max_percepts, 1);
  tick();
  assert_contains(why(guard, player).text, "max_percepts");
  assert_null(strstr(why(guard, nearer).text, "max_percepts"));
}

static void a_verdict_is_named_as_its_constant_is(void) {
  assert_string_equal(lurk_verdict_name(LURK_VERDICT_SEEN), "seen");
  assert_string_equal(lurk_verdict_name(LURK_VERDICT_OUT_OF_RANGE), "out_of_range");
  assert_string_equal(lurk_verdict_name(LURK_VERDICT_OBSCURED), "obscured");
  assert_null(lurk_verdict_name(UINT32_MAX));
}

static bool demolish(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)batch;
  assert_ok(lurk_remove_solid(caller, *(const lurk_id *)context));
  return true;
}

static void a_solid_that_an_occluder_removes_is_not_blamed(void) {
  add_cast(8, 0);
  lurk_actor_def def = actor_def(player);
  def.sight_points = (lurk_vec3[]){local(0, -1, 0.9), local(0, 1, 0.9)};
  def.sight_point_count = 2;
  assert_ok(lurk_set_actor(world, player, &def));
  SET_SENSOR(sensor, points_needed, 2);
  lurk_id wall = add_wall(4, 0, 5, 3);
  assert_ok(lurk_add_occluder(world, demolish, &wall, NULL));
  lurk_explanation explanation = why(guard, player);
  assert_int_equal(explanation.verdict, LURK_VERDICT_BLOCKED_BY_HOOK);
  assert_int_equal(explanation.blocker, LURK_NONE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(why_names_the_blocking_solid_and_the_place, IN_2D),
      TEST(why_gives_the_numbers_of_the_gates, EVERYWHERE),
      TEST(why_gives_the_range_that_applies, IN_2D),
      TEST(why_gives_the_first_thing_in_the_way, ALL_SPACES),
      TEST(why_picks_the_sensor_that_comes_nearest_to_seeing_unless_given_one, IN_2D),
      TEST(why_picks_the_last_of_the_points_that_are_needed, IN_2D),
      TEST(why_changes_nothing, IN_2D),
      TEST(why_calls_the_unnamed_by_kind_and_cuts_long_names_short, IN_2D),
      TEST(the_debug_switch_logs_each_look_of_that_actor_alone, ALL_SPACES),
      TEST(why_agrees_with_the_step_in_random_worlds_with_and_without_hooks, EVERYWHERE),
      TEST(why_names_the_cap_that_leaves_no_room_for_a_target_in_view, IN_2D),
      TEST(a_verdict_is_named_as_its_constant_is, IN_2D | Y_UP),
      TEST(a_solid_that_an_occluder_removes_is_not_blamed, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
