#include "bake.h"

#include <math.h>
#include <string.h>

// Ground at just the steepest slope is walkable, though its corners have been rounded.
#define SLOPE_ALLOWANCE 0.1

static lurk_status read_def(lkr_bake *bake, const lurk_bake_def *def) {
  LKR_TRY(lurk_get_world(bake->world, &bake->host));
  lurk_message error;
  lurk_status status = lurk_validate_def(LURK_DEF_BAKE, def, &error);
  if (status != LURK_OK) return lurk_set_error(bake->world, status, error.text);
  if (bake->host.space != LURK_3D)
    return lkr_fail(bake, LURK_ERROR_ARGUMENT, "the world is 2D: bake it with lurk_bake_navmesh");
  bake->def = lurk_default_bake(bake->world);
  memcpy(&bake->def, def, LKR_MIN(def->stamp.size, sizeof *def));
  // Lurk's trigonometry gives the same bits everywhere, and a quaternion holds half its angle.
  lurk_quat turn =
      lurk_rotation(lurk_xyz(1, 0, 0), (float)(2 * (bake->def.max_slope + SLOPE_ALLOWANCE)));
  bake->steepest = fabs((double)turn.x / turn.w);
  return LURK_OK;
}

static lurk_status refuse_tile(lkr_bake *bake, lkr_tile tile) {
  lkr_box box = lkr_tile_box(&bake->grid, tile);
  return lkr_fail(bake, LURK_ERROR_LIMIT,
                  "near (%g, %g) on the ground plane, the level has more than %d floors or is too "
                  "intricate: raise bake.voxel_size, or bake less between bake.min and bake.max",
                  (box.min.x + box.max.x) / 2, (box.min.z + box.max.z) / 2, LKR_MOST_FLOORS);
}

static lurk_status bake_voxels(lkr_bake *bake, lkr_tile part, lkr_tile tile, lkr_voxels *voxels) {
  LKR_TRY(lkr_rasterize(bake, part, voxels));
  uint32_t patch_count, point_count;
  lurk_status status = lkr_find_patches(voxels, &patch_count);
  if (status == LURK_ERROR_LIMIT) return refuse_tile(bake, tile);
  if (status != LURK_OK) return lkr_out_of_memory(bake);
  lurk_vec3 *points = lkr_patch_points(voxels, &point_count);
  LKR_TRY(lkr_settle(bake, points, point_count));
  lkr_stretch(bake, part, tile, points, point_count);
  for (uint32_t i = 0; i < patch_count; i++)
    LKR_TRY(lkr_add_patch(bake, tile, lkr_patch_at(voxels, i)));
  return LURK_OK;
}

static lurk_status bake_tile(lkr_bake *bake, lkr_tile tile, void *context) {
  (void)context;
  lkr_tile part = lkr_shorten_tile(bake, tile);
  lkr_voxels *voxels = lkr_open_voxels(&bake->grid.rules, part.width, part.depth);
  if (!voxels) return lkr_out_of_memory(bake);
  lurk_status status = bake_voxels(bake, part, tile, voxels);
  lkr_close_voxels(voxels);
  return status;
}

static lurk_status add_navmesh(lkr_bake *bake, lurk_id *id) {
  if (bake->corner_counts.count == 0)
    return lkr_fail(bake, LURK_ERROR_ARGUMENT,
                    "no ground has room for a body of radius %g and height %g, in voxels of %.3g",
                    bake->def.radius, bake->def.height, bake->grid.voxel);
  lurk_navmesh_def def = lurk_default_navmesh(bake->world);
  def.vertices = bake->vertices.at;
  def.vertex_count = bake->vertices.count;
  def.indices = bake->indices.at;
  def.index_count = bake->indices.count;
  def.corner_counts = bake->corner_counts.at;
  def.polygon_count = bake->corner_counts.count;
  def.radius = bake->def.radius;
  def.layers = bake->def.layers;
  def.height = bake->def.height;
  // Tiles must be welded across any step that was found low enough, and wherever each follows the
  // ground with an error of its own.
  const lkr_rules *rules = &bake->grid.rules;
  def.max_step = (float)(bake->grid.voxel *
                         LKR_MAX((rules->climb + 1) * rules->layer, 2 * rules->height_error));
  // Edges that belong together differ only by rounding.
  def.weld = (float)LKR_MAX(2 * bake->grid.spacing, bake->grid.voxel / 256);
  return lurk_add_navmesh(bake->world, &def, id);
}

static lurk_status run(lkr_bake *bake, const lurk_bake_def *def, lurk_id *id) {
  LKR_TRY(read_def(bake, def));
  LKR_TRY(lkr_gather_level(bake));
  LKR_TRY(lkr_plan_grid(bake));
  LKR_TRY(lkr_visit_tiles(bake, bake_tile, NULL));
  return add_navmesh(bake, id);
}

lurk_status lurk_bake_navmesh_3d(lurk_world *world, const lurk_bake_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  if (!world) return LURK_ERROR_ARGUMENT;
  lkr_bake bake = {.world = world};
  lurk_status status = run(&bake, def, id);
  lkr_release(&bake, bake.solids);
  lkr_release(&bake, bake.triangles);
  lkr_release(&bake, bake.fillings);
  lkr_release(&bake, bake.in_row);
  lkr_release(&bake, bake.in_tile);
  lkr_release(&bake, bake.ground);
  lkr_release(&bake, bake.columns);
  lkr_release(&bake, bake.next_in_bucket);
  lkr_release(&bake, bake.surfaces);
  lkr_release(&bake, bake.vertices);
  lkr_release(&bake, bake.indices);
  lkr_release(&bake, bake.corner_counts);
  return status;
}
