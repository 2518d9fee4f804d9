// Runs the survey against answers that exact_survey recorded, perhaps on another processor.
// It needs only the core and the C library.
#include "survey.h"

#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: exact_replay TAPE\n");
    return 2;
  }
  judge tape = open_player(argv[1]);
  bool sound = survey(tape);
  close_tape(tape);
  return sound ? 0 : 1;
}
