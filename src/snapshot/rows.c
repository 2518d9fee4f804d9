#include "snapshot/rows.h"

#include "base/maths.h"

static inline bool is_nan_32(uint32_t bits) { return bits << 1 > 0xFF000000u; }
static inline bool is_nan_64(uint64_t bits) { return bits << 1 > 0xFFE0000000000000u; }

static inline uint32_t own_32(const uint8_t *at) {
  uint32_t bits;
  memcpy(&bits, at, sizeof bits);
  return bits;
}

static inline uint64_t own_64(const uint8_t *at) {
  uint64_t bits;
  memcpy(&bits, at, sizeof bits);
  return bits;
}

static inline void put_number(uint8_t *to, uint32_t type, const uint8_t *from) {
  switch (type) {
  case LURK_MEMBER_BYTE: *to = *from; break;
  case LURK_MEMBER_BOOL: *to = *from != 0; break;
  case LURK_MEMBER_INT32: lk_store_u32(to, own_32(from)); break;
  case LURK_MEMBER_FLOAT: lk_store_u32(to, is_nan_32(own_32(from)) ? 0 : own_32(from)); break;
  case LURK_MEMBER_INT64: lk_store_u64(to, own_64(from)); break;
  default: lk_store_u64(to, is_nan_64(own_64(from)) ? 0 : own_64(from));
  }
}

void lk_put_slot(lk_stream *stream, lk_slot slot, const void *row) {
  const uint8_t *from = (const uint8_t *)row + slot.offset;
  for (uint32_t i = 0, width = lk_member_width(slot.type); i < slot.count; i++, from += width) {
    put_number(stream->chunk + stream->held, slot.type, from);
    lk_advance_stream(stream, width);
  }
}

static inline bool take_number(uint8_t *to, uint32_t type, const uint8_t *from) {
  if (lk_member_width(type) == 1) {
    *to = *from;
    return type == LURK_MEMBER_BYTE || *from <= 1;
  }
  if (lk_member_width(type) == 4) {
    uint32_t bits = lk_load_u32(from);
    memcpy(to, &bits, sizeof bits);
    return type == LURK_MEMBER_INT32 || !is_nan_32(bits);
  }
  uint64_t bits = lk_load_u64(from);
  memcpy(to, &bits, sizeof bits);
  return type == LURK_MEMBER_INT64 || !is_nan_64(bits);
}

bool lk_take_slots(const lk_slot *slots, uint32_t count, const uint8_t *from, void *row) {
  for (const lk_slot *slot = slots; slot < slots + count; from += lk_slot_size(*slot++)) {
    size_t width = lk_member_width(slot->type);
    for (size_t i = 0; slot->offset != LK_NO && i < slot->count; i++)
      if (!take_number((uint8_t *)row + slot->offset + i * width, slot->type, from + i * width))
        return false;
  }
  return true;
}

// The quick way.

static bool is_little_endian(void) { return own_32((const uint8_t[]){1, 0, 0, 0}) == 1; }

static bool add_run(lk_row_map *map, struct lk_run run) {
  struct lk_run *last = map->run_count ? &map->runs[map->run_count - 1] : NULL;
  if (last && last->own + last->size == run.own && last->saved + last->size == run.saved)
    last->size += run.size;
  else if (map->run_count < LK_ROW_RUNS)
    map->runs[map->run_count++] = run;
  else
    return false;
  return true;
}

static bool list_runs(lk_row_map *map) {
  uint64_t saved = 0;
  map->run_count = map->extent = 0;
  for (const lk_slot *slot = map->slots; slot < map->slots + map->slot_count; slot++) {
    uint64_t size = lk_slot_size(*slot), end = slot->offset + size;
    saved += size;
    if (slot->offset == LK_NO) continue;
    struct lk_run run = {(uint16_t)slot->offset, (uint16_t)(saved - size), (uint16_t)size};
    if (end > LK_ROW_WORDS * sizeof(uint64_t) || !add_run(map, run)) return false;
    map->extent = LK_MAX(map->extent, (uint32_t)end);
  }
  return true;
}

