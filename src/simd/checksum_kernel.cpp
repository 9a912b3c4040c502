// xxHash uses the vectors that every processor of a family has by itself, so only AVX2 needs a second build.

#include "simd/checksum.hpp"

// What xxhash.h includes must come before the instruction set is widened.
#include <cassert>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "simd/lanes.hpp"

#if defined(VEER_HAS_AVX2) || defined(VEER_HAS_SCALAR)
#define XXH_INLINE_ALL
#if defined(VEER_HAS_AVX2)
#define XXH_VECTOR XXH_AVX2
#endif
HWY_BEFORE_NAMESPACE();
#include <xxhash.h>
HWY_AFTER_NAMESPACE();
#endif

VEER_KERNEL_BEGIN

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
#if defined(XXH_INLINE_ALL)
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
#else
    return scalar::checksum(bytes, seed);
#endif
}

VEER_KERNEL_END
