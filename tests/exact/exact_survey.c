// The long run. Given a file name, it also records the oracle's answers there for exact_replay.
//
//   LURK_RAYS=10000000 LURK_SEED=1 build/tests/exact/exact_survey
#include "survey.h"

int main(int argc, char **argv) {
  judge oracle = open_oracle();
  judge used = argc > 1 ? open_recorder(argv[1], oracle) : oracle;
  bool sound = survey(used);
  if (argc > 1) close_tape(used);
  close_oracle(oracle);
  return sound ? 0 : 1;
}
