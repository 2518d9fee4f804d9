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
  map->run_count = 0;
  for (const lk_slot *slot = map->slots; slot < map->slots + map->slot_count; slot++) {
    uint64_t size = lk_slot_size(*slot), end = slot->offset + size;
    saved += size;
    if (slot->offset == LK_NO) continue;
    struct lk_run run = {(uint16_t)slot->offset, (uint16_t)(saved - size), (uint16_t)size};
    if (end > UINT16_MAX || !add_run(map, run)) return false;
  }
  return true;
}

// A float or a double is not a number if, without its sign, the sum carries into that.
static bool add_check(lk_row_map *map, uint32_t type, uint32_t offset) {
  uint64_t keep = 0xFE, add = 0, sign = 0xFE;
  if (type == LURK_MEMBER_FLOAT) keep = INT32_MAX, add = 0x7FFFFF, sign = keep + 1;
  if (type == LURK_MEMBER_DOUBLE) keep = INT64_MAX, add = 0xFFFFFFFFFFFFFu, sign = keep + 1;
  if (map->word_count == 0 ||
      offset + lk_member_width(type) > map->words[map->word_count - 1].at + 8) {
    if (map->size < 8 || map->word_count == LK_ROW_WORDS) return false;
    map->words[map->word_count++] =
        (struct lk_word_check){.at = LK_MIN(offset, (uint32_t)map->size - 8)};
  }
  struct lk_word_check *word = &map->words[map->word_count - 1];
  uint32_t shift = 8 * (offset - word->at) % 64;
  word->keep |= keep << shift;
  word->add |= add << shift;
  word->sign |= sign << shift;
  return true;
}

static bool list_checks(lk_row_map *map) {
  uint32_t saved = 0;
  map->word_count = 0;
  for (const lk_slot *slot = map->slots; slot < map->slots + map->slot_count; slot++) {
    bool can_be_bad = slot->type == LURK_MEMBER_BOOL || slot->type == LURK_MEMBER_FLOAT ||
                      slot->type == LURK_MEMBER_DOUBLE;
    for (uint32_t i = 0; can_be_bad && slot->offset != LK_NO && i < slot->count; i++)
      if (!add_check(map, slot->type, saved + i * lk_member_width(slot->type))) return false;
    saved += (uint32_t)lk_slot_size(*slot);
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

void lk_bound_slot(lk_row_map *map, uint32_t slot, double most) {
  const float narrow = (float)most;
  const uint32_t width = lk_member_width(map->slots[slot].type);
  const uint64_t keep = width == 4 ? INT32_MAX : INT64_MAX;
  const uint64_t bits =
      width == 4 ? own_32((const uint8_t *)&narrow) : own_64((const uint8_t *)&most);
  uint32_t at = 0;
  for (uint32_t i = 0; i < slot; i++) at += (uint32_t)lk_slot_size(map->slots[i]);
  struct lk_word_check *word = map->words;
  for (uint32_t i = 0; i < map->slots[slot].count; i++, at += width) {
    while (at + width > word->at + 8) word++;
    uint32_t shift = 8 * (at - word->at) % 64;
    word->add = (word->add & ~(keep << shift)) | (keep - bits) << shift;
  }
}

// Of one word of several rows, four at a time.
static inline uint64_t faults_in_column(struct lk_word_check word, const uint8_t *saved,
                                        size_t size, size_t count) {
  uint64_t sums = 0;
  for (saved += word.at; count > 0; count -= 4, saved += 4 * size) {
    LK_UNROLL
    for (size_t i = 0; i < 4; i++) sums |= (own_64(saved + i * size) & word.keep) + word.add;
  }
  return sums & word.sign;
}

bool lk_are_sound_rows(const lk_row_map *map, const uint8_t *saved, size_t count) {
  const struct lk_word_check *end = map->words + map->word_count;
  const size_t size = (size_t)map->size, most = count - count % 4;
  uint64_t faults = 0;
  for (const struct lk_word_check *word = map->words; most > 0 && word < end; word++)
    faults |= faults_in_column(*word, saved, size, most);
  for (size_t i = most; i < count; i++)
    for (const struct lk_word_check *word = map->words; word < end; word++)
      faults |= ((own_64(saved + i * size + word->at) & word->keep) + word->add) & word->sign;
  return faults == 0;
}

void lk_mend_rows(const lk_row_map *map, uint8_t *saved, size_t count) {
  if (lk_are_sound_rows(map, saved, count)) return;
  for (; count > 0; count--)
    for (const lk_slot *slot = map->slots; slot < map->slots + map->slot_count; slot++)
      for (uint32_t i = 0; i < slot->count; i++, saved += lk_member_width(slot->type))
        put_number(saved, slot->type, saved);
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
    for (; count > 0; count--, to += to_stride, from += from_stride) lk_copy_run(to, from, size);
  }
}

void lk_copy_rows_out(const lk_row_map *map, uint8_t *saved, const void *rows, size_t stride,
                      size_t count) {
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_column(saved + run->saved, (size_t)map->size, (const uint8_t *)rows + run->own, stride,
                run->size, count);
}

void lk_copy_rows_in(const lk_row_map *map, const uint8_t *saved, void *rows, size_t stride,
                     size_t count) {
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_column((uint8_t *)rows + run->own, stride, saved + run->saved, (size_t)map->size,
                run->size, count);
}
