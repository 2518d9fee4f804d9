// Awareness, alertness and forecasts of sight. Times come from the formula in awareness.h.
#include "arena.h"
#include "lighting.h"
#include "saving.h"

// The defaults: 0.4 s, and a quarter of that rate at the range of 12.
#define SECONDS_AT(distance) (0.4 / (1 - 0.75 * (distance) / 12))

static void add_wary_cast(double x, double y) {
  add_cast(x, y);
  give_awareness(guard);
}

static uint32_t level(void) { return awareness_of(guard, player).level; }

// Fails unless just one event tells of the level, in the very step.
static double seconds_until(lurk_awareness_level wanted, double each, void (*before_step)(double)) {
  double start = lurk_get_time(world);
  while (level() != wanted) {
    if (before_step) before_step(each);
    step(each);
    assert_true(lurk_get_time(world) - start < 60);
  }
  assert_int_equal(count_events(LURK_EVENT_AWARENESS), 1);
  lurk_event event = event_at(lurk_count_events(world) - 1);
  assert_true(event.type == LURK_EVENT_AWARENESS && event.level == wanted && event.actor == guard &&
              event.target == player);
  return lurk_get_time(world) - start;
}

static double detection_time(void) {
  return seconds_until(LURK_AWARENESS_DETECTED, 1.0 / 240, NULL);
}

// It comes at the end of the step in which it falls due.
#define assert_takes(measured, expected)                                                           \
  assert_near(measured, (expected) + 0.5 / 240, 0.51 / 240 + slack())

static const double rates[] = {30, 60, 240}, intervals[] = {0, 0.1, 0.25};

static void the_time_to_detection_is_the_same_at_any_rate_and_interval(void) {
  for (uint32_t i = 0; i < COUNT(rates) * COUNT(intervals); i++) {
    double each = 1 / rates[i % COUNT(rates)], interval = intervals[i / COUNT(rates)];
    restart();
    add_wary_cast(-10, 0);
    SET_SENSOR(sensor, interval, (float)interval);
    for (uint32_t k = 0; k < 3 + 5 * i; k++) step(each);
    move_to(player, at(10, 0));
    double one_look = fmax(each, interval);
    assert_near(seconds_until(LURK_AWARENESS_DETECTED, each, NULL), SECONDS_AT(10) + one_look / 2,
                one_look / 2 + 1e-6 + (interval > 0 ? each / 2 : 0));
  }
}

// From 12 away at 2 a second, by positions alone.
static void walk_nearer(double seconds) {
  move_to(player, at(12 - 2 * (lurk_get_time(world) + seconds), 0));
}

// The rate is (0.25 + 0.125 t) * 1.4 / 0.4, whose integral is 1 at the time below.
static void a_target_that_walks_nearer_is_detected_on_time_at_any_rate_and_interval(void) {
  double exact = (sqrt(0.0625 + 0.25 / 3.5) - 0.25) / 0.125;
  for (uint32_t i = 0; i < COUNT(rates) * COUNT(intervals); i++) {
    double each = 1 / rates[i % COUNT(rates)], interval = intervals[i / COUNT(rates)];
    restart();
    add_wary_cast(12, 0);
    SET_SENSOR(sensor, interval, (float)interval);
    if (i % 2 == 0 || interval > 0) SET_ACTOR(player, velocity, towards(-2, 0, 0));
    assert_near(seconds_until(LURK_AWARENESS_DETECTED, each, walk_nearer), exact,
                fmax(each, interval));
  }
}

static void detection_is_slower_far_off_and_at_the_edge_of_view(void) {
  static const double cases[][3] = {
      {2, 0, 1}, {11.5, 0, 1}, {6, 22.5, 0.7}, {6, -44, 1 - 0.6 * 44 / 45}};
  for (uint32_t i = 0; i < COUNT(cases); i++) {
    restart();
    add_wary_cast(0, 0);
    move_to(player, at_bearing(cases[i][1], cases[i][0]));
    assert_takes(detection_time(), SECONDS_AT(cases[i][0]) / cases[i][2]);
  }
}

