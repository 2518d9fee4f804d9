// Kernels for range and cone. Part of all.h.

// The two tests' rounding, as shares of the squared distance.
#define CONE_MARGIN 4e-6f
#define RANGE_MARGIN 2e-6f

// A square this small has lost its precision.
#define TOO_NEAR 1e-30f

// How far cones reach from their eyes along an axis: as far as the nearer edge, or all the way if
// the axis is inside. `cone` is the cosine, sine, reach and near distance.
LK_LANES f8 extent_along(f8 along, f8 across, const f8 cone[4]) {
  f8 edge = f8_mul_add(along, cone[0], f8_mul(f8_abs(across), cone[1]));
  f8 share = f8_add(f8_max(edge, f8_and(f8_at_most(cone[0], along), f8_all(1))), f8_all(1e-5f));
  return f8_max(f8_mul(share, cone[2]), cone[3]);
}

// A full circle has no edge to be near, and the edges of a cone wider than a half turn bound
// nothing.
LK_LANES void store_cones(lk_fan *fans, const uint32_t rows[LK_WIDE], const f8 eye[4],
                          const f8 cone[4], const f8 edges[4]) {
  const size_t stride = sizeof *fans / sizeof(float);
  const f8 reach = cone[2], near = cone[3], over = f8_all(1 + RANGE_MARGIN),
           tiny = f8_all(TOO_NEAR);
  f8 ranges[4], margin = f8_mul(reach, f8_all(CONE_MARGIN));
  load_columns(&fans->sin, stride, rows, ranges);
  const f8 limits[] = {f8_mul_add(f8_mul(reach, reach), over, tiny),
                       f8_add(f8_add(near, margin), tiny),
                       f8_mul(f8_mul(ranges[3], ranges[3]), f8_all(1 - RANGE_MARGIN)),
                       f8_select(f8_at_most(f8_abs(cone[1]), f8_all(0)), f8_all(LK_BEYOND),
                                 f8_sub(f8_all(0), margin))};
  f8 slack = f8_mul_add(f8_add(reach, f8_add(f8_abs(eye[0]), f8_abs(eye[1]))), f8_all(2e-6f),
                        f8_all(FLT_MIN));
  slack = f8_select(f8_less(cone[0], f8_all(0)), f8_all(LK_BEYOND), slack);
  const f8 levels[] = {f8_mul_add(f8_mul(near, near), over, tiny),
                       f8_sub(f8_mul_add(edges[0], eye[0], f8_mul(edges[1], eye[1])), slack),
                       f8_sub(f8_mul_add(edges[2], eye[0], f8_mul(edges[3], eye[1])), slack), tiny};
  store_columns(fans->cone.edges[0], stride, rows, edges);
  store_columns(&fans->cone.reach_squared, stride, rows, limits);
  store_columns(&fans->cone.near_squared, stride, rows, levels);
}

