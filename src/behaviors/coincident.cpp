#include "behaviors/coincident.hpp"

#include "math/random_direction.hpp"

namespace veer::detail {

template <Vector V>
V coincident_direction(std::uint64_t self_id, std::uint64_t other_id) noexcept {
    if (self_id == other_id) return {};
    const V direction = random_direction<V>(hash_combine(min(self_id, other_id), max(self_id, other_id)));
    return self_id < other_id ? direction : -direction;
}

#define VEER_INSTANTIATE(V) template V coincident_direction<V>(std::uint64_t, std::uint64_t) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer::detail
