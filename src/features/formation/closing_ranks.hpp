#pragma once

// Dealing slots again when a few members of a large formation have come or gone, in about the time that
// laying them out takes. It goes by the slots' places alone, so any shape will do.

#include <cstdint>
#include <span>
#include <vector>

#include "veer/steering.hpp"

namespace veer::detail {

class RankCloser {
public:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// `assignment` has each member's slot so far, which may be `none`, out of range or another's too. Each
    /// without one is given the nearest gap, and those who stand on the way there move up in its stead.
    /// False, with nothing changed, if many have none.
    bool close(std::span<const Agent3> members, std::span<const Vec3> slots,
               std::span<std::uint32_t> assignment);

private:
    /// A slot whose holder might take over the end of another's way. Distances are squared.
    struct Relay {
        float first_leg;   // From the other to this slot.
        float second_leg;  // From this slot's holder to the other's slot.
        std::uint32_t slot;
    };

    /// The way of a slot's holder, and the run of `relays_` that may shorten it.
    struct Way {
        std::uint32_t slot;
        std::uint32_t begin;
        std::uint32_t end;
    };

    void fill_nearest_gap(std::uint32_t member);
    void halve(Way way);

    std::span<const Agent3> members_;
    std::span<const Vec3> slots_;
    std::vector<std::uint32_t> holders_;  // By slot.
    std::vector<std::uint32_t> unplaced_;
    std::vector<Relay> relays_;
    std::vector<Way> ways_;
};

}  // namespace veer::detail
