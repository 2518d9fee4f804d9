// What a crowd costs in memory, and how its time changes with more actors or more threads.
#include "ours.h"
#include "report.h"

#include <math.h>

void measure_allocations(const workload *work, const options *chosen) {
  ours *lurk = make_ours(work->setup, chosen->simd, 1);
  uint64_t before = lurk->allocations;
  time_ticks(our_side(lurk), work->ticks);
  report_figure(work, (double)(lurk->allocations - before), AT_MOST, "in %u steady steps",
                work->ticks);
  free_ours(lurk);
}

void measure_actor_size(const workload *work, const options *chosen) {
  ours *lurk = make_ours(work->setup, chosen->simd, 1);
  double actor_bytes = (double)lurk->bytes - (double)lurk->level_bytes;
  report_figure(work, actor_bytes / lurk->people.count, AT_MOST,
                "%.1f MB for the actors, their sensors and percepts; %.1f MB for the level",
                actor_bytes / 1e6, (double)lurk->level_bytes / 1e6);
  free_ours(lurk);
}

void measure_scaling(const workload *work, const options *chosen) {
  crowd_setup larger = *(const crowd_setup *)work->setup;
  larger.actors *= 10;
  larger.rooms = (int)lround(larger.rooms * sqrt(10));
  ours *small = make_ours(work->setup, chosen->simd, 1);
  ours *large = make_ours(&larger, chosen->simd, 1);
  if (chosen->solo_ticks) {
    report_solo(work, chosen, our_side(large));
  } else {
    race_result times = race(our_side(small), our_side(large), plan_race(work, chosen));
    report_figure(work, times.second_ms / times.first_ms, AT_MOST,
                  "times the time: %.2f ms for %u actors, %.2f ms for %u", times.first_ms,
                  small->people.count, times.second_ms, large->people.count);
    report_figure(work, (double)large->bytes / (double)small->bytes, AT_MOST,
                  "times the memory: %.1f MB and %.1f MB", (double)small->bytes / 1e6,
                  (double)large->bytes / 1e6);
  }
  free_ours(small);
  free_ours(large);
}

void measure_threads(const workload *work, const options *chosen) {
  ours *one = make_ours(work->setup, chosen->simd, 1);
  ours *two = make_ours(work->setup, chosen->simd, 2);
  if (chosen->solo_ticks) {
    report_solo(work, chosen, our_side(two));
  } else {
    race_plan plan = plan_race(work, chosen);
    plan.wall_time = true;
    race_result times = race(our_side(one), our_side(two), plan);
    report_figure(work, times.first_ms / times.second_ms, AT_LEAST,
                  "times as fast, in wall time: %.2f ms on one, %.2f ms on two", times.first_ms,
                  times.second_ms);
  }
  free_ours(one);
  free_ours(two);
}
