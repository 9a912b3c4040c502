// Picks out the agents that a scalar formula has to look at. Each test errs on the side of looking.

#include "world/steering/chunk_lanes.hpp"

VEER_KERNEL_BEGIN
namespace {

/// The first test of `braking_for_wall`, for the two walls across one axis.
HWY_INLINE Which need_not_brake(Floats position, Floats velocity, float low, float high, Floats acceleration,
                                float dt) {
    const Floats two_steps = acceleration * floats(dt) * floats(0.5F) * floats(2);
    const Floats up = (velocity + hn::Abs(velocity)) * floats(0.5F);
    const Floats down = (hn::Abs(velocity) - velocity) * floats(0.5F);
    return hn::And(up * (up + two_steps) < acceleration * (floats(high) - position),
                   down * (down + two_steps) < acceleration * (position - floats(low)));
}

/// The margins cover `contact_skin` and the rounding of a direction.
HWY_INLINE void box_ball(const Balls& balls, std::uint32_t place, const Vectors3& move, Floats extra,
                         BoxColumn& boxes) {
    Vectors3 from = in_space(load_array(balls.positions, place, balls.count), balls.space);
    Vectors3 to = from + in_space(move, balls.space);
    const Floats reach = (load(balls.radii + place) + extra) * floats(1.01F) + peak(from) * floats(2e-6F) +
                         peak(move) * floats(1e-3F);
    Vectors3 margin{reach, reach, reach};
    Vectors3 low{hn::Min(from.x, to.x), hn::Min(from.y, to.y), hn::Min(from.z, to.z)};
    Vectors3 high{hn::Max(from.x, to.x), hn::Max(from.y, to.y), hn::Max(from.z, to.z)};
    store_column(low - margin, boxes.low, place);
    store_column(high + margin, boxes.high, place);
}

HWY_INLINE Ints cells_at(const VectorColumn& points, std::uint32_t place, const BoxGrid::Axis& axis) {
    const float* coordinates = axis.index == 0 ? points.x : axis.index == 1 ? points.y : points.z;
    const Floats scaled = (load(coordinates + place) - floats(axis.origin)) * floats(axis.cells_per_unit);
    const Ints last = bits_of(floats(static_cast<float>(axis.count - 1)));
    return hn::ConvertTo(int_tag, from_bits(hn::Min(hn::Max(bits_of(scaled), ints(0)), last)));
}

HWY_INLINE Ints sums_at(const BoxGrid& grid, Ints corners) {
    return hn::GatherIndex(int_tag, reinterpret_cast<const std::int32_t*>(grid.sums()), corners);
}

HWY_INLINE Which overlaps(const Vectors3& low, const Vectors3& high, const Aabb& box) {
    const Which on_x = hn::And(low.x <= floats(box.high.x), floats(box.low.x) <= high.x);
    const Which on_y = hn::And(low.y <= floats(box.high.y), floats(box.low.y) <= high.y);
    const Which on_z = hn::And(low.z <= floats(box.high.z), floats(box.low.z) <= high.z);
    return hn::And(hn::And(on_x, on_y), on_z);
}

}  // namespace

SlotMask places_in_box(const Vec3* positions, std::uint32_t count, Space space, const Aabb& box) noexcept {
    SlotMask inside = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        inside |= lane_bits(is_in_box(in_space(load_array(positions, place, count), space), box)) << place;
    }
    return inside & places_between(0, count);
}

SlotMask places_at_ease(const Blend& blend, const Vec3* positions, Space space, const Aabb& box,
                        float dt) noexcept {
    SlotMask at_ease = 0;
    for (std::uint32_t place = 0; place < blend.count; place += lane_count) {
        Vectors3 position = load_array(positions, place, blend.count);
        Vectors3 velocity = load_column(blend.velocity, place);
        const Floats acceleration = load(blend.max_acceleration + place);
        Which easy = need_not_brake(position.x, velocity.x, box.low.x, box.high.x, acceleration, dt);
        if (space != Space::xz)
            easy = hn::And(easy,
                           need_not_brake(position.y, velocity.y, box.low.y, box.high.y, acceleration, dt));
        if (space != Space::xy)
            easy = hn::And(easy,
                           need_not_brake(position.z, velocity.z, box.low.z, box.high.z, acceleration, dt));
        at_ease |= lane_bits(easy) << place;
    }
    return at_ease & places_between(0, blend.count);
}

void box_moves(const Balls& balls, const Vec3* velocities, float dt, BoxColumn& boxes) noexcept {
    for (std::uint32_t place = 0; place < balls.count; place += lane_count) {
        box_ball(balls, place, load_array(velocities, place, balls.count) * floats(dt), floats(0), boxes);
    }
}

void box_intents(const Balls& balls, const Blend& blend, float distance, BoxColumn& boxes) noexcept {
    for (std::uint32_t place = 0; place < balls.count; place += lane_count) {
        const Floats weight = load(blend.weight_sum + place);
        Vectors3 mean = divided(load_column(blend.desired_sum, place), weight);
        Vectors3 intent = select(floats(0) < weight, mean, load_column(blend.velocity, place));
        const Floats square = dot(intent, intent);

        // Without a safe direction, the box holds every one.
        const Which safe = is_safe(square);
        Vectors3 move = divided(intent, hn::Sqrt(square)) * floats(distance);
        box_ball(balls, place, select(safe, move, zero_vectors<3>()),
                 hn::IfThenZeroElse(safe, floats(distance)), boxes);
    }
}

SlotMask places_near_boxes(const BoxColumn& boxes, std::uint32_t count, const BoxGrid& grid,
                           const Aabb& extent) noexcept {
    const Ints corners_a_row = ints(grid.columns().count + 1);
    SlotMask nearby = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which within = overlaps(load_column(boxes.low, place), load_column(boxes.high, place), extent);
        if (!any(within)) continue;
        const Ints left = cells_at(boxes.low, place, grid.columns());
        const Ints right = cells_at(boxes.high, place, grid.columns()) + ints(1);
        const Ints before = cells_at(boxes.low, place, grid.rows()) * corners_a_row;
        const Ints after = (cells_at(boxes.high, place, grid.rows()) + ints(1)) * corners_a_row;
        const Which is_empty = equal(sums_at(grid, after + right) - sums_at(grid, after + left),
                                     sums_at(grid, before + right) - sums_at(grid, before + left));
        nearby |= lane_bits(hn::AndNot(is_empty, within)) << place;
    }
    return nearby & places_between(0, count);
}

VEER_KERNEL_END
