#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "math/hash.hpp"

namespace veer::detail {

/// Fletcher's two running sums, modulo 2^64 and in eight lanes, so that summing keeps pace with memory.
/// A change to one word always shows in its lane; changes to the top bits of two words of one lane can
/// cancel. The result depends on the byte order.
class Checksum {
public:
    static constexpr std::size_t block = 64;

    /// Adds the whole blocks of `bytes`, and returns the number of bytes in them.
    std::size_t add_blocks(std::span<const std::byte> bytes) {
        return for_blocks(bytes, [](std::size_t /*at*/, Lanes /*lanes*/) {});
    }

    /// The same, and copies those blocks to `to` in the same pass.
    std::size_t copy_blocks(std::span<const std::byte> bytes, std::byte* to) {
        return for_blocks(bytes,
                          [to](std::size_t at, Lanes lanes) { std::memcpy(to + at, &lanes, sizeof(lanes)); });
    }

    /// The checksum of what was added, followed by `rest`.
    std::uint64_t finish(std::span<const std::byte> rest) {
        rest = rest.subspan(add_blocks(rest));
        std::array<std::byte, block> last{};
        if (!rest.empty()) std::memcpy(last.data(), rest.data(), rest.size());
        add_blocks(last);

        std::array<std::uint64_t, sizeof(Sums) / sizeof(std::uint64_t)> words{};
        std::memcpy(words.data(), &sums_, sizeof(sums_));
        std::uint64_t result = 0;
        for (const std::uint64_t word : words) {
            result = mix64(result + word);
        }
        return result;
    }

private:
#if defined(__GNUC__)
    // Left to itself, GCC keeps half of the lanes out of vector registers.
    using Lanes = std::uint64_t __attribute__((vector_size(16)));
#else
    using Lanes = std::uint64_t;
#endif
    static constexpr std::size_t parts = block / sizeof(Lanes);

    struct Sums {
        Lanes plain[parts];
        Lanes weighted[parts];
    };

    template <class Keep>
    std::size_t for_blocks(std::span<const std::byte> bytes, Keep keep) {
        const std::size_t size = bytes.size() / block * block;
        Sums sums = sums_;
        const auto add = [&](std::size_t part, std::size_t at) {
            Lanes lanes;
            std::memcpy(&lanes, bytes.data() + at, sizeof(lanes));
            keep(at, lanes);
            sums.plain[part] += lanes;
            sums.weighted[part] += sums.plain[part];
        };
        // Folded, not looped, so that the sums stay in registers.
        const auto add_block = [&]<std::size_t... Part>(std::size_t at, std::index_sequence<Part...>) {
            (add(Part, at + Part * sizeof(Lanes)), ...);
        };
        for (std::size_t at = 0; at < size; at += block) {
            add_block(at, std::make_index_sequence<parts>());
        }
        sums_ = sums;
        return size;
    }

    Sums sums_{};
};

}  // namespace veer::detail
