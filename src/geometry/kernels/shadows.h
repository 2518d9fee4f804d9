// Kernels for a 2D fan of lines. Part of all.h.
//
// Seen from an eye, a rectangle hides what lies between its two outermost corners and behind each
// side that faces the eye: the overlap of four half-planes. A point's depth in that shadow is the
// least of its four distances. Eight slabs' shadows are held in registers while every target is
// tested against them, and a target that is surely hidden drops out before the next eight.
//
// `margin` covers the slab's slack and all rounding. A side counts as facing the eye only by more
// than the margin, and a depth must be beyond three margins to be believed. Then, as the slab is
// bent into the true shape, its facing sides never touch either end of the line, nor their ends the
// line itself, so the line crosses both or neither.

enum { MOST_PENDING = 256 };

LK_KERNEL bool collect_pieces(const lk_tree *tree, const lk_box *box, uint32_t most,
                              lk_nearby *nearby) {
  // Breadth first, so that no node waits on the one before it.
  uint32_t pending[LK_MOST_NEARBY + LK_WIDE], pending_count = 1, count = nearby->count;
  const f8 left = f8_all(box->min[0]), top = f8_all(box->min[1]);
  const f8 right = f8_all(box->max[0]), bottom = f8_all(box->max[1]);
  pending[0] = 0;
  for (uint32_t next = 0; next < pending_count; next++) {
    const lk_node *node = &tree->nodes.at[pending[next]];
    f8 min_x = f8_load(node->sides[0]), min_y = f8_load(node->sides[1]);
    f8 max_x = f8_load(node->sides[3]), max_y = f8_load(node->sides[4]);
    f8 children = f8_load(node->children);
    uint32_t met = f8_signs(f8_and(f8_and(f8_at_most(min_x, right), f8_at_most(left, max_x)),
                                   f8_and(f8_at_most(min_y, bottom), f8_at_most(top, max_y))));
    uint32_t items = met & f8_signs(children), nodes = met & ~items;
    f8_store_packed(pending + pending_count, children, f8_packing_of(nodes));
    f8_packing packing = f8_packing_of(items);
    f8_store_packed(nearby->sides[0] + count, min_x, packing);
    f8_store_packed(nearby->sides[1] + count, min_y, packing);
    f8_store_packed(nearby->sides[2] + count, max_x, packing);
    f8_store_packed(nearby->sides[3] + count, max_y, packing);
    f8_store_packed(nearby->pieces + count, f8_abs(children), packing);
    pending_count += f8_count(nodes);
    count += f8_count(items);
    if (count > most || pending_count > LK_MOST_NEARBY) return false;
  }
  nearby->count = count;
  return true;
}

// The lanes of eight boxes that reach the inner side of one of the fan's edges.
LK_LANES f8 reaches_past(const lk_nearby *nearby, uint32_t i, lurk_vec3 edge, float level) {
  f8 x = f8_load(nearby->sides[edge.x > 0 ? 2 : 0] + i);
  f8 y = f8_load(nearby->sides[edge.y > 0 ? 3 : 1] + i);
  return f8_at_most(f8_all(level), f8_mul_add(x, f8_all(edge.x), f8_mul(y, f8_all(edge.y))));
}

