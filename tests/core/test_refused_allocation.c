// A refused allocation harms nothing.
#include "crowd.h"
#include "walking.h"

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
  lurk_solid_def body = lurk_default_solid(world);
  body.actor = *id;
  body.b = local(0.25, 0.25, 2);
  TRY(lurk_set_hearing(world, *id, &hearing));
  TRY(lurk_set_touch(world, *id, &touch));
  if (!lurk_find_kind(world, "patroller"))
    TRY(lurk_add_stock_kind(world, "patroller", "patroller", NULL));
  TRY(lurk_set_brain(world, *id, lurk_find_kind(world, "patroller")));
  TRY(lurk_add_solid(world, &body, NULL));
}

static void try_senses(lurk_id observer, lurk_id target) {
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_damage_def damage = lurk_default_damage(world);
  lurk_stimulus_def stimulus = lurk_default_stimulus(world);
  noise.maker = damage.attacker = stimulus.target = target;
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

static uint64_t play_alone(void) { return play_scenario(1, false); }

static uint64_t play_with_hooks_and_threads(void) { return play_scenario(2, true); }

static void try_add_navmeshes(void) {
  lurk_navmesh_def given = lurk_default_navmesh(world);
  given.vertices = (lurk_vec3[]){at(-7, -7), at(0, -7), at(0, 7), at(-7, 7), at(-6, 0),
                                 at(0, -6),  at(7, -6), at(7, 6), at(0, 6)};
  given.indices = (uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8};
  given.corner_counts = (uint32_t[]){5, 4};
  given.vertex_count = given.index_count = 9;
  given.polygon_count = 2;
  TRY(lurk_add_navmesh(world, &given, &navmesh));
  if (place.space != IN_2D) return;
  lurk_bake_def bake = lurk_default_bake(world);
  bake.min = at(-7, -7);
  bake.max = at(12, 7);
  bake.radius = 0.25F;
  TRY(lurk_bake_navmesh(world, &bake, NULL));
}

// The first two share a goal, the third is narrow, and the last has a barrier and cannot get there.
static void try_add_walker(uint32_t number) {
  lurk_actor_def def = lurk_default_actor(world);
  def.team = GUARDS;
  def.position = at(-4, number - 1.5);
  if (number == 2) def.radius = 0.25F;
  lurk_id *id = &troupe.actors[troupe.count];
  TRY(lurk_add_actor(world, &def, id));
  troupe.count++;
  lurk_movement_def movement = lurk_default_movement(world);
  movement.opens = number % 2 ? 0 : DOOR_LAYER;
  const lurk_vec3 goals[] = {at(5, 0), at(5, 0), at(5, 3), at(50, 0)};
  TRY(lurk_set_movement(world, *id, &movement));
  TRY(lurk_set_patrol(world, *id, goals, number + 1));
  TRY(lurk_go_to(world, *id, goals[number], 0));
  if (number == 3) TRY(lurk_add_barrier(world, *id, at(-1, -2), at(-2, 2), NULL));
}

static uint64_t try_path_queries(uint64_t hash, lurk_id walker) {
  lurk_path path;
  lurk_vec3 point;
  bool yes = false;
  TRY(lurk_find_path(world, walker, at(-4, 0), at(5, 1), &path));
  hash = hash_path(hash, path);
  TRY(lurk_get_path(world, walker, &path));
  hash = hash_path(hash, path);
  TRY(lurk_can_walk(world, walker, at(-4, 0), at(5, 1), &yes, &point));
  hash = hash_point(hash + yes, point);
  TRY(lurk_find_walkable(world, walker, at(0, 3), &point, &yes));
  hash = hash_point(hash + yes, point);
  TRY(lurk_find_random_point(world, walker, at(-4, 0), 9, 1, &point, &yes));
  return hash_point(hash + yes, point);
}

static uint64_t try_save_and_show(uint64_t hash) {
  static uint8_t bytes[1 << 14];
  uint32_t count = 0;
  lurk_navmesh_info info;
  TRY(lurk_save_navmesh(world, navmesh, bytes, sizeof bytes, &count));
  TRY(lurk_remove_navmesh(world, navmesh));
  TRY(lurk_load_navmesh(world, bytes, count, &navmesh));
  TRY(lurk_get_navmesh(world, navmesh, &info));
  TRY(lurk_check(world, NULL, 0, &count));
  TRY(lurk_draw(world, NULL));
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++)
    hash = hash_point(hash + mark.subject, mark.points[0]);
  return mix(hash, count + info.polygon_count);
}

static uint64_t play_a_walk(void) {
  troupe.count = 0;
  try_create(1);
  try_add_navmeshes();
  const lurk_solid_def solids[] = {wall_def(-0.25, -8, 0.25, -1), wall_def(-0.25, 1, 0.25, 8),
                                   door_def(-1, 1), wall_def(2, -1, 3, 0.5)};
  lurk_id crate = LURK_NONE;
  for (uint32_t i = 0; i < COUNT(solids); i++) TRY(lurk_add_solid(world, &solids[i], &crate));
  lurk_link_def link = link_def(at(-2, 4), at(2, 4));
  TRY(lurk_add_link(world, &link, NULL));
  for (uint32_t i = 0; i < 4; i++) try_add_walker(i);
  uint64_t hash = 0;
  for (uint32_t round = 0; round < 8; round++) {
    if (round == 1 || round == 4) TRY(lurk_move_solid(world, crate, at(0, round / 4.0), turned(0)));
    if (round == 4) hash = try_path_queries(hash, troupe.actors[3]);
    if (round == 5) TRY(lurk_remove_actor(world, troupe.actors[3]));
    if (round == 6) TRY(lurk_remove_solid(world, crate));
    TRY(lurk_step(world, 0.5));
    hash = hash_events(hash);
  }
  hash = mix(try_save_and_show(hash), fingerprint());
  close_world();
  return hash;
}

static void refuse_each_allocation_in_turn(uint64_t (*play)(void)) {
  close_world();
  heap = (heap_record){0};
  uint64_t expected = play();
  size_t requests = heap.requests;
  refusals = 0;
  for (size_t refuse = 1; refuse <= requests; refuse++) {
    heap = (heap_record){.refuse = refuse};
    if (play() != expected)
      fail_msg("Refusing allocation %zu of %zu changed the outcome", refuse, requests);
  }
  assert_true(refusals > 20);
}

static void a_refused_allocation_leaks_nothing_and_changes_nothing(void) {
  refuse_each_allocation_in_turn(play_alone);
}

static void a_refused_allocation_is_harmless_with_hooks_and_threads(void) {
  refuse_each_allocation_in_turn(play_with_hooks_and_threads);
}

static void a_refused_allocation_is_harmless_to_navigation(void) {
  refuse_each_allocation_in_turn(play_a_walk);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_refused_allocation_leaks_nothing_and_changes_nothing, IN_2D | Y_UP),
      TEST(a_refused_allocation_is_harmless_with_hooks_and_threads, IN_2D),
      TEST(a_refused_allocation_is_harmless_to_navigation, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
