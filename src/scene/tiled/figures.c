#include "figures.h"

#include <math.h>

enum { SIDES_A_QUARTER = 9 };

static lks_figure_sort sort_of(const json_t *object, lks_point size) {
  if (json_is_true(json_object_get(object, "point")) || json_object_get(object, "text") ||
      (size.x == 0 && size.y == 0))
    return LKS_SPOT;
  if (json_is_true(json_object_get(object, "ellipse"))) return LKS_ELLIPSE;
  return json_is_true(json_object_get(object, "capsule")) ? LKS_CAPSULE : LKS_RECTANGLE;
}

// Tiled projects an object first, and then turns it on the screen.
lks_figure lks_figure_of(const json_t *object, lks_frame projection) {
  lks_figure figure = {.frame =
                           lks_within(lks_turn(lks_number_at(object, "rotation")), projection)};
  figure.frame.origin = lks_apply(projection, lks_point_at(object, "x", "y"));
  const json_t *polygon = json_object_get(object, "polygon");
  const json_t *points = polygon ? polygon : json_object_get(object, "polyline");
  if (!points) {
    figure.size = lks_point_at(object, "width", "height");
    figure.sort = sort_of(object, figure.size);
  } else if (json_array_size(points) >= 2) {
    figure.points = points;
    figure.sort = json_array_size(polygon) >= 3 ? LKS_POLYGON : LKS_POLYLINE;
  }
  return figure;
}

lks_point lks_figure_point(const lks_figure *figure, size_t index) {
  return lks_apply(figure->frame, lks_point_at(json_array_get(figure->points, index), "x", "y"));
}

lks_point lks_figure_centre(const lks_figure *figure) {
  size_t count = json_array_size(figure->points);
  if (!count) return lks_apply(figure->frame, (lks_point){figure->size.x / 2, figure->size.y / 2});
  lks_point sum = {0, 0};
  for (size_t i = 0; i < count; i++) sum = lks_plus(sum, lks_figure_point(figure, i));
  return (lks_point){sum.x / (double)count, sum.y / (double)count};
}

static lurk_vec3 placed(const lks_figure *figure, double x, double y) {
  return lks_rounded(lks_apply(figure->frame, (lks_point){x, y}));
}

lurk_vec3 *lks_start_polygon(lks_loader *loader, size_t count, lks_list *points,
                             lurk_solid_def *def) {
  points->count = 0;
  lurk_vec3 *first = lks_append(loader, points, count, sizeof *first);
  def->shape = LURK_SHAPE_POLYGON;
  def->points = first;
  def->point_count = (uint32_t)count;
  return first;
}

static bool shape_points(lks_loader *loader, const lks_figure *figure, lks_list *points,
                         lurk_solid_def *def) {
  lurk_vec3 *at = lks_start_polygon(loader, json_array_size(figure->points), points, def);
  for (size_t i = 0; at && i < def->point_count; i++)
    at[i] = lks_rounded(lks_figure_point(figure, i));
  if (figure->sort == LKS_POLYLINE) def->shape = LURK_SHAPE_POLYLINE;
  return at != NULL;
}

static bool shape_rectangle(lks_loader *loader, const lks_figure *figure, lks_list *points,
                            lurk_solid_def *def) {
  lks_frame f = figure->frame;
  lks_point size = figure->size;
  bool is_thin = size.x == 0 || size.y == 0;
  if (is_thin || (f.across.y == 0 && f.down.x == 0) || (f.across.x == 0 && f.down.y == 0)) {
    def->shape = is_thin ? LURK_SHAPE_SEGMENT : LURK_SHAPE_BOX;
    def->a = placed(figure, 0, 0);
    def->b = placed(figure, size.x, size.y);
    return true;
  }
  lurk_vec3 *at = lks_start_polygon(loader, 4, points, def);
  for (int i = 0; at && i < 4; i++)
    at[i] = placed(figure, i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0);
  return at != NULL;
}

// The radius on the screen of a curve with these radii, or 0 if it is no circle there.
static double circle_radius(lks_frame frame, lks_point radii) {
  lks_point u = lks_along(frame, (lks_point){radii.x, 0});
  lks_point v = lks_along(frame, (lks_point){0, radii.y});
  double uu = u.x * u.x + u.y * u.y, vv = v.x * v.x + v.y * v.y, uv = u.x * v.x + u.y * v.y;
  return fabs(uu - vv) + fabs(uv) <= 1e-12 * uu ? sqrt(uu) : 0;
}

// An ellipse or a capsule is four quarter curves, whose centres lie `reach` from its middle. The
// polygon's sides are tangents, so it stays within the figure's own rectangle.
static bool shape_round(lks_loader *loader, const lks_figure *figure, lks_list *points,
                        lurk_solid_def *def) {
  lks_point middle = {figure->size.x / 2, figure->size.y / 2};
  lks_point radii = {fabs(middle.x), fabs(middle.y)};
  if (figure->sort == LKS_CAPSULE) radii.x = radii.y = fmin(radii.x, radii.y);
  lks_point reach = {fabs(middle.x) - radii.x, fabs(middle.y) - radii.y};
  double radius = circle_radius(figure->frame, radii);
  if (radius > 0) {
    def->shape = reach.x == 0 && reach.y == 0 ? LURK_SHAPE_CIRCLE : LURK_SHAPE_CAPSULE;
    def->a = placed(figure, middle.x - reach.x, middle.y - reach.y);
    def->b = placed(figure, middle.x + reach.x, middle.y + reach.y);
    def->radius = lks_rounded((lks_point){radius, 0}).x;
    return true;
  }
  const double step = 90.0 / SIDES_A_QUARTER, outwards = 1 / lks_turn(step / 2).across.x;
  lurk_vec3 *at = lks_start_polygon(loader, (size_t)4 * SIDES_A_QUARTER, points, def);
  for (uint32_t i = 0; at && i < def->point_count; i++) {
    lks_point way = lks_turn((i + 0.5) * step).across;
    at[i] = placed(figure, middle.x + (way.x > 0 ? reach.x : -reach.x) + way.x * outwards * radii.x,
                   middle.y + (way.y > 0 ? reach.y : -reach.y) + way.y * outwards * radii.y);
  }
  return at != NULL;
}

bool lks_shape_figure(lks_loader *loader, const lks_figure *figure, lks_list *points,
                      lurk_solid_def *def) {
  if (figure->points) return shape_points(loader, figure, points, def);
  if (figure->sort == LKS_RECTANGLE || figure->size.x == 0 || figure->size.y == 0)
    return shape_rectangle(loader, figure, points, def);
  return shape_round(loader, figure, points, def);
}
