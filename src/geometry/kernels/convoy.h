// The kernel for many lines in 3D. Part of all.h.
//
// One line's walk through a mesh spends its time waiting: for each node to come from memory, and
// for the processor to learn which way it went. So a convoy of lines walks together. In a round
// each takes one step, with no branch on the outcome, and prefetches what its next step needs.

enum {
  CONVOY_SIZE = 32,
  LEAST_CONVOY = 4,        // Fewer lines are quicker one by one...
  LEAST_CONVOY_NODES = 16, // ...and so is a mesh of fewer nodes.
  TRAIL_DEPTH = 24,        // A line that leaves more children waiting finishes alone.
};

// One line's walk through one mesh.
typedef struct trail {
  lk_ray ray;
  uint32_t top; // waiting[top] is its next step. waiting[0] is 0, which ends the walk.
  uint32_t waiting[TRAIL_DEPTH + LK_WIDE];
  uint32_t met, sure;    // The lanes that this step found.
  const void *next;      // The node or block that waiting[top] names.
  const char *arrays[2]; // The mesh's nodes and its blocks.
  const lk_mesh *mesh;
  const lurk_line *line;
  bool *clear;
} trail;

// Where three lists of trails end.
typedef struct trail_ends {
  trail **at_nodes, **at_blocks, **idle;
} trail_ends;

// A round reads the lists of one turn and fills those of the other. Each has a spare place.
typedef struct convoy {
  trail trails[CONVOY_SIZE];
  trail *at_nodes[2][CONVOY_SIZE + 1], *at_blocks[2][CONVOY_SIZE + 1], *idle[CONVOY_SIZE + 1];
  trail_ends ends;
  bool turn;
} convoy;

LK_LANES void trail_past_node(trail *one) {
  const lk_node *node = one->next;
  uint32_t top = one->top, met = one->met;
  if (top > TRAIL_DEPTH) {
    *one->clear &= !mesh_blocks(one->mesh, &one->ray, *one->line);
    one->top = 0;
    return;
  }
  f8_store_packed(one->waiting + top, f8_load(node->children), f8_packing_of(met));
  one->top = top + f8_count(met) - 1;
}

LK_LANES void trail_past_block(trail *one) {
  uint32_t is_clear = *one->clear & (one->sure == 0);
  if (one->met * is_clear != 0) is_clear = !lk_meets_lanes(one->next, one->met, *one->line, NULL);
  *one->clear = is_clear;
  one->top = (one->top - 1) * is_clear;
}

// The trail is written to all three lists, and only the right one grows.
LK_LANES void queue_trail(trail *one, trail_ends *ends) {
  uint32_t child = one->waiting[one->top], is_block = child / LK_ITEM;
  size_t size = sizeof(lk_node) + is_block * (sizeof(lk_block) - sizeof(lk_node));
  const char *next = one->arrays[is_block] + (child & ~LK_ITEM) * size;
  one->next = next;
  LK_UNROLL
  for (size_t at = 0; at < sizeof(lk_node); at += LK_CACHE_LINE) lk_prefetch(next + at);
  lk_prefetch(next + size - 1);
  *ends->at_nodes = *ends->at_blocks = *ends->idle = one;
  ends->at_nodes += (child != 0) - is_block;
  ends->at_blocks += is_block;
  ends->idle += child == 0;
}

// The loops are apart so that none is a long chain of dependent steps.
LK_KERNEL void advance_convoy(convoy *all) {
  const trail_ends old = all->ends;
  trail **const at_nodes = all->at_nodes[all->turn], **const at_blocks = all->at_blocks[all->turn];
  all->turn = !all->turn;
  trail_ends ends = {all->at_nodes[all->turn], all->at_blocks[all->turn], old.idle};
  for (trail **one = at_nodes; one < old.at_nodes; one++)
    (*one)->met = boxes_met((*one)->next, &(*one)->ray, true);
  for (trail **one = at_nodes; one < old.at_nodes; one++) trail_past_node(*one);
  for (trail **one = at_nodes; one < old.at_nodes; one++) queue_trail(*one, &ends);
  for (trail **one = at_blocks; one < old.at_blocks; one++)
    (*one)->met = judge_triangles((*one)->next, *(*one)->line, &(*one)->sure);
  for (trail **one = at_blocks; one < old.at_blocks; one++) {
    trail_past_block(*one);
    queue_trail(*one, &ends);
  }
  all->ends = ends;
}

LK_LANES void join_convoy(convoy *all, const lk_mesh *mesh, const lk_ray *ray,
                          const lurk_line *line, bool *clear) {
  while (all->ends.idle == all->idle) advance_convoy(all);
  trail *one = *--all->ends.idle;
  *all->ends.at_nodes++ = one;
  one->ray = *ray;
  one->top = 1;
  one->waiting[0] = 0;
  one->next = one->arrays[0] = (const char *)mesh->tree.nodes.at;
  one->arrays[1] = (const char *)mesh->blocks;
  one->mesh = mesh;
  one->line = line;
  one->clear = clear;
}

// Tests the line against all but the larger meshes, which it leaves to the convoy.
LK_LANES void send_line(convoy *all, const lk_solids *solids, const lk_filter *filter,
                        const lk_ray *ray, const lurk_line *line, bool *clear) {
  for (int i = 0; i < LK_TREES; i++) {
    stack waiting;
    start_walk(&waiting, &solids->trees[i]);
    for (uint32_t item;
         *clear && (item = next_item(&waiting, solids->trees[i].nodes.at, ray, true)) != LK_NO;) {
      lk_piece piece = solids->pieces.at[item];
      const lk_solid *solid = &solids->all.at[piece.solid];
      const lk_shape *shape = &solid->shape;
      if (!lk_filter_takes(filter, solid)) continue;
      if (shape->form == LK_FORM_MESH && shape->mesh->tree.nodes.count >= LEAST_CONVOY_NODES)
        join_convoy(all, shape->mesh, ray, line, clear);
      else
        *clear = !part_blocks(solids, shape, piece.part, ray, *line);
    }
  }
}

LK_KERNEL void test_in_convoy(const lk_solids *solids, const lk_filter *filters, size_t filter_step,
                              const lurk_line *lines, uint32_t count, bool *clear) {
  if (count < LEAST_CONVOY) {
    lk_test_each_line(solids, filters, filter_step, lines, count, clear);
    return;
  }
  convoy all;
  for (size_t i = 0; i < CONVOY_SIZE; i++) all.idle[i] = &all.trails[i];
  all.turn = false;
  all.ends = (trail_ends){all.at_nodes[0], all.at_blocks[0], all.idle + CONVOY_SIZE};
  for (size_t first = 0; first < count; first += STRETCH) {
    lk_ray rays[STRETCH];
    size_t end = LK_MIN(first + STRETCH, count);
    for (size_t i = first; i < end; i++) rays[i - first] = lk_ray_of(lines[i]);
    for (size_t i = first; i < end; i++) {
      clear[i] = true;
      if (!lk_same(lines[i].from, lines[i].to))
        send_line(&all, solids, &filters[i * filter_step], &rays[i - first], &lines[i], &clear[i]);
    }
  }
  while (all.ends.idle < all.idle + CONVOY_SIZE) advance_convoy(&all);
}
