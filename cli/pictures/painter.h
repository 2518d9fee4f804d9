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

// Opens a blank canvas round the painter's view, and clips to that view.
void begin_picture(painter *p, const char *path, int footer_height);

// Saves the picture if it is whole, and closes it either way. False once it has said why.
bool end_picture(painter *p, const char *path, bool is_whole);

uint32_t team_colour(uint32_t team);

// Records one part of the world's own drawing, to be read with lurk_get_marks.
static inline bool record(const painter *p, uint32_t part) {
  return record_marks(p->s, part, LURK_NONE);
}

// Draws a symbol at a place in the world, and adds it to the key.
void place_symbol(painter *p, symbol which, lurk_vec3 point);

#endif
