// Scripted input, which docs/play.md describes. Keys and the mouse become SDL events, so they take
// the same way in as a person's.
#ifndef LURK_CLI_PLAY_REPLAY_H
#define LURK_CLI_PLAY_REPLAY_H

#include "game.h"
#include "lines.h"

#include <stdio.h>

// What the script wants of the main loop.
typedef enum cue { CUE_FRAME, CUE_SCREENSHOT, CUE_READ, CUE_END, CUE_ERROR } cue;

typedef struct replay {
  const char *path;
  line_reader *input;
  const char *operand; // The rest of the latest line.
  double frame_rate;
  uint64_t frames_left;
} replay;

// "-" is standard input. False once it has said why.
bool open_replay(replay *script, const char *path);
void close_replay(replay *script);

// Plays lines until one needs the main loop. It reads no further than it must, so another program
// can converse with it. CUE_ERROR comes once it has said why.
cue next_cue(replay *script, const game *g);

#endif
