// A solid's shape, in its own frame and in the world, cut into parts that are indexed one by one.
#ifndef LK_SHAPE_H
#define LK_SHAPE_H

#include "geometry/mesh.h"
#include "geometry/tiles.h"
#include "lurk/solids.h"

// The public shapes come down to these.
typedef enum lk_form {
  LK_FORM_QUAD,     // One part.
  LK_FORM_CHAIN,    // A part for each edge.
  LK_FORM_POLYGON,  // A part for each edge, and a last one for the inside.
  LK_FORM_TILES,    // A part for each patch.
  LK_FORM_CAPSULE,  // The rest have one part each.
  LK_FORM_CYLINDER, //
  LK_FORM_HULL,     //
  LK_FORM_MESH,     //
} lk_form;

typedef struct lk_shape {
  lk_form form;
  uint32_t point_count;
  lurk_vec3 *local; // Each is multiplied by `stretch`, exactly, before it is placed.
  lurk_vec3 *world; // In the same allocation.
  lurk_vec3 stretch;
  float radius;
  union {
    lk_mesh *mesh; // Of a hull or a mesh.
    lk_tiles *tiles;
  };
} lk_shape;

// A bound on the shadow kernel's rounding, as a share of a slab's size plus the eye's reach.
#define LK_SLAB_ROUNDING 3e-6f

// A rectangle, at any angle, that stands in for a 2D part in the shadow kernel.
typedef struct lk_slab {
  float x, y;          // Its centre.
  float cos, sin;      // The direction of its length.
  float length, width; // Half of each.
  float margin; // For how far the part strays from it. Negative if the part does not fill it.
  uint32_t sight_layers; // None if it does not block sight.
} lk_slab;

// Checks the def's shape, copies it and places it. On failure there is nothing to release.
lurk_status lk_shape_create(lk_context *context, lk_space space, const lurk_solid_def *def,
                            const lk_frame *frame, lk_shape *shape);
void lk_shape_release(lk_context *context, lk_shape *shape);

// Whether the def's shape has a z anywhere, which a 2D world ignores.
bool lk_shape_has_depth(const lurk_solid_def *def);

void lk_shape_place(lk_shape *shape, const lk_frame *frame);

uint32_t lk_part_count(const lk_shape *shape);
lk_box lk_part_box(const lk_shape *shape, uint32_t part);
lk_slab lk_part_slab(const lk_shape *shape, uint32_t part);

static inline bool lk_part_is_inside(const lk_shape *shape, uint32_t part) {
  return shape->form == LK_FORM_POLYGON && part == shape->point_count;
}

// The corners of a 2D part: four for a quad or a patch, two for an edge or a capsule's axis, and
// none for a polygon's inside. Returns how many.
uint32_t lk_part_corners(const lk_shape *shape, uint32_t part, lurk_vec3 corners[4]);

#endif
