#pragma once

// What surrounds the content of a save or a recording. No format version may change it.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "veer/save.hpp"

namespace veer::detail {

/// Rises when the layout of the content changes; new components and fields do not change it.
inline constexpr std::uint32_t format_version = 1;

struct Envelope {
    StoredKind kind = StoredKind::save;
    std::span<const std::byte> content;
    std::uint32_t format = format_version;
    std::uint32_t simulation = 0;
};

std::vector<std::byte> seal(const Envelope& envelope);

/// Checks the mark, the length, the checksum and the format version.
Result<Envelope> unseal(std::span<const std::byte> bytes, StoredKind kind);

}  // namespace veer::detail
