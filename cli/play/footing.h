// Places to stand. A navmesh here may be none.
#ifndef LURK_CLI_PLAY_FOOTING_H
#define LURK_CLI_PLAY_FOOTING_H

#include "bodies.h"

// None if it cannot be baked. The player then feels its way along the walls.
lurk_id navmesh_for(session *s, const lurk_actor_def *actor);

// The default radius, or a half or a quarter of it if the level's corridors need that.
float fitting_radius(session *s);

// The ground at a point, or a short step from it. False if there is none.
bool find_footing(const session *s, lurk_id navmesh, lurk_vec3 near, lurk_vec3 *ground);

// A place in the largest part of the level: far from its actors. With none, it is near the middle
// of a large level and a corner of a small one.
lurk_vec3 find_start(const session *s, lurk_id navmesh);

#endif
