// The 2D levels: a grid of wall tiles, with crates scattered over it.
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include "support.h"

enum { ROOM_PITCH = 16, DOOR_WIDTH = 3 };

typedef struct box {
  float x, y; // The centre.
  float half_width, half_depth;
  float degrees;
} box;

typedef struct level {
  int columns, rows;
  uint8_t *tiles; // Of side 1, row after row. 1 is a wall.
  box *walls;     // The same walls, merged into boxes.
  box *crates;
  uint32_t wall_count, crate_count;
} level;

// A square of `side` by `side` rooms, with doors, some walls missing, and 7,500 crates to every
// 1,024 rooms.
level make_rooms(int side);

// Reads a Moving AI map.
level read_map(const char *path);

void free_level(level *map);

// Everything outside the level is wall.
bool is_wall(const level *map, int column, int row);

// Anticlockwise.
void get_corners(const box *shape, lurk_vec3 corners[4]);

// A point in the box's own frame.
void to_box_frame(const box *shape, double x, double y, double local[2]);

#endif
