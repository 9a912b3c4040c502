#pragma once

#include "math/check_each.hpp"
#include "veer/tactics.hpp"

namespace veer::detail {

template <Vector V>
Status check_zones(std::string_view place, std::span<const Zone<V>> zones) noexcept {
    return check_each(place, zones, [](const Zone<V>& zone) -> Status {
        VEER_TRY(check_finite("center", zone.center));
        return check_non_negative("radius", zone.radius);
    });
}

}  // namespace veer::detail
