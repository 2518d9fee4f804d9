// How much of a sound the solids on its way let through.
#ifndef LK_MUFFLE_H
#define LK_MUFFLE_H

#include "geometry/rays.h"

// Where a way is inside one piece of a solid, or crosses its surface, in lengths from the start.
typedef struct lk_passage {
  double enter, leave;
  uint32_t solid;
} lk_passage;

// Scratch, and which solids count.
typedef struct lk_muffler {
  const lk_solids *solids;
  lk_filter filter;
  LK_ARRAY(lk_passage) passages;
} lk_muffler;

// A few roundings of a float there.
static inline double lk_rounding_at(lurk_vec3 point) { return 3e-7 * lk_length(lk_widen(point)); }

// Starts a line a little way along, since a blow on a wall may be rounded to just inside it.
static inline lurk_line lk_leave_surface(lurk_line line) {
  lk_vec along = lk_between(line.from, line.to);
  double skip = LK_MIN(lk_rounding_at(line.from), lk_length(along) / 2);
  return (lurk_line){lk_round(lk_add(lk_widen(line.from), lk_scale(lk_unit(along), skip))),
                     line.to};
}

// The product of the transmissions of the walls on a line through the points. A solid is one wall,
// but a tile grid has one for each unbroken run, and a mesh one for every two surfaces or odd one.
// The first point may be on a surface if it is the source. False if memory ran out.
bool lk_muffle(lk_muffler *muffler, const lurk_vec3 *points, uint32_t count, bool is_from_source,
               double *share);

#endif
