#include "grid_maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GRID_MAP(name, stem)                                                                       \
  { name, "grid/" stem ".map", "grid/" stem ".map.scen" }

const grid_map grid_maps[GRID_MAP_COUNT] = {
    GRID_MAP("arena", "arena"),           GRID_MAP("den520d", "den520d"),
    GRID_MAP("brc202d", "brc202d"),       GRID_MAP("paris", "Paris_1_512"),
    GRID_MAP("cape", "AcrosstheCape"),    GRID_MAP("maze", "maze512-32-0"),
    GRID_MAP("32room", "32room_000"),     GRID_MAP("8room", "8room_000"),
    GRID_MAP("random", "random512-20-0"),
};

static float tile_centre(const char *path, const char *text) {
  char *end;
  long tile = strtol(text, &end, 10);
  if (*end || tile < 0) fail("%s has '%s' in place of a tile's number", path, text);
  return (float)tile + 0.5f;
}

// A line holds a bucket, the map's name and size, the start, the goal and a length.
static query parse_query(const char *path, const char *line) {
  char words[4][8];
  if (sscanf(line, "%*s %*s %*s %*s %7s %7s %7s %7s", words[0], words[1], words[2], words[3]) != 4)
    fail("%s has a line that is cut short", path);
  return (query){lurk_xy(tile_centre(path, words[0]), tile_centre(path, words[1])),
                 lurk_xy(tile_centre(path, words[2]), tile_centre(path, words[3]))};
}

query_list read_queries(const char *path, uint32_t stride) {
  FILE *file = fopen(path, "r");
  char line[512];
  if (!file || !fgets(line, sizeof line, file) || strncmp(line, "version", 7) != 0)
    fail("%s is not a Moving AI scenario", path);
  query_list queries = {0};
  for (uint32_t number = 0; fgets(line, sizeof line, file); number++) {
    bool is_blank = !line[strspn(line, " \t\r\n")];
    if (is_blank || number % stride != 0) continue;
    queries.items = grow(queries.items, queries.count, sizeof *queries.items);
    queries.items[queries.count++] = parse_query(path, line);
  }
  fclose(file);
  if (!queries.count) fail("%s has no queries", path);
  return queries;
}
