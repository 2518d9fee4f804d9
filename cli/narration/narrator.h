// The two ways of printing a run. Each call is about the latest tick.
#ifndef LURK_CLI_NARRATOR_H
#define LURK_CLI_NARRATOR_H

#include "session.h"

typedef struct narrator {
  void (*note)(const session *s, const char *text);
  void (*event)(const session *s, const lurk_event *event);
  void (*pose)(const session *s, const lurk_actor_def *actor);
  bool (*end)(const session *s); // If it fails, it has said why.
} narrator;

extern const narrator story;      // For people.
extern const narrator json_lines; // For scripts.

const narrator *narrator_for(const options *o);

// Prints the latest tick's notes and events, and with --poses, its poses.
void tell_tick(const session *s, const options *o);

#endif
