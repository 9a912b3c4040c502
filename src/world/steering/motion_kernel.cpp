// Restates `seek_velocity`, `acceleration_toward`, `next_velocity`, `unit` and motion/remainder.hpp for a
// group of agents at a time.

#include "motion/remainder.hpp"
#include "world/steering/chunk_lanes.hpp"

VEER_KERNEL_BEGIN
namespace {

/// `limit`. Adds to `unsafe` the lanes in which that would rescale.
HWY_INLINE Vectors3 limited(const Vectors3& a, Floats max_length, Which& unsafe) {
    const Floats square = dot(a, a);
    const Which is_short = square + floats(smallest_safe_square<float>) < max_length * max_length;
    if (hn::AllTrue(float_tag, is_short)) return a;
    unsafe = hn::Or(unsafe, hn::Not(hn::Or(is_short, is_safe(square))));
    const Floats length = hn::Sqrt(square);
    return select(hn::Or(is_short, length <= max_length), a, divided(a, length) * max_length);
}

/// A sum is never minus zero, so finite terms at a weight of zero leave it as it was.
HWY_INLINE void add_to_sums(Blend& blend, std::uint32_t place, const Vectors3& desired,
                            const Vectors3& acceleration, Floats weight) {
    store_column(load_column(blend.desired_sum, place) + desired * weight, blend.desired_sum, place);
    store_column(load_column(blend.acceleration_sum, place) + acceleration * weight, blend.acceleration_sum,
                 place);
    store(load(blend.weight_sum + place) + weight, blend.weight_sum + place);
    blend.disturbed |= lane_bits(hn::AndNot(is_zero_vector(acceleration), floats(0) < weight)) << place;
}

/// Overwrites the `chosen` lanes alone.
HWY_INLINE void store_chosen(Which chosen, const Vectors3& values, Vec3* array, std::uint32_t place,
                             std::uint32_t count) {
    if (hn::AllTrue(float_tag, chosen)) return store_array(values, array, place, count);
    store_array(select(chosen, values, load_array(array, place, count)), array, place, count);
}

HWY_INLINE Which is_far_out(Floats coordinate) {
    return floats(far_coordinate) <= hn::Abs(coordinate);
}

HWY_INLINE Floats valid_part(Floats coordinate, Floats remainder) {
    return hn::IfThenElseZero(hn::And(is_far_out(coordinate), coordinate + remainder == coordinate),
                              remainder);
}

HWY_INLINE Floats owed_along(Floats start, Floats step, Floats remainder) {
    return hn::IfThenElse(is_far_out(start), step + valid_part(start, remainder), step);
}

/// Those of the lanes `moving` whose velocity is of a usual size, and whose `end` is in `box` and the sphere.
HWY_INLINE Which may_move(Which moving, const Vectors3& velocity, const Vectors3& end, const Aabb& box,
                          const FreeMove& move) {
    const Which usual = hn::Or(is_safe(dot(velocity, velocity)), is_zero_vector(velocity));
    Vectors3 offset = end - in_every_lane(move.center);
    const Which inside = hn::And(is_in_box(end, box), dot(offset, offset) < floats(move.radius_squared));
    return hn::And(hn::And(moving, usual), inside);
}

HWY_INLINE void store_moves(const FreeMove& move, std::uint32_t place, std::uint32_t count, Which chosen,
                            const Vectors3& start, const Vectors3& velocity, const Vectors3& end) {
    const Floats square = dot(velocity, velocity);
    store_array(select(chosen, end, start), move.positions, place, count);
    store_chosen(chosen, velocity, move.velocities, place, count);
    store_chosen(hn::And(chosen, is_safe(square)), divided(velocity, hn::Sqrt(square)), move.forwards, place,
                 count);
}

/// move_free() for those that end near the origin.
HWY_INLINE SlotMask move_near(const FreeMove& move, SlotMask movers) {
    constexpr float edge = far_coordinate * (1 - epsilon<float> / 2);  // The last float before it.
    const auto clipped = [](float coordinate, float sign) {
        return coordinate * sign > edge ? edge * sign : coordinate;
    };
    const auto [low, high] = move.box;
    const Aabb box{{clipped(low.x, -1), clipped(low.y, -1), clipped(low.z, -1)},
                   {clipped(high.x, 1), clipped(high.y, 1), clipped(high.z, 1)}};
    const std::uint32_t count = move.count;
    const Space space = move.space;
    SlotMask moved = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which moving = lanes_of(movers, place);
        Vectors3 start = load_array(move.positions, place, count);
        Vectors3 velocity = load_array(move.new_velocities, place, count);
        Vectors3 end = in_space(start, space) + velocity * floats(move.dt);
        const Which chosen = may_move(moving, velocity, end, box, move);
        if (!any(chosen)) continue;
        store_moves(move, place, count, chosen, start, velocity, carrying(end, start, space));
        moved |= lane_bits(chosen) << place;
    }
    return moved;
}

