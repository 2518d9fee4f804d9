// Running numbered jobs: in turn, over the host's hook, or over the bundled pool.
#ifndef LK_JOBS_H
#define LK_JOBS_H

#include "base/context.h"

typedef struct lk_jobs {
  lurk_parallel_for_fn *parallel_for; // Null for one thread.
  void *user;
  uint32_t threads;
} lk_jobs;

enum { LK_JOBS_PER_THREAD = 8 };

// How many jobs to cut `work` into, so that they average `grain` or more and each thread gets
// several.
static inline uint32_t lk_jobs_for(const lk_jobs *jobs, uint32_t work, uint32_t grain) {
  uint32_t most = jobs->parallel_for ? jobs->threads * LK_JOBS_PER_THREAD : 1;
  uint32_t count = work / grain;
  if (count > most) return most;
  return count ? count : 1;
}

static inline uint32_t lk_even_start(uint32_t work, uint32_t index, uint32_t count) {
  return (uint32_t)((uint64_t)work * index / count);
}

// Where job `index` of `count` starts. Its end is the next one's start. When each thread has its
// full number, they get ever smaller, so that threads which finish early have little to wait for.
static inline uint32_t lk_job_start(uint32_t work, uint32_t index, uint32_t count) {
  enum { EACH = LK_JOBS_PER_THREAD };
  if (count % EACH != 0) return lk_even_start(work, index, count);
  uint32_t left = EACH - index % EACH;
  return lk_even_start(work, (index + left) * EACH - left * left, count * EACH);
}

static inline void lk_run_jobs(const lk_jobs *jobs, lurk_job_fn *job, void *data, uint32_t count) {
  if (jobs->parallel_for && count > 1)
    jobs->parallel_for(jobs->user, job, data, count);
  else
    for (uint32_t i = 0; i < count; i++) job(data, i);
}

typedef struct lk_pool lk_pool;

// Starts threads - 1 workers: the thread that calls lk_pool_run works too.
lurk_status lk_pool_start(lk_context *context, uint32_t threads, lk_pool **started);
void lk_pool_stop(lk_context *context, lk_pool *pool);

// A lurk_parallel_for_fn whose context is the pool.
void lk_pool_run(void *context, lurk_job_fn *job, void *data, uint32_t count);

#endif
