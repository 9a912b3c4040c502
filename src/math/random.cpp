#include "veer/random.hpp"

#include "math/hash.hpp"

namespace veer {

std::uint64_t Random::next_bits() noexcept {
    state_ += detail::golden_step;
    return detail::mix64(state_);
}

double Random::next() noexcept {
    return detail::to_unit_interval<double>(next_bits());
}

}  // namespace veer
