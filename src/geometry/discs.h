// Bodies as discs on the ground plane, and how soon a walker could touch each.
#ifndef LK_DISCS_H
#define LK_DISCS_H

#include "geometry/points.h"

// Kernels read it as two sets of four floats, and up to eight discs past the last.
typedef struct lk_disc {
  float x, y;
  float radius; // 0 for the dead and the removed.
  uint32_t team;
  float velocity_x, velocity_y; // As its allies know it, and up to date through the step.
  float floor;                  // How high its feet are.
  uint32_t actor;
} lk_disc;

// A walker who looks for the discs that come within `range` of a focus.
typedef struct lk_lookout {
  lk_disc own;
  float speed;
  float foresight; // Seconds.
  float focus_x, focus_y, range;
} lk_lookout;

// Each array needs room for all the discs, and eight more.
typedef struct lk_urgent_discs {
  lk_indices places;
  lk_floats urgencies;
} lk_urgent_discs;

static inline bool lk_is_in_focus(const lk_lookout *from, const lk_disc *other) {
  float x = other->x - from->focus_x, y = other->y - from->focus_y;
  float reach = from->range + other->radius;
  return x * x + y * y < reach * reach;
}

// Roughly the seconds before the two could touch.
static inline float lk_urgency_of(const lk_lookout *from, const lk_disc *other) {
  float x = other->x - from->own.x, y = other->y - from->own.y;
  float distance = sqrtf(x * x + y * y) + FLT_MIN;
  float closing = -(other->velocity_x * x + other->velocity_y * y);
  return (distance - (from->own.radius + other->radius)) /
         (from->speed + 0.5f * (closing + fabsf(closing)) / distance);
}

#endif
