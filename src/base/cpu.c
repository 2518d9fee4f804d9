#include "base/cpu.h"

#if defined(LK_X64) && defined(_MSC_VER)
#include <intrin.h>

bool lk_cpu_has_avx2(void) {
  enum { FMA = 1 << 12, OSXSAVE = 1 << 27, BMI = 1 << 3, AVX2 = 1 << 5, SAVES_YMM = 6 };
  int basic[4], extended[4];
  __cpuid(basic, 0);
  if (basic[0] < 7) return false;
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  return (basic[2] & FMA) && (basic[2] & OSXSAVE) && (extended[1] & BMI) && (extended[1] & AVX2) &&
         (_xgetbv(0) & SAVES_YMM) == SAVES_YMM;
}
#elif defined(LK_X64)
bool lk_cpu_has_avx2(void) {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi");
}
#else
bool lk_cpu_has_avx2(void) { return false; }
#endif
