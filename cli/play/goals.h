// How a round is won and lost.
//
// Triggers named "prize" are taken by touching them, and one named "exit" then ends the round. With
// neither, it ends when the script has run out and every hostile that can die is dead.
#ifndef LURK_CLI_PLAY_GOALS_H
#define LURK_CLI_PLAY_GOALS_H

#include "effects.h"

typedef enum result { UNDECIDED, WON, LOST } result;

typedef struct goals {
  uint32_t prizes_taken, prizes_left;
  uint32_t foes_dead, foes_left; // Those still to be spawned are left too.
  bool has_exit;
  result outcome;
  double ended_at; // Scene time.
} goals;

bool is_prize(const lurk_solid_info *solid);
bool is_exit(const lurk_solid_info *solid);

// Takes the prizes that the player touches, counts what is left, and decides the round.
void update_goals(goals *aims, const session *s, lurk_id hero, effects *shown);

#endif
