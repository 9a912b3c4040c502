#pragma once

#include <cstdint>

#include "veer/api.h"

namespace veer {

/// A small seedable generator that gives the same numbers everywhere: SplitMix64 (Steele, Lea and Flood,
/// 2014). Copy it, or its `state()`, to save it. Not for secrets.
class VEER_API Random {
public:
    /// The same as `Random(0)`.
    Random() noexcept = default;

    /// Any seed is good. `Random(other.state())` continues where `other` is.
    explicit Random(std::uint64_t seed) noexcept : state_(seed) {}

    /// All of the generator's state.
    std::uint64_t state() const noexcept { return state_; }

    /// 64 uniform bits.
    std::uint64_t next_bits() noexcept;

    /// Uniform in [0, 1).
    double next() noexcept;

    /// The same as `next`, so that a generator can be passed to `wander`.
    double operator()() noexcept { return next(); }

    friend bool operator==(const Random&, const Random&) noexcept = default;

private:
    std::uint64_t state_ = 0;
};

}  // namespace veer
