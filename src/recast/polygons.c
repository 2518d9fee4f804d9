// Turning patches into the navmesh's polygons.
#include "bake.h"

#include <math.h>

// In voxels: how far a polygon's corners may be from one plane.
#define FLATNESS 0.25

static bool is_flat(lkr_patch patch) {
  if (patch.point_count > patch.corner_count) return false;
  // The largest triangle of the fan fixes the plane best.
  const lurk_vec3 *corners = patch.points;
  uint32_t best = 2;
  for (uint32_t i = 3; i < patch.corner_count; i++)
    if (lkr_turn(corners[0], corners[i - 1], corners[i]) >
        lkr_turn(corners[0], corners[best - 1], corners[best]))
      best = i;
  lurk_triangle plane = {{corners[0], corners[best - 1], corners[best]}};
  for (uint32_t i = 0; i < patch.corner_count; i++) {
    double height;
    if (lkr_height_at(&plane, corners[i].x, corners[i].z, HUGE_VAL, &height) &&
        fabs(height - corners[i].y) > FLATNESS)
      return false;
  }
  return true;
}

static lurk_vec3 to_world(const lkr_bake *bake, lkr_tile tile, lurk_vec3 point) {
  const lkr_grid *grid = &bake->grid;
  return lkr_upright(bake,
                     lurk_xyz((float)(grid->origin.x + ((double)point.x + tile.x) * grid->voxel),
                              (float)(grid->origin.y + point.y * grid->voxel),
                              (float)(grid->origin.z + ((double)point.z + tile.z) * grid->voxel)));
}

lurk_status lkr_add_patch(lkr_bake *bake, lkr_tile tile, lkr_patch patch) {
  lkr_cover cover;
  cover.count = 0;
  bool flat = is_flat(patch);
  if (!flat) lkr_cover_patch(patch, &cover);
  LKR_TRY(lkr_reserve(bake, bake->vertices, patch.point_count));
  LKR_TRY(lkr_reserve(bake, bake->indices, flat ? patch.corner_count : 3 * cover.count));
  LKR_TRY(lkr_reserve(bake, bake->corner_counts, flat ? 1 : cover.count));

  uint32_t first = bake->vertices.count;
  for (uint32_t i = 0; i < patch.point_count; i++)
    lkr_push(bake->vertices, to_world(bake, tile, patch.points[i]));
  if (flat) {
    for (uint32_t i = 0; i < patch.corner_count; i++) lkr_push(bake->indices, first + i);
    lkr_push(bake->corner_counts, patch.corner_count);
  }
  for (uint32_t i = 0; i < cover.count; i++) {
    for (int k = 0; k < 3; k++) lkr_push(bake->indices, first + cover.faces[i].corners[k]);
    lkr_push(bake->corner_counts, 3);
  }
  return LURK_OK;
}
