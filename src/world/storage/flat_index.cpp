#include "world/storage/flat_index.hpp"

namespace veer::detail {

void FlatIndex::insert(std::uint32_t position, Keys keys, std::size_t count) {
    if (count * 2 > cells_.size()) {
        const std::vector<std::uint32_t> old_cells = cells_;
        cells_.assign(std::max<std::size_t>(16, old_cells.size() * 2), no_slot);
        for (const std::uint32_t old_position : old_cells) {
            if (old_position != no_slot) place(old_position, keys);
        }
    }
    place(position, keys);
}

void FlatIndex::place(std::uint32_t position, Keys keys) {
    std::size_t cell = home_of(keys[position]);
    while (cells_[cell] != no_slot) {
        cell = after(cell);
    }
    cells_[cell] = position;
}

void FlatIndex::erase(std::uint32_t position, Keys keys) {
    std::size_t cell = home_of(keys[position]);
    while (cells_[cell] != position) {
        cell = after(cell);
    }
    cells_[cell] = no_slot;

    // A search stops at a gap, so whatever follows this one is placed again.
    for (cell = after(cell); cells_[cell] != no_slot; cell = after(cell)) {
        const std::uint32_t displaced = cells_[cell];
        cells_[cell] = no_slot;
        place(displaced, keys);
    }
}

}  // namespace veer::detail
