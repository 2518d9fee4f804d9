// Kernels that list the pieces near a group of 2D fans, and those in view of one. Part of all.h.

LK_KERNEL bool collect_pieces(const lk_tree *tree, const lk_box *box, uint32_t most,
                              lk_nearby *nearby) {
  // Breadth first, so that no node waits on the one before it.
  uint32_t *pending = nearby->nodes;
  size_t pending_count = 1, count = nearby->count;
  const lk_node *nodes = tree->nodes.at;
  const f8 left = f8_all(box->min[0]), top = f8_all(box->min[1]);
  const f8 right = f8_all(box->max[0]), bottom = f8_all(box->max[1]);
  pending[0] = 0;
  for (size_t next = 0; next < pending_count; next++) {
    const lk_node *node = &nodes[pending[next]];
    f8 min_x = f8_load(node->sides[0]), min_y = f8_load(node->sides[2]);
    f8 max_x = f8_load(node->sides[1]), max_y = f8_load(node->sides[3]);
    f8 children = f8_load(node->children);
    uint32_t met = f8_signs(f8_and(f8_and(f8_at_most(min_x, right), f8_at_most(left, max_x)),
                                   f8_and(f8_at_most(min_y, bottom), f8_at_most(top, max_y))));
    uint32_t items = f8_signs(children), branches = met & ~items;
    f8_store_packed(pending + pending_count, children, f8_packing_of(branches));
    pending_count += f8_count(branches);
    if (pending_count > LK_MOST_NEARBY) return false;
    f8_packing packing = f8_packing_of(met & items);
    f8_store_packed(nearby->sides[0] + count, min_x, packing);
    f8_store_packed(nearby->sides[1] + count, min_y, packing);
    f8_store_packed(nearby->sides[2] + count, max_x, packing);
    f8_store_packed(nearby->sides[3] + count, max_y, packing);
    f8_store_packed(nearby->pieces + count, f8_abs(children), packing);
    count += f8_count(met & items);
    if (count > most) return false;
  }
  nearby->count = (uint32_t)count;
  nearby->node_count = (uint32_t)pending_count;
  return true;
}

// One edge of a cone, and the corner of each nearby box that reaches farthest inside it.
typedef struct cone_edge {
  const float *xs, *ys;
  f8 x, y, level;
} cone_edge;

LK_LANES cone_edge edge_of(const lk_nearby *nearby, const lk_cone_2d *cone, size_t which) {
  const float *normal = cone->edges[which];
  return (cone_edge){nearby->sides[2 * (size_t)(normal[0] > 0)],
                     nearby->sides[1 + 2 * (size_t)(normal[1] > 0)], f8_all(normal[0]),
                     f8_all(normal[1]), f8_all(cone->levels[which])};
}

// How far each of eight boxes reaches inside an edge.
LK_LANES f8 reach_inside(const cone_edge *edge, size_t i) {
  return f8_mul_add(f8_load(edge->xs + i), edge->x,
                    f8_mul_sub(f8_load(edge->ys + i), edge->y, edge->level));
}

// Lists the pieces that meet both the fan's bounds and the wedge between its edges.
LK_LANES size_t list_in_view(const lk_nearby *nearby, const lk_fan *fan, uint32_t *in_view) {
  const cone_edge one = edge_of(nearby, &fan->cone, 0), other = edge_of(nearby, &fan->cone, 1);
  const f8 left = f8_all(fan->bounds[0]), top = f8_all(fan->bounds[1]);
  const f8 right = f8_all(fan->bounds[2]), bottom = f8_all(fan->bounds[3]);
  size_t found = 0, i = 0, total = nearby->count;
  do {
    f8 in_x = f8_and(f8_at_most(f8_load(nearby->sides[0] + i), right),
                     f8_at_most(left, f8_load(nearby->sides[2] + i)));
    f8 in_y = f8_and(f8_at_most(f8_load(nearby->sides[1] + i), bottom),
                     f8_at_most(top, f8_load(nearby->sides[3] + i)));
    uint32_t lanes = f8_signs(
        f8_and_not(f8_and(in_x, in_y), f8_or(reach_inside(&one, i), reach_inside(&other, i))));
    f8_store_packed(in_view + found, f8_load(nearby->pieces + i), f8_packing_of(lanes));
    found += f8_count(lanes);
  } while ((i += LK_WIDE) < total);
  return found;
}
