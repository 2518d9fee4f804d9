// Debug drawing: lines, polygons and labels in world space, for the game to render.
#ifndef LURK_DRAW_H
#define LURK_DRAW_H

#include "defs.h"

// What to draw, in any combination. Marks come in this order, so later ones go on top.
enum {
  LURK_DRAW_NAVMESH = 1 << 0,  // Each polygon, and then each link as a line.
  LURK_DRAW_LAMPS = 1 << 1,    // The outline of each lit lamp's reach, from the lamp on.
  LURK_DRAW_SEARCHES = 1 << 2, // A square for each cell where a target could be.
  LURK_DRAW_SOLIDS = 1 << 3,   // Outlines in 2D. In 3D, triangles, and rings round curved solids.
  LURK_DRAW_SMOKE = 1 << 4,    // Outlines on the ground plane.
  LURK_DRAW_VIEWS = 1 << 5,    // Each view's outline, clipped by walls. In 3D, its level slice.
  LURK_DRAW_CONES = 1 << 6,    // Each sensor's outline, clipped by walls.
  LURK_DRAW_RAYS = 1 << 7,   // To each watched target within twice the reach, coloured by verdict.
  LURK_DRAW_PATHS = 1 << 8,  // What is left of each actor's path, and its barriers.
  LURK_DRAW_NOISES = 1 << 9, // A ring for each of the last step's noises and shouts.
  LURK_DRAW_NEWS = 1 << 10,  // A line from each teller to whoever still holds its news.
  LURK_DRAW_PERCEPTS = 1 << 11,  // A cross at each last known position that is only remembered.
  LURK_DRAW_EVIDENCE = 1 << 12,  // A diamond round each piece.
  LURK_DRAW_TURNS = 1 << 13,     // A line to its target from each that holds or awaits a turn.
  LURK_DRAW_ACTORS = 1 << 14,    // Bodies and facings.
  LURK_DRAW_AWARENESS = 1 << 15, // An arc round each actor, as full as its highest awareness.
  LURK_DRAW_LABELS = 1 << 16,    // Names and states.
  LURK_DRAW_ALL = (1 << 17) - 1,
};

// How to render a mark.
typedef enum lurk_mark_shape {
  LURK_MARK_LINE = 0,    // An open line through the points.
  LURK_MARK_POLYGON = 1, // A closed one, to fill. It may be concave.
  LURK_MARK_LABEL = 2,   // Text at the one point.
} lurk_mark_shape;

// What a polygon of a navmesh is like.
typedef enum lurk_ground {
  LURK_GROUND_PLAIN = 0,
  LURK_GROUND_COSTLY = 1, // Dearer than 1.
  LURK_GROUND_DOOR = 2,   // Behind the margin of a shut door.
} lurk_ground;

// One line, polygon or label of a picture.
typedef struct lurk_mark {
  lurk_id subject;         // The thing that this shows. For a path, its actor.
  const lurk_vec3 *points; // Valid, like the text, until the next lurk_draw.
  const char *text;        // Of a label. Otherwise null.
  uint32_t point_count;
  uint32_t shape; // A lurk_mark_shape.
  uint32_t part;  // One LURK_DRAW_* flag.
  // A ray's lurk_verdict. A solid's LURK_BLOCKS_* flags, 0 while it is off. An actor's team. For a
  // cone, 1 if the sensor sees a hostile. A percept's lurk_sense. A path's lurk_outcome,
  // and 0 for a barrier. A navmesh polygon's lurk_ground. An awareness's lurk_awareness_level.
  // 1 for evidence that has been found, and for a turn that is held. A search cell's team. A ring's
  // lurk_sense: hearing for a noise, and news for a shout.
  uint32_t detail;
  uint32_t colour; // A suggestion for a dark background, as 0xRRGGBBAA.
  // A lamp's brightness, a smoke's depth, an awareness, a ring's radius, the age of news or a
  // search cell's likelihood. Else 0.
  float amount;
} lurk_mark;

// What to put in a picture.
typedef struct lurk_draw_def {
  lurk_stamp stamp;
  lurk_id actor;     // Draw the senses, path and navmesh of this actor alone. None: everyone's.
  uint32_t parts;    // LURK_DRAW_* flags.
  uint32_t reserved; // Must be 0.
} lurk_draw_def;

static inline lurk_draw_def lurk_default_draw(const lurk_world *world) {
  lurk_draw_def def;
  lurk_init_def(world, LURK_DEF_DRAW, &def, sizeof def);
  return def;
}

// Records a picture of the world as it is now. A null def draws everything.
LURK_API lurk_status lurk_draw(lurk_world *world, const lurk_draw_def *def);

// Copies up to `capacity` marks of that picture, from number `first`, and returns how many.
LURK_API uint32_t lurk_get_marks_sized(const lurk_world *world, uint32_t first, lurk_mark *marks,
                                       uint32_t capacity, size_t size);
static inline uint32_t lurk_get_marks(const lurk_world *world, uint32_t first, lurk_mark *marks,
                                      uint32_t capacity) {
  return lurk_get_marks_sized(world, first, marks, capacity, sizeof *marks);
}

#endif
