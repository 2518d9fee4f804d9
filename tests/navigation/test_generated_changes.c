// A generated level that has been changed many times answers as one that was built that way.
#include "level.h"

enum { MAX_BARRIERS = 3, QUESTIONS = 12, WALKERS = 3 };

typedef struct barrier {
  lurk_vec3 from, to;
  lurk_id id;
} barrier;

static barrier barriers[MAX_BARRIERS];
static uint32_t barrier_count;

// The guard has the barriers, and the porter opens every door.
static lurk_id porter;

static void add_walkers(void) {
  guard = add_actor(0, 0, GUARDS);
  porter = add_actor(0, 0, GUARDS);
  SET_ACTOR(guard, radius, level.radius);
  SET_ACTOR(porter, radius, level.radius);
  SET_MOVEMENT(porter, opens, LURK_ALL_LAYERS);
  for (uint32_t i = 0; i < barrier_count; i++)
    barriers[i].id = add_barrier(guard, barriers[i].from, barriers[i].to);
}

static void add_random_solid(void) {
  if (level.shape_count == MAX_SHAPES) return;
  shape *solid = &level.shapes[level.shape_count++];
  *solid = random_shape();
  solid->def.door = one_in(3);
  solid->def.movable = one_in(3);
  if (one_in(5)) solid->def.blocks = LURK_BLOCKS_NOTHING;
  if (one_in(2)) solid->def.cost = (float)random_int(2, 5);
  add_shape(solid);
}

static void change_a_barrier(void) {
  uint32_t i = (uint32_t)random_int(0, MAX_BARRIERS - 1);
  if (i < barrier_count) {
    assert_ok(lurk_remove_barrier(world, barriers[i].id));
    barriers[i] = barriers[--barrier_count];
    return;
  }
  barrier *line = &barriers[barrier_count];
  line->from = random_place();
  line->to = random_place();
  if (distance_between(line->from, line->to) == 0) return;
  line->id = add_barrier(guard, line->from, line->to);
  barrier_count++;
}

static void change_a_solid(void) {
  shape *solid = &level.shapes[random_int(0, (int)level.shape_count - 1)];
  lurk_solid_def *def = &solid->def;
  switch (random_int(0, 4)) {
  case 0:
    def->enabled = !def->enabled;
    assert_ok(lurk_enable_solid(world, solid->id, def->enabled));
    break;
  case 1:
    def->blocks ^= LURK_BLOCKS_MOVEMENT;
    assert_ok(lurk_set_solid_blocking(world, solid->id, def->layers, def->blocks));
    break;
  case 2:
    assert_ok(lurk_remove_solid(world, solid->id));
    *solid = level.shapes[--level.shape_count];
    break;
  default:
    place_at_random(solid);
    assert_ok(lurk_move_solid(world, solid->id, def->position, def->rotation));
    break;
  }
}

// Changes come singly and in heaps, and are taken in by a query or by a step.
static void make_changes(void) {
  for (int i = 0; i < 25; i++) {
    if (level.shape_count == 0 || one_in(4))
      add_random_solid();
    else if (one_in(4))
      change_a_barrier();
    else
      change_a_solid();
    lurk_vec3 from = random_place();
    if (one_in(3)) find_path(one_in(2) ? guard : porter, from, random_place());
    if (one_in(6)) tick();
  }
}

static void require_no_barrier_crossed(lurk_path path) {
  for (uint32_t k = 0; k < barrier_count; k++) {
    spot a = spot_of(barriers[k].from), b = spot_of(barriers[k].to);
    if (point_to_segment(spot_of(path.points[0]), a, b) <= 2 * level.skin) continue;
    bool ends_on_it = point_to_segment(spot_of(end_of(path)), a, b) <= level.skin;
    for (uint32_t i = 1; i + ends_on_it < path.point_count; i++)
      require(segment_to_segment(spot_of(path.points[i - 1]), spot_of(path.points[i]), a, b) > 0,
              "the path from (%.9g, %.9g) meets a barrier", path.points[0].x, path.points[0].y);
  }
}

static uint64_t answer(lurk_id walker, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path = find_path(walker, from, to);
  if (fits_at(widened_body(), spot_of(from)) && path.point_count > 0) {
    require_clear(path, 0);
    if (walker == guard) require_no_barrier_crossed(path);
  }
  uint64_t hash = hash_path(0, path);
  lurk_vec3 point;
  bool yes = can_walk(walker, from, to, &point);
  hash = hash_point(hash + yes, point);
  assert_ok(lurk_find_walkable(world, walker, to, &point, &yes));
  hash = hash_point(hash + yes, point);
  assert_ok(lurk_find_random_point(world, walker, from, 10, 7, &point, &yes));
  return hash_point(hash + yes, point);
}

typedef struct answers {
  uint64_t to[WALKERS][QUESTIONS];
  lurk_navmesh_info info;
} answers;

static answers ask_everything(void) {
  const lurk_id walkers[WALKERS] = {navmesh, guard, porter};
  answers given = {.info = navmesh_info(navmesh)};
  seed_random(level.seed);
  for (int k = 0; k < WALKERS; k++) {
    trace_level(walkers[k] == porter);
    for (int i = 0; i < QUESTIONS; i++) {
      lurk_vec3 from = random_place();
      given.to[k][i] = answer(walkers[k], from, random_place());
    }
  }
  return given;
}

static void check_changes(void) {
  barrier_count = 0;
  add_walkers();
  make_changes();
  answers changed = ask_everything();
  build_level();
  add_walkers();
  answers fresh = ask_everything();
  require(changed.info.polygon_count == fresh.info.polygon_count &&
              changed.info.island_count == fresh.info.island_count &&
              changed.info.area == fresh.info.area,
          "%u polygons in %u islands, and not %u in %u", (unsigned)changed.info.polygon_count,
          (unsigned)changed.info.island_count, (unsigned)fresh.info.polygon_count,
          (unsigned)fresh.info.island_count);
  for (int k = 0; k < WALKERS; k++)
    for (int i = 0; i < QUESTIONS; i++)
      require(changed.to[k][i] == fresh.to[k][i], "walker %d differs on question %d", k, i);
}

static void a_changed_world_answers_bit_for_bit_as_a_fresh_one(void) {
  for_each_level(30, check_changes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_changed_world_answers_bit_for_bit_as_a_fresh_one, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
