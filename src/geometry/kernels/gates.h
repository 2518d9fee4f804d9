// Kernels over points: poses, nearness, range and cone. Part of all.h.

// The two tests' rounding, as shares of the squared distance.
#define CONE_MARGIN 4e-6f
#define RANGE_MARGIN 2e-6f

// A square this small has lost its precision.
#define TOO_NEAR 1e-30f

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
  size_t count = target.count;
  for (size_t i = begin; i < end; i += LK_WIDE) {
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
  to->count = (uint32_t)count;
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

// Keeps every point that may pass. A point within `near` is at most twice near^2 short of the cone.
LK_LANES uint32_t pick(const lk_points *from, const lk_fan *given, const lk_points *to, bool is_3d,
                       bool has_mask) {
  const lk_points points = *from;
  const lk_fan fan = *given;
  float *xs = to->x + fan.first, *ys = to->y + fan.first, *zs = to->z + fan.first;
  uint32_t *actors = to->actors + fan.first;
  const f8 edge = f8_all(fan.cos * fabsf(fan.cos) - CONE_MARGIN);
  const f8 reach = f8_all(fan.reach * fan.reach * (1 + RANGE_MARGIN) + TOO_NEAR);
  const f8 allowance = f8_all(2.1f * fan.near * fan.near + TOO_NEAR);
  size_t count = 0;
  for (size_t i = 0; i < points.count; i += LK_WIDE) {
    f8 x = f8_load(points.x + i), y = f8_load(points.y + i), z = f8_load(points.z + i);
    f8 actor = f8_load(points.actors + i);
    bearing b = bearing_of(&fan, x, y, z, is_3d);
    f8 maybe = f8_and(f8_at_most(f8_mul_sub(b.squared, edge, b.inward), allowance),
                      f8_at_most(b.squared, reach));
    maybe = f8_and_not(maybe, f8_same_ints(actor, f8_all_ints(fan.filter.looker)));
    if (has_mask) {
      f8 shared = f8_and(f8_load(points.layers + i), f8_all_ints(fan.target_layers));
      maybe = f8_and_not(maybe, f8_same_ints(shared, f8_all(0)));
    }
    uint32_t lanes = f8_signs(maybe);
    f8_packing packing = f8_packing_of(lanes);
    f8_store_packed(xs + count, x, packing);
    f8_store_packed(ys + count, y, packing);
    if (is_3d) f8_store_packed(zs + count, z, packing);
    f8_store_packed(actors + count, actor, packing);
    count += f8_count(lanes);
  }
  f8_store(xs + count, f8_all(fan.eye.x));
  f8_store(ys + count, f8_all(fan.eye.y));
  return (uint32_t)count;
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

LK_KERNEL bool pick_in_cone(const lk_points *points, lk_fan *fan, const lk_points *picks) {
  if (fan->is_3d) {
    fan->count = pick(points, fan, picks, true, true);
    return mark_unsure(fan, picks, true);
  }
  fan->count = fan->target_layers == LURK_ALL_LAYERS ? pick(points, fan, picks, false, false)
                                                     : pick(points, fan, picks, false, true);
  return mark_unsure(fan, picks, false);
}

LK_KERNEL bool has_all(const uint32_t *found, const uint32_t *wanted, uint32_t count) {
  if (count > LK_WIDE) return false;
  f8 wanted_lanes = f8_load(wanted), matched = f8_all(0);
  for (uint32_t i = 0; i < LK_WIDE; i++)
    matched = f8_or(matched, f8_same_ints(wanted_lanes, f8_all_ints(found[i < count ? i : 0])));
  return (~f8_signs(matched) & lanes_in(count)) == 0;
}
