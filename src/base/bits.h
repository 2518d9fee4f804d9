// Sets of slots, one bit each.
#ifndef LK_BITS_H
#define LK_BITS_H

#include "base/array.h"
#include "base/maths.h"

typedef lk_indices lk_bits;

static inline uint32_t lk_words_for(uint32_t bits) { return (bits + 31) / 32; }

static inline bool lk_bit(const lk_bits *set, uint32_t index) {
  return set->at[index / 32] >> index % 32 & 1;
}

static inline void lk_set_bit(lk_bits *set, uint32_t index, bool value) {
  uint32_t *word = &set->at[index / 32];
  *word = (*word & ~(1u << index % 32)) | (uint32_t)value << index % 32;
}

// Lists the set bits, and returns how many. It may write two places more.
static inline uint32_t lk_list_bits(const uint32_t *words, uint32_t word_count, uint32_t *indices) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < word_count; word++) {
    // Two at a time and without looking first, since a sparse word is hard to guess.
    uint32_t bits = words[word];
    do {
      LK_UNROLL
      for (int i = 0; i < 2; i++, bits &= bits - 1) {
        indices[count] = word * 32 + lk_lowest_bit(bits | 1u << 31);
        count += bits != 0;
      }
    } while (bits);
  }
  return count;
}

#endif
