// Kernels for a 2D fan of lines. Part of all.h.
//
// Seen from an eye, a rectangle hides what lies between its two outermost corners and behind each
// side that faces the eye: the overlap of four half-planes. A point's depth in that shadow is the
// least of its four distances. Shadows are worked out for eight slabs at a time, and then each is
// tested against eight or sixteen picks at a time, with no branch but the loop's.
//
// A slab's margin covers how far the true shape strays from it, and all rounding. A side counts as
// facing the eye only by more than the margin. Depths are in units of three margins, counted from
// one unit outside: above 2 a point is hidden, and below 0 it is clear. Then, as the slab is bent
// into the true shape, its facing sides never touch either end of the line, nor their ends the line
// itself, so the line crosses both or neither.

LK_KERNEL bool collect_pieces(const lk_tree *tree, const lk_box *box, uint32_t most,
                              lk_nearby *nearby) {
  // Breadth first, so that no node waits on the one before it.
  uint32_t pending[LK_MOST_NEARBY + LK_WIDE];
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
    if (items != lanes_in(node->count)) {
      f8_store_packed(pending + pending_count, children, f8_packing_of(branches));
      pending_count += f8_count(branches);
      if (pending_count > LK_MOST_NEARBY) return false;
    }
    const lk_node *soon = &nodes[pending[LK_MIN(next + 6, pending_count - 1)]];
    lk_prefetch(soon->sides[0]);
    lk_prefetch(soon->sides[2]);
    lk_prefetch(soon->children);
    if (!items) continue;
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
  size_t found = 0, total = nearby->count;
  for (size_t first = 0; first < total;) {
    uint32_t missed[STRETCH], all_missed = ALL_LANES;
    size_t eights = LK_MIN((total - first + LK_WIDE - 1) / LK_WIDE, STRETCH);
    for (size_t k = 0, i = first; k < eights; k++, i += LK_WIDE) {
      f8 off_x = f8_or(f8_less(right, f8_load(nearby->sides[0] + i)),
                       f8_less(f8_load(nearby->sides[2] + i), left));
      f8 off_y = f8_or(f8_less(bottom, f8_load(nearby->sides[1] + i)),
                       f8_less(f8_load(nearby->sides[3] + i), top));
      missed[k] = f8_signs(
          f8_or(f8_or(off_x, off_y), f8_or(reach_inside(&one, i), reach_inside(&other, i))));
      all_missed &= missed[k];
    }
    if (all_missed == ALL_LANES) {
      first += eights * LK_WIDE;
      continue;
    }
    for (size_t k = 0; k < eights; k++, first += LK_WIDE) {
      uint32_t lanes = missed[k] ^ ALL_LANES;
      f8_store_packed(in_view + found, f8_load(nearby->pieces + first), f8_packing_of(lanes));
      found += f8_count(lanes);
    }
  }
  // The last eight are filled up with a piece that is near anyway.
  f8_store(in_view + found, f8_all_ints(nearby->pieces[0]));
  return found;
}

// The picks that are surely hidden drop out after each round of this many shadows.
enum { ROUND = 24 };

// A shadow's half-planes: the two sides that may face the eye, across the slab's length and along
// it, and the lines past its two outermost corners, which pass through the eye.
enum { SIDE_U, SIDE_V, SIDES, RIGHT = SIDES, LEFT, PLANES };

// The numbers of a shadow. With the eye as origin, depth in a half-plane is x * X + y * Y - level.
enum {
  PLANE_X = 0,
  PLANE_Y = PLANE_X + PLANES,
  LEVEL = PLANE_Y + PLANES, // Of the sides. The other two have -1.
  DEEPEST =
      LEVEL + SIDES, // 0 for a slab that its piece does not fill, so it hides nothing for sure.
  NUMBERS
};

// Set for a lane whose slab is not filled, and for one that surely holds the eye.
typedef struct oddities {
  uint32_t hollow, swallowing;
} oddities;

