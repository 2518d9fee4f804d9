// Turns the solids and barriers near a plot into strokes for the carver.
//
// A solid is taken as convex parts, each grown by the radius and the skin. Walls add to the depth.
// Doors, costs and barriers only draw borders, and then mark the facets inside them.
#include "navigation/cutters.h"

// How far a bevelled corner may stand out, as a share of the radius. Two of them narrow a gap by
// that share of the body's width.
#define BEVEL 0.04
// With no radius, how far the polygon round a curve may stand out: in metres, and at most this
// share of the curve's own radius.
#define CURVE 0.01

typedef struct cutting {
  const lk_navmesh *mesh;
  lk_workshop *shop;
  const lk_plot *plot;
  lk_box reach;   // In the world's axes: whatever cuts the plot meets this.
  lk_xy min, max; // The plot's box.
  bool fixed_only;
  const lk_shape *shape; // These three are of the solid in hand.
  lk_effect effect;
  double low, high; // How far above the plot the points in the ring are.
} cutting;

static bool blocks_movement(const lk_solid *solid) { return solid->blocks & LURK_BLOCKS_MOVEMENT; }

bool lk_cuts(const lk_navmesh *mesh, const lk_solid *solid) {
  if (!solid->enabled || solid->actor != LK_NO || !(solid->layers & mesh->build.layers))
    return false;
  if (!blocks_movement(solid)) return solid->cost > 1;
  return lk_is_movable(solid) || solid->placed_at > mesh->allows_for;
}

double lk_cut_reach(const lk_navmesh *mesh) {
  return (1 + 2 * BEVEL) * mesh->build.radius + CURVE * mesh->terrain->metre +
         3 * LK_SKIN * mesh->step;
}

static void add_place(cutting *c, lk_vec place) {
  const lk_navmesh *mesh = c->mesh;
  lk_corner origin = mesh->corners.at[c->plot->first_corner];
  lk_xy point = lk_to_grid(mesh, place);
  lk_xy over = {lk_clamp(point.x, c->min.x, c->max.x), lk_clamp(point.y, c->min.y, c->max.y)};
  double rise = lk_xy_dot(lk_xy_sub(over, lk_xy_of(origin.at)),
                          (lk_xy){c->plot->slope[0], c->plot->slope[1]});
  double above = place.z - (origin.height + rise * mesh->step);
  c->low = c->shop->ring.points.count ? LK_MIN(c->low, above) : above;
  c->high = c->shop->ring.points.count ? LK_MAX(c->high, above) : above;
  lk_ring_add(&c->shop->ring, point);
}

static void add_points(cutting *c, const lurk_vec3 *points, uint32_t count) {
  c->shop->ring.points.count = 0;
  for (uint32_t i = 0; i < count; i++)
    add_place(c, lk_level(c->mesh->terrain->space, lk_widen(points[i])));
}

// Rounding can dent a convex ring, or turn a sliver inside out, which would take from the depth.
static void remove_dents(lk_pegs *ring) {
  for (uint32_t i = 0, sound = 0; ring->count >= 3 && sound < ring->count; i %= ring->count) {
    lk_peg *at = ring->at;
    uint32_t last = ring->count - 1;
    if (lk_peg_side(at[i ? i - 1 : last], at[i], at[i < last ? i + 1 : 0]) > 0) {
      sound++, i++;
      continue;
    }
    for (uint32_t j = i; j < last; j++) at[j] = at[j + 1];
    ring->count--;
    sound = 0;
  }
  if (ring->count < 3) ring->count = 0;
}

static void stroke_ring(cutting *c, int32_t weight) {
  lk_workshop *shop = c->shop;
  lk_ring *ring = &shop->ring;
  ring->failed = ring->failed || !lk_reserve(ring->context, shop->pegs, ring->points.count);
  if (ring->failed) return;
  shop->pegs.count = 0;
  for (uint32_t i = 0; i < ring->points.count; i++)
    lk_push(shop->pegs, lk_peg_at(ring->points.at[i]));
  if (weight == LK_WALL) remove_dents(&shop->pegs);
  ring->failed = !lk_add_strokes(&shop->carver, shop->pegs.at, shop->pegs.count, weight);
}

static void add_zone(cutting *c) {
  lk_workshop *shop = c->shop;
  lk_ring *ring = &shop->ring;
  ring->failed = ring->failed || !lk_reserve_more(ring->context, shop->zones, 1) ||
                 !lk_reserve_more(ring->context, shop->zone_points, ring->points.count);
  if (ring->failed || ring->points.count < 3) return;
  lk_push(shop->zones, ((lk_zone){c->effect, shop->zone_points.count, ring->points.count}));
  for (uint32_t i = 0; i < ring->points.count; i++) lk_push(shop->zone_points, ring->points.at[i]);
}

static bool is_obstacle(lk_effect effect) { return effect.is_solid || effect.locks; }

