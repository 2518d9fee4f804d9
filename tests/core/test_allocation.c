// A steady step allocates nothing, and a refused allocation harms nothing.
#include "crowd.h"

static crowd people;

static void check_steady(uint32_t threads, bool hooks, bool doors_move) {
  lurk_world_def def = world_def();
  def.threads = threads;
  restart_with(&def);
  add_crowd(&people, hooks ? 130 : 200);
  if (hooks) add_agreeable_hooks(&people);
  for (int lap = 0; lap < 3; lap++) run_lap(&people, doors_move);
  size_t requests = heap.requests;
  for (int lap = 0; lap < 3; lap++) run_lap(&people, doors_move);
  assert_int_equal(heap.requests, requests);
}

static void a_steady_step_allocates_nothing(void) { check_steady(1, false, false); }

static void a_steady_step_allocates_nothing_on_threads(void) { check_steady(3, false, true); }

static void a_steady_step_allocates_nothing_with_hooks(void) { check_steady(1, true, false); }

static void a_steady_step_allocates_nothing_with_hooks_on_threads(void) {
  check_steady(3, true, true);
}

static void a_steady_step_allocates_nothing_with_moving_solids(void) {
  check_steady(1, false, true);
}

static void things_that_come_and_go_do_not_pile_up(void) {
  add_cast(5, 0);
  size_t settled = 0;
  for (int round = 0; round < 2000; round++) {
    lurk_id visitor = add_actor(3, 1, PLAYERS);
    add_sensor(visitor, level_sight());
    add_body(visitor, 0);
    lurk_id wall = add_wall(7, round % 9, 8, 10);
    tick();
    assert_ok(lurk_remove_actor(world, visitor));
    assert_ok(lurk_remove_solid(world, wall));
    if (round == 200) settled = heap.live_bytes;
  }
  assert_in_range(heap.live_bytes, 0, 2 * settled);
}

enum { TROUPE = 20 };

static roster troupe;
static uint32_t refusals;

static uint64_t mix(uint64_t hash, uint64_t value) { return hash * 1099511628211U + value; }

// All that can be read back without allocating.
static uint64_t fingerprint(void) {
  uint64_t hash = (uint64_t)(lurk_get_time(world) * 1e6);
  for (uint32_t i = 0; i < troupe.count; i++) {
    lurk_id actor = troupe.actors[i];
    if (!lurk_exists(world, actor)) continue;
    lurk_actor_def def = actor_def(actor);
    lurk_percept percepts[TROUPE + 1];
    uint32_t count = 0;
    assert_ok(lurk_get_sensors(world, actor, NULL, 0, &count));
    hash = mix(hash, count + strlen(def.name) + def.sight_point_count + strlen(state_of(actor)));
    hash = mix(hash, (uint64_t)(distance_between(def.position, at(-9, -7)) * 1e4));
    hash = mix(hash, cast_ray(at_height(-9, i - 5.0, 0.5), at_height(30, 0, 0.5)).solid);
    assert_ok(lurk_get_percepts(world, actor, percepts, COUNT(percepts), &count));
    for (uint32_t k = 0; k < count; k++)
      hash = mix(hash,
                 percepts[k].target * 2 + percepts[k].current + (uint64_t)(percepts[k].age * 1e4));
  }
  return hash;
}

static bool was_refused(lurk_status status, uint64_t before) {
  if (status == LURK_OK) return false;
  assert_int_equal(status, LURK_ERROR_MEMORY);
  assert_contains(lurk_get_error(world), "memory");
  assert_int_equal(fingerprint(), before);
  refusals++;
  return true;
}

// A call may be refused once. It must then have changed nothing, and work when it is made again.
#define TRY(call)                                                                                  \
  do {                                                                                             \
    uint64_t before = heap.requests < heap.refuse ? fingerprint() : 0;                             \
    if (was_refused(call, before)) assert_ok(call);                                                \
  } while (0)

static void try_create(uint32_t threads) {
  lurk_world_def def = world_def();
  def.threads = threads;
  lurk_message error;
  if (lurk_create_world(&def, &world, &error) == LURK_OK) return;
  assert_null(world);
  assert_contains(error.text, "memory");
  assert_int_equal(heap.live_bytes, 0);
  restart_with(&def);
}

static lurk_id try_add_shapes(void) {
  lurk_id last = LURK_NONE;
  for (uint32_t shape = LURK_SHAPE_BOX; shape <= LURK_SHAPE_MESH; shape++) {
    if (shape > LURK_SHAPE_CAPSULE && (shape <= LURK_SHAPE_TILES) != (place.space == IN_2D))
      continue;
    lurk_solid_def def = solid_def((lurk_shape)shape);
    def.name = "prop";
    def.position = at(shape, shape % 4 * 2 + 0.5);
    def.b = local(1, 1, 2);
    def.radius = def.cell_width = def.cell_depth = 0.5F;
    def.points = (lurk_vec3[]){local(0, 0, 0), local(1, 0, 0), local(0, 1, 0), local(1, 1, 2)};
    def.point_count = 4;
    def.indices = (uint32_t[]){0, 1, 3, 0, 2, 3};
    def.triangle_count = 2;
    def.tiles = (uint8_t[]){1, 0, 0, 1};
    def.heights = (float[]){1, 0, 0, 1};
    def.columns = def.rows = 2;
    TRY(lurk_add_solid(world, &def, &last));
    TRY(lurk_move_solid(world, last, def.position, turned(20)));
  }
  return last;
}

