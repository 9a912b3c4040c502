#pragma once

#include <string_view>

#include "reflect/field.hpp"
#include "veer/result.hpp"

namespace veer::detail {

// None of these allocates: a step calls them.

/// Fails unless `number` is finite and within the field's bounds.
Status check_number(const Field& field, double number, std::string_view place);

/// Checks one of the field's items.
Status check_item(const Field& field, const void* item, std::string_view place);

/// Checks every field. The error's place is `place`, a dot and the field's name.
Status check_record(const Record& record, const void* object, std::string_view place);

}  // namespace veer::detail
