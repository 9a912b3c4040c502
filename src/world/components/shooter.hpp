#pragma once

#include <cstdint>

#include "veer/components/shooter.hpp"
#include "world/registry.hpp"

namespace veer::detail {

/// The most missiles in flight at once.
inline constexpr std::uint32_t most_missiles = 1'000'000;

template <>
struct StateOf<Missile> {
    std::int64_t ticks_flown = 0;
};

}  // namespace veer::detail
