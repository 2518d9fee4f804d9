#include "graze.h"

#include <math.h>

typedef struct vec {
  double x, y, z;
} vec;

// What is left of a line, as fractions of it.
typedef struct span {
  double low, high;
} span;

static vec between(lurk_vec3 from, lurk_vec3 to) {
  return (vec){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static vec cross(vec a, vec b) {
  return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Keeps the part of a line that is at or below zero, given the heights of its two ends. Returns
// whether any is left.
static bool clip(span *left, double from, double to) {
  if (from > 0 && to > 0) return false;
  if (from > 0) left->low = fmax(left->low, from / (from - to));
  if (to > 0) left->high = fmin(left->high, from / (from - to));
  return left->low <= left->high;
}

static bool clip_to_slab(span *left, double from, double to, double half_width) {
  return clip(left, from - half_width, to - half_width) &&
         clip(left, -from - half_width, -to - half_width);
}

static bool hits_any_box(const box *boxes, uint32_t count, lurk_line line, double growth) {
  for (uint32_t i = 0; i < count; i++) {
    double from[2], to[2];
    to_box_frame(&boxes[i], line.from.x, line.from.y, from);
    to_box_frame(&boxes[i], line.to.x, line.to.y, to);
    span left = {0, 1};
    if (clip_to_slab(&left, from[0], to[0], boxes[i].half_width + growth) &&
        clip_to_slab(&left, from[1], to[1], boxes[i].half_depth + growth))
      return true;
  }
  return false;
}

// With every gate widened by `slack`, and every solid shrunk by it.
static bool sees(const crowd *people, pair who, double slack) {
  const traits *own = &people->traits[who.observer];
  const level *map = &people->map;
  lurk_line line = {people->positions[who.observer], people->positions[who.target]};
  vec way = between(line.from, line.to);
  vec facing = between(lurk_xy(0, 0), people->facings[who.observer]);
  double distance = sqrt(dot(way, way));
  double angle = atan2(fabs(cross(facing, way).z), dot(facing, way));
  double beyond_cone = (angle - own->fov / 2 * RADIANS_PER_DEGREE) * distance;
  return who.observer != who.target && (people->traits[who.target].layers & own->target_layers) &&
         distance <= own->range + slack && (own->fov >= 360 || beyond_cone <= slack) &&
         !hits_any_box(map->walls, map->wall_count, line, -slack) &&
         (own->sees_through_crates || !hits_any_box(map->crates, map->crate_count, line, -slack));
}

bool sight_grazes(const crowd *people, pair who) {
  return sees(people, who, GRAZE) && !sees(people, who, -GRAZE);
}

// How far a point lies above a plane, whose normal may have any length.
static double height(lurk_vec3 point, lurk_vec3 on_plane, vec normal) {
  return dot(between(on_plane, point), normal) / sqrt(dot(normal, normal));
}

// The triangle is grown by `growth` on every side. If that is negative, the line must pass through
// the shrunk triangle with both ends that far from its plane.
static bool hits_triangle(const lurk_vec3 corners[3], lurk_line line, double growth) {
  vec normal = cross(between(corners[0], corners[1]), between(corners[0], corners[2]));
  if (dot(normal, normal) == 0) return false;
  double from = height(line.from, corners[0], normal), to = height(line.to, corners[0], normal);
  span left = {0, 1};
  if (growth < 0 && (fmax(from, to) < -growth || fmin(from, to) > growth)) return false;
  if (growth < 0)
    left.low = left.high = from / (from - to);
  else if (!clip_to_slab(&left, from, to, growth))
    return false;
  for (int i = 0; i < 3; i++) {
    vec outwards = cross(between(corners[i], corners[(i + 1) % 3]), normal);
    if (!clip(&left, height(line.from, corners[i], outwards) - growth,
              height(line.to, corners[i], outwards) - growth))
      return false;
  }
  return true;
}

static bool hits_mesh(const mesh *surface, lurk_line line, double growth) {
  for (uint32_t i = 0; i < surface->triangle_count; i++) {
    lurk_vec3 corners[3];
    get_triangle(surface, i, corners);
    if (hits_triangle(corners, line, growth)) return true;
  }
  return false;
}

bool line_grazes(const mesh *surface, lurk_line line) {
  return hits_mesh(surface, line, GRAZE) && !hits_mesh(surface, line, -GRAZE);
}
