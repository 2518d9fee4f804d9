// What every part of the benchmark needs: giving up, memory, random numbers and the level folder.
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include "lurk/lurk.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define RADIANS_PER_DEGREE 0.017453292519943295

// Prints the message and exits with a failure.
void fail(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

// Fails with the world's message unless the status is LURK_OK.
void must(const lurk_world *world, lurk_status status);

// Never null.
lurk_world *create_world(const lurk_world_def *def);

// The name of each lurk_simd, ended by null.
const char *const *simd_names(void);

// Zeroed memory. Neither this nor `grow` returns null.
void *allocate(size_t count, size_t size);

// Makes room for one more item in an array that holds `count` and has only ever grown this way.
void *grow(void *items, size_t count, size_t size);

// The same numbers on every machine, from `low` to `high`.
float random_between(uint64_t *state, float low, float high);
uint32_t random_below(uint64_t *state, uint32_t limit);

// The path of a file under $LURK_LEVELS, valid until the next call. Null if it is not there.
const char *find_level(const char *name);

#endif
