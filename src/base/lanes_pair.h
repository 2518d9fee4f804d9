// Eight lanes as two vectors of four. Include lanes_sse2.h, lanes_neon.h or lanes_wasm.h first.
//
// A lane holds a float, a 32-bit integer or a mask (all ones or all zeros). A set of lanes is also
// written as eight bits. Kernels only filter, with margins for rounding, so an instruction set may
// fuse f8_mul_add or not without changing any answer.
#ifndef LK_LANES_PAIR_H
#define LK_LANES_PAIR_H

#include "base/lanes_order.h"

#include <string.h>

#define LK_KERNEL static
#if defined(__GNUC__)
#define LK_LANES static inline __attribute__((always_inline))
#else
#define LK_LANES static __forceinline
#endif

typedef struct f8 {
  f4 low, high;
} f8;

#define LK_BOTH(name)                                                                              \
  LK_LANES f8 f8_##name(f8 a, f8 b) {                                                              \
    return (f8){f4_##name(a.low, b.low), f4_##name(a.high, b.high)};                               \
  }
LK_BOTH(add)
LK_BOTH(sub)
LK_BOTH(mul)
LK_BOTH(div)
LK_BOTH(min)
LK_BOTH(max)
LK_BOTH(and)
LK_BOTH(or)
LK_BOTH(xor)
LK_BOTH(and_not) // a and not b
LK_BOTH(less)    // Comparisons give masks, and are false for a NaN.
LK_BOTH(at_most)

LK_BOTH(add_ints)
LK_BOTH(max_ints)
LK_BOTH(same_ints)
LK_BOTH(less_ints)
LK_BOTH(sub_ints)

LK_LANES f8 f8_sqrt(f8 v) { return (f8){f4_sqrt(v.low), f4_sqrt(v.high)}; }

LK_LANES f8 f8_load(const void *at) {
  return (f8){f4_load((const float *)at), f4_load((const float *)at + 4)};
}

LK_LANES void f8_store(void *at, f8 v) {
  f4_store((float *)at, v.low);
  f4_store((float *)at + 4, v.high);
}

LK_LANES f8 f8_all(float value) { return (f8){f4_all(value), f4_all(value)}; }
LK_LANES f8 f8_all_ints(uint32_t value) { return (f8){f4_all_ints(value), f4_all_ints(value)}; }
LK_LANES f8 f8_mul_add(f8 a, f8 b, f8 c) { return f8_add(f8_mul(a, b), c); }
LK_LANES f8 f8_mul_sub(f8 a, f8 b, f8 c) { return f8_sub(f8_mul(a, b), c); }
LK_LANES f8 f8_select(f8 mask, f8 a, f8 b) { return f8_or(f8_and(a, mask), f8_and_not(b, mask)); }

// Of two negative numbers these may give either, which lets AVX2 compare them as integers.
LK_LANES f8 f8_quick_min(f8 a, f8 b) { return f8_min(a, b); }
LK_LANES f8 f8_quick_max(f8 a, f8 b) { return f8_max(a, b); }

// Lanes 0, 3, 6 and so on of 24, in any order.
LK_LANES f8 f8_every_third(const f8 v[3]) {
  static const int32_t thirds[] = {-1, 0, 0, -1, 0, 0, -1, 0, 0, -1};
  return f8_select(f8_load(thirds), v[0], f8_select(f8_load(thirds + 2), v[1], v[2]));
}

// The lanes whose top bit is set.
LK_LANES uint32_t f8_signs(f8 v) { return f4_signs(v.low) | f4_signs(v.high) << 4; }

LK_LANES uint32_t f8_count(uint32_t lanes) {
#if defined(__wasm__)
  return (uint32_t)__builtin_popcount(lanes);
#else
  return ((lanes * 0x08040201u) >> 3 & 0x11111111u) * 0x11111111u >> 28;
#endif
}

// f8_store_packed stores the chosen lanes side by side. It may write all eight places, but only
// with whole lanes of `v`: the kernels compute on those past the count, where a NaN could pass a
// test.
#if defined(LK_F4_PACKS)
typedef struct f8_packing {
  f4 low, high;
  uint32_t low_count;
} f8_packing;

LK_LANES f8_packing f8_packing_of(uint32_t lanes) {
  return (f8_packing){f4_packing_of(lanes & 15), f4_packing_of(lanes >> 4), f8_count(lanes & 15)};
}

LK_LANES void f8_store_packed(void *at, f8 v, f8_packing packing) {
  f4_store((float *)at, f4_pack(v.low, packing.low));
  f4_store((float *)at + packing.low_count, f4_pack(v.high, packing.high));
}
#else
typedef uint32_t f8_packing;

LK_LANES f8_packing f8_packing_of(uint32_t lanes) { return lanes; }

LK_LANES void f8_store_packed(void *at, f8 v, f8_packing packing) {
  if (!packing) return;
  float lanes[8];
  f8_store(lanes, v);
  float *next = (float *)at;
  for (int i = 0; i < 8; i++) {
    memcpy(next, &lanes[i], sizeof *next);
    next += packing >> i & 1;
  }
}
#endif

// Stores the least lane of a, the least of b, the greatest of c and the greatest of d.
LK_LANES void f8_store_extremes(float at[4], f8 a, f8 b, f8 c, f8 d) {
  f4 rows[] = {f4_min(a.low, a.high), f4_min(b.low, b.high), f4_max(c.low, c.high),
               f4_max(d.low, d.high)};
  f4_transpose(rows);
  float most[4];
  f4_store(at, f4_min(f4_min(rows[0], rows[1]), f4_min(rows[2], rows[3])));
  f4_store(most, f4_max(f4_max(rows[0], rows[1]), f4_max(rows[2], rows[3])));
  at[2] = most[2];
  at[3] = most[3];
}

// Eight vectors, as their xs, ys and zs.
LK_LANES void f8_load_vectors(const lurk_vec3 *at, f8 parts[3]) {
  f4 low[3], high[3];
  f4_load_vectors((const float *)at, low);
  f4_load_vectors((const float *)(at + 4), high);
  for (int i = 0; i < 3; i++) parts[i] = (f8){low[i], high[i]};
}

LK_LANES f8 f8_load_halves(const float *low, const float *high) {
  return (f8){f4_load(low), f4_load(high)};
}

LK_LANES void f8_store_halves(float *low, float *high, f8 v) {
  f4_store(low, v.low);
  f4_store(high, v.high);
}

// Within each half.
LK_LANES void f8_transpose(const f8 from[4], f8 to[4]) {
  f4 low[] = {from[0].low, from[1].low, from[2].low, from[3].low};
  f4 high[] = {from[0].high, from[1].high, from[2].high, from[3].high};
  f4_transpose(low);
  f4_transpose(high);
  for (int i = 0; i < 4; i++) to[i] = (f8){low[i], high[i]};
}

#endif
