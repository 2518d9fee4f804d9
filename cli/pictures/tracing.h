// From the world to the picture: the view from above, and Cairo paths through world points.
//
// In 2D, y points down the picture, as in a map file. A 3D world is seen from above, with x to the
// right.
#ifndef LURK_CLI_TRACING_H
#define LURK_CLI_TRACING_H

#include "canvas.h"
#include "session.h"

typedef struct view {
  bool is_3d, y_is_up;
  double scale;          // Pixels to a unit of length.
  spot origin;           // Where the world's origin falls.
  spot corner, opposite; // Of the part of the canvas that shows the world.
} view;

// A point or direction on the ground plane, in the world's units and with y down the picture, and
// the way back.
spot flatten(const view *v, lurk_vec3 point);
lurk_vec3 lift(const view *v, spot flat, double height);

spot project(const view *v, lurk_vec3 point);
double height_of(const view *v, lurk_vec3 point);
bool is_in_view(const view *v, spot at);

// Whether the mark is a line, or an upright face that is seen edge-on.
bool looks_like_a_line(const view *v, const lurk_mark *mark);

// These add to the path. They clip to just outside the view, since Cairo's coordinates overflow a
// few million pixels out.
void trace_line(canvas *c, const view *v, const lurk_vec3 *points, size_t count);
void trace_mark(canvas *c, const view *v, const lurk_mark *mark);

#endif
