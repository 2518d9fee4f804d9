// The kernels in AVX2, for the x86-64 processors that have it.
#include "base/cpu.h"

#if defined(LK_X64)
#include "base/lanes_avx2.h"

#include "geometry/kernels/all.h"

const lk_kernels lk_avx2_kernels = LK_ALL_KERNELS(LURK_SIMD_AVX2);
#endif
