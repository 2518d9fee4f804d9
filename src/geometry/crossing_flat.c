// Lines against edges, polygons and triangles, decided by exact orientation tests alone.
#include "geometry/crossing.h"

#include "geometry/exact.h"

static bool edge_is_met(lurk_vec3 p, lurk_vec3 q, lurk_vec3 a, lurk_vec3 b) {
  int side_a = lk_orient_2d(p, q, a), side_b = lk_orient_2d(p, q, b);
  if (side_a != side_b) return lk_orient_2d(a, b, p) * lk_orient_2d(a, b, q) < 0;
  if (side_a != 0) return false;
  // All four points are in line, so compare them along an axis that the line is not square to.
  int axis = p.x != q.x ? 0 : 1;
  float from = lk_part(p, axis), to = lk_part(q, axis), s = lk_part(a, axis), t = lk_part(b, axis);
  return LK_MAX(s, t) > LK_MIN(from, to) && LK_MIN(s, t) < LK_MAX(from, to);
}

// Where a line meets an edge that it is known to meet, in 2D or 3D.
static void keep_edge(lurk_line line, lurk_vec3 a, lurk_vec3 b, lk_crossing *first) {
  lk_vec along = lk_between(line.from, line.to), edge = lk_between(a, b);
  // The ends lie on either side of the edge in any view that does not show all four in line.
  for (int axis = 2; axis >= 0; axis--) {
    lurk_vec3 from = lk_project(a, axis), to = lk_project(b, axis);
    double start = lk_area(from, to, lk_project(line.from, axis));
    if (start == 0) continue;
    double end = lk_area(from, to, lk_project(line.to, axis));
    // In 3D an edge by itself has no side to face.
    lk_vec normal = lk_scale((lk_vec){-edge.y, edge.x, 0}, lk_sign(start));
    lk_keep_first(first, start / (start - end), edge.z == 0 && along.z == 0 ? normal : (lk_vec){0});
    return;
  }
  double to_a = lk_dot(lk_between(line.from, a), along);
  double to_b = lk_dot(lk_between(line.from, b), along);
  lk_keep_first(first, LK_MIN(to_a, to_b) / lk_dot(along, along), (lk_vec){0});
}

bool lk_meets_edge(lurk_line line, lurk_vec3 a, lurk_vec3 b, lk_crossing *first) {
  if (!edge_is_met(line.from, line.to, a, b)) return false;
  if (first) keep_edge(line, a, b, first);
  return true;
}

// Positive if the polygon runs to the left round its inside.
static int turn_of(const lurk_vec3 *points, uint32_t count) {
  double area = 0;
  for (uint32_t i = 2; i < count; i++) area += lk_area(points[0], points[i - 1], points[i]);
  return lk_sign(area);
}

bool lk_meets_side(lurk_line line, const lurk_vec3 *points, uint32_t count, uint32_t index,
                   lk_crossing *first) {
  lurk_vec3 a = points[index], b = points[index + 1 < count ? index + 1 : 0];
  lk_crossing side = {.fraction = 2};
  if (!lk_meets_edge(line, a, b, first ? &side : NULL)) return false;
  if (!first) return true;
  // A line that grazes a corner also meets the side that faces away, whose normal would mislead.
  bool at_corner = !lk_orient_2d(line.from, line.to, a) || !lk_orient_2d(line.from, line.to, b);
  if (at_corner && lk_orient_2d(a, b, line.from) == turn_of(points, count))
    side.normal = (lk_vec){0};
  lk_keep_first(first, side.fraction, side.normal);
  return true;
}

// The winding number is taken at a point an infinitely small way along the line, so the line's own
// start may lie on the outline.
bool lk_starts_in_polygon(lurk_line line, const lurk_vec3 *points, uint32_t count) {
  lurk_vec3 p = line.from, q = line.to, a = points[count - 1];
  bool descends = q.y < p.y;
  bool a_above = a.y > p.y || (a.y == p.y && descends);
  int winding = 0;
  for (uint32_t i = 0; i < count; i++) {
    lurk_vec3 b = points[i];
    bool b_above = b.y > p.y || (b.y == p.y && descends);
    if (a_above != b_above) {
      int side = lk_orient_2d(a, b, p);
      if (side == 0) side = lk_orient_2d(a, b, q);
      if (side == (b_above ? 1 : -1)) winding += side;
    }
    a = b;
    a_above = b_above;
  }
  return winding != 0;
}

