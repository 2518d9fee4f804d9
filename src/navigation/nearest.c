// Finding the ground under a place, or the nearest to it.
#include "navigation/cutters.h"

typedef struct quest {
  const lk_navmesh *mesh;
  lk_pass pass;
  lk_vec place;
  lk_xy point;
  lk_box within;    // Plots outside this are left out.
  lk_extent bounds; // And so are cells outside this.
  double across;    // The farthest on the ground plane.
  double up;        // The farthest in height.
  bool reached, in_view;
  double best; // The square of the distance.
  lk_spot found;
} quest;

lk_xy lk_nearest_in_cell(const lk_cell *cell, lk_xy point) {
  lk_xy nearest = point, from = lk_xy_of(cell->corners[cell->corner_count - 1]);
  double least = INFINITY;
  for (uint32_t i = 0; i < cell->corner_count; i++) {
    lk_xy to = lk_xy_of(cell->corners[i]);
    if (lk_xy_side(from, to, point) < 0) {
      lk_xy on_edge = lk_xy_mix(from, to, lk_share_along(from, to, point));
      lk_xy gap = lk_xy_sub(on_edge, point);
      if (lk_xy_dot(gap, gap) < least) least = lk_xy_dot(gap, gap), nearest = on_edge;
    }
    from = to;
  }
  return nearest;
}

static lurk_line line_between(const lk_navmesh *mesh, lk_vec from, lk_vec to) {
  lk_space space = mesh->terrain->space;
  lk_vec lift = {0, 0, space.is_3d ? LK_MAX(mesh->build.height / 2, mesh->build.max_step) : 0};
  return (lurk_line){lk_unlevel(space, lk_add(from, lift)), lk_unlevel(space, lk_add(to, lift))};
}

lk_hit lk_cast_level(const lk_navmesh *mesh, lk_vec from, lk_vec to) {
  const lk_filter filter = {mesh->build.layers, LURK_BLOCKS_MOVEMENT | LK_NO_ACTORS, LK_NO, LK_NO,
                            LK_NO};
  return lk_cast(mesh->terrain->solids, &filter, line_between(mesh, from, to));
}

double lk_gap_to_goal(const lk_navmesh *mesh, lk_vec end, lk_vec goal) {
  if (fabs(end.z - goal.z) > lk_floor_reach(mesh) || lk_cast_level(mesh, end, goal).solid != LK_NO)
    return INFINITY;
  return lk_xy_distance(lk_flat(end), lk_flat(goal));
}

static double gap_to(double low, double high, double value) {
  return LK_MAX(LK_MAX(low - value, value - high), 0);
}

static void try_cell(quest *q, uint32_t index) {
  const lk_navmesh *mesh = q->mesh;
  const lk_cell *cell = &mesh->cells.at[index];
  if (!lk_may_enter(mesh, q->pass, cell) || (q->reached && !lk_is_reached(mesh, index))) return;
  lk_spot spot = lk_spot_in(mesh, index, lk_nearest_in_cell(cell, q->point));
  lk_vec offset = lk_sub(spot.at, q->place);
  double squared = lk_dot(offset, offset);
  if (squared >= q->best || fabs(offset.z) > q->up ||
      lk_xy_dot(lk_flat(offset), lk_flat(offset)) > q->across * q->across)
    return;
  if (q->in_view && lk_cast_level(mesh, q->place, spot.at).solid != LK_NO) return;
  q->best = squared;
  q->found = spot;
}

static void try_plot(quest *q, const lk_plot *plot) {
  if (q->reached && !lk_plot_is_reached(q->mesh, plot)) return;
  const uint32_t *cells = lk_cells_of(q->mesh, plot);
  const lk_extent *extents = lk_extents_of(q->mesh, plot);
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    lk_extent own = extents[i];
    if (((q->bounds.high.x - own.low.x) | (own.high.x - q->bounds.low.x) |
         (q->bounds.high.y - own.low.y) | (own.high.y - q->bounds.low.y)) < 0)
      continue;
    double gap = lk_gap_to_extent(own, q->point) * q->mesh->step;
    if (gap <= q->across && gap * gap < q->best) try_cell(q, cells[i]);
    if (q->best == 0) return;
  }
}

