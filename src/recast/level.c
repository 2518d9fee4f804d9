// Gathering the triangles of the solids that are baked.
#include "bake.h"

static bool is_baked(const lkr_bake *bake, const lurk_solid_info *solid) {
  return solid->enabled && (solid->blocks & LURK_BLOCKS_MOVEMENT) &&
         (solid->layers & bake->def.layers) && solid->actor == LURK_NONE && !solid->movable;
}

static lurk_status gather_solid(lkr_bake *bake, lurk_id id) {
  lurk_solid_info solid;
  LKR_TRY(lurk_get_solid(bake->world, id, &solid));
  if (!is_baked(bake, &solid)) return LURK_OK;

  lkr_filling run = {lkr_empty_box(), bake->triangles.count, 0};
  LKR_TRY(lurk_get_solid_surface(bake->world, id, NULL, 0, &run.count));
  LKR_TRY(lkr_reserve(bake, bake->triangles, run.count));
  lurk_triangle *triangles = bake->triangles.at + run.first;
  LKR_TRY(lurk_get_solid_surface(bake->world, id, triangles, run.count, &run.count));
  bake->triangles.count += run.count;
  for (uint32_t i = 0; i < run.count; i++) {
    for (int k = 0; k < 3; k++)
      triangles[i].corners[k] = lkr_upright(bake, triangles[i].corners[k]);
    lkr_join(&run.box, lkr_box_of(&triangles[i]));
  }

  if (solid.shape == LURK_SHAPE_MESH || solid.shape == LURK_SHAPE_HEIGHT_FIELD) return LURK_OK;
  LKR_TRY(lkr_reserve(bake, bake->fillings, 1));
  lkr_push(bake->fillings, run);
  return LURK_OK;
}

lurk_status lkr_gather_level(lkr_bake *bake) {
  uint32_t count;
  LKR_TRY(lurk_get_solids(bake->world, NULL, 0, &count));
  LKR_TRY(lkr_reserve(bake, bake->solids, count));
  LKR_TRY(lurk_get_solids(bake->world, bake->solids.at, count, &bake->solids.count));
  for (uint32_t i = 0; i < count; i++) LKR_TRY(gather_solid(bake, bake->solids.at[i]));
  if (bake->triangles.count > 0) return LURK_OK;
  return lkr_fail(bake, LURK_ERROR_ARGUMENT,
                  "there is nothing to bake: no solid on bake.layers is enabled, blocks movement, "
                  "belongs to no actor and is not movable");
}

// Either winding gives the same answer. A triangle with no area is steep.
bool lkr_is_steep(const lkr_bake *bake, const lurk_triangle *triangle) {
  lkr_vec normal = lkr_normal(triangle);
  double most = bake->steepest * normal.y;
  return normal.x * normal.x + normal.z * normal.z >= most * most;
}