// Lists the pieces that meet both the box round the fan and the wedge between its edges.
LK_LANES uint32_t list_in_view(lk_nearby *nearby, const lk_fan *fan, const uint32_t *picks,
                               uint32_t count) {
  const lurk_vec3 eye = fan->eye, edges[] = {fan->edges[0], fan->edges[1]};
  float left = eye.x, right = eye.x, top = eye.y, bottom = eye.y;
  for (uint32_t i = 0; i < count; i++) {
    float x = fan->points->x[picks[i]], y = fan->points->y[picks[i]];
    left = LK_MIN(left, x);
    right = LK_MAX(right, x);
    top = LK_MIN(top, y);
    bottom = LK_MAX(bottom, y);
  }
  float margin = 2e-6f * (fan->reach + fabsf(eye.x) + fabsf(eye.y)), levels[2];
  for (int i = 0; i < 2; i++) levels[i] = edges[i].x * eye.x + edges[i].y * eye.y - margin;

  uint32_t found = 0, total = nearby->count;
  for (uint32_t i = 0; i < total; i += LK_WIDE) {
    f8 in_x = f8_and(f8_at_most(f8_load(nearby->sides[0] + i), f8_all(right)),
                     f8_at_most(f8_all(left), f8_load(nearby->sides[2] + i)));
    f8 in_y = f8_and(f8_at_most(f8_load(nearby->sides[1] + i), f8_all(bottom)),
                     f8_at_most(f8_all(top), f8_load(nearby->sides[3] + i)));
    f8 in_wedge = f8_and(reaches_past(nearby, i, edges[0], levels[0]),
                         reaches_past(nearby, i, edges[1], levels[1]));
    uint32_t lanes = f8_signs(f8_and(f8_and(in_x, in_y), in_wedge)) & lanes_in(total - i);
    f8_store_packed(nearby->in_view + found, f8_load(nearby->pieces + i), f8_packing_of(lanes));
    found += f8_count(lanes);
  }
  // The last eight are filled up with a piece that is there anyway.
  f8_store(nearby->in_view + found, f8_all_ints(nearby->in_view[0]));
  return found;
}

// Eight shadows, relative to the eye.
typedef struct shadows {
  f8 right_x, right_y, left_x, left_y; // Normals of the lines past the two outermost corners.
  f8 u_x, u_y, u_level;                // The side across the slab's length.
  f8 v_x, v_y, v_level;                // The side along it.
  f8 hidden_beyond, clear_below;       // Depths.
} shadows;

LK_LANES shadows shadows_of(const lk_slab *slabs, const uint32_t *pieces, const lk_fan *fan) {
  f8 pose[4], size[4];
  f8_load_columns(&slabs->x, pieces, pose);
  f8_load_columns(&slabs->length, pieces, size);
  f8 x = f8_sub(pose[0], f8_all(fan->eye.x)), y = f8_sub(pose[1], f8_all(fan->eye.y));
  f8 extent = f8_add(f8_add(f8_abs(x), f8_abs(y)), f8_add(size[0], size[1]));
  f8 margin = f8_mul_add(f8_abs(size[2]), f8_all(1.5f),
                         f8_mul(f8_add(extent, f8_all(fan->reach)), f8_all(1e-6f)));

  // The slab's own axes u and v, each flipped so that it points away from the eye.
  shadows s;
  f8 u = f8_mul_add(x, pose[2], f8_mul(y, pose[3])), v = f8_mul_sub(y, pose[2], f8_mul(x, pose[3]));
  s.u_x = f8_xor(pose[2], f8_sign(u));
  s.u_y = f8_xor(pose[3], f8_sign(u));
  s.v_x = f8_xor(f8_xor(pose[3], f8_all(-0.0f)), f8_sign(v));
  s.v_y = f8_xor(pose[2], f8_sign(v));
  f8 near_u = f8_sub(f8_abs(u), size[0]), far_u = f8_add(f8_abs(u), size[0]);
  f8 near_v = f8_sub(f8_abs(v), size[1]), far_v = f8_add(f8_abs(v), size[1]);
  f8 faces_u = f8_less(margin, near_u), faces_v = f8_less(margin, near_v);
  s.u_level = f8_select(faces_u, near_u, f8_all(-LK_BEYOND));
  s.v_level = f8_select(faces_v, near_v, f8_all(-LK_BEYOND));

  // With no side facing it the eye is in or at the slab, and every depth comes out as 0.
  f8 scale = f8_and(f8_or(faces_u, faces_v), f8_all(1 / fan->reach));
  f8 right_u = f8_mul(f8_select(faces_v, far_u, near_u), scale), right_v = f8_mul(near_v, scale);
  f8 left_u = f8_mul(near_u, scale), left_v = f8_mul(f8_select(faces_u, far_v, near_v), scale);
  s.right_x = f8_mul_sub(right_u, s.v_x, f8_mul(right_v, s.u_x));
  s.right_y = f8_mul_sub(right_u, s.v_y, f8_mul(right_v, s.u_y));
  s.left_x = f8_mul_sub(left_v, s.u_x, f8_mul(left_u, s.v_x));
  s.left_y = f8_mul_sub(left_v, s.u_y, f8_mul(left_u, s.v_y));

  f8 trusted = f8_mul(margin, f8_all(3)), never = f8_all(LK_BEYOND);
  f8 inside = f8_less(f8_add(f8_max(near_u, near_v), margin), f8_all(0));
  f8 ignored = f8_same_ints(f8_and(size[3], f8_all_ints(fan->filter.layers)), f8_all(0));
  f8 hollow = f8_same_ints(f8_sign(size[2]), f8_all(-0.0f));
  s.hidden_beyond = f8_select(f8_or(ignored, hollow), never, f8_xor(trusted, f8_sign(inside)));
  s.clear_below = f8_select(ignored, never, f8_xor(trusted, f8_all(-0.0f)));
  return s;
}

