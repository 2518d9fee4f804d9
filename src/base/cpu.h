// Which instruction sets this build has kernels for, and which this processor runs.
#ifndef LK_CPU_H
#define LK_CPU_H

#include <stdbool.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LK_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LK_ARM64 1
#elif defined(__wasm_simd128__)
#define LK_WASM 1
#endif

// With the fused multiply-add and bit instructions that came with it.
bool lk_cpu_has_avx2(void);

#endif
