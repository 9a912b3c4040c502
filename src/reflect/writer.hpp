#pragma once

#include "reflect/field.hpp"
#include "reflect/name_table.hpp"
#include "veer/value.hpp"

namespace veer::detail {

// Turns structs into the Values that a Reader turns back into the same bits. A reference by handle
// becomes {index, generation}, and a name whose text is unknown {stemLow, stemHigh, suffix}.

/// The form for a name whose text is unknown.
Value write_hashed_name(Name name);

Value write_field(const Record& record, const Field& field, const void* owner, const NameTable& names);

/// Every field, state included.
Value write_record(const Record& record, const void* object, const NameTable& names);

/// The value that `field` has in a fresh struct; null for "none".
Value default_value(const Record& record, const Field& field);

}  // namespace veer::detail
