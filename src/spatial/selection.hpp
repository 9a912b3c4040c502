#pragma once

// Splitting items at a rank. On unsorted keys the standard algorithms lose most of their time to mispredicted
// branches.

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

namespace veer::detail {

/// Moves the items for which `is_lower` holds to the front, with no branch that depends on them (Edelkamp and
/// Weiss, "BlockQuicksort"). Returns their end. Its list must stay out of a recursive caller's frame.
template <class Item, class IsLower>
[[gnu::noinline]] Item* partition_in_blocks(Item* first, Item* last, const IsLower& is_lower) {
    constexpr std::ptrdiff_t block = 128;
    Item* cut = first;
    while (first != last) {
        Item* lower[block];
        std::size_t count = 0;
        for (Item* const end = first + std::min(last - first, block); first != end; ++first) {
            lower[count] = first;
            count += is_lower(*first) ? 1 : 0;
        }
        for (Item* item : std::span(lower, count)) {
            std::swap(*item, *cut++);
        }
    }
    return cut;
}

/// Moves the items that are first by `before` in front of `nth`. A lower `key_of` must mean an earlier item.
/// Hoare's selection ("Algorithm 65: Find") narrows the range by the keys, and std::nth_element does the
/// rest.
template <class Item, class KeyOf, class Before>
void select_nth(Item* first, Item* nth, Item* last, const KeyOf& key_of, const Before& before) {
    // Ties and unlucky pivots make no headway.
    for (int setbacks = 0; setbacks < 6 && last - first > 2;) {
        const std::ptrdiff_t size = last - first;
        const auto a = key_of(first[size / 4]);
        const auto b = key_of(first[size / 2]);
        const auto c = key_of(last[-1 - size / 4]);
        const auto pivot = std::max(std::min(a, b), std::min(std::max(a, b), c));
        Item* const cut =
            partition_in_blocks(first, last, [&](const Item& item) { return key_of(item) < pivot; });
        if (cut == nth) return;
        if (cut == first) break;
        (cut < nth ? first : last) = cut;
        setbacks += 8 * (last - first) > 7 * size ? 1 : 0;
    }
    std::nth_element(first, nth, last, before);
}

}  // namespace veer::detail
