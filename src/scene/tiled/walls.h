// The solids and bounds of a Tiled level.
#ifndef LURK_SCENE_TILED_WALLS_H
#define LURK_SCENE_TILED_WALLS_H

#include "text/nodes.h"

// Adds the walls of `loader->tiled`. `root` is the scene's.
bool lks_add_tiled_walls(lks_loader *loader, const lks_node *root);

#endif
