// From polygons, as a game or a file gives them, to a navmesh's plots.
#ifndef LK_POLYGONS_H
#define LK_POLYGONS_H

#include "navigation/navmesh.h"

typedef struct lk_intake {
  lk_navmesh *mesh;
  double weld;        // In grid steps.
  lk_indices sources; // The number of the polygon that each plot came from.
} lk_intake;

// Adds one polygon of at most LURK_MAX_POLYGON_CORNERS, which it may change, as convex plots.
lurk_status lk_take_polygon(lk_intake *intake, lk_corner *corners, uint32_t count, float cost,
                            uint32_t number);

// Checks, takes, welds and indexes the polygons of a def whose fields are in range.
lurk_status lk_take_polygons(lk_navmesh *mesh, const lurk_navmesh_def *def);

// A plot under a step thick would vanish when it was next carved, and part its neighbours. Left
// out, it leaves a crack that welding closes.
bool lk_is_needle(const lk_corner *corners, uint32_t count);

// Joins plots along the edges that they share, or would if they were `weld` nearer: weld.c.
lurk_status lk_weld(lk_navmesh *mesh, double weld);

// The saved form: saved.c.
lurk_status lk_save_navmesh(const lk_navmesh *mesh, void *bytes, uint32_t capacity,
                            uint32_t *count);
lurk_status lk_load_navmesh(lk_navmesh *mesh, const void *bytes, uint32_t count);

#endif
