#pragma once

// A chunk's places as lanes.

#include <algorithm>

#include "math/vector.hpp"
#include "simd/lanes.hpp"
#include "world/steering/motion_job.hpp"

VEER_KERNEL_BEGIN

using Vectors3 = Vectors<3>;

HWY_INLINE Vectors3 load_column(const VectorColumn& column, std::uint32_t place) {
    return load<3>({column.x, column.y, column.z}, place);
}

HWY_INLINE void store_column(const Vectors3& values, VectorColumn& column, std::uint32_t place) {
    store(values.x, column.x + place);
    store(values.y, column.y + place);
    store(values.z, column.z + place);
}

/// The vectors from `place` on, of an array of `count`. Lanes beyond its end are zero.
HWY_INLINE Vectors3 load_array(const Vec3* array, std::uint32_t place, std::uint32_t count) {
    Vectors3 values = zero_vectors<3>();
    if (place + lane_count <= count) [[likely]] {
        hn::LoadInterleaved3(float_tag, &array[place].x, values.x, values.y, values.z);
        return values;
    }
    Vec3 padded[lane_count];
    std::copy(array + place, array + count, padded);
    hn::LoadInterleaved3(float_tag, &padded[0].x, values.x, values.y, values.z);
    return values;
}

/// The vectors from `place` on. Lanes beyond the end repeat the last.
HWY_INLINE Vectors3 load_strided(Strided<const Vec3> array, std::uint32_t place) {
    const Ints places =
        hn::Min(hn::Iota(int_tag, 0) + ints(place), ints(static_cast<std::uint32_t>(array.count - 1)));
    const Ints offsets = places * ints(static_cast<std::uint32_t>(array.stride));
    return {hn::GatherOffset(float_tag, &array.data->x, offsets),
            hn::GatherOffset(float_tag, &array.data->y, offsets),
            hn::GatherOffset(float_tag, &array.data->z, offsets)};
}

HWY_INLINE void store_array(const Vectors3& values, Vec3* array, std::uint32_t place, std::uint32_t count) {
    if (place + lane_count <= count) [[likely]] {
        hn::StoreInterleaved3(values.x, values.y, values.z, float_tag, &array[place].x);
        return;
    }
    Vec3 padded[lane_count];
    hn::StoreInterleaved3(values.x, values.y, values.z, float_tag, &padded[0].x);
    std::copy_n(padded, count - place, array + place);
}

HWY_INLINE Vectors3 in_every_lane(Vec3 value) {
    return {floats(value.x), floats(value.y), floats(value.z)};
}

/// The lanes that stand for `places`, when the first stands for `place`.
HWY_INLINE Which lanes_of(SlotMask places, std::uint32_t place) {
    static constexpr std::uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    static_assert(lane_count <= std::size(bits));
    return less(ints(0), hn::And(ints(places >> place), load(bits)));
}

HWY_INLINE Which is_zero_vector(const Vectors3& a) {
    return hn::Or(hn::Or(a.x, a.y), a.z) == floats(0);
}

HWY_INLINE Which is_safe(Floats square) {
    return hn::And(floats(smallest_safe_square<float>) <= square, square <= floats(largest<float>));
}

HWY_INLINE Vectors3 divided(const Vectors3& a, Floats divisor) {
    return {a.x / divisor, a.y / divisor, a.z / divisor};
}

HWY_INLINE Which is_between(Floats value, float low, float high) {
    return hn::And(floats(low) <= value, value <= floats(high));
}

HWY_INLINE Which is_in_box(const Vectors3& point, const Aabb& box) {
    const Which on_ground =
        hn::And(is_between(point.x, box.low.x, box.high.x), is_between(point.z, box.low.z, box.high.z));
    return hn::And(on_ground, is_between(point.y, box.low.y, box.high.y));
}

/// `steered`, with the coordinate that `space` does not steer taken from `original`.
HWY_INLINE Vectors3 carrying(const Vectors3& steered, const Vectors3& original, Space space) {
    return {steered.x, space == Space::xz ? original.y : steered.y,
            space == Space::xy ? original.z : steered.z};
}

HWY_INLINE Vectors3 in_space(const Vectors3& a, Space space) {
    return carrying(a, zero_vectors<3>(), space);
}

VEER_KERNEL_END