LK_KERNEL lk_box aim_cones(lk_fan *fans, uint32_t count) {
  const size_t stride = sizeof *fans / sizeof(float);
  const f8 minus = f8_all(-0.0f);
  f8 left = f8_all(LK_BEYOND), top = left, right = f8_all(-LK_BEYOND), bottom = right;
  for (uint32_t first = 0; first < count; first += LK_WIDE) {
    uint32_t rows[LK_WIDE];
    for (uint32_t i = 0; i < LK_WIDE; i++) rows[i] = LK_MIN(first + i, count - 1);
    f8 eye[4], way[4], cone[4];
    load_columns(&fans->eye.x, stride, rows, eye);
    load_columns(&fans->direction.x, stride, rows, way);
    load_columns(&fans->cos, stride, rows, cone);
    f8 scale = f8_div(f8_all(1), f8_sqrt(f8_mul_add(way[0], way[0], f8_mul(way[1], way[1]))));
    f8 x = f8_mul(way[0], scale), y = f8_mul(way[1], scale);
    f8 x_cos = f8_mul(x, cone[0]), y_cos = f8_mul(y, cone[0]);
    f8 x_sin = f8_mul(x, cone[1]), y_sin = f8_mul(y, cone[1]);
    const f8 edges[] = {f8_add(x_sin, y_cos), f8_sub(y_sin, x_cos), f8_sub(x_sin, y_cos),
                        f8_add(y_sin, x_cos)};
    store_cones(fans, rows, eye, cone, edges);
    left = f8_min(left, f8_sub(eye[0], extent_along(f8_xor(x, minus), y, cone)));
    top = f8_min(top, f8_sub(eye[1], extent_along(f8_xor(y, minus), x, cone)));
    right = f8_max(right, f8_add(eye[0], extent_along(x, y, cone)));
    bottom = f8_max(bottom, f8_add(eye[1], extent_along(y, x, cone)));
  }
  float sides[4];
  f8_store_extremes(sides, left, top, right, bottom);
  return lk_box_grown((lk_box){{sides[0], sides[1], 0}, {sides[2], sides[3], 0}}, TOO_NEAR);
}

LK_LANES f8 is_between(f8 v, float low, float high) {
  return f8_and(f8_at_most(f8_all(low), v), f8_at_most(v, f8_all(high)));
}

LK_LANES bool select_in(const lk_points source, lk_grid_walk walk, const lk_box box, bool is_3d,
                        lk_points *to) {
  const lk_points target = *to;
  size_t count = 0;
  while (lk_grid_next(&walk)) {
    if (count + (walk.end - walk.begin) > target.capacity) return false;
    for (size_t i = walk.begin; i < walk.end; i += LK_WIDE) {
      f8 x = f8_load(source.x + i), y = f8_load(source.y + i), z = f8_load(source.z + i);
      f8 inside =
          f8_and(is_between(x, box.min[0], box.max[0]), is_between(y, box.min[1], box.max[1]));
      if (is_3d) inside = f8_and(inside, is_between(z, box.min[2], box.max[2]));
      uint32_t lanes = f8_signs(inside) & lanes_in(walk.end - i);
      f8_packing packing = f8_packing_of(lanes);
      f8_store_packed(target.x + count, x, packing);
      f8_store_packed(target.y + count, y, packing);
      if (is_3d) f8_store_packed(target.z + count, z, packing);
      f8_store_packed(target.layers + count, f8_load(source.layers + i), packing);
      f8_store_packed(target.actors + count, f8_load(source.actors + i), packing);
      count += f8_count(lanes);
    }
  }
  to->count = (uint32_t)count;
  return true;
}

LK_KERNEL bool select_points(const lk_points *from, lk_grid_walk walk, const lk_box *box,
                             bool is_3d, lk_points *to) {
  return is_3d ? select_in(*from, walk, *box, true, to) : select_in(*from, walk, *box, false, to);
}

// With `along` the distance along the cone's axis, a point is inside when along * |along| is at
// least cos * |cos| * distance^2. That holds for cones wider than a half turn too, and needs no
// root.
typedef struct bearing {
  f8 squared, inward;
} bearing;

LK_LANES bearing bearing_in_3d(const lk_fan *fan, f8 x, f8 y, f8 z) {
  f8 dx = f8_sub(x, f8_all(fan->eye.x));
  f8 dy = f8_mul(f8_sub(y, f8_all(fan->eye.y)), f8_all(fan->counts_y));
  f8 dz = f8_mul(f8_sub(z, f8_all(fan->eye.z)), f8_all(fan->counts_z));
  f8 along = f8_mul_add(dx, f8_all(fan->direction.x), f8_mul(dy, f8_all(fan->direction.y)));
  along = f8_mul_add(dz, f8_all(fan->direction.z), along);
  return (bearing){f8_mul_add(dz, dz, f8_mul_add(dx, dx, f8_mul(dy, dy))),
                   f8_mul(along, f8_abs(along))};
}

