#pragma once

#include <cstddef>

namespace veer::detail {

/// With more agents than this, reaching into the host's arrays out of order misses the cache.
inline constexpr std::size_t most_cached_agents = 30'000;

/// Starts to bring `address` into the cache.
inline void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    asm volatile("");  // Or GCC drops a function that only prefetches.
#endif
}

}  // namespace veer::detail
