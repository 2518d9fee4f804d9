// Whether any part of a body shows to a camera, past the solids.
#ifndef LK_GLIMPSE_H
#define LK_GLIMPSE_H

#include "geometry/screens.h"

// Everything within `radius` of a segment. In 2D the two ends are the same.
typedef struct lk_figure {
  lk_vec low, high;
  double radius;
} lk_figure;

// The directions within an angle of `ahead`, measured towards `side` or away from it.
typedef struct lk_wedge {
  lk_vec side;
  lk_angle half;
} lk_wedge;

// It takes in the directions that are within all its wedges: none, one in 2D, or two in 3D.
typedef struct lk_camera {
  lurk_vec3 eye;
  lk_vec ahead;
  lk_wedge wedges[2];
  uint32_t wedge_count;
  double fog;
  lk_filter filter;
} lk_camera;

// If some part shows, *point is one. A search that is too long to finish counts as a glimpse.
bool lk_glimpse(const lk_solids *solids, const lk_camera *camera, lk_figure figure,
                lurk_vec3 *point);

// Whether a direction is within the camera's wedges.
bool lk_points_at(const lk_camera *camera, lk_vec way);

#endif
