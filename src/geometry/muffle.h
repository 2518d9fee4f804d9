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

// The product of the transmissions of the walls on a line through the points. A solid is one wall,
// but a tile grid has one for each unbroken run, and a mesh one for every two surfaces or odd one.
// False if memory ran out.
bool lk_muffle(lk_muffler *muffler, const lurk_vec3 *points, uint32_t count, double *share);

#endif
