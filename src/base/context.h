// What every layer borrows from its world: memory, error messages and the log.
#ifndef LK_CONTEXT_H
#define LK_CONTEXT_H

#include "lurk/world.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define LK_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define LK_PRINTF(at)
#endif

// Returns from the caller unless the status is LURK_OK.
#define LK_TRY(call)                                                                               \
  do {                                                                                             \
    lurk_status tried = (call);                                                                    \
    if (tried != LURK_OK) return tried;                                                            \
  } while (0)

// An index that names nothing.
#define LK_NO UINT32_MAX

// The bytes that have been taken from the allocator and not given back.
typedef struct lk_ledger {
  uint64_t held, limit;
  bool at_limit; // Whether it was the limit that refused the latest allocation.
} lk_ledger;

typedef struct lk_context {
  lurk_allocate_fn *allocate;
  lurk_release_fn *release;
  lurk_log_fn *log;
  void *user;
  lk_ledger *ledger; // Null for no count and no limit. Copies of a context share it.
  lurk_message error;
  uint32_t shortages; // How many times memory has run out.
} lk_context;

// Memory that is not zeroed, or null. A block of 256 bytes or more starts on a cache line.
void *lk_allocate(lk_context *context, size_t count, size_t size);
void *lk_allocate_zeroed(lk_context *context, size_t count, size_t size);
void *lk_duplicate(lk_context *context, const void *source, size_t count, size_t size);
void lk_release(lk_context *context, void *memory);

// Copies a name. No name, or an empty one, gives null. False if memory ran out.
bool lk_copy_name(lk_context *context, const char *name, char **copy);

// Records an error message and logs it.
void lk_complain(lk_context *context, const char *format, ...) LK_PRINTF(2);
#define lk_fail(context, status, ...) (lk_complain(context, __VA_ARGS__), (status))
#define lk_refuse(context, ...) lk_fail(context, LURK_ERROR_ARGUMENT, __VA_ARGS__)

// Counts a shortage, and complains of it.
void lk_note_shortage(lk_context *context);
#define lk_out_of_memory(context) (lk_note_shortage(context), LURK_ERROR_MEMORY)

void lk_log(lk_context *context, const char *format, ...) LK_PRINTF(2);

#endif
