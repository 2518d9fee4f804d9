// Drawing one frame. A function that returns false has said why.
#ifndef LURK_CLI_PLAY_FRAME_H
#define LURK_CLI_PLAY_FRAME_H

#include "game.h"

// The level and everyone in it. With `aloud`, its hints are also printed among the events.
bool draw_stage(painter *p, game *g, bool aloud);

// The bars, panels and notices. With `aloud`, their text is also printed among the events.
void draw_panels(painter *p, const game *g, bool aloud);

// A bar that is `share` full, and redder as it empties.
void draw_meter(canvas *c, patch area, double share);

// Why the inspected actor does or does not see the player. False if there is no such look.
bool explain_inspected(const game *g, lurk_explanation *why);

#endif
