#include "saving.h"

void save(snapshot *saved) {
  assert_ok(lurk_save_snapshot(world, &game, sizeof game, saved->bytes, sizeof saved->bytes,
                               &saved->count));
  assert_in_range(saved->count, 1, sizeof saved->bytes);
}

void restore(const snapshot *saved) {
  const void *note;
  uint32_t size;
  assert_ok(lurk_restore_snapshot(world, saved->bytes, saved->count, true));
  assert_ok(lurk_find_snapshot_note(saved->bytes, saved->count, &note, &size, NULL));
  assert_int_equal(size, sizeof game);
  memcpy(&game, note, size);
}

uint64_t state_hash(void) {
  uint64_t hash;
  assert_ok(lurk_get_hash(world, &hash));
  return hash;
}

#define GOLDEN 0x9E3779B97F4A7C15u

void reseal(snapshot *saved) {
  uint32_t count = saved->count - 8;
  uint64_t lanes[] = {1, 2, 3, 4}, hash = count;
  for (uint32_t at = 0; at < (count / 32 + 1) * 32; at += 8) {
    uint64_t word = 0;
    for (uint32_t i = 0; i < 8 && at + i < count; i++)
      word |= (uint64_t)saved->bytes[at + i] << 8 * i;
    word = (lanes[at / 8 % 4] ^ word) * GOLDEN;
    lanes[at / 8 % 4] = word ^ word >> 29;
  }
  for (uint32_t i = 0; i < 4; i++) {
    hash = (hash ^ lanes[i]) + GOLDEN;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9u;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBu;
    hash ^= hash >> 31;
  }
  for (uint32_t i = 0; i < 8; i++) saved->bytes[count + i] = (uint8_t)(hash >> 8 * i);
}

const char *mismatches(void) {
  static char text[8 * LURK_TEXT_SIZE];
  lurk_mismatch all[7];
  uint32_t count;
  assert_ok(lurk_get_mismatches(world, all, COUNT(all), &count));
  assert_in_range(count, 0, COUNT(all));
  text[0] = 0;
  for (size_t i = 0, length = 0; i < count; i++)
    length += (size_t)snprintf(text + length, sizeof text - length, "%s\n", all[i].text);
  return text;
}