static void it_is_slower_in_the_dark(void) {
  add_wary_cast(6, 0);
  set_ambient(0.25F);
  assert_takes(detection_time(), SECONDS_AT(6) / 0.25);
}

static void it_is_slower_through_smoke(void) {
  add_wary_cast(6, 0);
  add_smoke(3, 0, 1, 3);
  assert_takes(detection_time(), SECONDS_AT(6) * 3);
}

static void it_is_quicker_for_a_runner_and_for_an_alert_observer(void) {
  add_wary_cast(6, 0);
  SET_ACTOR(player, velocity, towards(0, 9, 0));
  assert_ok(lurk_set_alertness(world, guard, LURK_ALERTNESS_ALERT));
  assert_takes(detection_time(), SECONDS_AT(6) / 4);
}

static bool hide_shoulders(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++)
    batch->blocked[i] = distance_between(batch->points[i], at_height(6, 0, WAIST)) > 0.25;
  return true;
}

static void only_the_share_that_shows_counts_whatever_hides_the_rest(void) {
  for (int by_hook = 0; by_hook < 2; by_hook++) {
    restart();
    add_wary_cast(6, 0);
    give_shoulders(player, 0.5);
    if (by_hook) {
      assert_ok(lurk_add_occluder(world, hide_shoulders, NULL, NULL));
    } else {
      add_wall(5, 0.25, 5.5, 2);
      add_wall(5, -2, 5.5, -0.25);
    }
    assert_near(why(guard, player).rate, 1 / (3 * SECONDS_AT(6)), 1e-4);
    assert_takes(detection_time(), SECONDS_AT(6) * 3);
  }
}

static void levels_come_at_their_marks_and_fall_slowly_at_any_step(void) {
  for (uint32_t i = 0; i < COUNT(rates); i++) {
    double each = 1 / rates[i];
    restart();
    add_wary_cast(8, 0);
    assert_near(seconds_until(LURK_AWARENESS_SUSPICIOUS, each, NULL), 0.3 * 0.8 + each / 2,
                each / 2);
    seconds_until(LURK_AWARENESS_DETECTED, each, NULL);
    move_to(player, at(-8, 0));
    assert_near(seconds_until(LURK_AWARENESS_SUSPICIOUS, each, NULL), 1 + 0.7 * 8, each * 1.01);
    assert_at(awareness_of(guard, player).position, at(8, 0));
    assert_near(seconds_until(LURK_AWARENESS_UNAWARE, each, NULL), 0.3 * 8, each * 1.01);
    assert_int_equal(awareness_of(guard, LURK_NONE).target, LURK_NONE);
  }
}

static void glimpses_add_up_and_why_says_how_far(void) {
  add_wary_cast(8, 0);
  set_ambient(0.5F);
  step(0.4);
  assert_contains(why(guard, player).text,
                  "; unaware: awareness 25%, rising 63% a second in 50% light");
  look_at(at(-8, 0));
  step(0.5);
  move_to(player, at(8, 0));
  step(0.4);
  assert_contains(why(guard, player).text, "; suspicious: awareness 50%");
}

static void a_blow_a_touch_and_the_aggro_radius_detect_at_once_and_a_noise_does_not(void) {
  for (int cause = 0; cause < 4; cause++) {
    restart();
    add_wary_cast(-0.5, 0);
    give_hearing(guard);
    if (cause == 0) deal_damage(guard, player, at(-0.5, 0));
    if (cause == 1) give_touch(guard);
    if (cause == 2) SET_SENSOR(sensor, aggro_radius, 1);
    if (cause == 3) make_noise(player, at(-0.5, 0), 5);
    step(0);
    assert_true(knows(guard, player));
    assert_int_equal(level(), cause < 3 ? LURK_AWARENESS_DETECTED : LURK_AWARENESS_UNAWARE);
  }
}

