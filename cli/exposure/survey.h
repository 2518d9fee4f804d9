// lurk exposure: what its parts share. A function that returns false has said why.
#ifndef LURK_CLI_EXPOSURE_SURVEY_H
#define LURK_CLI_EXPOSURE_SURVEY_H

#include "session.h"

// A place on the ground plane. In 3D its second axis is the one that is not up.
typedef struct flat {
  double x, y;
} flat;

// One observer's sight of one cell, in one sample.
typedef struct sighting {
  uint32_t sample, observer; // The observer is its number in the scene.
  float rate;                // Of its awareness.
} sighting;

typedef struct cell {
  lurk_vec3 spot; // The place to stand that is nearest to its middle.
  bool has_ground;
  uint32_t sampled;    // The latest sample that asked about it, plus 1.
  sighting *sightings; // In order of time.
  uint32_t sighting_count, sighting_room;
  // Seconds to detection, over the arrivals. Both are infinite if none is detected.
  float mean, soonest;
  float seen_share; // Of the time.
  float mean_rate;  // Of the awareness that rises fastest, over all the time.
} cell;

typedef enum cycle_source { FROM_ROUNDS, FROM_SCENE, FROM_OPTION } cycle_source;

// A way from --from to --to, and what it costs one who sets off at any moment of the cycle.
typedef struct way {
  lurk_vec3 *points;
  uint32_t point_count;
  double length;
  double exposure; // The awareness that it raises, on average.
  double in_sight; // Seconds, on average.
} way;

typedef struct survey {
  session *s;
  // The stand-in takes the place of the players, and is perceivable only while it is asked about.
  lurk_id stand_in, navmesh;
  lurk_actor_def body;
  const char *body_name; // Of the actor that it copies, or null.
  void *start;           // A save of the scene before its first tick.
  uint32_t start_size;
  lurk_forecast *forecasts;        // With room for every actor.
  lurk_awareness_def *awarenesses; // Each actor's, once it has had the stand-in in view.

  cycle_source source;
  const char *slowest; // Whose round is the cycle.
  uint32_t stride;     // Ticks between samples.
  uint32_t samples;    // In one cycle.

  flat corner; // The least of the grid.
  double cell_size;
  lurk_vec3 min, max; // What the grid covers.
  double floor_height;
  bool has_anchor; // In 3D, once it is chosen: spots must be in reach of it.
  lurk_vec3 anchor;
  uint32_t columns, rows, ground_count;
  cell *cells; // Row by row.
  uint64_t sighting_count;

  way safest, shortest; // Without points unless they were asked for.
} survey;

static inline double sample_seconds(const survey *v) { return v->stride / v->s->info.rate; }
static inline double cycle_seconds(const survey *v) { return v->samples * sample_seconds(v); }
static inline size_t count_cells(const survey *v) { return (size_t)v->columns * v->rows; }

// cast.c

// Puts the stand-in in place of the players, and notes the start.
bool cast_stand_in(survey *v, const options *o);

bool rewind_scene(survey *v);
bool step_unseen(survey *v);

// Steps to the next sample. From then until the next step, `look_at` may be called.
bool step_to_sample(survey *v);

// Fills `forecasts` with those of the watchers that would see the stand-in there.
bool look_at(survey *v, lurk_vec3 place, lurk_vec3 velocity, uint32_t *count);

// The fastest rate among them. Seeing at once counts as awareness of 1 in a tenth of a second.
float fastest_rate(const survey *v, uint32_t count);

// cycle.c

exit_status find_cycle(survey *v, const options *o);

// ground.c

flat flat_of(const survey *v, lurk_vec3 point);
double height_above(const survey *v, lurk_vec3 point);
lurk_vec3 point_at(const survey *v, flat place, double height);
double distance_between(lurk_vec3 a, lurk_vec3 b);
lurk_vec3 along(lurk_vec3 a, lurk_vec3 b, double share);

// The cell whose square holds the place, or is nearest to it.
uint32_t column_at(const survey *v, double x);
uint32_t row_at(const survey *v, double y);
cell *cell_at(const survey *v, lurk_vec3 point);

exit_status lay_grid(survey *v, const options *o);

// sampling.c

// Plays two cycles, and fills in the cells.
bool sample_cells(survey *v);

// timing.c

// Turns the cells' sightings into times.
bool time_cells(survey *v);

// ways.c

bool find_shortest_way(survey *v, const options *o);
bool find_safest_way(survey *v); // The cells must be sampled.

// walks.c

// Plays one cycle, to fill in both ways' exposure. The shortest takes the place of the safest if it
// proves no more exposed.
bool measure_ways(survey *v);

// report.c

void print_summary(const survey *v);
void print_numbers(const survey *v);

// heat_map.c

bool draw_heat_map(const survey *v, const char *path);

#endif
