#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/report.hpp"

namespace veer::detail {

/// A key, a value, or the bracket that opens one.
struct Token {
    std::uint32_t origin = 0;
    std::uint32_t children = 0;  ///< The items of a list, or the members of an object.
};

/// Text made ready for a strict parser, which knows neither positions nor the slips that people make.
struct ScannedText {
    std::string strict;  ///< Comments and trailing commas are blanked, so offsets are unchanged.
    std::vector<Token> tokens;
};

/// Explains every slip that it knows, such as curly quotes, and enforces the limits before any value is
/// built. Empty after an error.
std::optional<ScannedText> scan_json(std::string_view text, Report& report);

}  // namespace veer::detail
