#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "math/journal.hpp"

namespace veer::detail {

inline constexpr std::uint32_t no_slot = 0xFFFFFFFF;

/// Finds a position in a column of well-mixed 64-bit keys: open addressing in one flat array, so that
/// a snapshot can copy it. Each call takes that column.
class FlatIndex {
public:
    using Keys = std::span<const std::uint64_t>;

    /// The position of `key`, or no_slot.
    std::uint32_t find(std::uint64_t key, Keys keys) const {
        if (cells_.empty()) return no_slot;
        std::size_t cell = home_of(key);
        while (cells_[cell] != no_slot && keys[cells_[cell]] != key) {
            cell = after(cell);
        }
        return cells_[cell];
    }

    /// Grows, if it must, to hold `count` keys: one more than it does.
    void make_room(std::size_t count, Keys keys);

    /// Indexes keys[position], which must be new. There must be room.
    void insert(std::uint32_t position, Keys keys);

    void erase(std::uint32_t position, Keys keys);

    /// Forgets every key, and keeps the room.
    void clear() { std::ranges::fill(cells_.edit_all(), no_slot); }

    /// Indexes all of `keys` anew, in as few cells as they need. With no more keys than before, it does not
    /// allocate.
    void rebuild(Keys keys);

    void prepare() { cells_.prepare(); }

    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.cells_);
    }

private:
    std::size_t home_of(std::uint64_t key) const {
        return static_cast<std::size_t>(key) & (cells_.size() - 1);
    }
    std::size_t after(std::size_t cell) const { return (cell + 1) & (cells_.size() - 1); }

    JournaledArray<std::uint32_t> cells_;  // A power of two of them, at most half in use.
};

}  // namespace veer::detail
