// Questions about lines, and whoever knows the right answers: the oracle, or a tape of it.
#ifndef EXACT_JUDGE_H
#define EXACT_JUDGE_H

#include "level.h"

// How far a hit may be from the true one, as a share of the line's length.
#define FRACTION_TOLERANCE 1e-6

enum { MAX_SUSPECTS = 6 };

// UNSURE is for what Lurk does not promise to the last bit, such as grazing a round solid.
typedef enum truth { NO, UNSURE, YES } truth;

typedef struct question {
  lurk_line line;
  uint32_t layers;
  int looker, target; // Numbers of actors, or NOBODY.
} question;

// It has no padding and no pointers, so that it can be written to a tape.
typedef struct answer {
  uint32_t blocked; // A truth.
  // Whether, up to its first hit, the line exactly meets a vertex or an edge, lies in a face, ends
  // on one or has no length.
  uint32_t degenerate;
  double earliest, latest; // The first hit's fraction lies between these.
  lurk_vec3 normal;        // Zero where no one face is hit first.
  int32_t suspect_count;   // How many solids are hit first, to within the tolerance.
  int32_t suspects[MAX_SUSPECTS];
} answer;

typedef struct judge {
  answer (*ask)(void *context, const level *lv, const question *q);
  void *context;
} judge;

// oracle.c, which needs GMP.
judge open_oracle(void);
void close_oracle(judge closing);

// tape.c. A recorder writes down another judge's answers, and a player gives them back. The
// program ends if the file fails, or if a question differs from the one recorded.
judge open_recorder(const char *path, judge source);
judge open_player(const char *path);
void close_tape(judge closing);

#endif
