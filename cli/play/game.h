// What `lurk play` holds, as the files that do its jobs share it.
//
// A game lasts as long as its window. A round lasts from one loading of the scene to the next.
#ifndef LURK_CLI_PLAY_GAME_H
#define LURK_CLI_PLAY_GAME_H

#include "backdrop.h"
#include "camera.h"
#include "effects.h"
#include "goals.h"
#include "input.h"
#include "player.h"
#include "reload.h"
#include "tricks.h"

enum { MOST_NOTICES = 3 };

// A line of text that shows for a while.
typedef struct notice {
  char text[LURK_TEXT_SIZE];
  double until; // On the game's clock.
} notice;

typedef struct game {
  const options *o;
  session *s, *spare; // A new round loads into the spare, and the two then change places.
  double clock;       // Seconds since the window opened, pauses included.
  controls keys;
  camera eye;
  backdrop level;
  file_watch files;
  lurk_message error; // Why the file does not load, or "".
  notice notices[MOST_NOTICES];
  uint64_t last_tick; // The game ends when a round gets this far.
  bool paused, quit;
  bool blind; // Whatever the player's view does not show is hidden.

  // Of the round.
  player hero;
  bombs pouch;
  goals aims;
  effects shown;
  double ticks_due; // The part of a tick that time has run ahead by.
  lurk_id inspected;
  double inspected_until;
} game;

// A line of text can show in the window for a while, be printed among the events, or both.
void show_notice(game *g, const char *text);
void report(const game *g, const char *text);
void announce(game *g, const char *text);

// False for an actor that is hidden from a player who goes by its own eyes.
bool is_shown(const game *g, lurk_id actor);

// Starts the first round, in the scene that is loaded. False once it has said why.
bool begin_game(game *g);

// Takes in the controls, and runs the ticks that fall due. False once it has said why.
bool advance_game(game *g, double seconds);

#endif
