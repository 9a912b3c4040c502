#pragma once

#include <string_view>

#include "veer/result.hpp"

namespace veer::detail {

/// What the public functions make of an exception: only the standard containers throw here.
inline Error out_of_memory(std::string_view place) noexcept {
    return {ErrorCode::out_of_memory, place, "out of memory"};
}

}  // namespace veer::detail
