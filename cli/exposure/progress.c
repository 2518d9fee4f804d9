#include "progress.h"

#include <stdio.h>
#include <time.h>
#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { STANDARD_ERROR = 2 };

static double now(void) {
  struct timespec time = {0};
  timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

progress start_progress(const char *task) {
  bool is_terminal = isatty(STANDARD_ERROR);
  return (progress){task, now() + (is_terminal ? 0.3 : 1), -1, is_terminal};
}

void show_progress(progress *p, double done, double total) {
  int percent = (int)(100 * done / total), step = p->is_terminal ? 1 : 10;
  if ((p->shown >= 0 && percent < p->shown + step) || now() < p->next_time) return;
  fprintf(stderr, p->is_terminal ? "\rlurk: %s: %d%%" : "lurk: %s: %d%%\n", p->task, percent);
  p->shown = percent;
  p->next_time = now() + (p->is_terminal ? 0.1 : 1);
}

void end_progress(const progress *p) {
  if (p->is_terminal && p->shown >= 0) fprintf(stderr, "\r%60s\r", "");
}
