// Eight lanes in one AVX2 register. lanes_pair.h has the same operations, with their contracts.
#ifndef LK_LANES_AVX2_H
#define LK_LANES_AVX2_H

#include "base/lanes_order.h"
#include "lurk/base.h"

#include <immintrin.h>

#if defined(__GNUC__)
#define LK_KERNEL static __attribute__((target("avx2,fma,bmi,popcnt")))
#define LK_LANES LK_KERNEL inline __attribute__((always_inline))
#else
#define LK_KERNEL static
#define LK_LANES static __forceinline
#endif

typedef __m256 f8;

enum { F8_REGISTERS = 16 }; // How many eights fit in the registers.

LK_LANES f8 f8_load(const void *at) { return _mm256_loadu_ps((const float *)at); }
LK_LANES void f8_store(void *at, f8 v) { _mm256_storeu_ps((float *)at, v); }
LK_LANES f8 f8_all(float value) { return _mm256_set1_ps(value); }
LK_LANES f8 f8_add(f8 a, f8 b) { return _mm256_add_ps(a, b); }
LK_LANES f8 f8_sub(f8 a, f8 b) { return _mm256_sub_ps(a, b); }
LK_LANES f8 f8_mul(f8 a, f8 b) { return _mm256_mul_ps(a, b); }
LK_LANES f8 f8_div(f8 a, f8 b) { return _mm256_div_ps(a, b); }
LK_LANES f8 f8_sqrt(f8 v) { return _mm256_sqrt_ps(v); }
LK_LANES f8 f8_mul_add(f8 a, f8 b, f8 c) { return _mm256_fmadd_ps(a, b, c); }
LK_LANES f8 f8_mul_sub(f8 a, f8 b, f8 c) { return _mm256_fmsub_ps(a, b, c); }
LK_LANES f8 f8_min(f8 a, f8 b) { return _mm256_min_ps(a, b); }
LK_LANES f8 f8_max(f8 a, f8 b) { return _mm256_max_ps(a, b); }
LK_LANES f8 f8_and(f8 a, f8 b) { return _mm256_and_ps(a, b); }
LK_LANES f8 f8_or(f8 a, f8 b) { return _mm256_or_ps(a, b); }
LK_LANES f8 f8_xor(f8 a, f8 b) { return _mm256_xor_ps(a, b); }
LK_LANES f8 f8_and_not(f8 a, f8 b) { return _mm256_andnot_ps(b, a); }
LK_LANES f8 f8_less(f8 a, f8 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
LK_LANES f8 f8_at_most(f8 a, f8 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
LK_LANES f8 f8_select(f8 mask, f8 a, f8 b) { return _mm256_blendv_ps(b, a, mask); }
LK_LANES uint32_t f8_signs(f8 v) { return (uint32_t)_mm256_movemask_ps(v); }
LK_LANES uint32_t f8_count(uint32_t lanes) { return (uint32_t)_mm_popcnt_u32(lanes); }

LK_LANES f8 f8_all_ints(uint32_t value) {
  return _mm256_castsi256_ps(_mm256_set1_epi32((int)value));
}

LK_LANES f8 f8_same_ints(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

LK_LANES f8 f8_less_ints(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_cmpgt_epi32(_mm256_castps_si256(b), _mm256_castps_si256(a)));
}

LK_LANES f8 f8_sub_ints(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

LK_LANES f8 f8_quick_min(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_min_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

LK_LANES f8 f8_add_ints(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_add_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

LK_LANES f8 f8_max_ints(f8 a, f8 b) {
  return _mm256_castsi256_ps(_mm256_max_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

LK_LANES f8 f8_quick_max(f8 a, f8 b) { return f8_max_ints(a, b); }

LK_LANES f8 f8_every_third(const f8 v[3]) {
  return _mm256_blend_ps(_mm256_blend_ps(v[0], v[1], 0x92), v[2], 0x24);
}

typedef __m256i f8_packing;

LK_LANES f8_packing f8_packing_of(uint32_t lanes) {
  return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&lk_lane_orders[lanes]));
}

LK_LANES void f8_store_packed(void *at, f8 v, f8_packing packing) {
  f8_store(at, _mm256_permutevar8x32_ps(v, packing));
}

LK_LANES void f8_store_extremes(float at[4], f8 a, f8 b, f8 c, f8 d) {
  f8 low = f8_min(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
  f8 high = f8_max(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
  __m128 least = _mm_min_ps(_mm256_castps256_ps128(low), _mm256_extractf128_ps(low, 1));
  __m128 most = _mm_max_ps(_mm256_castps256_ps128(high), _mm256_extractf128_ps(high, 1));
  _mm_storeu_ps(at, _mm_movelh_ps(_mm_min_ps(least, _mm_movehl_ps(least, least)),
                                  _mm_max_ps(most, _mm_movehl_ps(most, most))));
}

LK_LANES f8 f8_load_halves(const float *low, const float *high) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

LK_LANES void f8_load_vectors(const lurk_vec3 *at, f8 parts[3]) {
  const float *floats = (const float *)at;
  f8 a = f8_load(floats), b = f8_load(floats + 8), c = f8_load(floats + 16);
  f8 x = f8_every_third((f8[]){a, b, c});
  f8 y = _mm256_blend_ps(_mm256_blend_ps(a, b, 0x24), c, 0x49);
  f8 z = _mm256_blend_ps(_mm256_blend_ps(a, b, 0x49), c, 0x92);
  parts[0] = _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
  parts[1] = _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6));
  parts[2] = _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
}

// Within each half.
LK_LANES void f8_transpose(const f8 from[4], f8 to[4]) {
  f8 ab_low = _mm256_unpacklo_ps(from[0], from[1]), ab_high = _mm256_unpackhi_ps(from[0], from[1]);
  f8 cd_low = _mm256_unpacklo_ps(from[2], from[3]), cd_high = _mm256_unpackhi_ps(from[2], from[3]);
  to[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
  to[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
  to[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
  to[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

LK_LANES void f8_store_halves(float *low, float *high, f8 v) {
  _mm_storeu_ps(low, _mm256_castps256_ps128(v));
  _mm_storeu_ps(high, _mm256_extractf128_ps(v, 1));
}

#endif
