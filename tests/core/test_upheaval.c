// Seeded games in which everything keeps changing, also from inside hooks. No cache may show: each
// game goes the same on every kernel, on threads, restored before each step, and short of memory.
#include "support.h"

enum { GAMES = 16, STEPS = 40, MOST_ACTORS = 280, WALLS = 24 };

typedef struct setup {
  lurk_simd simd;
  uint32_t threads;
  bool restores, starves;
} setup;

static roster cast;
static lurk_id walls[WALLS];
static int span;           // How far from the origin things go.
static int shy_share;      // One actor in this many can be perceived.
static uint64_t overheard; // A hash of what the hooks were asked.

static lurk_vec3 random_place(void) {
  double x = random_int(-span, span);
  return at(x, random_int(-span, span));
}

static lurk_vec3 random_facing(void) {
  double x = random_int(-2, 2), y = random_int(-2, 2);
  return towards(x, y, one_in(8));
}

// It may be none, or stale.
static lurk_id anyone(void) { return cast.actors[random_int(0, (int)cast.count - 1)]; }

static lurk_sight_def random_sight(void) {
  lurk_sight_def def = level_sight();
  def.range = (float)random_int(0, 12);
  def.fov = (float)(45 * random_int(1, 8));
  def.memory = (float)random_int(0, 3) / 4;
  if (one_in(4)) def.interval = (float)random_int(1, 4) / 4;
  if (one_in(4)) def.lose_range = def.range + 2;
  if (one_in(8)) def.notice_radius = 3;
  if (one_in(8)) def.aggro_radius = 2;
  if (one_in(8)) def.eye_offset = local(1, 2, 0);
  if (one_in(8)) def.attitudes = LURK_WATCH_HOSTILE;
  if (one_in(8)) def.target_layers = 2;
  if (one_in(16)) def.mount = anyone();
  if (one_in(16)) def.target = anyone();
  def.points_needed = 1 + one_in(8);
  def.flat = one_in(2);
  def.line_of_sight = !one_in(8);
  def.enabled = !one_in(8);
  return def;
}

static void disguise(lurk_actor_def *def) {
  static lurk_vec3 points[2];
  points[0] = local(0, 0, 1);
  points[1] = local(0.5, 0, 1.5);
  def->team = (uint32_t)random_int(0, 3);
  def->layers = (uint32_t)random_int(0, 3);
  def->perceivable = one_in(shy_share);
  def->max_percepts = one_in(8) ? (uint32_t)random_int(0, 3) : UINT32_MAX;
  def->sight_points = points;
  def->sight_point_count = span % 2 && one_in(4) ? 2 : 0;
}

static void replace_actor(lurk_id *actor) {
  lurk_remove_actor(world, *actor);
  lurk_actor_def def = lurk_default_actor(world);
  def.position = random_place();
  disguise(&def);
  assert_ok(lurk_add_actor(world, &def, actor));
  lurk_sight_def sight = random_sight();
  lurk_add_sensor(world, *actor, &sight, NULL);
  lurk_awareness_def awareness = lurk_default_awareness(world);
  if (one_in(2)) assert_ok(lurk_set_awareness(world, *actor, &awareness));
  give_health(*actor, 100);
  if (one_in(2)) give_hearing(*actor);
  if (one_in(8)) give_touch(*actor);
}

static void change_sensor(lurk_id actor) {
  lurk_id first = LURK_NONE;
  uint32_t count;
  lurk_get_sensors(world, actor, &first, 1, &count);
  lurk_sight_def def = random_sight();
  if (one_in(4))
    lurk_add_sensor(world, actor, &def, NULL);
  else if (one_in(3))
    lurk_remove_sensor(world, first);
  else
    lurk_set_sensor(world, first, &def);
}

static void change_actor(lurk_id actor) {
  lurk_actor_def def;
  if (lurk_get_actor(world, actor, &def) != LURK_OK) return;
  disguise(&def);
  assert_ok(lurk_set_actor(world, actor, &def));
}

static void make_trouble(lurk_id actor) {
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = actor;
  blow.attacker = anyone();
  blow.amount = 60;
  lurk_call_def call = lurk_default_call(world);
  call.caller = actor;
  call.target = anyone();
  lurk_deal_damage(world, &blow);
  lurk_make_call(world, &call);
  make_noise(LURK_NONE, random_place(), 6);
}

// A call that names a stale id is refused, in every setup alike.
static void change_something(void) {
  lurk_id actor = anyone(), wall = walls[random_int(0, WALLS - 1)];
  switch (random_int(0, 9)) {
  case 0: replace_actor(&cast.actors[random_int(0, (int)cast.count - 1)]); break;
  case 1: lurk_remove_actor(world, actor); break;
  case 2:
  case 3: change_sensor(actor); break;
  case 4: change_actor(actor); break;
  case 5: make_trouble(actor); break;
  case 6: lurk_reset_actor(world, actor); break;
  case 7: lurk_set_alertness(world, actor, (uint32_t)random_int(0, 2)); break;
  case 8: assert_ok(lurk_move_solid(world, wall, random_place(), turned(30))); break;
  default: assert_ok(lurk_enable_solid(world, wall, one_in(2)));
  }
}

static void meddle(const lurk_id *ids, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) overheard = overheard * 31 + ids[i];
  while (one_in(2)) change_something();
}

static void gather_and_meddle(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  (void)context;
  for (uint32_t i = 0; i < batch->count; i++)
    for (uint32_t k = 0; k < cast.count && k < 32; k++)
      lurk_add_candidate(caller, i, cast.actors[k]);
  meddle(batch->sensors, batch->count);
}

