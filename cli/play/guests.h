// The actors that `lurk play` puts in: a player where the file has none, and guards too where it
// has nobody.
#ifndef LURK_CLI_PLAY_GUESTS_H
#define LURK_CLI_PLAY_GUESTS_H

#include "bodies.h"

lurk_status add_guests(session *s, lurk_id *player_id);

// What was put in a level that has no actors. Otherwise "".
lurk_message describe_guests(const session *s);

#endif
