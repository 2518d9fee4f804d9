// A game that uses everything that a snapshot holds, and changes all of it at random.
//
// What it does in a tick depends only on `game` and the world, so a restored one does the same.
#ifndef LURK_TESTS_BRAWL_H
#define LURK_TESTS_BRAWL_H

#include "walking.h"

enum { CAST = 14, PROPS = 4, WALLS = 10 };

typedef struct game_state {
  uint64_t seed;
  uint32_t tick;
  uint32_t is_prepared; // The tick's changes have been made, and its step is next.
  lurk_id actors[CAST], walls[WALLS], props[PROPS];
  lurk_id link, barrier, view, lamp, smoke, evidence;
} game_state;

extern game_state game;

// A fresh world with the seed's level and kinds, and no actors.
void open_brawl(uint64_t seed);

// Makes the tick's changes, or if they are made, steps. Returns a hash of the step's events and of
// what the public calls then say of every actor.
uint64_t play_half_tick(void);

// A fresh world, and not a brawl: a yard of pillars, in which a path takes many steps to find.
void open_maze(void);

// Sends its guard across, and steps until the search is under way.
void begin_search(void);

#endif
