// Turning the shape in a solid def into an lk_shape.
#include "geometry/shape.h"

#include "base/fields.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { IN_2D = 1, IN_3D = 2, MOST_CELLS = 1 << 26 };

// In the order of lurk_shape.
static const struct {
  const char *name;
  uint8_t spaces;
  uint8_t least_points; // 0 for a shape that takes no points.
} shapes[] = {
    {"a box", IN_2D | IN_3D, 0}, {"a capsule", IN_2D | IN_3D, 0}, {"a segment", IN_2D, 0},
    {"a polyline", IN_2D, 2},    {"a polygon", IN_2D, 3},         {"a circle", IN_2D, 0},
    {"a tile grid", IN_2D, 0},   {"a sphere", IN_3D, 0},          {"a cylinder", IN_3D, 0},
    {"a hull", IN_3D, 1},        {"a height field", IN_3D, 0},    {"a mesh", IN_3D, 1},
};

static lurk_status check_points(lk_context *context, const lurk_solid_def *def) {
  uint32_t least = shapes[def->shape].least_points;
  if (least == 0) return LURK_OK;
  if (def->point_count < least)
    return lk_refuse(context, "solid.point_count is %" PRIu32 ", but %s needs at least %" PRIu32,
                     def->point_count, shapes[def->shape].name, least);
  if (def->shape == LURK_SHAPE_HULL && def->point_count > LURK_MAX_HULL_POINTS)
    return lk_refuse(context, "solid.point_count is %" PRIu32 ", but a hull takes at most %d",
                     def->point_count, LURK_MAX_HULL_POINTS);
  return lk_check_vectors(context, "solid.points", def->points, def->point_count);
}

static lurk_status check_triangles(lk_context *context, const lurk_solid_def *def) {
  if (def->triangle_count == 0)
    return lk_refuse(context, "solid.triangle_count is 0, but a mesh needs at least 1");
  LK_TRY(lk_check_given(context, "solid.indices", def->indices));
  for (uint32_t i = 0; i < 3 * def->triangle_count; i++)
    if (def->indices[i] >= def->point_count)
      return lk_refuse(
          context, "solid.indices[%" PRIu32 "] is %" PRIu32 ", but there are %" PRIu32 " points", i,
          def->indices[i], def->point_count);
  return LURK_OK;
}

static lurk_status check_grid(lk_context *context, const lurk_solid_def *def, uint32_t least) {
  LK_TRY(lk_check_number(context, "solid.columns", def->columns, least, 1 << 16));
  LK_TRY(lk_check_number(context, "solid.rows", def->rows, least, 1 << 16));
  LK_TRY(lk_check_number(context, "solid.columns * solid.rows", (double)def->columns * def->rows, 1,
                         MOST_CELLS));
  if (def->cell_width == 0) return lk_refuse(context, "solid.cell_width is 0, but must be more");
  if (def->cell_depth == 0) return lk_refuse(context, "solid.cell_depth is 0, but must be more");
  LK_TRY(lk_check_number(context, "solid.columns * solid.cell_width",
                         (double)def->columns * def->cell_width, 0, LURK_MAX_COORDINATE));
  return lk_check_number(context, "solid.rows * solid.cell_depth",
                         (double)def->rows * def->cell_depth, 0, LURK_MAX_COORDINATE);
}

static lurk_status check_heights(lk_context *context, const lurk_solid_def *def) {
  LK_TRY(check_grid(context, def, 2));
  LK_TRY(lk_check_given(context, "solid.heights", def->heights));
  for (uint32_t i = 0; i < def->columns * def->rows; i++) {
    if (fabsf(def->heights[i]) <= LURK_MAX_COORDINATE) continue;
    char what[LURK_TEXT_SIZE];
    lk_format(what, "solid.heights[%" PRIu32 "]", i);
    return lk_check_number(context, what, def->heights[i], -LURK_MAX_COORDINATE,
                           LURK_MAX_COORDINATE);
  }
  return LURK_OK;
}

