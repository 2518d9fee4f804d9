// What a swinging door costs, with actors round it, in a whole level and in a corner cut from it.
// The two are the same near the door, so any difference is the price of what lies far away.
#include "ours.h"
#include "report.h"

#include <math.h>

#define CORNER (4 * ROOM_PITCH)
#define HINGE (CORNER / 2.0f)
#define DOOR_LENGTH 3.0f

typedef struct doorway {
  lurk_world *world;
  lurk_id door;
  box leaf;
  uint32_t solid_count;
} doorway;

static void swing(void *context) {
  doorway *self = context;
  box *leaf = &self->leaf;
  leaf->degrees = fmodf(leaf->degrees + 3, 360);
  leaf->x = HINGE + leaf->half_width * (float)cos(leaf->degrees * RADIANS_PER_DEGREE);
  leaf->y = HINGE + leaf->half_width * (float)sin(leaf->degrees * RADIANS_PER_DEGREE);
}

static void step(void *context) {
  doorway *self = context;
  move_box(self->world, self->door, &self->leaf);
  step_world(self->world);
}

static doorway make_doorway(const crowd *people, float extent, lurk_simd simd) {
  doorway self = {.world = make_empty_world(simd),
                  .leaf = {HINGE, HINGE, DOOR_LENGTH / 2, 0.1f, 0}};
  self.solid_count += add_boxes(self.world, people->map.walls, people->map.wall_count, extent);
  self.solid_count += add_boxes(self.world, people->map.crates, people->map.crate_count, extent);
  self.door = add_box(self.world, &self.leaf, WALL_LAYER);
  for (uint32_t i = 0; i < people->count; i++) {
    lurk_vec3 at = people->positions[i];
    if (hypotf(at.x - HINGE, at.y - HINGE) < ROOM_PITCH) add_watcher(self.world, people, i);
  }
  return self;
}

void measure_door(const workload *work, const options *chosen) {
  crowd people = make_crowd(work->setup);
  doorway small = make_doorway(&people, CORNER, chosen->simd);
  doorway large = make_doorway(&people, INFINITY, chosen->simd);
  side in_small = {swing, step, &small}, in_large = {swing, step, &large};
  if (chosen->solo_ticks) {
    report_solo(work, chosen, in_large);
  } else {
    race_result times = race(in_small, in_large, plan_race(work, chosen));
    report_figure(work, times.second_ms / times.first_ms, AT_MOST,
                  "times the time of a move and a step: %.1f us among %u solids, %.1f us among %u",
                  times.first_ms * 1e3, small.solid_count, times.second_ms * 1e3,
                  large.solid_count);
  }
  lurk_destroy_world(small.world);
  lurk_destroy_world(large.world);
  free_crowd(&people);
}
