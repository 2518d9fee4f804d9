// Where nothing in a tile changes along an axis, a short length of it is baked and then stretched.
// So a wide floor, with its straight sides, costs far less than its area.
#include "bake.h"

enum {
  // In voxels, without the borders. It divides LKR_TILE, so stretched corners stay whole numbers.
  SHORT_LENGTH = 8,
  // Pairs of triangles are compared, and a busy tile is unlikely to qualify.
  MOST_TRIANGLES = 64,
};

typedef enum axis { ALONG_X, ALONG_Z } axis;

static lkr_vec normal_of(lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  return lkr_normal(&(lurk_triangle){{a, b, c}});
}

static bool same(lurk_vec3 a, lurk_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// On the ground plane.
static bool meets_box(lurk_vec3 a, lurk_vec3 b, lkr_box box) {
  if (LKR_MAX(a.x, b.x) < box.min.x || LKR_MIN(a.x, b.x) > box.max.x ||
      LKR_MAX(a.z, b.z) < box.min.z || LKR_MIN(a.z, b.z) > box.max.z)
    return false;
  int balance = 0;
  for (int i = 0; i < 4; i++) {
    double x = i & 1 ? box.max.x : box.min.x, z = i & 2 ? box.max.z : box.min.z;
    double side = ((double)b.x - a.x) * (z - a.z) - ((double)b.z - a.z) * (x - a.x);
    balance += (side > 0) - (side < 0);
  }
  return balance != 4 && balance != -4;
}

// Whether some triangle carries the surface on past the edge from a to b, away from c.
static bool is_seam(const lkr_bake *bake, lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  lkr_vec own = normal_of(a, b, c);
  for (uint32_t i = 0; i < bake->in_tile.count; i++) {
    const lurk_vec3 *corners = bake->triangles.at[bake->in_tile.at[i]].corners;
    for (int k = 0; k < 3; k++) {
      lurk_vec3 from = corners[k], to = corners[(k + 1) % 3];
      if (!(same(from, a) && same(to, b)) && !(same(from, b) && same(to, a))) continue;
      lkr_vec other = normal_of(a, b, corners[(k + 2) % 3]);
      if (own.x * other.x + own.y * other.y + own.z * other.z < 0) return true;
    }
  }
  return false;
}

// Every surface runs along the axis, and so does every edge at which one ends within the box.
static bool is_uniform(const lkr_bake *bake, lkr_box box, axis along) {
  for (uint32_t i = 0; i < bake->in_tile.count; i++) {
    const lurk_triangle *triangle = &bake->triangles.at[bake->in_tile.at[i]];
    lkr_vec normal = lkr_normal(triangle);
    if ((along == ALONG_X ? normal.x : normal.z) != 0) return false;
    for (int k = 0; k < 3; k++) {
      lurk_vec3 a = triangle->corners[k], b = triangle->corners[(k + 1) % 3];
      bool runs_along = a.y == b.y && (along == ALONG_X ? a.z == b.z : a.x == b.x);
      if (!runs_along && meets_box(a, b, box) &&
          !is_seam(bake, a, b, triangle->corners[(k + 2) % 3]))
        return false;
    }
  }
  return true;
}

lkr_tile lkr_shorten_tile(const lkr_bake *bake, lkr_tile tile) {
  if (bake->in_tile.count > MOST_TRIANGLES) return tile;
  lkr_box box = lkr_tile_box(&bake->grid, tile);
  int borders = 2 * bake->grid.rules.border;
  if (tile.width == LKR_TILE + borders && is_uniform(bake, box, ALONG_X))
    tile.width = SHORT_LENGTH + borders;
  if (tile.depth == LKR_TILE + borders && is_uniform(bake, box, ALONG_Z))
    tile.depth = SHORT_LENGTH + borders;
  return tile;
}

static float stretched(float place, int border) {
  return (float)(border + ((double)place - border) * LKR_TILE / SHORT_LENGTH);
}

void lkr_stretch(const lkr_bake *bake, lkr_tile part, lkr_tile whole, lurk_vec3 *points,
                 uint32_t count) {
  int border = bake->grid.rules.border;
  for (uint32_t i = 0; i < count; i++) {
    if (part.width < whole.width) points[i].x = stretched(points[i].x, border);
    if (part.depth < whole.depth) points[i].z = stretched(points[i].z, border);
  }
}
