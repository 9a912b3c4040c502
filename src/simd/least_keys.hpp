#pragma once

// Keeps the least of many integer keys, in order, in each lane. The networks of minima and maxima are from
// Batcher, "Sorting Networks and their Applications".

#include <bit>

#include "simd/lanes.hpp"

VEER_KERNEL_BEGIN

/// Keys are taken this many at a time.
inline constexpr std::uint32_t key_batch = 4;

HWY_INLINE void put_in_order(Ints& low, Ints& high) {
    const Ints least = hn::Min(low, high);
    high = hn::Max(low, high);
    low = least;
}

/// Merges a batch into `least`, whose `length` keys rise and are no fewer than a batch.
HWY_INLINE void merge_batch(const Ints* keys, Ints* least, std::uint32_t length) {
    Ints batch[key_batch] = {keys[0], keys[1], keys[2], keys[3]};
    put_in_order(batch[0], batch[1]);
    put_in_order(batch[2], batch[3]);
    put_in_order(batch[0], batch[2]);
    put_in_order(batch[1], batch[3]);
    put_in_order(batch[1], batch[2]);
    HWY_UNROLL(4)
    for (std::uint32_t i = 0; i < key_batch; ++i) {
        least[length - 1 - i] = hn::Min(least[length - 1 - i], batch[i]);
    }
    // They now rise and then fall. Sort them as if lower keys in front made up a power of two.
    const auto stages = static_cast<std::uint32_t>(std::bit_width(length - 1));
    const std::uint32_t missing = (1U << stages) - length;
    HWY_UNROLL(4)
    for (std::uint32_t stage = 1; stage <= stages; ++stage) {
        const std::uint32_t distance = 1U << (stages - stage);
        HWY_UNROLL(16)
        for (std::uint32_t i = 0; i < length; ++i) {
            if (((i + missing) & distance) == 0) put_in_order(least[i], least[i + distance]);
        }
    }
}

/// Writes the `length` least of `keys` to `least`, made up with `filler`. `keys` is read to the end of a
/// batch.
HWY_INLINE void keep_least(const Ints* keys, std::uint32_t count, std::uint32_t filler, Ints* least,
                           std::uint32_t length) {
    HWY_UNROLL(16)
    for (std::uint32_t i = 0; i < length; ++i) {
        least[i] = ints(filler);
    }
    for (std::uint32_t first = 0; first < count; first += key_batch) {
        merge_batch(keys + first, least, length);
    }
}

/// The same, for so few that they stay in registers.
template <std::uint32_t Length>
HWY_INLINE void keep_least(const Ints* keys, std::uint32_t count, std::uint32_t filler, Ints* least) {
    Ints held[Length];
    keep_least(keys, count, filler, held, Length);
    HWY_UNROLL(16)
    for (std::uint32_t i = 0; i < Length; ++i) {
        least[i] = held[i];
    }
}

VEER_KERNEL_END
