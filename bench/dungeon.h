// The 3D level, tiled from a mesh file with y up, and the lines that are tested in it.
#ifndef BENCH_DUNGEON_H
#define BENCH_DUNGEON_H

#include "support.h"

enum { LINES_PER_EYE = 16 };

typedef struct mesh {
  lurk_vec3 *points;
  uint32_t *indices;
  uint32_t point_count, triangle_count;
} mesh;

typedef struct dungeon {
  mesh surface;
  lurk_line *lines; // Of 1 to 30 metres, between points at eye height above floors.
  uint32_t line_count;
} dungeon;

// Lays `side` by `side` copies of the file's mesh next to each other.
dungeon make_dungeon(const char *path, int side, uint32_t eyes);
void free_dungeon(dungeon *self);

void get_triangle(const mesh *surface, uint32_t index, lurk_vec3 corners[3]);

#endif
