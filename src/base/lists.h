// Many short lists in one arena, so that lists which grow and shrink seldom reach the allocator.
#ifndef LK_LISTS_H
#define LK_LISTS_H

#include "base/array.h"

// All zero is an empty list.
typedef struct lk_list {
  uint32_t start; // In units of the arena.
  uint32_t count : 26;
  uint32_t size_class : 6;
} lk_list;

enum { LK_LIST_CLASSES = 64 };

typedef struct lk_list_unit {
  uint64_t words[2];
} lk_list_unit;

typedef struct lk_lists {
  LK_ARRAY(lk_list_unit) units;
  uint32_t free_blocks[LK_LIST_CLASSES]; // One more than the start of a free block, or 0.
} lk_lists;

// Valid until the arena next grows.
static inline void *lk_list_items(const lk_lists *lists, lk_list list) {
  return list.size_class ? lists->units.at + list.start : NULL;
}

static inline uint32_t lk_class_units(uint32_t size_class) {
  // 0, then 2, 3, 4, 6, 8, 12 and so on.
  return size_class ? (2 + ((size_class - 1) & 1)) << ((size_class - 1) / 2) : 0;
}

// Moves the list to a block of at least `bytes`. False if memory ran out.
bool lk_list_grow(lk_context *context, lk_lists *lists, lk_list *list, size_t bytes);

static inline bool lk_list_has_room(lk_list list, size_t bytes) {
  return bytes <= lk_class_units(list.size_class) * sizeof(lk_list_unit);
}

static inline bool lk_list_reserve(lk_context *context, lk_lists *lists, lk_list *list,
                                   size_t bytes) {
  return lk_list_has_room(*list, bytes) || lk_list_grow(context, lists, list, bytes);
}

void lk_list_shrink(lk_lists *lists, lk_list *list);

static inline bool lk_list_is_slack(lk_list list, size_t item_size) {
  return (list.size_class > 1) &
         (2 * item_size * list.count < lk_class_units(list.size_class) * sizeof(lk_list_unit));
}

// Moves a list that is under half full to a smaller block, if one is free. Otherwise each list
// would keep the room of its fullest moment, and the arena would never stop growing.
static inline void lk_list_trim(lk_lists *lists, lk_list *list, size_t item_size) {
  if (lk_list_is_slack(*list, item_size)) lk_list_shrink(lists, list);
}

void lk_list_clear(lk_lists *lists, lk_list *list);

#endif
