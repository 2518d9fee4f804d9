// The real grid maps, and the path queries that are published with them.
#ifndef BENCH_GRID_MAPS_H
#define BENCH_GRID_MAPS_H

#include "support.h"

enum { GRID_MAP_COUNT = 9 };

typedef struct grid_map {
  const char *name;     // For the table and the command line.
  const char *file;     // Under $LURK_LEVELS.
  const char *scenario; // Likewise.
} grid_map;

extern const grid_map grid_maps[GRID_MAP_COUNT];

typedef struct query {
  lurk_vec3 from, to; // The centres of tiles.
} query;

typedef struct query_list {
  query *items;
  uint32_t count;
} query_list;

// Reads one query in every `stride` of a Moving AI scenario. The caller frees the items.
query_list read_queries(const char *path, uint32_t stride);

#endif
