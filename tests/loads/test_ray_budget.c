// The ray budget, and the statistics that count its rays.
#include "crowd.h"
#include "inside.h"
#include "walking.h"

static uint32_t wait_of(lurk_id eye) { return count_waits(world, eye); }

// Booths stand far apart. In each, a watcher has `rays` targets of one team in its cone.
typedef struct booth {
  lurk_id watcher, eye, target; // The last of its targets.
  uint32_t rays;
} booth;

static booth add_booth(uint32_t number, uint32_t rays, uint32_t team) {
  booth made = {add_actor(0, 40.0 * number, GUARDS), .rays = rays};
  made.eye = add_sensor(made.watcher, level_sight());
  for (uint32_t i = 0; i < rays; i++) made.target = add_actor(2 + i / 8.0, 40.0 * number, team);
  return made;
}

static void the_statistics_count_what_passes_each_gate(void) {
  add_cast(5, 0);
  add_actor(8, 4, PLAYERS);
  add_wall(6, 2, 7, 5);
  add_actor(-1, 0, PLAYERS); // Behind, but within the aggro radius.
  add_actor(-5, 0, PLAYERS);
  add_actor(13, 0, PLAYERS);
  add_sensor(add_actor(100, 0, GUARDS), level_sight());
  SET_SENSOR(sensor, aggro_radius, 2);
  give_hearing(guard);
  give_hearing(player);
  make_noise(LURK_NONE, at(0, 0), 6);
  tick();
  lurk_statistics last = statistics();
  assert_true(last.candidates == 3 && last.rays == 2 && last.looks == 1 && last.stimuli == 2);
  assert_true(last.looks_put_off == 0 && last.brains_run == 0);
  assert_int_equal(last.bytes, heap.live_bytes);
}

static void only_brains_that_are_awake_are_counted(void) {
  add_cast(-5, 0);
  assert_ok(lurk_set_brain(world, guard, stock_kind("patroller")));
  tick();
  assert_int_equal(statistics().brains_run, 1);
  assert_ok(lurk_suspend_brain(world, guard, true));
  run_ticks(2);
  assert_int_equal(statistics().brains_run, 0);
}

static void both_budgets_can_be_changed_but_not_to_nothing(void) {
  assert_bad(lurk_set_ray_budget(world, 0), "rays is 0");
  assert_bad(lurk_set_path_budget(world, 0), "work is 0");
  assert_int_equal(lurk_set_ray_budget(NULL, 1), LURK_ERROR_ARGUMENT);
  assert_int_equal(lurk_set_path_budget(NULL, 1), LURK_ERROR_ARGUMENT);
  assert_ok(lurk_set_ray_budget(world, 7));
  assert_ok(lurk_set_path_budget(world, 1));
  lurk_world_def def;
  assert_ok(lurk_get_world(world, &def));
  assert_true(def.ray_budget == 7 && def.path_budget == 1);
  add_yard();
  add_doorway(6, 8);
  go_to(guard, at(5, 0));
  tick();
  assert_int_equal(statistics().paths_waiting, 1);
  assert_ok(lurk_set_path_budget(world, 10000));
  tick();
  assert_int_equal(statistics().paths_planned, 1);
}

static void a_look_that_is_put_off_holds_what_it_saw_and_says_why(void) {
  booth dear = add_booth(0, 5, GUARDS), held = add_booth(1, 1, PLAYERS);
  SET_ACTOR(held.watcher, debug, true);
  tick();
  assert_ok(lurk_set_ray_budget(world, 2));
  move_to(held.target, at(4, 40));
  add_wall(3, 39, 3.5, 41);
  tick();
  assert_true(statistics().rays == dear.rays && statistics().looks_put_off == 1);
  lurk_percept percept = percept_of(held.watcher, held.target);
  assert_true(percept.current);
  assert_at(percept.position, at(2, 40));
  assert_near(percept.age, TICK, 1e-6);
  assert_at(report_of(held.eye, held.target).position, at(2, 40));
  assert_false(report_of(held.eye, held.target).has_line_of_sight);
  assert_contains(why(held.watcher, held.target).text,
                  "its last look still saw it; the ray budget has put its look off for 1 step");
  assert_contains(logged, "does not look: the ray budget puts it off");
  tick();
  assert_events(held.watcher, held.target, "lost sight");
  assert_at(percept_of(held.watcher, held.target).position, at(2, 40));
  assert_null(strstr(why(held.watcher, held.target).text, "budget"));
}

static void looks_that_hold_a_hostile_and_fit_in_half_the_budget_never_wait(void) {
  booth booths[43];
  for (uint32_t i = 0; i < COUNT(booths); i++)
    booths[i] = add_booth(i, 2, i < 40 ? GUARDS : PLAYERS);
  tick();
  assert_ok(lurk_set_ray_budget(world, 12));
  for (int round = 0; round < 60; round++) {
    tick();
    assert_true(statistics().rays == 12 && statistics().looks_put_off == COUNT(booths) - 6);
    for (uint32_t i = 40; i < COUNT(booths); i++) assert_int_equal(wait_of(booths[i].eye), 0);
  }
}

