#pragma once

// Edits to the members of a record Value. A value of another kind counts as having none.

#include <string_view>

#include "veer/value.hpp"

namespace veer::detail {

/// The member's value, unless it is missing or null.
const Value* given(const Value& record, std::string_view key);
Value* given(Value& record, std::string_view key);

/// The member's value, added as null at `origin` if it is missing. `record` must be a record.
Value& member_at(Value& record, std::string_view key, std::uint32_t origin);

/// Removes the member and returns its value; null if there was none.
Value take_member(Value& record, std::string_view key);

/// Gives `origin` to the value and to all that is in it.
void set_origins(Value& value, std::uint32_t origin);

}  // namespace veer::detail
