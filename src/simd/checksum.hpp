#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/dispatch.hpp"

namespace veer::detail {

/// xxHash's XXH3, 64 bits. Every instruction set gives the same value.
VEER_DECLARE_KERNEL(std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed))

}  // namespace veer::detail