// Some looks cost more than the budget, most are urgent, and one sensor is changed in every step.
static void check_delays(uint32_t budget, int dearest) {
  booth booths[60];
  uint32_t total = 0, longest = 0, waits[COUNT(booths)] = {0};
  restart();
  for (uint32_t i = 0; i < COUNT(booths); i++) {
    booths[i] = add_booth(i, (uint32_t)random_int(1, dearest), one_in(4) ? GUARDS : PLAYERS);
    total += booths[i].rays;
  }
  assert_ok(lurk_set_ray_budget(world, budget));
  for (int round = 0; round < 150; round++) {
    SET_SENSOR(booths[COUNT(booths) - 1].eye, memory, 1);
    face(booths[random_int(0, COUNT(booths) - 1)].watcher, one_in(4) ? -1 : 1, 0);
    tick();
    assert_true(statistics().rays <= budget || statistics().looks == 1);
    for (uint32_t i = 0; i < COUNT(booths); i++) {
      waits[i] = wait_of(booths[i].eye) > 0 ? waits[i] + 1 : 0;
      if (waits[i] > longest) longest = waits[i];
    }
  }
  assert_in_range(longest, 1, COUNT(booths) - 1);
  assert_true(longest * budget < 4 * total);
}

static void no_look_waits_longer_than_the_bound(void) {
  for (uint32_t budget = 1; budget < 60; budget = 2 * budget + 1) {
    check_delays(budget, 2);
    check_delays(budget, 30);
  }
}

// A script plays twice. The second time there is no budget, but every sensor has an endless
// interval, and is made to look in just the steps in which it looked the first time.
enum { CAST = 12, EYES = 16, STEPS = 120 };

typedef struct script {
  bool is_replay;
  lurk_id actors[CAST], eyes[EYES];
  uint32_t waiting[STEPS]; // A bit for each sensor.
  uint64_t hashes[STEPS];
} script;

static lurk_vec3 somewhere(void) {
  int x = random_int(-6, 6);
  return at(x, random_int(-6, 6));
}

static void recast(script *self, uint32_t index) {
  if (self->actors[index]) assert_ok(lurk_remove_actor(world, self->actors[index]));
  self->actors[index] = add_actor(0, 0, (uint32_t)random_int(1, 2));
  move_to(self->actors[index], somewhere());
  give_hearing(self->actors[index]);
  if (one_in(4)) SET_ACTOR(self->actors[index], max_percepts, 3);
  for (uint32_t i = index; i < EYES; i += CAST) {
    lurk_sight_def def = level_sight();
    def.fov = (float)random_int(60, 360);
    def.range = 6;
    def.lose_range = 8;
    def.memory = 0.05F;
    def.interval = self->is_replay ? 1e9F : 0;
    self->eyes[i] = add_sensor(self->actors[index], def);
  }
}

static void change_something(script *self) {
  uint32_t index = (uint32_t)random_int(0, CAST - 1);
  lurk_id actor = self->actors[index];
  switch (random_int(0, 9)) {
  case 0: recast(self, index); break;
  case 1: SET_ACTOR(actor, team, (uint32_t)random_int(0, 2)); break;
  case 2: SET_ACTOR(actor, hidden, one_in(3)); break;
  case 3: SET_SENSOR(self->eyes[index], enabled, !one_in(3)); break;
  case 4: make_noise(actor, somewhere(), 5); break;
  default: move_to(actor, somewhere()); break;
  }
}

static uint64_t hash_percepts(const script *self, uint64_t hash) {
  for (uint32_t i = 0; i < CAST * CAST; i++) {
    if (!knows(self->actors[i / CAST], self->actors[i % CAST])) continue;
    lurk_percept percept = percept_of(self->actors[i / CAST], self->actors[i % CAST]);
    hash = hash_point(hash + i, percept.position);
    hash = hash_point(hash + percept.sense,
                      lurk_xyz(percept.age, (float)percept.current, (float)percept.attitude));
  }
  return hash;
}

static void play(script *self, uint32_t seed) {
  restart();
  seed_random(seed);
  memset(self->actors, 0, sizeof self->actors);
  add_wall(0.25, -3, 0.5, 3);
  if (seed % 2) assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
  if (seed % 3 == 0) assert_ok(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL));
  for (uint32_t i = 0; i < CAST; i++) recast(self, i);
  for (uint32_t now = 0; now < STEPS; now++) {
    for (int calls = random_int(0, 4); calls > 0; calls--) change_something(self);
    uint32_t budget = one_in(8) ? LURK_NO_BUDGET : (uint32_t)random_int(1, 40);
    if (!self->is_replay) assert_ok(lurk_set_ray_budget(world, budget));
    for (uint32_t i = 0; self->is_replay && i < EYES; i++) {
      SET_SENSOR(self->eyes[i], interval, 1e9F);
      if (self->waiting[now] >> i & 1) excuse_look(world, self->eyes[i]);
    }
    tick();
    uint64_t hash = hash_percepts(self, hash_events(0));
    if (self->is_replay && hash != self->hashes[now]) fail_msg("Seed %u, step %u", seed, now);
    self->hashes[now] = hash;
    for (uint32_t i = 0; i < EYES; i++)
      self->waiting[now] |= (uint32_t)(wait_of(self->eyes[i]) > 0) << i;
  }
}

