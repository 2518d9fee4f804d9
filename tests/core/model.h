// A plain, slow account of percepts and their events, for a small 2D world with one wall.
//
// Positions are whole numbers, facings follow the axes, cones are multiples of 90 degrees and times
// are multiples of 1/16, so that all of its arithmetic is exact.
#ifndef LURK_TESTS_MODEL_H
#define LURK_TESTS_MODEL_H

#include <lurk/lurk.h>

enum {
  MODEL_ACTORS = 6,
  MODEL_SENSORS = 10,
  MODEL_TEAMS = 4,
  UNKNOWN = MODEL_ACTORS, // Stands for the target of whatever has no known source.
  MODEL_SENSES = LURK_SENSE_HOST + 2,
  WALL_REACH = 2, // The wall runs from y = -WALL_REACH to WALL_REACH.
};

// What one sense tells one observer about one target in the coming step.
typedef struct news {
  bool present;
  lurk_vec3 position, velocity;
  float memory;
} news;

typedef struct belief {
  bool held;
  lurk_percept percept; // Its age is not kept up: see `learned_at`.
  double learned_at, forget_at;
  news pending[MODEL_SENSES];
} belief;

typedef struct model_actor {
  lurk_id id; // None for a free place.
  lurk_actor_def def;
  lurk_touch_def touch;
  lurk_hearing_def hearing;
  belief beliefs[MODEL_ACTORS + 1];
} model_actor;

typedef struct model_sensor {
  lurk_id id; // None for a free place.
  lurk_sight_def def;
  int owner, mount;
  bool sees[MODEL_ACTORS];
  bool changed;
  double looked_at;
} model_sensor;

typedef struct model {
  double time;
  model_actor actors[MODEL_ACTORS];
  model_sensor sensors[MODEL_SENSORS];
  uint32_t attitudes[MODEL_TEAMS][MODEL_TEAMS];
  double wall_x; // Half way between whole numbers, so that nobody stands on the wall.
  bool wall_enabled;
  lurk_event events[512]; // Due by the end of the next step. In order within a pair only.
  uint32_t event_count;
} model;

void model_start(model *self);
void model_remove_actor(model *self, int actor);
void model_remove_sensor(model *self, int index);
void model_make_noise(model *self, int maker, lurk_vec3 position, float radius);

// Bit i of `looking` says whether sensor i looks in this step.
void model_step(model *self, double seconds, uint32_t looking);

#endif
