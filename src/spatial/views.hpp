#pragma once

// Checks and reads of the views of a host's arrays.

#include <string_view>

#include "math/check.hpp"
#include "veer/strided.hpp"

namespace veer::detail {

template <class T>
Status check_view(std::string_view place, Strided<T> view, std::size_t count) noexcept {
    if (view.count != count) {
        return Error(ErrorCode::invalid_argument, {place},
                     {"must have a count of ", NumberText(count), ", but has ", NumberText(view.count)});
    }
    if (count == 0) return {};
    if (view.data == nullptr) return Error(ErrorCode::invalid_argument, place, "must not be null");
    // Reading one value over and over is useful; writing it so is not.
    const bool overwrites = !std::is_const_v<T> && count > 1 && view.stride == 0;
    if (view.stride % alignof(T) != 0 || overwrites) {
        return Error(ErrorCode::invalid_argument, {place},
                     {"must have a stride in bytes that is a multiple of ", NumberText(alignof(T)),
                      ", but has ", NumberText(view.stride)});
    }
    return {};
}

/// `view` has the count and the dimensions of `positions`.
template <class T>
Status check_view(std::string_view place, StridedVectors<T> view, VectorsIn positions) noexcept {
    VEER_TRY(check_view(place, view.axis(0), positions.count));
    VEER_TRY(check_view(place, view.axis(1), positions.count));
    if (view.count == 0 || view.dimensions() == positions.dimensions()) return {};
    return Error(ErrorCode::invalid_argument, {place},
                 {"must be ", NumberText(positions.dimensions()), "D, as the positions are"});
}

/// Every index is below `count`, the number of `items`.
inline Status check_indices(std::string_view place, Strided<const std::uint32_t> indices,
                            std::string_view items, std::size_t count) noexcept {
    for (std::size_t i = 0; i < indices.count; ++i) {
        if (indices[i] < count) continue;
        return Error(ErrorCode::invalid_argument, {place, "[", NumberText(i), "]"},
                     {"must be below the number of ", items, ", ", NumberText(count), ", but is ",
                      NumberText(indices[i])});
    }
    return {};
}

inline Vec2 point_at(const VectorsIn& view, std::size_t index) noexcept {
    return {view.axis(0)[index], view.axis(1)[index]};
}

/// In 2D, z is 0.
inline Vec3 vector_at(VectorsIn view, std::size_t index) noexcept {
    return {view.axis(0)[index], view.axis(1)[index], view.z != nullptr ? view.axis(2)[index] : 0};
}

}  // namespace veer::detail