static lurk_status check_shape(lk_context *context, lk_space space, const lurk_solid_def *def) {
  if (!(shapes[def->shape].spaces & (space.is_3d ? IN_3D : IN_2D)))
    return lk_refuse(context, "solid.shape is %s, which a %s world cannot hold",
                     shapes[def->shape].name, space.is_3d ? "3D" : "2D");
  LK_TRY(check_points(context, def));
  switch (def->shape) {
  case LURK_SHAPE_MESH: return check_triangles(context, def);
  case LURK_SHAPE_HEIGHT_FIELD: return check_heights(context, def);
  case LURK_SHAPE_TILES:
    LK_TRY(check_grid(context, def, 1));
    return lk_check_given(context, "solid.tiles", def->tiles);
  case LURK_SHAPE_CYLINDER:
    if (!lk_same(def->a, def->b)) return LURK_OK;
    return lk_refuse(context, "solid.a and solid.b are both %s, so the cylinder has no axis",
                     lk_place(def->a, true).text);
  default: return LURK_OK;
  }
}

bool lk_shape_has_depth(const lurk_solid_def *def) {
  if (def->shape == LURK_SHAPE_TILES) return false;
  if (shapes[def->shape].least_points == 0)
    return def->a.z != 0 || (def->shape != LURK_SHAPE_CIRCLE && def->b.z != 0);
  for (uint32_t i = 0; i < def->point_count; i++)
    if (def->points[i].z != 0) return true;
  return false;
}

// With null points, the caller fills them in.
static bool take_points(lk_context *context, lk_shape *shape, lk_form form, const lurk_vec3 *points,
                        uint32_t count) {
  shape->form = form;
  shape->point_count = count;
  shape->local = lk_allocate(context, 2 * (size_t)count + (form == LK_FORM_HULL), sizeof *points);
  if (!shape->local) return false;
  shape->world = shape->local + count;
  if (points) memcpy(shape->local, points, count * sizeof *points);
  return true;
}

static bool take_hull(lk_context *context, lk_shape *shape, const lurk_vec3 *points,
                      uint32_t count) {
  if (!take_points(context, shape, LK_FORM_HULL, points, count)) return false;
  shape->mesh = lk_allocate_zeroed(context, 1, sizeof *shape->mesh);
  return shape->mesh && lk_hull_reserve(context, shape->mesh, count);
}

static bool take_box(lk_context *context, lk_space space, lk_shape *shape, lurk_vec3 a,
                     lurk_vec3 b) {
  const lurk_vec3 corners[] = {{a.x, a.y, a.z}, {b.x, a.y, a.z}, {b.x, b.y, a.z}, {a.x, b.y, a.z},
                               {a.x, a.y, b.z}, {b.x, a.y, b.z}, {b.x, b.y, b.z}, {a.x, b.y, b.z}};
  return space.is_3d ? take_hull(context, shape, corners, 8)
                     : take_points(context, shape, LK_FORM_QUAD, corners, 4);
}

// A quad is one part where a polygon of four corners is five, and is tested as exactly. But it must
// be very near a rectangle.
static lk_form form_of_polygon(const lurk_vec3 *points, uint32_t count) {
  if (count != 4) return LK_FORM_POLYGON;
  lk_vec first = lk_between(points[0], points[1]), last = lk_between(points[0], points[3]);
  lk_vec opposite = lk_between(points[3], points[2]);
  first.z = last.z = opposite.z = 0;
  double width = lk_length(first), height = lk_length(last), slack = 1e-4 * LK_MIN(width, height);
  bool is_rectangle = lk_length(lk_sub(first, opposite)) < slack &&
                      fabs(lk_dot(first, last)) < slack * LK_MAX(width, height);
  return is_rectangle ? LK_FORM_QUAD : LK_FORM_POLYGON;
}

static bool take_tiles(lk_context *context, lk_shape *shape, const lurk_solid_def *def) {
  shape->form = LK_FORM_TILES;
  shape->tiles = lk_allocate_zeroed(context, 1, sizeof *shape->tiles);
  if (!shape->tiles) return false;
  shape->tiles->cell_width = def->cell_width;
  shape->tiles->cell_depth = def->cell_depth;
  return lk_tiles_merge(context, shape->tiles, def->tiles, def->columns, def->rows);
}

