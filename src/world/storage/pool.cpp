#include "world/storage/pool.hpp"

#include <algorithm>
#include <cstring>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "world/fields/field.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t recent_rows = 64;

std::size_t recent_place(std::span<const std::byte> packed) {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < packed.size(); at += Pool::word) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, packed.data() + at, Pool::word);
        hash = mix64(hash ^ bits);
    }
    return static_cast<std::size_t>(hash % recent_rows);
}

}  // namespace

Pool::Header& Pool::header(std::uint32_t at) {
    return as<Header>(bytes_.data() + std::size_t{at - header_words} * word);
}

std::span<const std::byte> Pool::content(std::uint32_t at) const {
    const std::byte* start = bytes_.data() + std::size_t{at} * word;
    return {start, as<Header>(start - sizeof(Header)).words * word};
}

std::span<const std::byte> Pool::packed(std::uint32_t slot) const {
    return content(rows_[slot]);
}

void Pool::put(std::uint32_t slot, std::span<const std::byte> packed, bool may_share) {
    // Memory comes first, so that a failure leaves the old row.
    make_room_for(slot);
    if (may_share) recent_.resize(recent_rows);
    make_room(bytes_, bytes_.size() + sizeof(Header) + packed.size());
    erase(slot);

    // Compacting visits every slot, so it waits until the garbage has paid for that.
    const std::size_t garbage = ledger_.garbage_words;
    if (garbage * 2 > bytes_.size() / word && garbage * 2 > rows_.size()) compact();

    const std::uint32_t at = may_share ? find_or_append(packed) : append(packed);
    ++header(at).users;
    ++ledger_.members;
    set_row(slot, at);
}

void Pool::share(std::uint32_t slot, std::uint32_t other) {
    make_room_for(slot);
    set_row(slot, rows_[other]);
    ++header(rows_[slot]).users;
    ++ledger_.members;
}

void Pool::erase(std::uint32_t slot) {
    if (row(slot) == 0) return;
    Header& old = header(rows_[slot]);
    if (--old.users == 0) ledger_.garbage_words += header_words + old.words;
    --ledger_.members;
    set_row(slot, 0);
}

void Pool::make_room_for(std::uint32_t slot) {
    if (slot < rows_.size()) return;
    breaks_.resize((slot + 1) / 32 + 1);
    rows_.resize(slot + 1);
}

void Pool::set_row(std::uint32_t slot, std::uint32_t at) {
    rows_[slot] = at;
    for (const std::uint32_t each : {slot, slot + 1}) {
        const std::uint32_t bit = 1U << each % 32;
        breaks_[each / 32] &= ~bit;
        if (each > 0 && row(each) != row(each - 1)) breaks_[each / 32] |= bit;
    }
}

std::uint32_t Pool::find_or_append(std::span<const std::byte> packed) {
    std::uint32_t& twin = recent_[recent_place(packed)];
    const bool is_twin = twin != 0 && header(twin).users != 0 && content(twin).size() == packed.size() &&
                         std::memcmp(content(twin).data(), packed.data(), packed.size()) == 0;
    if (!is_twin) twin = append(packed);
    return twin;
}

std::uint32_t Pool::append(std::span<const std::byte> packed) {
    const auto at = static_cast<std::uint32_t>(bytes_.size() / word) + header_words;
    bytes_.resize(std::size_t{at} * word);
    bytes_.insert(bytes_.end(), packed.begin(), packed.end());
    header(at) = {.words = static_cast<std::uint32_t>(packed.size() / word)};
    return at;
}

void Pool::compact() {
    const std::size_t end = bytes_.size() / word;
    std::uint32_t kept_words = 0;
    for (std::uint32_t at = header_words; at < end; at += header_words + header(at).words) {
        if (header(at).users == 0) continue;
        header(at).new_row = kept_words + header_words;
        kept_words += header_words + header(at).words;
    }

    const auto follow = [this](std::uint32_t& at) {
        if (at != 0) at = header(at).users == 0 ? 0 : header(at).new_row;
    };
    std::for_each(rows_.begin(), rows_.end(), follow);
    std::for_each(recent_.begin(), recent_.end(), follow);

    for (std::uint32_t at = header_words; at < end;) {
        const Header moved = header(at);
        if (moved.users != 0) {
            std::memmove(&header(moved.new_row), &header(at), (header_words + moved.words) * word);
        }
        at += header_words + moved.words;
    }
    bytes_.resize(std::size_t{kept_words} * word);
    ledger_.garbage_words = 0;
}

}  // namespace veer::detail
