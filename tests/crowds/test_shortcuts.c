// What walkers keep from step to step to save time must change nothing.
#include "throng.h"

static uint64_t trails;
static bool player_leaps;

static void note_trails(void) {
  for (uint32_t i = 0; i < crowd.count; i++) trails = hash_point(trails, crowd.walkers[i].position);
  if (player_leaps) move_to(player, at(random_int(-500, 500), random_int(-500, 500)));
}

static uint64_t trails_of_swap(uint64_t seed, bool leaps) {
  begin((conditions){.rate = 60, .host_moves = seed % 2});
  seed_random(seed);
  lay_open_swap();
  player = add_actor(0, 0, PLAYERS);
  player_leaps = leaps;
  trails = 0;
  crowd.watch = note_trails;
  run_crowd(5);
  return trails;
}

// A player who leaps about has the crowd's grid built afresh in every step.
static void a_kept_grid_finds_the_same_allies_as_a_fresh_one(void) {
  for (uint64_t seed = 1; seed <= 2; seed++)
    assert_int_equal(trails_of_swap(seed, false), trails_of_swap(seed, true));
}

static void every_kernel_finds_the_same_allies(void) {
  place.simd = LURK_SIMD_SCALAR;
  uint64_t expected = trails_of_swap(1, false);
  for (uint32_t simd = LURK_SIMD_SCALAR + 1; simd <= LURK_SIMD_WASM; simd++) {
    place.simd = (lurk_simd)simd;
    if (lurk_has_simd(place.simd)) assert_int_equal(trails_of_swap(1, false), expected);
  }
}

static void strike_dead(lurk_id actor) {
  give_health(actor, 100);
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = actor;
  blow.amount = 1e6f;
  assert_ok(lurk_deal_damage(world, &blow));
}

typedef enum upset { NONE, DEFECTS, IS_REMOVED, DIES, SHRINKS, IS_CARRIED_OFF, UPSETS } upset;

static void an_ally_who_is_no_longer_in_the_way_is_not_walked_round(void) {
  for (upset what = NONE; what < UPSETS; what++) {
    begin((conditions){.rate = 60});
    add_floor(-20, -10, 20, 10, BODY);
    const walker *one = send_across(-8, 0, 4, 0, 0);
    lurk_id ally = add_actor(0, 0, GUARDS);
    run_crowd(0.5);
    if (what == DEFECTS) SET_ACTOR(ally, team, PLAYERS);
    if (what == IS_REMOVED) assert_ok(lurk_remove_actor(world, ally));
    if (what == DIES) strike_dead(ally);
    if (what == SHRINKS) SET_ACTOR(ally, radius, 0);
    if (what == IS_CARRIED_OFF) move_to(ally, at(0, 5));
    assert_int_equal(run_crowd(6).going, 0);
    assert_int_equal(one->walked > 12.01, what == NONE);
  }
}

// The post is 0.02 thick, and lands just clear of the walker on the side that it is moving to.
static void a_post_that_lands_in_a_traced_way_is_not_walked_into(void) {
  for (int ticks = 30; ticks < 110; ticks += 3) {
    begin((conditions){.rate = 60});
    add_floor(-20, -10, 20, 10, BODY);
    const walker *one = send_across(-4, 0, 4, 0, 0);
    enlist(0, 0, 0);
    run_crowd(ticks / 60.0);
    double ahead = (BODY + 0.04) / distance_between(one->velocity, lurk_xy(0, 0));
    double x = one->position.x + ahead * one->velocity.x;
    double y = one->position.y + ahead * one->velocity.y;
    add_wall(x - 0.01, y - 0.01, x + 0.01, y + 0.01);
    for (int i = 0; i < 10; i++) {
      tick();
      assert_true(distance_between(position_of(one->id), at(x, y)) >= BODY);
    }
  }
}

static void one_that_loses_its_navmesh_in_mid_stretch_stops_at_a_wall(void) {
  for (int outgrows = 0; outgrows < 2; outgrows++) {
    begin((conditions){.rate = 60});
    lurk_id floor = add_floor(-20, -10, 20, 10, BODY);
    const walker *one = send_across(-4, 0, 8, 0, 0);
    run_crowd(0.5);
    if (outgrows)
      SET_ACTOR(one->id, radius, 2 * BODY * place.scale);
    else
      assert_ok(lurk_remove_navmesh(world, floor));
    add_wall(0, -1, 1, 1);
    run_crowd(2);
    assert_at(one->position, at(outgrows ? -2 * BODY : -BODY, 0));
  }
}

static void one_that_is_slowed_in_a_sidestep_slows_at_once(void) {
  for (int ticks = 30; ticks < 80; ticks += 3) {
    begin((conditions){.rate = 60});
    add_floor(-20, -10, 20, 10, BODY);
    const walker *one = send_across(-4, 0, 4, 0, 0);
    enlist(0, 0, 0);
    run_crowd(ticks / 60.0);
    assert_ok(lurk_set_pace(world, one->id, 0.25F));
    double fastest = run_crowd(0.2).fastest;
    assert_true(fastest > 0.1 && fastest < 0.251);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_kept_grid_finds_the_same_allies_as_a_fresh_one, ALL_SPACES),
      TEST(every_kernel_finds_the_same_allies, ALL_SPACES),
      TEST(an_ally_who_is_no_longer_in_the_way_is_not_walked_round, ALL_SPACES),
      TEST(a_post_that_lands_in_a_traced_way_is_not_walked_into, IN_2D),
      TEST(one_that_loses_its_navmesh_in_mid_stretch_stops_at_a_wall, ALL_SPACES),
      TEST(one_that_is_slowed_in_a_sidestep_slows_at_once, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
