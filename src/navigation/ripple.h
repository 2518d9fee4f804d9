// The shortest ways from one place to everywhere near it, as a sound spreads over a navmesh.
//
// It passes every door, and ignores barriers, costs and links. Waves are followed nearest first,
// and only as far as a question needs, so no answer depends on which were asked before it. Those
// that have passed a shut door are kept apart, since a longer way that is open may be the louder.
#ifndef LK_RIPPLE_H
#define LK_RIPPLE_H

#include "navigation/search.h"

// One way into a cell.
typedef struct lk_wave {
  double least; // Once it is followed, that of its crest.
  lk_funnel funnel;
  uint32_t cell;
  uint32_t portal;  // The id of the one that it came in by, or LK_NO.
  uint32_t earlier; // Once it is followed, the wave that was followed before it in this cell.
  bool is_followed, is_past_door;
} lk_wave;

// The least cost of any wave to each end of a portal. It counts only if `wave` names this portal.
typedef struct lk_front {
  uint32_t wave;
  float ends[2];
} lk_front;

// Nothing that a wave leads to is nearer than its `least`.
typedef struct lk_crest {
  double least;
  uint32_t wave;
} lk_crest;

typedef struct lk_ripple {
  lk_navmesh *mesh;
  lk_spot source;
  lk_knots knots;
  LK_ARRAY(lk_wave) waves;
  LK_ARRAY(lk_front) fronts; // Two for each portal id: before a door, and past one.
  lk_indices entries;        // By cell, the latest wave followed there, if that exists and says so.
  LK_ARRAY(lk_crest) heap;
  lk_waypoints corners, path;
} lk_ripple;

// The knots from which the ways to a place run straight to it. Either is LK_NO if there is no such
// way, and so is the second if it is no shorter than the first.
typedef struct lk_arrival {
  lk_spot end;
  uint32_t knots[2]; // By no shut door, and past one.
} lk_arrival;

// Each of these is false if memory ran out. The navmesh must be fresh, and stay as it is.

bool lk_begin_ripple(lk_ripple *ripple, lk_navmesh *mesh, lk_vec source);

// Leaves out ways that are longer than `limit` on the ground plane.
bool lk_ripple_to(lk_ripple *ripple, lk_vec place, double limit, lk_arrival *arrival);

// Writes a way into `path`, from the source's ground to `end`, a little clear of each corner.
bool lk_trace_ripple(lk_ripple *ripple, uint32_t knot, lk_spot end);

void lk_ripple_release(lk_context *context, lk_ripple *ripple);

#endif
