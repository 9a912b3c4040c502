#pragma once

// Sums of floats that do not depend on the order of the terms. Each term is rounded to a whole number of
// steps, 2^22 of which make the sum's *range*, and the steps are added as integers.

#include "simd/lanes.hpp"

VEER_KERNEL_BEGIN

/// The least power of two above `magnitude`, which must be below 2^125.
HWY_INLINE Floats range_above(Floats magnitude) {
    return from_bits(hn::And(bits_of(magnitude), ints(0x7F800000)) + ints(0x00800000));
}

/// Adding this to a term within the range rounds it to a step, and leaves the steps in the low bits.
HWY_INLINE Floats rounder_for(Floats range) {
    return range * floats(3);
}

/// The sum of at most 511 vectors, each with the bits of the rounder still added. It wraps round.
template <int D>
struct BlockSum {
    Ints x;
    Ints y;
    Ints z;

    static HWY_INLINE BlockSum zero() { return {ints(0), ints(0), ints(0)}; }

    /// `taken` is from `all_bits`. The other lanes may hold anything.
    HWY_INLINE void add(Ints taken, const Vectors<D>& term, Floats rounder) {
        accumulate(x, hn::And(taken, bits_of(term.x + rounder)));
        accumulate(y, hn::And(taken, bits_of(term.y + rounder)));
        if constexpr (D == 3) accumulate(z, hn::And(taken, bits_of(term.z + rounder)));
    }
};

/// An ExactSum of at most 511 terms in all, with the same result for less work.
template <int D>
struct ShortSum {
    BlockSum<D> total;

    static HWY_INLINE ShortSum zero() { return {BlockSum<D>::zero()}; }

    HWY_INLINE void add(const BlockSum<D>& block, Ints terms, Floats rounder) {
        const Ints rounders = terms * bits_of(rounder);
        total = {total.x + block.x - rounders, total.y + block.y - rounders, total.z + block.z - rounders};
    }

    HWY_INLINE Vectors<D> steps() const {
        return {hn::ConvertTo(float_tag, total.x), hn::ConvertTo(float_tag, total.y),
                D == 3 ? hn::ConvertTo(float_tag, total.z) : floats(0)};
    }
};

/// The sum of up to 2^16 blocks, in two words.
struct WideSum {
    Ints high;
    Ints low;

    HWY_INLINE void add(Ints steps) {
        high = high + hn::ShiftRight<16>(steps);
        low = low + hn::And(steps, ints(0xFFFF));
    }

    /// The carry comes first, so that the way the terms were split into blocks leaves no trace.
    HWY_INLINE Floats steps() const {
        const Ints carried = high + hn::And(hn::ShiftRight<16>(low), ints(0xFFFF));
        return hn::ConvertTo(float_tag, carried) * floats(65536) +
               hn::ConvertTo(float_tag, hn::And(low, ints(0xFFFF)));
    }
};

template <int D>
struct ExactSum {
    WideSum x;
    WideSum y;
    WideSum z;

    static HWY_INLINE ExactSum zero() { return {{ints(0), ints(0)}, {ints(0), ints(0)}, {ints(0), ints(0)}}; }

    /// `terms` counts what each lane took into the block.
    HWY_INLINE void add(const BlockSum<D>& block, Ints terms, Floats rounder) {
        const Ints rounders = terms * bits_of(rounder);
        x.add(block.x - rounders);
        y.add(block.y - rounders);
        if constexpr (D == 3) z.add(block.z - rounders);
    }

    HWY_INLINE Vectors<D> steps() const { return {x.steps(), y.steps(), D == 3 ? z.steps() : floats(0)}; }
};

VEER_KERNEL_END
