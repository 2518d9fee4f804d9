// What a way really costs: forecasts along it, for a body on the move.
#include "print.h"
#include "progress.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_PIECES 4000.0

static bool measure_leg(survey *v, way *w, lurk_vec3 a, lurk_vec3 b) {
  double length = distance_between(a, b), seconds = length / v->body.speed;
  double spacing = fmax(v->cell_size / 2, w->length / MOST_PIECES);
  uint32_t pieces = (uint32_t)fmin(ceil(length / spacing), MOST_PIECES), count;
  if (pieces == 0) return true;
  lurk_vec3 velocity = lurk_xyz((float)((b.x - a.x) / seconds), (float)((b.y - a.y) / seconds),
                                (float)((b.z - a.z) / seconds));
  double share = seconds / pieces / v->samples;
  for (uint32_t i = 0; i < pieces; i++) {
    if (!look_at(v, along(a, b, (i + 0.5) / pieces), velocity, &count)) return false;
    w->exposure += share * fastest_rate(v, count);
    w->in_sight += count ? share : 0;
  }
  return true;
}

static bool measure(survey *v, way *w) {
  for (uint32_t i = 1; i < w->point_count; i++)
    if (!measure_leg(v, w, w->points[i - 1], w->points[i])) return false;
  return true;
}

bool measure_ways(survey *v) {
  bool ok = true;
  progress shown = start_progress("measuring the routes");
  for (uint32_t sample = 0; ok && sample < v->samples; sample++) {
    ok = step_to_sample(v) && measure(v, &v->safest) && measure(v, &v->shortest);
    show_progress(&shown, sample, v->samples);
  }
  end_progress(&shown);
  if (!ok || !rewind_scene(v)) return false;
  if (v->safest.point_count && v->safest.exposure < v->shortest.exposure) return true;
  free(v->safest.points);
  v->safest = v->shortest;
  v->safest.points = allocate(v->shortest.point_count, sizeof(lurk_vec3));
  if (!v->safest.points) return false;
  memcpy(v->safest.points, v->shortest.points, v->shortest.point_count * sizeof(lurk_vec3));
  return true;
}
