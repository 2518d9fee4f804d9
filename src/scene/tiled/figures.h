// The shapes that designers draw, and the solids that stand for them.
#ifndef LURK_SCENE_TILED_FIGURES_H
#define LURK_SCENE_TILED_FIGURES_H

#include "layout.h"

typedef enum lks_figure_sort {
  LKS_SPOT, // A point, a text, or anything else with no extent.
  LKS_RECTANGLE,
  LKS_ELLIPSE,
  LKS_CAPSULE,
  LKS_POLYGON,
  LKS_POLYLINE
} lks_figure_sort;

typedef struct lks_figure {
  lks_figure_sort sort;
  lks_point size;       // It reaches from (0, 0) to here, unless it has points.
  const json_t *points; // Of a polygon or a polyline: two or more.
  lks_frame frame;      // From its own coordinates to the level's.
} lks_figure;

// The figure of an object that is not a tile. `projection` takes its saved coordinates to the
// screen.
lks_figure lks_figure_of(const json_t *object, lks_frame projection);

// In the level's pixels.
lks_point lks_figure_point(const lks_figure *figure, size_t index);
lks_point lks_figure_centre(const lks_figure *figure);

// Sets the shape of a def, for any figure but a spot: a box, segment, circle, capsule, polygon or
// polyline. A curve that is no circle's gets a polygon that encloses it, and stands out by under
// 0.5% of its radius. `points` is emptied and then holds the def's points; the caller frees it.
bool lks_shape_figure(lks_loader *loader, const lks_figure *figure, lks_list *points,
                      lurk_solid_def *def);

// Makes `def` a polygon, and returns its points to be filled in. Null once it has set the error.
lurk_vec3 *lks_start_polygon(lks_loader *loader, size_t count, lks_list *points,
                             lurk_solid_def *def);

#endif
