// Kernels over points: poses and nearness. Part of all.h.

// Tests eight vectors at a time as 24 floats. As an integer, a NaN's size is larger than any
// number.
LK_LANES bool test_plain(const lurk_vec3 *vectors, size_t count, int side, lurk_vec3 *copy) {
  f8 largest = f8_all(0), upright = f8_all(0);
  size_t i = 0;
  for (; i + LK_WIDE < count; i += LK_WIDE) {
    const float *floats = (const float *)(vectors + i);
    f8 parts[3], sides[3];
    LK_UNROLL
    for (size_t k = 0; k < 3; k++) {
      parts[k] = f8_load(floats + 8 * k);
      sides[k] = f8_load(floats + 8 * k + side);
    }
    // Every third float is an x, and is paired with the one `side` places on.
    f8 level = f8_or(f8_every_third(parts), f8_every_third(sides));
    if (side) upright = f8_or(upright, f8_same_ints(f8_abs(level), f8_all(0)));
    f8 size = f8_max_ints(f8_max_ints(f8_abs(parts[0]), f8_abs(parts[1])), f8_abs(parts[2]));
    largest = f8_max_ints(largest, size);
    if (!copy) continue;
    LK_UNROLL
    for (size_t k = 0; k < 3; k++) f8_store((float *)(copy + i) + 8 * k, parts[k]);
  }
  for (; i < count; i++) {
    if (!lk_in_bounds(vectors[i]) || (side && vectors[i].x == 0 && lk_part(vectors[i], side) == 0))
      return false;
    if (copy) copy[i] = vectors[i];
  }
  return f8_signs(f8_and_not(f8_at_most(largest, f8_all(LURK_MAX_COORDINATE)), upright)) ==
         ALL_LANES;
}

LK_KERNEL bool are_plain(const lurk_vec3 *vectors, uint32_t count, int side, lurk_vec3 *copy) {
  return side ? test_plain(vectors, count, side, copy) : test_plain(vectors, count, 0, copy);
}

// An id takes two lanes.
LK_KERNEL bool count_up(const void *ids, uint32_t count, lurk_id first) {
  enum { IDS = LK_WIDE / 2 };
  const lurk_id firsts[IDS] = {first, first + 1, first + 2, first + 3},
                steps[IDS] = {IDS, IDS, IDS, IDS};
  f8 wanted = f8_load(firsts), wrong = f8_all(0);
  const f8 step = f8_load(steps);
  for (size_t i = 0; i < count; i += LK_NEAR_BLOCK) {
    LK_UNROLL
    for (size_t k = 0; k < LK_NEAR_BLOCK; k += IDS) {
      wrong = f8_or(wrong, f8_xor(wanted, f8_load((const char *)ids + (i + k) * sizeof first)));
      wanted = f8_add_ints(wanted, step);
    }
  }
  return f8_signs(f8_same_ints(wrong, f8_all(0))) == ALL_LANES;
}

LK_LANES uint32_t find_near_on(const lurk_vec3 *positions, const float *reaches_squared,
                               size_t count, const lk_points *points, int side, uint32_t *near) {
  enum { EIGHTS = LK_NEAR_BLOCK / LK_WIDE };
  const float *xs = points->x, *ys = side == 1 ? points->y : points->z;
  size_t point_count = points->count, total = 0;
  for (size_t i = 0; i < count; i += LK_NEAR_BLOCK) {
    f8 parts[EIGHTS][3], least[EIGHTS];
    LK_UNROLL
    for (size_t e = 0; e < EIGHTS; e++) {
      f8_load_vectors(positions + i + e * LK_WIDE, parts[e]);
      least[e] = f8_all(FLT_MAX);
    }
    for (size_t k = 0; k < point_count; k++) {
      f8 x = f8_all(xs[k]), y = f8_all(ys[k]);
      LK_UNROLL
      for (size_t e = 0; e < EIGHTS; e++) {
        f8 dx = f8_sub(parts[e][0], x), dy = f8_sub(parts[e][side], y);
        least[e] = f8_quick_min(least[e], f8_mul_add(dx, dx, f8_mul(dy, dy)));
      }
    }
    uint32_t found = 0;
    LK_UNROLL
    for (size_t e = 0; e < EIGHTS; e++)
      found |= f8_signs(f8_at_most(least[e], f8_load(reaches_squared + i + e * LK_WIDE)))
               << e * LK_WIDE;
    // Most blocks have one or none, so the first is written without looking.
    do {
      near[total] = (uint32_t)i + lk_lowest_bit(found | 1u << 31);
      total += found != 0;
    } while (found &= found - 1);
  }
  return (uint32_t)total;
}

LK_KERNEL uint32_t find_near(const lurk_vec3 *positions, const float *reaches_squared,
                             uint32_t count, const lk_points *points, int side, uint32_t *near) {
  return side == 1 ? find_near_on(positions, reaches_squared, count, points, 1, near)
                   : find_near_on(positions, reaches_squared, count, points, 2, near);
}

// The cone's test is that of `bearing` in cones.h, times the facing's squared length. The allowance
// covers products that are too small for a float.
LK_KERNEL uint32_t sift_sectors(const lk_sectors *sectors, uint32_t count, const lk_points *points,
                                int side) {
  const float *xs = points->x, *ys = side == 1 ? points->y : points->z;
  const f8 tiny = f8_all(TOO_NEAR), margin = f8_all(1 + RANGE_MARGIN);
  uint32_t held = 0;
  for (size_t i = 0; i < count; i += LK_WIDE) {
    f8 x = f8_load(sectors->facing_x + i), y = f8_load(sectors->facing_y + i);
    f8 cos = f8_load(sectors->cos + i), near = f8_load(sectors->near + i),
       reach = f8_load(sectors->reach + i);
    f8 size = f8_mul_add(x, x, f8_mul(y, y));
    f8 edge = f8_mul(size, f8_mul_sub(cos, f8_abs(cos), f8_all(CONE_MARGIN)));
    near = f8_mul_add(f8_mul(near, near), margin, tiny);
    reach = f8_mul_add(f8_mul(reach, reach), margin, tiny);
    f8 any = f8_less(size, tiny);
    for (size_t k = 0; k < points->count; k++) {
      f8 dx = f8_sub(f8_all(xs[k]), f8_load(sectors->x + i)),
         dy = f8_sub(f8_all(ys[k]), f8_load(sectors->y + i));
      f8 squared = f8_mul_add(dx, dx, f8_mul(dy, dy)), along = f8_mul_add(dx, x, f8_mul(dy, y));
      f8 in_cone = f8_at_most(f8_mul(squared, edge), f8_mul_add(along, f8_abs(along), tiny));
      any =
          f8_or(any, f8_and(f8_at_most(squared, reach), f8_or(in_cone, f8_at_most(squared, near))));
    }
    held |= f8_signs(any) << i;
  }
  return held;
}
