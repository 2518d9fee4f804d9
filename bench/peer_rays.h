// The peer of rays-3d: Embree, in whichever way of sending rays proves fastest on this machine.
#ifndef BENCH_PEER_RAYS_H
#define BENCH_PEER_RAYS_H

#include "dungeon.h"
#include "embree.h"
#include "timing.h"

typedef struct ray_peer {
  const dungeon *level;
  RTCDevice device;
  RTCScene scene;
  ray_query query;
  void (*trace)(struct ray_peer *self);
  bool *clear; // For each line.
  char name[96];
} ray_peer;

ray_peer make_ray_peer(const dungeon *level);
void free_ray_peer(ray_peer *self);

side ray_peer_side(ray_peer *self);

#endif
