// The player's ways to stay hidden: putting out lamps, and smoke bombs. A function that returns
// false has said why.
#ifndef LURK_CLI_PLAY_TRICKS_H
#define LURK_CLI_PLAY_TRICKS_H

#include "bodies.h"

enum { BOMB_COUNT = 3 }; // To a round.

// All zero is a full pouch.
typedef struct bombs {
  uint32_t dropped;
  lurk_id smokes[BOMB_COUNT]; // None once it has cleared.
  double times[BOMB_COUNT];   // Of the scene, when each was dropped.
} bombs;

// Does nothing if none is left.
bool drop_bomb(bombs *pouch, const session *s, const body *self);

// Swells and thins the smoke, for the tick that comes next.
bool tend_smoke(bombs *pouch, const session *s);

typedef struct near_lamp {
  lurk_id id; // None if there is none in reach.
  const char *name;
  lurk_lamp_def def;
  double gap; // From the player's edge.
} near_lamp;

// The nearest that the body can reach, of those that nobody carries.
near_lamp lamp_in_reach(const session *s, const body *self);

#endif
