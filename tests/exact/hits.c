#include "hits.h"

#include <float.h>

static const double normal_tolerance = 1e-4;

// Each test is written to fail for a NaN.
static bool within(double value, double wanted, double tolerance) {
  return fabs(value - wanted) <= tolerance;
}

static bool names_a_suspect(const trial *t, const answer *right, const lurk_hit *hit) {
  if (hit->solid_user >= (uint64_t)t->level.count) return false;
  const solid *s = &t->level.solids[hit->solid_user];
  if (hit->solid != s->id || hit->actor != s->def.actor) return false;
  if (s->owner != NOBODY && hit->actor_user != (uint64_t)s->owner) return false;
  if (right->suspect_count > MAX_SUSPECTS) return true;
  for (int i = 0; i < right->suspect_count; i++)
    if ((uint64_t)right->suspects[i] == hit->solid_user) return true;
  return false;
}

static bool point_is_at_fraction(lurk_line line, const lurk_hit *hit) {
  vec from = widen(line.from), to = widen(line.to);
  vec wanted = along(from, to, hit->fraction), point = widen(hit->point);
  for (int i = 0; i < 3; i++) {
    double rounding = FLT_EPSILON * fmax(fabs(from.at[i]), fabs(to.at[i])) + FLT_TRUE_MIN;
    if (!within(point.at[i], wanted.at[i], 2 * rounding)) return false;
  }
  return true;
}

static const char *fault_in_normal(vec run, vec wanted, vec normal) {
  if (!within(length(normal), 1, normal_tolerance)) return "a normal not of unit length";
  if (dot(normal, unit(run)) > normal_tolerance) return "a normal that faces along the ray";
  if (length(wanted) == 0) return NULL;
  // For a ray that all but lies in the face, either side's normal is against it.
  if (dot(wanted, unit(run)) > -1e-12 && dot(wanted, normal) < 0) wanted = times(wanted, -1);
  return length(minus(normal, wanted)) <= normal_tolerance ? NULL : "a wrong normal";
}

const char *fault_in_hit(const trial *t, lurk_line line, const answer *right, const lurk_hit *hit) {
  vec run = minus(widen(line.to), widen(line.from));
  double full = length(run);
  if (!within(hit->distance, hit->fraction * full, 2 * FLT_EPSILON * full + FLT_TRUE_MIN))
    return "a wrong distance";
  if (!hit->solid)
    return hit->fraction == 1 && same_point(hit->point, line.to) ? NULL : "a miss that stops short";
  if (!(hit->fraction >= fmax(0, right->earliest - FRACTION_TOLERANCE) &&
        hit->fraction <= fmin(1, right->latest + FRACTION_TOLERANCE)))
    return "a wrong fraction";
  if (!point_is_at_fraction(line, hit)) return "a wrong point";
  if (!names_a_suspect(t, right, hit)) return "a wrong solid";
  return fault_in_normal(run, widen(right->normal), widen(hit->normal));
}
