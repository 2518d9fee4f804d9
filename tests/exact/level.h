// The tests' own model of a level: solids as Lurk is given them, and the pieces they stand for.
#ifndef EXACT_LEVEL_H
#define EXACT_LEVEL_H

#include "support.h"

#define NOBODY (-1)
#define SHAPE(name) (1u << LURK_SHAPE_##name)
#define FLAT_2D (SHAPE(BOX) | SHAPE(SEGMENT) | SHAPE(POLYLINE) | SHAPE(POLYGON) | SHAPE(TILES))
#define FLAT_3D (SHAPE(BOX) | SHAPE(HULL) | SHAPE(HEIGHT_FIELD) | SHAPE(MESH))
#define ROUND_2D (SHAPE(CIRCLE) | SHAPE(CAPSULE))
#define ROUND_3D (SHAPE(SPHERE) | SHAPE(CAPSULE) | SHAPE(CYLINDER))

typedef struct bounds {
  vec min, max;
} bounds;

typedef enum piece_kind {
  PIECE_CONVEX,   // The convex hull of its corners.
  PIECE_POLYGON,  // Their outline, filled by the non-zero rule.
  PIECE_CAPSULE,  // Round two corners, which are the same for a circle or a sphere.
  PIECE_CYLINDER, // Likewise, with flat caps.
} piece_kind;

typedef struct piece {
  piece_kind kind;
  const lurk_vec3 *corners; // In the world, after the documented rounding.
  int count;
  double radius;
  bounds box;
} piece;

// The union of its pieces.
typedef struct solid {
  lurk_solid_def def; // Its arrays belong to this struct.
  lurk_id id;         // None once it is removed.
  int owner;          // The number of an actor, or NOBODY.
  uint64_t placing;   // Differs whenever the pieces do, among all solids of all levels.
  piece *pieces;
  lurk_vec3 *corners;
  int piece_count, corner_count;
  bounds box;
} solid;

// Where a level stands, and how large things are there.
typedef struct site {
  vec origin;
  double step; // Of the lattice that most points lie on, so that they often line up exactly.
} site;

typedef struct level {
  int axes; // 2 or 3.
  lurk_up up;
  site site;
  int spread; // How many steps from the origin a solid may be placed.
  bool tidy;  // Whether every point is on the lattice, and every turn a quarter.
  solid *solids;
  int count;
} level;

// shapes.c

// Chooses a site and makes room for `count` solids, none of them made yet.
level make_level(dice *d, int axes, int count);
void free_level(level *lv);

// Makes a solid, placed, of one of the shapes whose bits are set.
solid make_solid(dice *d, const level *lv, uint32_t shapes);
void pose_solid(dice *d, const level *lv, solid *s);
void free_solid(solid *s);

// pieces.c

// Works out the pieces from the def.
void place_solid(const level *lv, solid *s);
bounds bound_points(const lurk_vec3 *points, int count, double margin);

// Prints the def and the pieces, with enough digits to make the solid again.
void print_solid(const solid *s);

static inline bool bounds_meet(const bounds *a, const bounds *b) {
  for (int i = 0; i < 3; i++)
    if (a->min.at[i] > b->max.at[i] || b->min.at[i] > a->max.at[i]) return false;
  return true;
}

#endif
