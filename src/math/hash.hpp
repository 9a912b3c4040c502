#pragma once

// Counter-based random numbers: each is a pure function of its keys, so the order of drawing, the number of
// threads and a rollback cannot change it.

#include <concepts>
#include <cstdint>
#include <limits>

namespace veer::detail {

/// 2^64 over the golden ratio: an odd step that spreads a counter evenly.
inline constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;

/// A one-to-one scramble, the output function of SplitMix64 (Steele, Lea and Flood, 2014). Keeps 0 at 0.
constexpr std::uint64_t mix64(std::uint64_t bits) noexcept {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/// Folds `value` into `hash`. The order of the two matters.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) noexcept {
    return mix64(mix64(hash + golden_step) + value);
}

/// Uniform in [0, 1), from the upper bits.
template <std::floating_point T>
constexpr T to_unit_interval(std::uint64_t bits) noexcept {
    constexpr int digits = std::numeric_limits<T>::digits;
    constexpr T step = 1 / static_cast<T>(std::uint64_t{1} << digits);
    return static_cast<T>(static_cast<std::int64_t>(bits >> (64 - digits))) * step;
}

/// `stream` tells apart the numbers that one entity needs on one tick.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t entity_key, std::uint64_t tick,
                                    std::uint64_t stream) noexcept {
    return hash_combine(hash_combine(hash_combine(seed, entity_key), tick), stream);
}

/// Uniform in [0, 1).
template <std::floating_point T = float>
constexpr T random_unit(std::uint64_t seed, std::uint64_t entity_key, std::uint64_t tick,
                        std::uint64_t stream) noexcept {
    return to_unit_interval<T>(random_bits(seed, entity_key, tick, stream));
}

}  // namespace veer::detail
