// Sorting that allocates nothing and gives the same order everywhere.
#ifndef LK_SORT_H
#define LK_SORT_H

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
// Defines `static void name(type *items, size_t at, size_t count)`, which sinks one item to its
// place in a heap that has the greatest on top.
#define LK_DEFINE_SIFT(name, type, less)                                                           \
  static void name(type *items, size_t at, size_t count) {                                         \
    type item = items[at];                                                                         \
    for (size_t child; (child = 2 * at + 1) < count; at = child) {                                 \
      child += child + 1 < count && less(items[child], items[child + 1]);                          \
      if (!less(item, items[child])) break;                                                        \
      items[at] = items[child];                                                                    \
    }                                                                                              \
    items[at] = item;                                                                              \
  }

// Defines `static void name(type *items, size_t count)`, which sorts by `less(a, b)`. Short lists
// get an insertion sort and long ones a heapsort. It is not stable, so `less` must break all ties.
#define LK_DEFINE_SORT(name, type, less)                                                           \
  LK_DEFINE_SIFT(name##_sift, type, less)                                                          \
  static void name(type *items, size_t count) {                                                    \
    if (count <= 32) {                                                                             \
      for (size_t i = 1; i < count; i++) {                                                         \
        type item = items[i];                                                                      \
        size_t at = i;                                                                             \
        for (; at > 0 && less(item, items[at - 1]); at--) items[at] = items[at - 1];               \
        items[at] = item;                                                                          \
      }                                                                                            \
      return;                                                                                      \
    }                                                                                              \
    for (size_t i = count / 2; i-- > 0;) name##_sift(items, i, count);                             \
    while (--count > 0) {                                                                          \
      type largest = items[0];                                                                     \
      items[0] = items[count];                                                                     \
      items[count] = largest;                                                                      \
      name##_sift(items, 0, count);                                                                \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

void lk_sort_indices(uint32_t *items, size_t count);
void lk_sort_doubles(double *items, size_t count);

// Sorts and drops repeats, in linear time, and returns how many are left. `spare` needs as much
// room as `keys`.
uint32_t lk_sort_unique_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

// How many of the sorted keys are less than `key`.
static inline uint32_t lk_count_keys_below(const uint64_t *keys, uint32_t count, uint64_t key) {
  if (count == 0) return 0;
  uint32_t at = 0;
  for (; count > 1; count -= count / 2) at += keys[at + count / 2] < key ? count / 2 : 0;
  return at + (keys[at] < key);
}

#endif
