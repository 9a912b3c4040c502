#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "math/hash.hpp"

namespace veer::detail {

/// Fletcher's two running sums (1982), modulo 2^64 and in eight lanes, so that summing keeps pace with
/// memory. A change to one word always shows in its lane. The result depends on the byte order.
class Checksum {
public:
    static constexpr std::size_t block = 64;

    /// Adds the whole blocks of `bytes`, and returns the number of bytes in them.
    std::size_t add_blocks(std::span<const std::byte> bytes) {
        const std::size_t size = bytes.size() / block * block;
        Lanes sums = sums_;
        Lanes weighted = weighted_;
        for (std::size_t at = 0; at < size; at += block) {
            add_block(bytes.data() + at, sums, weighted, std::make_index_sequence<lanes>());
        }
        sums_ = sums;
        weighted_ = weighted;
        return size;
    }

    /// The checksum of what was added, followed by `rest`.
    std::uint64_t finish(std::span<const std::byte> rest) {
        rest = rest.subspan(add_blocks(rest));
        std::array<std::byte, block> last{};
        if (!rest.empty()) std::memcpy(last.data(), rest.data(), rest.size());
        add_blocks(last);

        std::uint64_t result = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            result = mix64(mix64(result + sums_[lane]) + weighted_[lane]);
        }
        return result;
    }

private:
    static constexpr std::size_t lanes = block / sizeof(std::uint64_t);
    using Lanes = std::array<std::uint64_t, lanes>;

    static std::uint64_t word_at(const std::byte* bytes, std::size_t lane) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes + lane * sizeof(word), sizeof(word));
        return word;
    }

    // Folded, not looped, so that the sums stay in vector registers.
    template <std::size_t... Lane>
    static void add_block(const std::byte* bytes, Lanes& sums, Lanes& weighted,
                          std::index_sequence<Lane...> /*lanes*/) {
        ((sums[Lane] += word_at(bytes, Lane)), ...);
        ((weighted[Lane] += sums[Lane]), ...);
    }

    Lanes sums_{};
    Lanes weighted_{};
};

}  // namespace veer::detail
