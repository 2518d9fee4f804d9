// Choosing a velocity among other bodies. Everything here is on the ground plane, in world units.
#ifndef LK_STEERING_H
#define LK_STEERING_H

#include "navigation/plane.h"

enum { LK_MOST_NEIGHBOURS = 8 };

typedef struct lk_neighbour {
  lk_xy offset, velocity;
  double radius;
  uint32_t actor;
  bool gives_way; // It is an ally that is also steering.
} lk_neighbour;

// The nearest first.
typedef struct lk_neighbours {
  lk_neighbour at[LK_MOST_NEIGHBOURS];
  uint32_t count;
} lk_neighbours;

typedef struct lk_helm {
  lk_xy wanted;   // The velocity that it would take if it were alone.
  lk_xy velocity; // Its last.
  double radius, speed;
  double seconds; // Of this step.
  double left;    // How far it still has to walk.
  double stalled; // Seconds since it last gained ground.
} lk_helm;

// How far beyond its own radius a walker looks for others' bodies.
static inline double lk_steering_reach(double radius, double speed) {
  return LK_MIN(2 * radius + 0.5 * speed, 6 * radius);
}

// Exactly `wanted` if nobody is in the way.
lk_xy lk_steer(const lk_helm *helm, const lk_neighbours *others);

#endif