static void a_noise_from_a_dim_figure_in_view_makes_it_suspicious(void) {
  add_wary_cast(11, 0);
  give_hearing(guard);
  set_ambient(0.125F);
  tick();
  assert_int_equal(level(), LURK_AWARENESS_UNAWARE);
  make_noise(player, at(11, 0), 20);
  tick();
  assert_true(level() == LURK_AWARENESS_SUSPICIOUS && awareness_of(guard, player).value == 0.3F);
}

static void a_corpse_raises_none_until_it_is_revived(void) {
  add_wary_cast(-6, 0);
  give_health(player, 100);
  wound(player, LURK_NONE, 100);
  tick();
  move_to(player, at(6, 0));
  run_ticks(60);
  assert_true(sees(guard, player) && awareness_of(guard, player).value == 0 &&
              why(guard, player).rate == 0);
  assert_ok(lurk_reset_actor(world, player));
  assert_takes(detection_time(), SECONDS_AT(6));
}

static void a_lethal_blow_is_no_detection(void) {
  for (int is_suspicious = 0; is_suspicious < 2; is_suspicious++) {
    restart();
    add_wary_cast(is_suspicious ? 8 : -1, 0);
    give_health(guard, 100);
    step(0.4);
    wound(guard, player, 100);
    tick();
    assert_true(count_events(LURK_EVENT_DIED) == 1 && count_events(LURK_EVENT_AWARENESS) == 0);
    assert_int_equal(level(), LURK_AWARENESS_UNAWARE);
    tick();
    assert_int_equal(count_events(LURK_EVENT_AWARENESS), is_suspicious);
  }
}

static void it_applies_to_the_attitudes_asked_for_from_whenever_it_is_given(void) {
  add_cast(8, 0);
  lurk_id nearer = add_actor(4, 0, PLAYERS), ally = add_actor(2, 0, GUARDS);
  tick();
  assert_false(lurk_has_awareness(world, guard, LURK_HOSTILE));
  give_awareness(guard);
  tick();
  assert_true(awareness_of(guard, player).value > 0 && awareness_of(guard, ally).value == 0);
  assert_int_equal(awareness_of(guard, LURK_NONE).target, nearer);
  SET_ACTOR(ally, team, PLAYERS);
  run_ticks(10);
  assert_int_equal(awareness_of(guard, LURK_NONE).target, ally);
}

static void it_ends_with_one_event_when_either_side_goes(void) {
  for (int cause = 0; cause < 4; cause++) {
    restart();
    add_wary_cast(4, 0);
    detection_time();
    if (cause == 0) assert_ok(lurk_remove_actor(world, player));
    if (cause == 1) assert_ok(lurk_set_awareness(world, guard, NULL));
    if (cause == 2) assert_ok(lurk_reset_actor(world, guard));
    if (cause == 3) assert_ok(lurk_remove_actor(world, guard));
    tick();
    assert_int_equal(count_events(LURK_EVENT_AWARENESS), cause < 3);
    tick();
    lurk_id newcomer = add_actor(-4, 0, PLAYERS);
    tick();
    assert_int_equal(count_events(LURK_EVENT_AWARENESS), 0);
    assert_int_equal(awareness_of(cause < 3 ? guard : newcomer, LURK_NONE).level,
                     LURK_AWARENESS_UNAWARE);
  }
}

