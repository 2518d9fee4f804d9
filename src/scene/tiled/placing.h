// What designers place in a Tiled map. It is written into the scene's JSON before that is read, so
// that keys, errors, scripts and saves treat it as they do the scene's own.
#ifndef LURK_SCENE_TILED_PLACING_H
#define LURK_SCENE_TILED_PLACING_H

#include "objects.h"

// Adds the map's objects after the scene's own, and its properties under the scene's keys. It fills
// the loader's `origins` and `placed`, and does nothing unless the level is a Tiled map.
bool lks_place_objects(lks_loader *loader, json_t *root);

// Whether an object became an actor, a patrol, a door or the like, and so is no wall.
bool lks_is_placed(const lks_loader *loader, const lks_object *object);

#endif
