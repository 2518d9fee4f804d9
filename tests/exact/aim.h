// Choosing lines that meet solids in the most awkward ways.
#ifndef EXACT_AIM_H
#define EXACT_AIM_H

#include "level.h"

// A place to look from, with the piece whose vertices, edges or faces it lines up with.
typedef struct stand {
  lurk_vec3 eye;
  const solid *solid;
  const piece *piece;
  vec face[3]; // Corners of the piece. An eye in line with an edge is in line with the first two.
} stand;

stand choose_stand(dice *d, const level *lv);

// The far end of a line from the eye: to, through or just short of a vertex, an edge or a face,
// along an edge, in a face's plane or of no length, and often one ulp off.
lurk_vec3 choose_end(dice *d, const level *lv, const stand *from);

#endif
