#include "polygons.h"

#include <stdlib.h>

typedef struct edge {
  uint32_t from, to; // Vertices.
  uint32_t polygon;
} edge;

static int compare_vertices(const void *left, const void *right) {
  const lurk_vec3 *a = left, *b = right;
  if (a->x != b->x) return a->x < b->x ? -1 : 1;
  return (a->y > b->y) - (a->y < b->y);
}

static int compare_edges(const void *left, const void *right) {
  const edge *a = left, *b = right;
  if (a->from != b->from) return a->from < b->from ? -1 : 1;
  return (a->to > b->to) - (a->to < b->to);
}

static lurk_mark *draw_polygons(lurk_world *world, uint32_t *count) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_NAVMESH;
  must(world, lurk_draw(world, &def));
  lurk_mark *marks = NULL, mark;
  *count = 0;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++) {
    if (mark.shape != LURK_MARK_POLYGON) continue;
    if (mark.point_count > MOST_CORNERS)
      fail("a polygon has %u corners, and the peer takes %d", mark.point_count, MOST_CORNERS);
    marks = grow(marks, *count, sizeof *marks);
    marks[(*count)++] = mark;
  }
  if (!*count) fail("the navmesh has no polygons");
  return marks;
}

static void list_vertices(polygon_mesh *mesh, const lurk_mark *marks, uint32_t mark_count) {
  lurk_vec3 *all = allocate(mark_count, MOST_CORNERS * sizeof *all);
  uint32_t count = 0;
  for (uint32_t i = 0; i < mark_count; i++)
    for (uint32_t j = 0; j < marks[i].point_count; j++) all[count++] = marks[i].points[j];
  qsort(all, count, sizeof *all, compare_vertices);
  for (uint32_t i = 0; i < count; i++)
    if (i == 0 || compare_vertices(&all[i], &all[mesh->vertex_count - 1]) != 0)
      all[mesh->vertex_count++] = all[i];
  mesh->vertices = all;
}

// The polygons all wind one way, which a sliver by itself could not tell.
static bool wind_clockwise(const lurk_mark *marks, uint32_t mark_count) {
  double twice_area = 0;
  for (uint32_t i = 0; i < mark_count; i++)
    for (uint32_t j = 0; j < marks[i].point_count; j++) {
      lurk_vec3 a = marks[i].points[j], b = marks[i].points[(j + 1) % marks[i].point_count];
      twice_area += (double)a.x * b.y - (double)a.y * b.x;
    }
  return twice_area < 0;
}

static polygon index_corners(const polygon_mesh *mesh, const lurk_mark *mark, bool clockwise) {
  polygon shape = {0};
  uint32_t count = mark->point_count;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t corner = clockwise ? i : count - 1 - i;
    const lurk_vec3 *point = &mark->points[corner];
    if (compare_vertices(point, &mark->points[(corner + 1) % count]) == 0) continue;
    const lurk_vec3 *found =
        bsearch(point, mesh->vertices, mesh->vertex_count, sizeof *point, compare_vertices);
    shape.corners[shape.corner_count++] = (uint32_t)(found - mesh->vertices);
  }
  return shape;
}

static edge get_edge(const polygon_mesh *mesh, uint32_t index, uint32_t corner) {
  const polygon *shape = &mesh->polygons[index];
  return (edge){shape->corners[corner], shape->corners[(corner + 1) % shape->corner_count], index};
}

static void find_neighbours(polygon_mesh *mesh) {
  edge *edges = allocate(mesh->polygon_count, MOST_CORNERS * sizeof *edges);
  uint32_t count = 0;
  for (uint32_t i = 0; i < mesh->polygon_count; i++)
    for (uint32_t j = 0; j < mesh->polygons[i].corner_count; j++)
      edges[count++] = get_edge(mesh, i, j);
  qsort(edges, count, sizeof *edges, compare_edges);
  for (uint32_t i = 0; i < mesh->polygon_count; i++)
    for (uint32_t j = 0; j < mesh->polygons[i].corner_count; j++) {
      edge own = get_edge(mesh, i, j), back = {.from = own.to, .to = own.from};
      const edge *found = bsearch(&back, edges, count, sizeof back, compare_edges);
      mesh->polygons[i].neighbours[j] = found ? found->polygon : NO_NEIGHBOUR;
    }
  free(edges);
}

polygon_mesh read_polygons(lurk_world *world) {
  uint32_t count;
  lurk_mark *marks = draw_polygons(world, &count);
  polygon_mesh mesh = {.polygons = allocate(count, sizeof *mesh.polygons)};
  list_vertices(&mesh, marks, count);
  bool clockwise = wind_clockwise(marks, count);
  for (uint32_t i = 0; i < count; i++) {
    polygon shape = index_corners(&mesh, &marks[i], clockwise);
    if (shape.corner_count >= 3) mesh.polygons[mesh.polygon_count++] = shape;
  }
  find_neighbours(&mesh);
  free(marks);
  return mesh;
}

void free_polygons(polygon_mesh *mesh) {
  free(mesh->vertices);
  free(mesh->polygons);
}
