// Short ways to build a 3D level on the plan (see runner.h), to bake it and to walk it.
#ifndef LURK_TESTS_BAKING_H
#define LURK_TESTS_BAKING_H

#include "walking.h"

#include <lurk/recast.h>

#define ANY_3D (IN_3D | TURNED | PIXELS)

// The bake's defaults, and its promises, in metres.
#define VOXEL (BODY / 8)
#define STEP 0.4
#define HEAD_ROOM 1.8
#define LAYER (VOXEL / 4)

// Corners are given as x, y and height.
lurk_solid_def block_def(double x0, double y0, double low, double x1, double y1, double high);
lurk_id add_block(double x0, double y0, double low, double x1, double y1, double high);

// A slab whose top is at height 0.
lurk_id add_ground(double x0, double y0, double x1, double y1);

// A hollow strip from y = -1.5 to 1.5, through `count` pairs of x and height.
lurk_id add_strip(const double (*profile)[2], uint32_t count, bool reversed);

// These set `navmesh`.
void bake(void);
void bake_with(lurk_bake_def def);

// Fails unless the bake is refused with this status, and a message that has `part` in it.
void expect_refusal(lurk_bake_def def, lurk_status status, const char *part);

bool connects(lurk_vec3 from, lurk_vec3 to);

// How far the place is from the navmesh, in metres.
double gap_to_navmesh(lurk_vec3 point);

// How far the point is above the first solid under it, in metres, looking from `lift` above it.
double height_over_ground(lurk_vec3 point, double lift);

// Sends a new actor, which must arrive without passing through anything, and then removes it.
// Gives the furthest that its feet were from the ground, in metres.
double march(lurk_vec3 from, lurk_vec3 to);

#endif
