// Growable arrays. Reserve first, which can fail, and then push, which cannot.
#ifndef LK_ARRAY_H
#define LK_ARRAY_H

#include "base/context.h"

#define LK_ARRAY(type)                                                                             \
  struct {                                                                                         \
    type *at; /* NOLINT(bugprone-macro-parentheses) */                                             \
    uint32_t count, capacity;                                                                      \
  }

typedef LK_ARRAY(uint32_t) lk_indices;
typedef LK_ARRAY(float) lk_floats;
typedef LK_ARRAY(lurk_vec3) lk_vectors;

#define LK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Keeps every byte of the old capacity, and zeroes the rest. So an array whose items are indexed by
// something else's slots need not keep a count.
bool lk_grow(lk_context *context, void *at, uint32_t *capacity, uint64_t wanted, size_t size);

// Makes room for `wanted` items in all. False if memory ran out, and the array is then unchanged.
#define lk_reserve(context, array, wanted)                                                         \
  ((uint64_t)(wanted) <= (array).capacity ||                                                       \
   lk_grow(context, &(array).at, &(array).capacity, wanted, sizeof *(array).at))

// Makes room for `extra` items past the count.
#define lk_reserve_more(context, array, extra)                                                     \
  lk_reserve(context, array, (uint64_t)(array).count + (extra))

#define lk_push(array, item) ((array).at[(array).count++] = (item))

#define lk_release_array(context, array)                                                           \
  (lk_release(context, (array).at), (array).at = NULL, (array).count = (array).capacity = 0)

#endif
