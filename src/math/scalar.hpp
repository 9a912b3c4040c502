#pragma once

// Scalar operations that give the same bits everywhere. They stand in for the standard library's, whose
// inline copies a host built with -ffast-math may replace at link time.

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#if defined(__clang__) || (defined(__GNUC__) && defined(__OPTIMIZE__))
#define VEER_SQRT_BUILTIN
#elif defined(__SSE2__) || defined(_M_X64)
#define VEER_SQRT_SSE2
#include <emmintrin.h>
#else
#include <cmath>
#endif

namespace veer::detail {

template <std::floating_point T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

template <std::floating_point T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();

template <std::floating_point T>
inline constexpr T largest = std::numeric_limits<T>::max();

template <std::floating_point T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

/// 2^53. A double holds every whole number up to it, so any language can.
inline constexpr std::int64_t whole_number_limit = std::int64_t{1} << 53U;

/// The largest seed or tick.
inline constexpr std::int64_t largest_whole_number = whole_number_limit - 1;

/// The unsigned integer as wide as T.
template <std::floating_point T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <std::floating_point T>
inline constexpr BitsOf<T> sign_mask = BitsOf<T>{1} << (8 * sizeof(T) - 1);

template <std::floating_point T>
constexpr bool is_finite(T x) noexcept {
    constexpr auto exponent_mask = std::bit_cast<BitsOf<T>>(infinity<T>);
    return (std::bit_cast<BitsOf<T>>(x) & exponent_mask) != exponent_mask;
}

/// True for negative numbers and for -0.
template <std::floating_point T>
constexpr bool sign_bit(T x) noexcept {
    return (std::bit_cast<BitsOf<T>>(x) & sign_mask<T>) != 0;
}

template <std::floating_point T>
constexpr T abs(T x) noexcept {
#if defined(__GNUC__)
    // The built-in functions spare the trip through an integer register.
    if constexpr (sizeof(T) == 4) {
        return __builtin_fabsf(x);
    } else {
        return __builtin_fabs(x);
    }
#else
    return std::bit_cast<T>(std::bit_cast<BitsOf<T>>(x) & ~sign_mask<T>);
#endif
}

/// `a` on a tie, as is `max`.
template <class T>
constexpr T min(T a, std::type_identity_t<T> b) noexcept {
    return b < a ? b : a;
}

template <class T>
constexpr T max(T a, std::type_identity_t<T> b) noexcept {
    return a < b ? b : a;
}

template <class T>
constexpr T clamp(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) noexcept {
    return detail::min(detail::max(x, low), high);
}

/// Correctly rounded. Unoptimised GCC would call the C library, and MinGW's rounds twice.
template <std::floating_point T>
inline T sqrt(T x) noexcept {
#if defined(VEER_SQRT_BUILTIN)
    if constexpr (sizeof(T) == 4) {
        return __builtin_sqrtf(x);
    } else {
        return __builtin_sqrt(x);
    }
#elif defined(VEER_SQRT_SSE2)
    if constexpr (sizeof(T) == 4) {
        return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(x)));
    } else {
        return _mm_cvtsd_f64(_mm_sqrt_sd(_mm_setzero_pd(), _mm_set_sd(x)));
    }
#else
    return std::sqrt(x);
#endif
}

/// The greatest whole number not above `x`, for any `x`. -0 gives +0.
template <std::floating_point T>
constexpr T floor(T x) noexcept {
    constexpr T always_whole = 1 / epsilon<T>;
    if (!(detail::abs(x) < always_whole)) return x;
    const auto truncated = static_cast<T>(static_cast<std::make_signed_t<BitsOf<T>>>(x));
    return truncated > x ? truncated - 1 : truncated;
}

}  // namespace veer::detail
