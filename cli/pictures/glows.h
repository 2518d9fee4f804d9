// Colours that fade from a centre outwards.
#ifndef LURK_CLI_GLOWS_H
#define LURK_CLI_GLOWS_H

#include "canvas.h"

// Sets the source to a colour whose alpha goes from `inner` at the centre to `outer` at the rim.
void use_glow(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner, uint8_t outer);

// The same with alphas, from 0 to 255, at even steps from the centre to the rim.
enum { GLOW_STEPS = 16 };
void use_shaped_glow(canvas *c, spot centre, double radius, uint32_t colour,
                     const double alphas[GLOW_STEPS + 1]);

// A disc whose alpha goes from `inner` to nothing.
void draw_haze(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner);

#endif
