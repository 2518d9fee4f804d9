// Which cells of a tile map or a grid map have changed.
#include "results.h"

#include <string.h>

enum { RECORD_SIZE = 12 }; // Bytes, in both kinds of map.

static size_t count_records(span data, uint32_t header) {
  return !data.items || data.count < header ? 0 : (data.count - header) / RECORD_SIZE;
}

// Compares two copies of a map's data: a header, and then records that each begin with a key. Gives
// at least the keys of those that differ, and no others if the map changes records in place and
// appends new ones, as Godot's do.
static lurk_status compare_cells(call *c) {
  uint32_t header = c->in[2].count, key_size = c->in[3].count;
  if (key_size == 0 || key_size > RECORD_SIZE) return refuse(c, "key_size must be 1 to 12");
  span before = c->in[0].span, after = c->in[1].span;
  size_t old_count = count_records(before, header), new_count = count_records(after, header);
  bool is_same =
      before.count == after.count &&
      (!before.items || !after.items || memcmp(before.items, after.items, after.count) == 0);
  if (is_same) old_count = new_count = 0;
  char *keys = borrow(c, old_count + new_count, key_size);
  if (!keys) return out_of_memory(c);
  size_t count = 0, next = 0;
  for (size_t i = 0; i < old_count; i++) {
    const char *was = (const char *)before.items + header + i * RECORD_SIZE;
    const char *is =
        next < new_count ? (const char *)after.items + header + next * RECORD_SIZE : NULL;
    bool is_kept = is && memcmp(was, is, key_size) == 0;
    next += is_kept;
    if (!is_kept || memcmp(was, is, RECORD_SIZE) != 0)
      memcpy(keys + count++ * key_size, was, key_size);
  }
  for (; next < new_count; next++)
    memcpy(keys + count++ * key_size, (const char *)after.items + header + next * RECORD_SIZE,
           key_size);
  c->result = wrap_packed(GD(PACKED_BYTE_ARRAY), keys, count * key_size, 1);
  return LURK_OK;
}

const method cell_methods[] = {
    METHOD(compare_cells, BYTES, ARG(BYTES, before), ARG(BYTES, after), ARG(COUNT, header),
           ARG(COUNT, key_size)),
    {0},
};
