// Triangles in blocks of eight, as meshes, height fields and convex hulls hold them.
#ifndef LK_MESH_H
#define LK_MESH_H

#include "geometry/crossing.h"
#include "geometry/tree.h"

// World-space corners, by corner, axis and lane. Spare lanes repeat the first triangle.
typedef struct lk_block {
  float corners[3][3][LK_WIDE];
} lk_block;

typedef struct lk_triangle {
  uint32_t corners[3];
} lk_triangle;

typedef struct lk_mesh {
  lk_tree tree;           // Over the blocks. A hull has none.
  lk_triangle *triangles; // In the blocks' order.
  lk_block *blocks;
  lk_indices starts; // Each block's first triangle, and past the count one more for the end.
  uint32_t triangle_count;
  bool filled; // A hull with some volume, whose triangles then face outwards.
} lk_mesh;

static inline void lk_block_triangle(const lk_block *block, uint32_t lane, lurk_vec3 corners[3]) {
  for (int i = 0; i < 3; i++)
    corners[i] = lurk_xyz(block->corners[i][0][lane], block->corners[i][1][lane],
                          block->corners[i][2][lane]);
}

// Groups mesh->triangles into blocks by where `points` put them, and fills the blocks.
bool lk_mesh_build(lk_context *context, lk_mesh *mesh, const lurk_vec3 *points);

// Fills the blocks, and the tree's boxes, from moved points.
void lk_mesh_place(lk_mesh *mesh, const lurk_vec3 *points);

void lk_mesh_release(lk_context *context, lk_mesh *mesh);

// Makes room for the hull of any `count` points.
bool lk_hull_reserve(lk_context *context, lk_mesh *mesh, uint32_t count);

// Makes the mesh the exact convex hull of the points, which need a spare place after the last.
void lk_hull_wrap(lk_mesh *mesh, lurk_vec3 *points, uint32_t count);

// Whether the line sets out through the inside or the surface of a filled hull.
bool lk_starts_in_hull(lurk_line line, const lk_mesh *mesh, const lurk_vec3 *points);

#endif