bool lk_is_off_polygon(lurk_vec3 point, const lurk_vec3 *points, uint32_t count) {
  lurk_vec3 a = points[count - 1];
  for (uint32_t i = 0; i < count; a = points[i++]) {
    lurk_vec3 b = points[i];
    if (point.y < LK_MIN(a.y, b.y) || point.y > LK_MAX(a.y, b.y)) continue;
    if (point.x < LK_MIN(a.x, b.x) || point.x > LK_MAX(a.x, b.x)) continue;
    if (lk_orient_2d(a, b, point) == 0) return false;
  }
  return !lk_starts_in_polygon((lurk_line){point, point}, points, count);
}

bool lk_meets_polygon(lurk_line line, const lurk_vec3 *points, uint32_t count, lk_crossing *first) {
  if (lk_starts_in_polygon(line, points, count)) {
    lk_keep_first(first, 0, (lk_vec){0});
    return true;
  }
  bool met = false;
  for (uint32_t i = 0; i < count && (first || !met); i++)
    met |= lk_meets_side(line, points, count, i, first);
  return met;
}

// Coplanar segments meet exactly when their shadows meet along every axis. An axis along which the
// line has no length is skipped, since one of the other two then keeps the plane whole.
static bool meets_edge_3d(lurk_line line, lurk_vec3 a, lurk_vec3 b, lk_crossing *first) {
  if (lk_orient_3d(line.from, line.to, a, b) != 0) return false;
  for (int axis = 0; axis < 3; axis++) {
    lurk_vec3 p = lk_project(line.from, axis), q = lk_project(line.to, axis);
    if (!lk_same(p, q) && !edge_is_met(p, q, lk_project(a, axis), lk_project(b, axis)))
      return false;
  }
  if (first) keep_edge(line, a, b, first);
  return true;
}

// For a line in the triangle's plane, or a triangle with no area.
static bool meets_edge_on(lurk_line line, const lurk_vec3 corners[3], lk_crossing *first) {
  int axis = lk_facing_axis(corners[0], corners[1], corners[2]);
  if (axis >= 0) {
    lurk_line flat_line = {lk_project(line.from, axis), lk_project(line.to, axis)};
    lurk_vec3 flat[3];
    for (int i = 0; i < 3; i++) flat[i] = lk_project(corners[i], axis);
    lk_crossing flat_first = {.fraction = 2};
    if (!lk_meets_polygon(flat_line, flat, 3, first ? &flat_first : NULL)) return false;
    lk_keep_first(first, flat_first.fraction, (lk_vec){0});
    return true;
  }
  bool met = false;
  for (int i = 0; i < 3; i++) met |= meets_edge_3d(line, corners[i], corners[(i + 1) % 3], first);
  return met;
}

static void keep_triangle(lurk_line line, const lurk_vec3 corners[3], lk_crossing *first) {
  lurk_vec3 a = corners[0], b = corners[1], c = corners[2];
  double start = lk_volume(a, b, c, line.from), end = lk_volume(a, b, c, line.to);
  lk_vec normal = lk_cross(lk_between(a, b), lk_between(a, c));
  lk_keep_first(first, start / (start - end), lk_scale(normal, lk_sign(start)));
}

bool lk_meets_triangle(lurk_line line, const lurk_vec3 corners[3], lk_crossing *first) {
  lurk_vec3 a = corners[0], b = corners[1], c = corners[2], p = line.from, q = line.to;
  int side_p = lk_orient_3d(a, b, c, p), side_q = lk_orient_3d(a, b, c, q);
  if (side_p == 0 && side_q == 0) return meets_edge_on(line, corners, first);
  if (side_p * side_q >= 0) return false;
  // The line pierces the plane. It is inside if it passes no edge on the wrong side.
  if (lk_orient_3d(p, q, a, b) == side_p || lk_orient_3d(p, q, b, c) == side_p ||
      lk_orient_3d(p, q, c, a) == side_p)
    return false;
  if (first) keep_triangle(line, corners, first);
  return true;
}
