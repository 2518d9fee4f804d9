// Progress on standard error, once work has taken long enough to wonder about.
#ifndef LURK_CLI_EXPOSURE_PROGRESS_H
#define LURK_CLI_EXPOSURE_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
  const char *task;
  double next_time;
  int shown; // The latest percentage, or -1.
  bool is_terminal;
} progress;

progress start_progress(const char *task);

// A terminal gets one line that changes. Anything else gets a line for each tenth, at most.
void show_progress(progress *p, double done, double total);

void end_progress(const progress *p);

#endif
