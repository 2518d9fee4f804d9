// A picture in the making, as the files that draw its parts share it.
#ifndef LURK_CLI_PAINTER_H
#define LURK_CLI_PAINTER_H

#include "captions.h"

typedef struct painter {
  const session *s;
  canvas c;
  view v;
  captions words;
} painter;

// The view of a picture. It fits the scene's bounds and its actors.
view frame_scene(const session *s);

uint32_t team_colour(uint32_t team);

// Records one part of the world's own drawing, to be read with lurk_get_marks.
bool record(const painter *p, uint32_t part);

// Draws a symbol at a place in the world, and adds it to the key.
void place_symbol(painter *p, symbol which, lurk_vec3 point);

#endif
