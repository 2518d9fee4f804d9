// Every real Moving AI map, against a slow check in whole numbers.
#include "harness.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { LINES = 4000, LOOKS = 40 };

typedef struct grid {
  char *text;
  const char *cells;
  long width, height, stride;
} grid;

// In half cells, so that lines often run along seams and through corners.
typedef struct line {
  long from[2], to[2];
} line;

static grid read_grid(const char *path) {
  grid g = {.text = read_file(path)};
  const char *height = strstr(g.text, "height "), *width = strstr(g.text, "width ");
  const char *map = strstr(g.text, "\nmap");
  if (!height || !width || !map) abort();
  g.height = strtol(height + 7, NULL, 10);
  g.width = strtol(width + 6, NULL, 10);
  g.cells = map + 4 + strspn(map + 4, "\r\n");
  g.stride = (long)strcspn(g.cells, "\n") + 1;
  return g;
}

static bool is_solid(const grid *g, long x, long y) {
  return x < 0 || y < 0 || x >= g->width || y >= g->height ||
         !strchr(".GS", g->cells[y * g->stride + x]);
}

// The line is in the closed cell for t from enter to leave. Both are scaled by `whole` so that they
// are whole numbers, and the line's own ends are t = 0 and t = whole.
static bool meets_cell(const line *l, long x, long y) {
  const long low[] = {2 * x, 2 * y}, run[] = {l->to[0] - l->from[0], l->to[1] - l->from[1]};
  long whole = labs(run[0] ? run[0] : 1) * labs(run[1] ? run[1] : 1), enter = 0, leave = whole;
  for (int i = 0; i < 2; i++) {
    if (run[i] == 0 && (l->from[i] < low[i] || l->from[i] > low[i] + 2)) return false;
    if (run[i] == 0) continue;
    long first = (low[i] + (run[i] > 0 ? 0 : 2) - l->from[i]) * (whole / run[i]);
    long last = (low[i] + (run[i] > 0 ? 2 : 0) - l->from[i]) * (whole / run[i]);
    if (first > enter) enter = first;
    if (last < leave) leave = last;
  }
  return (run[0] || run[1]) && enter <= leave && enter < whole && leave > 0;
}

static bool is_blocked(const grid *g, const line *l) {
  long low[2], high[2];
  for (int i = 0; i < 2; i++) {
    low[i] = (l->from[i] < l->to[i] ? l->from[i] : l->to[i]) / 2 - 2;
    high[i] = (l->from[i] > l->to[i] ? l->from[i] : l->to[i]) / 2 + 2;
  }
  for (long y = low[1]; y <= high[1]; y++)
    for (long x = low[0]; x <= high[0]; x++)
      if (is_solid(g, x, y) && meets_cell(l, x, y)) return true;
  return false;
}

// It starts in or on a free cell.
static line random_line(const grid *g, uint64_t *seed) {
  long cell[2];
  do {
    cell[0] = next_random(seed, (uint32_t)g->width);
    cell[1] = next_random(seed, (uint32_t)g->height);
  } while (is_solid(g, cell[0], cell[1]));
  uint32_t reach = 2U << next_random(seed, 7);
  line l;
  for (int i = 0; i < 2; i++) {
    l.from[i] = 2 * cell[i] + next_random(seed, 3);
    l.to[i] = l.from[i] + next_random(seed, 2 * reach + 1) - reach;
  }
  return l;
}

static void check_sight(const char *path, const grid *g) {
  static bool blocked[LINES];
  uint64_t seed = 1;
  size_t count = 0;
  FILE *file = create_file("lines.txt");
  for (int i = 0; i < LINES; i++) {
    line l = random_line(g, &seed);
    blocked[i] = is_blocked(g, &l);
    count += blocked[i];
    fprintf(file, "%g %g %g %g\n", l.from[0] / 2.0, l.from[1] / 2.0, l.to[0] / 2.0, l.to[1] / 2.0);
  }
  fclose(file);
  assert_in_range(count, LINES / 20, LINES - LINES / 20);
  char command[512];
  snprintf(command, sizeof command, "sight %s", path);
  const char *at = output_on(command, "lines.txt");
  for (int i = 0; i < LINES; i++) {
    const char *expected = blocked[i] ? "blocked\n" : "clear\n";
    if (strncmp(at, expected, strlen(expected)) != 0)
      fail_msg("%s, line %d: not %s", path, i + 1, expected);
    at += strlen(expected);
  }
}

// A pair of actors stands at the ends of each line.
static void check_run(const char *path, const grid *g) {
  bool blocked[LOOKS];
  char scene[LOOKS * 250];
  uint64_t seed = 2;
  size_t used = (size_t)snprintf(scene, sizeof scene, "{'level': '%s', 'actors': [{}", path);
  for (int i = 0; i < LOOKS; i++) {
    line l = random_line(g, &seed);
    blocked[i] = is_blocked(g, &l);
    used +=
        (size_t)snprintf(scene + used, sizeof scene - used,
                         ", {'at': [%g, %g], 'sight': {'target': 't%d', 'range': 200, 'fov': 360}},"
                         " {'name': 't%d', 'at': [%g, %g]}",
                         l.from[0] / 2.0, l.from[1] / 2.0, i, i, l.to[0] / 2.0, l.to[1] / 2.0);
  }
  snprintf(scene + used, sizeof scene - used, "]}");
  json_t *events = events_of(scene, "--seconds 0.1");
  for (int i = 0; i < LOOKS; i++) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "{'event': 'noticed', 'target': 't%d'}", i);
    if (count_like(events, pattern) != !blocked[i]) fail_msg("%s: look %d is wrong", path, i);
  }
  snprintf(scene, sizeof scene, "run %s --json", path);
  assert_contains(output_of(scene), "'tick':600,");
}

static void check_every_map(void (*check)(const char *path, const grid *g)) {
  glob_t found;
  assert_int_equal(glob("levels/grid/*.map", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    grid g = read_grid(found.gl_pathv[i]);
    check(found.gl_pathv[i], &g);
    free(g.text);
  }
  globfree(&found);
}

static void sight_agrees_with_a_check_of_every_cell(void **state) {
  (void)state;
  check_every_map(check_sight);
}

static void a_run_notices_exactly_the_targets_with_a_clear_line(void **state) {
  (void)state;
  check_every_map(check_run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sight_agrees_with_a_check_of_every_cell),
      cmocka_unit_test(a_run_notices_exactly_the_targets_with_a_clear_line),
  };
  if (!has_levels("grid")) return SKIPPED;
  return cmocka_run_group_tests(tests, enter_with_levels, leave_scratch_folder);
}
