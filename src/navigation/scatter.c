// A random point on reached ground, evenly by area.
//
// Each cell is clipped to a polygon just inside the circle, and cut into triangles. One pass then
// keeps each triangle with a chance in proportion to its share of the area so far.
#include "base/random.h"
#include "navigation/cutters.h"

enum { SIDES = 32 };

typedef struct lottery {
  const lk_navmesh *mesh;
  lk_ring *ring;
  lk_xy centre, normals[SIDES];
  double inner; // How far the polygon's sides are from the centre.
  lk_random random;
  double area;
  uint32_t cell;
  lk_xy triangle[3];
} lottery;

static void enter_cell(lottery *l, uint32_t index) {
  const lk_cell *cell = &l->mesh->cells.at[index];
  lk_ring *ring = l->ring;
  bool is_inside = true;
  ring->points.count = 0;
  for (uint32_t i = 0; i < cell->corner_count; i++) {
    lk_xy offset = lk_xy_sub(lk_xy_of(cell->corners[i]), l->centre);
    is_inside &= lk_xy_length(offset) <= l->inner;
    lk_ring_add(ring, offset);
  }
  for (int i = 0; i < SIDES && !is_inside && ring->points.count > 0; i++)
    lk_ring_clip(ring, l->normals[i], l->inner);
  for (uint32_t i = 2; i < ring->points.count; i++) {
    const lk_xy *at = ring->points.at;
    double area = lk_xy_side(at[0], at[i - 1], at[i]);
    if (area <= 0 || lk_random_share(&l->random) * (l->area += area) > area) continue;
    l->cell = index;
    l->triangle[0] = at[0], l->triangle[1] = at[i - 1], l->triangle[2] = at[i];
  }
}

static void enter_plot(void *data, uint32_t index) {
  lottery *l = data;
  const lk_plot *plot = &l->mesh->plots.at[index];
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    // The polygon's corners are within 1% of its sides.
    if (lk_gap_to_extent(lk_extents_of(l->mesh, plot)[i], l->centre) > 1.01 * l->inner) continue;
    uint32_t cell = lk_cells_of(l->mesh, plot)[i];
    if (lk_is_reached(l->mesh, cell) && !l->mesh->cells.at[cell].locks) enter_cell(l, cell);
  }
}

bool lk_scatter(const lk_navmesh *mesh, lk_vec from, double range, uint64_t seed, lk_spot *chosen) {
  lottery l = {.mesh = mesh,
               .ring = &mesh->terrain->workshop->ring,
               .centre = lk_to_grid(mesh, from),
               .inner = range * mesh->per_unit * lk_angle_of(180.0 / SIDES).cos - LK_SKIN,
               .random = {seed},
               .cell = LK_NO};
  lk_angle turn = lk_angle_of(360.0 / SIDES);
  l.normals[0] = (lk_xy){1, 0};
  for (int i = 1; i < SIDES; i++) l.normals[i] = lk_xy_turn(l.normals[i - 1], turn);
  l.ring->failed = false;
  lk_tree_query(&mesh->tree, lk_widen_box(lk_box_at(lk_round(from)), range, LK_BEYOND), enter_plot,
                &l);
  if (l.cell == LK_NO) return !l.ring->failed;
  double outwards = sqrt(lk_random_share(&l.random));
  lk_xy on_edge = lk_xy_mix(l.triangle[1], l.triangle[2], lk_random_share(&l.random));
  *chosen =
      lk_spot_in(mesh, l.cell, lk_xy_add(l.centre, lk_xy_mix(l.triangle[0], on_edge, outwards)));
  return !l.ring->failed;
}
