#include "samples.h"

#include <stdlib.h>

void add_sample(samples *all, double value) {
  all->items = grow(all->items, all->count, sizeof *all->items);
  all->items[all->count++] = value;
}

void clear_samples(samples *all) {
  free(all->items);
  *all = (samples){0};
}

static int compare_doubles(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

double percentile(samples *all, uint32_t percent) {
  if (!all->count) fail("there is nothing to take a percentile of");
  qsort(all->items, all->count, sizeof *all->items, compare_doubles);
  return all->items[((uint64_t)all->count * percent + 99) / 100 - 1];
}

void note_waits(waits *all, const ours *lurk) {
  if (!all->ticks) all->ticks = allocate(lurk->people.count, sizeof *all->ticks);
  for (uint32_t i = 0; i < lurk->people.count; i++) {
    lurk_intent intent;
    must(lurk->world, lurk_get_intent(lurk->world, lurk->actors[i], &intent));
    if (intent.progress == LURK_PROGRESS_PLANNING) {
      all->ticks[i]++;
    } else if (all->ticks[i] > 0) {
      add_sample(&all->ended, all->ticks[i]);
      all->ticks[i] = 0;
    }
  }
}

double wait_percentile(waits *all, const ours *lurk, uint32_t percent) {
  for (uint32_t i = 0; i < lurk->people.count; i++) {
    if (all->ticks[i] > 0) add_sample(&all->ended, all->ticks[i]);
    all->ticks[i] = 0;
  }
  return percentile(&all->ended, percent);
}
