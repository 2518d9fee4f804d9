// A 2D navmesh read back from Lurk's debug drawing, with shared vertices and known neighbours.
#ifndef BENCH_POLYGONS_H
#define BENCH_POLYGONS_H

#include "support.h"

#define NO_NEIGHBOUR UINT32_MAX

enum { MOST_CORNERS = 6 };

typedef struct polygon {
  uint32_t corners[MOST_CORNERS];    // Indexes of vertices, clockwise.
  uint32_t neighbours[MOST_CORNERS]; // Across the edge from each corner to the next.
  uint32_t corner_count;
} polygon;

typedef struct polygon_mesh {
  lurk_vec3 *vertices; // Sorted by x.
  polygon *polygons;
  uint32_t vertex_count, polygon_count;
} polygon_mesh;

// The world has one navmesh. A sliver that rounding to floats leaves with two corners is dropped,
// and the polygons on either side of it become neighbours.
polygon_mesh read_polygons(lurk_world *world);
void free_polygons(polygon_mesh *mesh);

#endif
