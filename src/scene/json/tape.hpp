#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include "scene/report.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// A key, a value, or the bracket that opens one. Its first character tells its kind.
struct Token {
    std::uint32_t origin = 0;
    std::uint32_t size = 0;  ///< The children of a list or an object; the bytes of a string or a number.
    std::uint32_t link = 0;  ///< A string's offset in `strings`; the token after a bracket's last.
};

/// Valid JSON as the parser gave it. It takes a quarter of the room of Values, so a text that is beyond a
/// limit is refused before much is spent.
struct Tape {
    std::string_view text;
    const char* strings = nullptr;  ///< Unescaped.
    std::deque<Token> tokens;
};

/// Uses the tape up. A key given twice is an error, but the first is kept. Empty after other errors.
std::optional<Value> to_value(Tape& tape, Report& report);

}  // namespace veer::detail
