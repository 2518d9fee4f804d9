// Copying one row between a struct and a snapshot, where its numbers are packed and little-endian.
#ifndef LK_SNAPSHOT_ROWS_H
#define LK_SNAPSHOT_ROWS_H

#include "base/array.h"
#include "base/members.h"
#include "base/stream.h"

// Where one saved member goes.
typedef struct lk_slot {
  uint32_t offset; // LK_NO to skip it.
  uint32_t type, count;
} lk_slot;

static inline lk_slot lk_slot_of(const lurk_member *member) {
  return (lk_slot){member->offset, member->type, member->count};
}

static inline uint64_t lk_slot_size(lk_slot slot) {
  return (uint64_t)slot.count * lk_member_width(slot.type);
}

// A number at a time, which works for any struct on any processor. What is not a number is saved
// as 0, since its bits differ from one processor to another.
void lk_put_slot(lk_stream *stream, lk_slot slot, const void *row);
// Whether every flag and number is one, but in slots that are skipped.
bool lk_are_sound_slots(const lk_slot *slots, uint32_t count, const uint8_t *saved);
void lk_copy_slots_in(const lk_slot *slots, uint32_t count, const uint8_t *saved, void *row);

enum { LK_ROW_RUNS = 64, LK_ROW_CHECKS = 64 };

// The slots of a row, and if `is_quick`, a way to copy it in runs of bytes and check it by words.
// Checks read rows as they are saved, where many lie together and none has just been written.
typedef struct lk_row_map {
  uint64_t size; // In the snapshot.
  uint32_t slot_count;
  lk_slot slots[LURK_MAX_MEMBERS];
  float limits[LURK_MAX_MEMBERS]; // For a slot's floats or doubles, either way.

  bool is_quick;
  uint32_t rows_per_chunk, run_count, check_count;
  struct lk_run {
    uint16_t own, saved, size;
  } runs[LK_ROW_RUNS];
  // Either word from `at` holds a bad number if `((word & keep) + add) & sign` is not 0.
  struct lk_pair_check {
    uint64_t keep[2], add[2], sign[2];
    uint32_t at;
  } checks[LK_ROW_CHECKS];
} lk_row_map;

// With no `limits`, any number will do.
void lk_map_slots(lk_row_map *map, const lk_slot *slots, const float *limits, uint32_t count);
void lk_map_members(lk_row_map *map, const lurk_member *members, uint32_t count);

// Whether every flag and number is one, and within its limit. It may read, and ignores, the 15
// bytes that follow the rows.
bool lk_are_sound_rows(const lk_row_map *map, const uint8_t *saved, size_t count);

// The structs are `stride` bytes apart.
void lk_copy_rows_in(const lk_row_map *map, const uint8_t *saved, void *rows, size_t stride,
                     size_t count);

// These two, and lk_copy_row_out, need a quick map.
void lk_copy_rows_out(const lk_row_map *map, uint8_t *saved, const void *rows, size_t stride,
                      size_t count);
// Makes rows that were copied out just as lk_put_slot would have written them.
void lk_mend_rows(const lk_row_map *map, uint8_t *saved, size_t count);

// Most runs are too short to be worth a call. Their two ends are copied, which may overlap.
static inline void lk_copy_run(uint8_t *to, const uint8_t *from, size_t size) {
  if (size >= 16) {
    for (size_t at = 0; at + 16 < size; at += 16) memcpy(to + at, from + at, 16);
    memcpy(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    memcpy(to, from, 8);
    memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    memcpy(to, from, 4);
    memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0], to[size / 2] = from[size / 2], to[size - 1] = from[size - 1];
  }
}

static inline void lk_copy_row_out(const lk_row_map *map, uint8_t *saved, const void *row) {
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    lk_copy_run(saved + run->saved, (const uint8_t *)row + run->own, run->size);
}

static inline void lk_copy_row_in(const lk_row_map *map, const uint8_t *saved, void *row) {
  if (!map->is_quick) lk_copy_slots_in(map->slots, map->slot_count, saved, row);
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    lk_copy_run((uint8_t *)row + run->own, saved + run->saved, run->size);
}

#endif
