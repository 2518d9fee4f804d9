#include "base/lists.h"

#include <string.h>

// Kernels read eight indices at a time, so the arena goes on past its last list.
enum { LARGEST_CLASS = 56, SPARE_UNITS = 2 };

static void move_list(lk_lists *lists, lk_list *list, uint32_t size_class, uint32_t start) {
  uint32_t units = lk_class_units(size_class < list->size_class ? size_class : list->size_class);
  lk_list moved = {start, list->count, size_class};
  memcpy(lists->units.at + start, lists->units.at + list->start, units * sizeof(lk_list_unit));
  lk_list_clear(lists, list);
  *list = moved;
}

static bool move_to_free_block(lk_lists *lists, lk_list *list, uint32_t size_class) {
  uint32_t *free_block = &lists->free_blocks[size_class];
  if (!*free_block) return false;
  uint32_t start = *free_block - 1;
  memcpy(free_block, lists->units.at + start, sizeof *free_block);
  move_list(lists, list, size_class, start);
  return true;
}

bool lk_list_grow(lk_context *context, lk_lists *lists, lk_list *list, size_t bytes) {
  uint32_t size_class = 1;
  for (; lk_class_units(size_class) * (uint64_t)sizeof(lk_list_unit) < bytes; size_class++)
    if (size_class == LARGEST_CLASS) return false;
  if (move_to_free_block(lists, list, size_class)) return true;
  uint32_t units = lk_class_units(size_class);
  if (!lk_reserve_more(context, lists->units, units + SPARE_UNITS)) return false;
  move_list(lists, list, size_class, lists->units.count);
  lists->units.count += units;
  return true;
}

void lk_list_shrink(lk_lists *lists, lk_list *list) {
  move_to_free_block(lists, list, list->size_class - 1u);
}

void lk_list_clear(lk_lists *lists, lk_list *list) {
  if (list->size_class) {
    uint32_t *free_block = &lists->free_blocks[list->size_class];
    memcpy(lists->units.at + list->start, free_block, sizeof *free_block);
    *free_block = list->start + 1;
  }
  *list = (lk_list){0};
}
