#include "reflect/flat_index.hpp"

#include <bit>

namespace veer::detail {
namespace {

constexpr std::size_t fewest_cells = 16;

}  // namespace

void FlatIndex::make_room(std::size_t count, Keys keys) {
    if (count * 2 <= cells_.size()) return;

    // In place, so that growing again after a rollback allocates nothing. Each move brings a position
    // nearer to its home; once none moves, no search meets a gap.
    cells_.resize(std::max(fewest_cells, cells_.size() * 2), no_slot);
    for (bool moved = true; moved;) {
        moved = false;
        for (std::uint32_t& cell : cells_.edit_all()) {
            const std::uint32_t held = cell;
            if (held == no_slot) continue;
            cell = no_slot;
            insert(held, keys);
            moved = moved || cell != held;
        }
    }
}

void FlatIndex::insert(std::uint32_t position, Keys keys) {
    std::size_t cell = home_of(keys[position]);
    while (cells_[cell] != no_slot) {
        cell = after(cell);
    }
    cells_.edit(cell) = position;
}

void FlatIndex::erase(std::uint32_t position, Keys keys) {
    std::size_t cell = home_of(keys[position]);
    while (cells_[cell] != position) {
        cell = after(cell);
    }
    cells_.edit(cell) = no_slot;

    // A search stops at a gap, so whatever follows this one is placed again.
    for (cell = after(cell); cells_[cell] != no_slot; cell = after(cell)) {
        const std::uint32_t displaced = cells_[cell];
        cells_.edit(cell) = no_slot;
        insert(displaced, keys);
    }
}

void FlatIndex::rebuild(Keys keys) {
    cells_.resize(keys.empty() ? 0 : std::max(fewest_cells, std::bit_ceil(keys.size() * 2)));
    clear();
    for (std::uint32_t position = 0; position < keys.size(); ++position) {
        insert(position, keys);
    }
}

}  // namespace veer::detail
