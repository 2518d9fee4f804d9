// What stands on a plot, and the facets that it leaves.
#ifndef LK_CUTTERS_H
#define LK_CUTTERS_H

#include "navigation/navmesh.h"

// What holds for the ground inside a ring.
typedef struct lk_effect {
  bool is_solid, is_barred;
  uint32_t locks, door;
  float cost;
} lk_effect;

// A ring that marks the facets whose centres it holds.
typedef struct lk_zone {
  lk_effect effect;
  uint32_t first_point, point_count;
} lk_zone;

// An edge of a cell that lies along its plot's side, from one distance along that side to another.
typedef struct lk_opening {
  lk_peg ends[2];
  int64_t span[2];
  uint32_t cell;
} lk_opening;

// Scratch for carving, kept so that a door that swings allocates nothing.
typedef struct lk_workshop {
  lk_carver carver;
  lk_ring ring;
  lk_pegs pegs;
  LK_ARRAY(lk_zone) zones;
  lk_xys zone_points;
  LK_ARRAY(lk_effect) effects; // One for each facet.
  LK_ARRAY(lk_opening) openings;
  lk_indices numbers;
} lk_workshop;

// Whether the solid, as it is now, has any effect on the navmesh.
bool lk_cuts(const lk_navmesh *mesh, const lk_solid *solid);

// How far from a solid its cut can reach on the ground plane.
double lk_cut_reach(const lk_navmesh *mesh);

// How far a place that is off the navmesh may be from its footing.
static inline double lk_footing_reach(const lk_navmesh *mesh) {
  return LK_MAX(2.0 * mesh->build.radius, lk_cut_reach(mesh));
}

lk_box lk_barrier_box(const lk_barrier *barrier);

// Leaves the plot's facets and their effects in the workshop. False if memory ran out.
bool lk_cut_plot(const lk_navmesh *mesh, uint32_t plot, bool fixed_only);

void lk_workshop_release(lk_context *context, lk_workshop *shop);

// Swaps a box between the world's axes and navigation's.
static inline lk_box lk_level_box(lk_space space, lk_box box) {
  if (space.up != 1) return box;
  return (lk_box){{box.min[0], box.min[2], box.min[1]}, {box.max[0], box.max[2], box.max[1]}};
}

// Grows a box in navigation's axes by one length on the ground plane and by another in height.
static inline lk_box lk_widen_box(lk_box box, double across, double up) {
  lk_box wide = lk_box_grown(box, (float)across), tall = lk_box_grown(box, (float)up);
  wide.min[2] = tall.min[2];
  wide.max[2] = tall.max[2];
  return wide;
}

#endif
