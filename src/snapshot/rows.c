#include "snapshot/rows.h"

#include "base/lanes_words.h"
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

static bool is_sound_slot(lk_slot slot, float limit, const uint8_t *saved) {
  bool is_sound = true;
  for (size_t i = 0; slot.type == LURK_MEMBER_BOOL && i < slot.count; i++)
    is_sound &= saved[i] <= 1;
  for (size_t i = 0; slot.type == LURK_MEMBER_FLOAT && i < slot.count; i++)
    is_sound &= fabsf(lk_float_of(lk_load_u32(saved + 4 * i))) <= limit;
  for (size_t i = 0; slot.type == LURK_MEMBER_DOUBLE && i < slot.count; i++) {
    double number;
    memcpy(&number, &(uint64_t){lk_load_u64(saved + 8 * i)}, sizeof number);
    is_sound &= fabs(number) <= limit;
  }
  return is_sound;
}

static bool are_slots_within(const lk_slot *slots, const float *limits, uint32_t count,
                             const uint8_t *saved) {
  for (uint32_t i = 0; i < count; saved += lk_slot_size(slots[i++]))
    if (slots[i].offset != LK_NO && !is_sound_slot(slots[i], limits ? limits[i] : INFINITY, saved))
      return false;
  return true;
}

bool lk_are_sound_slots(const lk_slot *slots, uint32_t count, const uint8_t *saved) {
  return are_slots_within(slots, NULL, count, saved);
}

void lk_copy_slots_in(const lk_slot *slots, uint32_t count, const uint8_t *saved, void *row) {
  for (const lk_slot *slot = slots; slot < slots + count; saved += lk_slot_size(*slot++)) {
    if (slot->offset == LK_NO) continue;
    uint8_t *to = (uint8_t *)row + slot->offset;
    size_t width = lk_member_width(slot->type);
    for (size_t at = 0; at < slot->count * width; at += width)
      if (width == 8)
        memcpy(to + at, &(uint64_t){lk_load_u64(saved + at)}, 8);
      else if (width == 4)
        memcpy(to + at, &(uint32_t){lk_load_u32(saved + at)}, 4);
      else
        to[at] = saved[at];
  }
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

// Without their signs, floats are in the order of their bits, and what is not a number comes last.
// So one is past its limit if the sum carries into the sign.
static bool add_check(lk_row_map *map, uint32_t type, float limit, uint32_t offset) {
  uint64_t keep = 0xFE, add = 0, sign = 0xFE;
  if (type == LURK_MEMBER_FLOAT) keep = INT32_MAX, add = keep - lk_bits_of(limit), sign = keep + 1;
  if (type == LURK_MEMBER_DOUBLE)
    keep = INT64_MAX, add = keep - own_64((const uint8_t *)&(double){limit}), sign = keep + 1;
  uint32_t place = map->check_count ? offset - map->checks[map->check_count - 1].at : 16;
  if (place >= 16 || place % 8 + lk_member_width(type) > 8) {
    if (map->check_count == LK_ROW_CHECKS) return false;
    map->checks[map->check_count++] = (struct lk_pair_check){.at = offset};
    place = 0;
  }
  struct lk_pair_check *check = &map->checks[map->check_count - 1];
  check->keep[place / 8] |= keep << place % 8 * 8;
  check->add[place / 8] |= add << place % 8 * 8;
  check->sign[place / 8] |= sign << place % 8 * 8;
  return true;
}

static bool list_checks(lk_row_map *map) {
  map->check_count = 0;
  for (uint32_t i = 0, saved = 0; i < map->slot_count; i++) {
    const lk_slot slot = map->slots[i];
    bool can_be_bad = slot.type == LURK_MEMBER_BOOL || slot.type == LURK_MEMBER_FLOAT ||
                      slot.type == LURK_MEMBER_DOUBLE;
    for (uint32_t k = 0; can_be_bad && slot.offset != LK_NO && k < slot.count; k++)
      if (!add_check(map, slot.type, map->limits[i], saved + k * lk_member_width(slot.type)))
        return false;
    saved += (uint32_t)lk_slot_size(slot);
  }
  return true;
}

static void finish_map(lk_row_map *map, const float *limits, uint32_t count) {
  map->slot_count = count;
  map->size = 0;
  for (uint32_t i = 0; i < count; i++) {
    map->size += lk_slot_size(map->slots[i]);
    map->limits[i] = limits ? limits[i] : INFINITY;
  }
  map->is_quick = is_little_endian() && map->size <= LK_CHUNK && list_runs(map) && list_checks(map);
  if (!map->is_quick) map->run_count = 0;
  map->rows_per_chunk = (uint32_t)(LK_CHUNK / LK_MAX(map->size, 1));
}

void lk_map_slots(lk_row_map *map, const lk_slot *slots, const float *limits, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) map->slots[i] = slots[i];
  finish_map(map, limits, count);
}

void lk_map_members(lk_row_map *map, const lurk_member *members, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) map->slots[i] = lk_slot_of(&members[i]);
  finish_map(map, NULL, count);
}

// Several rows share the loading of each check.
static inline uint64_t faults_in_rows(const lk_row_map *map, const uint8_t *saved, size_t count) {
  const size_t size = (size_t)map->size;
  lk_words faults = {0};
  for (const struct lk_pair_check *c = map->checks; c < map->checks + map->check_count; c++) {
    lk_words keep = lk_words_at(c->keep), add = lk_words_at(c->add), sums = {0};
    for (size_t i = 0, at = c->at; i < count; i++, at += size)
      sums = lk_words_or(sums, lk_words_add(lk_words_and(lk_words_at(saved + at), keep), add));
    faults = lk_words_or(faults, lk_words_and(sums, lk_words_at(c->sign)));
  }
  uint64_t both[2];
  memcpy(both, &faults, sizeof both);
  return both[0] | both[1];
}

bool lk_are_sound_rows(const lk_row_map *map, const uint8_t *saved, size_t count) {
  const size_t size = (size_t)map->size;
  uint64_t faults = 0;
  for (; !map->is_quick && count > 0; count--, saved += size)
    faults |= !are_slots_within(map->slots, map->limits, map->slot_count, saved);
  for (; count >= 8; count -= 8, saved += 8 * size) faults |= faults_in_rows(map, saved, 8);
  for (; count >= 4; count -= 4, saved += 4 * size) faults |= faults_in_rows(map, saved, 4);
  for (; count > 0; count--, saved += size) faults |= faults_in_rows(map, saved, 1);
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
  for (size_t i = 0; !map->is_quick && i < count; i++)
    lk_copy_row_in(map, saved + i * map->size, (uint8_t *)rows + i * stride);
  for (const struct lk_run *run = map->runs, *end = run + map->run_count; run < end; run++)
    copy_column((uint8_t *)rows + run->own, stride, saved + run->saved, (size_t)map->size,
                run->size, count);
}
