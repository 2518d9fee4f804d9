// Comparing who sees whom, between Lurk and a peer.
#ifndef BENCH_AGREEMENT_H
#define BENCH_AGREEMENT_H

#include "ours.h"

typedef struct agreement {
  ours *lurk;
  uint64_t pairs_checked;
  uint32_t grazes;
} agreement;

// Sorts the peer's pairs, and fails on any difference from Lurk's that is not a graze.
void check_pairs(agreement *self, pair_list *peers);

#endif
