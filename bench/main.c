// The table of workloads, and the command line.
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOMS .rooms = 32, .actors = 10000
#define CROWD(...) (&(const crowd_setup){__VA_ARGS__})

// A variant of `crowd` should come within 1.5 times of the ratio that `crowd` aims at.
#define CROWD_TARGET 3.0
#define VARIANT(name, ...)                                                                         \
  { name, race_sight, CROWD_TARGET / 1.5, 12, 8, CROWD(__VA_ARGS__), true }

// The job grows `growth` times with ten times the actors. Half as much again is for the caches.
#define AWKWARD(name, growth, ...)                                                                 \
  { name, measure_awkward, 1.5 * (growth), 4, 2, &(const awkward_setup){__VA_ARGS__}, true }

static const workload workloads[] = {
    {"crowd", race_sight, CROWD_TARGET, 40, 8, CROWD(ROOMS), false},
    {"one-player", race_sight, 2, 200, 32, CROWD(ROOMS, .targets = 4), false},
    {"rays-3d", race_rays, 1, 40, 2, "mesh/recast/dungeon.obj", false},
    {"paths", race_paths, 1, 3, 1, NULL, false},
    {"whole-ai", race_garrison, 1.5, 40, 8, CROWD(ROOMS), false},
    {"godot", race_godot, 30, 60, 8, NULL, false},
    {"crowd-node", race_node, 1 / 2.5, 40, 8, CROWD(ROOMS), true},
    {"crowd-yuka", race_yuka, 1, 12, 3, CROWD(ROOMS), true},
    VARIANT("crowd-mixed", ROOMS, .mixed = true),
    VARIANT("crowd-moving", ROOMS, .moving_crates = 500),
    VARIANT("crowd-8room", .map = "grid/8room_000.map"),
    VARIANT("crowd-paris", .map = "grid/Paris_1_512.map"),
    VARIANT("crowd-cape", .map = "grid/AcrosstheCape.map"),
    VARIANT("crowd-brc202d", .map = "grid/brc202d.map"),
    VARIANT("crowd-random", .map = "grid/random512-20-0.map"),
    {"allocations", measure_allocations, 0, 1, 600, CROWD(ROOMS), true},
    {"actor-bytes", measure_actor_size, 2048, 1, 1, CROWD(ROOMS), true},
    {"ten-times", measure_scaling, 12, 12, 8, CROWD(ROOMS), true},
    {"two-threads", measure_threads, 1.6, 40, 8, CROWD(ROOMS), true},
    {"door", measure_door, 1.5, 100, 120, CROWD(.rooms = 100, .actors = 100000), true},
    {"bake-maps", measure_map_bakes, 1, 2, 1, NULL, true},
    {"bake-rooms", measure_rooms_bake, 1, 3, 1, CROWD(.rooms = 32), true},
    {"bake-growth", measure_bake_growth, 4.8, 2, 1, CROWD(.rooms = 32), true},
    {"path-door", measure_path_door, 1.5, 20, 10, CROWD(.rooms = 64), true},
    {"path-crate", measure_path_crate, 1.5, 20, 24, CROWD(.rooms = 64), true},
    {"walking", measure_walking, 2, 1, 600, CROWD(ROOMS), true},
    {"snapshot", measure_snapshots, 5, 40, 8, CROWD(.rooms = 10, .actors = 1000), true},
    {"watching", measure_watching, 0, 10, 100, CROWD(.rooms = 3, .actors = 100), true},
    {"angels", measure_angels, 0, 1, 1200, CROWD(.rooms = 3, .actors = 100), true},
    {"evidence", measure_evidence, 0, 5, 120, CROWD(ROOMS), true},
    {"searches", measure_searches, 0, 5, 120, CROWD(.rooms = 32, .actors = 3000), true},
    AWKWARD("one-spot", 100, LOAD_SPOT, 100),
    AWKWARD("one-spot-capped", 100, LOAD_CAPPED_SPOT, 100),
    AWKWARD("one-spot-touch", 100, LOAD_TOUCH_SPOT, 100),
    AWKWARD("huge-range", 10, LOAD_HUGE_RANGE, 10000),
    AWKWARD("far-apart", 10, LOAD_FAR_APART, 10000),
    AWKWARD("huge-solid", 10, LOAD_HUGE_SOLID, 10000),
    AWKWARD("noises", 10, LOAD_NOISES, 10000),
};

