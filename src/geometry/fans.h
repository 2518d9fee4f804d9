// Fans: the lines from one eye to the points that its cone picks. In 2D the pieces near a group of
// fans are listed once, and each fan then tests its picks against the shadows that they cast.
#ifndef LK_FANS_H
#define LK_FANS_H

#include "geometry/rays.h"

enum { LK_MOST_NEARBY = 2048, LK_MOST_SHADOWS = 232, LK_MOST_FANS = 32 };

// The last eight are filled up with empty boxes.
struct lk_nearby {
  float sides[4][LK_MOST_NEARBY + 2 * LK_WIDE]; // Min x, min y, max x, max y.
  uint32_t pieces[LK_MOST_NEARBY + 2 * LK_WIDE];
  uint32_t in_view[LK_MOST_SHADOWS + LK_MOST_NEARBY + 2 * LK_WIDE]; // Scratch.
  uint32_t nodes[LK_MOST_NEARBY + 2 * LK_WIDE]; // Of the last tree walked, the deepest last.
  uint32_t count, node_count;
};

// A fan's range and cone in 2D, with margins for rounding. The kernels write four floats at a time.
typedef struct lk_cone_2d {
  float edges[2][2];          // The normals of its two edges, pointing inwards.
  float reach_squared, outer; // A point may pass within this, and inside edges moved out by this.
  float range_squared, inner; // It surely does within these...
  float near_squared;         // ...if it is beyond this.
  float levels[2];            // Along each normal, every line of the fan stays above this.
  float unused;
} lk_cone_2d;

struct lk_fan {
  // The kernels read four floats at a time from `eye`, `direction`, `cos` and `sin`.
  lurk_vec3 eye;
  lurk_vec3 direction; // Of unit length in 3D. In 2D, of any length above 1e-16.
  float cos, sin;      // Of half the cone.
  float reach;         // Beyond this a point is out of range.
  float near;          // Within this the cone may not count.
  float range;         // Within this it is in range.
  bool is_3d;
  bool counts_y, counts_z; // Whether range and cone measure along these.
  uint32_t target_layers;
  lk_filter filter; // For sight. Its looker is never picked. A line's target is its pick's actor.

  lk_cone_2d cone; // Filled in by the kernels.

  // Its picks. The eight places after them are its own too.
  uint32_t first, count;
  bool unsure;     // Whether any has LK_UNSURE set.
  float bounds[4]; // Round them and the eye, in 2D: min x, min y, max x, max y.
};

// For a fan that keeps a pick from outside its cone.
static inline void lk_leave_cone(lk_fan *fan) {
  fan->cone.levels[0] = fan->cone.levels[1] = -LK_BEYOND;
}

static inline bool lk_has_room_to_pick(const lk_points *points, const lk_points *picks) {
  return picks->count + points->count + LK_WIDE <= picks->capacity;
}

// A box round all that fans can reach, whichever way they face.
lk_box lk_bound_reaches(const lk_fan *fans, uint32_t count);

// Lists the pieces that meet a box, ending with the fixed tree's. False if there are more than
// `most`.
bool lk_list_nearby(const lk_solids *solids, lk_box box, uint32_t most, lk_nearby *nearby);

// Drops the picks whose lines are blocked, by walking the trees for each.
void lk_drop_blocked(const lk_solids *solids, lk_fan *fan, const lk_points *picks);

// The same for several fans in 3D, whose lines walk together.
void lk_drop_blocked_3d(const lk_solids *solids, lk_fan *fans, uint32_t count,
                        const lk_points *picks);

// For kernels: settles the line to a pick exactly, against the given lanes of eight pieces. The
// pick must not be at the eye. *cleared gathers the lanes that turn out to block no line of this
// fan.
bool lk_settle_shadows(const lk_solids *solids, const lk_fan *fan, lurk_vec3 point, uint32_t actor,
                       const uint32_t *pieces, uint32_t lanes, uint32_t *cleared);

#endif
