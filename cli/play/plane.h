// Sums on the ground plane, where the player is steered in 2D and 3D alike.
#ifndef LURK_CLI_PLAY_PLANE_H
#define LURK_CLI_PLAY_PLANE_H

#include "pictures/tracing.h"

#include <math.h>

static inline view axes_of(const session *s) {
  return (view){.is_3d = s->is_3d, .y_is_up = s->settings.up == LURK_UP_Y, .scale = 1};
}

static inline spot on_plane(const session *s, lurk_vec3 point) {
  view axes = axes_of(s);
  return flatten(&axes, point);
}

// The point above or below `flat` that is as high as `level`, plus `rise`.
static inline lurk_vec3 level_with(const session *s, spot flat, lurk_vec3 level, double rise) {
  view axes = axes_of(s);
  return lift(&axes, flat, height_of(&axes, level) + rise);
}

static inline lurk_vec3 middle_of(const session *s, const lurk_actor_def *actor) {
  return level_with(s, on_plane(s, actor->position), actor->position, actor->height / 2);
}

static inline double metres(const session *s, double count) {
  return count * s->settings.units_per_metre;
}

static inline spot minus(spot a, spot b) { return (spot){a.x - b.x, a.y - b.y}; }
static inline spot along(spot from, spot way, double share) {
  return (spot){from.x + way.x * share, from.y + way.y * share};
}
static inline double dot(spot a, spot b) { return a.x * b.x + a.y * b.y; }
static inline double length_of(spot a) { return hypot(a.x, a.y); }
static inline double angle_of(spot a) { return atan2(a.y, a.x); }
static inline double clamp(double value, double least, double most) {
  return fmin(fmax(value, least), most);
}

// Zero stays zero.
static inline spot unit(spot a) {
  double length = length_of(a);
  return length > 0 ? (spot){a.x / length, a.y / length} : a;
}

// The nearest point of the box round a solid.
static inline lurk_vec3 nearest_in(const lurk_solid_info *solid, lurk_vec3 point) {
  return lurk_xyz((float)clamp(point.x, solid->min.x, solid->max.x),
                  (float)clamp(point.y, solid->min.y, solid->max.y),
                  (float)clamp(point.z, solid->min.z, solid->max.z));
}

#endif
