// The kernels in NEON, for 64-bit Arm.
#include "base/cpu.h"

#if defined(LK_ARM64)
#include "base/lanes_neon.h"

#include "base/lanes_pair.h"

#include "geometry/kernels/all.h"

const lk_kernels lk_neon_kernels = LK_ALL_KERNELS(LURK_SIMD_NEON);
#endif