// Negative for the points that may be in range and cone. One within `near` is at most twice near^2
// short of the cone.
LK_LANES f8 may_pass_in_3d(const lk_fan *fan, f8 x, f8 y, f8 z) {
  f8 edge = f8_all(fan->cos * fabsf(fan->cos) - CONE_MARGIN);
  f8 reach = f8_all(fan->reach * fan->reach * (1 + RANGE_MARGIN) + TOO_NEAR);
  f8 allowance = f8_all(2.1f * fan->near * fan->near + TOO_NEAR);
  bearing b = bearing_in_3d(fan, x, y, z);
  return f8_and(f8_at_most(f8_mul_sub(b.squared, edge, b.inward), allowance),
                f8_at_most(b.squared, reach));
}

// In 2D a cone is what lies inside both of its edges, or either if it is wide. This is negative for
// the points that are inside once the edges are moved out. The offsets lead from point to eye.
LK_LANES f8 inside_edges(const lk_fan *fan, f8 dx, f8 dy, float moved, bool is_wide) {
  f8 one = f8_mul_add(dx, f8_all(fan->cone.edges[0][0]),
                      f8_mul_sub(dy, f8_all(fan->cone.edges[0][1]), f8_all(moved)));
  f8 other = f8_mul_add(dx, f8_all(fan->cone.edges[1][0]),
                        f8_mul_sub(dy, f8_all(fan->cone.edges[1][1]), f8_all(moved)));
  return is_wide ? f8_or(one, other) : f8_and(one, other);
}

LK_LANES f8 may_pass_in_2d(const lk_fan *fan, f8 x, f8 y, bool is_wide) {
  f8 dx = f8_sub(f8_all(fan->eye.x), x), dy = f8_sub(f8_all(fan->eye.y), y);
  return f8_and(inside_edges(fan, dx, dy, fan->cone.outer, is_wide),
                f8_mul_add(dx, dx, f8_mul_sub(dy, dy, f8_all(fan->cone.reach_squared))));
}

// The lanes of the eight points from `i` that the fan may see.
LK_LANES uint32_t test_eight(const lk_points *points, size_t i, const lk_fan *fan, bool is_3d,
                             bool is_plain) {
  f8 x = f8_load(points->x + i), y = f8_load(points->y + i);
  f8 passes = is_3d ? may_pass_in_3d(fan, x, y, f8_load(points->z + i))
                    : may_pass_in_2d(fan, x, y, !is_plain && fan->cos < 0);
  f8 unwanted = f8_same_ints(f8_load(points->actors + i), f8_all_ints(fan->filter.looker));
  if (!is_plain) {
    f8 shared = f8_and(f8_load(points->layers + i), f8_all_ints(fan->target_layers));
    unwanted = f8_or(unwanted, f8_same_ints(shared, f8_all(0)));
  }
  return f8_signs(f8_and_not(passes, unwanted));
}

// Negative for the picks that do not surely pass.
LK_LANES f8 doubt_in_3d(const lk_fan *fan, f8 x, f8 y, f8 z) {
  f8 edge = f8_all(fan->sin == 0 ? -2 : fan->cos * fabsf(fan->cos) + CONE_MARGIN);
  f8 range = f8_all(fan->range * fan->range * (1 - RANGE_MARGIN));
  f8 near = f8_all(fan->near * fan->near * (1 + RANGE_MARGIN) + TOO_NEAR);
  bearing b = bearing_in_3d(fan, x, y, z);
  return f8_or(f8_or(f8_at_most(b.squared, near), f8_less(range, b.squared)),
               f8_at_most(b.inward, f8_mul(b.squared, edge)));
}

