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
// False if a flag or a number is none.
bool lk_take_slots(const lk_slot *slots, uint32_t count, const uint8_t *from, void *row);

enum { LK_ROW_WORDS = 96, LK_ROW_RUNS = 64 };

// The slots of a row, and if `is_quick`, a way to copy it in runs of bytes and check it by words.
typedef struct lk_row_map {
  uint64_t size; // In the snapshot.
  uint32_t slot_count;
  lk_slot slots[LURK_MAX_MEMBERS];

  bool is_quick;
  uint32_t rows_per_chunk;
  uint32_t run_count, extent; // No slot ends past the extent.
  struct lk_run {
    uint16_t own, saved, size;
  } runs[LK_ROW_RUNS];
  // A word holds a bad number if `((word & keeps) + adds) & signs` is not 0. The words from
  // `first_word` to `word_end` are aligned, and the one in the last place ends at the extent.
  uint32_t first_word, word_end;
  uint64_t keeps[LK_ROW_WORDS + 1], adds[LK_ROW_WORDS + 1], signs[LK_ROW_WORDS + 1];
} lk_row_map;

void lk_map_slots(lk_row_map *map, const lk_slot *slots, uint32_t count);
void lk_map_members(lk_row_map *map, const lurk_member *members, uint32_t count);

void lk_pack_row(lk_stream *stream, const lk_row_map *map, const void *row);
// False if a flag or a number is none.
bool lk_unpack_row(const lk_row_map *map, const uint8_t *from, void *row);

// The same, of rows that are `stride` bytes apart.
void lk_pack_rows(lk_stream *stream, const lk_row_map *map, const void *rows, size_t stride,
                  uint32_t count);
bool lk_unpack_rows(const lk_row_map *map, const uint8_t *from, void *rows, size_t stride,
                    uint32_t count);

#endif