static bool is_at_body_height(const cutting *c, double thickness) {
  const lk_build *build = &c->mesh->build;
  double lowest = is_obstacle(c->effect) ? build->max_step : -build->max_step;
  return !c->mesh->terrain->space.is_3d ||
         (c->high + thickness > lowest && c->low - thickness < build->height);
}

// Cuts with everything within `thickness` of the hull of the points in the ring.
static void cut_hull(cutting *c, double thickness) {
  const lk_navmesh *mesh = c->mesh;
  lk_ring *ring = &c->shop->ring;
  double radius = is_obstacle(c->effect) ? mesh->build.radius : 0;
  double excess = radius > 0 ? BEVEL * radius : CURVE * LK_MIN(mesh->terrain->metre, thickness);
  lk_ring_wrap(ring);
  lk_ring_grow(ring, ceil((radius + thickness) * mesh->per_unit) + LK_SKIN,
               LK_MAX(excess * mesh->per_unit, LK_SKIN / 2.0));
  lk_ring_clip_to_box(ring, c->min, c->max);
  stroke_ring(c, c->effect.is_solid ? LK_WALL : LK_BORDER);
  if (!c->effect.is_solid) add_zone(c);
}

static void cut_points(cutting *c, const lurk_vec3 *points, uint32_t count, double thickness) {
  add_points(c, points, count);
  if (is_at_body_height(c, thickness)) cut_hull(c, thickness);
}

// An obstacle's edges are parts of their own, which draw its grown outline.
static void cut_inside(cutting *c) {
  add_points(c, c->shape->world, c->shape->point_count);
  lk_ring_clip_to_box(&c->shop->ring, c->min, c->max);
  if (!is_obstacle(c->effect)) stroke_ring(c, LK_BORDER);
  add_zone(c);
}

static void cut_block(void *data, uint32_t block) {
  cutting *c = data;
  const lk_mesh *surface = c->shape->mesh;
  for (uint32_t lane = 0; lane < surface->starts.at[block + 1] - surface->starts.at[block];
       lane++) {
    lurk_vec3 corners[3];
    lk_block_triangle(&surface->blocks[block], lane, corners);
    if (lk_boxes_meet(lk_box_round(corners, 3), c->reach)) cut_points(c, corners, 3, 0);
  }
}

// A cylinder reaches above and below its axis only as far as it leans.
static void cut_cylinder(cutting *c) {
  const lk_shape *shape = c->shape;
  lk_vec axis = lk_level(c->mesh->terrain->space, lk_between(shape->world[0], shape->world[1]));
  add_points(c, shape->world, 2);
  if (is_at_body_height(c, shape->radius * lk_xy_length(lk_flat(lk_unit(axis)))))
    cut_hull(c, shape->radius);
}

static void cut_part(cutting *c, uint32_t part) {
  const lk_shape *shape = c->shape;
  lurk_vec3 corners[4];
  if (shape->form == LK_FORM_MESH) {
    lk_tree_query(&shape->mesh->tree, c->reach, cut_block, c);
  } else if (shape->form == LK_FORM_HULL) {
    cut_points(c, shape->world, shape->point_count, 0);
  } else if (shape->form == LK_FORM_CYLINDER) {
    cut_cylinder(c);
  } else if (shape->form == LK_FORM_TILES) {
    float stray = lk_patch_corners(shape->tiles, part, corners);
    cut_points(c, corners, 4, stray);
  } else if (lk_part_is_inside(shape, part)) {
    cut_inside(c);
  } else if (shape->form != LK_FORM_POLYGON || is_obstacle(c->effect)) {
    cut_points(c, corners, lk_part_corners(shape, part, corners),
               shape->form == LK_FORM_CAPSULE ? shape->radius : 0);
  }
}

static void cut_piece(void *data, uint32_t index) {
  cutting *c = data;
  const lk_solids *solids = c->mesh->terrain->solids;
  lk_piece piece = solids->pieces.at[index];
  const lk_solid *solid = &solids->all.at[piece.solid];
  bool blocks = blocks_movement(solid);
  if (!lk_cuts(c->mesh, solid) || (c->fixed_only && (!blocks || lk_is_movable(solid))) ||
      !lk_boxes_meet(lk_part_box(&solid->shape, piece.part), c->reach))
    return;
  bool is_door = blocks && solid->door;
  c->shape = &solid->shape;
  c->effect = (lk_effect){.is_solid = blocks && !is_door,
                          .locks = is_door ? solid->layers : 0,
                          .door = is_door ? piece.solid : LK_NO,
                          .cost = blocks ? 1 : solid->cost};
  cut_part(c, piece.part);
}

lk_box lk_barrier_box(const lk_barrier *barrier) {
  return lk_box_round((lurk_vec3[]){lk_round(barrier->ends[0]), lk_round(barrier->ends[1])}, 2);
}

static bool is_near_plot(const lk_navmesh *mesh, const lk_barrier *barrier, lk_box plot_box) {
  lk_box box =
      lk_widen_box(lk_barrier_box(barrier), 2 * LK_SKIN * mesh->step, lk_floor_reach(mesh));
  return lk_boxes_meet(box, plot_box);
}

