// The fixed ground under a navmesh: its grid, its plots and their heights.
#include "navigation/navmesh.h"

// Squares are shifted by this share, so that their sides seldom run along a level's own grid.
#define SQUARE_SHIFT 0.03
enum { MOST_SQUARES = 1 << 16 };

void lk_choose_grid(lk_navmesh *mesh, double farthest) {
  int exponent;
  frexp(LK_MAX(farthest, 1e-9), &exponent);
  mesh->step = ldexp(1, exponent - LK_GRID_BITS);
  mesh->per_unit = 1 / mesh->step;
}

lk_vec lk_plot_normal(const lk_navmesh *mesh, const lk_corner *corners, uint32_t count) {
  lk_vec normal = {0, 0, 0}, first = lk_corner_place(mesh, corners[0]);
  for (uint32_t i = 2; i < count; i++)
    normal = lk_add(normal, lk_cross(lk_sub(lk_corner_place(mesh, corners[i - 1]), first),
                                     lk_sub(lk_corner_place(mesh, corners[i]), first)));
  return normal;
}

bool lk_close_plot(lk_navmesh *mesh, float cost) {
  if (!lk_reserve_more(mesh->terrain->context, mesh->plots, 1)) return false;
  lk_plot plot = {.cost = cost};
  if (mesh->plots.count > 0) {
    const lk_plot *last = &mesh->plots.at[mesh->plots.count - 1];
    plot.first_corner = last->first_corner + last->corner_count;
  }
  plot.corner_count = mesh->corners.count - plot.first_corner;
  const lk_corner *corners = mesh->corners.at + plot.first_corner;
  lk_vec normal = lk_plot_normal(mesh, corners, plot.corner_count);
  // A sliver's slope is mostly rounding, and would tilt whatever is measured from it.
  const double steepest = 8;
  if (normal.z > 0) {
    plot.slope[0] = (float)lk_clamp(-normal.x / normal.z, -steepest, steepest);
    plot.slope[1] = (float)lk_clamp(-normal.y / normal.z, -steepest, steepest);
  }
  plot.box = lk_empty_box();
  for (uint32_t i = 0; i < plot.corner_count; i++)
    lk_box_join(&plot.box, lk_box_at(lk_round(lk_corner_place(mesh, corners[i]))));
  plot.box = lk_box_grown(plot.box, (float)mesh->step);
  lk_push(mesh->plots, plot);
  return true;
}

// One axis of the squares.
typedef struct ruler {
  double low, high, pitch;
  uint32_t count;
} ruler;

static int32_t mark_of(ruler r, uint32_t index) {
  if (index == 0 || index == r.count) return (int32_t)(index ? r.high : r.low);
  return (int32_t)floor(r.low + (index + SQUARE_SHIFT) * r.pitch);
}

static bool lay_square(lk_navmesh *mesh, ruler x, ruler y, uint32_t column, uint32_t row) {
  if (!lk_reserve_more(mesh->terrain->context, mesh->corners, 4)) return false;
  int32_t left = mark_of(x, column), right = mark_of(x, column + 1);
  int32_t low = mark_of(y, row), high = mark_of(y, row + 1);
  uint32_t own = mesh->plots.count;
  const lk_corner corners[] = {{{left, low}, 0, row > 0 ? own - x.count : LK_NO},
                               {{right, low}, 0, column + 1 < x.count ? own + 1 : LK_NO},
                               {{right, high}, 0, row + 1 < y.count ? own + x.count : LK_NO},
                               {{left, high}, 0, column > 0 ? own - 1 : LK_NO}};
  for (int i = 0; i < 4; i++) lk_push(mesh->corners, corners[i]);
  return lk_close_plot(mesh, 1);
}

bool lk_lay_squares(lk_navmesh *mesh, lk_box box, double size) {
  double farthest = 0;
  for (int i = 0; i < 2; i++)
    farthest = LK_MAX(farthest, LK_MAX(fabsf(box.min[i]), fabsf(box.max[i])));
  lk_choose_grid(mesh, farthest);
  ruler sides[2];
  for (int i = 0; i < 2; i++) {
    sides[i].low = ceil(((double)box.min[i] + mesh->build.radius) * mesh->per_unit);
    sides[i].high = floor(((double)box.max[i] - mesh->build.radius) * mesh->per_unit);
    if (sides[i].low >= sides[i].high) return true;
  }
  double pitch = LK_MAX(size * mesh->per_unit, 64.0 * LK_SKIN);
  do {
    for (int i = 0; i < 2; i++) {
      sides[i].pitch = pitch;
      sides[i].count = (uint32_t)LK_MAX(floor((sides[i].high - sides[i].low) / pitch + 0.5), 1);
    }
    pitch *= 2;
  } while ((uint64_t)sides[0].count * sides[1].count > MOST_SQUARES);
  for (uint32_t row = 0; row < sides[1].count; row++)
    for (uint32_t column = 0; column < sides[0].count; column++)
      if (!lay_square(mesh, sides[0], sides[1], column, row)) return false;
  return true;
}

bool lk_index_plots(lk_navmesh *mesh) {
  lk_context *context = mesh->terrain->context;
  uint32_t count = mesh->plots.count;
  lk_tree_release(context, &mesh->tree);
  mesh->tree = (lk_tree){.is_3d = mesh->terrain->space.is_3d};
  mesh->stale.count = 0;
  mesh->has_stale_links = mesh->has_stale_islands = true;
  if (count == 0) return true;
  lk_boxed *entries = lk_allocate(context, count, sizeof *entries);
  bool fits = entries && lk_reserve(context, mesh->stale, count);
  for (uint32_t i = 0; fits && i < count; i++) {
    entries[i] = (lk_boxed){mesh->plots.at[i].box, i};
    mesh->plots.at[i].is_stale = true;
    lk_push(mesh->stale, count - 1 - i);
  }
  fits = fits && lk_tree_build(context, &mesh->tree, entries, count, count);
  lk_release(context, entries);
  return fits;
}

// A plot is a fan of triangles from its first corner. This takes the one that best holds the point.
double lk_height_at(const lk_navmesh *mesh, uint32_t plot, lk_xy point) {
  const lk_plot *own = &mesh->plots.at[plot];
  const lk_corner *corners = mesh->corners.at + own->first_corner;
  lk_xy a = lk_xy_of(corners[0].at);
  double height = corners[0].height, best = -INFINITY;
  for (uint32_t i = 2; i < own->corner_count && best < 0; i++) {
    lk_xy b = lk_xy_of(corners[i - 1].at), c = lk_xy_of(corners[i].at);
    double whole = lk_xy_side(a, b, c);
    if (whole <= 0) continue;
    double u = lk_xy_side(c, a, point) / whole, v = lk_xy_side(a, b, point) / whole;
    double least = LK_MIN(LK_MIN(u, v), 1 - u - v);
    if (least <= best) continue;
    best = least;
    u = lk_clamp(u, 0, 1);
    v = lk_clamp(v, 0, 1 - u);
    height = corners[0].height + u * ((double)corners[i - 1].height - corners[0].height) +
             v * ((double)corners[i].height - corners[0].height);
  }
  return height;
}