// Stores the numbers of eight shadows, in rows that are `stride` apart.
LK_LANES oddities work_out_shadows(const lk_slab *slabs, const uint32_t *pieces, const lk_fan *fan,
                                   float *numbers, size_t stride) {
  f8 pose[4], size[4], reach = f8_all(fan->reach + 1e-6f);
  load_columns(&slabs->x, sizeof *slabs / sizeof(float), pieces, pose);
  load_columns(&slabs->length, sizeof *slabs / sizeof(float), pieces, size);
  f8 x = f8_sub(pose[0], f8_all(fan->eye.x)), y = f8_sub(pose[1], f8_all(fan->eye.y));
  f8 u = f8_mul_add(x, pose[2], f8_mul(y, pose[3])), v = f8_mul_sub(y, pose[2], f8_mul(x, pose[3]));
  f8 near_u = f8_sub(f8_abs(u), size[0]), far_u = f8_add(f8_abs(u), size[0]);
  f8 near_v = f8_sub(f8_abs(v), size[1]), far_v = f8_add(f8_abs(v), size[1]);
  f8 margin = f8_mul_add(reach, f8_all(LK_SLAB_ROUNDING), f8_abs(size[2]));
  f8 unit = f8_div(f8_all(1.0f / 3), margin);

  // The slab's own axes u and v, each flipped so that it points away from the eye.
  f8 u_unit = f8_xor(unit, f8_sign(u)), v_unit = f8_xor(unit, f8_sign(v));
  f8 u_x = f8_mul(pose[2], u_unit), u_y = f8_mul(pose[3], u_unit);
  f8 v_x = f8_mul(f8_xor(pose[3], f8_all(-0.0f)), v_unit), v_y = f8_mul(pose[2], v_unit);
  f8 faces_u = f8_less(margin, near_u), faces_v = f8_less(margin, near_v);
  f8 ignored = f8_same_ints(f8_and(size[3], f8_all_ints(fan->filter.layers)), f8_all(0));
  f8 u_level = f8_select(faces_u, f8_mul_sub(near_u, unit, f8_all(1)), f8_all(-LK_BEYOND));
  f8_store(numbers + (PLANE_X + SIDE_U) * stride, u_x);
  f8_store(numbers + (PLANE_Y + SIDE_U) * stride, u_y);
  f8_store(numbers + (LEVEL + SIDE_U) * stride, f8_select(ignored, f8_all(LK_BEYOND), u_level));
  f8_store(numbers + (PLANE_X + SIDE_V) * stride, v_x);
  f8_store(numbers + (PLANE_Y + SIDE_V) * stride, v_y);
  f8_store(numbers + (LEVEL + SIDE_V) * stride,
           f8_select(faces_v, f8_mul_sub(near_v, unit, f8_all(1)), f8_all(-LK_BEYOND)));

  // With no side facing it the eye is in or at the slab, and every depth comes out as 1.
  f8 scale = f8_and(f8_or(faces_u, faces_v), f8_all(1 / (fan->reach + 1e-6f)));
  f8 right_u = f8_mul(f8_select(faces_v, far_u, near_u), scale), right_v = f8_mul(near_v, scale);
  f8 left_u = f8_mul(near_u, scale), left_v = f8_mul(f8_select(faces_u, far_v, near_v), scale);
  f8_store(numbers + (PLANE_X + RIGHT) * stride, f8_mul_sub(right_u, v_x, f8_mul(right_v, u_x)));
  f8_store(numbers + (PLANE_Y + RIGHT) * stride, f8_mul_sub(right_u, v_y, f8_mul(right_v, u_y)));
  f8_store(numbers + (PLANE_X + LEFT) * stride, f8_mul_sub(left_v, u_x, f8_mul(left_u, v_x)));
  f8_store(numbers + (PLANE_Y + LEFT) * stride, f8_mul_sub(left_v, u_y, f8_mul(left_u, v_y)));

  f8 hollow = f8_same_ints(f8_sign(size[2]), f8_all(-0.0f));
  f8 inside = f8_less(f8_add(f8_max(near_u, near_v), margin), f8_all(0));
  f8_store(numbers + DEEPEST * stride, f8_and_not(f8_all(LK_BEYOND), hollow));
  return (oddities){f8_signs(hollow), f8_signs(f8_and_not(inside, f8_or(ignored, hollow)))};
}

// Up to a round of shadows for one fan.
typedef struct shadows {
  lk_fan *fan;
  const uint32_t *pieces;
  float *numbers; // Number k of shadow i is at k * LK_MOST_SHADOWS + i.
  size_t count;
  oddities odd;
} shadows;

LK_LANES const float *numbers_of(const shadows *round, size_t number) {
  return round->numbers + number * LK_MOST_SHADOWS;
}