static void alertness_widens_the_cone_or_shortens_the_range(void) {
  add_cast(0, 0);
  SET_SENSOR(sensor, alert_widening, 30);
  assert_int_equal(look_at(at_bearing(59, 8)), LURK_VERDICT_OUTSIDE_CONE);
  assert_ok(lurk_set_alertness(world, guard, LURK_ALERTNESS_ALERT));
  assert_int_equal(look(), LURK_VERDICT_SEEN);
  assert_int_equal(look_at(at_bearing(-61, 8)), LURK_VERDICT_OUTSIDE_CONE);
  assert_contains(why(guard, player).text, "61° > 60°; it is alert");
  assert_ok(lurk_set_alertness(world, guard, LURK_ALERTNESS_DROWSY));
  assert_int_equal(look_at(at(6.125, 0)), LURK_VERDICT_OUT_OF_RANGE);
  assert_int_equal(look_at(at(5.875, 0)), LURK_VERDICT_SEEN);
  assert_true(sensor_def(sensor).range == 12 && sensor_def(sensor).fov == 90);
  assert_ok(lurk_reset_actor(world, guard));
  assert_int_equal(look_at(at(11, 0)), LURK_VERDICT_SEEN);
  assert_bad(lurk_set_alertness(world, guard, (lurk_alertness)3), "alertness");
}

enum { WATCHERS = 8 };

static void set_out_watchers(lurk_id *watchers) {
  restart();
  set_ambient(0.0625F * (float)random_int(1, 8));
  player = add_actor(100, 0, PLAYERS);
  if (one_in(2)) give_shoulders(player, 0.5);
  if (one_in(3)) add_torch(player, 3);
  for (int i = 0; i < WATCHERS; i++) {
    int x = random_int(-8, 8), y = random_int(-8, 8), other = random_int(-8, 8);
    watchers[i] = add_actor(x, y, GUARDS);
    face(watchers[i], -x, 0.5 - y);
    add_sensor(watchers[i], level_sight());
    if (i > 0) give_awareness(watchers[i]);
    assert_ok(lurk_set_alertness(world, watchers[i], (lurk_alertness)random_int(0, 2)));
    if (i % 4 == 0) add_wall(other, y + 1, other + 2, y + 1.5);
    if (i % 4 == 1) add_smoke(other, x, 2, 5);
    if (i % 4 == 2) add_lamp(other, x, 6);
    if (i % 4 == 3) add_torch(watchers[i], 9);
  }
  tick();
}

static void a_forecast_agrees_with_what_then_happens(void) {
  uint32_t total = 0;
  for (int round = 0; round < 40; round++) {
    lurk_id watchers[WATCHERS];
    lurk_forecast forecasts[WATCHERS];
    uint32_t count, next = 0;
    set_out_watchers(watchers);
    int x = random_int(-40, 40), y = random_int(-40, 40);
    lurk_vec3 spot = at(x / 8.0, y / 8.0), velocity = towards(random_int(0, 3), 0, 0);
    uint64_t hash = state_hash();
    assert_ok(lurk_forecast_sight(world, player, spot, velocity, forecasts, WATCHERS, &count));
    assert_int_equal(state_hash(), hash);
    move_to(player, spot);
    SET_ACTOR(player, velocity, velocity);
    step(0);
    for (int i = 0; i < WATCHERS; i++) {
      bool is_listed = next < count && forecasts[next].observer == watchers[i];
      assert_int_equal(sees(watchers[i], player), is_listed);
      next += is_listed;
    }
    for (int ticks = 1; ticks <= 100; ticks++) {
      step(0.05);
      for (const lurk_forecast *f = forecasts; f < forecasts + count; f++)
        if (f->observer == watchers[0])
          assert_true(f->seconds == 0);
        else if (fabs(f->seconds - 0.05 * ticks) > 1e-5)
          assert_int_equal(awareness_of(f->observer, player).level == LURK_AWARENESS_DETECTED,
                           f->seconds < 0.05 * ticks);
    }
    total += count;
  }
  assert_true(total > 80);
}

