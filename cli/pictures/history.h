// What a picture shows of the past: where the actors went, were blocked and sensed hostiles, and
// the latest sounds.
#ifndef LURK_CLI_HISTORY_H
#define LURK_CLI_HISTORY_H

#include "session.h"

enum { MOST_MOMENTS = 200, MOST_SOUNDS = 3 };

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

typedef struct sound {
  lurk_vec3 at;
  float radius;
  bool is_shout;
} sound;

// Records the latest tick's noises and shouts, in place of the world's drawing, for get_sound to
// read from 0 on. False once it has said why.
bool record_sounds(const session *s);
bool get_sound(const session *s, uint32_t index, sound *heard);

// Its size is bounded: a long run is sampled less often, and keeps only its first moments.
typedef struct history {
  trail *trails; // One for each of the scene's actors.
  footprint *prints;
  uint64_t stride; // Ticks between samples.
  uint32_t moment_count;
  moment moments[MOST_MOMENTS];
  uint64_t sound_count; // Of all that there have been. They go round the list.
  sound sounds[MOST_SOUNDS];
} history;

// Makes room for a run of `ticks`, and notes where everyone starts. Null once it has said why.
history *start_history(const session *s, uint64_t ticks);

// Call it after each tick.
void record_history(history *h, const session *s);

// Null is fine.
void free_history(history *h);

#endif
