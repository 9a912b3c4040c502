#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scene/json/brackets.hpp"
#include "scene/json/library.hpp"
#include "scene/report.hpp"

namespace veer::detail {

/// What the grammar wants next. A closing bracket may stand for a comma.
enum class Wanted : std::uint8_t { key, colon, value, comma };

/// Where the parser stopped.
struct Stop {
    rapid::ParseResult error;
    std::uint32_t token = 0;     ///< The start of the token that it could not take.
    std::uint32_t last = 0;      ///< The start of the key or value before that.
    std::uint32_t last_end = 0;  ///< The end of the same.
};

/// Where the parser can go on.
struct Resumption {
    std::uint32_t offset = 0;
    Wanted wanted = Wanted::value;
};

/// Reports the slip that made the parser stop, such as curly quotes, with its fix. Empty if the rest of the
/// text cannot be understood after it.
std::optional<Resumption> explain_slip(std::string_view text, const Stop& stop, const Brackets& brackets,
                                       Report& report);

}  // namespace veer::detail
