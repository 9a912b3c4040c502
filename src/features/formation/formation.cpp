#include "features/formation/formation.hpp"

#include "math/check_each.hpp"
#include "math/memory.hpp"
#include "math/trig.hpp"
#include "motion/checks.hpp"

namespace veer {
namespace detail {
namespace {

// Offsets are in spacings, from a leader that faces +x.

/// 1, -1, 2, -2 and so on.
double by_turns(std::size_t index) noexcept {
    const std::size_t rank = index / 2 + 1;
    return index % 2 == 0 ? static_cast<double>(rank) : -static_cast<double>(rank);
}

Vec2d in_wedge(std::size_t index) noexcept {
    return Vec2d{-abs(by_turns(index)), by_turns(index)} * sqrt(0.5);
}

/// The radius keeps a spacing between neighbors, and to the leader.
Vec2d in_circle(std::size_t index, std::size_t count) noexcept {
    const double half_step = pi<double> / static_cast<double>(count);
    const double radius = count <= 6 ? 1 : 0.5 / sin(half_step);
    const SinCos<double> angle = sin_cos(2 * half_step * static_cast<double>(index));
    return Vec2d{-angle.cos, angle.sin} * radius;
}

/// A short last rank is centered.
Vec2d in_grid(std::size_t index, std::size_t count, std::size_t columns) noexcept {
    columns = grid_columns(count, columns);
    const std::size_t rank = index / columns;
    const std::size_t width = min(columns, count - rank * columns);
    return {-static_cast<double>(rank + 1),
            static_cast<double>(index % columns) - static_cast<double>(width - 1) / 2};
}

Vec2d in_shape(FormationShape shape, std::size_t index, std::size_t count, std::size_t columns) noexcept {
    switch (shape) {
        case FormationShape::line:
            return {0, by_turns(index)};
        case FormationShape::column:
            return in_grid(index, count, 1);
        case FormationShape::wedge:
            return in_wedge(index);
        case FormationShape::circle:
            return in_circle(index, count);
        default:
            return in_grid(index, count, columns);
    }
}

template <Vector V>
Status check_anchor(const FormationAnchor<V>& anchor) noexcept {
    VEER_TRY(check_finite("anchor.position", anchor.position));
    VEER_TRY(check_finite("anchor.velocity", anchor.velocity));
    VEER_TRY(check_finite("anchor.heading", anchor.heading));
    if (is_zero(on_ground(anchor.heading))) {
        return Error(ErrorCode::invalid_argument, "anchor.heading",
                     "must not be zero, or straight up or down");
    }
    return check_finite("anchor.turn_rate", anchor.turn_rate);
}

template <Vector V>
Status check_points(std::string_view place, std::span<const V> points) noexcept {
    return check_each(place, points, [](V point) { return check_finite("", point); });
}

template <Vector V>
Status check_layout(const FormationLayout<V>& layout) noexcept {
    if (layout.shape < FormationShape::line || layout.shape > FormationShape::custom) {
        return Error(ErrorCode::invalid_argument, "layout.shape", "must be one of FormationShape");
    }
    VEER_TRY(check_positive("layout.spacing", layout.spacing));
    if (layout.shape != FormationShape::custom) return {};
    if (layout.slots.empty()) {
        return Error(ErrorCode::invalid_argument, "layout.slots", "is empty, but the shape is custom");
    }
    return check_points("layout.slots", layout.slots);
}

template <Vector V>
Status check_members(std::span<const BasicAgent<V>> members) noexcept {
    return check_each("members", members, [](const BasicAgent<V>& member) -> Status {
        VEER_TRY(check_finite("position", member.position));
        return check_non_negative("max_speed", member.max_speed);
    });
}

Status check_one_each(std::string_view place, std::size_t count, std::size_t members) noexcept {
    if (count == members) return {};
    return Error(ErrorCode::invalid_argument, {place},
                 {"has ", NumberText(count), " items, but there are ", NumberText(members), " members"});
}

/// Calls `place(index, position)` for each of `count` slots.
template <Vector V, class Place>
void visit_slots(const FormationAnchor<V>& anchor, const FormationLayout<V>& layout, std::size_t count,
                 const Place& place) noexcept {
    const Vec2d heading = unit(on_ground(anchor.heading));
    const std::size_t listed = layout.shape == FormationShape::custom ? min(layout.slots.size(), count) : 0;
    Vec2d rear;
    for (std::size_t index = 0; index < listed; ++index) {
        const Vec2d offset = on_ground(layout.slots[index]);
        const V height = layout.slots[index] - from_ground<V>(offset);
        place(index, anchor.position + from_ground<V>(turned(offset, heading)) + height);
        rear.x = min(rear.x, offset.x);
    }
    for (std::size_t index = listed; index < count; ++index) {
        const Vec2d offset = in_shape(layout.shape, index - listed, count - listed, layout.columns) *
                             static_cast<double>(layout.spacing);
        place(index, anchor.position + from_ground<V>(turned(rear + offset, heading)));
    }
}

}  // namespace

template <Vector V>
void lay_out_slots(const FormationAnchor<V>& anchor, const FormationLayout<V>& layout,
                   std::span<V> slots) noexcept {
    visit_slots(anchor, layout, slots.size(),
                [&](std::size_t index, V position) { slots[index] = position; });
}

}  // namespace detail

template <Vector V>
Status formation_slots(const FormationAnchor<V>& anchor, const Like<FormationLayout<V>>& layout,
                       Like<std::span<V>> slots) noexcept {
    VEER_TRY(detail::check_anchor(anchor));
    VEER_TRY(detail::check_layout(layout));
    bool all_fit = true;
    detail::visit_slots(anchor, layout, slots.size(),
                        [&](std::size_t /*index*/, V position) { all_fit &= detail::is_finite(position); });
    if (!all_fit) return detail::unrepresentable("slots");
    detail::lay_out_slots(anchor, layout, slots);
    return {};
}

template <Vector V>
Status assign_slots(Like<std::span<const BasicAgent<V>>> members, Like<std::span<const V>> slots,
                    std::span<std::uint32_t> assignment, SlotWorkspace& workspace) noexcept {
    using detail::NumberText;
    if (members.size() > max_formation_members) {
        return Error(ErrorCode::limit_exceeded, {"members"},
                     {"has ", NumberText(members.size()), " items, but the most is ",
                      NumberText(max_formation_members)});
    }
    if (members.size() > slots.size()) return detail::check_one_each("slots", slots.size(), members.size());
    VEER_TRY(detail::check_one_each("assignment", assignment.size(), members.size()));
    VEER_TRY(detail::check_members(members));
    VEER_TRY(detail::check_points("slots", slots));
    return detail::allocating("workspace", [&]() -> Status {
        detail::match_to_slots(members, slots, assignment, workspace);
        return {};
    });
}

template <Vector V>
Result<BasicSteering<V>> keep_slot(const BasicAgent<V>& agent, const FormationAnchor<V>& anchor,
                                   Like<V> slot) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_anchor(anchor));
    VEER_TRY(detail::check_finite("slot", slot));
    const V velocity = detail::slot_velocity(anchor, slot);
    VEER_TRY(detail::representable("the slot's velocity", velocity));
    return detail::steer_toward(agent, detail::velocity_to_keep(agent, slot, velocity));
}