// With null indices, the caller fills in the triangles.
static bool take_triangles(lk_context *context, lk_shape *shape, const uint32_t *indices,
                           uint32_t count) {
  lk_mesh *mesh = shape->mesh = lk_allocate_zeroed(context, 1, sizeof *mesh);
  if (!mesh) return false;
  mesh->triangle_count = count;
  mesh->triangles = lk_allocate(context, count, sizeof *mesh->triangles);
  if (mesh->triangles && indices) memcpy(mesh->triangles, indices, count * sizeof *mesh->triangles);
  return mesh->triangles != NULL;
}

static bool take_heights(lk_context *context, lk_space space, lk_shape *shape,
                         const lurk_solid_def *def) {
  uint32_t columns = def->columns, rows = def->rows;
  if (!take_points(context, shape, LK_FORM_MESH, NULL, columns * rows) ||
      !take_triangles(context, shape, NULL, 2 * (columns - 1) * (rows - 1)))
    return false;
  shape->stretch = lk_round(lk_compose(space, def->cell_width, def->cell_depth, 1));
  lk_triangle *next = shape->mesh->triangles;
  for (uint32_t j = 0; j < rows; j++) {
    for (uint32_t i = 0; i < columns; i++) {
      uint32_t at = j * columns + i;
      shape->local[at] = lk_round(lk_compose(space, i, j, def->heights[at]));
      if (i + 1 == columns || j + 1 == rows) continue;
      *next++ = (lk_triangle){{at, at + 1, at + columns + 1}};
      *next++ = (lk_triangle){{at, at + columns + 1, at + columns}};
    }
  }
  return true;
}

static bool take_shape(lk_context *context, lk_space space, const lurk_solid_def *def,
                       lk_shape *shape) {
  const lurk_vec3 ends[] = {def->a, def->b}, centre[] = {def->a, def->a};
  switch (def->shape) {
  case LURK_SHAPE_BOX: return take_box(context, space, shape, def->a, def->b);
  case LURK_SHAPE_SEGMENT: return take_points(context, shape, LK_FORM_CHAIN, ends, 2);
  case LURK_SHAPE_CAPSULE: return take_points(context, shape, LK_FORM_CAPSULE, ends, 2);
  case LURK_SHAPE_CYLINDER: return take_points(context, shape, LK_FORM_CYLINDER, ends, 2);
  case LURK_SHAPE_CIRCLE:
  case LURK_SHAPE_SPHERE: return take_points(context, shape, LK_FORM_CAPSULE, centre, 2);
  case LURK_SHAPE_POLYLINE:
    return take_points(context, shape, LK_FORM_CHAIN, def->points, def->point_count);
  case LURK_SHAPE_POLYGON:
    return take_points(context, shape, form_of_polygon(def->points, def->point_count), def->points,
                       def->point_count);
  case LURK_SHAPE_TILES: return take_tiles(context, shape, def);
  case LURK_SHAPE_HULL: return take_hull(context, shape, def->points, def->point_count);
  case LURK_SHAPE_HEIGHT_FIELD: return take_heights(context, space, shape, def);
  default:
    return take_points(context, shape, LK_FORM_MESH, def->points, def->point_count) &&
           take_triangles(context, shape, def->indices, def->triangle_count);
  }
}

lurk_status lk_shape_create(lk_context *context, lk_space space, const lurk_solid_def *def,
                            const lk_frame *frame, lk_shape *shape) {
  LK_TRY(check_shape(context, space, def));
  *shape = (lk_shape){.stretch = {1, 1, space.is_3d ? 1.0f : 0.0f}};
  if (take_shape(context, space, def, shape)) {
    bool is_round = shape->form == LK_FORM_CAPSULE || shape->form == LK_FORM_CYLINDER;
    shape->radius = is_round ? def->radius : 0;
    lk_shape_place(shape, frame);
    if (shape->form != LK_FORM_MESH || lk_mesh_build(context, shape->mesh, shape->world))
      return LURK_OK;
  }
  lk_shape_release(context, shape);
  return lk_out_of_memory(context);
}

void lk_shape_release(lk_context *context, lk_shape *shape) {
  if (shape->form == LK_FORM_TILES && shape->tiles) {
    lk_release_array(context, shape->tiles->patches);
    lk_release(context, shape->tiles);
  } else if (shape->mesh) {
    lk_mesh_release(context, shape->mesh);
    lk_release(context, shape->mesh);
  }
  lk_release(context, shape->local);
  *shape = (lk_shape){0};
}
