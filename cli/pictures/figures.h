// Actors, and what they sense.
#ifndef LURK_CLI_FIGURES_H
#define LURK_CLI_FIGURES_H

#include "painter.h"

// `mark` is one of LURK_DRAW_CONES.
void draw_cone(painter *p, const lurk_mark *mark, uint32_t colour);

// A cross at each last known position. False once it has said why.
bool draw_memories(painter *p);

// Solid as far as the look gets, and dashed from there to the sight point.
void draw_line_of_look(painter *p, const lurk_explanation *look);

// To scale, but never too small to see. The world's own marks would vanish on a large map.
double body_radius(const painter *p, const lurk_actor_def *actor);

void draw_actor(painter *p, const lurk_actor_def *actor, uint32_t colour);

#endif