/// The same for those that end far from it.
HWY_NOINLINE SlotMask move_far(const FreeMove& move, SlotMask movers) {
    const std::uint32_t count = move.count;
    SlotMask moved = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which moving = lanes_of(movers, place);
        if (!any(moving)) continue;
        Vectors3 start = load_array(move.positions, place, count);
        Vectors3 velocity = load_array(move.new_velocities, place, count);
        Vectors3 from = in_space(start, move.space);
        Vectors3 step = velocity * floats(move.dt);
        const Which far_movers = hn::And(moving, is_far_out(peak(from + step)));
        if (!any(far_movers)) continue;

        Vectors3 remainder = load_array(move.remainders, place, count);
        Vectors3 owed{owed_along(from.x, step.x, remainder.x), owed_along(from.y, step.y, remainder.y),
                      owed_along(from.z, step.z, remainder.z)};
        Vectors3 end = from + owed;
        const Which chosen = may_move(far_movers, velocity, end, move.box, move);
        store_moves(move, place, count, chosen, start, velocity, carrying(end, start, move.space));
        Vectors3 left = owed - (end - from);
        left = {valid_part(end.x, left.x), valid_part(end.y, left.y), valid_part(end.z, left.z)};
        store_array(select(chosen, left, remainder), move.remainders, place, count);
        moved |= lane_bits(chosen) << place;
    }
    return moved;
}

}  // namespace

void begin_blend(Blend& blend, const Vec3* velocities) noexcept {
    blend.disturbed = 0;
    for (std::uint32_t place = 0; place < blend.count; place += lane_count) {
        store_column(load_array(velocities, place, blend.count), blend.velocity, place);
        store_column(zero_vectors<3>(), blend.desired_sum, place);
        store_column(zero_vectors<3>(), blend.acceleration_sum, place);
        store(floats(0), blend.weight_sum + place);
    }
}

void blend_pushes(Blend& blend, Strided<const Vec3> accelerations, const float* weights) noexcept {
    const std::uint32_t count = blend.count;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        Vectors3 push = load_strided(accelerations, place);
        Vectors3 desired = load_column(blend.velocity, place) + push * load(blend.response_time + place);
        add_to_sums(blend, place, desired, push,
                    hn::IfThenZeroElse(is_zero_vector(push), load(weights + place)));
    }
}

SlotMask blend_large_pushes(Blend& blend, const Vec3* accelerations, float weight, SlotMask places) noexcept {
    const std::uint32_t count = blend.count;
    SlotMask served = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        Vectors3 push = load_array(accelerations, place, count);
        Which unsafe = hn::Not(dot(push, push) < floats(1e35F));
        Vectors3 meant = limited(push, load(blend.max_acceleration + place), unsafe);
        Vectors3 desired = load_column(blend.velocity, place) + meant * load(blend.response_time + place);

        const Which chosen = hn::AndNot(unsafe, lanes_of(places, place));
        add_to_sums(blend, place, select(chosen, desired, zero_vectors<3>()),
                    select(chosen, push, zero_vectors<3>()),
                    hn::IfThenElseZero(hn::AndNot(is_zero_vector(push), chosen), floats(weight)));
        served |= lane_bits(chosen) << place;
    }
    return served;
}

