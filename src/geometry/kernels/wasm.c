// The kernels in WebAssembly's SIMD.
#include "base/cpu.h"

#if defined(LK_WASM)
#include "base/lanes_wasm.h"

#include "base/lanes_pair.h"

#include "geometry/kernels/all.h"

const lk_kernels lk_wasm_kernels = LK_ALL_KERNELS(LURK_SIMD_WASM);
#endif
