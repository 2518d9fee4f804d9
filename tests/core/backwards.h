// A game's parallel-for that runs the jobs on the calling thread, from the last to the first.
#ifndef LURK_TESTS_BACKWARDS_H
#define LURK_TESTS_BACKWARDS_H

#include <lurk/lurk.h>

// Its context is null, or a uint32_t that counts the jobs.
static inline void run_backwards(void *context, lurk_job_fn *job, void *jobs, uint32_t count) {
  if (context) *(uint32_t *)context += count;
  while (count > 0) job(jobs, --count);
}

#endif
