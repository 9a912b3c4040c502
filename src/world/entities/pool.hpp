#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "math/journal.hpp"
#include "math/set_bits.hpp"
#include "reflect/flat_index.hpp"
#include "veer/function_ref.hpp"

namespace veer::detail {

/// One component's values for all entities, as packed rows in one flat array. Equal rows can be shared,
/// so a school of 100,000 fish stores its parameters once and pays four bytes a fish for them.
/// Sharing is never visible in a result. Any put() may move every row.
///
/// In a pool that is a column each slot has a place of its own instead, which moves only when the array
/// grows.
class Pool {
public:
    Pool() = default;

    /// A column, with so many bytes from one slot to the next.
    explicit Pool(std::size_t stride) : unit_(stride), is_column_(true) {}

    /// The slots that have a row, in order. Rows may come and go on the way.
    class Slots;

    /// 0 if the slot has no row. Slots with the same number have the same value.
    std::uint32_t row(std::uint32_t slot) const { return slot < rows_.size() ? rows_[slot] : 0; }

    /// Whether the `count` slots from `first` on, at least one, all have the same row or all have none.
    bool is_one_run(std::uint32_t first, std::uint32_t count) const {
        const std::uint32_t last = first + count - 1;
        std::uint32_t among = ~1U << first % 32;
        for (std::size_t at = first / 32; at <= last / 32 && at < breaks_.size(); ++at) {
            if (at == last / 32) among &= ~0U >> (31 - last % 32);
            if ((breaks_[at] & among) != 0) return false;
            among = ~0U;
        }
        return true;
    }

    /// The first slot after `slot` whose row is another, or else `limit`.
    std::uint32_t run_end(std::uint32_t slot, std::uint32_t limit) const;

    /// Bit i tells whether the slot `64 * index + i` has a row.
    std::uint64_t members(std::size_t index) const { return index < members_.size() ? members_[index] : 0; }

    /// The first slot from `slot` on that has a row, or no_slot.
    std::uint32_t next(std::uint32_t slot) const { return row(slot) != 0 ? slot : next_after_gap(slot); }

    /// Whether the slot has a row that no other slot has.
    bool is_private(std::uint32_t slot) const;

    const void* find(std::uint32_t slot) const {
        const std::uint32_t at = row(slot);
        return at == 0 ? nullptr : bytes_.data() + at * unit_;
    }

    /// The same, for writing a row that no other slot has.
    [[gnu::always_inline]] void* find_to_write(std::uint32_t slot) {
        const std::uint32_t at = row(slot);
        if (at == 0) return nullptr;
        return bytes_.edit(at * unit_, is_column_ ? unit_ : header(at).words * word).data();
    }

    /// Takes the memory that the journal needs. For the rest of the step erase() and the writing of rows
    /// cannot fail, and tasks may write different rows.
    void prepare();

    /// A column's value for slot 0, which the others follow. Null if it has no places yet.
    const std::byte* column() const { return bytes_.empty() ? nullptr : bytes_.data() + unit_; }

    /// The same, for writing the values of the `count` slots from `first` on, and no others.
    std::byte* column_to_write(std::uint32_t first, std::uint32_t count) {
        return bytes_.empty() ? nullptr
                              : bytes_.edit((first + 1) * unit_, count * unit_).data() - first * unit_;
    }
    std::uint32_t column_length() const { return static_cast<std::uint32_t>(rows_.size()); }

    /// row() of each slot.
    std::span<const std::uint32_t> rows() const { return rows_; }

    /// Gives a column places for `count` slots, and keeps them and rows() from moving until there are
    /// `capacity`.
    void lay_out(std::uint32_t count, std::uint32_t capacity);

    /// The slot's packed row, which must exist.
    std::span<const std::byte> packed(std::uint32_t slot) const;

    /// `packed` comes from pack() or from a pool of this kind, and lies outside this one.
    void put(std::uint32_t slot, std::span<const std::byte> packed, bool may_share);

    /// Gives `slot`, which has no row, the row of `other`.
    void share(std::uint32_t slot, std::uint32_t other);

    void erase(std::uint32_t slot);

    // These take a set of slots, a bit each.
    std::uint32_t count_among(std::span<const std::uint64_t> slots) const;
    void erase(std::span<const std::uint64_t> slots);

    std::uint32_t size() const { return ledger_->members; }
    bool empty() const { return ledger_->members == 0; }
    Slots slots() const;

    /// The bytes of the rows in use, a shared one counted once.
    std::size_t bytes_in_use() const {
        return is_column_ ? size() * unit_ : bytes_.size() - std::size_t{ledger_->garbage_words} * word;
    }

    /// Visits each row in use once, in an order that depends on the pool's history.
    void for_each_row(FunctionRef<void(const void* row)> visit) const;

    /// Calls `visitor` with every part.
    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.ledger_);
        visitor(self.twins_);
        visitor(self.rows_);
        visitor(self.breaks_);
        visitor(self.members_);
        visitor(self.bytes_);
    }

    static constexpr std::size_t word = 8;

private:
    /// Stands before each row.
    struct Header {
        std::uint32_t words = 0;
        std::uint32_t users = 0;
        std::uint32_t new_row = 0;  // While compacting.
        std::uint32_t unused = 0;
    };

    struct Ledger {
        std::uint32_t members = 0;
        std::uint32_t used_rows = 0;
        std::uint32_t garbage_words = 0;
    };

    struct Twin {
        std::uint32_t row = 0;
        std::uint32_t hash = 0;  // Of its content.
    };

    static constexpr std::uint32_t header_words = sizeof(Header) / word;

    const Header& header(std::uint32_t at) const {
        return *reinterpret_cast<const Header*>(bytes_.data() + std::size_t{at - header_words} * word);
    }
    Header& edit_header(std::uint32_t at);
    bool holds(std::uint32_t at, std::span<const std::byte> packed) const;
    std::span<const std::byte> content(std::uint32_t at) const;
    std::uint32_t find_or_append(std::span<const std::byte> packed);
    std::uint32_t append(std::span<const std::byte> packed);
    std::uint32_t next_after_gap(std::uint32_t slot) const;
    void compact();
    void release(std::uint32_t at);
    void make_room_for(std::uint32_t slot);
    void make_room_for_twins();
    void set_row(std::uint32_t slot, std::uint32_t at);

    std::size_t unit_ = word;  // The bytes that a row's number counts.
    bool is_column_ = false;
    Journaled<Ledger> ledger_;
    JournaledArray<Twin> twins_;            // Recent rows, by their hash: where put() looks for an equal one.
    JournaledArray<std::uint32_t> rows_;    // For each slot, where its row begins, in units.
    JournaledArray<std::uint32_t> breaks_;  // A bit a slot: its row is not that of the slot before.
    JournaledArray<std::uint64_t> members_;  // A bit a slot: it has a row.
    JournaledArray<std::byte> bytes_;
};

class Pool::Slots {
public:
    struct End {};

    explicit Slots(const Pool& pool) : pool_(&pool), slot_(pool.next(0)) {}

    Slots begin() const { return *this; }
    End end() const { return {}; }
    std::uint32_t operator*() const { return slot_; }
    bool operator==(End /*end*/) const { return slot_ == no_slot; }
    void operator++() { slot_ = pool_->next(slot_ + 1); }

private:
    const Pool* pool_;
    std::uint32_t slot_;
};

inline Pool::Slots Pool::slots() const {
    return Slots(*this);
}

}  // namespace veer::detail
