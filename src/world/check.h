// Collecting the warnings of lurk_check.
#ifndef LK_CHECK_H
#define LK_CHECK_H

#include "world/world.h"

// The caller's list.
typedef struct lk_warnings {
  lurk_warning *items;
  uint32_t capacity, count;
  size_t size;
} lk_warnings;

void lk_warn(lk_warnings *list, lurk_warning_type type, lurk_id subject, const char *format, ...)
    LK_PRINTF(4);

// Readies the navmeshes, so that checking them cannot fail. False if memory ran out.
bool lk_survey_paths(lurk_world *world);
void lk_check_paths(lurk_world *world, lk_warnings *list);
void lk_check_sound(lurk_world *world, lk_warnings *list);

#endif
