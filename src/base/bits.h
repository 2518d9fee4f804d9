// Sets of slots, one bit each.
#ifndef LK_BITS_H
#define LK_BITS_H

#include "base/array.h"

typedef lk_indices lk_bits;

static inline uint32_t lk_words_for(uint32_t bits) { return (bits + 31) / 32; }

static inline bool lk_bit(const lk_bits *set, uint32_t index) {
  return set->at[index / 32] >> index % 32 & 1;
}

static inline void lk_set_bit(lk_bits *set, uint32_t index, bool value) {
  uint32_t *word = &set->at[index / 32];
  *word = (*word & ~(1u << index % 32)) | (uint32_t)value << index % 32;
}

#endif