// A float or a double is not a number if, without its sign, the sum carries into that. False for
// one that lies across two words or over another.
static bool add_check(lk_row_map *map, uint32_t type, uint32_t offset) {
  uint64_t keep = 0xFE, add = 0, sign = 0xFE;
  if (type == LURK_MEMBER_FLOAT) keep = INT32_MAX, add = 0x7FFFFF, sign = keep + 1;
  if (type == LURK_MEMBER_DOUBLE) keep = INT64_MAX, add = 0xFFFFFFFFFFFFFu, sign = keep + 1;
  uint32_t word = offset / 8, start = word * 8;
  if (map->extent < 8) return false;
  if (start + 8 > map->extent) {
    word = LK_ROW_WORDS;
    start = map->extent - 8;
  } else {
    map->first_word = LK_MIN(map->first_word, word);
    map->word_end = LK_MAX(map->word_end, word + 1);
  }
  uint32_t shift = 8 * (offset - start);
  if (offset + lk_member_width(type) > start + 8 ||
      (map->keeps[word] | map->signs[word]) & (keep | sign) << shift)
    return false;
  map->keeps[word] |= keep << shift;
  map->adds[word] |= add << shift;
  map->signs[word] |= sign << shift;
  return true;
}

static bool list_checks(lk_row_map *map) {
  map->first_word = LK_ROW_WORDS;
  map->word_end = 0;
  for (uint32_t i = 0; i < map->extent / 8; i++) map->keeps[i] = map->adds[i] = map->signs[i] = 0;
  map->keeps[LK_ROW_WORDS] = map->adds[LK_ROW_WORDS] = map->signs[LK_ROW_WORDS] = 0;
  for (const lk_slot *slot = map->slots; slot < map->slots + map->slot_count; slot++) {
    bool can_be_bad = slot->type == LURK_MEMBER_BOOL || slot->type == LURK_MEMBER_FLOAT ||
                      slot->type == LURK_MEMBER_DOUBLE;
    for (uint32_t i = 0; can_be_bad && slot->offset != LK_NO && i < slot->count; i++)
      if (!add_check(map, slot->type, slot->offset + i * lk_member_width(slot->type))) return false;
  }
  return true;
}

static void finish_map(lk_row_map *map, uint32_t count) {
  map->slot_count = count;
  map->size = 0;
  for (uint32_t i = 0; i < count; i++) map->size += lk_slot_size(map->slots[i]);
  map->is_quick = is_little_endian() && map->size <= LK_CHUNK && list_runs(map) && list_checks(map);
  map->rows_per_chunk = (uint32_t)(LK_CHUNK / LK_MAX(map->size, 1));
}

void lk_map_slots(lk_row_map *map, const lk_slot *slots, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) map->slots[i] = slots[i];
  finish_map(map, count);
}

void lk_map_members(lk_row_map *map, const lurk_member *members, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) map->slots[i] = lk_slot_of(&members[i]);
  finish_map(map, count);
}

static inline uint64_t faults_in_word(const lk_row_map *map, size_t word, const uint8_t *at) {
  return ((own_64(at) & map->keeps[word]) + map->adds[word]) & map->signs[word];
}

static inline bool is_sound_row(const lk_row_map *map, const uint8_t *row) {
  uint64_t faults =
      map->signs[LK_ROW_WORDS] ? faults_in_word(map, LK_ROW_WORDS, row + map->extent - 8) : 0;
  for (size_t i = map->first_word; i < map->word_end; i++)
    faults |= faults_in_word(map, i, row + 8 * i);
  return faults == 0;
}

