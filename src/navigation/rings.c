#include "navigation/rings.h"

#include "base/sort.h"

// The finest that a curve is ever divided.
#define LEAST_TURN (360.0 / 2048)

#define BEFORE(a, b) ((a).x < (b).x || ((a).x == (b).x && (a).y < (b).y))
LK_DEFINE_SORT(sort_points, lk_xy, BEFORE)

static bool make_room(lk_ring *ring, lk_xys *list, uint64_t extra) {
  ring->failed = ring->failed || !lk_reserve_more(ring->context, *list, extra);
  if (ring->failed) ring->points.count = ring->spare.count = 0;
  return !ring->failed;
}

static void take_spare(lk_ring *ring) {
  lk_xys old = ring->points;
  ring->points = ring->spare;
  ring->spare = old;
  ring->spare.count = 0;
}

void lk_ring_add(lk_ring *ring, lk_xy point) {
  if (make_room(ring, &ring->points, 1)) lk_push(ring->points, point);
}

static void extend_hull(lk_xys *hull, uint32_t fixed, lk_xy point) {
  while (hull->count > fixed &&
         lk_xy_side(hull->at[hull->count - 2], hull->at[hull->count - 1], point) <= 0)
    hull->count--;
  lk_push(*hull, point);
}

void lk_ring_wrap(lk_ring *ring) {
  uint32_t count = ring->points.count;
  if (count < 2 || !make_room(ring, &ring->spare, 2 * (uint64_t)count)) return;
  const lk_xy *points = ring->points.at;
  sort_points(ring->points.at, count);
  if (lk_xy_same(points[0], points[count - 1])) {
    ring->points.count = 1;
    return;
  }
  for (uint32_t i = 0; i < count; i++) extend_hull(&ring->spare, 1, points[i]);
  for (uint32_t i = count - 1, lower = ring->spare.count; i-- > 0;)
    extend_hull(&ring->spare, lower, points[i]);
  ring->spare.count--;
  take_spare(ring);
}

static lk_xy outward(lk_xy from, lk_xy to) {
  return lk_xy_same(from, to) ? (lk_xy){1, 0} : lk_xy_unit((lk_xy){to.y - from.y, from.x - to.x});
}

// Each corner's arc is replaced by equal tangents to it.
void lk_ring_grow(lk_ring *ring, double distance, double excess) {
  uint32_t count = ring->points.count;
  if (count == 0) return;
  double widest = 2 * lk_degrees_of(distance, sqrt(excess * (2 * distance + excess)));
  widest = lk_clamp(widest, LEAST_TURN, 120);
  const lk_xy *points = ring->points.at;
  lk_xy before = outward(points[count - 1], points[0]);
  for (uint32_t i = 0; i < count; i++) {
    lk_xy after = outward(points[i], points[(i + 1) % count]);
    double turn = fabs(lk_degrees_of(lk_xy_dot(before, after), lk_xy_cross(before, after)));
    if (count == 1) turn = 360;
    uint32_t steps = (uint32_t)(turn / widest) + 1;
    if (!make_room(ring, &ring->spare, steps)) return;
    lk_angle half = lk_angle_of(turn / (2 * steps));
    lk_xy arm = lk_xy_scale(before, distance / half.cos);
    for (uint32_t step = 0; step < steps; step++) {
      arm = lk_xy_turn(arm, half);
      lk_push(ring->spare, lk_xy_add(points[i], arm));
      arm = lk_xy_turn(arm, half);
    }
    before = after;
  }
  take_spare(ring);
}

void lk_ring_clip(lk_ring *ring, lk_xy normal, double limit) {
  uint32_t count = ring->points.count, kept = 0;
  const lk_xy *points = ring->points.at;
  while (kept < count && lk_xy_dot(points[kept], normal) <= limit) kept++;
  if (kept == count || !make_room(ring, &ring->spare, 2 * (uint64_t)count)) return;
  lk_xy last = points[count - 1];
  double last_over = lk_xy_dot(last, normal) - limit;
  for (uint32_t i = 0; i < count; i++) {
    double over = lk_xy_dot(points[i], normal) - limit;
    if ((over > 0) != (last_over > 0))
      lk_push(ring->spare, lk_xy_mix(last, points[i], last_over / (last_over - over)));
    if (over <= 0) lk_push(ring->spare, points[i]);
    last = points[i];
    last_over = over;
  }
  take_spare(ring);
}

void lk_ring_clip_to_box(lk_ring *ring, lk_xy min, lk_xy max) {
  lk_ring_clip(ring, (lk_xy){-1, 0}, -min.x);
  lk_ring_clip(ring, (lk_xy){1, 0}, max.x);
  lk_ring_clip(ring, (lk_xy){0, -1}, -min.y);
  lk_ring_clip(ring, (lk_xy){0, 1}, max.y);
  // A cut of a very long edge can be rounded to outside the box.
  for (lk_xy *p = ring->points.at; ring->points.count && p < ring->points.at + ring->points.count;
       p++)
    *p = (lk_xy){lk_clamp(p->x, min.x, max.x), lk_clamp(p->y, min.y, max.y)};
}

void lk_ring_release(lk_ring *ring) {
  lk_release_array(ring->context, ring->points);
  lk_release_array(ring->context, ring->spare);
}

double lk_ring_area(const lk_xy *points, uint32_t count, lk_xy *centre) {
  double twice = 0;
  lk_xy moment = {0, 0};
  for (uint32_t i = 2; i < count; i++) {
    lk_xy u = lk_xy_sub(points[i - 1], points[0]), v = lk_xy_sub(points[i], points[0]);
    twice += lk_xy_cross(u, v);
    moment = lk_xy_add(moment, lk_xy_scale(lk_xy_add(u, v), lk_xy_cross(u, v)));
  }
  if (centre && count > 0)
    *centre = lk_xy_add(points[0], lk_xy_scale(moment, twice != 0 ? 1 / (3 * twice) : 0));
  return twice / 2;
}

bool lk_ring_holds(const lk_xy *points, uint32_t count, lk_xy point) {
  int winding = 0;
  for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
    bool was_above = points[last].y > point.y, is_above = points[i].y > point.y;
    if (was_above != is_above && (lk_xy_side(points[last], points[i], point) > 0) == is_above)
      winding += is_above ? 1 : -1;
  }
  return winding != 0;
}
