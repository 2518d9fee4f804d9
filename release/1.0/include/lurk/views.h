// Views: the players' cameras, and whether they show an actor.
//
// An actor is watched when some part of its body is inside any view, no farther from that camera
// than its fog, with a clear line from it, and darkness and smoke do not hide the whole of it. The
// solids of the view's owner and of the actor do not count, and an actor's own views do not watch
// it. Answers are for the poses as they are now. An actor is exposed when it would be watched if
// some view turned to it.
//
// These queries ask the occluders, if there are any, and are then refused from inside a hook.
#ifndef LURK_VIEWS_H
#define LURK_VIEWS_H

#include "defs.h"

// A player's camera: a cone in 2D, and a frustum in 3D.
typedef struct lurk_view_def {
  lurk_stamp stamp;
  // The player, or none. The view is removed with it.
  lurk_id owner;
  int64_t blocking_layers; // The layers of solids that block this view, or LURK_WORLD_LAYERS.
  lurk_vec3 position;      // Of the camera.
  lurk_vec3 forward;       // Of any length but zero.
  lurk_vec3 up;            // In 3D. Zero, or one along `forward`, takes the world's.
  float fov;          // Degrees. In 2D the full width, to 360. In 3D the full height, below 180.
  float aspect;       // Width over height, in 3D.
  float far_distance; // The fog: it shows nothing farther from the camera.
  float margin;       // Degrees added at every edge. In 3D, an edge past 90 makes it all round.
  float eye_height;   // Above the owner's feet, in 3D, when it follows.
  // On: if it has an owner, it is at the owner's eye and looks where that faces, and `position` and
  // `forward` are not used.
  lurk_bool follows;
  lurk_bool enabled; // Off: it shows nothing.
  float min_light;   // It shows no body of which less light than this is left. See light.h.
  uint32_t reserved; // Must be 0.
} lurk_view_def;

// The three sightlines, from a camera to the edges and middle of a body as the camera has them.
// They test occlusion alone. In 3D they are tried at nine heights, and one clear line is enough.
enum { LURK_SIGHTLINE_LEFT_EDGE = 1, LURK_SIGHTLINE_MIDDLE = 2, LURK_SIGHTLINE_RIGHT_EDGE = 4 };

// Who watches a body, and how much of it they see.
typedef struct lurk_watch {
  lurk_id view;               // The first view that watches the body, or none.
  lurk_vec3 eye;              // That view's camera.
  lurk_bool watched;          // Whether any does.
  uint32_t watcher_count;     // How many do.
  uint32_t sightlines;        // LURK_SIGHTLINE_* flags: those clear from any view that watches it.
  uint32_t common_sightlines; // Those that are clear from every view that watches it.
  uint32_t reserved;
} lurk_watch;

static inline lurk_view_def lurk_default_view(const lurk_world *world) {
  lurk_view_def def;
  lurk_init_def(world, LURK_DEF_VIEW, &def, sizeof def);
  return def;
}

// Adds or removes a view, for the next query or step.
LURK_API lurk_status lurk_add_view(lurk_world *world, const lurk_view_def *def, lurk_id *id);
LURK_API lurk_status lurk_remove_view(lurk_world *world, lurk_id view);

// The view's def. To move or change a view, get the def, edit it and set it.
LURK_API lurk_status lurk_get_view_sized(lurk_world *world, lurk_id view, lurk_view_def *def,
                                         size_t size);
static inline lurk_status lurk_get_view(lurk_world *world, lurk_id view, lurk_view_def *def) {
  return lurk_get_view_sized(world, view, def, sizeof *def);
}

// Replaces the view's def.
LURK_API lurk_status lurk_set_view(lurk_world *world, lurk_id view, const lurk_view_def *def);

// Lists the views that an actor owns, or with none, all of them.
LURK_API lurk_status lurk_get_views(lurk_world *world, lurk_id owner, lurk_id *views,
                                    uint32_t capacity, uint32_t *count);

// Whether any view shows the actor now.
LURK_API lurk_status lurk_is_watched(lurk_world *world, lurk_id actor, bool *watched);

// Whether the actor would be watched if it stood at `position` and its body had this radius. In
// 3D the body grows or shrinks by as much above and below as at its sides.
LURK_API lurk_status lurk_would_be_watched(lurk_world *world, lurk_id actor, lurk_vec3 position,
                                           float radius, bool *watched);

// The same, as if each view had turned to it.
LURK_API lurk_status lurk_would_be_exposed(lurk_world *world, lurk_id actor, lurk_vec3 position,
                                           float radius, bool *exposed);

// Who watches the actor, and how it is peeking.
LURK_API lurk_status lurk_get_watch_sized(lurk_world *world, lurk_id actor, lurk_watch *watch,
                                          size_t size);
static inline lurk_status lurk_get_watch(lurk_world *world, lurk_id actor, lurk_watch *watch) {
  return lurk_get_watch_sized(world, actor, watch, sizeof *watch);
}

// The same, as if each view had turned to the actor.
LURK_API lurk_status lurk_get_exposure_sized(lurk_world *world, lurk_id actor, lurk_watch *watch,
                                             size_t size);
static inline lurk_status lurk_get_exposure(lurk_world *world, lurk_id actor, lurk_watch *watch) {
  return lurk_get_exposure_sized(world, actor, watch, sizeof *watch);
}

// A place to spawn at: one that the walker can reach from `from`, between `min_range` and
// `max_range` of it on the ground plane, where its body would not be watched. The walker is as in
// paths.h. It tries 64 random points. If none suits, *found is false and *point is `from`.
LURK_API lurk_status lurk_find_unwatched_point(lurk_world *world, lurk_id walker, lurk_vec3 from,
                                               float min_range, float max_range, uint64_t seed,
                                               lurk_vec3 *point, bool *found);

#endif
