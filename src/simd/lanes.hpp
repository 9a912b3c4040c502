#pragma once

// The SIMD vocabulary of the kernels. Each lane is one agent.
//
// For the same bits on every target, never use MulAdd, reciprocal estimates or sums across float lanes, and
// use Min and Max only where neither a NaN nor the sign of a zero can reach a result.
// Do not declare a local struct of vectors const: GCC 12 then keeps it in memory, at a quarter of the speed.
// Include all other headers before VEER_KERNEL_BEGIN. A lambda that touches vectors needs HWY_ATTR.

#define HWY_DISABLE_BMI2_FMA
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#include <hwy/highway.h>

#include <cstdint>

/// What stands between these two is compiled for one instruction set, in a namespace of that name.
#define VEER_KERNEL_BEGIN   \
    HWY_BEFORE_NAMESPACE(); \
    namespace veer::detail::VEER_TARGET {
#define VEER_KERNEL_END \
    }                   \
    HWY_AFTER_NAMESPACE();

VEER_KERNEL_BEGIN

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> float_tag;
constexpr hn::ScalableTag<std::int32_t> int_tag;
constexpr std::uint32_t lane_count = HWY_LANES(float);

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;
/// A truth value for each lane.
using Which = hn::Mask<hn::ScalableTag<float>>;

HWY_INLINE Floats floats(float value) {
    return hn::Set(float_tag, value);
}

HWY_INLINE Ints ints(std::uint32_t value) {
    return hn::Set(int_tag, static_cast<std::int32_t>(value));
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(float_tag, values);
}

HWY_INLINE Ints load(const std::uint32_t* values) {
    return hn::LoadU(int_tag, reinterpret_cast<const std::int32_t*>(values));
}

HWY_INLINE void store(Floats values, float* out) {
    hn::StoreU(values, float_tag, out);
}

HWY_INLINE void store(Ints values, std::uint32_t* out) {
    hn::StoreU(values, int_tag, reinterpret_cast<std::int32_t*>(out));
}

HWY_INLINE Ints bits_of(Floats values) {
    return hn::BitCast(int_tag, values);
}

HWY_INLINE Floats from_bits(Ints bits) {
    return hn::BitCast(float_tag, bits);
}

/// `total += term` in a hot loop. GCC otherwise holds two copies of each total, and runs out of registers.
HWY_INLINE void accumulate(Ints& total, Ints term) {
#if HWY_COMPILER_GCC_ACTUAL && HWY_TARGET == HWY_AVX2
    asm("vpaddd {%1, %0, %0|%0, %0, %1}" : "+x"(total.raw) : "x"(term.raw));
#elif HWY_COMPILER_GCC_ACTUAL && HWY_TARGET == HWY_SSE4
    total = total + term;
    asm("" : "+x"(total.raw));
#else
    total = total + term;
#endif
}

/// -1 where true, else 0.
HWY_INLINE Ints all_bits(Which which) {
    return bits_of(hn::VecFromMask(float_tag, which));
}

HWY_INLINE Which equal(Ints a, Ints b) {
    return hn::RebindMask(float_tag, a == b);
}

HWY_INLINE Which less(Ints a, Ints b) {
    return hn::RebindMask(float_tag, a < b);
}

HWY_INLINE Which only_lane(std::uint32_t lane) {
    return equal(hn::Iota(int_tag, 0), ints(lane));
}

HWY_INLINE bool any(Which which) {
    return !hn::AllFalse(float_tag, which);
}

/// Bit i is lane i.
HWY_INLINE std::uint32_t lane_bits(Which which) {
    std::uint8_t bytes[8];
    hn::StoreMaskBits(float_tag, which, bytes);
    return bytes[0];
}

HWY_INLINE float lowest(Floats values) {
    return hn::GetLane(hn::MinOfLanes(float_tag, values));
}

HWY_INLINE float highest(Floats values) {
    return hn::GetLane(hn::MaxOfLanes(float_tag, values));
}

/// A vector of D dimensions in each lane. In 2D, z is 0 and costs nothing.
template <int D>
struct Vectors {
    Floats x;
    Floats y;
    Floats z;
};

/// The coordinate columns of many vectors. In 2D, z is not read.
struct Columns {
    const float* x;
    const float* y;
    const float* z;
};

template <int D>
HWY_INLINE Vectors<D> zero_vectors() {
    return {floats(0), floats(0), floats(0)};
}

/// The vector at `slot`, in every lane.
template <int D>
HWY_INLINE Vectors<D> broadcast(Columns columns, std::uint32_t slot) {
    return {floats(columns.x[slot]), floats(columns.y[slot]), floats(D == 3 ? columns.z[slot] : 0)};
}

/// The vectors from `slot` on, one a lane.
template <int D>
HWY_INLINE Vectors<D> load(Columns columns, std::uint32_t slot) {
    return {load(columns.x + slot), load(columns.y + slot), D == 3 ? load(columns.z + slot) : floats(0)};
}

template <int D>
HWY_INLINE Vectors<D> operator+(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x + b.x, a.y + b.y, D == 3 ? a.z + b.z : floats(0)};
}

template <int D>
HWY_INLINE Vectors<D> operator-(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x - b.x, a.y - b.y, D == 3 ? a.z - b.z : floats(0)};
}

template <int D>
HWY_INLINE Vectors<D> operator*(const Vectors<D>& a, Floats scale) {
    return {a.x * scale, a.y * scale, D == 3 ? a.z * scale : floats(0)};
}

template <int D>
HWY_INLINE Floats dot(const Vectors<D>& a, const Vectors<D>& b) {
    const Floats planar = a.x * b.x + a.y * b.y;
    return D == 3 ? planar + a.z * b.z : planar;
}

/// The greatest magnitude among the coordinates.
template <int D>
HWY_INLINE Floats peak(const Vectors<D>& a) {
    const Floats planar = hn::Max(hn::Abs(a.x), hn::Abs(a.y));
    return D == 3 ? hn::Max(planar, hn::Abs(a.z)) : planar;
}

template <int D>
HWY_INLINE Vectors<D> select(Which which, const Vectors<D>& yes, const Vectors<D>& no) {
    return {hn::IfThenElse(which, yes.x, no.x), hn::IfThenElse(which, yes.y, no.y),
            D == 3 ? hn::IfThenElse(which, yes.z, no.z) : floats(0)};
}

/// `a * factor`, shortened to `max_length` if it is longer. The product need not be representable.
template <int D>
HWY_INLINE Vectors<D> scale_and_limit(const Vectors<D>& a, Floats factor, Floats max_length) {
    const Floats fitting = max_length / hn::Sqrt(dot(a, a));
    return a * hn::IfThenElse(fitting < factor, fitting, factor);
}

VEER_KERNEL_END
