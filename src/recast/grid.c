// Laying voxels over the level, refusing what would be too much, and going through the tiles.
#include "bake.h"

#include <float.h>
#include <math.h>

enum {
  VOXELS_PER_RADIUS = 8,
  LAYERS_PER_VOXEL = 4,
  // Distances are counted in bytes, and a tile's borders should not dwarf it.
  WIDEST_RADIUS = 100,
  // The fewest floats across a voxel at which rounding is still small beside it.
  FLOATS_PER_VOXEL = 8,
};

// A straightened outline strays by up to a voxel. With this much room it still never meets a wall.
#define NARROWEST_RADIUS 2.5

// In voxels. Under this, floors could not be told apart.
#define LEAST_HEIGHT 3.0

// Keeps a whole number of voxels from being rounded to the next.
#define HAIR 1e-3

// The most columns that a bake may visit, counted once for each floor that covers them.
#define MOST_COLUMNS 1e8

static double choose_voxel(const lkr_bake *bake) {
  if (bake->def.voxel_size > 0) return bake->def.voxel_size;
  // A body with little width or none does not call for endless detail.
  double size = LKR_MAX(bake->def.radius, bake->def.height / 6.0);
  return (size > 0 ? size : bake->host.units_per_metre) / VOXELS_PER_RADIUS;
}

static lkr_box given_box(const lkr_bake *bake) {
  lurk_vec3 a = lkr_upright(bake, bake->def.min), b = lkr_upright(bake, bake->def.max);
  if (a.x != b.x || a.y != b.y || a.z != b.z) return lkr_box_of(&(lurk_triangle){{a, b, b}});
  lkr_box nothing = lkr_empty_box();
  return (lkr_box){nothing.max, nothing.min};
}

// False if nothing is left.
static bool cut_box(lkr_box *box, lkr_box by) {
  box->min = (lkr_vec){LKR_MAX(box->min.x, by.min.x), LKR_MAX(box->min.y, by.min.y),
                       LKR_MAX(box->min.z, by.min.z)};
  box->max = (lkr_vec){LKR_MIN(box->max.x, by.max.x), LKR_MIN(box->max.y, by.max.y),
                       LKR_MIN(box->max.z, by.max.z)};
  return box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z;
}

// The box round the ground that is wanted. It is empty if there is none.
static lkr_box find_bounds(const lkr_bake *bake) {
  lkr_box bounds = lkr_empty_box(), wanted = given_box(bake);
  for (uint32_t i = 0; i < bake->triangles.count; i++) {
    lkr_box box = lkr_box_of(&bake->triangles.at[i]);
    if (!lkr_is_steep(bake, &bake->triangles.at[i]) && cut_box(&box, wanted))
      lkr_join(&bounds, box);
  }
  return bounds;
}

static lurk_status refuse_voxel(lkr_bake *bake, const char *reason, const char *other_cure) {
  return lkr_fail(bake, LURK_ERROR_LIMIT,
                  "voxels of %.3g are too small %s: raise bake.voxel_size%s", bake->grid.voxel,
                  reason, other_cure);
}

#define BAKE_LESS ", or bake less between bake.min and bake.max"

static double float_spacing(lkr_box bounds, double margin) {
  double farthest = LKR_MAX(LKR_MAX(-bounds.min.x, -bounds.min.y), -bounds.min.z);
  farthest = LKR_MAX(LKR_MAX(farthest, bounds.max.x), LKR_MAX(bounds.max.y, bounds.max.z));
  int exponent;
  frexp(farthest + margin, &exponent);
  return ldexp(1, exponent - FLT_MANT_DIG);
}

