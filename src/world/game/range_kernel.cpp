#include "simd/lanes.hpp"
#include "world/game/range_screen.hpp"

VEER_KERNEL_BEGIN

// With the sign bit flipped, a signed comparison orders unsigned numbers.
bool groups_pass(const std::byte* values, std::uint32_t groups, const RangeScreen::Tests& tests) noexcept {
    const Ints sign = ints(0x80000000);
    const auto* words = reinterpret_cast<const std::uint32_t*>(values);
    const std::size_t end = std::size_t{groups} * tests.count;
    for (std::uint32_t first = 0; first < tests.count; first += lane_count) {
        const Ints mask = load(tests.masks + first);
        const Ints low = hn::Xor(load(tests.lows + first), sign);
        Ints highest = sign;
        for (std::size_t at = first; at < end; at += tests.count) {
            highest = hn::Max(highest, hn::And(load(words + at), mask) - low);
        }
        if (any(less(hn::Xor(load(tests.spans + first), sign), highest))) return false;
    }
    return true;
}

VEER_KERNEL_END