static inline uint64_t faults_in_column(const lk_row_map *map, size_t word, const uint8_t *at,
                                        size_t stride, size_t count) {
  uint64_t keep = map->keeps[word], add = map->adds[word], sums = 0;
  if (!map->signs[word]) return 0;
  LK_UNROLL
  for (size_t i = 0; i < count; i++) sums |= (own_64(at + i * stride) & keep) + add;
  return sums & map->signs[word];
}

// The inner loop goes the longer way.
static bool are_sound_rows(const lk_row_map *map, const uint8_t *rows, size_t stride,
                           size_t count) {
  if (8 * count < map->extent) {
    for (size_t i = 0; i < count; i++)
      if (!is_sound_row(map, rows + i * stride)) return false;
    return true;
  }
  uint64_t faults = 0;
  if (map->signs[LK_ROW_WORDS])
    faults = faults_in_column(map, LK_ROW_WORDS, rows + map->extent - 8, stride, count);
  for (size_t i = map->first_word; i < map->word_end; i++)
    faults |= faults_in_column(map, i, rows + 8 * i, stride, count);
  return faults == 0;
}

// Most runs are too short to be worth a call. Their two ends are copied, which may overlap.
static inline void copy_run(uint8_t *to, const uint8_t *from, size_t size) {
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

// One run of each of several rows.
static void copy_column(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                        size_t size, size_t count) {
  if (size == to_stride && size == from_stride) {
    memcpy(to, from, size * count);
  } else if (size > 32 && size <= 48) {
    for (; count > 0; count--, to += to_stride, from += from_stride) {
      memcpy(to, from, 32);
      memcpy(to + size - 16, from + size - 16, 16);
    }
  } else {
    for (; count > 0; count--, to += to_stride, from += from_stride) copy_run(to, from, size);
  }
}

static void pack_slowly(lk_stream *stream, const lk_row_map *map, const void *row) {
  for (uint32_t i = 0; i < map->slot_count; i++) lk_put_slot(stream, map->slots[i], row);
}

void lk_pack_row(lk_stream *stream, const lk_row_map *map, const void *row) {
  if (!map->is_quick || !is_sound_row(map, row)) {
    pack_slowly(stream, map, row);
    return;
  }
  uint8_t *to = stream->chunk + stream->held;
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_run(to + run->saved, (const uint8_t *)row + run->own, run->size);
  lk_advance_stream(stream, (uint32_t)map->size);
}

void lk_pack_rows(lk_stream *stream, const lk_row_map *map, const void *rows, size_t stride,
                  uint32_t count) {
  for (size_t done = 0, part; done < count; done += part) {
    const uint8_t *from = (const uint8_t *)rows + done * stride;
    part = map->is_quick ? LK_MIN(count - done, map->rows_per_chunk) : 1;
    if (!map->is_quick || !are_sound_rows(map, from, stride, part)) {
      for (size_t i = 0; i < part; i++) pack_slowly(stream, map, from + i * stride);
      continue;
    }
    for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
      copy_column(stream->chunk + stream->held + run->saved, (size_t)map->size, from + run->own,
                  stride, run->size, part);
    lk_advance_stream(stream, (uint32_t)(part * map->size));
  }
}

bool lk_unpack_row(const lk_row_map *map, const uint8_t *from, void *row) {
  if (!map->is_quick) return lk_take_slots(map->slots, map->slot_count, from, row);
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_run((uint8_t *)row + run->own, from + run->saved, run->size);
  return is_sound_row(map, row);
}

bool lk_unpack_rows(const lk_row_map *map, const uint8_t *from, void *rows, size_t stride,
                    uint32_t count) {
  uint8_t *first = rows;
  if (!map->is_quick) {
    for (size_t i = 0; i < count; i++)
      if (!lk_unpack_row(map, from + i * map->size, first + i * stride)) return false;
    return true;
  }
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_column(first + run->own, stride, from + run->saved, (size_t)map->size, run->size, count);
  return are_sound_rows(map, first, stride, count);
}
