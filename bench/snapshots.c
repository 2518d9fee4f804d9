// Saving and restoring a busy garrison, against its steps.
#include "garrison.h"
#include "report.h"

#include <stdlib.h>

#define MOST_AT_REST 0.8

// Two garrisons keep pace with each other. One is saved and restored before every step.
typedef struct twins {
  garrison plain, restored;
  void *bytes;
  uint32_t capacity, size;
} twins;

static void save_and_restore(void *context) {
  twins *self = context;
  lurk_world *world = self->restored.lurk->world;
  must(world, lurk_save_snapshot(world, NULL, 0, self->bytes, self->capacity, &self->size));
  if (self->size > self->capacity) fail("the snapshot has outgrown its buffer");
  must(world, lurk_restore_snapshot(world, self->bytes, self->size, true));
}

static void move_on(void *context) { time_ticks(garrison_side(&((twins *)context)->restored), 1); }

static uint64_t hash_of(const garrison *guards) {
  uint64_t hash;
  must(guards->lurk->world, lurk_get_hash(guards->lurk->world, &hash));
  return hash;
}

static void compare_twins(void *context) {
  twins *self = context;
  if (share_in_state(&self->plain, "patrol") > MOST_AT_REST) fail("the garrison is too quiet");
  if (hash_of(&self->plain) != hash_of(&self->restored))
    fail("the garrison that is restored has parted from the other");
}

void measure_snapshots(const workload *work, const options *chosen) {
  twins self = {.plain = make_garrison(work->setup, chosen->simd),
                .restored = make_garrison(work->setup, chosen->simd)};
  lurk_world *world = self.restored.lurk->world;
  must(world, lurk_save_snapshot(world, NULL, 0, NULL, 0, &self.size));
  self.capacity = 2 * self.size;
  self.bytes = allocate(self.capacity, 1);
  side snapshots = {move_on, save_and_restore, &self};
  if (chosen->solo_ticks) {
    report_solo(work, chosen, snapshots);
  } else {
    race_plan plan = plan_race(work, chosen);
    plan.check = compare_twins;
    plan.context = &self;
    race_result times = race(snapshots, garrison_side(&self.plain), plan);
    report_figure(work, times.first_ms / times.second_ms, AT_MOST,
                  "steps to save and restore %u guards: %.3f ms, and %.3f ms a step; %.0f kB",
                  self.plain.lurk->people.count, times.first_ms, times.second_ms, self.size / 1e3);
  }
  free(self.bytes);
  free_garrison(&self.plain);
  free_garrison(&self.restored);
}
