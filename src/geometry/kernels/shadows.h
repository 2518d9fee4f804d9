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

// The picks that are surely hidden drop out after each round of this many shadows.
enum { ROUND = 24 };

// Of picks, that are tested against a shadow together. More would spill out of the registers.
enum { MOST_EIGHTS = F8_REGISTERS / 8 };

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

// The eyes that eight shadows are cast from.
typedef struct eyes {
  f8 x, y, layers;
  float reach; // No line from any is longer.
} eyes;

LK_LANES eyes eye_of(const lk_fan *fan) {
  return (eyes){f8_all(fan->eye.x), f8_all(fan->eye.y), f8_all_ints(fan->filter.layers),
                fan->reach};
}

// Stores the numbers of eight shadows, in rows that are `stride` apart.
LK_LANES oddities work_out_shadows(const lk_slab *slabs, const uint32_t *pieces, eyes from,
                                   float *numbers, size_t stride) {
  f8 pose[4], size[4], reach = f8_all(from.reach + 1e-6f);
  load_columns(&slabs->x, sizeof *slabs / sizeof(float), pieces, pose);
  load_columns(&slabs->length, sizeof *slabs / sizeof(float), pieces, size);
  f8 x = f8_sub(pose[0], from.x), y = f8_sub(pose[1], from.y);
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
  f8 ignored = f8_same_ints(f8_and(size[3], from.layers), f8_all(0));
  f8 u_level = f8_select(faces_u, f8_mul_sub(near_u, unit, f8_all(1)), f8_all(-LK_BEYOND));
  f8_store(numbers + (PLANE_X + SIDE_U) * stride, u_x);
  f8_store(numbers + (PLANE_Y + SIDE_U) * stride, u_y);
  f8_store(numbers + (LEVEL + SIDE_U) * stride, f8_select(ignored, f8_all(LK_BEYOND), u_level));
  f8_store(numbers + (PLANE_X + SIDE_V) * stride, v_x);
  f8_store(numbers + (PLANE_Y + SIDE_V) * stride, v_y);
  f8_store(numbers + (LEVEL + SIDE_V) * stride,
           f8_select(faces_v, f8_mul_sub(near_v, unit, f8_all(1)), f8_all(-LK_BEYOND)));

  // With no side facing it the eye is in or at the slab, and every depth comes out as 1.
  f8 scale = f8_and(f8_or(faces_u, faces_v), f8_all(1 / (from.reach + 1e-6f)));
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

// Up to a round of shadows for one fan, and at least one.
typedef struct shadows {
  lk_fan *fan;
  const uint32_t *pieces;
  float *numbers; // Number k of shadow i is at k * LK_MOST_SHADOWS + i.
  size_t count;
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
  const float *shadow = round->numbers, *end = shadow + round->count;
  depths[0] = depths[1] = f8_all(-LK_BEYOND);
  do {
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
    for (int k = 0; k < eights; k++) depths[k] = f8_quick_max(depths[k], least[k]);
  } while (++shadow < end);
}

// Of the given lanes of the picks from `first`, those that some piece blocks after all.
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

// What shading has to do. Each does all that the one before it does.
typedef enum manner { ACTORS_ONLY, WITH_POINTS, WITH_HOLLOWS } manner;

// Of one or two eights of picks from `at`, moves those that stay visible to `kept`. Returns the
// place after them.
LK_LANES size_t shade_eights(const lk_solids *solids, const shadows *round, const lk_points *picks,
                             size_t at, size_t end, size_t kept, int eights, manner how) {
  const lk_fan *fan = round->fan;
  float *xs = picks->x, *ys = picks->y;
  uint32_t *actors = picks->actors, lanes = 0, clear = 0;
  f8 x[2], y[2], depths[2];
  LK_UNROLL
  for (int k = 0; k < eights; k++) {
    x[k] = f8_sub(f8_load(xs + at + (size_t)k * LK_WIDE), f8_all(fan->eye.x));
    y[k] = f8_sub(f8_load(ys + at + (size_t)k * LK_WIDE), f8_all(fan->eye.y));
  }
  measure_depths(round, x, y, depths, eights, how == WITH_HOLLOWS);
  LK_UNROLL
  for (int k = 0; k < eights; k++) {
    lanes |= f8_signs(f8_at_most(depths[k], f8_all(2))) << k * LK_WIDE;
    clear |= f8_signs(depths[k]) << k * LK_WIDE;
  }
  lanes &= (1u << LK_MIN(end - at, 2 * (size_t)LK_WIDE)) - 1;
  if (lanes & ~clear) lanes &= ~settle(solids, fan, round, picks, at, lanes & ~clear);
  LK_UNROLL
  for (int k = 0; k < eights; k++, at += LK_WIDE, lanes >>= LK_WIDE) {
    f8_packing packing = f8_packing_of(lanes & ALL_LANES);
    if (how != ACTORS_ONLY) f8_store_packed(xs + kept, f8_load(xs + at), packing);
    if (how != ACTORS_ONLY) f8_store_packed(ys + kept, f8_load(ys + at), packing);
    f8_store_packed(actors + kept, f8_load(actors + at), packing);
    kept += f8_count(lanes & ALL_LANES);
  }
  return kept;
}

// Keeps the picks that a round of shadows leaves visible.
LK_LANES void shade(const lk_solids *solids, const shadows *round, const lk_points *picks,
                    oddities odd, manner how) {
  lk_fan *fan = round->fan;
  const size_t first = fan->first, end = first + (odd.swallowing ? 0 : fan->count);
  size_t at = first, kept = first;
  for (; odd.hollow && at < end; at += LK_WIDE)
    kept = shade_eights(solids, round, picks, at, end, kept, 1, WITH_HOLLOWS);
  for (; MOST_EIGHTS > 1 && at + LK_WIDE < end; at += 2 * (size_t)LK_WIDE)
    kept = shade_eights(solids, round, picks, at, end, kept, 2, how);
  for (; at < end; at += LK_WIDE) kept = shade_eights(solids, round, picks, at, end, kept, 1, how);
  fan->count = (uint32_t)(kept - first);
}

// For one line: whether any of up to eight pieces blocks it. The rest must be pieces too.
LK_LANES bool any_blocks(const lk_solids *solids, const lk_fan *fan, lurk_vec3 point,
                         const uint32_t *pieces, size_t count) {
  f8 eight[NUMBERS];
  oddities odd = work_out_shadows(solids->slabs.at, pieces, eye_of(fan), (float *)eight, LK_WIDE);
  f8 depth = depth_in(eight, f8_all(point.x - fan->eye.x), f8_all(point.y - fan->eye.y));
  uint32_t lanes = lanes_in(count), cleared = 0, doubts = lanes & ~f8_signs(depth);
  if (lanes & (odd.swallowing | (f8_signs(f8_less(f8_all(2), depth)) & ~odd.hollow))) return true;
  return doubts && lk_settle_shadows(solids, fan, point, LK_UNKNOWN, pieces, doubts, &cleared);
}