template <Vector V>
Result<ScalarOf<V>> leader_speed(const BasicAgent<V>& leader, Like<std::span<const BasicAgent<V>>> members,
                                 Like<std::span<const V>> slots, const LeaderSpeedOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_non_negative("leader.max_speed", leader.max_speed));
    VEER_TRY(detail::check_one_each("slots", slots.size(), members.size()));
    VEER_TRY(detail::check_members(members));
    VEER_TRY(detail::check_points("slots", slots));
    VEER_TRY(detail::check_option<T>("options.slack", options.slack));
    VEER_TRY(detail::check_in_range("options.min_pace", options.min_pace, 0, 1));
    detail::Stragglers<T> stragglers;
    for (std::size_t index = 0; index < members.size(); ++index) {
        stragglers.add(members[index], slots[index]);
    }
    return detail::speed_for_leader(leader.max_speed, stragglers, static_cast<T>(options.slack),
                                    static_cast<T>(options.min_pace));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                                  \
    template void detail::lay_out_slots(const FormationAnchor<V>&, const FormationLayout<V>&,                \
                                        std::span<V>) noexcept;                                              \
    template VEER_API Status formation_slots<V>(const FormationAnchor<V>&, const FormationLayout<V>&,        \
                                                std::span<V>) noexcept;                                      \
    template VEER_API Status assign_slots<V>(std::span<const BasicAgent<V>>, std::span<const V>,             \
                                             std::span<std::uint32_t>, SlotWorkspace&) noexcept;             \
    template VEER_API Result<BasicSteering<V>> keep_slot(const BasicAgent<V>&, const FormationAnchor<V>&,    \
                                                         V) noexcept;                                        \
    template VEER_API Result<ScalarOf<V>> leader_speed(const BasicAgent<V>&, std::span<const BasicAgent<V>>, \
                                                       std::span<const V>,                                   \
                                                       const LeaderSpeedOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
