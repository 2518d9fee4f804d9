// Takes the place of pool.c where a program cannot start threads.
#include "base/jobs.h"

lurk_status lk_pool_start(lk_context *context, uint32_t threads, lk_pool **started) {
  *started = NULL;
  return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                 "world.threads is %u, but this build cannot start threads", (unsigned)threads);
}

void lk_pool_run(void *context, lurk_job_fn *job, void *data, uint32_t count) {
  (void)context;
  for (uint32_t i = 0; i < count; i++) job(data, i);
}

void lk_pool_stop(lk_context *context, lk_pool *pool) {
  (void)context;
  (void)pool;
}