static lurk_status plan_columns(lkr_bake *bake, lkr_box bounds) {
  lkr_grid *grid = &bake->grid;
  double spacing = grid->spacing = float_spacing(bounds, grid->voxel);
  if (grid->voxel < FLOATS_PER_VOXEL * spacing)
    return refuse_voxel(bake, "for floats so far from the origin", BAKE_LESS);
  // With every corner of a voxel on a float, rounding bends no polygon.
  grid->voxel = ceil(grid->voxel / spacing) * spacing;
  grid->origin.x = floor(bounds.min.x / spacing) * spacing;
  grid->origin.z = floor(bounds.min.z / spacing) * spacing;
  grid->width = (int)((bounds.max.x - grid->origin.x) / grid->voxel + HAIR);
  grid->depth = (int)((bounds.max.z - grid->origin.z) / grid->voxel + HAIR);

  double radius = LKR_MAX(bake->def.radius / grid->voxel, NARROWEST_RADIUS) - HAIR;
  if (radius > WIDEST_RADIUS) return refuse_voxel(bake, "beside bake.radius", "");
  grid->rules.radius = (float)radius;
  grid->rules.border = (int)ceil(radius) + LKR_KERB_WIDTH + 2;
  return LURK_OK;
}

static lurk_status plan_layers(lkr_bake *bake, lkr_box bounds) {
  lkr_grid *grid = &bake->grid;
  lkr_rules *rules = &grid->rules;
  double height = LKR_MAX(bake->def.height, LEAST_HEIGHT * grid->voxel);
  // Ground at the steepest slope must not be taken for a flight of high steps, nor the floor above
  // for one.
  double step = LKR_MIN(LKR_MAX(bake->def.max_step, grid->voxel * bake->steepest), 0.75 * height);
  // A body at the edge of the box may have a slope or a step under its side, and a roof overhead.
  double margin = step + rules->border * grid->voxel * LKR_MIN(bake->steepest, 2);
  double span = bounds.max.y - bounds.min.y + 2 * margin + height;
  // The head room must still be seen from the foot of a step.
  double layer =
      LKR_MAX(grid->voxel / LAYERS_PER_VOXEL, (height + step) / (LKR_MOST_HEAD_ROOM - 2));
  if (layer > grid->voxel) return refuse_voxel(bake, "beside bake.height", "");
  layer = LKR_MAX(layer, span / (LKR_MOST_LAYERS - 8));
  if (layer > grid->voxel) return refuse_voxel(bake, "for so tall a level", BAKE_LESS);

  // The lowest ground lies in the middle of a layer, where rounding cannot make it rough.
  rules->lowest = (int)ceil(margin / layer);
  grid->origin.y = bounds.min.y - (rules->lowest + 0.5) * layer;
  rules->highest = (int)ceil((bounds.max.y - grid->origin.y) / layer) + 1;
  rules->top = (int)ceil(span / layer) + 4;
  rules->layer = (float)(layer / grid->voxel);
  rules->climb = (int)(step / layer) + 1;
  rules->head_room = (int)ceil(height / layer - HAIR);
  rules->height_error = (float)LKR_MAX(1, LKR_MIN(step / 4 / grid->voxel, 2));
  return LURK_OK;
}

static double ground_area(const lurk_triangle *triangle) {
  return fabs(lkr_turn(triangle->corners[0], triangle->corners[1], triangle->corners[2])) / 2;
}

