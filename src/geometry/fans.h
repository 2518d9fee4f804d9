// Many lines from one eye, in 2D: the pieces near a group of eyes are listed once, and each eye
// then tests its targets against the shadows that those pieces cast.
#ifndef LK_FANS_H
#define LK_FANS_H

#include "geometry/rays.h"

enum { LK_MOST_NEARBY = 2048 };

struct lk_nearby {
  float sides[4][LK_MOST_NEARBY + LK_WIDE]; // Min x, min y, max x, max y.
  uint32_t pieces[LK_MOST_NEARBY + LK_WIDE];
  uint32_t in_view[LK_MOST_NEARBY + 2 * LK_WIDE]; // Scratch for one fan.
  uint32_t count;
};

struct lk_fan {
  lurk_vec3 eye;
  const lk_points *points; // What the picks index. None of those may be at the eye.
  lk_filter filter;        // For sight. Each line's target is its point's actor.
  float reach;             // No line is longer.
  lurk_vec3 edges[2];      // Every line heads to the side that both point to. They may be zero.
};

// Lists the pieces that meet a box. False if there are more than `most`, or no kernel to use them.
bool lk_list_nearby(const lk_solids *solids, lk_box box, uint32_t most, lk_nearby *nearby);

// Drops the picks whose lines are blocked, and returns how many are left, in their order. Without a
// list, which must cover the whole fan, it walks the trees for each line.
uint32_t lk_drop_blocked(const lk_solids *solids, lk_nearby *nearby, const lk_fan *fan,
                         uint32_t *picks, uint32_t count);

// For kernels: settles the line to one pick exactly, against the given lanes of eight pieces.
// *cleared gathers the lanes that turn out to block no line of this fan.
bool lk_settle_shadows(const lk_solids *solids, const lk_fan *fan, uint32_t pick,
                       const uint32_t *pieces, uint32_t lanes, uint32_t *cleared);

#endif
