// Kernels over points: poses, nearness, range and cone. Part of all.h.

// The two tests' rounding, as shares of the squared distance.
#define CONE_MARGIN 4e-6f
#define RANGE_MARGIN 2e-6f

// A square this small has lost its precision.
#define TOO_NEAR 1e-30f

// The largest size among eight vectors' parts, which it copies if asked. As an integer, a NaN is
// larger than any number.
LK_LANES f8 largest_part(const float *floats, float *copy) {
  f8 largest = f8_all(0);
  LK_UNROLL
  for (size_t k = 0; k < 3; k++) {
    f8 eight = f8_load(floats + 8 * k);
    if (copy) f8_store(copy + 8 * k, eight);
    largest = k ? f8_max_ints(largest, f8_abs(eight)) : f8_abs(eight);
  }
  return largest;
}

LK_LANES bool test_plain(const lurk_vec3 *vectors, size_t count, int side, lurk_vec3 *copy) {
  f8 largest = f8_all(0), upright = f8_all(0);
  size_t i = 0;
  for (; i + LK_WIDE < count; i += LK_WIDE) {
    const float *floats = (const float *)(vectors + i);
    if (side) {
      // Each float is paired with the one `side` places on, and every third pair is a vector's own.
      f8 pairs[3];
      LK_UNROLL
      for (size_t k = 0; k < 3; k++)
        pairs[k] = f8_or(f8_load(floats + 8 * k), f8_load(floats + 8 * k + side));
      upright = f8_or(upright, f8_same_ints(f8_abs(f8_every_third(pairs)), f8_all(0)));
    }
    largest = f8_max_ints(largest, largest_part(floats, copy ? (float *)(copy + i) : NULL));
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

// The cone's test is that of `bearing` below, times the facing's squared length. The allowance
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

// In each of the four directions a cone reaches as far as its nearer edge, or all the way if that
// direction is inside it.
LK_KERNEL lk_box bound_cones(const lk_fan *fans, uint32_t count) {
  static const float xs[LK_WIDE] = {-1, 0, 1, 0}, ys[LK_WIDE] = {0, -1, 0, 1};
  const f8 x = f8_load(xs), y = f8_load(ys);
  f8 farthest = f8_all(-LK_BEYOND);
  for (const lk_fan *fan = fans; fan < fans + count; fan++) {
    f8 dx = f8_all(fan->direction.x), dy = f8_all(fan->direction.y), cos = f8_all(fan->cos);
    f8 along = f8_mul_add(dx, x, f8_mul(dy, y)), across = f8_abs(f8_mul_sub(dx, y, f8_mul(dy, x)));
    f8 edge = f8_mul_add(along, cos, f8_mul(across, f8_all(fan->sin)));
    f8 share = f8_add(f8_max(edge, f8_and(f8_at_most(cos, along), f8_all(1))), f8_all(1e-5f));
    f8 reach = f8_max(f8_mul(share, f8_all(fan->reach)), f8_all(fan->near));
    f8 eye = f8_mul_add(f8_all(fan->eye.x), x, f8_mul(f8_all(fan->eye.y), y));
    farthest = f8_max(farthest, f8_add(eye, reach));
  }
  float sides[LK_WIDE];
  f8_store(sides, farthest);
  return lk_box_grown((lk_box){{-sides[0], -sides[1], 0}, {sides[2], sides[3], 0}}, TOO_NEAR);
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

LK_LANES bearing bearing_of(const lk_fan *fan, f8 x, f8 y, f8 z, bool is_3d) {
  f8 dx = f8_sub(x, f8_all(fan->eye.x)), dy = f8_sub(y, f8_all(fan->eye.y));
  if (is_3d) dy = f8_mul(dy, f8_all(fan->counts_y));
  f8 squared = f8_mul_add(dx, dx, f8_mul(dy, dy));
  f8 along = f8_mul_add(dx, f8_all(fan->direction.x), f8_mul(dy, f8_all(fan->direction.y)));
  if (is_3d) {
    f8 dz = f8_mul(f8_sub(z, f8_all(fan->eye.z)), f8_all(fan->counts_z));
    squared = f8_mul_add(dz, dz, squared);
    along = f8_mul_add(dz, f8_all(fan->direction.z), along);
  }
  return (bearing){squared, f8_mul(along, f8_abs(along))};
}

// In 3D, a point within `near` is at most twice near^2 short of the cone.
LK_LANES void test_cone_3d(const lk_points *points, size_t first, size_t eights, const lk_fan *fan,
                           uint32_t *lanes) {
  const f8 edge = f8_all(fan->cos * fabsf(fan->cos) - CONE_MARGIN);
  const f8 reach = f8_all(fan->reach * fan->reach * (1 + RANGE_MARGIN) + TOO_NEAR);
  const f8 allowance = f8_all(2.1f * fan->near * fan->near + TOO_NEAR);
  for (size_t k = 0, i = first; k < eights; k++, i += LK_WIDE) {
    bearing b = bearing_of(fan, f8_load(points->x + i), f8_load(points->y + i),
                           f8_load(points->z + i), true);
    lanes[k] = f8_signs(f8_and(f8_at_most(f8_mul_sub(b.squared, edge, b.inward), allowance),
                               f8_at_most(b.squared, reach)));
  }
}

// In 2D a cone is what lies inside both of its edges, or either if it is wide, and moving them out
// by `near` takes in the rest. Each test is a number that is negative inside.
LK_LANES void test_cone_2d(const lk_points *points, size_t first, size_t eights, const lk_fan *fan,
                           uint32_t *lanes) {
  const f8 one_x = f8_all(fan->edges[0][0]), one_y = f8_all(fan->edges[0][1]);
  const f8 other_x = f8_all(fan->edges[1][0]), other_y = f8_all(fan->edges[1][1]);
  const f8 allowance = f8_all(fan->near + fan->reach * CONE_MARGIN + TOO_NEAR);
  const f8 reach = f8_all(fan->reach * fan->reach * (1 + RANGE_MARGIN) + TOO_NEAR);
  for (size_t k = 0, i = first; k < eights; k++, i += LK_WIDE) {
    f8 dx = f8_sub(f8_all(fan->eye.x), f8_load(points->x + i));
    f8 dy = f8_sub(f8_all(fan->eye.y), f8_load(points->y + i));
    f8 one = f8_mul_add(dx, one_x, f8_mul_sub(dy, one_y, allowance));
    f8 other = f8_mul_add(dx, other_x, f8_mul_sub(dy, other_y, allowance));
    f8 in_cone = fan->cos < 0 ? f8_or(one, other) : f8_and(one, other);
    lanes[k] = f8_signs(f8_and(in_cone, f8_mul_add(dx, dx, f8_mul_sub(dy, dy, reach))));
  }
}

// Keeps every point that may pass.
LK_LANES uint32_t pick(const lk_points *points, const lk_fan *given, const lk_points *to,
                       bool is_3d, bool has_mask) {
  const lk_fan fan = *given;
  size_t count = fan.first;
  for (size_t i = 0; i < points->count;) {
    uint32_t passed[STRETCH];
    size_t eights = LK_MIN((points->count - i + LK_WIDE - 1) / LK_WIDE, STRETCH);
    if (is_3d)
      test_cone_3d(points, i, eights, &fan, passed);
    else
      test_cone_2d(points, i, eights, &fan, passed);
    for (size_t k = 0; k < eights; k++, i += LK_WIDE) {
      f8 actors = f8_load(points->actors + i);
      f8 unwanted = f8_same_ints(actors, f8_all_ints(fan.filter.looker));
      if (has_mask) {
        f8 shared = f8_and(f8_load(points->layers + i), f8_all_ints(fan.target_layers));
        unwanted = f8_or(unwanted, f8_same_ints(shared, f8_all(0)));
      }
      uint32_t lanes = passed[k] & ~f8_signs(unwanted);
      f8_packing packing = f8_packing_of(lanes);
      f8_store_packed(to->x + count, f8_load(points->x + i), packing);
      f8_store_packed(to->y + count, f8_load(points->y + i), packing);
      if (is_3d) f8_store_packed(to->z + count, f8_load(points->z + i), packing);
      f8_store_packed(to->actors + count, actors, packing);
      count += f8_count(lanes);
    }
  }
  f8_store(to->x + count, f8_all(fan.eye.x));
  f8_store(to->y + count, f8_all(fan.eye.y));
  return (uint32_t)count - fan.first;
}

// Marks the picks that do not surely pass, and measures the bounds.
LK_LANES bool mark_unsure(lk_fan *given, const lk_points *picks, bool is_3d) {
  const lk_fan fan = *given;
  const float *xs = picks->x + fan.first, *ys = picks->y + fan.first, *zs = picks->z + fan.first;
  uint32_t *actors = picks->actors + fan.first, doubts = 0;
  // A full circle has no edge to be near.
  const f8 edge = f8_all(fan.sin == 0 ? -2 : fan.cos * fabsf(fan.cos) + CONE_MARGIN);
  const f8 range = f8_all(fan.range * fan.range * (1 - RANGE_MARGIN));
  const f8 near = f8_all(fan.near * fan.near * (1 + RANGE_MARGIN) + TOO_NEAR);
  f8 left = f8_all(fan.eye.x), right = left, top = f8_all(fan.eye.y), bottom = top;
  size_t i = 0;
  do {
    f8 x = f8_load(xs + i), y = f8_load(ys + i);
    bearing b = bearing_of(&fan, x, y, f8_load(zs + i), is_3d);
    f8 doubt = f8_or(f8_or(f8_at_most(b.squared, near), f8_less(range, b.squared)),
                     f8_at_most(b.inward, f8_mul(b.squared, edge)));
    f8_store(actors + i, f8_or(f8_load(actors + i), f8_sign(doubt)));
    doubts |= f8_signs(doubt) & lanes_in(fan.count - i);
    left = f8_min(left, x);
    right = f8_max(right, x);
    top = f8_min(top, y);
    bottom = f8_max(bottom, y);
  } while ((i += LK_WIDE) < fan.count);
  f8_store_extremes(given->bounds, left, top, right, bottom);
  return doubts != 0;
}

LK_LANES uint32_t pick_for_each(const lk_points *points, lk_fan *fans, uint32_t count,
                                lk_points *to, bool is_3d) {
  const lk_points from = *points;
  lk_points picks = *to;
  uint32_t done = 0;
  for (; done < count && lk_has_room_to_pick(&from, &picks); done++) {
    lk_fan *fan = &fans[done];
    fan->first = picks.count;
    fan->count = is_3d || fan->target_layers != LURK_ALL_LAYERS
                     ? pick(&from, fan, &picks, is_3d, true)
                     : pick(&from, fan, &picks, false, false);
    picks.count += fan->count + LK_WIDE;
  }
  for (uint32_t i = 0; i < done; i++)
    fans[i].unsure = fans[i].count > 0 && mark_unsure(&fans[i], &picks, is_3d);
  to->count = picks.count;
  return done;
}

LK_KERNEL uint32_t pick_in_cones(const lk_points *points, lk_fan *fans, uint32_t count,
                                 lk_points *picks) {
  return fans->is_3d ? pick_for_each(points, fans, count, picks, true)
                     : pick_for_each(points, fans, count, picks, false);
}

LK_KERNEL bool has_all(const uint32_t *found, const uint32_t *wanted, uint32_t count) {
  // Every pair is compared, so a long list is better sorted.
  if (count > 6 * LK_WIDE) return false;
  uint32_t missing = 0;
  for (size_t i = 0; i < count; i += LK_WIDE) {
    f8 eight = f8_load(wanted + i), matched = f8_all(0);
    for (size_t k = 0; k < count; k += LK_WIDE) {
      LK_UNROLL
      for (size_t lane = 0; lane < LK_WIDE; lane++)
        matched = f8_or(matched, f8_same_ints(eight, f8_all_ints(found[k + lane])));
    }
    missing |= ~f8_signs(matched) & lanes_in(count - i);
  }
  return missing == 0;
}
