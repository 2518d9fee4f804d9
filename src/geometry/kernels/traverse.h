// Kernels for one line through the trees, eight boxes or triangles at a time. Part of all.h.

typedef struct f8_vec {
  f8 x, y, z;
} f8_vec;

LK_LANES f8_vec vec_load(const float parts[3][LK_WIDE]) {
  return (f8_vec){f8_load(parts[0]), f8_load(parts[1]), f8_load(parts[2])};
}

LK_LANES f8_vec vec_all(lurk_vec3 v) { return (f8_vec){f8_all(v.x), f8_all(v.y), f8_all(v.z)}; }

LK_LANES f8_vec vec_sub(f8_vec a, f8_vec b) {
  return (f8_vec){f8_sub(a.x, b.x), f8_sub(a.y, b.y), f8_sub(a.z, b.z)};
}

LK_LANES f8 vec_dot(f8_vec a, f8_vec b) {
  return f8_mul_add(a.x, b.x, f8_mul_add(a.y, b.y, f8_mul(a.z, b.z)));
}

LK_LANES f8_vec vec_cross(f8_vec a, f8_vec b) {
  return (f8_vec){f8_mul_sub(a.y, b.z, f8_mul(a.z, b.y)), f8_mul_sub(a.z, b.x, f8_mul(a.x, b.z)),
                  f8_mul_sub(a.x, b.y, f8_mul(a.y, b.x))};
}

// The largest size of a part.
LK_LANES f8 vec_size(f8_vec v) { return f8_max(f8_max(f8_abs(v.x), f8_abs(v.y)), f8_abs(v.z)); }

// The lanes that the line may meet, and in *sure those that it does.
//
// Five volumes decide: one for each edge, which say on which side the line passes it, and one for
// each end, which say on which side of the plane it lies. The line pierces the triangle when all
// five have one sign, and misses it when two differ. A volume is a sum of six products, each with
// at most nine roundings, so its error is under 54 half-units in the last place of the largest.
LK_LANES uint32_t judge_triangles(const lk_block *block, lurk_line line, uint32_t *sure) {
  f8_vec a = vec_load(block->corners[0]), from = vec_all(line.from);
  f8_vec ab = vec_sub(vec_load(block->corners[1]), a), ac = vec_sub(vec_load(block->corners[2]), a);
  f8_vec along = vec_sub(vec_all(line.to), from), to_a = vec_sub(a, from);
  f8_vec normal = vec_cross(ab, ac), moment = vec_cross(along, to_a);

  f8 whole = vec_dot(along, normal), start = vec_dot(to_a, normal), end = f8_sub(whole, start);
  f8 past_ab = vec_dot(moment, ab), past_ca = f8_xor(vec_dot(moment, ac), f8_all(-0.0f));
  f8 past_bc = f8_sub(whole, f8_add(past_ab, past_ca));

  f8 edge = f8_max(vec_size(ab), vec_size(ac)), gap = vec_size(to_a), length = vec_size(along);
  f8 largest =
      f8_mul(edge, f8_mul_add(edge, f8_add(gap, length), f8_mul(f8_add(gap, gap), length)));
  // The constant term covers products too small for a float.
  f8 error = f8_mul_add(largest, f8_all(4e-6f), f8_all(1e-25f));

  f8 least = f8_min(f8_min(f8_min(past_ab, past_ca), past_bc), f8_min(start, end));
  f8 most = f8_max(f8_max(f8_max(past_ab, past_ca), past_bc), f8_max(start, end));
  f8 agreement = f8_max(least, f8_xor(most, f8_all(-0.0f)));
  *sure = f8_signs(f8_less(error, agreement));
  return f8_signs(f8_at_most(f8_xor(error, f8_all(-0.0f)), agreement));
}

LK_KERNEL uint32_t sift_triangles(const lk_block *block, lurk_line line) {
  uint32_t sure;
  return judge_triangles(block, line, &sure);
}

LK_LANES uint32_t boxes_met(const lk_node *node, const lk_ray *ray, bool is_3d) {
  f8 enters[3] = {[2] = f8_all(0)}, leaves[3] = {[2] = f8_all(1)};
  int axes = is_3d ? 3 : 2;
  LK_UNROLL
  for (int i = 0; i < axes; i++) {
    f8 scale = f8_all(ray->scale[i]);
    enters[i] = f8_mul_sub(f8_load(node->sides[ray->near[i]]), scale, f8_all(ray->enter[i]));
    leaves[i] = f8_mul_sub(f8_load(node->sides[ray->far[i]]), scale, f8_all(ray->leave[i]));
  }
  // A negative `leave` misses whichever it is, since `enter` is never below 0.
  f8 enter = f8_quick_max(f8_quick_max(enters[0], enters[1]), f8_quick_max(enters[2], f8_all(0)));
  f8 leave = f8_quick_min(f8_quick_min(leaves[0], leaves[1]), f8_quick_min(leaves[2], f8_all(1)));
  return f8_signs(f8_at_most(enter, leave));
}

// A depth-first walk leaves at most seven children waiting at each level.
enum { DEEPEST_STACK = LK_DEEPEST_TREE * (LK_WIDE - 1) + 2 * LK_WIDE };

