#pragma once

// The build defines VEER_HAS_NAME for each instruction set that it compiles kernels for. A universal build
// gives the same flags for two processors, so this takes back those of the other one.

#if !defined(__x86_64__) && !defined(_M_X64)
#undef VEER_HAS_SSE4
#undef VEER_HAS_AVX2
#endif

#if !defined(__aarch64__) && !defined(_M_ARM64)
#undef VEER_HAS_NEON
#endif
