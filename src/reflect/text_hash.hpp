#pragma once

#include <cstdint>
#include <string_view>

namespace veer::detail {

/// FNV-1a (Fowler, Noll and Vo). Names and state hashes rest on it, so it never changes.
constexpr std::uint64_t text_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    }
    return hash;
}

}  // namespace veer::detail
