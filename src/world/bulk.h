// The game's own strided arrays, into which results for many actors are written.
#ifndef LK_WORLD_BULK_H
#define LK_WORLD_BULK_H

#include "lurk/base.h"

#include <string.h>

typedef struct lk_id_column {
  const lurk_id *first;
  uint32_t stride, count;
} lk_id_column;

static inline lurk_id lk_column_id(lk_id_column column, size_t i) {
  lurk_id id;
  memcpy(&id, (const char *)column.first + i * column.stride, sizeof id);
  return id;
}

// Does nothing for a null array.
static inline void lk_write_strided(lurk_vec3 *array, uint32_t stride, size_t i, lurk_vec3 value) {
  if (array) memcpy((char *)array + i * stride, &value, sizeof value);
}

// Fails, naming the place in `what`, unless every id is an actor's.
lurk_status lk_check_actor_column(lurk_world *world, lk_id_column actors, const char *what);

#endif
