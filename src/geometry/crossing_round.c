// Lines against capsules and cylinders, in double precision.
//
// A convex shape cuts one span from an endless line. The line meets the shape when the span ends
// after its start, and that holds from both of its ends. So the two directions cannot disagree, and
// each end is judged where the arithmetic is most accurate: at fraction 0.
#include "geometry/crossing.h"

// How far a tangent may miss by rounding, as a share of the terms, and still count as touching.
#define TANGENT_SLACK 1e-14

typedef struct span {
  double enter, leave; // Empty if enter > leave.
  lk_vec normal;       // Where it enters.
} span;

static const span nowhere = {DBL_MAX, -DBL_MAX, {0, 0, 0}};
static const span everywhere = {-DBL_MAX, DBL_MAX, {0, 0, 0}};

// Where |start + t * along|^2 <= size.
static span within(lk_vec start, lk_vec along, double size) {
  double a = lk_dot(along, along), b = lk_dot(start, along), c = lk_dot(start, start) - size;
  if (a == 0) return c <= size * TANGENT_SLACK ? everywhere : nowhere;
  lk_vec moment = lk_cross(start, along);
  double spread = a * size - lk_dot(moment, moment);
  if (spread < -a * size * TANGENT_SLACK) return nowhere;
  // This form of the roots gives exactly 0 for a start on the surface.
  double root = c == 0 ? fabs(b) : sqrt(LK_MAX(spread, 0));
  double far = b > 0 ? -b - root : -b + root;
  double t = far / a, u = far != 0 ? c / far : 0;
  double enter = LK_MIN(t, u);
  return (span){enter, LK_MAX(t, u), lk_add(start, lk_scale(along, enter))};
}

static span in_ball(lurk_line line, lurk_vec3 centre, double radius) {
  return within(lk_between(centre, line.from), lk_between(line.from, line.to), radius * radius);
}

// Between the planes of a cylinder's two caps.
static span between_caps(lurk_line line, const lurk_vec3 ends[2], lk_vec axis) {
  double speed = lk_dot(lk_between(line.from, line.to), axis);
  double past_first = lk_dot(lk_between(ends[0], line.from), axis);
  double past_last = lk_dot(lk_between(ends[1], line.from), axis);
  if (speed == 0) return past_first >= 0 && past_last <= 0 ? everywhere : nowhere;
  double t = -past_first / speed, u = -past_last / speed;
  return (span){LK_MIN(t, u), LK_MAX(t, u), lk_scale(axis, speed > 0 ? -1 : 1)};
}

static span in_cylinder(lurk_line line, const lurk_vec3 ends[2], double radius) {
  lk_vec axis = lk_between(ends[0], ends[1]);
  if (lk_same(ends[0], ends[1])) return nowhere;
  // Scaling by a power of two is exact, and keeps products of eight lengths within a double.
  axis = lk_scale(axis, ldexp(1, -ilogb(lk_dot(axis, axis)) / 2));
  double size = lk_dot(axis, axis);
  // Crossing with the axis flattens the cylinder to a circle, with no division.
  span side = within(lk_cross(lk_between(ends[0], line.from), axis),
                     lk_cross(lk_between(line.from, line.to), axis), radius * radius * size);
  side.normal = lk_cross(axis, side.normal);
  span caps = between_caps(line, ends, axis);
  span both = side.enter > caps.enter ? side : caps;
  both.leave = LK_MIN(side.leave, caps.leave);
  // A line through the rim enters and leaves at one point, give or take rounding.
  if (both.enter <= both.leave) return both;
  bool on_rim = both.enter < DBL_MAX && both.enter - both.leave <= fabs(both.enter) * TANGENT_SLACK;
  return on_rim ? (span){both.leave, both.enter, both.normal} : nowhere;
}

static span in_capsule(lurk_line line, const lurk_vec3 ends[2], double radius) {
  span whole = in_ball(line, ends[0], radius);
  if (lk_same(ends[0], ends[1])) return whole;
  const span parts[] = {in_ball(line, ends[1], radius), in_cylinder(line, ends, radius)};
  for (int i = 0; i < 2; i++) {
    double leave = LK_MAX(whole.leave, parts[i].leave);
    if (parts[i].enter < whole.enter) whole = parts[i];
    whole.leave = leave;
  }
  // On the rim between two parts, the cylinder's cap would give a normal that the capsule lacks.
  lk_vec axis = lk_between(ends[0], ends[1]);
  lk_vec entry = lk_add(
      lk_between(ends[0], line.from),
      lk_scale(lk_between(line.from, line.to), whole.enter <= whole.leave ? whole.enter : 0));
  whole.normal =
      lk_sub(entry, lk_scale(axis, lk_clamp(lk_dot(entry, axis) / lk_dot(axis, axis), 0, 1)));
  return whole;
}

typedef span span_fn(lurk_line line, const lurk_vec3 ends[2], double radius);

static bool meets(span_fn *span_of, lurk_line line, const lurk_vec3 ends[2], float radius,
                  lk_crossing *first) {
  span forward = span_of(line, ends, radius);
  if (forward.leave <= 0) return false;
  if (span_of((lurk_line){line.to, line.from}, ends, radius).leave <= 0) return false;
  lk_keep_first(first, forward.enter, forward.enter > 0 ? forward.normal : (lk_vec){0});
  return true;
}

bool lk_meets_capsule(lurk_line line, const lurk_vec3 ends[2], float radius, lk_crossing *first) {
  return meets(in_capsule, line, ends, radius, first);
}

bool lk_meets_cylinder(lurk_line line, const lurk_vec3 ends[2], float radius, lk_crossing *first) {
  return meets(in_cylinder, line, ends, radius, first);
}
