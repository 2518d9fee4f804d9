// The peer of the sight workloads. It finds the visible pairs, and keeps no memory or events.
//
// When all watch all, it sorts the actors into a uniform grid. With a few targets, it loops over
// them. Either way, what passes range and cone goes to Embree in full packets of 8.
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "crowd.h"
#include "timing.h"

typedef struct peer peer;

// Its crowd starts at the given tick.
peer *make_peer(const crowd_setup *setup, uint32_t tick);
void free_peer(peer *self);

side peer_side(peer *self);
const char *get_peer_name(const peer *self);

// What the last tick found, in no order, and how many rays that took.
pair_list *get_peer_pairs(peer *self);
uint32_t count_peer_rays(const peer *self);

#endif
