#include "tracing.h"

#include <math.h>

enum { OVERHANG = 16 }; // Pixels beyond the view, so that a cut edge's stroke does not show.

spot flatten(const view *v, lurk_vec3 point) {
  return (spot){point.x, !v->is_3d ? point.y : v->y_is_up ? point.z : -point.y};
}

lurk_vec3 lift(const view *v, spot flat, double height) {
  if (!v->is_3d) return lurk_xy((float)flat.x, (float)flat.y);
  return v->y_is_up ? lurk_xyz((float)flat.x, (float)height, (float)flat.y)
                    : lurk_xyz((float)flat.x, (float)-flat.y, (float)height);
}

spot project(const view *v, lurk_vec3 point) {
  spot flat = flatten(v, point);
  return (spot){v->origin.x + flat.x * v->scale, v->origin.y + flat.y * v->scale};
}

double height_of(const view *v, lurk_vec3 point) { return v->y_is_up ? point.y : point.z; }

bool is_in_view(const view *v, spot at) {
  return at.x >= v->corner.x && at.x <= v->opposite.x && at.y >= v->corner.y &&
         at.y <= v->opposite.y;
}

static spot clamped(const view *v, spot at) {
  return (spot){fmin(fmax(at.x, v->corner.x - OVERHANG), v->opposite.x + OVERHANG),
                fmin(fmax(at.y, v->corner.y - OVERHANG), v->opposite.y + OVERHANG)};
}

// Draws the edge with every point of it pushed to the nearest place in the clipping box. That
// changes nothing inside the box, and bends the edge only where it crosses the line of a side.
static void trace_edge(cairo_t *cr, const view *v, spot from, spot to) {
  spot start = clamped(v, from), end = clamped(v, to);
  double dx = to.x - from.x, dy = to.y - from.y;
  const double crossings[] = {dx ? (start.x - from.x) / dx : 0, dx ? (end.x - from.x) / dx : 0,
                              dy ? (start.y - from.y) / dy : 0, dy ? (end.y - from.y) / dy : 0};
  for (double done = 0; done < 1;) {
    double next = 1;
    for (int i = 0; i < 4; i++)
      if (crossings[i] > done && crossings[i] < next) next = crossings[i];
    spot bend = next < 1 ? clamped(v, (spot){from.x + dx * next, from.y + dy * next}) : end;
    cairo_line_to(cr, bend.x, bend.y);
    done = next;
  }
}

void trace_line(canvas *c, const view *v, const lurk_vec3 *points, size_t count) {
  if (count == 0) return;
  spot first = clamped(v, project(v, points[0]));
  cairo_move_to(c->cr, first.x, first.y);
  for (size_t i = 1; i < count; i++)
    trace_edge(c->cr, v, project(v, points[i - 1]), project(v, points[i]));
}

// In square pixels, and signed by the way round that the points go.
static double area_of(const view *v, const lurk_vec3 *points, size_t count) {
  double twice = 0;
  for (size_t i = 2; i < count; i++) {
    spot a = project(v, points[0]), b = project(v, points[i - 1]), c = project(v, points[i]);
    twice += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
  return twice / 2;
}

// All go the same way round, so that the top and bottom of a box do not cancel when filled.
static void trace_polygon(canvas *c, const view *v, const lurk_vec3 *points, size_t count) {
  if (count == 0) return;
  size_t step = area_of(v, points, count) < 0 ? count - 1 : 1;
  trace_line(c, v, points, 1);
  for (size_t i = 0, at = 0; i < count; i++, at = (at + step) % count)
    trace_edge(c->cr, v, project(v, points[at]), project(v, points[(at + step) % count]));
  cairo_close_path(c->cr);
}

bool looks_like_a_line(const view *v, const lurk_mark *mark) {
  return mark->shape == LURK_MARK_LINE ||
         (v->is_3d && fabs(area_of(v, mark->points, mark->point_count)) < 1);
}

// Whether all its points lie beyond one and the same side of the clipping box.
static bool is_out_of_view(const view *v, const lurk_mark *mark) {
  unsigned sides = 15;
  for (uint32_t i = 0; i < mark->point_count && sides; i++) {
    spot at = project(v, mark->points[i]), near = clamped(v, at);
    sides &= (at.x < near.x) + 2U * (at.x > near.x) + 4U * (at.y < near.y) + 8U * (at.y > near.y);
  }
  return sides != 0;
}

void trace_mark(canvas *c, const view *v, const lurk_mark *mark) {
  if (is_out_of_view(v, mark)) return;
  if (mark->shape == LURK_MARK_POLYGON) trace_polygon(c, v, mark->points, mark->point_count);
  if (mark->shape == LURK_MARK_LINE) trace_line(c, v, mark->points, mark->point_count);
}
