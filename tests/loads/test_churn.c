// A world whose actors, sensors, solids and barriers come and go holds no more memory as time
// passes. LURK_TICKS=1000000 gives the long run.
#include "walking.h"

enum { PLACES = 16, WARM_UP_TICKS = 10000, USUAL_TICKS = 20000, PARTS = 10 };

typedef struct population {
  lurk_id actors[PLACES], sensors[PLACES], solids[PLACES], barriers[PLACES];
} population;

static lurk_vec3 somewhere(void) {
  double x = random_int(-110, 110) / 8.0;
  return at(x, random_int(-110, 110) / 8.0);
}

// Three in four are stock guards, of two teams that fight. The others are sent somewhere.
static void replace_actor(lurk_id *actor) {
  if (*actor) assert_ok(lurk_remove_actor(world, *actor));
  if (one_in(4)) {
    *actor = add_actor(0, 0, PLAYERS);
    go_to(*actor, somewhere());
    return;
  }
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = stock_kind("guard");
  def.name = "one of many";
  def.team = (uint32_t)random_int(GUARDS, PLAYERS);
  def.position = somewhere();
  assert_ok(lurk_spawn(world, &def, actor));
  assert_ok(lurk_set_patrol(world, *actor, (lurk_vec3[]){def.position, somewhere()}, 2));
}

static void replace_sensor(lurk_id *eye, lurk_id owner) {
  if (lurk_exists(world, *eye)) assert_ok(lurk_remove_sensor(world, *eye));
  lurk_sight_def def = level_sight();
  def.interval = one_in(2) ? 0 : 0.1F;
  *eye = add_sensor(owner, def);
}

static void replace_solid(lurk_id *solid) {
  if (*solid) assert_ok(lurk_remove_solid(world, *solid));
  lurk_solid_def def = wall_def(0, 0, random_int(1, 3), 0.5);
  def.position = somewhere();
  def.door = one_in(4);
  *solid = add_solid(def);
}

static void replace_barrier(lurk_id *barrier, lurk_id owner) {
  if (lurk_exists(world, *barrier)) assert_ok(lurk_remove_barrier(world, *barrier));
  lurk_vec3 from = somewhere();
  *barrier = add_barrier(owner, from, lurk_xyz(from.x + 3, from.y, from.z));
}

static void change_something(population *all) {
  int index = random_int(0, PLACES - 1);
  lurk_id someone = all->actors[random_int(0, PLACES - 1)];
  switch (random_int(0, 39)) {
  case 0:
  case 1: replace_actor(&all->actors[index]); break;
  case 2: replace_sensor(&all->sensors[index], someone); break;
  case 3: replace_solid(&all->solids[index]); break;
  case 4: replace_barrier(&all->barriers[index], someone); break;
  case 5: assert_ok(lurk_move_solid(world, all->solids[index], somewhere(), turned(0))); break;
  case 6: make_noise(someone, somewhere(), 10); break;
  case 7: assert_ok(lurk_set_ray_budget(world, one_in(2) ? 10 : LURK_NO_BUDGET)); break;
  default: break;
  }
}

// A search map is too large for a new record of them to pass as a little, so that is set at once.
static void search_all_at_once(const population *all) {
  lurk_trail_def trail = lurk_default_trail(world);
  for (int i = 0; i < PLACES; i++) {
    trail.target = all->actors[(i + 1) % PLACES];
    assert_ok(lurk_join_search(world, all->actors[i], &trail, NULL));
  }
  for (int i = 0; i < PLACES; i++) assert_ok(lurk_leave_search(world, all->actors[i]));
}

// Arrays keep the room of their fullest moment, so a new record can still add a little. A leak of
// 64 bytes for each thing that goes would add more than is allowed, even in the short run.
static void memory_stays_flat_while_things_come_and_go(void) {
  long ticks = (long)setting("LURK_TICKS", USUAL_TICKS);
  assert_in_range(ticks, USUAL_TICKS, INT32_MAX);
  population all = {0};
  navmesh = add_floor(-15, -15, 15, 15, BODY);
  for (int i = 0; i < PLACES; i++) replace_actor(&all.actors[i]);
  search_all_at_once(&all);
  for (int i = 0; i < PLACES; i++) replace_solid(&all.solids[i]);
  // The rarer things that guards do take this long to have set their first records.
  for (int i = 0; i < WARM_UP_TICKS; i++) {
    change_something(&all);
    tick();
  }
  size_t peaks[PARTS] = {0};
  uint64_t rays = 0, paths = 0, thoughts = 0;
  for (int part = 0; part < PARTS; part++) {
    for (long i = 0; i < ticks / PARTS; i++) {
      change_something(&all);
      tick();
      lurk_statistics last = statistics();
      assert_int_equal(last.bytes, heap.live_bytes);
      if (heap.live_bytes > peaks[part]) peaks[part] = heap.live_bytes;
      rays += last.rays;
      paths += last.paths_planned;
      thoughts += last.brains_run;
    }
    if (ticks > USUAL_TICKS)
      print_message("By tick %ld: %zu bytes\n", ticks / PARTS * (part + 1), peaks[part]);
  }
  assert_true(rays > (uint64_t)ticks && thoughts > (uint64_t)ticks && paths > (uint64_t)ticks / 20);
  assert_in_range(peaks[PARTS - 1], 1, peaks[2] + 64 * 1024);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(memory_stays_flat_while_things_come_and_go, IN_2D | Y_UP)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
