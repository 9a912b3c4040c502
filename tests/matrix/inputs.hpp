#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "veer/random.hpp"
#include "veer/steering.hpp"

namespace veer::matrix {

/// How large the numbers of one case are.
enum class Scale { ordinary, whole, subnormal, tiny, huge, any, mixed };

/// Seeded inputs. Call it only inside braces or once a statement: arguments are evaluated in no fixed order.
template <Vector V>
class Inputs {
public:
    using T = ScalarOf<V>;

    Inputs(std::uint64_t seed, Scale scale) : random_(seed), scale_(scale) {}

    std::uint32_t below(std::uint32_t limit) {
        return static_cast<std::uint32_t>(random_.next_bits() % limit);
    }

    /// From 2^lowest up to 2^(highest + 1).
    T power_range(int lowest, int highest) {
        const Bits exponent = static_cast<Bits>(bias + lowest) + below(highest - lowest + 1);
        const Bits fraction = static_cast<Bits>(random_.next_bits()) & ((Bits{1} << fraction_bits) - 1);
        return std::bit_cast<T>(static_cast<Bits>(exponent << fraction_bits | fraction));
    }

    /// Not negative.
    T size() {
        switch (scale_ == Scale::mixed ? static_cast<Scale>(below(6)) : scale_) {
            case Scale::whole:
                return static_cast<T>(below(3));
            case Scale::subnormal:
                return power_range(-bias, -bias);
            case Scale::tiny:
                return power_range(-bias / 2 - 4, -bias / 2 + 4);
            case Scale::huge:
                return power_range(bias - 2, bias);
            case Scale::any:
                return power_range(-bias, bias);
            default:
                return power_range(-2, 2);
        }
    }

    /// Of either sign, zeros too.
    T number() {
        const Bits sign = static_cast<Bits>(below(2)) << (8 * sizeof(T) - 1);
        return std::bit_cast<T>(static_cast<Bits>(std::bit_cast<Bits>(size()) | sign));
    }

    V vector() {
        if constexpr (V::dimensions == 2) {
            return {number(), number()};
        } else {
            return {number(), number(), number()};
        }
    }

    BasicAgent<V> agent() { return {vector(), vector(), size(), size(), power_range(-5, 0), next_id_++}; }

private:
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
    static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;

    Random random_;
    Scale scale_;
    std::uint64_t next_id_ = 1;
};

}  // namespace veer::matrix
