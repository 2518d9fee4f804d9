// The actor that the person plays.
#ifndef LURK_CLI_PLAY_PLAYER_H
#define LURK_CLI_PLAY_PLAYER_H

#include "bodies.h"

#define VIEW_METRES 16 // How far a player sees, if the scene gives it no view.

typedef struct player {
  lurk_id id;
  lurk_id navmesh; // None where it has no ground, as among walls with no floor.
  lurk_vec3 start;
  lurk_vec3 position;                            // The latest, which outlasts the actor.
  double next_strike, next_throw, next_footfall; // Scene times.
} player;

// Chooses or adds the player, and gives it whatever it lacks: ground, health, a view. `name` may be
// null. The scene must have been prepared.
bool cast_player(session *s, const char *name, player *hero, lurk_message *error);

// Puts it at `position`, if there is ground there.
void place_player(const session *s, player *hero, lurk_vec3 position);

// Where it ends up if it tries to go by `offset`, sliding along walls and round other bodies.
lurk_vec3 slide(const session *s, const player *hero, const body *self, spot offset);

#endif
