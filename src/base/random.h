// A seeded stream of random numbers that is the same everywhere: Steele, Lea and Flood's SplitMix.
#ifndef LK_RANDOM_H
#define LK_RANDOM_H

#include <stdint.h>

// Any state is a good seed.
typedef struct lk_random {
  uint64_t state;
} lk_random;

static inline uint64_t lk_random_bits(lk_random *random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
  return bits ^ bits >> 31;
}

// Folds a value into a hash. Either one can be worked out from the result and the other.
static inline uint64_t lk_mix(uint64_t hash, uint64_t value) {
  return lk_random_bits(&(lk_random){hash ^ value});
}

// From 0 up to but not including 1.
static inline double lk_random_share(lk_random *random) {
  return (double)(lk_random_bits(random) >> 11) * 0x1p-53;
}

#endif
