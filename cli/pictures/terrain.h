// The level itself, from above. A function that returns false has said why.
#ifndef LURK_CLI_TERRAIN_H
#define LURK_CLI_TERRAIN_H

#include "painter.h"

typedef bool solid_filter(const lurk_solid_info *solid);

void draw_ground(painter *p);

// The opaque solids of a 3D level, but for doors and the parts of actors.
bool draw_relief(painter *p);

// Those of the other solids that are wanted, or with a null filter, all of them.
bool draw_solids(painter *p, solid_filter *wanted);

#endif