typedef struct stack {
  uint32_t children[DEEPEST_STACK];
  uint32_t count;
} stack;

LK_LANES void start_walk(stack *waiting, const lk_tree *tree) {
  waiting->children[0] = 0;
  waiting->count = tree->item_count > 0;
}

// The next item whose box the ray meets, or LK_NO.
LK_LANES uint32_t next_item(stack *waiting, const lk_node *nodes, const lk_ray *ray, bool is_3d) {
  while (waiting->count > 0) {
    uint32_t child = waiting->children[--waiting->count];
    if (child & LK_ITEM) return child & ~LK_ITEM;
    const lk_node *node = &nodes[child];
    uint32_t lanes = boxes_met(node, ray, is_3d);
    f8_store_packed(waiting->children + waiting->count, f8_load(node->children),
                    f8_packing_of(lanes));
    waiting->count += f8_count(lanes);
  }
  return LK_NO;
}

LK_KERNEL bool mesh_blocks(const lk_mesh *mesh, const lk_ray *ray, lurk_line line) {
  stack waiting;
  start_walk(&waiting, &mesh->tree);
  for (uint32_t item; (item = next_item(&waiting, mesh->tree.nodes.at, ray, true)) != LK_NO;) {
    uint32_t sure, maybe = judge_triangles(&mesh->blocks[item], line, &sure);
    if (sure || (maybe && lk_meets_lanes(&mesh->blocks[item], maybe, line, NULL))) return true;
  }
  return false;
}

// A line that misses every face is wholly inside or wholly outside.
LK_KERNEL bool hull_blocks(const lk_solids *solids, const lk_shape *shape, lurk_line line) {
  const lk_mesh *mesh = shape->mesh;
  uint32_t maybe = 0;
  for (uint32_t i = 0; i < mesh->starts.count; i++) {
    uint32_t sure;
    maybe |= judge_triangles(&mesh->blocks[i], line, &sure);
    if (sure) return true;
  }
  if (maybe) return lk_meets_part(solids, shape, 0, line, NULL);
  return mesh->filled && lk_starts_in_hull(line, mesh, shape->world);
}

LK_LANES bool part_blocks(const lk_solids *solids, const lk_shape *shape, uint32_t part,
                          const lk_ray *ray, lurk_line line) {
  switch (shape->form) {
  case LK_FORM_MESH: return mesh_blocks(shape->mesh, ray, line);
  case LK_FORM_HULL: return hull_blocks(solids, shape, line);
  default: return lk_meets_part(solids, shape, part, line, NULL);
  }
}

// In 2D the slabs answer for sight, with no need to fetch the solids themselves.
LK_KERNEL bool slabs_block(const lk_solids *solids, const lk_filter *filter, const lk_ray *ray,
                           lurk_line line) {
  enum { BATCH = 3 };
  lk_fan fan;
  fan.eye = line.from;
  fan.filter = *filter;
  // The ray is thickened, and so finds pieces a little beyond the line's own length.
  fan.reach = 1.0001f * (fabsf(line.to.x - fan.eye.x) + fabsf(line.to.y - fan.eye.y)) +
              1e-6f * (fabsf(fan.eye.x) + fabsf(fan.eye.y));
  for (int i = 0; i < LK_TREES; i++) {
    stack waiting;
    start_walk(&waiting, &solids->trees[i]);
    uint32_t pieces[BATCH + 2 * LK_WIDE], count = 0;
    while (waiting.count > 0) {
      const lk_node *node = &solids->trees[i].nodes.at[waiting.children[--waiting.count]];
      f8 children = f8_load(node->children);
      uint32_t met = boxes_met(node, ray, false), items = met & f8_signs(children);
      f8_store_packed(waiting.children + waiting.count, children, f8_packing_of(met ^ items));
      f8_store_packed(pieces + count, f8_abs(children), f8_packing_of(items));
      waiting.count += f8_count(met ^ items);
      count += f8_count(items);
      if (count < BATCH && waiting.count > 0) continue;
      f8_store(pieces + count, f8_all_ints(0));
      for (uint32_t at = 0; at < count; at += LK_WIDE)
        if (any_blocks(solids, &fan, line.to, pieces + at, count - at)) return true;
      count = 0;
    }
  }
  return false;
}

LK_KERNEL bool is_blocked(const lk_solids *solids, const lk_filter *filter, lurk_line line) {
  const lk_ray ray = lk_ray_of(line);
  if (!solids->space.is_3d && filter->blocks == LURK_BLOCKS_SIGHT)
    return slabs_block(solids, filter, &ray, line);
  for (int i = 0; i < LK_TREES; i++) {
    stack waiting;
    start_walk(&waiting, &solids->trees[i]);
    for (uint32_t item;
         (item = next_item(&waiting, solids->trees[i].nodes.at, &ray, true)) != LK_NO;) {
      lk_piece piece = solids->pieces.at[item];
      const lk_solid *solid = &solids->all.at[piece.solid];
      if (lk_filter_takes(filter, solid) &&
          part_blocks(solids, &solid->shape, piece.part, &ray, line))
        return true;
    }
  }
  return false;
}
