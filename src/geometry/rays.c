#include "geometry/rays.h"

#include "geometry/exact.h"

// A walk through the trees: for the first hit, or, with no `first`, for any.
typedef struct walk {
  const lk_solids *solids;
  const lk_filter *filter;
  const lk_mesh *mesh; // Set while the items are its blocks, not pieces.
  lurk_line line;
  lk_ray ray;
  lk_crossing *first;
  uint32_t solid;
  bool met;
} walk;

bool lk_meets_lanes(const lk_block *block, uint32_t lanes, lurk_line line, lk_crossing *first) {
  bool met = false;
  for (; lanes && (first || !met); lanes &= lanes - 1) {
    lurk_vec3 corners[3];
    lk_block_triangle(block, lk_lowest_bit(lanes), corners);
    met |= lk_meets_triangle(line, corners, first);
  }
  return met;
}

static uint32_t sift(const lk_solids *solids, const lk_mesh *mesh, uint32_t index, lurk_line line) {
  uint32_t used = (1u << (mesh->starts.at[index + 1] - mesh->starts.at[index])) - 1;
  return solids->kernels->sift_triangles(&mesh->blocks[index], line) & used;
}

static bool meets_block(const lk_solids *solids, const lk_mesh *mesh, uint32_t index,
                        lurk_line line, lk_crossing *first) {
  return lk_meets_lanes(&mesh->blocks[index], sift(solids, mesh, index, line), line, first);
}

static void visit_piece(walk *state, uint32_t index) {
  lk_piece piece = state->solids->pieces.at[index];
  const lk_solid *solid = &state->solids->all.at[piece.solid];
  if (!lk_filter_takes(state->filter, solid)) return;
  lk_crossing crossing = {.fraction = 2};
  if (!lk_meets_part(state->solids, &solid->shape, piece.part, state->line,
                     state->first ? &crossing : NULL))
    return;
  state->met = true;
  if (!state->first) return;
  // Compared as floats, so that two solids that share a face tie.
  float found = (float)crossing.fraction, best = (float)state->first->fraction;
  const lk_ids *ids = &state->solids->ids;
  if (found > best ||
      (found == best && lk_ids_at(ids, piece.solid) >= lk_ids_at(ids, state->solid)))
    return;
  *state->first = crossing;
  state->solid = piece.solid;
}

void lk_enter_boxes(const lk_node *node, const lk_ray *ray, float enters[LK_WIDE]) {
  float leaves[LK_WIDE];
  for (int lane = 0; lane < LK_WIDE; lane++) {
    enters[lane] = 0;
    leaves[lane] = 1;
  }
  for (int axis = 0; axis < 3; axis++) {
    const float *near = node->sides[ray->near[axis]], *far = node->sides[ray->far[axis]];
    for (int lane = 0; lane < LK_WIDE; lane++) {
      float enter = near[lane] * ray->scale[axis] - ray->enter[axis];
      float leave = far[lane] * ray->scale[axis] - ray->leave[axis];
      enters[lane] = LK_MAX(enters[lane], enter);
      leaves[lane] = LK_MIN(leaves[lane], leave);
    }
  }
  for (int lane = 0; lane < LK_WIDE; lane++)
    enters[lane] = enters[lane] <= leaves[lane] ? enters[lane] : INFINITY;
}

// Visits the nearest box first, and stops at those that lie beyond the best hit so far.
static void walk_node(walk *state, const lk_tree *tree, uint32_t index) {
  const lk_node *node = &tree->nodes.at[index];
  float enters[LK_WIDE];
  lk_enter_boxes(node, &state->ray, enters);
  while (state->first || !state->met) {
    int nearest = 0;
    for (int lane = 1; lane < LK_WIDE; lane++)
      nearest = enters[lane] < enters[nearest] ? lane : nearest;
    if (enters[nearest] > (state->first ? state->first->fraction : 1)) return;
    enters[nearest] = INFINITY;
    uint32_t child = node->children[nearest];
    if (!(child & LK_ITEM))
      walk_node(state, tree, child);
    else if (state->mesh)
      state->met |=
          meets_block(state->solids, state->mesh, child & ~LK_ITEM, state->line, state->first);
    else
      visit_piece(state, child & ~LK_ITEM);
  }
}

