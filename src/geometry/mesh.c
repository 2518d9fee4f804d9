#include "geometry/mesh.h"

static lk_box triangle_box(lk_triangle triangle, const lurk_vec3 *points) {
  lk_box box = lk_empty_box();
  for (int i = 0; i < 3; i++) lk_box_join(&box, lk_box_at(points[triangle.corners[i]]));
  return box;
}

static bool group_triangles(lk_context *context, lk_mesh *mesh, const lurk_vec3 *points,
                            lk_boxed *entries) {
  uint32_t count = mesh->triangle_count;
  for (uint32_t i = 0; i < count; i++)
    entries[i] = (lk_boxed){triangle_box(mesh->triangles[i], points), i};
  mesh->tree.is_3d = true;
  if (!lk_tree_build_groups(context, &mesh->tree, entries, count, &mesh->starts)) return false;

  lk_triangle *grouped = lk_allocate(context, count, sizeof *grouped);
  if (!grouped) return false;
  for (uint32_t i = 0; i < count; i++) grouped[i] = mesh->triangles[entries[i].item];
  lk_release(context, mesh->triangles);
  mesh->triangles = grouped;
  return true;
}

bool lk_mesh_build(lk_context *context, lk_mesh *mesh, const lurk_vec3 *points) {
  lk_boxed *entries = lk_allocate(context, mesh->triangle_count, sizeof *entries);
  bool grouped = entries && group_triangles(context, mesh, points, entries);
  lk_release(context, entries);
  if (grouped) mesh->blocks = lk_allocate(context, mesh->starts.count, sizeof *mesh->blocks);
  if (mesh->blocks) lk_mesh_place(mesh, points);
  return mesh->blocks != NULL;
}

static lk_box fill_block(lk_mesh *mesh, uint32_t index, const lurk_vec3 *points) {
  const lk_triangle *triangles = mesh->triangles + mesh->starts.at[index];
  uint32_t count = mesh->starts.at[index + 1] - mesh->starts.at[index];
  lk_box box = lk_empty_box();
  for (uint32_t lane = 0; lane < LK_WIDE; lane++) {
    lk_triangle triangle = triangles[lane < count ? lane : 0];
    lk_box_join(&box, triangle_box(triangle, points));
    for (int i = 0; i < 3; i++)
      for (int axis = 0; axis < 3; axis++)
        mesh->blocks[index].corners[i][axis][lane] = lk_part(points[triangle.corners[i]], axis);
  }
  return box;
}

void lk_mesh_place(lk_mesh *mesh, const lurk_vec3 *points) {
  if (mesh->tree.nodes.count == 0)
    for (uint32_t i = 0; i < mesh->starts.count; i++) fill_block(mesh, i, points);

  for (uint32_t i = mesh->tree.nodes.count; i-- > 0;) {
    lk_node *node = &mesh->tree.nodes.at[i];
    for (uint32_t lane = 0; lane < node->count; lane++) {
      uint32_t child = node->children[lane];
      lk_node_set_box(node, lane,
                      child & LK_ITEM ? fill_block(mesh, child & ~LK_ITEM, points)
                                      : lk_node_bounds(&mesh->tree.nodes.at[child]));
    }
  }
}

void lk_mesh_release(lk_context *context, lk_mesh *mesh) {
  lk_tree_release(context, &mesh->tree);
  lk_release_array(context, mesh->starts);
  lk_release(context, mesh->triangles);
  lk_release(context, mesh->blocks);
}
