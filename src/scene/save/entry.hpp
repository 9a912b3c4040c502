#pragma once

#include <cstdint>

namespace veer::detail {

/// What each entry of a recording begins with. Files hold these numbers.
enum class EntryKind : std::uint8_t {
    step,
    command,  ///< Then its tick and its record.
    check,    ///< Then the world's hash, and the changes of the clues.
};

}  // namespace veer::detail
