// The parts of the level that seldom change, drawn once and then copied into each frame.
#ifndef LURK_CLI_PLAY_BACKDROP_H
#define LURK_CLI_PLAY_BACKDROP_H

#include "pictures/painter.h"

// All zero is empty.
typedef struct backdrop {
  cairo_surface_t *image;
  double scale;
  patch area;      // What it covers, in pixels from the world's origin.
  uint64_t solids; // A fingerprint of those that it shows, and of the ambient light.
  // The same with its foliage and the light of its standing lamps, once those have settled.
  cairo_surface_t *dressed;
  uint64_t dressing;    // A fingerprint of them, and of what casts their shadows.
  uint32_t calm_frames; // Since that changed.
} backdrop;

// Paints the level, with its lamplight, foliage, doors and moving parts as they are now. In 3D it
// shows the player's navmesh too, since a relief does not tell where one can walk. False once it
// has said why.
bool draw_level(painter *p, backdrop *level, lurk_id navmesh);

void discard_backdrop(backdrop *level);

#endif
