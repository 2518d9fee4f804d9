#include "base/sort.h"

#include "base/array.h"
#include "base/maths.h"

#define LESS(a, b) ((a) < (b))

LK_DEFINE_SORT(sort_indices, uint32_t, LESS)
LK_DEFINE_SORT(sort_keys, uint64_t, LESS)
LK_DEFINE_SORT(sort_doubles, double, LESS)

// A few are put through a network of exchanges, which has no branch to guess wrong.
void lk_sort_indices(uint32_t *items, size_t count) {
  enum { FEW = 8 };
  static const uint8_t network[][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6},
                                       {3, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {2, 4}, {3, 5},
                                       {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}};
  if (count > FEW) sort_indices(items, count);
  if (count > FEW || count < 2) return;
  uint32_t few[FEW];
  LK_UNROLL
  for (size_t i = 0; i < FEW; i++)
    few[i] = items[LK_MIN(i, count - 1)] | (0 - (uint32_t)(i >= count));
  LK_UNROLL
  for (size_t i = 0; i < LK_COUNT(network); i++) {
    uint32_t a = few[network[i][0]], b = few[network[i][1]];
    few[network[i][0]] = LK_MIN(a, b);
    few[network[i][1]] = LK_MAX(a, b);
  }
  LK_UNROLL
  for (size_t i = FEW; i-- > 0;) items[LK_MIN(i, count - 1)] = few[i];
}

void lk_sort_doubles(double *items, size_t count) { sort_doubles(items, count); }

// A radix sort, which skips the bytes that all keys share. Returns the buffer that holds the
// result.
static uint64_t *sort_by_bytes(uint64_t *keys, uint64_t *spare, uint32_t count) {
  uint64_t differing = 0;
  for (uint32_t i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if (!(differing >> shift & 0xFF)) continue;
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(keys[i] >> shift & 0xFF) + 1]++;
    for (int i = 1; i < 256; i++) starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 0xFF]++] = keys[i];
    uint64_t *sorted = spare;
    spare = keys;
    keys = sorted;
  }
  return keys;
}

uint32_t lk_sort_unique_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
  const uint64_t *sorted = keys;
  if (count <= 32)
    sort_keys(keys, count);
  else
    sorted = sort_by_bytes(keys, spare, count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (kept == 0 || sorted[i] != keys[kept - 1]) keys[kept++] = sorted[i];
  return kept;
}
