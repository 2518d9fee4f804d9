#include "timing.h"

#include <math.h>
#include <time.h>

static double now_ms(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static double time_run(side who, uint32_t ticks, clockid_t clock) {
  double total = 0;
  for (uint32_t tick = 0; tick < ticks; tick++) {
    if (who.prepare) who.prepare(who.context);
    double start = now_ms(clock);
    who.work(who.context);
    total += now_ms(clock) - start;
  }
  return total / ticks;
}

double time_ticks(side who, uint32_t ticks) {
  return time_run(who, ticks, CLOCK_PROCESS_CPUTIME_ID);
}

double time_fastest(side who, race_plan plan) {
  double best = INFINITY;
  for (uint32_t run = 0; run < plan.runs; run++) best = fmin(best, time_ticks(who, plan.ticks));
  return best;
}

// The first tick is not counted: it finds the caches full of the other side's data.
static double take_turn(side who, uint32_t ticks, clockid_t clock) {
  time_run(who, 1, clock);
  return time_run(who, ticks, clock);
}

race_result race(side first, side second, race_plan plan) {
  clockid_t clock = plan.wall_time ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;
  race_result best = {INFINITY, INFINITY};
  for (uint32_t run = 0; run < plan.runs; run++) {
    best.first_ms = fmin(best.first_ms, take_turn(first, plan.ticks, clock));
    best.second_ms = fmin(best.second_ms, take_turn(second, plan.ticks, clock));
    if (plan.check) plan.check(plan.context);
  }
  return best;
}
