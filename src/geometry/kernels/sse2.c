// The kernels in SSE2, which every x86-64 processor has.
#include "base/cpu.h"

#if defined(LK_X64)
#include "base/lanes_sse2.h"

#include "base/lanes_pair.h"

#include "geometry/kernels/all.h"

const lk_kernels lk_sse2_kernels = LK_ALL_KERNELS(LURK_SIMD_SSE2);
#endif
