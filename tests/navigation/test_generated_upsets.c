// Allies walk through generated levels while the game upsets them in the middle of a stretch.
#include "level.h"

enum { WALKERS = 6, STEPS = 240 };

typedef enum upset {
  MOVES_SOLID,
  SWITCHES_SOLID,
  SENDS,
  STOPS,
  TELEPORTS,
  SETS_SPEED,
  SETS_PACE,
  SHRINKS,
  TURNS,
  LOOKS,
  LIMITS,
  BARS,
  UPSETS
} upset;

static struct {
  lurk_id id, barrier;
  float speed, pace, limit;
  spot bar[2]; // The barrier's middle half, since a step may go round its end.
} walkers[WALKERS];

static uint32_t strides;

static bool is_everyone_clear(void) {
  for (uint32_t i = 0; i < WALKERS; i++)
    if (!fits_at(widened_body(), spot_of(position_of(walkers[i].id)))) return false;
  return true;
}

// It lands anywhere but on a walker, and often just in front of this one.
static void move_a_solid(lurk_id near) {
  shape *solid = &level.shapes[random_int(0, (int)level.shape_count - 1)], before = *solid;
  place_at_random(solid);
  lurk_vec3 p = position_of(near), v = intent_of(near).velocity;
  if (one_in(2)) solid->def.position = lurk_xy(p.x + v.x, p.y + v.y);
  trace_level(false);
  if (is_everyone_clear())
    assert_ok(lurk_move_solid(world, solid->id, solid->def.position, solid->def.rotation));
  else
    *solid = before;
  trace_level(false);
}

static void switch_a_solid(void) {
  shape *solid = &level.shapes[random_int(0, (int)level.shape_count - 1)];
  solid->def.enabled = !solid->def.enabled;
  trace_level(false);
  if (!is_everyone_clear()) solid->def.enabled = !solid->def.enabled;
  assert_ok(lurk_enable_solid(world, solid->id, solid->def.enabled));
  trace_level(false);
}

// Square across its way, a little ahead.
static void bar_the_way(uint32_t i) {
  lurk_vec3 p = position_of(walkers[i].id), v = intent_of(walkers[i].id).velocity;
  float speed = (float)distance_between(v, lurk_xy(0, 0));
  if (speed < 0.1) return;
  float x = v.x / speed, y = v.y / speed, gap = 2 * level.radius + 0.5F;
  if (walkers[i].barrier) assert_ok(lurk_remove_barrier(world, walkers[i].barrier));
  lurk_vec3 middle = lurk_xy(p.x + gap * x, p.y + gap * y);
  walkers[i].barrier = add_barrier(walkers[i].id, lurk_xy(middle.x - y, middle.y + x),
                                   lurk_xy(middle.x + y, middle.y - x));
  walkers[i].bar[0] = (spot){middle.x - y / 2, middle.y + x / 2};
  walkers[i].bar[1] = (spot){middle.x + y / 2, middle.y - x / 2};
}

static void upset_walker(uint32_t i) {
  lurk_id id = walkers[i].id;
  lurk_vec3 there;
  if (!find_free_place(&there)) return;
  upset what = is_going(id) ? (upset)random_int(0, UPSETS - 1) : SENDS;
  if (what == MOVES_SOLID) move_a_solid(id);
  if (what == SWITCHES_SOLID) switch_a_solid();
  if (what == SENDS) go_to(id, there);
  if (what == STOPS) assert_ok(lurk_stop(world, id));
  if (what == TELEPORTS) move_to(id, there);
  if (what == SETS_SPEED) SET_ACTOR(id, speed, walkers[i].speed = (float)random_int(0, 6));
  if (what == SETS_PACE)
    assert_ok(lurk_set_pace(world, id, walkers[i].pace = (float)random_real(0.2, 2)));
  if (what == SHRINKS) SET_ACTOR(id, radius, level.radius * (float)random_real(0.5, 1));
  if (what == TURNS) face(id, random_real(-1, 1), 1);
  if (what == LOOKS) assert_ok(lurk_look_at(world, id, there));
  if (what == LIMITS) assert_ok(lurk_limit_stride(world, id, walkers[i].limit = 0.01F));
  if (what == BARS) bar_the_way(i);
}

static void check_stride(uint32_t i, lurk_vec3 before, double seconds) {
  lurk_vec3 p = position_of(walkers[i].id);
  double most = fmin(walkers[i].speed * walkers[i].pace * seconds, walkers[i].limit);
  double stride = distance_between(before, p);
  require(fits_at(true_body(), spot_of(p)), "no room for the actor at (%.9g, %.9g)", p.x, p.y);
  require(stride <= most * 1.002 + level.skin, "a stride of %.9g is over %.9g", stride, most);
  spot a = walkers[i].bar[0], b = walkers[i].bar[1], c = spot_of(before), d = spot_of(p);
  bool crosses = turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
  require(!walkers[i].barrier || !crosses || seconds > 0.1, "it crosses its barrier");
  walkers[i].limit = INFINITY;
  strides += stride > 0;
}

// Returns a hash of where everyone went.
static uint64_t play_upsets(bool restores) {
  uint64_t trails = 0;
  seed_random(level.seed);
  for (uint32_t i = 0; i < WALKERS; i++) {
    lurk_vec3 from;
    if (!find_free_place(&from)) return 0;
    walkers[i].id = add_actor(from.x, from.y, GUARDS);
    walkers[i].barrier = LURK_NONE;
    walkers[i].speed = 3, walkers[i].pace = 1, walkers[i].limit = INFINITY;
    SET_ACTOR(walkers[i].id, radius, level.radius);
    SET_MOVEMENT(walkers[i].id, steers, i % 3 > 0);
    if (i % 2) SET_MOVEMENT(walkers[i].id, turn_rate, 360);
  }
  for (int steps = 0; steps < STEPS; steps++) {
    if (one_in(2)) upset_walker((uint32_t)random_int(0, WALKERS - 1));
    if (restores) save_and_restore();
    double seconds = one_in(30) ? random_int(0, 4) / 2.0 : 1.0 / 30;
    lurk_vec3 before[WALKERS];
    for (uint32_t i = 0; i < WALKERS; i++) before[i] = position_of(walkers[i].id);
    step(seconds);
    for (uint32_t i = 0; i < WALKERS; i++) {
      check_stride(i, before[i], seconds);
      trails = hash_point(trails, position_of(walkers[i].id));
    }
  }
  return trails;
}

static void check_upsets(void) {
  static generated_level first;
  for (uint32_t i = 0; i < level.shape_count; i++) {
    level.shapes[i].def.door = i % 3 == 0;
    level.shapes[i].def.movable = i % 2 == 0;
  }
  build_level();
  first = level;
  uint64_t trails = play_upsets(false);
  level = first;
  build_level();
  require(play_upsets(true) == trails, "a restore changes where they go");
}

static void walkers_keep_clear_and_keep_pace_whatever_upsets_them_restored_or_not(void) {
  for_each_level(12, check_upsets);
  assert_true(strides > 10000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(walkers_keep_clear_and_keep_pace_whatever_upsets_them_restored_or_not, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
