// lurk path on every query of the real Moving AI maps, against their published lengths.
#include "harness.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_QUERIES = 10000 };

typedef struct query {
  double ends[4], published, found;
} query;

static query queries[MOST_QUERIES];

// After the first, each line is: bucket, map, width, height, start x y, goal x y, length.
static size_t read_queries(const char *path) {
  char *text = read_file(path);
  size_t count = 0;
  strtok(text, "\n");
  for (char *line = strtok(NULL, "\r\n"); line && count < MOST_QUERIES;
       line = strtok(NULL, "\r\n")) {
    for (int i = 0; i < 4; i++) line += strcspn(line, "\t") + 1;
    for (int i = 0; i < 4; i++) queries[count].ends[i] = strtod(line, &line);
    queries[count++].published = strtod(line, NULL);
  }
  free(text);
  assert_in_range(count, 100, MOST_QUERIES - 1);
  return count;
}

// Every path must be complete. `offset` is added to each coordinate.
static void find_paths(const char *map, size_t count, double offset) {
  FILE *file = create_file("lines.txt");
  for (size_t i = 0; i < 4 * count; i++)
    fprintf(file, "%g%c", queries[i / 4].ends[i % 4] + offset, i % 4 == 3 ? '\n' : ' ');
  fclose(file);
  char command[512];
  snprintf(command, sizeof command, "path %s", map);
  const char *at = output_on(command, "lines.txt");
  for (query *q = queries; q < queries + count; q++) {
    if (strncmp(at, "complete ", 9) != 0)
      fail_msg("%s: %g %g to %g %g is %.7s", map, q->ends[0], q->ends[1], q->ends[2], q->ends[3],
               at);
    char *end;
    q->found = strtod(at + 9, &end);
    assert_int_equal(*end, '\n');
    at = end + 1;
  }
}

// Prints the ratios of found to published lengths, and checks them.
static void assert_ratios(const char *path, size_t count, double most_mean, double most) {
  double mean = 0, worst = 0;
  for (const query *q = queries; q < queries + count; q++) {
    double ratio = q->found == q->published ? 1 : q->found / q->published;
    mean += ratio / (double)count;
    worst = fmax(worst, ratio);
  }
  print_message("%s: %zu paths, mean ratio %.5f, worst %.5f\n", path, count, mean, worst);
  assert_between(mean, 0, most_mean);
  assert_between(worst, 0, most);
}

static void paths_between_corners_are_within_1_percent_of_the_optimum(void **state) {
  (void)state;
  const char *path = "levels/grid/AcrosstheCape.anyangle.scen";
  size_t count = read_queries(path);
  find_paths("levels/grid/AcrosstheCape.map", count, 0);
  // The file gives nine decimal places.
  for (const query *q = queries; q < queries + count; q++)
    assert_between(q->found, q->published - 1e-9, INFINITY);
  assert_ratios(path, count, 1.01, 1.05);
}

static void paths_between_cells_are_complete_and_rival_the_8_connected_ones(void **state) {
  (void)state;
  glob_t found;
  assert_int_equal(glob("levels/grid/*.map.scen", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char map[256];
    snprintf(map, sizeof map, "%.*s", (int)strlen(found.gl_pathv[i]) - 5, found.gl_pathv[i]);
    size_t count = read_queries(found.gl_pathv[i]);
    find_paths(map, count, 0.5);
    for (const query *q = queries; q < queries + count; q++)
      assert_between(q->found, hypot(q->ends[2] - q->ends[0], q->ends[3] - q->ends[1]) - 1e-9,
                     INFINITY);
    assert_ratios(found.gl_pathv[i], count, 1, 1.05);
  }
  globfree(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(paths_between_corners_are_within_1_percent_of_the_optimum),
      cmocka_unit_test(paths_between_cells_are_complete_and_rival_the_8_connected_ones),
  };
  if (!has_levels("grid")) return SKIPPED;
  return cmocka_run_group_tests(tests, enter_with_levels, leave_scratch_folder);
}
