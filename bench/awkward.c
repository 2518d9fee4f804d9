// How the time and memory of an awkward load grow with ten times the actors.
#include "loads.h"
#include "report.h"
#include "support.h"

static double megabytes(const load *self) {
  lurk_statistics last;
  must(self->world, lurk_get_statistics(self->world, &last));
  return (double)last.bytes / 1e6;
}

void measure_awkward(const workload *work, const options *chosen) {
  const awkward_setup *setup = work->setup;
  load small = make_load(setup->shape, setup->actors, chosen->simd);
  load large = make_load(setup->shape, 10 * setup->actors, chosen->simd);
  side first = {NULL, tick_load, &small}, second = {NULL, tick_load, &large};
  if (chosen->solo_ticks) {
    report_solo(work, chosen, second);
  } else {
    race_result times = race(first, second, plan_race(work, chosen));
    report_figure(work, times.second_ms / times.first_ms, AT_MOST,
                  "times the time: %.2f ms and %.1f MB for %u actors, %.2f ms and %.1f MB for %u",
                  times.first_ms, megabytes(&small), small.size, times.second_ms, megabytes(&large),
                  large.size);
  }
  lurk_destroy_world(small.world);
  lurk_destroy_world(large.world);
}
