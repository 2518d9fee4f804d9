#include "base/array.h"

#include <string.h>

bool lk_grow(lk_context *context, void *at, uint32_t *capacity, uint64_t wanted, size_t size) {
  if (wanted > INT32_MAX) return false;
  uint64_t room = (uint64_t)*capacity + *capacity / 2 + 8;
  // A little to spare, so that a count that wavers round its first value does not grow it again.
  if (room < wanted + wanted / 8) room = wanted + wanted / 8;
  char *grown = lk_allocate(context, (size_t)room, size);
  if (!grown) return false;

  char *old;
  memcpy(&old, at, sizeof old);
  size_t kept = *capacity * size;
  if (old) memcpy(grown, old, kept);
  memset(grown + kept, 0, (size_t)room * size - kept);
  lk_release(context, old);
  memcpy(at, &grown, sizeof grown);
  *capacity = (uint32_t)room;
  return true;
}
