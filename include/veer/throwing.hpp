#pragma once

// For hosts that prefer exceptions. Nothing else in Veer throws.

#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "veer/result.hpp"

namespace veer {

/// The value of `result`. A result that cannot be represented throws std::range_error, a lack of memory
/// std::bad_alloc, and any other error std::invalid_argument.
template <class T>
T or_throw(Result<T> result) {
    if (!result) {
        const Error& error = result.error();
        if (error.code() == ErrorCode::out_of_range) throw std::range_error(error.message());
        if (error.code() == ErrorCode::out_of_memory) throw std::bad_alloc();
        throw std::invalid_argument(error.message());
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace veer
