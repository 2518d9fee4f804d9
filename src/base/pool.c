// The bundled thread pool: workers wait until a batch is posted, then take its jobs one by one.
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
typedef volatile LONG pool_counter;
#define read_counter(at) ((uint32_t)InterlockedCompareExchange(at, 0, 0))
#define bump_counter InterlockedIncrement
#else
#include <pthread.h>
#include <stdatomic.h>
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
typedef atomic_uint pool_counter;
#define read_counter atomic_load
#define bump_counter(at) atomic_fetch_add(at, 1)
#endif

// Waking a thread takes about as long as a stage of a step. So one that has to wait first checks
// this many times, for about a fifth of a millisecond, and only then sleeps.
enum { PATIENCE = 1 << 19 };

// Something that happens again and again. Its count only goes up with the pool's mutex held.
typedef struct occasion {
  condition condition;
  pool_counter count;
} occasion;

struct lk_pool {
  mutex mutex; // Guards everything below but the workers.
  occasion posted, finished;
  lurk_job_fn *job;
  void *data;
  uint32_t count, taken, done;
  bool stopping;
  uint32_t worker_count;
  thread workers[];
};

// This and the next two are called, and return, with the mutex held.
static void announce(occasion *what) {
  bump_counter(&what->count);
  wake_all(&what->condition);
}

static void await_next(lk_pool *pool, occasion *what) {
  uint32_t count = read_counter(&what->count);
  unlock(&pool->mutex);
  for (int i = 0; i < PATIENCE && read_counter(&what->count) == count; i++) continue;
  lock(&pool->mutex);
  while (read_counter(&what->count) == count) wait_for(&what->condition, &pool->mutex);
}

static void take_jobs(lk_pool *pool) {
  while (pool->taken < pool->count) {
    uint32_t index = pool->taken++;
    lurk_job_fn *job = pool->job;
    void *data = pool->data;
    unlock(&pool->mutex);
    job(data, index);
    lock(&pool->mutex);
    if (++pool->done == pool->count) announce(&pool->finished);
  }
}

static THREAD_RESULT work(void *data) {
  lk_pool *pool = data;
  lock(&pool->mutex);
  for (take_jobs(pool); !pool->stopping; take_jobs(pool)) await_next(pool, &pool->posted);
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
  announce(&pool->posted);
  take_jobs(pool);
  if (pool->done < count) await_next(pool, &pool->finished);
  unlock(&pool->mutex);
}

lurk_status lk_pool_start(lk_context *context, uint32_t threads, lk_pool **started) {
  lk_pool *pool = lk_allocate(context, 1, sizeof *pool + threads * sizeof(thread));
  if (!pool) return lk_out_of_memory(context);
  *pool = (lk_pool){.mutex = MUTEX_INIT,
                    .posted.condition = CONDITION_INIT,
                    .finished.condition = CONDITION_INIT};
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
  announce(&pool->posted);
  unlock(&pool->mutex);
  for (uint32_t i = 0; i < pool->worker_count; i++) join_thread(pool->workers[i]);
  destroy_condition(&pool->posted.condition);
  destroy_condition(&pool->finished.condition);
  destroy_mutex(&pool->mutex);
  lk_release(context, pool);
}
