// The bundled thread pool: workers sleep until a batch is posted, then take its jobs one by one.
#include "base/jobs.h"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
typedef HANDLE thread;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define MUTEX_INIT SRWLOCK_INIT
#define CONDITION_INIT CONDITION_VARIABLE_INIT
#define THREAD_RESULT DWORD WINAPI
#define lock AcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#define wait_for(condition, mutex) SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define wake_all WakeAllConditionVariable
#define start_thread(at, run, data) ((*(at) = CreateThread(NULL, 0, run, data, 0, NULL)) != NULL)
#define join_thread(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define destroy_mutex(mutex) ((void)0)
#define destroy_condition(condition) ((void)0)
#else
#include <pthread.h>
typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INIT PTHREAD_COND_INITIALIZER
#define THREAD_RESULT void *
#define lock pthread_mutex_lock
#define unlock pthread_mutex_unlock
#define wait_for pthread_cond_wait
#define wake_all pthread_cond_broadcast
#define start_thread(at, run, data) (pthread_create(at, NULL, run, data) == 0)
#define join_thread(thread) pthread_join(thread, NULL)
#define destroy_mutex pthread_mutex_destroy
#define destroy_condition pthread_cond_destroy
#endif

struct lk_pool {
  mutex mutex; // Guards everything below but the workers.
  condition posted, finished;
  lurk_job_fn *job;
  void *data;
  uint32_t count, taken, done;
  bool stopping;
  uint32_t worker_count;
  thread workers[];
};

// Called, and returns, with the mutex held.
static void take_jobs(lk_pool *pool) {
  while (pool->taken < pool->count) {
    uint32_t index = pool->taken++;
    lurk_job_fn *job = pool->job;
    void *data = pool->data;
    unlock(&pool->mutex);
    job(data, index);
    lock(&pool->mutex);
    if (++pool->done == pool->count) wake_all(&pool->finished);
  }
}

static THREAD_RESULT work(void *data) {
  lk_pool *pool = data;
  lock(&pool->mutex);
  for (take_jobs(pool); !pool->stopping; take_jobs(pool)) wait_for(&pool->posted, &pool->mutex);
  unlock(&pool->mutex);
  return 0;
}

void lk_pool_run(void *context, lurk_job_fn *job, void *data, uint32_t count) {
  lk_pool *pool = context;
  lock(&pool->mutex);
  pool->job = job;
  pool->data = data;
  pool->count = count;
  pool->taken = pool->done = 0;
  wake_all(&pool->posted);
  take_jobs(pool);
  while (pool->done < count) wait_for(&pool->finished, &pool->mutex);
  unlock(&pool->mutex);
}

lurk_status lk_pool_start(lk_context *context, uint32_t threads, lk_pool **started) {
  lk_pool *pool = lk_allocate(context, 1, sizeof *pool + threads * sizeof(thread));
  if (!pool) return lk_out_of_memory(context);
  *pool = (lk_pool){.mutex = MUTEX_INIT, .posted = CONDITION_INIT, .finished = CONDITION_INIT};
  for (; pool->worker_count + 1 < threads; pool->worker_count++) {
    if (start_thread(&pool->workers[pool->worker_count], work, pool)) continue;
    lk_pool_stop(context, pool);
    return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                   "world.threads is %u, but the system would not start that many",
                   (unsigned)threads);
  }
  *started = pool;
  return LURK_OK;
}

void lk_pool_stop(lk_context *context, lk_pool *pool) {
  if (!pool) return;
  lock(&pool->mutex);
  pool->stopping = true;
  wake_all(&pool->posted);
  unlock(&pool->mutex);
  for (uint32_t i = 0; i < pool->worker_count; i++) join_thread(pool->workers[i]);
  destroy_condition(&pool->posted);
  destroy_condition(&pool->finished);
  destroy_mutex(&pool->mutex);
  lk_release(context, pool);
}
