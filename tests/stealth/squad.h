// Stock guards in the arena, alone or in a squad, and a count of their calls.
#ifndef LURK_TESTS_SQUAD_H
#define LURK_TESTS_SQUAD_H

#include "arena.h"

enum { SQUAD = 5 };

extern lurk_id squad[SQUAD];
extern int calls[SQUAD]; // Those that each made during play_squad.

lurk_alertness alertness_of(lurk_id actor);

// As open_arena, but awareness rises at 1 / `seconds`, wherever a target is in view.
void open_even_arena(const char *stock, float seconds);

// The guard is the first. The rest stand in a row behind it, and face away from it.
void add_squad(double spacing);
void play_squad(double seconds);

// Their states in order, such as "chase idle idle idle idle".
void assert_squad(const char *states);

// One more, who faces a player at (x, 0) and calls only when it is made to.
lurk_id post_lookout(double x);

#endif