SlotMask blend_seeks(Blend& blend, const Vec3* positions, Space space, const Seeks& seeks,
                     float* distances) noexcept {
    const std::uint32_t count = blend.count;
    SlotMask served = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which seeking = lanes_of(seeks.places, place);
        if (!any(seeking)) continue;
        Vectors3 offset =
            load_column(seeks.targets, place) - in_space(load_array(positions, place, count), space);
        const Floats distance = hn::Sqrt(dot(offset, offset));
        Vectors3 desired = divided(offset, distance) * load(blend.max_speed + place);
        Vectors3 wanted =
            divided(desired - load_column(blend.velocity, place), load(blend.response_time + place));
        Which unsafe = hn::Not(is_safe(dot(offset, offset)));
        Vectors3 acceleration = limited(wanted, load(blend.max_acceleration + place), unsafe);

        const Which chosen =
            hn::AndNot(unsafe, hn::And(seeking, load(seeks.near_distances + place) < distance));
        add_to_sums(blend, place, select(chosen, desired, zero_vectors<3>()),
                    select(chosen, acceleration, zero_vectors<3>()),
                    hn::IfThenElseZero(chosen, load(seeks.weights + place)));
        const Floats before = load(distances + place);
        store(hn::IfThenElse(hn::And(chosen, distance < before), distance, before), distances + place);
        served |= lane_bits(chosen) << place;
    }
    return served;
}

SlotMask blend_desires(Blend& blend, const Vec3* desired, Space space, const float* weights,
                       SlotMask places) noexcept {
    const std::uint32_t count = blend.count;
    SlotMask served = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which asked = lanes_of(places, place);
        if (!any(asked)) continue;
        Vectors3 given = load_array(desired, place, count);
        const Which no_x = given.x == floats(unwritten);
        const Which no_y = given.y == floats(unwritten);
        const Which no_z = given.z == floats(unwritten);
        given = {hn::IfThenZeroElse(no_x, given.x), hn::IfThenZeroElse(no_y, given.y),
                 hn::IfThenZeroElse(no_z, given.z)};
        Which unsafe = hn::Not(dot(given, given) < floats(1e17F));
        Vectors3 velocity = in_space(given, space);
        Vectors3 wanted =
            divided(velocity - load_column(blend.velocity, place), load(blend.response_time + place));
        Vectors3 acceleration = limited(wanted, load(blend.max_acceleration + place), unsafe);

        const Which safe = hn::AndNot(unsafe, asked);
        const Which chosen = hn::AndNot(hn::And(hn::And(no_x, no_y), no_z), safe);
        add_to_sums(blend, place, select(chosen, velocity, zero_vectors<3>()),
                    select(chosen, acceleration, zero_vectors<3>()),
                    hn::IfThenElseZero(chosen, load(weights + place)));
        served |= lane_bits(safe) << place;
    }
    return served;
}

// In two short loops, the groups' roots and divisions overlap.
SlotMask end_blend(const Blend& blend, float dt, Vec3* accelerations, Vec3* velocities) noexcept {
    const std::uint32_t count = blend.count;
    const Which none = hn::FirstN(float_tag, 0);
    SlotMask left_over = 0;
    VectorColumn wanted;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        Which unsafe = none;
        Vectors3 acceleration =
            limited(load_column(blend.acceleration_sum, place), load(blend.max_acceleration + place), unsafe);
        store_array(acceleration, accelerations, place, count);
        store_column(load_column(blend.velocity, place) + acceleration * floats(dt), wanted, place);
        left_over |= lane_bits(unsafe) << place;
    }
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        Which unsafe = none;
        Vectors3 velocity = limited(load_column(wanted, place), load(blend.max_speed + place), unsafe);
        store_array(velocity, velocities, place, count);

        // The margin covers the rounding of a length.
        const Floats least = load(blend.min_speed + place) * floats(1.0001F);
        const Which slow = dot(velocity, velocity) < least * least + floats(smallest_safe_square<float>);
        left_over |= lane_bits(hn::Or(unsafe, hn::And(floats(0) < least, slow))) << place;
    }
    return left_over;
}

SlotMask move_free(const FreeMove& move, SlotMask movers) noexcept {
    const SlotMask moved = move_near(move, movers);
    return moved == movers ? moved : moved | move_far(move, movers & ~moved);
}

VEER_KERNEL_END
