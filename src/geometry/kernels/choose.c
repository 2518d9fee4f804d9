// Choosing among the kernels that this build has and this processor runs.
#include "base/cpu.h"
#include "geometry/kernels.h"

const lk_kernels *lk_find_kernels(lurk_simd simd) {
#if defined(LK_X64)
  if ((simd == LURK_SIMD_BEST || simd == LURK_SIMD_AVX2) && lk_cpu_has_avx2())
    return &lk_avx2_kernels;
  if (simd == LURK_SIMD_BEST || simd == LURK_SIMD_SSE2) return &lk_sse2_kernels;
#elif defined(LK_ARM64)
  if (simd == LURK_SIMD_BEST || simd == LURK_SIMD_NEON) return &lk_neon_kernels;
#elif defined(LK_WASM)
  if (simd == LURK_SIMD_BEST || simd == LURK_SIMD_WASM) return &lk_wasm_kernels;
#endif
  return simd == LURK_SIMD_BEST || simd == LURK_SIMD_SCALAR ? &lk_scalar_kernels : NULL;
}

bool lurk_has_simd(uint32_t simd) { return lk_find_kernels(simd) != NULL; }
