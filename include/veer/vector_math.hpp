#pragma once

// Checked vector helpers, called as `veer::length(v)`. They are right for subnormal and for huge components.
// A call fails if an input is not finite, and with `out_of_range` if the true result cannot be represented.

#include <type_traits>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {
namespace vector_math {

/// `a + b`.
template <Vector V>
VEER_API Result<V> add(V a, std::type_identity_t<V> b) noexcept;

/// `a - b`.
template <Vector V>
VEER_API Result<V> subtract(V a, std::type_identity_t<V> b) noexcept;

/// `v * factor`.
template <Vector V>
VEER_API Result<V> scale(V v, ScalarOf<V> factor) noexcept;

/// The dot product, rounded as if it had been summed at twice the precision of a double.
template <Vector V>
VEER_API Result<ScalarOf<V>> dot(V a, std::type_identity_t<V> b) noexcept;

/// The Euclidean length.
template <Vector V>
VEER_API Result<ScalarOf<V>> length(V v) noexcept;

/// The length of `b - a`.
template <Vector V>
VEER_API Result<ScalarOf<V>> distance(V a, std::type_identity_t<V> b) noexcept;

/// The direction of `v`, of length 1. Zero only for the zero vector.
template <Vector V>
VEER_API Result<V> normalize(V v) noexcept;

/// `v`, shortened to `max_magnitude` if it is longer. Also fails if that is negative.
template <Vector V>
VEER_API Result<V> limit_magnitude(V v, ScalarOf<V> max_magnitude) noexcept;

}  // namespace vector_math

// Argument-dependent lookup ignores a using-directive, so these common names never compete with a host's
// own `dot` or `length`.
using namespace vector_math;

}  // namespace veer
