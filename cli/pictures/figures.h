// Actors, and what they sense.
#ifndef LURK_CLI_FIGURES_H
#define LURK_CLI_FIGURES_H

#include "painter.h"

// Sets the source to a colour whose alpha goes from `inner` at the centre to `outer` at the rim.
void use_glow(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner, uint8_t outer);

// The same with alphas, from 0 to 255, at even steps from the centre to the rim.
enum { GLOW_STEPS = 16 };
void use_shaped_glow(canvas *c, spot centre, double radius, uint32_t colour,
                     const double alphas[GLOW_STEPS + 1]);

// A disc whose alpha goes from `inner` to nothing.
void draw_haze(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner);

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
