// Polling the nodes that walls and targets are made of, for changes that Godot has no signal for.
#ifndef LURK_GODOT_WALL_WATCH_H
#define LURK_GODOT_WALL_WATCH_H

#include "call.h"

enum { WALL_MOVED = 1, WALL_SWITCHED = 2, WALL_RESHAPED = 4 };

// What a node is watched as.
enum {
  AS_PLACE_2D,
  AS_BODY_2D,
  AS_SHAPE_2D,
  AS_POLYGON_2D,
  AS_BODY_3D,
  AS_SHAPE_3D,
  AS_POLYGON_3D,
  AS_GRID,
  AS_CSG,
  AS_SCALE_2D,
  AS_SCALE_3D,
  SORT_COUNT
};

extern const method wall_watch_methods[];

void release_wall_watch(core *self);

#endif
