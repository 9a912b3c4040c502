#pragma once

// Lanes that read like float, bool and Vec2, so that a formula can be written once for both.
// Each operation gives, in every lane, the bits that math/scalar.hpp and math/vector.hpp give.

#include <algorithm>
#include <cstring>

#include "simd/lanes.hpp"
#include "veer/strided.hpp"

VEER_KERNEL_BEGIN

struct Number {
    Number() = default;
    HWY_INLINE Number(Floats values) : lanes(values) {}
    HWY_INLINE Number(float value) : lanes(floats(value)) {}

    Floats lanes;
};

struct Condition {
    Which lanes;
};

struct Number2 {
    using Scalar = Number;

    Number x;
    Number y;
};

// clang-format off
HWY_INLINE Number operator+(Number a, Number b) { return a.lanes + b.lanes; }
HWY_INLINE Number operator-(Number a, Number b) { return a.lanes - b.lanes; }
HWY_INLINE Number operator*(Number a, Number b) { return a.lanes * b.lanes; }
HWY_INLINE Number operator/(Number a, Number b) { return a.lanes / b.lanes; }
HWY_INLINE Number abs(Number a) { return hn::Abs(a.lanes); }
HWY_INLINE Number sqrt(Number a) { return hn::Sqrt(a.lanes); }

