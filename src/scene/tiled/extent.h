// How far a map reaches.
#ifndef LURK_SCENE_TILED_EXTENT_H
#define LURK_SCENE_TILED_EXTENT_H

#include "masonry.h"

// Sets the scene's bounds and the masonry's grain. Refuses cells that floats cannot keep apart.
bool lks_measure_map(lks_masonry *m);

// Closes to walkers the corners of the bounds that lie outside a finite map that slants.
bool lks_lay_outside(lks_masonry *m);

#endif
