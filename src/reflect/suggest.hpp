#pragma once

#include <span>
#include <string_view>

#include "veer/result.hpp"

namespace veer::detail {

/// Whether `typed` is `known` but for letter case, underscores and hyphens, and at most one slip: a
/// letter missed, added, replaced, or swapped with the next.
bool is_near_miss(std::string_view typed, std::string_view known);

/// The known name that `typed` nearly is, or nothing.
std::string_view near_miss_among(std::string_view typed, std::span<const std::string_view> known);

/// The error for an unknown `kind` of thing ("field"). It suggests a near miss, or else lists `known`.
Error unknown_name(std::string_view place, std::string_view kind, std::string_view typed,
                   std::span<const std::string_view> known);

}  // namespace veer::detail