LK_LANES f8 doubt_in_2d(const lk_fan *fan, f8 x, f8 y) {
  f8 dx = f8_sub(f8_all(fan->eye.x), x), dy = f8_sub(f8_all(fan->eye.y), y);
  f8 squared = f8_mul_add(dx, dx, f8_mul(dy, dy));
  f8 inside = fan->cos < 0 ? inside_edges(fan, dx, dy, fan->cone.inner, true)
                           : inside_edges(fan, dx, dy, fan->cone.inner, false);
  f8 in_range = f8_and(f8_less(f8_all(fan->cone.near_squared), squared),
                       f8_at_most(squared, f8_all(fan->cone.range_squared)));
  return f8_xor(f8_and(inside, in_range), f8_all(-0.0f));
}

// Keeps every point that may pass.
LK_LANES uint32_t pack_picks(const lk_points *points, const lk_fan *given, const lk_points *to,
                             bool is_3d) {
  const lk_fan fan = *given;
  size_t count = fan.first;
  for (size_t i = 0; i < points->count;) {
    uint32_t passed[STRETCH];
    size_t eights = LK_MIN((points->count - i + LK_WIDE - 1) / LK_WIDE, STRETCH);
    for (size_t k = 0; k < eights; k++)
      passed[k] = test_eight(points, i + k * LK_WIDE, &fan, is_3d, false);
    for (size_t k = 0; k < eights; k++, i += LK_WIDE) {
      f8_packing packing = f8_packing_of(passed[k]);
      f8_store_packed(to->x + count, f8_load(points->x + i), packing);
      f8_store_packed(to->y + count, f8_load(points->y + i), packing);
      if (is_3d) f8_store_packed(to->z + count, f8_load(points->z + i), packing);
      f8_store_packed(to->actors + count, f8_load(points->actors + i), packing);
      count += f8_count(passed[k]);
    }
  }
  f8_store(to->x + count, f8_all(fan.eye.x));
  f8_store(to->y + count, f8_all(fan.eye.y));
  return (uint32_t)count - fan.first;
}

// Of the points of a group in 2D, each fan picks few. Packing all of each eight would mostly move
// nothing, so it lists only their numbers, in bytes, and then fetches those from a table of rows.
enum { EYE_ROW = 255, MOST_ROWS = EYE_ROW / LK_WIDE * LK_WIDE, ROW = 4 };

LK_LANES void fill_rows(const lk_points *points, float *table) {
  for (size_t i = 0; i < points->count; i += LK_WIDE) {
    const f8 columns[] = {f8_load(points->x + i), f8_load(points->y + i),
                          f8_load(points->actors + i), f8_all(0)};
    store_columns(table + ROW * i, ROW, in_order, columns);
  }
}

// The list is filled up with the eye's row.
LK_LANES uint32_t number_picks(const lk_points *points, const lk_fan *given, uint8_t *numbers,
                               bool is_plain) {
  const lk_fan fan = *given;
  uint8_t *next = numbers;
  uint64_t first = 0;
  for (size_t i = 0; i < points->count; i += LK_WIDE, first += 0x0808080808080808u) {
    uint32_t lanes = test_eight(points, i, &fan, false, is_plain);
    uint64_t eight = lk_lane_orders[lanes] + first;
    memcpy(next, &eight, sizeof eight);
    next += f8_count(lanes);
  }
  memset(next, EYE_ROW, LK_WIDE);
  return (uint32_t)(next - numbers);
}

// A function apart, so that its loop has the registers to itself.
LK_STAGE uint32_t number_for_each(const lk_points *given, lk_fan *fans, uint32_t count,
                                  lk_points *picks, uint8_t *numbers) {
  const lk_points points = *given;
  lk_points to = *picks;
  lk_fan *fan = fans;
  for (; fan < fans + count && lk_has_room_to_pick(&points, &to); fan++) {
    bool is_plain = fan->target_layers == LURK_ALL_LAYERS && fan->cos >= 0;
    uint32_t picked = is_plain ? number_picks(&points, fan, numbers, true)
                               : number_picks(&points, fan, numbers, false);
    fan->first = to.count;
    fan->count = picked;
    to.count += picked + LK_WIDE;
    numbers += picked + LK_WIDE;
  }
  picks->count = to.count;
  return (uint32_t)(fan - fans);
}