static double squared_to_lane(const quest *q, const lk_node *node, uint32_t lane) {
  const double place[] = {q->place.x, q->place.y, q->place.z};
  double squared = 0;
  for (size_t i = 0; i < 3; i++) {
    double low = LK_MAX(node->sides[2 * i][lane], q->within.min[i]);
    double high = LK_MIN(node->sides[2 * i + 1][lane], q->within.max[i]);
    if (low > high) return INFINITY;
    double gap = gap_to(low, high, place[i]);
    squared += gap * gap;
  }
  return squared;
}

// Nearest child first.
static void descend(quest *q, const lk_node *node) {
  double squares[LK_WIDE];
  uint32_t lanes = 0;
  for (uint32_t lane = 0; lane < node->count; lane++)
    lanes |= (uint32_t)((node->sides[0][lane] <= q->within.max[0]) &
                        (node->sides[1][lane] >= q->within.min[0]) &
                        (node->sides[2][lane] <= q->within.max[1]) &
                        (node->sides[3][lane] >= q->within.min[1]))
             << lane;
  for (uint32_t rest = lanes; rest; rest &= rest - 1)
    squares[lk_lowest_bit(rest)] = squared_to_lane(q, node, lk_lowest_bit(rest));
  for (;;) {
    uint32_t nearest = LK_NO;
    double least = q->best;
    for (uint32_t rest = lanes; rest; rest &= rest - 1)
      if (squares[lk_lowest_bit(rest)] < least) least = squares[nearest = lk_lowest_bit(rest)];
    if (nearest == LK_NO) return;
    lanes ^= 1u << nearest;
    uint32_t child = node->children[nearest];
    if (child & LK_ITEM)
      try_plot(q, &q->mesh->plots.at[child & ~LK_ITEM]);
    else
      descend(q, &q->mesh->tree.nodes.at[child]);
  }
}

static int32_t step_within_reach(double steps) {
  return (int32_t)lk_clamp(steps, -2.0 * LK_GRID_REACH, 2.0 * LK_GRID_REACH);
}

static lk_extent extent_round(lk_xy point, double reach) {
  return (lk_extent){{step_within_reach(point.x - reach), step_within_reach(point.y - reach)},
                     {step_within_reach(point.x + reach), step_within_reach(point.y + reach)}};
}

static quest quest_for(const lk_navmesh *mesh, lk_pass pass, lk_vec place, double across,
                       double up) {
  return (quest){.mesh = mesh,
                 .pass = pass,
                 .place = place,
                 .point = lk_to_grid(mesh, place),
                 .within = lk_widen_box(lk_box_at(lk_round(place)), across, up),
                 .bounds = extent_round(lk_to_grid(mesh, place), across * mesh->per_unit + 2),
                 .across = across,
                 .up = up,
                 .best = INFINITY,
                 .found = {place, LK_NO}};
}

static lk_spot pursue(quest q) {
  if (q.mesh->tree.nodes.count > 0) descend(&q, q.mesh->tree.nodes.at);
  return q.found;
}

lk_spot lk_find_ground(const lk_navmesh *mesh, lk_pass pass, lk_vec place) {
  return pursue(quest_for(mesh, pass, place, LK_ON_MESH * mesh->step, lk_floor_reach(mesh)));
}

lk_spot lk_find_footing(const lk_navmesh *mesh, lk_pass pass, lk_vec place) {
  lk_spot spot = lk_find_ground(mesh, pass, place);
  if (spot.cell != LK_NO) return spot;
  double across = lk_footing_reach(mesh);
  quest q = quest_for(mesh, pass, place, across, lk_floor_reach(mesh));
  q.in_view = true;
  return pursue(q);
}

lk_spot lk_find_nearest_ground(const lk_navmesh *mesh, lk_pass pass, lk_vec place, bool reached) {
  quest q = quest_for(mesh, pass, place, LK_BEYOND, LK_BEYOND);
  q.reached = reached;
  if (reached) q.within = lk_empty_box();
  for (uint32_t i = 0; reached && i < mesh->reached.count; i++)
    lk_box_join(&q.within, mesh->islands.at[mesh->reached.at[i]].box);
  return pursue(q);
}
