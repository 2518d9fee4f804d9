// Turning the solids in a tile into voxels.
//
// Triangles are moved into tile space and cut to the tile in double precision. So Recast, which
// works in floats, sees small numbers whatever the level's scale and however far out it lies.
#include "bake.h"

#include <math.h>

// A triangle that has been cut by up to four lines, each of which adds a corner. Rounding could add
// more, so there is room to spare.
typedef struct outline {
  lkr_vec corners[16];
  int count;
} outline;

// Keeps the part where x * across + z * along + offset is not negative.
static void cut(outline *shape, double across, double along, double offset) {
  outline kept;
  kept.count = 0;
  for (int i = 0; i < shape->count; i++) {
    lkr_vec a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
    double from = a.x * across + a.z * along + offset, to = b.x * across + b.z * along + offset;
    if (from >= 0) kept.corners[kept.count++] = a;
    if ((from >= 0) == (to >= 0)) continue;
    double t = from / (from - to);
    kept.corners[kept.count++] =
        (lkr_vec){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
  }
  for (int i = 0; i < kept.count; i++) shape->corners[i] = kept.corners[i];
  shape->count = kept.count;
}

static lkr_vec to_tile(const lkr_grid *grid, lkr_tile tile, lkr_vec point) {
  return (lkr_vec){(point.x - grid->origin.x) / grid->voxel - tile.x,
                   (point.y - grid->origin.y) / grid->voxel,
                   (point.z - grid->origin.z) / grid->voxel - tile.z};
}

static lurk_vec3 narrow(lkr_vec v) { return lurk_xyz((float)v.x, (float)v.y, (float)v.z); }

typedef struct pieces {
  lurk_triangle at[14];
  int count;
} pieces;

static void cut_to_tile(const lkr_grid *grid, lkr_tile tile, const lurk_triangle *triangle,
                        pieces *parts) {
  outline shape;
  shape.count = 3;
  for (int i = 0; i < 3; i++) {
    lurk_vec3 corner = triangle->corners[i];
    shape.corners[i] = to_tile(grid, tile, (lkr_vec){corner.x, corner.y, corner.z});
  }
  cut(&shape, 1, 0, 0);
  cut(&shape, -1, 0, tile.width);
  cut(&shape, 0, 1, 0);
  cut(&shape, 0, -1, tile.depth);
  parts->count = 0;
  for (int i = 2; i < shape.count; i++)
    parts->at[parts->count++] = (lurk_triangle){
        {narrow(shape.corners[0]), narrow(shape.corners[i - 1]), narrow(shape.corners[i])}};
}

static lurk_status add_triangles(lkr_bake *bake, lkr_tile tile, lkr_voxels *voxels, bool steep) {
  for (uint32_t i = 0; i < bake->in_tile.count; i++) {
    const lurk_triangle *triangle = &bake->triangles.at[bake->in_tile.at[i]];
    if (lkr_is_steep(bake, triangle) != steep) continue;
    pieces parts;
    cut_to_tile(&bake->grid, tile, triangle, &parts);
    LKR_TRY(lkr_reserve(bake, bake->ground, parts.count));
    for (int k = 0; k < parts.count; k++) {
      if (!lkr_add_triangle(voxels, &parts.at[k], steep)) return lkr_out_of_memory(bake);
      if (!steep) lkr_push(bake->ground, parts.at[k]);
    }
  }
  return LURK_OK;
}

// The columns whose middles are in a box. Each end is one past the last.
typedef struct window {
  int x, z, x_end, z_end;
} window;

static int column_after(double place, int count) {
  return (int)LKR_MAX(0, LKR_MIN(ceil(place - 0.5), count));
}

static window window_of(lkr_tile tile, lkr_box box) {
  const double hair = 1e-3;
  return (window){
      column_after(box.min.x - hair, tile.width), column_after(box.min.z - hair, tile.depth),
      column_after(box.max.x + hair, tile.width), column_after(box.max.z + hair, tile.depth)};
}

// Widens the range of each column that the triangle covers to take it in.
static void mark_columns(lkr_range *columns, lkr_tile tile, const lurk_triangle *triangle) {
  lkr_box box = lkr_box_of(triangle);
  window over = window_of(tile, box);
  for (int z = over.z; z < over.z_end; z++) {
    for (int x = over.x; x < over.x_end; x++) {
      double height;
      if (!lkr_height_at(triangle, x + 0.5, z + 0.5, 1e-4, &height)) continue;
      // An upright face that rounding has tilted could give any height at all.
      float within = (float)LKR_MAX(box.min.y, LKR_MIN(height, box.max.y));
      lkr_range *column = &columns[z * tile.width + x];
      *column = (lkr_range){LKR_MIN(column->low, within), LKR_MAX(column->high, within)};
    }
  }
}

// Recast sees only surfaces, and would find a floor inside a solid that is tall enough to stand in.
static lurk_status fill(lkr_bake *bake, lkr_tile tile, lkr_voxels *voxels, lkr_filling solid) {
  const lkr_rules *rules = &bake->grid.rules;
  lkr_box box = {to_tile(&bake->grid, tile, solid.box.min),
                 to_tile(&bake->grid, tile, solid.box.max)};
  window over = window_of(tile, box);
  if (over.x == over.x_end || over.z == over.z_end) return LURK_OK;
  if (box.max.y - box.min.y < (rules->head_room - 1) * rules->layer) return LURK_OK;

  lkr_range *columns = bake->columns.at;
  for (int z = over.z; z < over.z_end; z++)
    for (int x = over.x; x < over.x_end; x++)
      columns[z * tile.width + x] = (lkr_range){INFINITY, -INFINITY};
  for (uint32_t i = 0; i < solid.count; i++) {
    pieces parts;
    cut_to_tile(&bake->grid, tile, &bake->triangles.at[solid.first + i], &parts);
    for (int k = 0; k < parts.count; k++) mark_columns(columns, tile, &parts.at[k]);
  }
  for (int z = over.z; z < over.z_end; z++) {
    for (int x = over.x; x < over.x_end; x++) {
      lkr_range column = columns[z * tile.width + x];
      float from = LKR_MAX(ceilf(column.low / rules->layer), 0);
      float to = LKR_MIN(floorf(column.high / rules->layer), (float)rules->top);
      if (from < to && !lkr_fill_column(voxels, x, z, (int)from, (int)to))
        return lkr_out_of_memory(bake);
    }
  }
  return LURK_OK;
}

lurk_status lkr_rasterize(lkr_bake *bake, lkr_tile tile, lkr_voxels *voxels) {
  bake->ground.count = 0;
  LKR_TRY(add_triangles(bake, tile, voxels, false));
  LKR_TRY(add_triangles(bake, tile, voxels, true));
  LKR_TRY(lkr_reserve(bake, bake->columns, tile.width * tile.depth));
  for (uint32_t i = 0; i < bake->fillings.count; i++)
    LKR_TRY(fill(bake, tile, voxels, bake->fillings.at[i]));
  return LURK_OK;
}
