// Night and lamps, drawn from the world's own, so that what looks lit is lit. A function
// that returns false has said why.
#ifndef LURK_CLI_LIGHTING_H
#define LURK_CLI_LIGHTING_H

#include "painter.h"

float ambient_of(const session *s);
static inline bool is_night(const session *s) { return ambient_of(s) < 1; }

// Darkens all that has been drawn, the more as the ambient light is less. `depth` is 1 for the
// ground, and less for what must stay easy to make out.
void draw_night(painter *p, double depth);

// What each lit lamp shines on: those that are carried, or else the rest.
bool draw_lamplight(painter *p, bool carried);

// Goes through the scene's lamps that nobody carries, lit or not:
//   for (uint32_t i = 0; next_standing_lamp(s, &i, &prop, &lamp);)
bool next_standing_lamp(const session *s, uint32_t *index, lurk_scene_prop *prop,
                        lurk_lamp_def *lamp);

// Those lamps themselves.
void draw_lamps(painter *p);

#endif
