// What the player does with the controls.
#ifndef LURK_CLI_PLAY_DEEDS_H
#define LURK_CLI_PLAY_DEEDS_H

#include "game.h"

// Walks, aims and acts for the tick that comes next. False once it has said why.
bool play_tick(game *g);

// The nearest door that the player can reach, or none.
lurk_id door_in_reach(const game *g, lurk_solid_info *door);

// The first link that has an end within reach, turned so that it leads from there.
bool link_in_reach(const game *g, lurk_scene_link *link);

#endif
