// The shortest ways from one point through a row of portals.
//
// They form a tree of knots. A funnel is the part that still matters at a portal: the way to its
// left end, the way to its right end, and the apex where those two part. The way to anywhere beyond
// the portal leaves the funnel at one knot. Funnels share their knots, so a search can keep many.
#ifndef LK_FUNNEL_H
#define LK_FUNNEL_H

#include "navigation/plane.h"

typedef struct lk_knot {
  lk_xy at;
  lk_xy heading;   // From its parent.
  double cost;     // Of the way here.
  uint32_t parent; // Always an earlier knot, or LK_NO.
  uint32_t note;
} lk_knot;

typedef LK_ARRAY(lk_knot) lk_knots;

typedef struct lk_funnel {
  uint32_t apex, left, right;
} lk_funnel;

static inline lk_funnel lk_funnel_at(uint32_t knot) { return (lk_funnel){knot, knot, knot}; }

// The last knot on the way to a point beyond the portal. `side` gets 1 if that is on the left, -1
// on the right, and 0 at the apex.
static inline uint32_t lk_last_knot(const lk_knot *knots, lk_funnel funnel, lk_xy point,
                                    int *side) {
  *side = 1;
  for (uint32_t i = funnel.left; i > funnel.apex; i = knots[i].parent)
    if (lk_xy_cross(knots[i].heading, lk_xy_sub(point, knots[i].at)) > 0) return i;
  *side = -1;
  for (uint32_t i = funnel.right; i > funnel.apex; i = knots[i].parent)
    if (lk_xy_cross(knots[i].heading, lk_xy_sub(point, knots[i].at)) < 0) return i;
  *side = 0;
  return funnel.apex;
}

// Adds a knot, for which there must be room. `rate` is the cost of each length on the way to it.
static inline uint32_t lk_tie(lk_knots *knots, uint32_t parent, lk_xy at, double rate,
                              uint32_t note) {
  const lk_knot *from = &knots->at[parent];
  lk_xy heading = lk_xy_sub(at, from->at);
  double squared = lk_xy_dot(heading, heading);
  if (squared <= 0) return parent;
  knots->at[knots->count] = (lk_knot){at, heading, from->cost + rate * sqrt(squared), parent, note};
  return knots->count++;
}

// One test rather than two, since a search can guess neither.
static inline bool lk_is_elsewhere(const lk_knot *knot, lk_xy point) {
  return fabs(knot->at.x - point.x) + fabs(knot->at.y - point.y) > 0;
}

// The funnel at the next portal. It adds at most two knots.
static inline lk_funnel lk_advance(lk_knots *knots, lk_funnel funnel, lk_xy left, lk_xy right,
                                   double rate, uint32_t note) {
  lk_funnel next = funnel;
  int side;
  if (lk_is_elsewhere(&knots->at[funnel.left], left)) {
    uint32_t last = lk_last_knot(knots->at, funnel, left, &side);
    if (side < 0) next.apex = last;
    next.left = lk_tie(knots, last, left, rate, note);
  }
  if (lk_is_elsewhere(&knots->at[funnel.right], right)) {
    uint32_t last = lk_last_knot(knots->at, funnel, right, &side);
    if (side > 0) next.apex = last;
    next.right = lk_tie(knots, last, right, rate, note);
  }
  return next;
}

#endif
