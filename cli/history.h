// What a picture shows of the past: where the actors went, were blocked, and sensed hostiles.
#ifndef LURK_CLI_HISTORY_H
#define LURK_CLI_HISTORY_H

#include "session.h"

enum { MOST_MOMENTS = 200 };

typedef struct footprint {
  lurk_vec3 at;
  bool jumped; // It cannot have walked here from the one before.
} footprint;

typedef struct trail {
  footprint *prints;
  uint32_t count, team;
} trail;

typedef struct moment {
  double time;
  lurk_event event; // Its text pointers are not to be used.
} moment;

// Its size is bounded: a long run is sampled less often, and keeps only its first moments.
typedef struct history {
  trail *trails; // One for each of the scene's actors.
  footprint *prints;
  uint64_t stride; // Ticks between samples.
  uint32_t moment_count;
  moment moments[MOST_MOMENTS];
} history;

// Makes room for a run of `ticks`, and notes where everyone starts. Null once it has said why.
history *start_history(const session *s, uint64_t ticks);

// Call it after each tick.
void record_history(history *h, const session *s);

// Null is fine.
void free_history(history *h);

#endif
