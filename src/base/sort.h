// Sorting that allocates nothing and gives the same order everywhere, and searching sorted lists.
#ifndef LK_SORT_H
#define LK_SORT_H

#include <stdbool.h>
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

// Defines `uint32_t name(const type *items, uint32_t count, key_type key)`, which says how many of
// some items, sorted by `key_of(item)`, come before the key: so where it is, or would go.
#define LK_DEFINE_PLACE(name, type, key_type, key_of)                                              \
  static inline uint32_t name(const type *items, uint32_t count, key_type key) {                   \
    if (count == 0) return 0;                                                                      \
    uint32_t at = 0;                                                                               \
    for (; count > 1; count -= count / 2)                                                          \
      at += key_of(items[at + count / 2]) < key ? count / 2 : 0;                                   \
    return at + (key_of(items[at]) < key);                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

void lk_sort_indices(uint32_t *items, size_t count);
void lk_sort_doubles(double *items, size_t count);

// Sorts and drops repeats, in linear time, and returns how many are left. `spare` needs as much
// room as `keys`.
uint32_t lk_sort_unique_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

#define LK_ITSELF(item) (item)
LK_DEFINE_PLACE(lk_count_keys_below, uint64_t, uint64_t, LK_ITSELF)
LK_DEFINE_PLACE(lk_index_place, uint32_t, uint32_t, LK_ITSELF)

// Whether a sorted list has an index.
static inline bool lk_has_index(const uint32_t *list, uint32_t count, uint32_t index) {
  if (count == 0) return false;
  return list[lk_index_place(list, count - 1, index)] == index;
}

#endif
