#include "plane.h"

double apart(spot a, spot b) { return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

spot spot_at_angle(spot centre, double radians, double distance) {
  return (spot){centre.x + distance * cos(radians), centre.y + distance * sin(radians)};
}

spot nearest_on_segment(spot p, spot a, spot b) {
  double dx = b.x - a.x, dy = b.y - a.y;
  double along = (p.x - a.x) * dx + (p.y - a.y) * dy, whole = dx * dx + dy * dy;
  if (along <= 0) return a;
  if (along >= whole) return b;
  return (spot){a.x + dx * along / whole, a.y + dy * along / whole};
}

double point_to_segment(spot p, spot a, spot b) { return apart(p, nearest_on_segment(p, a, b)); }

double turn_of(spot a, spot b, spot c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Segments that lie along one line can seem to straddle each other by rounding alone.
static bool straddles(spot a, spot b, spot c, spot d) {
  double first = turn_of(a, b, c), second = turn_of(a, b, d);
  return first * second < 0 && fabs(first - second) > 1e-9;
}

double segment_to_segment(spot a, spot b, spot c, spot d) {
  if (straddles(a, b, c, d) && straddles(c, d, a, b)) return 0;
  return fmin(fmin(point_to_segment(a, c, d), point_to_segment(b, c, d)),
              fmin(point_to_segment(c, a, b), point_to_segment(d, a, b)));
}

int winding_round(spot p, const spot *corners, uint32_t count) {
  int winding = 0;
  for (uint32_t i = 0; i < count; i++) {
    spot a = corners[i], b = corners[(i + 1) % count];
    if (a.y <= p.y && b.y > p.y && turn_of(a, b, p) > 0) winding++;
    if (a.y > p.y && b.y <= p.y && turn_of(a, b, p) < 0) winding--;
  }
  return winding;
}

spot on_plan(lurk_vec3 point) { return (spot){x_of(point), y_of(point)}; }

spot heading_on_plan(lurk_vec3 direction) {
  return (spot){metres_along(towards(1, 0, 0), lurk_xy(0, 0), direction),
                metres_along(towards(0, 1, 0), lurk_xy(0, 0), direction)};
}

double metres(lurk_path path) { return path.length / place.scale; }

static double segment_to_box(spot a, spot b, const spot corners[4]) {
  double least = winding_round(a, corners, 4) ? 0 : INFINITY;
  for (int i = 0; i < 4; i++)
    least = fmin(least, segment_to_segment(a, b, corners[i], corners[(i + 1) % 4]));
  return least;
}

double path_to_box(lurk_path path, double x0, double y0, double x1, double y1) {
  const spot corners[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
  double least = INFINITY;
  for (uint32_t i = 0; i < path.point_count; i++) {
    spot from = on_plan(path.points[i ? i - 1 : 0]);
    least = fmin(least, segment_to_box(from, on_plan(path.points[i]), corners));
  }
  return least;
}

double point_to_box(lurk_vec3 point, double x0, double y0, double x1, double y1) {
  return path_to_box((lurk_path){.points = &point, .point_count = 1}, x0, y0, x1, y1);
}

double crossing_of(lurk_path path) {
  for (uint32_t i = 1; i < path.point_count; i++) {
    spot a = on_plan(path.points[i - 1]), b = on_plan(path.points[i]);
    if ((a.x < 0) != (b.x < 0)) return a.y + (b.y - a.y) * a.x / (a.x - b.x);
  }
  fail_msg("The path stays on one side of x = 0");
  return NAN;
}

double way_round(spot from, spot post, spot to, double radius) {
  double a = apart(from, post), b = apart(to, post), c = apart(from, to);
  double between = acos((a * a + b * b - c * c) / (2 * a * b));
  double wrapped = 2 * PI - between - acos(radius / a) - acos(radius / b);
  return sqrt(a * a - radius * radius) + sqrt(b * b - radius * radius) + radius * wrapped;
}

double rounding(void) { return slack() / place.scale; }

double leeway(void) { return 0.05 * BODY + 2 * rounding(); }
