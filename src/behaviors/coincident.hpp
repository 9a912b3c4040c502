#pragma once

#include <cstdint>

#include "veer/vec.hpp"

namespace veer::detail {

/// The unit direction in which `self_id` leaves `other_id` when both stand on one point. Swapping the ids
/// negates it exactly, so equal ids give zero. Over many pairs it is uniform on the circle or the sphere.
/// Compiled once, out of line, so that a SIMD kernel may call it.
template <Vector V>
V coincident_direction(std::uint64_t self_id, std::uint64_t other_id) noexcept;

}  // namespace veer::detail
