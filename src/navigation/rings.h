// Closed rings of points: wrapping, growing and clipping them.
#ifndef LK_RINGS_H
#define LK_RINGS_H

#include "navigation/plane.h"

// A ring, and room to make its next form in. After memory runs out it is `failed`, and empty.
typedef struct lk_ring {
  lk_context *context;
  lk_xys points, spare;
  bool failed;
} lk_ring;

void lk_ring_add(lk_ring *ring, lk_xy point);

// Becomes the convex hull of its points, anticlockwise. One or two points may be left.
void lk_ring_wrap(lk_ring *ring);

// A wrapped ring takes in everything within `distance` of it, and nothing that is more than
// `excess` farther.
void lk_ring_grow(lk_ring *ring, double distance, double excess);

// Keeps the part where dot(point, normal) is at most `limit`. Winding numbers there are unchanged.
void lk_ring_clip(lk_ring *ring, lk_xy normal, double limit);
void lk_ring_clip_to_box(lk_ring *ring, lk_xy min, lk_xy max);

void lk_ring_release(lk_ring *ring);

// Positive for an anticlockwise ring. `centre`, if given, gets the centre of that area.
double lk_ring_area(const lk_xy *points, uint32_t count, lk_xy *centre);

// By the non-zero rule.
bool lk_ring_holds(const lk_xy *points, uint32_t count, lk_xy point);

#endif