// One point's depth in each of eight shadows.
LK_LANES f8 depth_in(const f8 eight[NUMBERS], f8 x, f8 y) {
  f8 least = f8_all(LK_BEYOND);
  LK_UNROLL
  for (size_t plane = 0; plane < PLANES; plane++) {
    f8 level = plane < SIDES ? eight[LEVEL + plane] : f8_all(-1);
    least = f8_quick_min(
        least, f8_mul_add(x, eight[PLANE_X + plane], f8_mul_sub(y, eight[PLANE_Y + plane], level)));
  }
  return least;
}

// Each pick's greatest depth in any of the shadows, for one or two eights of picks.
LK_LANES void measure_depths(const shadows *round, const f8 x[2], const f8 y[2], f8 depths[2],
                             int eights, bool has_hollow) {
  f8 deepest[2] = {f8_all(-LK_BEYOND), f8_all(-LK_BEYOND)};
  for (const float *shadow = round->numbers; shadow < round->numbers + round->count; shadow++) {
    f8 least[2];
    // A plane at a time, so that its numbers fit in the registers that the picks leave free.
    LK_UNROLL
    for (size_t plane = 0; plane < PLANES; plane++) {
      f8 a = f8_all(shadow[(PLANE_X + plane) * LK_MOST_SHADOWS]),
         b = f8_all(shadow[(PLANE_Y + plane) * LK_MOST_SHADOWS]);
      f8 c = f8_all(plane < SIDES ? shadow[(LEVEL + plane) * LK_MOST_SHADOWS] : -1);
      LK_UNROLL
      for (int k = 0; k < eights; k++) {
        f8 depth = f8_mul_add(x[k], a, f8_mul_sub(y[k], b, c));
        least[k] = plane == 0 ? depth : f8_quick_min(least[k], depth);
      }
    }
    if (has_hollow)
      least[0] = f8_quick_min(least[0], f8_all(shadow[(size_t)DEEPEST * LK_MOST_SHADOWS]));
    LK_UNROLL
    for (int k = 0; k < eights; k++) deepest[k] = f8_quick_max(deepest[k], least[k]);
  }
  depths[0] = deepest[0];
  depths[1] = deepest[1];
}

// Of the given lanes of the eight picks from `first`, those that some piece blocks after all.
LK_KERNEL uint32_t settle(const lk_solids *solids, const lk_fan *fan, const shadows *round,
                          const lk_points *picks, size_t first, uint32_t lanes) {
  uint32_t blocked = 0;
  for (size_t at = 0; at < round->count; at += LK_WIDE) {
    f8 eight[NUMBERS];
    for (int k = 0; k < NUMBERS; k++) eight[k] = f8_load(numbers_of(round, k) + at);
    uint32_t cleared = ~lanes_in(round->count - at);
    for (uint32_t rest = lanes & ~blocked; rest; rest &= rest - 1) {
      uint32_t lane = lk_lowest_bit(rest);
      lurk_vec3 point = lurk_xy(picks->x[first + lane], picks->y[first + lane]);
      f8 depth = depth_in(eight, f8_all(point.x - fan->eye.x), f8_all(point.y - fan->eye.y));
      uint32_t doubts = ~(f8_signs(depth) | cleared);
      if (doubts && lk_settle_shadows(solids, fan, point, picks->actors[first + lane],
                                      round->pieces + at, doubts, &cleared))
        blocked |= 1u << lane;
    }
  }
  return blocked;
}

// Keeps the picks that a round of shadows leaves visible.
LK_LANES void shade(const lk_solids *solids, const shadows *round, const lk_points *picks) {
  lk_fan *fan = round->fan;
  size_t kept = fan->first, end = fan->first + (round->odd.swallowing ? 0 : fan->count);
  for (size_t at = fan->first; at < end;) {
    size_t eights = end - at > LK_WIDE && !round->odd.hollow ? 2 : 1;
    f8 x[2], y[2], depths[2];
    LK_UNROLL
    for (size_t k = 0; k < 2; k++) {
      size_t from = at + k * (eights - 1) * LK_WIDE;
      x[k] = f8_sub(f8_load(picks->x + from), f8_all(fan->eye.x));
      y[k] = f8_sub(f8_load(picks->y + from), f8_all(fan->eye.y));
    }
    if (eights == 2)
      measure_depths(round, x, y, depths, 2, false);
    else if (round->odd.hollow)
      measure_depths(round, x, y, depths, 1, true);
    else
      measure_depths(round, x, y, depths, 1, false);

    LK_UNROLL
    for (size_t k = 0; k < 2; k++) {
      if (k == eights) break;
      uint32_t lanes = f8_signs(f8_at_most(depths[k], f8_all(2))) & lanes_in(end - at);
      uint32_t doubts = lanes & ~f8_signs(depths[k]);
      if (doubts) lanes &= ~settle(solids, fan, round, picks, at, doubts);
      f8_packing packing = f8_packing_of(lanes);
      f8_store_packed(picks->x + kept, f8_load(picks->x + at), packing);
      f8_store_packed(picks->y + kept, f8_load(picks->y + at), packing);
      f8_store_packed(picks->actors + kept, f8_load(picks->actors + at), packing);
      kept += f8_count(lanes);
      at += LK_WIDE;
    }
  }
  fan->count = (uint32_t)kept - fan->first;
}

