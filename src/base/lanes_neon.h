// Four lanes in NEON, from which lanes_pair.h makes eight.
#ifndef LK_LANES_NEON_H
#define LK_LANES_NEON_H

#include "lurk/base.h"

#include <arm_neon.h>

typedef float32x4_t f4;

enum { F8_REGISTERS = 16 }; // How many eights fit in the registers.

#define f4_all vdupq_n_f32
#define f4_add vaddq_f32
#define f4_sub vsubq_f32
#define f4_mul vmulq_f32
#define f4_div vdivq_f32
#define f4_sqrt vsqrtq_f32
#define f4_min vminq_f32
#define f4_max vmaxq_f32
#define LK_INTS vreinterpretq_u32_f32
#define LK_FLOATS vreinterpretq_f32_u32

// Through bytes, since the memory may hold integers.
static inline f4 f4_load(const float *at) {
  return vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)at));
}
static inline void f4_store(float *at, f4 v) { vst1q_u8((uint8_t *)at, vreinterpretq_u8_f32(v)); }

static inline f4 f4_and(f4 a, f4 b) { return LK_FLOATS(vandq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_or(f4 a, f4 b) { return LK_FLOATS(vorrq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_xor(f4 a, f4 b) { return LK_FLOATS(veorq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_and_not(f4 a, f4 b) { return LK_FLOATS(vbicq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_less(f4 a, f4 b) { return LK_FLOATS(vcltq_f32(a, b)); }
static inline f4 f4_at_most(f4 a, f4 b) { return LK_FLOATS(vcleq_f32(a, b)); }
static inline f4 f4_all_ints(uint32_t value) { return LK_FLOATS(vdupq_n_u32(value)); }
static inline f4 f4_add_ints(f4 a, f4 b) { return LK_FLOATS(vaddq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_max_ints(f4 a, f4 b) {
  return vreinterpretq_f32_s32(vmaxq_s32(vreinterpretq_s32_f32(a), vreinterpretq_s32_f32(b)));
}

static inline f4 f4_less_ints(f4 a, f4 b) {
  return LK_FLOATS(vcltq_s32(vreinterpretq_s32_f32(a), vreinterpretq_s32_f32(b)));
}

static inline f4 f4_sub_ints(f4 a, f4 b) { return LK_FLOATS(vsubq_u32(LK_INTS(a), LK_INTS(b))); }
static inline f4 f4_same_ints(f4 a, f4 b) { return LK_FLOATS(vceqq_u32(LK_INTS(a), LK_INTS(b))); }

static inline uint32_t f4_signs(f4 v) {
  static const int32_t places[4] = {0, 1, 2, 3};
  return vaddvq_u32(vshlq_u32(vshrq_n_u32(LK_INTS(v), 31), vld1q_s32(places)));
}

static inline void f4_load_vectors(const float *at, f4 parts[3]) {
  float32x4x3_t loaded = vld3q_f32(at);
  for (int i = 0; i < 3; i++) parts[i] = loaded.val[i];
}

static inline void f4_transpose(f4 rows[4]) {
  float32x4x2_t even = vzipq_f32(rows[0], rows[2]), odd = vzipq_f32(rows[1], rows[3]);
  float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]), high = vzipq_f32(even.val[1], odd.val[1]);
  rows[0] = low.val[0];
  rows[1] = low.val[1];
  rows[2] = high.val[0];
  rows[3] = high.val[1];
}

#endif
