// The Godot add-on against GDScript. Both sides run in Godot, from godot/race.gd.
#include "child.h"
#include "report.h"

#include <jansson.h>
#include <stdio.h>

// Godot's rays are in single precision, so a few grazes may go either way.
#define MOST_DISPUTED 0.001

// Its line of JSON, or null.
static json_t *run_race(race_plan plan) {
  char runs[16], ticks[16], line[4096];
  snprintf(runs, sizeof runs, "%u", plan.runs);
  snprintf(ticks, sizeof ticks, "%u", plan.ticks);
  child godot = start_child((const char *[]){BENCH_GODOT, "--headless", "--path",
                                             BENCH_GODOT_PROJECT, "--fixed-fps", "60", "--script",
                                             "res://bench/race.gd", "--", runs, ticks, NULL});
  json_t *result = NULL;
  while (fgets(line, sizeof line, godot.from))
    if (!result && line[0] == '{') result = json_loads(line, 0, NULL);
  finish_child(&godot);
  return result;
}

void race_godot(const workload *work, const options *chosen) {
  if (!BENCH_GODOT[0] || chosen->solo_ticks) {
    report_skipped(work, chosen->solo_ticks ? "it has no solo run" : "it needs Godot 4");
    return;
  }
  race_plan plan = plan_race(work, chosen);
  json_t *result = run_race(plan);
  race_result times;
  double pairs, disputed, signals;
  const char *version;
  if (json_unpack(result, "{sF sF sF sF sF ss}", "ours_ms", &times.first_ms, "peer_ms",
                  &times.second_ms, "pairs", &pairs, "disputed", &disputed, "signals", &signals,
                  "godot", &version) != 0)
    fail("Godot gave no result");
  if (pairs == 0 || disputed > pairs * MOST_DISPUTED)
    fail("%s: the sides disagree on %.0f of %.0f pairs", work->name, disputed, pairs);
  char peer[128];
  snprintf(peer, sizeof peer, "GDScript and RayCast2D, Godot %s", version);
  report_race(work, peer, times, "%.0f visible pairs, %.0f signals a tick", pairs / plan.runs,
              signals);
  json_decref(result);
}
