#pragma once

// Lanes that read like float, bool and Vec2, so that a formula can be written once for both.
// Each operation gives, in every lane, the bits that math/scalar.hpp and math/vector.hpp give.

#include <algorithm>
#include <cstring>

#include "batch/kernels/lanes.hpp"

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
template <class Record>
HWY_INLINE Floats load_row(const Record* const* records, std::uint32_t lane, std::size_t field) {
    const hn::Full128<float> four;
    const auto low = hn::LoadU(four, reinterpret_cast<const float*>(records[lane]) + field);
#if HWY_TARGET == HWY_AVX2
    return hn::Combine(float_tag, hn::LoadU(four, reinterpret_cast<const float*>(records[lane + 4]) + field),
                       low);
#else
    return low;
#endif
}

template <class Record>
HWY_INLINE void store_row(Floats row, Record* records, std::uint32_t lane, std::size_t field) {
    const hn::Full128<float> four;
#if HWY_TARGET == HWY_AVX2
    hn::StoreU(hn::LowerHalf(four, row), four, reinterpret_cast<float*>(records + lane) + field);
    hn::StoreU(hn::UpperHalf(four, row), four, reinterpret_cast<float*>(records + lane + 4) + field);
#else
    hn::StoreU(row, four, reinterpret_cast<float*>(records + lane) + field);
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

/// One record a lane. `Wide` has a whole vector for each of the first 32-bit fields of `Record`, four or
/// more.
template <class Wide, class Record>
HWY_INLINE void gather(const Record* const* records, Wide& wide) {
    static_assert(sizeof(Wide) <= sizeof(Record) * lane_count);
#if HWY_TARGET == HWY_SCALAR
    std::memcpy(static_cast<void*>(&wide), records[0], sizeof(wide));
#else
    constexpr std::size_t fields = sizeof(Wide) / sizeof(Floats);
    HWY_UNROLL(8)
    for (std::size_t next = 0; next < fields; next += 4) {
        const std::size_t field = std::min(next, fields - 4);
        transpose(load_row(records, 0, field), load_row(records, 1, field), load_row(records, 2, field),
                  load_row(records, 3, field), reinterpret_cast<Floats*>(&wide) + field);
    }
#endif
}

/// The inverse of `gather`, into one record a lane.
template <class Wide, class Record>
HWY_INLINE void scatter(const Wide& wide, Record* records) {
    static_assert(sizeof(Wide) == sizeof(Record) * lane_count);
#if HWY_TARGET == HWY_SCALAR
    std::memcpy(static_cast<void*>(records), &wide, sizeof(wide));
#else
    constexpr std::size_t fields = sizeof(Wide) / sizeof(Floats);
    HWY_UNROLL(8)
    for (std::size_t next = 0; next < fields; next += 4) {
        const std::size_t field = std::min(next, fields - 4);
        const Floats* columns = reinterpret_cast<const Floats*>(&wide) + field;
        Floats rows[4];
        transpose(columns[0], columns[1], columns[2], columns[3], rows);
        HWY_UNROLL(4)
        for (std::uint32_t lane = 0; lane < 4; ++lane) {
            store_row(rows[lane], records, lane, field);
        }
    }
#endif
}

VEER_KERNEL_END
