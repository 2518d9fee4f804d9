// The peer of `paths`: Detour, on Lurk's own polygons.
#ifndef BENCH_PEER_PATHS_H
#define BENCH_PEER_PATHS_H

#include "polygons.h"

typedef struct path_peer path_peer;

typedef struct peer_path {
  const float *points; // Three floats each, with the height second. Valid until the next path.
  uint32_t point_count;
  bool complete;
  bool out_of_nodes;
} peer_path;

// False in a build without Detour, where the other functions must not be called.
bool has_path_peer(void);

path_peer *make_path_peer(const polygon_mesh *mesh);
void free_path_peer(path_peer *self);

uint32_t count_peer_tiles(const path_peer *self);

// Finds the polygon nearest to each end, the polygons between them, and the corners of the way.
peer_path find_peer_path(path_peer *self, lurk_vec3 from, lurk_vec3 to);

#endif
