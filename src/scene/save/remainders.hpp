#pragma once

// A save lists the remainders of far positions as one more component, so that a world near the origin
// spends no byte on them.

#include "reflect/field.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

struct SavedRemainder {
    Vec3 remainder;
};

inline constexpr Field saved_remainder_fields[] = {field<&SavedRemainder::remainder>("remainder", "")};

/// No component can have this name.
inline constexpr Record saved_remainder_record =
    record<SavedRemainder>("Transform.remainder", "", saved_remainder_fields);

}  // namespace veer::detail
