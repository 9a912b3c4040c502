#pragma once

#include <cstddef>
#include <memory>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace veer::detail {

/// Asks for large pages under new memory that will be written out of order, where small pages would have
/// nearly every write walk the page table. It is only a hint, and only Linux takes it.
inline void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#if defined(MADV_HUGEPAGE)
    constexpr std::size_t page = std::size_t{2} << 20U;
    if (std::align(page, page, memory, bytes) != nullptr) madvise(memory, bytes / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace veer::detail
