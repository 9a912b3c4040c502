// Checked arithmetic that gives the same bits on every platform. `dimensions` is 2 or 3, and angles are in
// radians. A call fails if an input is not finite, or if the true result cannot be represented.
#ifndef VEER_C_MATH_H
#define VEER_C_MATH_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// `a + b`.
VEER_API veer_status veer_add(int32_t dimensions, const veer_vec* a, const veer_vec* b, veer_vec* out_sum);

/// `a - b`.
VEER_API veer_status veer_subtract(int32_t dimensions, const veer_vec* a, const veer_vec* b,
                                   veer_vec* out_difference);

/// `v * factor`.
VEER_API veer_status veer_scale(int32_t dimensions, const veer_vec* v, double factor, veer_vec* out_scaled);

/// The dot product, rounded as if it had been summed at twice the precision.
VEER_API veer_status veer_dot(int32_t dimensions, const veer_vec* a, const veer_vec* b, double* out_product);

/// The Euclidean length.
VEER_API veer_status veer_length(int32_t dimensions, const veer_vec* v, double* out_length);

/// The length of `b - a`.
VEER_API veer_status veer_distance(int32_t dimensions, const veer_vec* a, const veer_vec* b,
                                   double* out_distance);

/// The direction of `v`, of length 1. Zero only for the zero vector.
VEER_API veer_status veer_normalize(int32_t dimensions, const veer_vec* v, veer_vec* out_direction);

/// `v`, shortened to `max_magnitude` if it is longer.
VEER_API veer_status veer_limit_magnitude(int32_t dimensions, const veer_vec* v, double max_magnitude,
                                          veer_vec* out_limited);

/// The sine, for an angle of any size.
VEER_API veer_status veer_sin(double angle, double* out_sine);

/// The cosine, for an angle of any size.
VEER_API veer_status veer_cos(double angle, double* out_cosine);

/// The angle of the point (x, y), from -pi to pi. The origin gives 0.
VEER_API veer_status veer_atan2(double y, double x, double* out_angle);

/// The angle, from 0 to pi, whose cosine is `x`.
VEER_API veer_status veer_acos(double x, double* out_angle);

/// The next number in [0, 1) of SplitMix64. Any number is a good first state. Not for secrets.
VEER_API veer_status veer_random_next(uint64_t* inout_state, double* out_number);

/// The next 64 uniform bits of the same generator.
VEER_API veer_status veer_random_next_bits(uint64_t* inout_state, uint64_t* out_bits);

#ifdef __cplusplus
}
#endif

#endif