static void a_step_that_runs_out_of_memory_leaves_awareness_as_it_was(void) {
  size_t refusals = 0;
  for (lurk_status status = LURK_ERROR_MEMORY; status != LURK_OK; refusals++) {
    restart();
    add_wary_cast(8, 0);
    give_shoulders(player, 0.001);
    set_ambient(0.5F);
    heap.refuse = heap.requests + refusals + 1;
    status = lurk_step(world, 0.4);
    heap.refuse = 0;
    if (status != LURK_OK) step(0.4);
    assert_near(awareness_of(guard, player).value, 0.25, 1e-4);
  }
  assert_true(refusals > 5);
}

enum { ONLOOKERS = 60 };

static double distance_of_watcher(uint32_t index) { return 1 + index / 6.0; }

// Every `stride`th has seen the player for one step of 0.1 s, and the rest never have.
static void check_watchers(const lurk_id *watchers, uint32_t stride) {
  for (uint32_t i = 0; i < ONLOOKERS; i++) {
    double expected = i % stride ? 0 : 0.1 / SECONDS_AT(distance_of_watcher(i));
    assert_near(awareness_of(watchers[i], player).value, expected, 1e-5);
    assert_near(awareness_of(watchers[i], LURK_NONE).value, expected, 1e-5);
  }
}

static void each_of_many_watchers_has_its_own_awareness_even_after_a_restore(void) {
  static const uint32_t strides[] = {1, 7, 2, ONLOOKERS - 1, 3};
  static snapshot start, ends[COUNT(strides)];
  lurk_id watchers[ONLOOKERS];
  player = add_actor(0, 0, PLAYERS);
  for (uint32_t i = 0; i < ONLOOKERS; i++) {
    watchers[i] = add_actor(100, 0, GUARDS);
    add_sensor(watchers[i], level_sight());
    give_awareness(watchers[i]);
  }
  save(&start);
  for (uint32_t k = 0; k < COUNT(strides); k++) {
    restore(&start);
    for (uint32_t i = 0; i < ONLOOKERS; i += strides[k])
      move_to(watchers[i], at(-distance_of_watcher(i), 0));
    step(0.1);
    check_watchers(watchers, strides[k]);
    save(&ends[k]);
  }
  for (uint32_t k = 0; k < COUNT(strides); k++) {
    restore(&ends[k]);
    check_watchers(watchers, strides[k]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_time_to_detection_is_the_same_at_any_rate_and_interval, ALL_SPACES),
      TEST(a_target_that_walks_nearer_is_detected_on_time_at_any_rate_and_interval, ALL_SPACES),
      TEST(detection_is_slower_far_off_and_at_the_edge_of_view, EVERYWHERE | PIXELS),
      TEST(it_is_slower_in_the_dark, EVERYWHERE),
      TEST(it_is_slower_through_smoke, EVERYWHERE),
      TEST(it_is_quicker_for_a_runner_and_for_an_alert_observer, ALL_SPACES | PIXELS),
      TEST(only_the_share_that_shows_counts_whatever_hides_the_rest, EXACTLY),
      TEST(levels_come_at_their_marks_and_fall_slowly_at_any_step, ALL_SPACES),
      TEST(glimpses_add_up_and_why_says_how_far, IN_2D),
      TEST(a_blow_a_touch_and_the_aggro_radius_detect_at_once_and_a_noise_does_not, ALL_SPACES),
      TEST(a_noise_from_a_dim_figure_in_view_makes_it_suspicious, IN_2D),
      TEST(a_corpse_raises_none_until_it_is_revived, IN_2D),
      TEST(a_lethal_blow_is_no_detection, IN_2D),
      TEST(it_applies_to_the_attitudes_asked_for_from_whenever_it_is_given, ALL_SPACES),
      TEST(it_ends_with_one_event_when_either_side_goes, IN_2D),
      TEST(alertness_widens_the_cone_or_shortens_the_range, EVERYWHERE),
      TEST(a_forecast_agrees_with_what_then_happens, ALL_SPACES),
      TEST(each_of_many_watchers_has_its_own_awareness_even_after_a_restore, IN_2D),
      TEST(a_step_that_runs_out_of_memory_leaves_awareness_as_it_was, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
