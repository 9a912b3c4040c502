#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "spatial/aabb.hpp"

namespace veer::detail {

/// One bit a grid cell, set where some box lies. It tells in constant time that a small query meets
/// nothing, which spares most queries the walk down a tree. It never changes a result.
class Occupancy {
public:
    /// Empties the grid and fits it to `box_count` boxes that lie within `extent`.
    void reset(const Aabb& extent, std::size_t box_count) noexcept;

    void mark(const Aabb& box) noexcept;

    /// False only if `query` overlaps no marked box.
    bool may_overlap(const Aabb& query) const noexcept;

private:
    /// Inclusive cell numbers along x, y and z.
    struct Cells {
        int first[3];
        int last[3];

        int rows() const noexcept { return (last[1] - first[1] + 1) * (last[2] - first[2] + 1); }
    };

    Cells cells_of(const Aabb& box) const noexcept;

    /// Calls `visit(word index, mask)` for the bits of `cells` until it returns true.
    template <class Visit>
    bool any_word(const Cells& cells, const Visit& visit) const noexcept;

    Aabb extent_;
    float cells_per_unit_ = 0;
    int counts_[3] = {1, 1, 1};
    int words_per_row_ = 1;
    std::int64_t marking_budget_ = -1;  // In words. Once it is spent, every query is answered "may".
    std::vector<std::uint64_t> words_;
};

}  // namespace veer::detail
