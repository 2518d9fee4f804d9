// The surface of a 3D shape, as triangles in the world.
#ifndef LK_SURFACE_H
#define LK_SURFACE_H

#include "geometry/shape.h"

// The directions of a capsule or a cylinder. `across` is level, and the three are right-handed.
typedef struct lk_round_axes {
  lk_vec along, across, over; // Each of unit length.
} lk_round_axes;

lk_round_axes lk_round_axes_of(lk_space space, const lk_shape *shape);

// Writes the first `capacity` triangles, and returns how many there are in all.
uint32_t lk_shape_surface(lk_space space, const lk_shape *shape, lurk_triangle *triangles,
                          uint32_t capacity);

#endif
