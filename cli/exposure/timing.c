// From sightings to times: awareness rises, holds and falls here as it does in a step.
#include "print.h"
#include "progress.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ARRIVALS = 64 };

// One observer's awareness of one arrival.
typedef struct meter {
  lurk_awareness_def def;
  uint64_t trial; // The arrival that the rest belongs to.
  double value;
  uint32_t unseen_from; // A sample.
} meter;

static void let_fall(meter *m, double unseen) {
  double falling = unseen - m->def.hold_time;
  if (falling <= 0) return;
  m->value = falling < m->def.fall_time ? fmax(0, m->value - falling / m->def.fall_time) : 0;
}

// Seconds to detection, or infinity if that takes more than a cycle. `first` is the first sighting
// from the sample `arrival` on.
static double time_arrival(const survey *v, const cell *c, const sighting *first, uint32_t arrival,
                           meter *meters, uint64_t trial) {
  double step = sample_seconds(v), soonest = INFINITY;
  uint32_t end = arrival + v->samples;
  for (const sighting *s = first; s < c->sightings + c->sighting_count && s->sample < end; s++) {
    meter *m = &meters[s->observer];
    if (m->trial == trial)
      let_fall(m, (s->sample - m->unseen_from) * step);
    else
      m->value = 0;
    m->trial = trial;
    m->unseen_from = s->sample + 1;
    double gain = s->rate * step;
    if (m->value + gain >= 1) {
      soonest = fmin(soonest, (s->sample - arrival) * step + (1 - m->value) / s->rate);
      end = s->sample + 1;
    }
    m->value += gain;
  }
  return soonest;
}

// An arrival that goes undetected counts as a whole cycle.
static void time_cell(const survey *v, cell *c, meter *meters, uint64_t *trial) {
  uint32_t arrivals = v->samples < MOST_ARRIVALS ? v->samples : MOST_ARRIVALS, next = 0;
  double sum = 0, soonest = INFINITY;
  for (uint32_t i = 0; c->sighting_count && i < arrivals; i++) {
    uint32_t arrival = (uint32_t)((i + 0.5) * v->samples / arrivals);
    while (next < c->sighting_count && c->sightings[next].sample < arrival) next++;
    double seconds = time_arrival(v, c, c->sightings + next, arrival, meters, ++*trial);
    soonest = fmin(soonest, seconds);
    sum += fmin(seconds, cycle_seconds(v));
  }
  c->soonest = (float)soonest;
  c->mean = isfinite(soonest) ? (float)(sum / arrivals) : INFINITY;
}

bool time_cells(survey *v) {
  meter *meters = allocate(v->s->info.actor_count, sizeof *meters);
  if (!meters) return false;
  for (uint32_t i = 0; i < v->s->info.actor_count; i++) meters[i].def = v->awarenesses[i];
  uint64_t trial = 0;
  progress shown = start_progress("timing detections");
  for (size_t i = 0; i < count_cells(v); i++) {
    time_cell(v, &v->cells[i], meters, &trial);
    if (i % v->columns == 0) show_progress(&shown, (double)i, (double)count_cells(v));
  }
  end_progress(&shown);
  free(meters);
  return true;
}
