// Picks out the agents that a scalar formula has to look at. Each test errs on the side of looking.

#include "simd/lane_numbers.hpp"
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
    store_column(from, boxes.from, place);
    store_column(to - from, boxes.move, place);
    store(reach, boxes.radii + place);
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

/// The cells under each place's box, and how many entries they have.
struct CellColumns {
    std::uint32_t first_column[chunk_size];
    std::uint32_t last_column[chunk_size];
    std::uint32_t first_row[chunk_size];
    std::uint32_t last_row[chunk_size];
    std::uint32_t entries[chunk_size];

    BoxGrid::Cells at(std::uint32_t place) const {
        return {first_column[place], last_column[place], first_row[place], last_row[place]};
    }
};

/// Restates `entries_in(cells_of(box))`. Returns the places that have any; `cells` is set only for those.
HWY_INLINE SlotMask count_entries(const BoxColumn& boxes, std::uint32_t count, const SolidTree& tree,
                                  CellColumns& cells) {
    const BoxGrid& grid = tree.grid();
    const Ints corners_a_row = ints(grid.columns().count + 1);
    SlotMask nearby = 0;
    for (std::uint32_t place = 0; place < count; place += lane_count) {
        const Which within =
            overlaps(load_column(boxes.low, place), load_column(boxes.high, place), tree.extent());
        if (!any(within)) continue;
        const Ints left = cells_at(boxes.low, place, grid.columns());
        const Ints right = cells_at(boxes.high, place, grid.columns());
        const Ints first_row = cells_at(boxes.low, place, grid.rows());
        const Ints last_row = cells_at(boxes.high, place, grid.rows());
        const Ints before = first_row * corners_a_row;
        const Ints after = last_row * corners_a_row + corners_a_row;
        const Ints entries = (sums_at(grid, after + right + ints(1)) - sums_at(grid, after + left)) -
                             (sums_at(grid, before + right + ints(1)) - sums_at(grid, before + left));
        store(left, cells.first_column + place);
        store(right, cells.last_column + place);
        store(first_row, cells.first_row + place);
        store(last_row, cells.last_row + place);
        store(entries, cells.entries + place);
        nearby |= lane_bits(hn::AndNot(equal(entries, ints(0)), within)) << place;
    }
    return nearby & places_between(0, count);
}

/// Whether the ball at `place` passes clear of the hulls of `count` entries, which are one a lane.
HWY_INLINE bool passes_hulls(const BoxColumn& boxes, std::uint32_t place, const SolidTree& tree,
                             const std::uint32_t* entries, std::uint32_t count) {
    Vectors3 from = in_every_lane(boxes.from.at(place));
    Vectors3 move = in_every_lane(boxes.move.at(place));
    // The small terms cover squares that underflow.
    const Floats inverse_square = floats(1) / (dot(move, move) + floats(1e-36F));
    const Floats radius = floats(boxes.radii[place] + 1e-14F);
    for (std::uint32_t first = 0; first < count; first += lane_count) {
        struct {
            Vectors3 center;
            Floats radius;
        } hull;
        const auto item_of = [&](std::uint32_t lane) {
            return BoxGrid::index_of(entries[std::min(first + lane, count - 1)]);
        };
        gather([&](std::uint32_t lane) { return tree.hulls() + item_of(lane); }, hull);
        Vectors3 offset = hull.center - from;
        const Floats share = hn::Min(hn::Max(dot(offset, move) * inverse_square, floats(0)), floats(1));
        Vectors3 gap = offset - move * share;
        const Floats reach = hull.radius + radius;
        const std::uint32_t met = lane_bits(hn::Not(reach * reach < dot(gap, gap)));
        if (met == 0) continue;
        tree.prefetch_solid(item_of(static_cast<std::uint32_t>(std::countr_zero(met))));
        return false;
    }
    return true;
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

// All lists are made before any is read, so that the waits for memory overlap.
SlotMask places_near_solids(const BoxColumn& boxes, std::uint32_t count, const SolidTree& tree) noexcept {
    constexpr std::uint32_t most_entries = 24;
    constexpr std::uint32_t most_rows = 16;
    CellColumns cells;
    SlotMask nearby = count_entries(boxes, count, tree, cells);
    std::uint32_t entries[chunk_size][most_entries + BoxGrid::overrun];
    SlotMask listed = 0;
    for (const std::uint32_t place : SetBits(nearby)) {
        if (cells.entries[place] > most_entries ||
            cells.last_row[place] - cells.first_row[place] >= most_rows)
            continue;
        tree.grid().copy_entries(cells.at(place), entries[place]);
        listed |= only(place);
    }
    for (const std::uint32_t place : SetBits(listed)) {
        const bool passes = passes_hulls(boxes, place, tree, entries[place], cells.entries[place]);
        nearby &= ~(static_cast<SlotMask>(passes) << place);
    }
    return nearby;
}

VEER_KERNEL_END
