// Moving crowds, whose every pair is held to a brute-force reading of the three gates.
#ifndef EXACT_CROWD_H
#define EXACT_CROWD_H

#include "judge.h"

enum { MOST_POINTS = 4, TEAMS = 4 };

typedef struct person {
  lurk_actor_def def; // Its facing is the last good one.
  lurk_vec3 facing;   // As Lurk is told it, which may be zero.
  lurk_vec3 points[MOST_POINTS];
} person;

typedef struct sensor {
  lurk_sight_def def; // Without the ids of its mount and target.
  int owner, mount;
  int target;  // Or NOBODY.
  truth *sees; // Each person, as of the last step.
} sensor;

typedef enum spacing {
  SPACING_EVEN,
  SPACING_OUTLIERS, // A few stand a million steps away, and a few see that far.
  SPACING_ONE_SPOT, // In every other step.
} spacing;

typedef struct crowd_recipe {
  const char *name;
  int axes;
  int fewest, most; // People.
  spacing spacing;
  int walls;
  int quick_count; // How many such crowds make a quick test.
} crowd_recipe;

typedef struct crowd {
  dice dice;
  const crowd_recipe *recipe;
  level level;
  person *people;
  sensor *sensors;
  int count, sensor_count;
  lurk_attitude attitudes[TEAMS][TEAMS];
} crowd;

typedef struct crowd_tally {
  uint64_t pairs, seen, unsure;
  uint64_t on_range_edge, on_cone_edge; // Sight points exactly on one.
  uint64_t missed, imagined;            // Pairs wrongly unseen and wrongly seen, in any world.
  uint64_t events, different_steps;     // The steps in which a world's events are not the scalar's.
} crowd_tally;

// people.c

crowd make_crowd(const crowd_recipe *r, uint64_t seed);
void move_crowd(crowd *c, int step);
void free_crowd(crowd *c);

// gates.c

// A point in the world, and how far Lurk's own rounding may put it from there.
typedef struct spot {
  vec at;
  double slop;
} spot;

spot eye_of(const crowd *c, const sensor *s);
spot sight_point_of(const crowd *c, const person *p, int number);

// The axis that is up. In 2D it is z.
int up_axis(const level *lv);

// Brings the sensor's `sees` up to date.
void look(const crowd *c, sensor *s, judge j, crowd_tally *total);

// crowd.c

void run_crowds(const crowd_recipe *r, uint64_t seed, int count, judge j, crowd_tally *total);
void print_crowd_tally(const crowd_tally *total);

// recipes.c

extern const crowd_recipe crowd_recipes[];
extern const int crowd_recipe_count;

#endif