static void print_usage(void) {
  printf("Usage: lurk-bench [option...] [workload...]\n\n"
         "  --runs N      Give each side N turns, in place of the workload's own number.\n"
         "  --solo TICKS  Run only Lurk's side, for so many ticks after the warm-up: for perf.\n"
         "  --map NAME    Give paths and bake-maps only this map.\n"
         "  --simd NAME   Use these kernels: best, scalar, sse2, avx2 or neon.\n"
         "  --json FILE   Write the races here, in place of " BENCH_JSON ".\n\n"
         "Real levels are read from $LURK_LEVELS. With no workload named, all of these run:\n");
  for (size_t i = 0; i < COUNT_OF(workloads); i++) printf("  %s\n", workloads[i].name);
  printf("\nThe maps are:\n");
  for (size_t i = 0; i < GRID_MAP_COUNT; i++)
    printf("  %-8s %s\n", grid_maps[i].name, grid_maps[i].file);
}

static uint32_t parse_count(const char *option, const char *text) {
  char *end;
  long count = strtol(text, &end, 10);
  if (*end || count < 1 || count > 1000000000)
    fail("%s takes a number from 1 to 1000000000, not '%s'", option, text);
  return (uint32_t)count;
}

static lurk_simd parse_simd(const char *text) {
  const char *const *names = simd_names();
  for (int i = 0; names[i]; i++)
    if (strcmp(names[i], text) == 0) return (lurk_simd)i;
  fail("there are no kernels named '%s'; see --help", text);
}

static const grid_map *parse_map(const char *text) {
  for (size_t i = 0; i < GRID_MAP_COUNT; i++)
    if (strcmp(grid_maps[i].name, text) == 0) return &grid_maps[i];
  fail("there is no map named '%s'; see --help", text);
}

static size_t find_workload(const char *name) {
  for (size_t i = 0; i < COUNT_OF(workloads); i++)
    if (strcmp(workloads[i].name, name) == 0) return i;
  fail("there is no workload named '%s'; see --help", name);
}

static void set_option(options *chosen, const char *option, const char *value) {
  if (!value) fail("%s needs a value; see --help", option);
  if (strcmp(option, "--runs") == 0)
    chosen->runs = parse_count(option, value);
  else if (strcmp(option, "--solo") == 0)
    chosen->solo_ticks = parse_count(option, value);
  else if (strcmp(option, "--map") == 0)
    chosen->map = parse_map(value);
  else if (strcmp(option, "--simd") == 0)
    chosen->simd = parse_simd(value);
  else if (strcmp(option, "--json") == 0)
    chosen->json = value;
  else
    fail("there is no option %s; see --help", option);
}

int main(int argc, char **argv) {
  options chosen = {.simd = LURK_SIMD_BEST, .json = BENCH_JSON};
  bool named[COUNT_OF(workloads)] = {false}, run_all = true;
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "--help") == 0) {
      print_usage();
      return EXIT_SUCCESS;
    }
    if (argv[i][0] == '-') {
      set_option(&chosen, argv[i], argv[i + 1]);
      i++;
    } else {
      named[find_workload(argv[i])] = true;
      run_all = false;
    }
  }
  report_heading(&chosen);
  for (size_t i = 0; i < COUNT_OF(workloads); i++)
    if (run_all || named[i]) workloads[i].run(&workloads[i], &chosen);
  write_json(chosen.json);
  return EXIT_SUCCESS;
}