static bool meets_mesh(const lk_solids *solids, const lk_mesh *mesh, lurk_line line,
                       lk_crossing *first) {
  walk state = {
      .solids = solids, .mesh = mesh, .line = line, .ray = lk_ray_of(line), .first = first};
  walk_node(&state, &mesh->tree, 0);
  return state.met;
}

// A line can enter a filled hull only through a face that its start lies beyond.
static uint32_t lanes_facing(const lk_block *block, uint32_t lanes, lurk_vec3 start) {
  for (uint32_t rest = lanes; rest; rest &= rest - 1) {
    lurk_vec3 corners[3];
    lk_block_triangle(block, lk_lowest_bit(rest), corners);
    if (lk_orient_3d(corners[0], corners[1], corners[2], start) <= 0)
      lanes ^= 1u << lk_lowest_bit(rest);
  }
  return lanes;
}

static bool meets_hull(const lk_solids *solids, const lk_shape *shape, lurk_line line,
                       lk_crossing *first) {
  const lk_mesh *mesh = shape->mesh;
  if (mesh->filled && lk_starts_in_hull(line, mesh, shape->world)) {
    lk_keep_first(first, 0, (lk_vec){0});
    return true;
  }
  bool met = false;
  for (uint32_t i = 0; i < mesh->starts.count && (first || !met); i++) {
    uint32_t lanes = sift(solids, mesh, i, line);
    if (mesh->filled) lanes = lanes_facing(&mesh->blocks[i], lanes, line.from);
    met |= lk_meets_lanes(&mesh->blocks[i], lanes, line, first);
  }
  return met;
}

bool lk_meets_part(const lk_solids *solids, const lk_shape *shape, uint32_t part, lurk_line line,
                   lk_crossing *first) {
  const lurk_vec3 *points = shape->world;
  switch (shape->form) {
  case LK_FORM_QUAD: return lk_meets_polygon(line, points, 4, first);
  case LK_FORM_TILES: return lk_meets_patch(line, shape->tiles, part, first);
  case LK_FORM_CAPSULE: return lk_meets_capsule(line, points, shape->radius, first);
  case LK_FORM_CYLINDER: return lk_meets_cylinder(line, points, shape->radius, first);
  case LK_FORM_HULL: return meets_hull(solids, shape, line, first);
  case LK_FORM_MESH: return meets_mesh(solids, shape->mesh, line, first);
  case LK_FORM_CHAIN: return lk_meets_edge(line, points[part], points[part + 1], first);
  case LK_FORM_POLYGON: break;
  }
  if (!lk_part_is_inside(shape, part))
    return lk_meets_side(line, points, shape->point_count, part, first);
  if (!lk_starts_in_polygon(line, points, shape->point_count)) return false;
  lk_keep_first(first, 0, (lk_vec){0});
  return true;
}

static walk walk_solids(const lk_solids *solids, const lk_filter *filter, lurk_line line,
                        lk_crossing *first) {
  walk state = {solids, filter, NULL, line, lk_ray_of(line), first, LK_NO, false};
  for (int i = 0; i < LK_TREES; i++)
    if (solids->trees[i].item_count) walk_node(&state, &solids->trees[i], 0);
  return state;
}

bool lk_walk_is_blocked(const lk_solids *solids, const lk_filter *filter, lurk_line line) {
  return walk_solids(solids, filter, line, NULL).met;
}

void lk_test_each_line(const lk_solids *solids, const lk_filter *filters, size_t filter_step,
                       const lurk_line *lines, uint32_t count, bool *clear) {
  for (uint32_t i = 0; i < count; i++)
    clear[i] = !lk_is_blocked(solids, &filters[i * filter_step], lines[i]);
}

lk_hit lk_cast(const lk_solids *solids, const lk_filter *filter, lurk_line line) {
  lk_crossing first = {.fraction = 2};
  uint32_t solid =
      lk_same(line.from, line.to) ? LK_NO : walk_solids(solids, filter, line, &first).solid;
  if (solid == LK_NO) return (lk_hit){LK_NO, {.fraction = 1}};
  bool has_normal = lk_dot(first.normal, first.normal) > 0;
  first.normal = lk_unit(has_normal ? first.normal : lk_between(line.to, line.from));
  return (lk_hit){solid, first};
}

lurk_vec3 lk_hit_point(lurk_line line, lk_hit hit) {
  if (hit.solid == LK_NO) return line.to;
  lk_vec along = lk_between(line.from, line.to);
  return lk_round(lk_add(lk_widen(line.from), lk_scale(along, hit.crossing.fraction)));
}
