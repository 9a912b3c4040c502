#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "world/entities/pool.hpp"

namespace veer::detail {

/// Sorts slots into classes whose members share their rows in some pools, so that a kernel is told each set
/// of parameters once. Equal values may still fall into several classes; no result may depend on that.
class SlotClasses {
public:
    static constexpr std::size_t most_pools = 5;

    /// Only the first pool counts for a slot that has no row in it. There is at least one slot.
    void sort(std::span<const Pool* const> pools, std::uint32_t slot_count);

    /// The first slot of each class, in rising order.
    const std::vector<std::uint32_t>& examples() const { return examples_; }

    /// Each slot's place in `examples()`. Empty if all are of one class.
    const std::vector<std::uint32_t>& indices() const { return indices_; }

private:
    using Pools = std::span<const Pool* const>;
    using Rows = std::array<std::uint32_t, most_pools>;

    struct Seen {
        Rows rows{};
        std::uint32_t number = 0;  ///< The class, counted from 1. 0 in a free place.
    };

    void classify(Pools pools, std::uint32_t first, std::uint32_t count);
    std::uint32_t class_of(Pools pools, std::uint32_t slot);
    std::uint32_t add_class(std::uint32_t slot);

    std::vector<std::uint32_t> examples_;
    std::vector<std::uint32_t> indices_;
    std::vector<Seen> seen_;        // By a hash of the rows. Its size is a power of two.
    std::uint32_t remembered_ = 0;  // The classes that were offered to `seen_`.
};

}  // namespace veer::detail
