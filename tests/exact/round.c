// Round pieces, by searching along the line and not by solving a quadratic. Depth below the surface
// is concave along any line, so it has one peak, and passes any level once before that.
#include "contact.h"

// Of the distance from the piece to the line's farther end.
static const double tolerance = 1e-9;

// With the first cap's centre as the origin.
typedef struct probe {
  const piece *part;
  vec from, to, axis;
  double height;
} probe;

// Signed, and negative outside. `outwards` need not be of unit length.
static double depth_at(const probe *p, double t, vec *outwards) {
  vec point = along(p->from, p->to, t);
  double up = dot(point, p->axis);
  if (p->part->kind == PIECE_CAPSULE) up = up < 0 ? 0 : up > p->height ? p->height : up;
  *outwards = minus(point, times(p->axis, up));
  double depth = p->part->radius - length(*outwards);
  if (p->part->kind == PIECE_CAPSULE) return depth;
  double below_cap = fmin(up, p->height - up);
  if (depth < below_cap) return depth;
  *outwards = times(p->axis, up - p->height / 2);
  return below_cap;
}

static double depth(const probe *p, double t) {
  vec ignored;
  return depth_at(p, t, &ignored);
}

static double deepest(const probe *p) {
  double low = 0, high = 1;
  while (high - low > tolerance / 64) {
    double early = low + (high - low) * 0.4, late = low + (high - low) * 0.6;
    if (depth(p, early) < depth(p, late))
      low = early;
    else
      high = late;
  }
  return low;
}

static double first_as_deep_as(const probe *p, double wanted, double peak) {
  double low = 0, high = peak;
  if (depth(p, 0) >= wanted) return 0;
  while (high - low > tolerance / 64) {
    double middle = (low + high) / 2;
    if (depth(p, middle) < wanted)
      low = middle;
    else
      high = middle;
  }
  return high;
}

static vec normal_between(const probe *p, double earliest, double latest) {
  const vec unknown = {{0}};

  if (earliest == 0) return unknown;
  vec early, late;
  depth_at(p, earliest, &early);
  depth_at(p, latest, &late);
  return length(minus(unit(early), unit(late))) < 1e-5 ? unit(early) : unknown;
}

contact touch_round(const piece *part, lurk_line line) {
  vec base = widen(part->corners[0]), axis = minus(widen(part->corners[1]), base);
  probe p = {part, minus(widen(line.from), base), minus(widen(line.to), base), unit(axis),
             length(axis)};
  double skin = tolerance * (fmax(length(p.from), length(p.to)) + p.height + part->radius);
  double peak = deepest(&p), greatest = depth(&p, peak);
  if (greatest < -skin) return (contact){.blocks = NO};
  contact met = {.blocks = UNSURE, .earliest = first_as_deep_as(&p, -skin, peak), .latest = 1};
  if (greatest < skin) return met;
  met.blocks = YES;
  met.latest = first_as_deep_as(&p, skin, peak);
  met.normal = met.latest == 0 ? unit(minus(widen(line.from), widen(line.to)))
                               : normal_between(&p, met.earliest, met.latest);
  return met;
}
