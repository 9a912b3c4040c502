#pragma once

// Working memory that begins inside its owner, so that an ordinary query of a const map allocates nothing.

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>

#include "features/routes/planner/predicates.hpp"
#include "math/hash.hpp"

namespace veer::detail::planner {

/// A list of plain items, which moves to the heap when it has more than N.
template <class Item, std::size_t N>
class Buffer {
    static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= 8);

public:
    Buffer() {}  // NOLINT(modernize-use-equals-default): that would fill it with zeros
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    bool empty() const { return end_ == begin_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
    Item* begin() { return begin_; }
    Item* end() { return end_; }
    const Item* begin() const { return begin_; }
    const Item* end() const { return end_; }
    Item& operator[](std::size_t index) { return begin_[index]; }
    const Item& operator[](std::size_t index) const { return begin_[index]; }

    /// Forgets all but the first `count`.
    void keep(std::size_t count) { end_ = begin_ + count; }
    void clear() { keep(0); }
    Item pop() { return *--end_; }
    void push(Item item) {
        if (end_ == limit_) grow();
        std::construct_at(end_++, item);
    }

private:
    [[gnu::noinline]] void grow() {
        const std::size_t count = size();
        auto larger = std::make_unique<Item[]>(2 * count);
        std::memcpy(larger.get(), begin_, count * sizeof(Item));
        heap_ = std::move(larger);
        begin_ = heap_.get();
        end_ = begin_ + count;
        limit_ = end_ + count;
    }

    alignas(8) std::byte first_[N * sizeof(Item)];
    std::unique_ptr<Item[]> heap_;
    Item* begin_ = reinterpret_cast<Item*>(first_);
    Item* end_ = begin_;
    Item* limit_ = begin_ + N;
};

/// Distinct rows of Width indices, in the order in which they came. N is a power of two.
template <std::size_t Width, std::size_t N>
class IndexSet {
public:
    using Key = std::array<Index, Width>;

    std::size_t size() const { return keys_.size(); }
    const Key& operator[](std::size_t place) const { return keys_[place]; }

    void clear() {
        keys_.clear();
        table_.clear();
    }

    /// Whether the key is new.
    bool insert(Key key) {
        if (2 * keys_.size() >= table_.size()) spread();
        Index& slot = slot_of(key);
        if (slot != none) return false;
        keys_.push(key);
        slot = static_cast<Index>(keys_.size() - 1);
        return true;
    }

private:
    Index& slot_of(Key key) {
        std::uint64_t hash = 0;
        for (const Index index : key) {
            hash = (hash + index) * golden_step;
        }
        for (auto place = static_cast<std::size_t>(hash >> 32U);; ++place) {
            Index& slot = table_[place & (table_.size() - 1)];
            if (slot == none || keys_[slot] == key) return slot;
        }
    }

    void spread() {
        const std::size_t slots = table_.empty() ? 2 * N : 4 * table_.size();
        for (table_.clear(); table_.size() < slots;) {
            table_.push(none);
        }
        for (Index place = 0; place < keys_.size(); ++place) {
            slot_of(keys_[place]) = place;
        }
    }

    Buffer<Key, N> keys_;
    Buffer<Index, 2 * N> table_;  ///< Places in `keys_`, by open addressing.
};

}  // namespace veer::detail::planner
