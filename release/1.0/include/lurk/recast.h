// Baking a navmesh from the solids of a 3D world. This is a library of its own, lurk::recast,
// because it depends on Recast and so on C++. Built without them, it only says what to install.
#ifndef LURK_RECAST_H
#define LURK_RECAST_H

#include "navmesh.h"

// Makes a navmesh of the ground on which a body can stand. It bakes each enabled solid that blocks
// movement, is on one of the def's layers, belongs to no actor and is not movable. Other solids cut
// the result as lurk_add_navmesh says. Triangles may wind either way, so the top of a ceiling is
// ground too, and so is the floor inside a closed mesh.
//
// The result is as fine as its voxels, by default an eighth of the radius. A body may come nearer
// to a wall than its radius by one and a half, and a gap must be up to four wider than the body. A
// level that would take too many is refused at once, with LURK_ERROR_LIMIT.
//
// Recast takes its working memory, one tile's worth at a time, from malloc.
LURK_API lurk_status lurk_bake_navmesh_3d(lurk_world *world, const lurk_bake_def *def, lurk_id *id);

#endif
