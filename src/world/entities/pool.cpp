#include "world/entities/pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "reflect/field.hpp"

namespace veer::detail {
namespace {

// The places in the table of twins. A row may be in any of one set of them.
constexpr std::size_t fewest_twins = 32;
constexpr std::size_t most_twins = 8192;
constexpr std::size_t twins_a_set = 4;

std::uint32_t hash_of(std::span<const std::byte> packed) {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < packed.size(); at += Pool::word) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, packed.data() + at, Pool::word);
        hash = mix64(hash ^ bits);
    }
    return static_cast<std::uint32_t>(hash);
}

}  // namespace

void Pool::prepare() {
    if (!ledger_.is_untouched()) return;
    twins_.prepare();
    rows_.prepare();
    breaks_.prepare();
    members_.prepare();
    bytes_.prepare();
    ledger_.edit();
}

Pool::Header& Pool::edit_header(std::uint32_t at) {
    return as<Header>(bytes_.edit(std::size_t{at - header_words} * word, sizeof(Header)).data());
}

std::span<const std::byte> Pool::content(std::uint32_t at) const {
    return {bytes_.data() + std::size_t{at} * word, header(at).words * word};
}

bool Pool::is_private(std::uint32_t slot) const {
    return row(slot) != 0 && (is_column_ || header(rows_[slot]).users == 1);
}

std::uint32_t Pool::run_end(std::uint32_t slot, std::uint32_t limit) const {
    std::uint32_t later = ~1U << slot % 32;
    for (std::uint32_t at = slot / 32; at * 32 < limit && at < breaks_.size(); ++at, later = ~0U) {
        if (const std::uint32_t found = breaks_[at] & later; found != 0)
            return std::min(at * 32 + static_cast<std::uint32_t>(std::countr_zero(found)), limit);
    }
    return limit;
}

std::uint32_t Pool::next_after_gap(std::uint32_t slot) const {
    if (empty()) return no_slot;
    std::uint64_t later = ~std::uint64_t{0} << slot % 64;
    for (std::uint32_t at = slot / 64; at < members_.size(); ++at, later = ~std::uint64_t{0}) {
        if (const std::uint64_t found = members_[at] & later; found != 0)
            return at * 64 + static_cast<std::uint32_t>(std::countr_zero(found));
    }
    return no_slot;
}

void Pool::lay_out(std::uint32_t count, std::uint32_t capacity) {
    make_room(bytes_, (std::size_t{capacity} + 1) * unit_);
    make_room(rows_, capacity);
    if (count > 0) make_room_for(count - 1);
}

std::span<const std::byte> Pool::packed(std::uint32_t slot) const {
    return is_column_ ? std::span(bytes_).subspan(rows_[slot] * unit_, unit_) : content(rows_[slot]);
}

void Pool::for_each_row(FunctionRef<void(const void* row)> visit) const {
    if (is_column_) {
        for (const std::uint32_t slot : slots()) {
            visit(find(slot));
        }
        return;
    }
    const std::size_t end = bytes_.size() / word;
    for (std::uint32_t at = header_words; at < end; at += header_words + header(at).words) {
        if (header(at).users != 0) visit(content(at).data());
    }
}

void Pool::put(std::uint32_t slot, std::span<const std::byte> packed, bool may_share) {
    // Memory comes first, so that a failure leaves the old row.
    prepare();
    make_room_for(slot);
    if (is_column_) {
        std::memcpy(column_to_write(slot, 1) + slot * unit_, packed.data(), unit_);
        if (row(slot) == 0) ++ledger_.edit().members;
        return set_row(slot, slot + 1);
    }
    if (may_share) make_room_for_twins();
    make_room(bytes_, bytes_.size() + sizeof(Header) + packed.size());
    erase(slot);

    // Compacting visits every slot, so it waits until the garbage has paid for that.
    const std::size_t garbage = ledger_->garbage_words;
    if (garbage * 2 > bytes_.size() / word && garbage * 2 > rows_.size()) compact();

    const std::uint32_t at = may_share ? find_or_append(packed) : append(packed);
    ++edit_header(at).users;
    ++ledger_.edit().members;
    set_row(slot, at);
}

void Pool::share(std::uint32_t slot, std::uint32_t other) {
    prepare();
    make_room_for(slot);
    set_row(slot, rows_[other]);
    ++edit_header(rows_[slot]).users;
    ++ledger_.edit().members;
}

void Pool::erase(std::uint32_t slot) {
    if (row(slot) == 0) return;
    prepare();
    release(rows_[slot]);
    --ledger_.edit().members;
    set_row(slot, 0);
}

std::uint32_t Pool::count_among(std::span<const std::uint64_t> slots) const {
    int count = 0;
    for (std::size_t index = 0; index < std::min(slots.size(), members_.size()); ++index) {
        count += std::popcount(slots[index] & members_[index]);
    }
    return static_cast<std::uint32_t>(count);
}

