// From SDL's events to what the person at the keys wants.
#ifndef LURK_CLI_PLAY_INPUT_H
#define LURK_CLI_PLAY_INPUT_H

#include "pictures/canvas.h"

typedef enum control {
  GO_UP,
  GO_LEFT,
  GO_DOWN,
  GO_RIGHT,
  RUN,
  SNEAK,
  STRIKE,
  THROW,
  SHOUT,
  USE,
  DROP_BOMB,
  PAUSE,
  STEP,
  RESTART,
  ZOOM_IN,
  ZOOM_OUT,
  GO_BLIND,
  SCREENSHOT,
  QUIT,
  CONTROL_COUNT
} control;

// All zero is the start.
typedef struct controls {
  uint64_t down;                   // A bit for each binding.
  unsigned presses[CONTROL_COUNT]; // Those that have not been taken.
  spot pointer;
  bool has_pointer; // Whether the mouse has been over the window.
} controls;

// Takes in all the events that wait.
void read_input(controls *keys);

bool is_held(const controls *keys, control which);

// Whether it has been pressed since this was last asked. Each press counts once.
bool take_press(controls *keys, control which);

// The way that the held keys lead on the screen: of unit length, or zero.
spot held_direction(const controls *keys);

// What the bar of keys says, counted from 0. False past the last.
bool describe_keys(size_t index, const char **keys, const char **meaning);

#endif
