// Awkward loads do the work that the job needs and little more.
#include "bench/loads.h"
#include "inside.h"
#include "walking.h"

typedef struct cost {
  lurk_statistics last;
  uint64_t tested; // Tests of distance, by all senses.
} cost;

static cost cost_of(load_shape shape, uint32_t size) {
  load made = make_load(shape, size, LURK_SIMD_BEST);
  tick_load(&made);
  tick_load(&made);
  cost result = {.tested = count_tests(made.world)};
  assert_ok(lurk_get_statistics(made.world, &result.last));
  assert_ok(lurk_destroy_world(made.world));
  return result;
}

// Ten times the actors may take twice what the job's `growth` asks: grids and arrays grow in jumps.
static cost check_growth(load_shape shape, uint32_t size, uint32_t growth) {
  cost small = cost_of(shape, size / 10), large = cost_of(shape, size);
  assert_in_range(large.tested, 1, small.tested * growth * 2);
  assert_in_range(large.last.bytes, 1, small.last.bytes * growth * 2);
  return large;
}

enum { HEAP = 300, PAIRS = HEAP * (HEAP - 1), FIELD = 10000 };

static void actors_on_one_spot_test_each_pair_once(void) {
  cost sight = check_growth(LOAD_SPOT, HEAP, 100), touch = check_growth(LOAD_TOUCH_SPOT, HEAP, 100);
  assert_true(sight.last.candidates == PAIRS && sight.last.rays == 0);
  assert_int_equal(touch.last.stimuli, PAIRS);
  assert_true(sight.tested <= PAIRS + HEAP && touch.tested <= PAIRS + HEAP);
}

// A pair takes 12 bytes in lists of targets and doubts. Its percept and event would take 40 more.
static void a_cap_keeps_no_room_for_the_percepts_that_it_drops(void) {
  cost capped = check_growth(LOAD_CAPPED_SPOT, HEAP, 100);
  assert_in_range(capped.last.bytes, 1, cost_of(LOAD_SPOT, HEAP).last.bytes / 3);
}

// Within 9 of a point of the lattice there are 20 others, and the huge range has everyone.
static void one_huge_range_slows_no_other_look(void) {
  cost large = check_growth(LOAD_HUGE_RANGE, FIELD, 10);
  assert_in_range(large.last.rays, 20 * FIELD, 21 * FIELD);
  assert_in_range(large.tested, 1, 10 * large.last.rays);
}

static void the_space_between_actors_costs_nothing(void) {
  cost large = check_growth(LOAD_FAR_APART, FIELD, 10), few = cost_of(LOAD_FAR_APART, 8);
  assert_int_equal(large.last.candidates, FIELD);
  assert_int_equal(large.last.stimuli, FIELD + 2 * FIELD / 10);
  assert_in_range(large.tested, 1, 20 * FIELD);
  assert_in_range(few.last.bytes, 1, 256 * 1024);
}

static void a_solid_as_big_as_the_level_leaves_the_growth_linear(void) {
  assert_in_range(check_growth(LOAD_HUGE_SOLID, FIELD, 10).last.rays, 19 * FIELD, 20 * FIELD);
}

// A noise reaches up to 21 listeners, and the keen one.
static void a_thousand_noises_test_only_those_near_them(void) {
  cost large = check_growth(LOAD_NOISES, FIELD, 10);
  assert_in_range(large.last.stimuli, 19 * FIELD / 10, 22 * FIELD / 10);
  assert_in_range(large.tested, 1, 5 * large.last.stimuli);
}

static void one_giant_widens_no_other_search_for_overlaps(void) {
  lurk_touch_def touch = lurk_default_touch(world);
  touch.overlaps = true;
  for (int i = 0; i < 900; i++) {
    int row = i / 30;
    assert_ok(lurk_set_touch(world, add_actor(i % 30 * 4, row * 4, GUARDS), &touch));
  }
  SET_ACTOR(add_actor(0, 0, PLAYERS), radius, 1e6F);
  tick();
  assert_int_equal(statistics().stimuli, 900);
  assert_in_range(count_tests(world), 1, 10 * 900);
}

static uint32_t count_hearers(const lurk_id *actors, const float *sensitivities, uint32_t count,
                              lurk_noise_def noise) {
  uint32_t hearers = 0;
  for (uint32_t i = 0; i < count; i++)
    hearers += distance_between(position_of(actors[i]), noise.position) <=
               (double)noise.radius * sensitivities[i];
  return hearers;
}

