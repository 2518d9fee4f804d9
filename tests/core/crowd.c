#include "crowd.h"

static void equip(lurk_id actor, uint32_t number) {
  lurk_sight_def sight = level_sight();
  sight.memory = 0.05F;
  sight.range = 6;
  sight.interval = number % 5 ? 0 : (float)(4 * TICK);
  add_sensor(actor, sight);
  if (number % 7 == 0) give_hearing(actor);
  if (number % 9 == 0) give_touch(actor);
  if (number % 11 == 0) add_body(actor, 0);
  if (number % 13 == 0) SET_ACTOR(actor, max_percepts, 2);
}

void add_crowd(crowd *people, uint32_t size) {
  int side = 2 * (int)sqrt(size);
  seed_random(size);
  people->members.count = size;
  for (uint32_t i = 0; i < size; i++) {
    int x = random_int(0, side);
    int y = random_int(0, side);
    people->members.actors[i] = add_actor(x, y, 1 + i % 2);
    people->homes[i] = at(x, y);
    equip(people->members.actors[i], i);
    if (i % 8 == 0) add_wall(y, x, y + 2, x + 0.25);
  }
  for (uint32_t i = 0; i < COUNT(people->doors); i++) people->doors[i] = add_wall(0, 0, 0.25, 3);
}

void add_agreeable_hooks(crowd *people) {
  assert_ok(lurk_set_gatherer(world, gather_roster, &people->members));
  assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
  assert_ok(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL));
}

static void pose_members(const crowd *people, uint32_t ticks) {
  static lurk_vec3 positions[COUNT(people->homes)];
  static lurk_vec3 facings[COUNT(people->homes)];
  for (uint32_t i = 0; i < people->members.count; i++) {
    lurk_vec3 home = people->homes[i];
    lurk_vec3 arm = at_bearing((i + ticks) % LAP_TICKS * 360.0 / LAP_TICKS, 1);
    lurk_vec3 origin = at(0, 0);
    facings[i] = lurk_xyz(arm.x - origin.x, arm.y - origin.y, arm.z - origin.z);
    positions[i] = lurk_xyz(home.x + facings[i].x, home.y + facings[i].y, home.z + facings[i].z);
  }
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = people->members.actors;
  poses.positions = positions;
  poses.facings = facings;
  poses.count = people->members.count;
  assert_ok(lurk_set_poses(world, &poses));
}

uint64_t run_lap(const crowd *people, bool doors_move) {
  uint64_t hash = 0;
  for (uint32_t ticks = 0; ticks < LAP_TICKS; ticks++) {
    pose_members(people, ticks);
    for (uint32_t i = 0; doors_move && i < COUNT(people->doors); i++)
      assert_ok(lurk_move_solid(world, people->doors[i], at(2 * i, ticks), turned(10.0F * ticks)));
    make_noise(people->members.actors[ticks], people->homes[ticks], 8);
    tick();
    hash = hash_events(hash);
  }
  assert_true(lurk_count_events(world) > 0);
  return hash;
}
