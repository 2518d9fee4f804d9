// The bundled thread pool: workers wait until a batch is posted, then take its jobs one by one.
//
// Each thread starts on the same share of every batch, whose data its cache may still hold. When
// that is done it helps the others, from the far ends of theirs.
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
#define try_lock TryAcquireSRWLockExclusive
#define lock_or_sleep AcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#define wait_for(condition, mutex) SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define wake_all WakeAllConditionVariable
#define start_thread(at, run, data) ((*(at) = CreateThread(NULL, 0, run, data, 0, NULL)) != NULL)
#define join_thread(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define destroy_mutex(mutex) ((void)0)
#define destroy_condition(condition) ((void)0)
typedef volatile LONG pool_counter;
#define read_counter(at) ((uint32_t) * (at)) // The mutex orders whatever follows.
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
#define try_lock(mutex) (pthread_mutex_trylock(mutex) == 0)
#define lock_or_sleep pthread_mutex_lock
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
enum { PATIENCE = 1 << 19, LOCK_PATIENCE = 1 << 12 };

// Something that happens again and again. Its count only goes up with the pool's mutex held.
typedef struct occasion {
  condition condition;
  pool_counter count;
} occasion;

// One of the pool's threads. The first stands for the caller of lk_pool_run.
typedef struct pool_member {
  lk_pool *pool;
  thread thread;
  uint32_t next, end; // The jobs of its share that no one has taken.
} pool_member;

struct lk_pool {
  mutex mutex; // Guards everything below but the members' threads.
  occasion posted, finished;
  lurk_job_fn *job;
  void *data;
  uint32_t untaken, unfinished;
  bool stopping;
  uint32_t member_count;
  pool_member members[];
};

// It is only ever held for a moment.
static void lock_pool(lk_pool *pool) {
  for (int i = 0; i < LOCK_PATIENCE; i++)
    if (try_lock(&pool->mutex)) return;
  lock_or_sleep(&pool->mutex);
}

// This and the next three are called, and return, with the mutex held.
static void announce(occasion *what) {
  bump_counter(&what->count);
  wake_all(&what->condition);
}

static void await_next(lk_pool *pool, occasion *what) {
  uint32_t count = read_counter(&what->count);
  unlock(&pool->mutex);
  for (int i = 0; i < PATIENCE && read_counter(&what->count) == count; i++) continue;
  lock_pool(pool);
  while (read_counter(&what->count) == count) wait_for(&what->condition, &pool->mutex);
}

// Some job must be untaken.
static uint32_t claim_job(lk_pool *pool, pool_member *self) {
  pool->untaken--;
  if (self->next < self->end) return self->next++;
  pool_member *busiest = self;
  for (pool_member *other = pool->members; other < pool->members + pool->member_count; other++)
    if (other->end - other->next > busiest->end - busiest->next) busiest = other;
  return --busiest->end;
}

static void take_jobs(lk_pool *pool, pool_member *self) {
  while (pool->untaken > 0) {
    uint32_t index = claim_job(pool, self);
    lurk_job_fn *job = pool->job;
    void *data = pool->data;
    unlock(&pool->mutex);
    job(data, index);
    lock_pool(pool);
    if (--pool->unfinished == 0) announce(&pool->finished);
  }
}

static THREAD_RESULT work(void *data) {
  pool_member *self = data;
  lk_pool *pool = self->pool;
  lock_pool(pool);
  for (take_jobs(pool, self); !pool->stopping; take_jobs(pool, self))
    await_next(pool, &pool->posted);
  unlock(&pool->mutex);
  return 0;
}

void lk_pool_run(void *context, lurk_job_fn *job, void *data, uint32_t count) {
  lk_pool *pool = context;
  lock_pool(pool);
  pool->job = job;
  pool->data = data;
  pool->untaken = pool->unfinished = count;
  for (uint32_t i = 0; i < pool->member_count; i++) {
    pool->members[i].next = lk_even_start(count, i, pool->member_count);
    pool->members[i].end = lk_even_start(count, i + 1, pool->member_count);
  }
  announce(&pool->posted);
  take_jobs(pool, pool->members);
  if (pool->unfinished > 0) await_next(pool, &pool->finished);
  unlock(&pool->mutex);
}

lurk_status lk_pool_start(lk_context *context, uint32_t threads, lk_pool **started) {
  lk_pool *pool = lk_allocate(context, 1, sizeof *pool + threads * sizeof(pool_member));
  if (!pool) return lk_out_of_memory(context);
  *pool = (lk_pool){.mutex = MUTEX_INIT,
                    .posted.condition = CONDITION_INIT,
                    .finished.condition = CONDITION_INIT,
                    .member_count = 1};
  for (; pool->member_count < threads; pool->member_count++) {
    pool_member *member = &pool->members[pool->member_count];
    *member = (pool_member){.pool = pool};
    if (start_thread(&member->thread, work, member)) continue;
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
  lock_pool(pool);
  pool->stopping = true;
  announce(&pool->posted);
  unlock(&pool->mutex);
  for (uint32_t i = 1; i < pool->member_count; i++) join_thread(pool->members[i].thread);
  destroy_condition(&pool->posted.condition);
  destroy_condition(&pool->finished.condition);
  destroy_mutex(&pool->mutex);
  lk_release(context, pool);
}