// Adds to the columns so far. A tile costs its own size, or what its triangles cover if that is
// more.
static lurk_status count_columns(lkr_bake *bake, lkr_tile tile, void *context) {
  double *columns = context, covered = 0;
  lkr_tile baked = lkr_shorten_tile(bake, tile);
  for (uint32_t i = 0; i < bake->in_tile.count; i++) {
    const lurk_triangle *triangle = &bake->triangles.at[bake->in_tile.at[i]];
    lkr_box box = lkr_box_of(triangle), within = box;
    cut_box(&within, lkr_tile_box(&bake->grid, baked));
    double whole = (box.max.x - box.min.x) * (box.max.z - box.min.z);
    double part = (within.max.x - within.min.x) * (within.max.z - within.min.z);
    if (whole > 0) covered += ground_area(triangle) * part / whole;
  }
  covered /= bake->grid.voxel * bake->grid.voxel;
  *columns += LKR_MAX(covered, (double)baked.width * baked.depth);
  if (*columns <= MOST_COLUMNS) return LURK_OK;
  // The guess takes the rest of the grid to be like the part so far, and adds a margin.
  const lkr_grid *grid = &bake->grid;
  double passed = (double)(tile.z + grid->rules.border) * grid->width +
                  (double)(tile.x + tile.width) * LKR_MIN(LKR_TILE, grid->depth);
  double growth = LKR_MAX((double)grid->width * grid->depth / passed, 1) * *columns / MOST_COLUMNS;
  return lkr_fail(bake, LURK_ERROR_LIMIT,
                  "voxels of %.3g are too small for so large a level: raise bake.voxel_size to "
                  "about %.2g" BAKE_LESS,
                  grid->voxel, 1.1 * grid->voxel * sqrt(growth));
}

lurk_status lkr_plan_grid(lkr_bake *bake) {
  lkr_box bounds = find_bounds(bake);
  if (bounds.min.x > bounds.max.x)
    return lkr_fail(bake, LURK_ERROR_ARGUMENT,
                    "there is no ground to bake: every surface is steeper than bake.max_slope, or "
                    "outside the box from bake.min to bake.max");
  bake->grid.voxel = choose_voxel(bake);
  LKR_TRY(plan_columns(bake, bounds));
  LKR_TRY(plan_layers(bake, bounds));
  double columns = 0;
  return lkr_visit_tiles(bake, count_columns, &columns);
}

lkr_box lkr_tile_box(const lkr_grid *grid, lkr_tile tile) {
  lkr_vec min = {grid->origin.x + tile.x * grid->voxel, grid->origin.y,
                 grid->origin.z + tile.z * grid->voxel};
  double height = (double)grid->rules.top * grid->rules.layer;
  return (lkr_box){min,
                   {min.x + tile.width * grid->voxel, min.y + height * grid->voxel,
                    min.z + tile.depth * grid->voxel}};
}

// Lists those triangles, of `from` or of all, that reach the tile. False if none of them is ground.
static bool select_triangles(const lkr_bake *bake, const lkr_indices *from, lkr_tile tile,
                             lkr_indices *to) {
  lkr_box wanted = lkr_tile_box(&bake->grid, tile);
  bool has_ground = false;
  to->count = 0;
  for (uint32_t i = 0; i < (from ? from->count : bake->triangles.count); i++) {
    uint32_t index = from ? from->at[i] : i;
    lkr_box box = lkr_box_of(&bake->triangles.at[index]);
    if (!cut_box(&box, wanted)) continue;
    lkr_push(*to, index);
    has_ground = has_ground || !lkr_is_steep(bake, &bake->triangles.at[index]);
  }
  return has_ground;
}

lurk_status lkr_visit_tiles(lkr_bake *bake, lkr_visit_fn *visit, void *context) {
  const lkr_grid *grid = &bake->grid;
  int border = grid->rules.border;
  bake->in_row.count = bake->in_tile.count = 0;
  LKR_TRY(lkr_reserve(bake, bake->in_row, bake->triangles.count));
  LKR_TRY(lkr_reserve(bake, bake->in_tile, bake->triangles.count));
  for (int z = 0; z < grid->depth; z += LKR_TILE) {
    lkr_tile row = {-border, z - border, grid->width + 2 * border,
                    LKR_MIN(LKR_TILE, grid->depth - z) + 2 * border};
    if (!select_triangles(bake, NULL, row, &bake->in_row)) continue;
    for (int x = 0; x < grid->width; x += LKR_TILE) {
      lkr_tile tile = {x - border, row.z, LKR_MIN(LKR_TILE, grid->width - x) + 2 * border,
                       row.depth};
      if (select_triangles(bake, &bake->in_row, tile, &bake->in_tile))
        LKR_TRY(visit(bake, tile, context));
    }
  }
  return LURK_OK;
}
