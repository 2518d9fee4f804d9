// Two 64-bit words side by side, which are one vector where the compiler has those.
#ifndef LK_LANES_WORDS_H
#define LK_LANES_WORDS_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
typedef uint64_t lk_words __attribute__((vector_size(16)));

static inline lk_words lk_words_and(lk_words a, lk_words b) { return a & b; }
static inline lk_words lk_words_or(lk_words a, lk_words b) { return a | b; }
static inline lk_words lk_words_add(lk_words a, lk_words b) { return a + b; }
#else
typedef struct lk_words {
  uint64_t first, second;
} lk_words;

static inline lk_words lk_words_and(lk_words a, lk_words b) {
  return (lk_words){a.first & b.first, a.second & b.second};
}

static inline lk_words lk_words_or(lk_words a, lk_words b) {
  return (lk_words){a.first | b.first, a.second | b.second};
}

static inline lk_words lk_words_add(lk_words a, lk_words b) {
  return (lk_words){a.first + b.first, a.second + b.second};
}
#endif

static inline lk_words lk_words_at(const void *bytes) {
  lk_words words;
  memcpy(&words, bytes, sizeof words);
  return words;
}

#endif
