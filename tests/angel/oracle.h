// Random levels and cameras on the plan (see runner.h), and a slow judge of what is watched that
// shares no code with the library: it sends rays to many points of a body's surface.
#ifndef LURK_TESTS_ORACLE_H
#define LURK_TESTS_ORACLE_H

#include "vec.h"
#include "walking.h"

// On the plan. In 2D, z is 0.
typedef vec point;

typedef enum obstacle_form { BLOCK, ROD, PILLAR } obstacle_form;

// A block is a box from `a` to `b`, turned by `yaw` about `centre`. A rod is a capsule from `a` to
// `b`. A pillar is an upright cylinder.
typedef struct obstacle {
  obstacle_form form;
  point centre, a, b;
  double yaw, radius;
  bool is_hollow;
} obstacle;

typedef struct camera {
  point eye;
  double yaw, pitch, roll, fov, aspect, margin, fog;
} camera;

enum { MOST_OBSTACLES = 24, MOST_CAMERAS = 4 };

typedef struct level {
  obstacle obstacles[MOST_OBSTACLES];
  camera cameras[MOST_CAMERAS];
  lurk_id views[MOST_CAMERAS];
  int obstacle_count, camera_count;
} level;

// The points within `radius` of an upright axis from `low` to `high` above `feet`.
typedef struct figure {
  point feet;
  double low, high, radius;
} figure;

point on_plan(lurk_vec3 position);

// A body of the default size.
figure figure_at(lurk_vec3 position);

// Adds obstacles within `reach` of the origin to the level and the world.
void scatter_obstacles(level *scene, int count, double reach);

camera random_camera(double reach);

// Points it roughly at a place.
void aim_camera(camera *lens, point at, double scatter);

// Adds the view, or changes it, to match the camera.
void apply_camera(level *scene, int index);

// These try `count` points round each ring of the body. The first is never true of a body that is
// not watched, and the second never false of one that is.
bool is_surely_watched(const level *scene, figure body, int count);
bool may_be_watched(const level *scene, figure body, int count);

#endif
