// Four lanes in WebAssembly's SIMD128, from which lanes_pair.h makes eight.
#ifndef LK_LANES_WASM_H
#define LK_LANES_WASM_H

#include "lurk/base.h"

#include <wasm_simd128.h>

typedef v128_t f4;

enum { F8_REGISTERS = 8 }; // How many eights fit in x86-64's registers.

#define f4_load wasm_v128_load
#define f4_store wasm_v128_store
#define f4_all wasm_f32x4_splat
#define f4_add wasm_f32x4_add
#define f4_sub wasm_f32x4_sub
#define f4_mul wasm_f32x4_mul
#define f4_div wasm_f32x4_div
#define f4_and wasm_v128_and
#define f4_or wasm_v128_or
#define f4_xor wasm_v128_xor
#define f4_and_not wasm_v128_andnot
#define f4_less wasm_f32x4_lt
#define f4_at_most wasm_f32x4_le
#define f4_all_ints wasm_u32x4_splat
#define f4_add_ints wasm_i32x4_add
#define f4_max_ints wasm_i32x4_max
#define f4_sqrt wasm_f32x4_sqrt
#define f4_less_ints wasm_i32x4_lt
#define f4_sub_ints wasm_i32x4_sub
#define f4_same_ints wasm_i32x4_eq
#define f4_signs wasm_i32x4_bitmask

// These are SSE2's, also for a NaN. WebAssembly's plain min and max take eight instructions on x86.
static inline f4 f4_min(f4 a, f4 b) { return wasm_f32x4_pmin(b, a); }
static inline f4 f4_max(f4 a, f4 b) { return wasm_f32x4_pmax(b, a); }

#define LK_F4_PACKS
#define f4_pack wasm_i8x16_swizzle

// What f4_pack takes to bring the chosen lanes to the front: the place of each of their bytes.
static inline f4 f4_packing_of(uint32_t lanes) {
  enum { A = 0x03020100, B = 0x07060504, C = 0x0B0A0908, D = 0x0F0E0D0C };
  static const uint32_t packings[16][4] = {{A, A, A, A}, {A, A, A, A}, {B, A, A, A}, {A, B, A, A},
                                           {C, A, A, A}, {A, C, A, A}, {B, C, A, A}, {A, B, C, A},
                                           {D, A, A, A}, {A, D, A, A}, {B, D, A, A}, {A, B, D, A},
                                           {C, D, A, A}, {A, C, D, A}, {B, C, D, A}, {A, B, C, D}};
  return f4_load(packings[lanes]);
}

static inline void f4_load_vectors(const float *at, f4 parts[3]) {
  f4 a = f4_load(at), b = f4_load(at + 4), c = f4_load(at + 8);
  f4 xy = wasm_i32x4_shuffle(b, c, 2, 3, 5, 6), yz = wasm_i32x4_shuffle(a, b, 1, 2, 4, 5);
  parts[0] = wasm_i32x4_shuffle(a, xy, 0, 3, 4, 6);
  parts[1] = wasm_i32x4_shuffle(yz, xy, 0, 2, 5, 7);
  parts[2] = wasm_i32x4_shuffle(yz, c, 1, 3, 4, 7);
}

static inline f4 f4_zip_low(f4 a, f4 b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
static inline f4 f4_zip_high(f4 a, f4 b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }

static inline void f4_transpose(f4 rows[4]) {
  f4 even_low = f4_zip_low(rows[0], rows[2]), even_high = f4_zip_high(rows[0], rows[2]);
  f4 odd_low = f4_zip_low(rows[1], rows[3]), odd_high = f4_zip_high(rows[1], rows[3]);
  rows[0] = f4_zip_low(even_low, odd_low);
  rows[1] = f4_zip_high(even_low, odd_low);
  rows[2] = f4_zip_low(even_high, odd_high);
  rows[3] = f4_zip_high(even_high, odd_high);
}

#endif
