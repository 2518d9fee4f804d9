// What the players' cameras show. Actors are named by slot, and defs are valid.
#ifndef LK_WATCH_H
#define LK_WATCH_H

#include "geometry/glimpse.h"
#include "lurk/views.h"
#include "perception/state.h"

// A view's settings, and the angles that follow from them.
typedef struct lk_lens {
  lurk_view_def def;
  lk_angle half_width, half_height; // With the margin.
} lk_lens;

lk_lens lk_lens_of(lk_space space, const lurk_view_def *def);

// Where a view is now, for looking at `target`, which may be LK_NO.
lk_camera lk_camera_of(const lk_perception *p, const lk_lens *lens, uint32_t target);

lk_figure lk_figure_at(lk_space space, lurk_vec3 position, double radius, double height);

// The body of an actor, if it stood at `position`.
static inline lk_figure lk_figure_of(const lk_bodies *bodies, uint32_t actor, lurk_vec3 position) {
  const lk_body *body = &bodies->details.at[actor];
  return lk_figure_at(bodies->space, position, body->radius, body->height);
}

// Appends the outline of a camera's level slice, if it has one. False if memory ran out.
bool lk_outline_view(const lk_perception *p, const lk_camera *camera, lk_vectors *points);

// These two ask the occluders, so they must not be called from inside a hook.

bool lk_shows(lk_perception *p, const lk_camera *camera, lk_figure figure);

// Those of LURK_SIGHTLINE_LEFT_EDGE, LURK_SIGHTLINE_MIDDLE and LURK_SIGHTLINE_RIGHT_EDGE that are
// clear.
uint32_t lk_sightlines(lk_perception *p, const lk_camera *camera, lk_figure figure);

#endif