void Pool::erase(std::span<const std::uint64_t> slots) {
    const std::uint32_t count = empty() ? 0 : count_among(slots);
    if (count == 0) return;
    prepare();
    if (count == size()) {
        std::ranges::fill(rows_.edit_all(), 0);
        std::ranges::fill(breaks_.edit_all(), 0);
        std::ranges::fill(members_.edit_all(), 0);
        std::ranges::fill(twins_.edit_all(), Twin{});
        if (!is_column_) bytes_.resize(0);
        ledger_.edit() = {};
        return;
    }
    ledger_.edit().members -= count;
    for (std::size_t index = 0; index < std::min(slots.size(), members_.size()); ++index) {
        const std::uint64_t leaving = slots[index] & members_[index];
        if (leaving == 0) continue;
        members_.edit(index) &= ~leaving;
        for (const std::uint32_t slot : SetBits(leaving, index)) {
            release(std::exchange(rows_.edit(slot), 0));
        }
        // Two that stay keep the break between them, and one that stays has a break beside each gap.
        const auto first = static_cast<std::uint32_t>(index * 64);
        const std::uint64_t staying = members_[index];
        const std::uint64_t after_one =
            staying << 1U | (index == 0 ? staying & 1U : members_[index - 1] >> 63U);
        for (std::uint32_t half = 0; half < 2 && first / 32 + half < breaks_.size(); ++half) {
            std::uint32_t& breaks = breaks_.edit(first / 32 + half);
            breaks = (breaks & static_cast<std::uint32_t>((staying & after_one) >> 32 * half)) |
                     static_cast<std::uint32_t>((staying ^ after_one) >> 32 * half);
        }
        if (leaving >> 63U != 0) set_row(first + 63, 0);  // For the break after it.
    }
}

void Pool::release(std::uint32_t at) {
    if (is_column_ || --edit_header(at).users != 0) return;
    ledger_.edit().garbage_words += header_words + header(at).words;
    --ledger_.edit().used_rows;
}

void Pool::make_room_for(std::uint32_t slot) {
    if (slot < rows_.size()) return;
    breaks_.resize((slot + 1) / 32 + 1);
    members_.resize(slot / 64 + 1);
    if (is_column_) bytes_.resize((std::size_t{slot} + 2) * unit_);
    rows_.resize(slot + 1);
}

void Pool::set_row(std::uint32_t slot, std::uint32_t at) {
    rows_.edit(slot) = at;
    std::uint64_t& members = members_.edit(slot / 64);
    members = at != 0 ? members | bit_of(slot) : members & ~bit_of(slot);
    for (const std::uint32_t each : {slot, slot + 1}) {
        const std::uint32_t bit = 1U << each % 32;
        std::uint32_t& breaks = breaks_.edit(each / 32);
        breaks = each > 0 && row(each) != row(each - 1) ? breaks | bit : breaks & ~bit;
    }
}

/// Growing puts most entries in the wrong place, which only stores their values once more.
void Pool::make_room_for_twins() {
    const std::size_t wanted =
        std::clamp(std::bit_ceil(std::size_t{2} * ledger_->used_rows), fewest_twins, most_twins);
    if (wanted > twins_.size()) twins_.resize(wanted);
}

std::uint32_t Pool::find_or_append(std::span<const std::byte> packed) {
    const std::uint32_t hash = hash_of(packed);
    const std::size_t first = hash * twins_a_set & (twins_.size() - 1);
    for (const Twin& twin : std::span(&twins_[first], twins_a_set)) {
        if (twin.hash == hash && holds(twin.row, packed)) return twin.row;
    }
    const std::span<Twin> set = twins_.edit(first, twins_a_set);
    std::shift_right(set.begin(), set.end(), 1);
    set.front() = {append(packed), hash};
    return set.front().row;
}

bool Pool::holds(std::uint32_t at, std::span<const std::byte> packed) const {
    return at != 0 && header(at).users != 0 && content(at).size() == packed.size() &&
           std::memcmp(content(at).data(), packed.data(), packed.size()) == 0;
}

std::uint32_t Pool::append(std::span<const std::byte> packed) {
    const auto at = static_cast<std::uint32_t>(bytes_.size() / word) + header_words;
    bytes_.resize(std::size_t{at} * word + packed.size());
    std::ranges::copy(packed, bytes_.edit(std::size_t{at} * word, packed.size()).begin());
    ++ledger_.edit().used_rows;
    edit_header(at) = {.words = static_cast<std::uint32_t>(packed.size() / word)};
    return at;
}

void Pool::compact() {
    const std::size_t end = bytes_.size() / word;
    std::uint32_t kept_words = 0;
    for (std::uint32_t at = header_words; at < end; at += header_words + header(at).words) {
        if (header(at).users == 0) continue;
        edit_header(at).new_row = kept_words + header_words;
        kept_words += header_words + header(at).words;
    }

    const auto follow = [this](std::uint32_t& at) {
        if (at != 0) at = header(at).users == 0 ? 0 : header(at).new_row;
    };
    std::ranges::for_each(rows_.edit_all(), follow);
    for (Twin& twin : twins_.edit_all()) {
        follow(twin.row);
    }

    std::byte* const bytes = bytes_.edit_all().data();
    for (std::uint32_t at = header_words; at < end;) {
        const Header moved = header(at);
        if (moved.users != 0) {
            std::memmove(bytes + std::size_t{moved.new_row - header_words} * word, &header(at),
                         (header_words + moved.words) * word);
        }
        at += header_words + moved.words;
    }
    bytes_.resize(std::size_t{kept_words} * word);
    ledger_.edit().garbage_words = 0;
}

}  // namespace veer::detail
