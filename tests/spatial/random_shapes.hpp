#pragma once

#include "spatial/shape.hpp"
#include "support/sampler.hpp"

namespace veer::test {

inline constexpr Space all_spaces[] = {Space::xyz, Space::xz, Space::xy};

/// Any primitive within `reach` of the origin. Half of its angles are whole quarter turns.
inline detail::Shape random_shape(Sampler& sampler, float reach) {
    const auto angle = [&] {
        const float quarters = sampler.between(-2, 2);
        return (sampler.between(0, 1) < 0.5F ? detail::floor(quarters) : quarters) * detail::pi<float> / 2;
    };
    return {.primitive = static_cast<Primitive>(sampler.between(0, 3.99F)),
            .position = sampler.point(reach),
            .rotation = {angle(), angle(), angle()},
            .width = sampler.between(0.1F, 4),
            .height = sampler.between(0.1F, 4),
            .depth = sampler.between(0.1F, 4),
            .radius = sampler.between(0.1F, 2)};
}

}  // namespace veer::test