static void try_add_member(uint32_t number) {
  lurk_actor_def def = lurk_default_actor(world);
  def.name = "member";
  def.team = 1 + number % 2;
  def.position = at(number % 5 * 3, number / 2.0);
  def.sight_points = (lurk_vec3[]){local(0, 0, 1), local(0, 0.25, 1.5)};
  def.sight_point_count = number % 3;
  def.max_percepts = number == 1 ? 2 : UINT32_MAX;
  lurk_id *id = &troupe.actors[troupe.count];
  TRY(lurk_add_actor(world, &def, id));
  troupe.count++;
  lurk_sight_def sight = level_sight();
  sight.memory = 0.5F;
  sight.interval = number % 4 == 3 ? 0.5F : 0;
  TRY(lurk_add_sensor(world, *id, &sight, &sensor));
  if (number % 6) return;
  lurk_hearing_def hearing = lurk_default_hearing(world);
  lurk_touch_def touch = lurk_default_touch(world);
  lurk_patroller_def patroller = lurk_default_patroller(world);
  lurk_solid_def body = lurk_default_solid(world);
  body.actor = *id;
  body.b = local(0.25, 0.25, 2);
  TRY(lurk_set_hearing(world, *id, &hearing));
  TRY(lurk_set_touch(world, *id, &touch));
  TRY(lurk_make_patroller(world, *id, &patroller));
  TRY(lurk_add_solid(world, &body, NULL));
}

static void try_senses(lurk_id observer, lurk_id target) {
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_damage_def damage = lurk_default_damage(world);
  lurk_stimulus_def stimulus = lurk_default_stimulus(world);
  noise.maker = damage.attacker = target;
  damage.victim = stimulus.observer = observer;
  stimulus.sense = LURK_SENSE_HOST;
  TRY(lurk_make_noise(world, &noise));
  TRY(lurk_deal_damage(world, &damage));
  TRY(lurk_submit_stimulus(world, &stimulus));
  TRY(lurk_make_contact(world, troupe.actors[0], target, at(0, 0), 1));
}

static void try_queries(void) {
  lurk_explanation explanation;
  lurk_report report;
  uint32_t count = 0;
  TRY(lurk_why(world, troupe.actors[0], troupe.actors[1], &explanation));
  TRY(lurk_get_report(world, sensor, troupe.actors[1], &report));
  TRY(lurk_get_outline(world, sensor, NULL, 0, &count));
  TRY(lurk_check(world, NULL, 0, &count));
  lurk_draw_def picture = lurk_default_draw(world);
  picture.actor = troupe.actors[0];
  TRY(lurk_draw(world, &picture));
}

// It takes no notice of a refusal, which the step must then report.
static void gather_carelessly(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  (void)context;
  for (uint32_t i = 0; i < batch->count * troupe.count; i++)
    (void)lurk_add_candidate(caller, i / troupe.count, troupe.actors[i % troupe.count]);
}

static uint64_t play_scenario(uint32_t threads, bool hooks) {
  troupe.count = 0;
  try_create(threads);
  lurk_id prop = try_add_shapes();
  TRY(lurk_set_attitude(world, 1, 2, LURK_NEUTRAL));
  if (hooks) {
    TRY(lurk_set_gatherer(world, gather_carelessly, NULL));
    TRY(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
    TRY(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL));
  }
  uint64_t hash = 0;
  for (uint32_t round = 0; round < 5; round++) {
    for (uint32_t i = 0; i < TROUPE / 5; i++) try_add_member(troupe.count);
    try_senses(troupe.actors[4 * round + 1], troupe.actors[3]);
    lurk_actor_def renamed = actor_def(troupe.actors[3]);
    renamed.name = round % 2 ? "a longer name" : "short";
    TRY(lurk_set_actor(world, troupe.actors[3], &renamed));
    TRY(lurk_go_to(world, troupe.actors[1], at(round, 9), 0));
    if (round == 3) TRY(lurk_remove_solid(world, prop));
    if (round >= 2) TRY(lurk_remove_actor(world, troupe.actors[2 * round]));
    TRY(lurk_step(world, 0.25));
    hash = hash_events(hash);
  }
  try_queries();
  hash = mix(hash, fingerprint());
  close_world();
  return hash;
}

static void refuse_each_allocation_in_turn(uint32_t threads, bool hooks) {
  close_world();
  heap = (heap_record){0};
  uint64_t expected = play_scenario(threads, hooks);
  size_t requests = heap.requests;
  refusals = 0;
  for (size_t refuse = 1; refuse <= requests; refuse++) {
    heap = (heap_record){.refuse = refuse};
    if (play_scenario(threads, hooks) != expected)
      fail_msg("Refusing allocation %zu of %zu changed the outcome", refuse, requests);
  }
  assert_true(refusals > 20);
}

static void a_refused_allocation_leaks_nothing_and_changes_nothing(void) {
  refuse_each_allocation_in_turn(1, false);
}

static void a_refused_allocation_is_harmless_with_hooks_and_threads(void) {
  refuse_each_allocation_in_turn(2, true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_steady_step_allocates_nothing, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_on_threads, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_hooks, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_hooks_on_threads, IN_2D | Y_UP),
      TEST(a_steady_step_allocates_nothing_with_moving_solids, IN_2D | Y_UP),
      TEST(things_that_come_and_go_do_not_pile_up, IN_2D | Y_UP),
      TEST(a_refused_allocation_leaks_nothing_and_changes_nothing, IN_2D | Y_UP),
      TEST(a_refused_allocation_is_harmless_with_hooks_and_threads, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