LK_LANES f8 depth_in(const shadows *s, f8 x, f8 y) {
  f8 right = f8_mul_add(x, s->right_x, f8_mul(y, s->right_y));
  f8 left = f8_mul_add(x, s->left_x, f8_mul(y, s->left_y));
  f8 behind_u = f8_mul_add(x, s->u_x, f8_mul_sub(y, s->u_y, s->u_level));
  f8 behind_v = f8_mul_add(x, s->v_x, f8_mul_sub(y, s->v_y, s->v_level));
  return f8_min(f8_min(right, left), f8_min(behind_u, behind_v));
}

// The targets of a fan, relative to its eye, that no shadow has hidden yet.
typedef struct pending {
  float x[MOST_PENDING], y[MOST_PENDING];
  uint8_t alive[MOST_PENDING];  // Indices into the above.
  uint8_t doubts[MOST_PENDING]; // For each of those, the lanes that are too close to call.
} pending;

LK_KERNEL uint32_t settle(const lk_solids *solids, const lk_fan *fan, const uint32_t *picks,
                          const uint32_t *pieces, pending *targets, uint32_t count) {
  uint32_t kept = 0, cleared = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!(targets->doubts[i] & ~cleared) ||
        !lk_settle_shadows(solids, fan, picks[targets->alive[i]], pieces, targets->doubts[i],
                           &cleared))
      targets->alive[kept++] = targets->alive[i];
  return kept;
}

// Copies the picks that no shadow hides to `visible`, which may overlap them.
LK_LANES uint32_t shade(const lk_solids *solids, lk_nearby *nearby, const lk_fan *fan,
                        const uint32_t *picks, uint32_t count, uint32_t *visible) {
  pending targets;
  for (uint32_t i = 0; i < count; i++) {
    targets.x[i] = fan->points->x[picks[i]] - fan->eye.x;
    targets.y[i] = fan->points->y[picks[i]] - fan->eye.y;
    targets.alive[i] = (uint8_t)i;
  }
  uint32_t piece_count = list_in_view(nearby, fan, picks, count);
  for (uint32_t first = 0; first < piece_count && count > 0; first += LK_WIDE) {
    const uint32_t *pieces = nearby->in_view + first;
    const shadows cast = shadows_of(solids->slabs.at, pieces, fan);
    uint32_t kept = 0, any_doubt = 0;
    for (uint32_t i = 0; i < count; i++) {
      uint8_t target = targets.alive[i];
      f8 depth = depth_in(&cast, f8_all(targets.x[target]), f8_all(targets.y[target]));
      uint32_t survives = f8_signs(f8_less(cast.hidden_beyond, depth)) == 0;
      uint32_t doubts = f8_signs(f8_at_most(cast.clear_below, depth));
      targets.alive[kept] = target;
      targets.doubts[kept] = (uint8_t)doubts;
      any_doubt |= doubts & (0 - survives);
      kept += survives;
    }
    count = any_doubt ? settle(solids, fan, picks, pieces, &targets, kept) : kept;
  }
  for (uint32_t i = 0; i < count; i++) visible[i] = picks[targets.alive[i]];
  return count;
}

LK_KERNEL uint32_t cast_shadows(const lk_solids *solids, lk_nearby *nearby, const lk_fan *fan,
                                uint32_t *picks, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i += MOST_PENDING)
    kept += shade(solids, nearby, fan, picks + i, LK_MIN(count - i, MOST_PENDING), picks + kept);
  return kept;
}