static void cut_barriers(cutting *c, lk_box plot_box) {
  const lk_terrain *terrain = c->mesh->terrain;
  c->effect = (lk_effect){.is_barred = true, .door = LK_NO, .cost = 1};
  for (uint32_t i = 0; i < terrain->barrier_ids.slots.count; i++) {
    const lk_barrier *barrier = &terrain->barriers.at[i];
    if (!lk_ids_live(&terrain->barrier_ids, i) || !is_near_plot(c->mesh, barrier, plot_box))
      continue;
    c->shop->ring.points.count = 0;
    add_place(c, barrier->ends[0]);
    add_place(c, barrier->ends[1]);
    cut_hull(c, 0);
  }
}

bool lk_is_barred_to(const lk_navmesh *mesh, const lk_cell *cell, uint32_t actor) {
  const lk_terrain *terrain = mesh->terrain;
  lk_xy ring[LK_MOST_CORNERS], centre = {0, 0};
  lk_ring_area(ring, lk_cell_ring(cell, ring), &centre);
  for (uint32_t i = 0; i < terrain->barrier_ids.slots.count; i++) {
    const lk_barrier *barrier = &terrain->barriers.at[i];
    if (barrier->actor == actor && lk_ids_live(&terrain->barrier_ids, i) &&
        lk_distance_to_segment(lk_to_grid(mesh, barrier->ends[0]),
                               lk_to_grid(mesh, barrier->ends[1]), centre) <= LK_ON_MESH &&
        is_near_plot(mesh, barrier, mesh->plots.at[cell->plot].box))
      return true;
  }
  return false;
}

static lk_effect effect_on(const lk_workshop *shop, const lk_facet *facet, float cost) {
  lk_effect all = {.door = LK_NO, .cost = cost};
  if (shop->zones.count == 0) return all;
  lk_xy ring[LK_MOST_CORNERS], centre = {0, 0};
  for (uint32_t i = 0; i < facet->count; i++) ring[i] = lk_xy_of(facet->corners[i]);
  lk_ring_area(ring, facet->count, &centre);
  for (uint32_t i = 0; i < shop->zones.count; i++) {
    const lk_zone *zone = &shop->zones.at[i];
    if (!lk_ring_holds(shop->zone_points.at + zone->first_point, zone->point_count, centre))
      continue;
    all.is_solid |= zone->effect.is_solid;
    all.is_barred |= zone->effect.is_barred;
    all.locks |= zone->effect.locks;
    all.door = LK_MIN(all.door, zone->effect.door);
    all.cost = LK_MAX(all.cost, zone->effect.cost);
  }
  return all;
}

static void stroke_ground(cutting *c) {
  const lk_corner *corners = c->mesh->corners.at + c->plot->first_corner;
  c->min = c->max = lk_xy_of(corners[0].at);
  c->shop->ring.points.count = 0;
  for (uint32_t i = 0; i < c->plot->corner_count; i++) {
    lk_xy at = lk_xy_of(corners[i].at);
    c->min = (lk_xy){LK_MIN(c->min.x, at.x), LK_MIN(c->min.y, at.y)};
    c->max = (lk_xy){LK_MAX(c->max.x, at.x), LK_MAX(c->max.y, at.y)};
    lk_ring_add(&c->shop->ring, at);
  }
  stroke_ring(c, LK_GROUND);
}

bool lk_cut_plot(const lk_navmesh *mesh, uint32_t plot, bool fixed_only) {
  const lk_terrain *terrain = mesh->terrain;
  lk_workshop *shop = terrain->workshop;
  lk_box box = mesh->plots.at[plot].box;
  double up = LK_MAX(mesh->build.height, mesh->build.max_step);
  cutting c = {.mesh = mesh,
               .shop = shop,
               .plot = &mesh->plots.at[plot],
               .reach = lk_level_box(terrain->space, lk_widen_box(box, lk_cut_reach(mesh), up)),
               .fixed_only = fixed_only};
  shop->ring.failed = false;
  shop->zones.count = shop->zone_points.count = shop->carver.strokes.count = 0;
  stroke_ground(&c);
  for (int i = 0; i < LK_TREES; i++)
    lk_tree_query(&terrain->solids->trees[i], c.reach, cut_piece, &c);
  if (!fixed_only) cut_barriers(&c, box);
  if (shop->ring.failed || !lk_carve(&shop->carver) ||
      !lk_reserve(terrain->context, shop->effects, shop->carver.facets.count))
    return false;
  for (uint32_t i = 0; i < shop->carver.facets.count; i++)
    shop->effects.at[i] = effect_on(shop, &shop->carver.facets.at[i], c.plot->cost);
  return true;
}

void lk_workshop_release(lk_context *context, lk_workshop *shop) {
  if (!shop) return;
  lk_carver_release(&shop->carver);
  lk_ring_release(&shop->ring);
  void *const arrays[] = {shop->pegs.at,
                          shop->zones.at,
                          shop->zone_points.at,
                          shop->effects.at,
                          shop->openings.at,
                          shop->numbers.at,
                          shop};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
