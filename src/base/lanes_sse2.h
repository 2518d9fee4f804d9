// Four lanes in SSE2, from which lanes_pair.h makes eight.
#ifndef LK_LANES_SSE2_H
#define LK_LANES_SSE2_H

#include "lurk/base.h"

#include <emmintrin.h>

typedef __m128 f4;

enum { F8_REGISTERS = 8 }; // How many eights fit in the registers.

#define f4_load _mm_loadu_ps
#define f4_store _mm_storeu_ps
#define f4_all _mm_set1_ps
#define f4_add _mm_add_ps
#define f4_sub _mm_sub_ps
#define f4_mul _mm_mul_ps
#define f4_div _mm_div_ps
#define f4_sqrt _mm_sqrt_ps
#define f4_min _mm_min_ps
#define f4_max _mm_max_ps
#define f4_and _mm_and_ps
#define f4_or _mm_or_ps
#define f4_xor _mm_xor_ps
#define f4_less _mm_cmplt_ps
#define f4_at_most _mm_cmple_ps

static inline f4 f4_and_not(f4 a, f4 b) { return _mm_andnot_ps(b, a); }
static inline uint32_t f4_signs(f4 v) { return (uint32_t)_mm_movemask_ps(v); }
static inline f4 f4_all_ints(uint32_t value) {
  return _mm_castsi128_ps(_mm_set1_epi32((int)value));
}

static inline f4 f4_add_ints(f4 a, f4 b) {
  return _mm_castsi128_ps(_mm_add_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
}

static inline f4 f4_max_ints(f4 a, f4 b) {
  f4 greater = _mm_castsi128_ps(_mm_cmpgt_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
  return f4_or(f4_and(a, greater), f4_and_not(b, greater));
}

static inline f4 f4_less_ints(f4 a, f4 b) {
  return _mm_castsi128_ps(_mm_cmplt_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
}

static inline f4 f4_sub_ints(f4 a, f4 b) {
  return _mm_castsi128_ps(_mm_sub_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
}

static inline f4 f4_same_ints(f4 a, f4 b) {
  return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
}

static inline void f4_load_vectors(const float *at, f4 parts[3]) {
  f4 a = f4_load(at), b = f4_load(at + 4), c = f4_load(at + 8);
  f4 xy = _mm_shuffle_ps(b, c, _MM_SHUFFLE(2, 1, 3, 2));
  f4 yz = _mm_shuffle_ps(a, b, _MM_SHUFFLE(1, 0, 2, 1));
  parts[0] = _mm_shuffle_ps(a, xy, _MM_SHUFFLE(2, 0, 3, 0));
  parts[1] = _mm_shuffle_ps(yz, xy, _MM_SHUFFLE(3, 1, 2, 0));
  parts[2] = _mm_shuffle_ps(yz, c, _MM_SHUFFLE(3, 0, 3, 1));
}

static inline void f4_transpose(f4 rows[4]) {
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#endif
