// Distances on the ground, in doubles, and the way back from the world to a test's plan.
#ifndef LURK_TESTS_PLANE_H
#define LURK_TESTS_PLANE_H

#include "walking.h"

typedef struct spot {
  double x, y;
} spot;

double apart(spot a, spot b);
spot spot_at_angle(spot centre, double radians, double distance);
spot nearest_on_segment(spot p, spot a, spot b);
double point_to_segment(spot p, spot a, spot b);
double segment_to_segment(spot a, spot b, spot c, spot d);

// Twice the area of the triangle, and positive if it winds anticlockwise.
double turn_of(spot a, spot b, spot c);

// How many times a closed line winds round a point.
int winding_round(spot p, const spot *corners, uint32_t count);

// A point or a direction of the world, in metres on the plan.
spot on_plan(lurk_vec3 point);
spot heading_on_plan(lurk_vec3 direction);
double metres(lurk_path path);

// How near a point or a path comes to a box on the plan. A box may be as thin as a line.
double point_to_box(lurk_vec3 point, double x0, double y0, double x1, double y1);
double path_to_box(lurk_path path, double x0, double y0, double x1, double y1);

// The y at which a path first crosses x = 0.
double crossing_of(lurk_path path);

// The length of a string from `from` to `to` that is pulled tight round the far side of a post.
double way_round(spot from, spot post, spot to, double radius);

// In metres: how far rounding may move a point, and how far bevels and the skin may as well.
double rounding(void);
double leeway(void);

#define assert_between(value, low, high)                                                           \
  assert_near(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)
#define assert_at_least(value, least) assert_between(value, least, 1e3)
#define assert_close_to(point, x, y) assert_near(apart(on_plan(point), (spot){x, y}), 0, leeway())

// A path is never shorter than the best, and bevels add little.
#define assert_as_short_as(path, best)                                                             \
  assert_between(metres(path), (best)-2 * rounding(), (best) + 4 * leeway())

#endif
