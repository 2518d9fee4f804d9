// Exact convex hulls, grown a point at a time.
//
// Rounding bends a turned box's faces, and can flatten a thin one. So the hull is wrapped afresh
// round the rounded points whenever they move, and may come out flat, a segment or a point.
#include "geometry/exact.h"
#include "geometry/mesh.h"

#include <string.h>

bool lk_hull_reserve(lk_context *context, lk_mesh *mesh, uint32_t count) {
  // A hull of n points has under 2n faces, and adding a point makes under n more before any go.
  uint32_t points = count + 1, blocks = 2 * points / LK_WIDE + 1;
  mesh->triangles = lk_allocate(context, 3 * (size_t)points, sizeof *mesh->triangles);
  mesh->blocks = lk_allocate(context, blocks, sizeof *mesh->blocks);
  return mesh->triangles && mesh->blocks && lk_reserve(context, mesh->starts, blocks + 1);
}

static int side_of(lk_triangle face, const lurk_vec3 *points, lurk_vec3 point) {
  return lk_orient_3d(points[face.corners[0]], points[face.corners[1]], points[face.corners[2]],
                      point);
}

static bool has_edge(const lk_triangle *faces, uint32_t count, uint32_t from, uint32_t to) {
  for (uint32_t i = 0; i < count; i++)
    for (int k = 0; k < 3; k++)
      if (faces[i].corners[k] == from && faces[i].corners[(k + 1) % 3] == to) return true;
  return false;
}

// Replaces the faces that the point lies beyond with a cone from their rim to the point.
static void add_point(lk_mesh *mesh, const lurk_vec3 *points, uint32_t point) {
  lk_triangle *faces = mesh->triangles;
  uint32_t count = mesh->triangle_count, kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    lk_triangle face = faces[i];
    if (side_of(face, points, points[point]) > 0) continue;
    faces[i] = faces[kept];
    faces[kept++] = face;
  }
  uint32_t added = 0;
  for (uint32_t i = kept; i < count; i++) {
    for (int k = 0; k < 3; k++) {
      uint32_t from = faces[i].corners[k], to = faces[i].corners[(k + 1) % 3];
      if (!has_edge(faces + kept, count - kept, to, from))
        faces[count + added++] = (lk_triangle){{from, to, point}};
    }
  }
  memmove(faces + kept, faces + count, added * sizeof *faces);
  mesh->triangle_count = kept + added;
}

static bool precedes(lurk_vec3 a, lurk_vec3 b) {
  if (a.x != b.x) return a.x < b.x;
  return a.y != b.y ? a.y < b.y : a.z < b.z;
}

// Two points that are the hull's ends if it is a segment, and a third off their line if any is.
static lk_triangle find_base(const lurk_vec3 *points, uint32_t count, int *axis) {
  uint32_t least = 0, most = 0;
  for (uint32_t i = 1; i < count; i++) {
    if (precedes(points[i], points[least])) least = i;
    if (precedes(points[most], points[i])) most = i;
  }
  for (uint32_t i = 0; i < count; i++) {
    *axis = lk_facing_axis(points[least], points[most], points[i]);
    if (*axis >= 0) return (lk_triangle){{least, most, i}};
  }
  return (lk_triangle){{least, most, most}};
}

// A point off the base's plane. For a flat set it is made up, in the spare place.
static uint32_t find_apex(lurk_vec3 *points, uint32_t count, lk_triangle base, int axis) {
  for (uint32_t i = 0; i < count; i++)
    if (side_of(base, points, points[i]) != 0) return i;
  lurk_vec3 corner = points[base.corners[0]];
  float parts[3] = {corner.x, corner.y, corner.z};
  parts[axis] = fabsf(parts[axis]) < 1 ? 2 : 0;
  points[count] = lurk_xyz(parts[0], parts[1], parts[2]);
  return count;
}

static void drop_faces_at(lk_mesh *mesh, uint32_t point) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < mesh->triangle_count; i++) {
    const uint32_t *corners = mesh->triangles[i].corners;
    if (corners[0] != point && corners[1] != point && corners[2] != point)
      mesh->triangles[kept++] = mesh->triangles[i];
  }
  mesh->triangle_count = kept;
}

void lk_hull_wrap(lk_mesh *mesh, lurk_vec3 *points, uint32_t count) {
  int axis = -1;
  lk_triangle base = find_base(points, count, &axis);
  mesh->triangles[0] = base;
  mesh->triangle_count = 1;
  mesh->filled = false;
  if (axis >= 0) {
    // The base, seen from both sides, is a hull with no volume yet.
    mesh->triangles[mesh->triangle_count++] =
        (lk_triangle){{base.corners[0], base.corners[2], base.corners[1]}};
    uint32_t apex = find_apex(points, count, base, axis);
    add_point(mesh, points, apex);
    for (uint32_t i = 0; i < count; i++) add_point(mesh, points, i);
    mesh->filled = apex < count;
    drop_faces_at(mesh, count);
  }
  mesh->starts.count = 0;
  for (uint32_t i = 0; i < mesh->triangle_count; i += LK_WIDE) lk_push(mesh->starts, i);
  mesh->starts.at[mesh->starts.count] = mesh->triangle_count;
  lk_mesh_place(mesh, points);
}

bool lk_starts_in_hull(lurk_line line, const lk_mesh *mesh, const lurk_vec3 *points) {
  for (uint32_t i = 0; i < mesh->triangle_count; i++) {
    int side = side_of(mesh->triangles[i], points, line.from);
    if (side == 0) side = side_of(mesh->triangles[i], points, line.to);
    if (side > 0) return false;
  }
  return true;
}
