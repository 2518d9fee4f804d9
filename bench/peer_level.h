// A 2D level as Embree scenes. Each edge becomes an upright quad, and rays run level at z = 0.
#ifndef BENCH_PEER_LEVEL_H
#define BENCH_PEER_LEVEL_H

#include "crowd.h"
#include "embree.h"

typedef struct peer_level {
  RTCDevice device;
  RTCScene everything;
  RTCScene walls;     // For those who see through crates: faster than masking rays.
  RTCGeometry movers; // Null if no crate moves.
} peer_level;

peer_level make_peer_level(const crowd *people);
void free_peer_level(peer_level *self);

// Takes in the places of the moving crates.
void update_peer_level(peer_level *self, const crowd *people);

#endif
