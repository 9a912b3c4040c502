#include "veer/c/math.h"

#include "capi/entry.hpp"
#include "veer/random.hpp"
#include "veer/trig.hpp"
#include "veer/vector_math.hpp"

namespace veer::capi {
namespace {

template <class T>
veer_status draw(std::uint64_t* inout_state, T (Random::*next)(), const Out<T*>& output) {
    return enter([&](Call& call) {
        call.check_pointer({"inout_state"}, inout_state);
        output.check(call);
        if (!call.ok()) return;
        Random random(*inout_state);
        output.store((random.*next)());
        *inout_state = random.state();
    });
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_add(int32_t dimensions, const veer_vec* a, const veer_vec* b, veer_vec* out_sum) {
    return call_in(dimensions, VEER_2D_OR_3D(add), VEER_OUT(out_sum), VEER_IN(a), VEER_IN(b));
}

veer_status veer_subtract(int32_t dimensions, const veer_vec* a, const veer_vec* b,
                          veer_vec* out_difference) {
    return call_in(dimensions, VEER_2D_OR_3D(subtract), VEER_OUT(out_difference), VEER_IN(a), VEER_IN(b));
}

veer_status veer_scale(int32_t dimensions, const veer_vec* v, double factor, veer_vec* out_scaled) {
    return call_in(dimensions, VEER_2D_OR_3D(scale), VEER_OUT(out_scaled), VEER_IN(v), VEER_IN(factor));
}

veer_status veer_dot(int32_t dimensions, const veer_vec* a, const veer_vec* b, double* out_product) {
    return call_in(dimensions, VEER_2D_OR_3D(dot), VEER_OUT(out_product), VEER_IN(a), VEER_IN(b));
}

veer_status veer_length(int32_t dimensions, const veer_vec* v, double* out_length) {
    return call_in(dimensions, VEER_2D_OR_3D(length), VEER_OUT(out_length), VEER_IN(v));
}

veer_status veer_distance(int32_t dimensions, const veer_vec* a, const veer_vec* b, double* out_distance) {
    return call_in(dimensions, VEER_2D_OR_3D(distance), VEER_OUT(out_distance), VEER_IN(a), VEER_IN(b));
}

veer_status veer_normalize(int32_t dimensions, const veer_vec* v, veer_vec* out_direction) {
    return call_in(dimensions, VEER_2D_OR_3D(normalize), VEER_OUT(out_direction), VEER_IN(v));
}

veer_status veer_limit_magnitude(int32_t dimensions, const veer_vec* v, double max_magnitude,
                                 veer_vec* out_limited) {
    return call_in(dimensions, VEER_2D_OR_3D(limit_magnitude), VEER_OUT(out_limited), VEER_IN(v),
                   VEER_IN(max_magnitude));
}

veer_status veer_sin(double angle, double* out_sine) {
    return call_with(trig::sin<double>, VEER_OUT(out_sine), VEER_IN(angle));
}

veer_status veer_cos(double angle, double* out_cosine) {
    return call_with(trig::cos<double>, VEER_OUT(out_cosine), VEER_IN(angle));
}

veer_status veer_atan2(double y, double x, double* out_angle) {
    return call_with(trig::atan2<double>, VEER_OUT(out_angle), VEER_IN(y), VEER_IN(x));
}

veer_status veer_acos(double x, double* out_angle) {
    return call_with(trig::acos<double>, VEER_OUT(out_angle), VEER_IN(x));
}

veer_status veer_random_next(uint64_t* inout_state, double* out_number) {
    return draw<double>(inout_state, &Random::next, VEER_OUT(out_number));
}

veer_status veer_random_next_bits(uint64_t* inout_state, uint64_t* out_bits) {
    return draw<std::uint64_t>(inout_state, &Random::next_bits, VEER_OUT(out_bits));
}
