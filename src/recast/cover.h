// Triangles that cover a patch once over, with no gap.
#ifndef LKR_COVER_H
#define LKR_COVER_H

#include "voxels.h"

// Enough for all the points that a byte can index.
enum { LKR_MOST_FACES = 512 };

typedef struct lkr_face {
  uint8_t corners[3];
} lkr_face;

typedef struct lkr_cover {
  lkr_face faces[LKR_MOST_FACES];
  uint32_t count;
} lkr_cover;

// Twice the area on the ground plane. It is positive for Recast's polygons and triangles.
static inline double lkr_turn(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

// Gives the Delaunay triangles of the patch's points, starting from its own if they are sound.
void lkr_cover_patch(lkr_patch patch, lkr_cover *cover);

#endif
