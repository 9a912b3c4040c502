#include "world/entities/slot_classes.hpp"

#include <algorithm>
#include <bit>

#include "math/hash.hpp"

namespace veer::detail {
namespace {

constexpr std::uint32_t slots_a_block = 32;
/// Beyond half as many classes, further ones are not remembered, and their slots get a class each.
constexpr std::uint32_t most_places = 8192;

bool share_rows(std::span<const Pool* const> pools, std::uint32_t first, std::uint32_t count) {
    return std::ranges::all_of(pools, [&](const Pool* pool) { return pool->is_one_run(first, count); });
}

/// Quicker than ==, which calls memcmp.
bool is_same(std::span<const std::uint32_t, SlotClasses::most_pools> a,
             std::span<const std::uint32_t, SlotClasses::most_pools> b) {
    return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) | (a[4] ^ b[4])) == 0;
}

}  // namespace

void SlotClasses::sort(Pools pools, std::uint32_t slot_count) {
    examples_.clear();
    indices_.clear();
    if (share_rows(pools, 0, slot_count)) return examples_.push_back(0);

    seen_.assign(std::bit_ceil(std::min(slot_count / 4 + 16, most_places)), {});
    remembered_ = 0;
    indices_.resize(slot_count);
    for (std::uint32_t first = 0; first < slot_count; first += slots_a_block) {
        classify(pools, first, std::min(slots_a_block, slot_count - first));
    }
}

void SlotClasses::classify(Pools pools, std::uint32_t first, std::uint32_t count) {
    if (share_rows(pools, first, count)) {
        std::fill_n(&indices_[first], count, class_of(pools, first));
        return;
    }
    for (std::uint32_t slot = first; slot < first + count; ++slot) {
        indices_[slot] = class_of(pools, slot);
    }
}

std::uint32_t SlotClasses::class_of(Pools pools, std::uint32_t slot) {
    if (pools[0]->is_private(slot)) return add_class(slot);

    Rows rows{};
    std::uint64_t hash = 0;
    if (pools[0]->row(slot) != 0) {
        for (std::size_t i = 0; i < pools.size(); ++i) {
            rows[i] = pools[i]->row(slot);
            hash = hash * golden_step + rows[i];
        }
    }

    const std::size_t last_place = seen_.size() - 1;
    auto place = static_cast<std::size_t>(mix64(hash) & last_place);
    for (; seen_[place].number != 0; place = (place + 1) & last_place) {
        if (is_same(seen_[place].rows, rows)) return seen_[place].number - 1;
    }
    const std::uint32_t added = add_class(slot);
    if (std::size_t{2} * ++remembered_ <= seen_.size()) seen_[place] = {rows, added + 1};
    return added;
}

std::uint32_t SlotClasses::add_class(std::uint32_t slot) {
    examples_.push_back(slot);
    return static_cast<std::uint32_t>(examples_.size() - 1);
}

}  // namespace veer::detail
