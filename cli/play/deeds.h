// What the player does with the controls.
#ifndef LURK_CLI_PLAY_DEEDS_H
#define LURK_CLI_PLAY_DEEDS_H

#include "game.h"

#define RUNNING_NOISE 7 // Metres.

// Walks, aims and acts for the tick that comes next. False once it has said why.
bool play_tick(game *g);

// The nearest door that the player can reach, or none.
lurk_id door_in_reach(const game *g, lurk_solid_info *door);

// The lamp that the player would put out or light: one in reach, with no door nearer.
near_lamp lamp_to_use(const game *g);

// Whether a strike now would take this body down: it is in the swing, and unaware of the player.
bool can_take_down(const session *s, const body *self, const body *other);

// The first link that has an end within reach, turned so that it leads from there.
bool link_in_reach(const game *g, lurk_scene_link *link);

#endif
