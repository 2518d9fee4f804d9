// Threads, kernels and agreeable hooks change no answer.
#include "backwards.h"
#include "crowd.h"

static crowd people;

static uint64_t hash_of_crowd(const lurk_world_def *def, bool hooks) {
  restart_with(def);
  add_crowd(&people, 400);
  if (hooks) add_agreeable_hooks(&people);
  return run_lap(&people, true);
}

static void events_are_the_same_on_any_number_of_threads(void) {
  lurk_world_def def = world_def();
  uint64_t expected = hash_of_crowd(&def, false);
  for (def.threads = 2; def.threads < 10; def.threads += 3)
    assert_int_equal(hash_of_crowd(&def, false), expected);
}

static void events_are_the_same_on_every_kernel(void) {
  lurk_world_def def = world_def();
  def.simd = LURK_SIMD_SCALAR;
  uint64_t expected = hash_of_crowd(&def, false);
  for (def.simd++; def.simd <= LURK_SIMD_WASM; def.simd++)
    if (lurk_has_simd((lurk_simd)def.simd)) assert_int_equal(hash_of_crowd(&def, false), expected);
}

static void events_are_the_same_through_hooks_that_change_nothing(void) {
  lurk_world_def def = world_def();
  uint64_t expected = hash_of_crowd(&def, false);
  def.threads = 3;
  assert_int_equal(hash_of_crowd(&def, true), expected);
}

static void the_parallel_for_of_the_game_may_run_jobs_in_any_order(void) {
  lurk_world_def def = world_def();
  uint64_t expected = hash_of_crowd(&def, false);
  static uint32_t jobs_run;
  jobs_run = 0;
  def.threads = 4;
  def.parallel_for = run_backwards;
  def.job_context = &jobs_run;
  assert_int_equal(hash_of_crowd(&def, false), expected);
  assert_true(jobs_run > LAP_TICKS);
}

static void a_large_batch_of_lines_is_right_on_threads(void) {
  enum { LINES = 5001 };
  static lurk_line lines[LINES];
  static lurk_hit hits[LINES];
  static bool clear[LINES];
  lurk_world_def def = world_def();
  def.threads = 3;
  restart_with(&def);
  lurk_id wall = add_wall(4, -1, 5, 1);
  for (int i = 0; i < LINES; i++) lines[i] = (lurk_line){at(0, i % 7), at(9, i % 7)};
  assert_ok(lurk_test_lines(world, lines, LINES, NULL, clear));
  assert_ok(lurk_cast_rays(world, lines, LINES, NULL, hits));
  for (int i = 0; i < LINES; i++) {
    assert_int_equal(clear[i], i % 7 > 1);
    assert_int_equal(hits[i].solid, i % 7 > 1 ? LURK_NONE : wall);
  }
}

// Its answers depend on the order of its batch.
static bool occlude_every_third(void *context, lurk_world *caller,
                                const lurk_occlude_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++) batch->blocked[i] = i % 3 == 0;
  return true;
}

static uint64_t hash_of_thinned_crowd(const lurk_world_def *def, uint32_t size) {
  restart_with(def);
  add_crowd(&people, size);
  assert_ok(lurk_add_occluder(world, occlude_every_third, NULL, NULL));
  return run_lap(&people, true);
}

static void an_occluder_gets_its_lines_in_one_order_on_every_kernel(void) {
  for (uint32_t size = 30; size < 500; size *= 4) {
    lurk_world_def def = world_def();
    uint64_t expected = hash_of_thinned_crowd(&def, size);
    def.simd = LURK_SIMD_SCALAR;
    def.threads = 3;
    assert_int_equal(hash_of_thinned_crowd(&def, size), expected);
  }
}

enum { THRONG = 700, THRONG_TICKS = 8, THRONG_MEMORY_TICKS = 3 };

// It is densest in the middle, so that looks find lists of every length, from none to hundreds.
static lurk_vec3 place_in_throng(void) {
  double reach = 75 * pow(random_real(0, 1), 4), x = random_real(-reach, reach);
  return at(x, random_real(-reach, reach));
}

static void add_throng(roster *members) {
  static const float cones[] = {20, 90, 120, 180, 250, 360};
  for (int i = 0; i < 30; i++) {
    lurk_vec3 corner = place_in_throng();
    add_wall(corner.x + 1, corner.y, corner.x + 1.5, corner.y + 1);
  }
  for (members->count = 0; members->count < THRONG; members->count++) {
    lurk_id actor = members->actors[members->count] = add_actor(0, 0, 1 + members->count % 2);
    lurk_sight_def sight = level_sight();
    sight.range = 4;
    sight.fov = cones[members->count % COUNT(cones)];
    sight.notice_radius = members->count % 7 == 0 ? 1 : 0;
    sight.memory = (float)(THRONG_MEMORY_TICKS * TICK);
    add_sensor(actor, sight);
    move_to(actor, place_in_throng());
  }
}

// So many percepts change in each step that several jobs share them.
static uint64_t hash_of_throng(const lurk_world_def *def) {
  static roster members;
  uint32_t forgotten = 0;
  uint64_t hash = 0, state;
  restart_with(def);
  seed_random(1);
  add_throng(&members);
  for (uint32_t ticks = 0; ticks < THRONG_TICKS; ticks++) {
    for (uint32_t i = ticks % 16; i < THRONG; i += 16)
      move_to(members.actors[i], place_in_throng());
    tick();
    hash = hash_events(hash);
    forgotten += count_events(LURK_EVENT_FORGOTTEN);
  }
  assert_true(forgotten > THRONG);
  assert_ok(lurk_get_hash(world, &state));
  return hash ^ state;
}

static void lists_of_any_length_are_the_same_on_every_kernel_and_in_any_order_of_jobs(void) {
  lurk_world_def def = world_def();
  def.simd = LURK_SIMD_SCALAR;
  uint64_t expected = hash_of_throng(&def);
  def.threads = 3;
  for (def.simd++; def.simd <= LURK_SIMD_WASM; def.simd++)
    if (lurk_has_simd((lurk_simd)def.simd)) assert_int_equal(hash_of_throng(&def), expected);
  static uint32_t jobs_run;
  jobs_run = 0;
  def.simd = LURK_SIMD_BEST;
  def.parallel_for = run_backwards;
  def.job_context = &jobs_run;
  assert_int_equal(hash_of_throng(&def), expected);
  assert_true(jobs_run > THRONG_TICKS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(events_are_the_same_on_any_number_of_threads, IN_2D | Y_UP),
      TEST(events_are_the_same_on_every_kernel, IN_2D | Y_UP),
      TEST(events_are_the_same_through_hooks_that_change_nothing, IN_2D | Y_UP),
      TEST(the_parallel_for_of_the_game_may_run_jobs_in_any_order, IN_2D | Y_UP),
      TEST(lists_of_any_length_are_the_same_on_every_kernel_and_in_any_order_of_jobs, IN_2D),
      TEST(a_large_batch_of_lines_is_right_on_threads, ALL_SPACES),
      TEST(an_occluder_gets_its_lines_in_one_order_on_every_kernel, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