// Marks the picks that do not surely pass, and measures the bounds. With `numbers`, it first
// fetches them.
LK_LANES void finish_picks(lk_fan *fan, const lk_points *picks, bool is_3d, const float *table,
                           const uint8_t *numbers) {
  size_t count = fan->count;
  float *xs = picks->x + fan->first, *ys = picks->y + fan->first, *zs = picks->z + fan->first;
  uint32_t *actors = picks->actors + fan->first, doubts = 0;
  f8 left = f8_all(fan->eye.x), right = left, top = f8_all(fan->eye.y), bottom = top;
  size_t i = 0;
  do {
    f8 eight[4];
    if (numbers) {
      uint32_t rows[LK_WIDE];
      LK_UNROLL
      for (size_t k = 0; k < LK_WIDE; k++) rows[k] = numbers[i + k];
      load_columns(table, ROW, rows, eight);
      f8_store(xs + i, eight[0]);
      f8_store(ys + i, eight[1]);
    } else {
      eight[0] = f8_load(xs + i), eight[1] = f8_load(ys + i), eight[2] = f8_load(actors + i);
    }
    f8 doubt = f8_sign(is_3d ? doubt_in_3d(fan, eight[0], eight[1], f8_load(zs + i))
                             : doubt_in_2d(fan, eight[0], eight[1]));
    f8_store(actors + i, f8_or(eight[2], doubt));
    doubts |= f8_signs(doubt) & lanes_in(count - i);
    left = f8_min(left, eight[0]);
    right = f8_max(right, eight[0]);
    top = f8_min(top, eight[1]);
    bottom = f8_max(bottom, eight[1]);
  } while ((i += LK_WIDE) < count);
  f8_store_extremes(fan->bounds, left, top, right, bottom);
  fan->unsure = doubts != 0;
}

LK_LANES uint32_t pick_by_packing(const lk_points *points, lk_fan *fans, uint32_t count,
                                  lk_points *picks, bool is_3d) {
  uint32_t done = 0;
  for (; done < count && lk_has_room_to_pick(points, picks); done++) {
    fans[done].first = picks->count;
    fans[done].count = pack_picks(points, &fans[done], picks, is_3d);
    picks->count += fans[done].count + LK_WIDE;
  }
  for (lk_fan *fan = fans; fan < fans + done; fan++) {
    fan->unsure = false;
    if (fan->count > 0) finish_picks(fan, picks, is_3d, NULL, NULL);
  }
  return done;
}

LK_LANES uint32_t pick_by_numbers(const lk_points *points, lk_fan *fans, uint32_t count,
                                  lk_points *picks) {
  _Alignas(32) float table[(EYE_ROW + 1) * ROW];
  uint8_t numbers[LK_MOST_FANS * (MOST_ROWS + LK_WIDE)], *next = numbers;
  fill_rows(points, table);
  uint32_t done = number_for_each(points, fans, count, picks, numbers);
  for (lk_fan *fan = fans; fan < fans + done; next += fan++->count + LK_WIDE) {
    fan->unsure = false;
    if (fan->count == 0) continue;
    memcpy(table + (size_t)EYE_ROW * ROW, fan, ROW * sizeof *table);
    finish_picks(fan, picks, false, table, next);
  }
  return done;
}

LK_KERNEL uint32_t pick_in_cones(const lk_points *points, lk_fan *fans, uint32_t count,
                                 lk_points *to) {
  const lk_points from = *points;
  lk_points picks = *to;
  uint32_t done;
  if (fans->is_3d)
    done = pick_by_packing(&from, fans, count, &picks, true);
  else if (from.count > MOST_ROWS)
    done = pick_by_packing(&from, fans, count, &picks, false);
  else
    done = pick_by_numbers(&from, fans, count, &picks);
  to->count = picks.count;
  return done;
}
