#include "motion/coincident.hpp"

#include "math/hash.hpp"
#include "math/vector.hpp"

namespace veer::detail {

Vec3 hashed_place(std::uint64_t id) noexcept {
    const auto coordinate = [id](std::uint64_t axis) {
        constexpr std::uint64_t third = (1U << 21U) - 1;
        const std::uint64_t bits = mix64(id + axis * golden_step);
        return static_cast<float>(
            static_cast<std::int32_t>((bits & third) + (bits >> 21U & third) + (bits >> 43U)));
    };
    return {coordinate(1), coordinate(2), coordinate(3)};
}

template <Vector V>
V coincident_direction(std::uint64_t self_id, std::uint64_t other_id) noexcept {
    return unit(vector_cast<V>(hashed_place(self_id) - hashed_place(other_id)));
}

#define VEER_INSTANTIATE(V) template V coincident_direction<V>(std::uint64_t, std::uint64_t) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer::detail
