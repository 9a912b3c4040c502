#pragma once

// Agents on one point part as if each stood a hair's breadth off it, at a place hashed from its id.

#include <cstdint>

#include "veer/vec.hpp"

namespace veer::detail {

/// That place. Its coordinates are whole numbers, so differences are exact, and close to normally
/// distributed, so differences favour no direction. Compiled out of line, so that a SIMD kernel may call it.
Vec3 hashed_place(std::uint64_t id) noexcept;

/// The unit direction in which `self_id` leaves `other_id` when both stand on one point. Swapping the ids
/// negates it exactly. It is zero for equal ids, and for about one other pair in 10^13.
template <Vector V>
V coincident_direction(std::uint64_t self_id, std::uint64_t other_id) noexcept;

}  // namespace veer::detail
