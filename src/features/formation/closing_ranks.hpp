#pragma once

// Dealing slots again when a few members of a large formation have come or gone, in about the time that
// laying them out takes.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "veer/steering.hpp"

namespace veer::detail {

class RankCloser {
public:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// `assignment` has each member's slot so far, which may be `none`, out of range or another's too. Those
    /// without one join at the nearest slot, and each from there to the nearest gap moves up by one. The
    /// slots are laid out in ranks of `columns`, or by turns left and right. False, with nothing changed, if
    /// many have none.
    bool close(std::span<const Agent3> members, std::span<const Vec3> slots, std::uint32_t columns,
               std::span<std::uint32_t> assignment);

private:
    std::uint32_t nearest_gap(std::span<const Agent3> members, std::span<const Vec3> slots,
                              std::uint32_t columns, std::uint32_t entry);

    // By slot.
    std::vector<std::uint32_t> holders_;
    std::vector<std::uint32_t> before_;
    std::vector<float> costs_;

    std::vector<std::uint32_t> unplaced_;
    std::vector<std::pair<float, std::uint32_t>> open_;  // A heap of costs and slots.
};

}  // namespace veer::detail