static bool occlude_and_meddle(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++) batch->blocked[i] = one_in(8);
  meddle(batch->targets, batch->count);
  return true;
}

static void classify_and_meddle(void *context, lurk_world *caller,
                                const lurk_classify_batch *batch) {
  (void)context, (void)caller;
  meddle(batch->targets, batch->count);
}

// Returns whether it has hooks.
static bool set_stage(setup how) {
  lurk_world_def def = world_def();
  def.simd = how.simd;
  def.threads = how.threads;
  if (one_in(4)) def.ray_budget = (uint32_t)random_int(1, 60);
  restart_with(&def);
  cast = (roster){.count = (uint32_t)(one_in(16) ? MOST_ACTORS : random_int(2, 40))};
  span = random_int(4, 24);
  shy_share = one_in(2) ? 1 : 4;
  overheard = 0;
  for (int i = 0; i < WALLS; i++) {
    int x = random_int(-span, span), y = random_int(-span, span);
    walls[i] = add_wall(x, y, x + 1, y + 0.5);
  }
  assert_ok(lurk_seal_level(world));
  for (uint32_t i = 0; i < cast.count; i++) replace_actor(&cast.actors[i]);
  if (one_in(2)) return false;
  if (one_in(2)) assert_ok(lurk_set_gatherer(world, gather_and_meddle, NULL));
  if (one_in(2)) assert_ok(lurk_add_occluder(world, occlude_and_meddle, NULL, NULL));
  if (one_in(2)) assert_ok(lurk_add_classifier(world, classify_and_meddle, NULL, 0, NULL));
  return true;
}

// Each try is refused a later allocation than the last. One after perception spoils the game.
static bool step_short_of_memory(double seconds) {
  double time = lurk_get_time(world);
  lurk_status status = LURK_ERROR_MEMORY;
  for (size_t tries = 1; status != LURK_OK && lurk_get_time(world) == time; tries++) {
    heap.refuse = heap.requests + (tries + 1) / 2;
    status = lurk_step(world, seconds);
  }
  heap.refuse = 0;
  return status == LURK_OK;
}

// Returns for how many steps it filled in the hashes.
static int play(uint64_t seed, setup how, uint64_t hashes[STEPS]) {
  seed_random(seed);
  bool has_hooks = set_stage(how);
  for (int i = 0; i < STEPS; i++) {
    while (one_in(2)) change_something();
    for (uint32_t k = 0; k < cast.count; k++) {
      if (!one_in(4)) continue;
      lurk_vec3 position = random_place();
      lurk_set_pose(world, cast.actors[k], position, random_facing());
    }
    if (how.restores) save_and_restore();
    if (!how.starves || has_hooks)
      step(0.125);
    else if (!step_short_of_memory(0.125))
      return i;
    lurk_statistics work;
    assert_ok(lurk_get_statistics(world, &work));
    assert_ok(lurk_get_hash(world, &hashes[i]));
    hashes[i] = hash_events(hashes[i]) + overheard + work.rays;
  }
  return STEPS;
}

static void a_game_of_constant_change_goes_the_same_in_every_setup(void) {
  static const setup setups[] = {{LURK_SIMD_BEST, 1, false, false},
                                 {LURK_SIMD_BEST, 3, true, false},
                                 {LURK_SIMD_SCALAR, 1, true, false},
                                 {LURK_SIMD_BEST, 1, false, true}};
  for (uint64_t seed = 1; seed <= (uint64_t)GAMES * rounds(); seed++) {
    uint64_t expected[STEPS], found[STEPS];
    play(seed, (setup){LURK_SIMD_SCALAR, 1, false, false}, expected);
    for (uint32_t k = 0; k < COUNT(setups); k++)
      for (int i = 0, steps = play(seed, setups[k], found); i < steps; i++)
        if (found[i] != expected[i])
          fail_msg("Game %d parts in setup %u at step %d", (int)seed, k, i);
  }
}

static lurk_id add_lookout(double y) {
  lurk_id lookout = add_actor(0, y, GUARDS);
  SET_ACTOR(lookout, perceivable, false);
  add_sensor(lookout, level_sight());
  return lookout;
}

// Two sensors are on, and one of them is awake in each step. If the removed one were counted too,
// that would pass for a step in which all look, whose queue of looks is kept.
static void a_sensor_removed_after_its_last_target_blinds_no_other(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, interval, 1000);
  lurk_id first = add_lookout(50), second = add_lookout(100), thief = add_actor(5, 50, PLAYERS);
  add_wall(2, 45, 3, 55);
  for (int i = 0; i < 10; i++) add_actor(-50, i, PLAYERS);
  tick();
  assert_true(sees(guard, player));
  assert_ok(lurk_remove_actor(world, player));
  tick();
  assert_ok(lurk_remove_sensor(world, sensor));
  run_ticks(2);
  assert_false(sees(first, thief));
  move_to(thief, at(5, 100));
  tick();
  assert_true(sees(second, thief));
}

static void offer_and_remove(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  gather_roster(context, caller, batch);
  assert_ok(lurk_remove_actor(caller, player));
}

static void no_ray_is_cast_to_a_candidate_that_the_gatherer_removed(void) {
  add_cast(5, 0);
  cast = (roster){{player}, 1};
  assert_ok(lurk_set_gatherer(world, offer_and_remove, &cast));
  tick();
  lurk_statistics work;
  assert_ok(lurk_get_statistics(world, &work));
  assert_int_equal(work.rays, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_game_of_constant_change_goes_the_same_in_every_setup, ALL_SPACES),
      TEST(a_sensor_removed_after_its_last_target_blinds_no_other, EXACTLY),
      TEST(no_ray_is_cast_to_a_candidate_that_the_gatherer_removed, EXACTLY),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
