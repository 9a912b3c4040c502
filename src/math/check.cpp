#include "math/check.hpp"

namespace veer::detail {

Error bad_value(std::string_view place, std::string_view requirement, const NumberText& value) noexcept {
    return Error(ErrorCode::invalid_argument, {place}, {"must be ", requirement, ", but is ", value});
}

Error unrepresentable(std::string_view place) noexcept {
    return {ErrorCode::out_of_range, place, "the result is too large to represent"};
}

Error non_finite_component(std::string_view place, Vec3d v) noexcept {
    constexpr std::string_view names[] = {".x", ".y", ".z"};
    int axis = 0;
    while (axis < 2 && is_finite(component(v, axis))) {
        ++axis;
    }
    return Error(ErrorCode::invalid_argument, {place, names[axis]},
                 {"must be finite, but is ", NumberText(component(v, axis))});
}

}  // namespace veer::detail