// Some mind walls, of which there are none, since their stimuli are made in another way.
static float give_random_ears(lurk_id actor) {
  lurk_hearing_def ears = lurk_default_hearing(world);
  ears.sensitivity = ldexpf(1, random_int(-6, 6));
  ears.walls = random_int(0, 3) == 0;
  ears.error = ears.memory = 0;
  assert_ok(lurk_set_hearing(world, actor, &ears));
  return ears.sensitivity;
}

// There are enough stimuli for them to be dealt out by observer.
static void check_din(const lurk_id *actors, const float *sensitivities, uint32_t count) {
  lurk_noise_def noises[100];
  uint32_t expected = 0;
  for (uint32_t i = 0; i < COUNT(noises); i++) {
    noises[i] = lurk_default_noise(world);
    noises[i].position = i ? at(random_int(0, 200), 0) : position_of(actors[0]);
    noises[i].radius = i ? ldexpf(1, random_int(-4, 8)) : 0;
    assert_ok(lurk_make_noise(world, &noises[i]));
    expected += count_hearers(actors, sensitivities, count, noises[i]);
  }
  tick();
  assert_true(expected > 2000 && statistics().stimuli == expected);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t last = COUNT(noises);
    while (last > 0 && !count_hearers(actors + i, sensitivities + i, 1, noises[last - 1])) last--;
    assert_int_equal(knows(actors[i], LURK_NONE), last > 0);
    if (last > 0) assert_at(percept_of(actors[i], LURK_NONE).position, noises[last - 1].position);
  }
}

static void noises_of_every_size_reach_ears_of_every_keenness_and_the_last_counts(void) {
  lurk_id actors[200] = {add_actor(0, 0, GUARDS)};
  float sensitivities[COUNT(actors)] = {0};
  lurk_hearing_def dull = lurk_default_hearing(world);
  dull.sensitivity = dull.memory = 0;
  assert_ok(lurk_set_hearing(world, actors[0], &dull));
  // From one round to the next, ears change, and actors come in new slots and in old ones.
  for (uint32_t count = 170; count <= COUNT(actors); count += 10) {
    for (uint32_t i = 1; i < count; i++) {
      bool is_replaced = actors[i] && i % 5 == 0;
      if (is_replaced) assert_ok(lurk_remove_actor(world, actors[i]));
      if (is_replaced || !actors[i]) actors[i] = add_actor(i, random_int(-50, 50), GUARDS);
      sensitivities[i] = give_random_ears(actors[i]);
    }
    check_din(actors, sensitivities, count);
  }
}

static void a_long_list_of_targets_in_no_order_is_seen_whole_and_then_capped(void) {
  lurk_id targets[300];
  add_cast(-20, 0);
  for (uint32_t i = 0; i < COUNT(targets); i++)
    targets[i] = add_actor(1 + i * 77 % 300 * 4, 0, PLAYERS);
  for (int i = 0; i < 20; i++) add_sensor(add_actor(-100, 0, GUARDS), level_sight());
  SET_SENSOR(sensor, range, 2000);
  tick();
  for (uint32_t i = 0; i < COUNT(targets); i++) assert_true(report_of(sensor, targets[i]).can_see);
  SET_ACTOR(guard, max_percepts, 37);
  tick();
  for (uint32_t i = 0; i < COUNT(targets); i++)
    assert_int_equal(knows(guard, targets[i]), i * 77 % 300 < 37);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(actors_on_one_spot_test_each_pair_once, IN_2D),
      TEST(a_cap_keeps_no_room_for_the_percepts_that_it_drops, IN_2D),
      TEST(one_huge_range_slows_no_other_look, IN_2D),
      TEST(the_space_between_actors_costs_nothing, IN_2D),
      TEST(a_solid_as_big_as_the_level_leaves_the_growth_linear, IN_2D),
      TEST(a_thousand_noises_test_only_those_near_them, IN_2D),
      TEST(one_giant_widens_no_other_search_for_overlaps, ALL_SPACES),
      TEST(noises_of_every_size_reach_ears_of_every_keenness_and_the_last_counts, ALL_SPACES),
      TEST(a_long_list_of_targets_in_no_order_is_seen_whole_and_then_capped, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
