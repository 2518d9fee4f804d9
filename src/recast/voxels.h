// Recast, for C: one tile of triangles goes in, and patches of walkable ground come out.
//
// Everything here is in tile space. Its unit is the width of a voxel, y is up, and the origin is
// the low corner of the tile's border.
#ifndef LKR_VOXELS_H
#define LKR_VOXELS_H

#include <lurk/solids.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  // Recast's fields are this narrow.
  LKR_MOST_LAYERS = 8191,
  LKR_MOST_HEAD_ROOM = 254,
  LKR_MOST_FLOORS = 62,
  // The widest steep face, in voxels, that counts as the side of a step.
  LKR_KERB_WIDTH = 4,
};

// What is the same for every tile. A column of voxels is cut into thin layers.
typedef struct lkr_rules {
  float layer;               // The height of one.
  int top, climb, head_room; // In layers.
  int lowest, highest;       // The layers between which ground is wanted.
  float radius;
  float height_error; // How far a patch may be from the ground where that is sampled.
  int border;         // Columns on each side that only show what stands next to the tile.
} lkr_rules;

// A convex polygon, and triangles that follow the ground over it.
typedef struct lkr_patch {
  const lurk_vec3 *points;  // Its corners in order, and then the triangles' other points.
  const uint8_t *triangles; // Four bytes each, of which three are indices.
  uint32_t corner_count, point_count, triangle_count;
} lkr_patch;

typedef struct lkr_voxels lkr_voxels;

// The size includes the borders. Null if memory ran out.
lkr_voxels *lkr_open_voxels(const lkr_rules *rules, int width, int depth);
void lkr_close_voxels(lkr_voxels *voxels);

// Add the ground, then the steep triangles, then the fillings: where they meet, Recast's verdict
// depends on the order. Each returns false if memory ran out.
bool lkr_add_triangle(lkr_voxels *voxels, const lurk_triangle *triangle, bool steep);
bool lkr_fill_column(lkr_voxels *voxels, int x, int z, int from_layer, int to_layer);

// LURK_ERROR_LIMIT means that the tile is too intricate for Recast.
lurk_status lkr_find_patches(lkr_voxels *voxels, uint32_t *count);
lkr_patch lkr_patch_at(const lkr_voxels *voxels, uint32_t index);

// The points of all the patches, whose heights may be changed.
lurk_vec3 *lkr_patch_points(lkr_voxels *voxels, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