LK_LANES void work_out_eight(const lk_solids *solids, shadows *round, size_t at) {
  oddities odd = work_out_shadows(solids->slabs.at, round->pieces + at, round->fan,
                                  round->numbers + at, LK_MOST_SHADOWS);
  round->odd.hollow |= odd.hollow;
  round->odd.swallowing |= odd.swallowing;
}

// For a fan with more than one round of pieces in view.
LK_KERNEL void shade_in_rounds(const lk_solids *solids, shadows all, const lk_points *picks) {
  for (size_t first = 0; first < all.count && all.fan->count > 0; first += ROUND) {
    shadows round = {
        all.fan, all.pieces + first, all.numbers, LK_MIN(all.count - first, ROUND), {0, 0}};
    for (size_t at = 0; at < round.count; at += LK_WIDE) work_out_eight(solids, &round, at);
    shade(solids, &round, picks);
  }
}

// Each stage is a long chain of dependent steps, so it runs over many fans before the next begins,
// and the processor overlaps them.
LK_KERNEL void cast_shadows(const lk_solids *solids, lk_nearby *nearby, lk_fan *fans,
                            uint32_t count, const lk_points *given) {
  enum { MOST_EIGHTS = LK_MOST_SHADOWS / LK_WIDE };
  _Alignas(32) float numbers[NUMBERS * LK_MOST_SHADOWS];
  const lk_points picks = *given;
  for (lk_fan *fan = fans; fan < fans + count;) {
    shadows rounds[MOST_EIGHTS], *owners[MOST_EIGHTS], *next = rounds;
    size_t eights = 0;
    for (; fan < fans + count && eights + ROUND / LK_WIDE <= MOST_EIGHTS; fan++) {
      if (fan->count == 0) continue;
      uint32_t *pieces = nearby->in_view + eights * LK_WIDE;
      size_t in_view = list_in_view(nearby, fan, pieces);
      if (in_view == 0) continue;
      *next = (shadows){fan, pieces, numbers + eights * LK_WIDE, in_view, {0, 0}};
      if (next->count > ROUND) {
        shade_in_rounds(solids, *next, given);
        continue;
      }
      for (size_t i = 0; i < ROUND / LK_WIDE; i++) owners[eights + i] = next;
      eights += (next->count + LK_WIDE - 1) / LK_WIDE;
      next++;
    }
    for (size_t i = 0; i < eights; i++)
      work_out_eight(solids, owners[i], (size_t)(numbers + i * LK_WIDE - owners[i]->numbers));
    for (const shadows *round = rounds; round < next; round++) shade(solids, round, &picks);
  }
}

// For one line: whether any of up to eight pieces blocks it. The rest must be pieces too.
LK_LANES bool any_blocks(const lk_solids *solids, const lk_fan *fan, lurk_vec3 point,
                         const uint32_t *pieces, size_t count) {
  f8 eight[NUMBERS];
  oddities odd = work_out_shadows(solids->slabs.at, pieces, fan, (float *)eight, LK_WIDE);
  f8 depth = depth_in(eight, f8_all(point.x - fan->eye.x), f8_all(point.y - fan->eye.y));
  uint32_t lanes = lanes_in(count), cleared = 0, doubts = lanes & ~f8_signs(depth);
  if (lanes & (odd.swallowing | (f8_signs(f8_less(f8_all(2), depth)) & ~odd.hollow))) return true;
  return doubts && lk_settle_shadows(solids, fan, point, LK_UNKNOWN, pieces, doubts, &cleared);
}
