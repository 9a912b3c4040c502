#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/report.hpp"

namespace veer::detail {

inline constexpr std::string_view save_as_utf8 = "save the file as UTF-8";

/// The bytes of a file as UTF-8 with no byte-order mark: a view of `bytes`, which the parser validates, or of
/// `storage` if they were UTF-16 or UTF-32. Sets the report's text. Empty after an error.
std::optional<std::string_view> decode(std::string_view bytes, std::string& storage, Report& report);

/// The length of the UTF-8 character that begins `text`, or 0 if there is no valid one.
std::size_t character_length(std::string_view text);

/// How many bytes at the start of `text` are valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);

}  // namespace veer::detail
