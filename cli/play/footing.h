// Places to stand. A navmesh here may be none.
#ifndef LURK_CLI_PLAY_FOOTING_H
#define LURK_CLI_PLAY_FOOTING_H

#include "bodies.h"

// The ground at a point, or a short step from it. False if there is none.
bool find_footing(const session *s, lurk_id navmesh, lurk_vec3 near, lurk_vec3 *ground);

// A place in the largest part of the level: far from its actors, or with none, near its middle.
lurk_vec3 find_start(const session *s, lurk_id navmesh);

#endif
