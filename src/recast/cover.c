// Recast's triangles sometimes overlap, leave holes or stand on edge, and then new ones are made.
// In a thin patch they may also span a whole hill, which flipping them to Delaunay's form cures.
#include "cover.h"

#include <math.h>

// In voxels. A point this near a line is on it: rounding moves it less, and a corner of a voxel
// that is off a line through two others in its tile is further.
#define ON_LINE 1e-3

// 1 if the point is on the inner side of the edge, -1 if on the outer, and 0 if on its line.
static int side_of(lurk_vec3 from, lurk_vec3 to, lurk_vec3 point) {
  double turn = lkr_turn(from, to, point), x = (double)to.x - from.x, z = (double)to.z - from.z;
  if (turn * turn <= ON_LINE * ON_LINE * (x * x + z * z)) return 0;
  return turn > 0 ? 1 : -1;
}

static lurk_vec3 corner(const lurk_vec3 *points, lkr_face face, int index) {
  return points[face.corners[index % 3]];
}

static bool has_area(const lurk_vec3 *points, lkr_face face) {
  for (int k = 0; k < 3; k++)
    if (side_of(corner(points, face, k), corner(points, face, k + 1), corner(points, face, k + 2)) <
        1)
      return false;
  return true;
}

// Takes the patch's own triangles, and says whether they are sound.
static bool adopt(lkr_patch patch, lkr_cover *cover) {
  const lurk_vec3 *points = patch.points;
  double uncovered = 0;
  for (uint32_t i = 2; i < patch.corner_count; i++)
    uncovered += lkr_turn(points[0], points[i - 1], points[i]);
  for (cover->count = 0; cover->count < patch.triangle_count; cover->count++) {
    const uint8_t *given = &patch.triangles[4 * cover->count];
    lkr_face face = cover->faces[cover->count] = (lkr_face){{given[0], given[1], given[2]}};
    if (!has_area(points, face)) return false;
    uncovered -= lkr_turn(points[given[0]], points[given[1]], points[given[2]]);
  }
  return fabs(uncovered) < 0.1;
}

static void add(const lurk_vec3 *points, lkr_cover *cover, uint32_t a, uint32_t b, uint32_t c) {
  lkr_face face = {{(uint8_t)a, (uint8_t)b, (uint8_t)c}};
  if (cover->count < LKR_MOST_FACES && has_area(points, face)) cover->faces[cover->count++] = face;
}

// Splits each triangle that the point is in or on. One that has it as a corner comes back whole.
static void insert(const lurk_vec3 *points, lkr_cover *cover, uint32_t point) {
  for (uint32_t i = cover->count; i-- > 0;) {
    lkr_face face = cover->faces[i];
    bool inside = true;
    for (int k = 0; k < 3; k++)
      inside &= side_of(corner(points, face, k), corner(points, face, k + 1), points[point]) >= 0;
    if (!inside) continue;
    cover->faces[i] = cover->faces[--cover->count];
    for (int k = 0; k < 3; k++)
      add(points, cover, face.corners[k], face.corners[(k + 1) % 3], point);
  }
}

// Whether the point is inside the face's circle, by more than rounding could account for.
static bool is_in_circle(const lurk_vec3 *points, lkr_face face, lurk_vec3 point) {
  double sum = 0, size = 0;
  for (int k = 0; k < 3; k++) {
    double x = (double)corner(points, face, k).x - point.x;
    double z = (double)corner(points, face, k).z - point.z;
    double term =
        (x * x + z * z) * lkr_turn(point, corner(points, face, k + 1), corner(points, face, k + 2));
    sum += term;
    size += fabs(term);
  }
  return sum > 1e-9 * size;
}

// If the two share an edge, and the other diagonal makes plumper triangles, takes that instead.
static bool flip(const lurk_vec3 *points, lkr_face *one, lkr_face *other) {
  for (int i = 0; i < 3; i++) {
    uint8_t from = one->corners[i], to = one->corners[(i + 1) % 3];
    for (int k = 0; k < 3; k++) {
      if (other->corners[k] != to || other->corners[(k + 1) % 3] != from) continue;
      uint8_t here = one->corners[(i + 2) % 3], there = other->corners[(k + 2) % 3];
      lkr_face first = {{here, from, there}}, second = {{there, to, here}};
      if (!is_in_circle(points, *one, points[there]) || !has_area(points, first) ||
          !has_area(points, second))
        return false;
      *one = first;
      *other = second;
      return true;
    }
  }
  return false;
}

void lkr_cover_patch(lkr_patch patch, lkr_cover *cover) {
  if (!adopt(patch, cover)) {
    cover->count = 0;
    for (uint32_t i = 2; i < patch.corner_count; i++) add(patch.points, cover, 0, i - 1, i);
    for (uint32_t i = 0; i < patch.point_count; i++) insert(patch.points, cover, i);
  }
  // An edge that has been flipped away never comes back, so this ends.
  for (bool flipped = true; flipped;) {
    flipped = false;
    for (uint32_t i = 0; i < cover->count; i++)
      for (uint32_t k = 0; k < i; k++)
        flipped |= flip(patch.points, &cover->faces[i], &cover->faces[k]);
  }
}
