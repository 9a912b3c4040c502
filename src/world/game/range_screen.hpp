#pragma once

// Checks a column that a game has written in place, at about the speed of reading it.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "reflect/field.hpp"
#include "simd/dispatch.hpp"

namespace veer::detail {

/// A test for each 32-bit word of a struct. One whose words all pass has every field in range; one that
/// fails may have too, and needs check_record().
class RangeScreen {
public:
    /// The kernel takes whole groups of this many values, so that the tests repeat with its lanes.
    static constexpr std::uint32_t group = 8;

    /// A word passes if `(word & mask) - low`, wrapping round, is at most `span`.
    struct Tests {
        const std::uint32_t* masks;
        const std::uint32_t* lows;
        const std::uint32_t* spans;
        std::uint32_t count;  ///< For the words of one group.
    };

    /// `record` has no list.
    explicit RangeScreen(const Record& record);

    bool passes(const std::byte* value) const;
    bool all_pass(const std::byte* values, std::uint32_t count, Simd simd) const;

private:
    void add_tests(const Record& record, void* object, const std::byte* start);

    std::uint32_t words_;  // Of one value.
    std::vector<std::uint32_t> masks_;
    std::vector<std::uint32_t> lows_;
    std::vector<std::uint32_t> spans_;
};

VEER_DECLARE_KERNEL(bool groups_pass(const std::byte* values, std::uint32_t groups,
                                     const RangeScreen::Tests& tests) noexcept)

}  // namespace veer::detail
