// The table, printed a row at a time, and the JSON file.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "workloads.h"

#define DETAILS(index) __attribute__((format(printf, index, (index) + 1)))

typedef enum bound { AT_LEAST, AT_MOST } bound;

void report_heading(const options *chosen);

// A race of Lurk, first, against a peer. These rows are also kept for the JSON file.
void report_race(const workload *work, const char *peer_name, race_result times,
                 const char *details, ...) DETAILS(4);

void report_figure(const workload *work, double figure, bound sense, const char *details, ...)
    DETAILS(4);

// A figure that has no target.
void report_cost(const workload *work, double figure, const char *details, ...) DETAILS(3);

// Runs Lurk's side alone for the chosen number of ticks, and reports the mean.
void report_solo(const workload *work, const options *chosen, side who);

void report_skipped(const workload *work, const char *reason);
void report_missing_level(const workload *work, const char *name);

// Whether to use this map: it is chosen, and its file is there. Reports a missing one.
bool wants_map(const workload *work, const options *chosen, const grid_map *map);

// Writes nothing if there was no race.
void write_json(const char *path);

#endif
