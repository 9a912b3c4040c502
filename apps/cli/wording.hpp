#pragma once

// Numbers and names as people read them.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace veer::cli {

/// "12,500".
std::string grouped(std::uint64_t number);

/// "1 entity" or "12,500 entities".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

/// Text that is safe on a terminal and in XML: control characters and invalid UTF-8 become "?".
/// Text of more than `most` characters is cut, and ends in "...".
std::string printable(std::string_view text, std::size_t most = 200);

/// The number of characters in valid UTF-8.
std::size_t character_count(std::string_view text);

}  // namespace veer::cli
