// Playing the scene, and asking who would see each cell in each sample.
#include "print.h"
#include "progress.h"
#include "roster.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>

#define MOST_LOOKS 2e9
#define MOST_SIGHTINGS 50e6

enum { MOST_SENSORS = 16 };

static bool keep_sighting(survey *v, cell *c, sighting seen) {
  if ((double)++v->sighting_count > MOST_SIGHTINGS) {
    complain("%s: more than the limit of %.0f sightings; give a larger --cell or fewer --seconds",
             v->s->path, MOST_SIGHTINGS);
    return false;
  }
  if (c->sighting_count == c->sighting_room) {
    uint32_t room = c->sighting_room + c->sighting_room / 2 + 16;
    sighting *grown = realloc(c->sightings, room * sizeof *grown);
    if (!grown) {
      complain("out of memory");
      return false;
    }
    c->sightings = grown;
    c->sighting_room = room;
  }
  c->sightings[c->sighting_count++] = seen;
  return true;
}

static bool sample_cell(survey *v, cell *c, uint32_t sample) {
  uint32_t count;
  c->sampled = sample + 1;
  if (!look_at(v, c->spot, lurk_xy(0, 0), &count)) return false;
  if (count && sample < v->samples) {
    c->seen_share += 1;
    c->mean_rate += fastest_rate(v, count);
  }
  for (const lurk_forecast *f = v->forecasts; f < v->forecasts + count; f++)
    if (!keep_sighting(v, c, (sighting){sample, (uint32_t)f->observer_user - 1, f->rate}))
      return false;
  return true;
}

// The cells within a sensor's reach.
typedef struct window {
  flat middle;
  double reach;
  uint32_t left, right, top, bottom;
} window;

static bool find_window(const survey *v, lurk_id owner, lurk_id sensor, window *w) {
  const lurk_vec3 origin = {0};
  lurk_sight_def sight;
  lurk_vec3 carrier;
  if (lurk_get_sensor(v->s->world, sensor, &sight) != LURK_OK || !sight.enabled ||
      lurk_get_pose(v->s->world, sight.mount ? sight.mount : owner, &carrier, NULL) != LURK_OK)
    return false;
  double width = v->body.radius;
  for (uint32_t i = 0; i < v->body.sight_point_count; i++)
    width = fmax(width, distance_between(v->body.sight_points[i], origin));
  w->middle = flat_of(v, carrier);
  w->reach = fmaxf(sight.range, sight.aggro_radius) + distance_between(sight.eye_offset, origin) +
             width + v->cell_size / 100;
  w->left = column_at(v, w->middle.x - w->reach);
  w->right = column_at(v, w->middle.x + w->reach);
  w->top = row_at(v, w->middle.y - w->reach);
  w->bottom = row_at(v, w->middle.y + w->reach);
  return true;
}

typedef bool window_fn(survey *v, const window *w, void *context);

static bool visit_windows(survey *v, window_fn *visit, void *context) {
  for (uint32_t i = 0; i < v->s->info.actor_count; i++) {
    lurk_id owner = actor_of(v->s, i + 1).id, sensors[MOST_SENSORS];
    uint32_t count = 0;
    if (lurk_exists(v->s->world, owner))
      lurk_get_sensors(v->s->world, owner, sensors, MOST_SENSORS, &count);
    window w;
    for (uint32_t k = 0; k < count && k < MOST_SENSORS; k++)
      if (find_window(v, owner, sensors[k], &w) && !visit(v, &w, context)) return false;
  }
  return true;
}

static bool sample_window(survey *v, const window *w, void *context) {
  uint32_t sample = *(const uint32_t *)context;
  for (uint32_t row = w->top; row <= w->bottom; row++)
    for (uint32_t column = w->left; column <= w->right; column++) {
      cell *c = &v->cells[(size_t)row * v->columns + column];
      flat at = flat_of(v, c->spot);
      double x = at.x - w->middle.x, y = at.y - w->middle.y;
      if (c->has_ground && c->sampled <= sample && x * x + y * y <= w->reach * w->reach &&
          !sample_cell(v, c, sample))
        return false;
    }
  return true;
}

typedef struct tally {
  double sensors, cells;
} tally;

static bool count_window(survey *v, const window *w, void *context) {
  (void)v;
  tally *t = context;
  t->sensors++;
  t->cells += (w->right - w->left + 1.0) * (w->bottom - w->top + 1.0);
  return true;
}

// A forecast asks every sensor.
static bool check_size(survey *v) {
  tally t = {0};
  visit_windows(v, count_window, &t);
  double looks = fmin(t.cells, v->ground_count) * t.sensors * 2 * v->samples;
  if (looks > MOST_LOOKS)
    complain("%s: that would take about %.2g looks, and the limit is %.2g; give a --cell larger "
             "than %g, or fewer --seconds than %g",
             v->s->path, looks, MOST_LOOKS, v->cell_size, cycle_seconds(v));
  return looks <= MOST_LOOKS;
}

bool sample_cells(survey *v) {
  bool ok = check_size(v);
  progress shown = start_progress("watching the scene");
  for (uint32_t sample = 0; ok && sample < 2 * v->samples; sample++) {
    ok = step_to_sample(v) && visit_windows(v, sample_window, &sample);
    show_progress(&shown, sample, 2.0 * v->samples);
  }
  end_progress(&shown);
  for (cell *c = v->cells; c < v->cells + count_cells(v); c++) {
    c->seen_share /= (float)v->samples;
    c->mean_rate /= (float)v->samples;
  }
  return ok && rewind_scene(v);
}