static void a_look_that_is_put_off_is_like_an_interval_between_looks(void) {
  for (uint32_t seed = 0; seed < 30; seed++) {
    script both = {0};
    play(&both, seed);
    uint32_t ever = 0;
    for (uint32_t now = 0; now < STEPS; now++) ever |= both.waiting[now];
    assert_int_not_equal(ever, 0);
    both.is_replay = true;
    play(&both, seed);
  }
}

static uint64_t run_crowd(lurk_simd simd, uint32_t threads, uint32_t budget, uint32_t size) {
  static crowd people;
  lurk_world_def def = world_def();
  def.simd = simd;
  def.threads = threads;
  def.ray_budget = budget;
  restart_with(&def);
  add_crowd(&people, size);
  uint64_t hash = run_lap(&people, true);
  lurk_statistics last = statistics();
  assert_true(last.rays > 0 && last.rays <= budget);
  assert_int_equal(last.looks_put_off > 0, budget < 1000000);
  const uint64_t counts[] = {last.candidates, last.rays, last.looks, last.looks_put_off,
                             last.stimuli};
  for (uint32_t i = 0; i < COUNT(counts); i++) hash = hash * 1000003 + counts[i];
  return hash;
}

// The small crowd has few enough sight points for the kernels to skip whole sensors.
static void events_and_counts_are_the_same_on_every_kernel_and_thread_count(void) {
  static const uint32_t cases[][2] = {
      {LURK_NO_BUDGET, 600}, {900, 600}, {LURK_NO_BUDGET, 30}, {25, 30}};
  for (uint32_t i = 0; i < COUNT(cases); i++) {
    uint64_t expected = run_crowd(LURK_SIMD_BEST, 1, cases[i][0], cases[i][1]);
    for (lurk_simd simd = LURK_SIMD_SCALAR; simd <= LURK_SIMD_WASM; simd++)
      if (lurk_has_simd(simd))
        assert_int_equal(run_crowd(simd, simd % 2 ? 7 : 2, cases[i][0], cases[i][1]), expected);
  }
}

static void a_budget_that_never_binds_changes_nothing(void) {
  assert_int_equal(run_crowd(LURK_SIMD_BEST, 1, 1000000, 300),
                   run_crowd(LURK_SIMD_BEST, 1, LURK_NO_BUDGET, 300));
}

// The request that is refused comes later each time, until it is past the end of the run.
static void a_step_that_runs_out_of_memory_leaves_the_line_as_it_was(void) {
  uint64_t expected = 0;
  for (size_t refused = 0, failures = 1; failures > 0; refused++) {
    booth booths[6];
    restart();
    for (uint32_t i = 0; i < COUNT(booths); i++) booths[i] = add_booth(i, 50, PLAYERS);
    assert_ok(lurk_set_ray_budget(world, 120));
    heap.refuse = refused ? heap.requests + refused : 0;
    failures = refused == 0;
    uint64_t hash = 0;
    for (int round = 0; round < 5; round++) {
      for (; lurk_step(world, TICK) != LURK_OK; failures++) assert_int_equal(statistics().rays, 0);
      hash = hash_events(hash);
      for (uint32_t i = 0; i < COUNT(booths); i++) hash = hash * 7 + wait_of(booths[i].eye);
    }
    heap.refuse = 0;
    if (refused == 0) expected = hash;
    assert_int_equal(hash, expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_statistics_count_what_passes_each_gate, EXACTLY),
      TEST(only_brains_that_are_awake_are_counted, IN_2D),
      TEST(both_budgets_can_be_changed_but_not_to_nothing, IN_2D),
      TEST(a_look_that_is_put_off_holds_what_it_saw_and_says_why, EXACTLY),
      TEST(looks_that_hold_a_hostile_and_fit_in_half_the_budget_never_wait, ALL_SPACES),
      TEST(no_look_waits_longer_than_the_bound, IN_2D),
      TEST(a_look_that_is_put_off_is_like_an_interval_between_looks, IN_2D | Y_UP),
      TEST(events_and_counts_are_the_same_on_every_kernel_and_thread_count, IN_2D | Y_UP),
      TEST(a_budget_that_never_binds_changes_nothing, IN_2D | Z_UP),
      TEST(a_step_that_runs_out_of_memory_leaves_the_line_as_it_was, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
