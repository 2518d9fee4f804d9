#include "base/lists.h"

#include <string.h>

// Kernels read eight indices at a time, so the arena goes on past its last list.
enum { LARGEST_CLASS = 56, SPARE_UNITS = 2 };

bool lk_list_grow(lk_context *context, lk_lists *lists, lk_list *list, size_t bytes) {
  lk_list grown = {.count = list->count};
  while (lk_class_units(grown.size_class) * (uint64_t)sizeof(lk_list_unit) < bytes) {
    if (grown.size_class == LARGEST_CLASS) return false;
    grown.size_class++;
  }
  uint32_t *free_block = &lists->free_blocks[grown.size_class];
  if (*free_block) {
    grown.start = *free_block - 1;
    memcpy(free_block, lists->units.at + grown.start, sizeof *free_block);
  } else {
    uint32_t units = lk_class_units(grown.size_class);
    if (!lk_reserve_more(context, lists->units, units + SPARE_UNITS)) return false;
    grown.start = lists->units.count;
    lists->units.count += units;
  }
  memcpy(lists->units.at + grown.start, lists->units.at + list->start,
         lk_class_units(list->size_class) * sizeof(lk_list_unit));
  lk_list_clear(lists, list);
  *list = grown;
  return true;
}

void lk_list_clear(lk_lists *lists, lk_list *list) {
  if (list->size_class) {
    uint32_t *free_block = &lists->free_blocks[list->size_class];
    memcpy(lists->units.at + list->start, free_block, sizeof *free_block);
    *free_block = list->start + 1;
  }
  *list = (lk_list){0};
}