HWY_INLINE Condition operator<(Number a, Number b) { return {a.lanes < b.lanes}; }
HWY_INLINE Condition operator!(Condition a) { return {hn::Not(a.lanes)}; }
HWY_INLINE Condition operator&&(Condition a, Condition b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Condition operator||(Condition a, Condition b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE bool any(Condition a) { return any(a.lanes); }
HWY_INLINE Number select(Condition a, Number yes, Number no) { return hn::IfThenElse(a.lanes, yes.lanes, no.lanes); }
HWY_INLINE Number only_if(Condition a, Number yes) { return hn::IfThenElseZero(a.lanes, yes.lanes); }

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
// These instructions are exactly the comparisons below, ties included.
HWY_INLINE Number min(Number a, Number b) { return hn::Min(b.lanes, a.lanes); }
HWY_INLINE Number max(Number a, Number b) { return hn::Max(b.lanes, a.lanes); }
#else
HWY_INLINE Number min(Number a, Number b) { return select(b < a, b, a); }
HWY_INLINE Number max(Number a, Number b) { return select(a < b, b, a); }
#endif

HWY_INLINE Number2 operator+(const Number2& a, const Number2& b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Number2 operator-(const Number2& a, const Number2& b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Number2 operator*(const Number2& a, Number scale) { return {a.x * scale, a.y * scale}; }
HWY_INLINE Number dot(const Number2& a, const Number2& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Number cross(const Number2& a, const Number2& b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Number2 perpendicular(const Number2& a) { return {hn::Neg(a.y.lanes), a.x}; }
// clang-format on

HWY_INLINE Number2 select(Condition a, const Number2& yes, const Number2& no) {
    return {select(a, yes.x, no.x), select(a, yes.y, no.y)};
}

#if HWY_TARGET != HWY_SCALAR
/// Four fields of record `lane`, and beside them those of record `lane + 4` if there are eight lanes.
template <class RecordOf>
HWY_INLINE Floats load_row(const RecordOf& record_of, std::uint32_t lane, std::size_t field) {
    const hn::Full128<float> four;
    const auto low = hn::LoadU(four, reinterpret_cast<const float*>(record_of(lane)) + field);
#if HWY_TARGET == HWY_AVX2
    return hn::Combine(float_tag,
                       hn::LoadU(four, reinterpret_cast<const float*>(record_of(lane + 4)) + field), low);
#else
    return low;
#endif
}

template <class RecordOf>
HWY_INLINE void store_row(Floats row, const RecordOf& record_of, std::uint32_t lane, std::size_t field) {
    const hn::Full128<float> four;
#if HWY_TARGET == HWY_AVX2
    hn::StoreU(hn::LowerHalf(four, row), four, reinterpret_cast<float*>(record_of(lane)) + field);
    hn::StoreU(hn::UpperHalf(four, row), four, reinterpret_cast<float*>(record_of(lane + 4)) + field);
#else
    hn::StoreU(row, four, reinterpret_cast<float*>(record_of(lane)) + field);
#endif
}

/// Turns four rows into four columns, in each group of four lanes.
HWY_INLINE void transpose(Floats a, Floats b, Floats c, Floats d, Floats* columns) {
    const Floats low_ac = hn::InterleaveLower(float_tag, a, c);
    const Floats low_bd = hn::InterleaveLower(float_tag, b, d);
    const Floats high_ac = hn::InterleaveUpper(float_tag, a, c);
    const Floats high_bd = hn::InterleaveUpper(float_tag, b, d);
    columns[0] = hn::InterleaveLower(float_tag, low_ac, low_bd);
    columns[1] = hn::InterleaveUpper(float_tag, low_ac, low_bd);
    columns[2] = hn::InterleaveLower(float_tag, high_ac, high_bd);
    columns[3] = hn::InterleaveUpper(float_tag, high_ac, high_bd);
}
#endif

/// One record a lane: `record_of(lane)` points at it. `Wide` has a whole vector for each 32-bit field.
/// `Fields` are copied from `First` on, four or more; 0 stands for all that `Wide` has.
template <std::size_t Fields = 0, std::size_t First = 0, class Wide, class RecordOf>
HWY_INLINE void gather(const RecordOf& record_of, Wide& wide) {
    constexpr std::size_t end = Fields == 0 ? sizeof(Wide) / sizeof(Floats) : First + Fields;
    static_assert(end * sizeof(float) <= sizeof(*record_of(0)) && end * sizeof(Floats) <= sizeof(Wide));
#if HWY_TARGET == HWY_SCALAR
    std::memcpy(static_cast<void*>(reinterpret_cast<Floats*>(&wide) + First),
                reinterpret_cast<const float*>(record_of(0)) + First, (end - First) * sizeof(float));
#else
    HWY_UNROLL(8)
    for (std::size_t next = First; next < end; next += 4) {
        const std::size_t field = std::min(next, end - 4);
        transpose(load_row(record_of, 0, field), load_row(record_of, 1, field), load_row(record_of, 2, field),
                  load_row(record_of, 3, field), reinterpret_cast<Floats*>(&wide) + field);
    }
#endif
}

/// The inverse of `gather`.
template <std::size_t Fields = 0, class Wide, class RecordOf>
HWY_INLINE void scatter(const Wide& wide, const RecordOf& record_of) {
    constexpr std::size_t fields = Fields == 0 ? sizeof(Wide) / sizeof(Floats) : Fields;
    static_assert(fields * sizeof(float) <= sizeof(*record_of(0)));
#if HWY_TARGET == HWY_SCALAR
    std::memcpy(static_cast<void*>(record_of(0)), &wide, fields * sizeof(float));
#else
    HWY_UNROLL(8)
    for (std::size_t next = 0; next < fields; next += 4) {
        const std::size_t field = std::min(next, fields - 4);
        const Floats* columns = reinterpret_cast<const Floats*>(&wide) + field;
        Floats rows[4];
        transpose(columns[0], columns[1], columns[2], columns[3], rows);
        HWY_UNROLL(4)
        for (std::uint32_t lane = 0; lane < 4; ++lane) {
            store_row(rows[lane], record_of, lane, field);
        }
    }
#endif
}

/// One value a lane, from the host's memory: floats as Floats, and whole numbers as Ints.
template <class T>
HWY_INLINE auto pick(Strided<const T> values, const std::uint32_t* indices) {
    std::conditional_t<std::is_same_v<T, float>, float, std::uint32_t> picked[lane_count];
    HWY_UNROLL(8)
    for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
        picked[lane] = values[indices[lane]];
    }
    return load(picked);
}

HWY_INLINE Number2 pick(VectorsIn points, const std::uint32_t* indices) {
    return {pick(points.axis(0), indices), pick(points.axis(1), indices)};
}

VEER_KERNEL_END
