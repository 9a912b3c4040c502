#pragma once

// Most missiles are near nothing, and a neighbor has already found that out.

#include <array>
#include <bit>
#include <cstdint>

#include "math/vector.hpp"

namespace veer::detail {

/// Remembers which cells of a plane have nothing near them. It only says where to look closer, so what it
/// remembers changes no result. Cells that are `Side` apart share a place.
template <std::uint32_t Side>
class Clearance {
public:
    /// `margin` is the longest reach that it will answer for. It forgets all if that or the things differ.
    void prepare(float margin, bool have_things_changed) noexcept {
        if (is_used_ && (have_things_changed || margin != margin_)) {
            cells_.fill(0);
            is_used_ = false;
        }
        margin_ = margin;
        per_cell_ = 1 / (margin * margins_a_cell);
    }

    /// True only if nothing is within `reach` of `point` along each axis. `is_clear(center, half_size)` tells
    /// the same of a square.
    template <class IsClear>
    bool is_clear_at(Vec2 point, float reach, const IsClear& is_clear) noexcept {
        if (reach > margin_) return false;
        const Cell cell = cell_of(point);
        std::uint64_t& known = cells_[cell.place];
        if ((known | 1U) != cell.key) known = look_at(cell.rounded, is_clear) ? cell.key : cell.key - 1;
        return known == cell.key;
    }

    /// The same for tasks. False also if it has not looked there.
    bool is_known_clear_at(Vec2 point, float reach) const noexcept {
        const Cell cell = cell_of(point);
        return reach <= margin_ && cells_[cell.place] == cell.key;
    }

private:
    static constexpr float margins_a_cell = 6;
    static constexpr float rounder = 0x1.8p23F;

    struct Cell {
        Vec2 rounded;
        std::uint32_t place = 0;
        std::uint64_t key = 0;  ///< Odd, since its place tells the lowest bit.
    };

    Cell cell_of(Vec2 point) const noexcept {
        // Adding this leaves the nearest whole number in a float's lowest bits.
        const Vec2 rounded{point.x * per_cell_ + rounder, point.y * per_cell_ + rounder};
        const auto column = std::bit_cast<std::uint32_t>(rounded.x);
        const auto row = std::bit_cast<std::uint32_t>(rounded.y);
        return {rounded, row % Side * Side + column % Side, std::uint64_t{row} << 32U | column | 1U};
    }

    template <class IsClear>
    [[gnu::noinline]] bool look_at(Vec2 cell, const IsClear& is_clear) noexcept {
        is_used_ = true;
        const Vec2 whole{cell.x - rounder, cell.y - rounder};
        const float size = margin_ * margins_a_cell;
        return max(abs(whole.x), abs(whole.y)) < 0x1p16F && is_clear(whole * size, size * 0.55F + margin_);
    }

    std::array<std::uint64_t, std::size_t{Side} * Side> cells_{};  // A cell's key, less 1 unless it is clear.
    bool is_used_ = false;
    float margin_ = 1;
    float per_cell_ = 1;
};

}  // namespace veer::detail
