#include "level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PERCENT_REMOVED = 15, LARGEST_MAP = 8192 };

bool is_wall(const level *map, int column, int row) {
  if (column < 0 || row < 0 || column >= map->columns || row >= map->rows) return true;
  return map->tiles[row * map->columns + column];
}

void get_corners(const box *shape, lurk_vec3 corners[4]) {
  double c = cos(shape->degrees * RADIANS_PER_DEGREE), s = sin(shape->degrees * RADIANS_PER_DEGREE);
  for (int i = 0; i < 4; i++) {
    double x = i == 1 || i == 2 ? shape->half_width : -shape->half_width;
    double y = i >= 2 ? shape->half_depth : -shape->half_depth;
    corners[i] = lurk_xy((float)(shape->x + c * x - s * y), (float)(shape->y + s * x + c * y));
  }
}

void to_box_frame(const box *shape, double x, double y, double local[2]) {
  double c = cos(shape->degrees * RADIANS_PER_DEGREE), s = sin(shape->degrees * RADIANS_PER_DEGREE);
  local[0] = c * (x - shape->x) + s * (y - shape->y);
  local[1] = c * (y - shape->y) - s * (x - shape->x);
}

// Takes out of `left` the widest, then deepest, box whose first tile is the given one.
static box take_box(const level *map, uint8_t *left, int column, int row) {
  uint8_t *first = &left[row * map->columns + column];
  int width = 1, depth = 0;
  while (column + width < map->columns && first[width]) width++;
  while (row + depth < map->rows && !memchr(&first[depth * map->columns], 0, width))
    memset(&first[depth++ * map->columns], 0, width);
  return (box){column + width / 2.0f, row + depth / 2.0f, width / 2.0f, depth / 2.0f, 0};
}

static void merge_walls(level *map) {
  int area = map->columns * map->rows;
  uint8_t *left = memcpy(allocate(area, 1), map->tiles, area);
  for (int i = 0; i < area; i++) {
    if (!left[i]) continue;
    map->walls = grow(map->walls, map->wall_count, sizeof *map->walls);
    map->walls[map->wall_count++] = take_box(map, left, i % map->columns, i / map->columns);
  }
  free(left);
}

// One side of a room, from its corner onwards. `stride` leads from each tile to the next.
static void build_wall(uint8_t *corner, int stride, uint64_t *random) {
  if (random_below(random, 100) < PERCENT_REMOVED) return;
  int door = 2 + (int)random_below(random, ROOM_PITCH - DOOR_WIDTH - 2);
  for (int i = 0; i < ROOM_PITCH; i++)
    if (i < door || i >= door + DOOR_WIDTH) corner[i * stride] = 1;
}

static box random_crate(const level *map, uint64_t *random) {
  box crate;
  crate.x = random_between(random, 0, map->columns);
  crate.y = random_between(random, 0, map->rows);
  crate.half_width = random_between(random, 0.6f, 1.4f) / 2;
  crate.half_depth = random_between(random, 0.6f, 1.4f) / 2;
  crate.degrees = random_between(random, 0, 360);
  return crate;
}

level make_rooms(int side) {
  uint64_t random = 1;
  level map = {.columns = side * ROOM_PITCH, .rows = side * ROOM_PITCH};
  map.tiles = allocate(map.rows, map.columns);
  for (int row = 0; row < map.rows; row += ROOM_PITCH)
    for (int column = 0; column < map.columns; column += ROOM_PITCH) {
      build_wall(&map.tiles[row * map.columns + column], 1, &random);
      build_wall(&map.tiles[row * map.columns + column], map.columns, &random);
    }
  merge_walls(&map);
  map.crate_count = side * side * 7500 / 1024;
  map.crates = allocate(map.crate_count, sizeof *map.crates);
  for (uint32_t i = 0; i < map.crate_count; i++) map.crates[i] = random_crate(&map, &random);
  return map;
}

level read_map(const char *path) {
  FILE *file = fopen(path, "r");
  char height[8], width[8];
  if (!file || fscanf(file, "type %*s height %7s width %7s map", height, width) != 2)
    fail("%s is not a Moving AI map", path);
  level map = {.columns = (int)strtol(width, NULL, 10), .rows = (int)strtol(height, NULL, 10)};
  if (map.columns < 1 || map.rows < 1 || map.columns > LARGEST_MAP || map.rows > LARGEST_MAP)
    fail("%s has a bad size", path);
  map.tiles = allocate(map.rows, map.columns);
  for (int i = 0; i < map.rows * map.columns; i++) {
    char tile;
    if (fscanf(file, " %c", &tile) != 1) fail("%s is cut short", path);
    map.tiles[i] = !strchr(".GS", tile);
  }
  fclose(file);
  merge_walls(&map);
  return map;
}

void free_level(level *map) {
  free(map->tiles);
  free(map->walls);
  free(map->crates);
}
