// How one line meets one piece. The line has a length.
#ifndef EXACT_CONTACT_H
#define EXACT_CONTACT_H

#include "judge.h"

typedef struct contact {
  truth blocks;
  bool degenerate;
  double earliest, latest; // Round the first fraction that lies in or on the piece.
  vec normal;              // Zero where no one face is hit first.
} contact;

// clip.c: flat-sided pieces, exactly.

typedef struct clipper clipper;
typedef struct convex convex;

clipper *open_clipper(void);
void close_clipper(clipper *c);
void set_line(clipper *c, int axes, lurk_line line);

// The convex hull of any points: repeated, collinear and coplanar ones too.
convex *make_convex(clipper *c, const lurk_vec3 *points, int count);
void free_convex(convex *hull);
contact clip_convex(clipper *c, const convex *hull);

// How often the outline winds round the points just after the line's start, if they are off it.
int winding_after_start(clipper *c, const lurk_vec3 *corners, int count);

// round.c: round pieces, to a tolerance.

contact touch_round(const piece *part, lurk_line line);

#endif
