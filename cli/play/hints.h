// What the forecasts tell the player.
#ifndef LURK_CLI_PLAY_HINTS_H
#define LURK_CLI_PLAY_HINTS_H

#include "game.h"

// Of the hostiles that show and must grow aware of it, the one that would detect the player soonest
// if it were at `place`. Its observer is none if no such hostile would see it.
lurk_forecast soonest_to_detect(const game *g, lurk_vec3 place, lurk_vec3 velocity);

// Marks the hostiles that would hear the player run, and says beside the pointer how soon it would
// be detected there. With `aloud`, both are also printed among the events.
void draw_hints(painter *p, const game *g, bool aloud);

#endif
