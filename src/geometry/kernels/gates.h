// Kernels over points: poses, nearness, range and cone. Part of all.h.

// The cone test's rounding, as a share of the squared distance.
#define CONE_MARGIN 4e-6f

LK_KERNEL bool are_plain(const lurk_vec3 *vectors, uint32_t count, int side) {
  const f8 limit = f8_all(LURK_MAX_COORDINATE), zero = f8_all(0);
  f8 sound = f8_all_ints(UINT32_MAX);
  uint32_t i = 0;
  if (side == 0) {
    for (; i + LK_WIDE <= count; i += LK_WIDE) {
      const float *floats = (const float *)(vectors + i);
      f8 first = f8_at_most(f8_abs(f8_load(floats)), limit);
      f8 second = f8_at_most(f8_abs(f8_load(floats + 8)), limit);
      f8 third = f8_at_most(f8_abs(f8_load(floats + 16)), limit);
      sound = f8_and(sound, f8_and(f8_and(first, second), third));
    }
  }
  for (; i + LK_WIDE <= count; i += LK_WIDE) {
    f8 parts[3];
    f8_load_vectors(vectors + i, parts);
    f8 level = f8_add(f8_abs(parts[0]), f8_abs(side == 1 ? parts[1] : parts[2]));
    f8 whole = f8_add(level, f8_abs(side == 1 ? parts[2] : parts[1]));
    sound = f8_and(sound, f8_and(f8_less(zero, level), f8_at_most(whole, limit)));
  }
  for (; i < count; i++)
    if (!lk_in_bounds(vectors[i]) || (side && vectors[i].x == 0 && lk_part(vectors[i], side) == 0))
      return false;
  return f8_signs(sound) == ALL_LANES;
}

LK_KERNEL void find_near(const lurk_vec3 *positions, const float *reaches_squared, uint32_t count,
                         const lk_points *points, int side, uint8_t *near) {
  const float *xs = points->x, *sides = side == 1 ? points->y : points->z;
  uint32_t point_count = points->count;
  for (uint32_t i = 0; i < count; i += LK_WIDE) {
    f8 parts[3], least = f8_all(FLT_MAX);
    f8_load_vectors(positions + i, parts);
    f8 x = parts[0], y = side == 1 ? parts[1] : parts[2];
    for (uint32_t k = 0; k < point_count; k++) {
      f8 dx = f8_sub(x, f8_all(xs[k])), dy = f8_sub(y, f8_all(sides[k]));
      least = f8_min(least, f8_mul_add(dx, dx, f8_mul(dy, dy)));
    }
    near[i / LK_WIDE] = (uint8_t)f8_signs(f8_at_most(least, f8_load(reaches_squared + i)));
  }
}

LK_LANES f8 is_between(f8 v, float low, float high) {
  return f8_and(f8_at_most(f8_all(low), v), f8_at_most(v, f8_all(high)));
}

LK_KERNEL void select_points(const lk_points *from, uint32_t begin, uint32_t end, const lk_box *box,
                             lk_points *to) {
  const lk_points source = *from, target = *to;
  const lk_box within = *box;
  uint32_t count = target.count;
  for (uint32_t i = begin; i < end; i += LK_WIDE) {
    f8 x = f8_load(source.x + i), y = f8_load(source.y + i), z = f8_load(source.z + i);
    f8 inside = f8_and(f8_and(is_between(x, within.min[0], within.max[0]),
                              is_between(y, within.min[1], within.max[1])),
                       is_between(z, within.min[2], within.max[2]));
    uint32_t lanes = f8_signs(inside) & lanes_in(end - i);
    f8_packing packing = f8_packing_of(lanes);
    f8_store_packed(target.x + count, x, packing);
    f8_store_packed(target.y + count, y, packing);
    f8_store_packed(target.z + count, z, packing);
    f8_store_packed(target.layers + count, f8_load(source.layers + i), packing);
    f8_store_packed(target.actors + count, f8_load(source.actors + i), packing);
    count += f8_count(lanes);
  }
  to->count = count;
}

// With `along` the distance along the cone's axis, a point is inside when along * |along| is at
// least edge * distance^2. That holds for cones wider than a half turn too, and needs no root.
LK_LANES uint32_t pick(const lk_points *from, const lk_cone *given, uint32_t *picks, bool *unsure,
                       bool has_z) {
  static const uint32_t counting[LK_WIDE] = {0, 1, 2, 3, 4, 5, 6, 7};
  const lk_points points = *from;
  const lk_cone cone = *given;
  f8 indices = f8_load(counting);
  uint32_t count = 0, doubts = 0;
  for (uint32_t i = 0; i < points.count; i += LK_WIDE) {
    f8 dx = f8_sub(f8_load(points.x + i), f8_all(cone.eye.x));
    f8 dy = f8_sub(f8_load(points.y + i), f8_all(cone.eye.y));
    if (has_z) dy = f8_mul(dy, f8_all(cone.weights.y));
    f8 squared = f8_mul_add(dx, dx, f8_mul(dy, dy));
    f8 along = f8_mul_add(dx, f8_all(cone.direction.x), f8_mul(dy, f8_all(cone.direction.y)));
    if (has_z) {
      f8 dz = f8_sub(f8_load(points.z + i), f8_all(cone.eye.z));
      squared = f8_mul_add(dz, dz, squared);
      along = f8_mul_add(dz, f8_all(cone.direction.z), along);
    }
    f8 inward = f8_mul(along, f8_abs(along));
    f8 near = f8_at_most(squared, f8_all(cone.near_squared));
    f8 maybe =
        f8_and(f8_or(near, f8_at_most(f8_mul(squared, f8_all(cone.edge - CONE_MARGIN)), inward)),
               f8_at_most(squared, f8_all(cone.reach_squared)));
    f8 doubt = f8_or(f8_or(near, f8_less(f8_all(cone.sure_squared), squared)),
                     f8_at_most(inward, f8_mul(squared, f8_all(cone.edge + CONE_MARGIN))));
    f8 unwanted =
        f8_or(f8_same_ints(f8_and(f8_load(points.layers + i), f8_all_ints(cone.layers)), f8_all(0)),
              f8_same_ints(f8_load(points.actors + i), f8_all_ints(cone.skipped_actor)));

    uint32_t lanes = f8_signs(f8_and_not(maybe, unwanted)) & lanes_in(points.count - i);
    f8_store_packed(picks + count, f8_or(indices, f8_sign(doubt)), f8_packing_of(lanes));
    count += f8_count(lanes);
    doubts |= lanes & f8_signs(doubt);
    indices = f8_add_ints(indices, f8_all_ints(LK_WIDE));
  }
  *unsure = doubts != 0;
  return count;
}

LK_KERNEL uint32_t pick_in_cone(const lk_points *points, const lk_cone *cone, uint32_t *picks,
                                bool *unsure) {
  return cone->weights.z != 0 ? pick(points, cone, picks, unsure, true)
                              : pick(points, cone, picks, unsure, false);
}
