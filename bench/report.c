#include "report.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

static json_t *races;

static const char *cpu_name(void) {
  static char name[128] = "unknown processor";
  FILE *file = fopen("/proc/cpuinfo", "r");
  if (!file) return name;
  char line[256];
  while (fgets(line, sizeof line, file))
    if (sscanf(line, "model name : %127[^\n]", name) == 1) break;
  fclose(file);
  return name;
}

static const char *kernels_in_use(lurk_simd simd) {
  lurk_world_def def = lurk_default_world();
  def.simd = simd;
  lurk_world *world = create_world(&def);
  must(world, lurk_get_world(world, &def));
  lurk_destroy_world(world);
  return simd_names()[def.simd];
}

void report_heading(const options *chosen) {
  printf("Lurk %s with %s kernels, on %s\n", lurk_version(), kernels_in_use(chosen->simd),
         cpu_name());
  if (!chosen->solo_ticks)
    printf("Times are a tick's, in the fastest of the interleaved runs. A ratio is peer / Lurk.\n\n"
           "%-21s %9s %9s %8s %9s\n",
           "workload", "Lurk ms", "peer ms", "figure", "target");
  fflush(stdout);
}

static void start_row(const workload *work) {
  if (work->also)
    printf("also %-16s ", work->name);
  else
    printf("%-21s ", work->name);
}

static void end_row(const workload *work, double figure, bound sense, const char *details,
                    va_list arguments) {
  bool met = sense == AT_LEAST ? figure >= work->target : figure <= work->target;
  printf("%8.2f %4s %-4.4g %-6s  ", figure, sense == AT_LEAST ? ">=" : "<=", work->target,
         met ? "met" : "MISSED");
  vprintf(details, arguments);
  putchar('\n');
  fflush(stdout);
}

void report_race(const workload *work, const char *peer_name, race_result times,
                 const char *details, ...) {
  double ratio = times.second_ms / times.first_ms;
  start_row(work);
  printf("%9.3f %9.3f ", times.first_ms, times.second_ms);
  va_list arguments;
  va_start(arguments, details);
  end_row(work, ratio, AT_LEAST, details, arguments);
  va_end(arguments);
  printf("%69s%s\n", "peer: ", peer_name);

  if (!races) races = json_array();
  json_t *row =
      json_pack("{ss ss sf sf sf ss}", "workload", work->name, "peer", peer_name, "ours_ms",
                times.first_ms, "peer_ms", times.second_ms, "ratio", ratio, "cpu", cpu_name());
  if (json_array_append_new(races, row) != 0) fail("cannot record %s", work->name);
}

void report_figure(const workload *work, double figure, bound sense, const char *details, ...) {
  start_row(work);
  printf("%20s", "");
  va_list arguments;
  va_start(arguments, details);
  end_row(work, figure, sense, details, arguments);
  va_end(arguments);
}

void report_cost(const workload *work, double figure, const char *details, ...) {
  start_row(work);
  printf("%28.2f %18s", figure, "");
  va_list arguments;
  va_start(arguments, details);
  vprintf(details, arguments);
  va_end(arguments);
  putchar('\n');
  fflush(stdout);
}

void report_solo(const workload *work, const options *chosen, side who) {
  double mean = time_ticks(who, chosen->solo_ticks);
  start_row(work);
  printf("%9.3f ms a tick, the mean of %u\n", mean, chosen->solo_ticks);
}

void report_skipped(const workload *work, const char *reason) {
  start_row(work);
  printf("skipped: %s\n", reason);
}

void report_missing_level(const workload *work, const char *name) {
  start_row(work);
  printf("skipped: there is no %s under $LURK_LEVELS\n", name);
}

bool wants_map(const workload *work, const options *chosen, const grid_map *map) {
  if (chosen->map && chosen->map != map) return false;
  if (find_level(map->file)) return true;
  report_missing_level(work, map->file);
  return false;
}

void write_json(const char *path) {
  if (!races) return;
  if (json_dump_file(races, path, JSON_INDENT(2) | JSON_REAL_PRECISION(5)) != 0)
    fail("cannot write %s", path);
  printf("\nWrote %s\n", path);
  json_decref(races);
  races = NULL;
}
