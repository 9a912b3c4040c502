#pragma once

// Marching in formation. Each tick, lay out the slots with formation_slots and steer each member with
// keep_slot; call assign_slots when the members or the shape have changed. In 3D, y is up.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "veer/api.h"
#include "veer/steering.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status
#pragma push_macro("slots")  // Qt defines it.
#undef slots

/// The most members that assign_slots takes. Its time grows with up to the cube of their number.
inline constexpr std::size_t max_formation_members = 1024;

enum class FormationShape : int {
    line,    ///< Abreast of the leader.
    column,  ///< In single file behind it.
    wedge,   ///< In a V with the leader at its tip.
    circle,  ///< Evenly round it.
    grid,    ///< In ranks behind it.
    custom,  ///< In the given slots.
};

template <Vector V>
struct FormationLayout {
    FormationShape shape = FormationShape::wedge;
    ScalarOf<V> spacing = 2;    ///< Between neighbors; more than 0.
    std::uint32_t columns = 0;  ///< Of a grid. 0 makes it about square.
    /// For `custom`: offsets from a leader that faces +x, filled in order. Members beyond these form a
    /// grid behind the rearmost.
    std::span<const V> slots;
};

/// What the slots are attached to: usually the leader, with a heading that turns gently.
template <Vector V>
struct FormationAnchor {
    V position;
    V velocity;
    V heading{1, 0};            ///< Of any length but 0. In 3D its y is ignored.
    ScalarOf<V> turn_rate = 0;  ///< Radians a second, from +x toward +y, or in 3D toward +z.
};

/// Fills `slots` with the world positions for that many members.
/// Fails if an input is not finite, the spacing is not positive or the heading is zero.
template <Vector V>
VEER_API Status formation_slots(const FormationAnchor<V>& anchor, const Like<FormationLayout<V>>& layout,
                                Like<std::span<V>> slots) noexcept;

/// Working memory for assign_slots, which allocates nothing once this has grown. Its contents mean
/// nothing between calls.
struct SlotWorkspace {
    std::vector<Vec3d> points;
    std::vector<double> numbers;
    std::vector<std::uint32_t> indices;
};

/// Gives member `i` the slot `assignment[i]`, so that the ways are short and no two of them cross.
/// Spare slots at the end of the list stay empty. The members' order does not matter; those on the same
/// spot are told apart by id. Fails if there are more members than slots or than max_formation_members,
/// or if `assignment` is not as long as `members`.
template <Vector V>
VEER_API Status assign_slots(Like<std::span<const BasicAgent<V>>> members, Like<std::span<const V>> slots,
                             std::span<std::uint32_t> assignment, SlotWorkspace& workspace) noexcept;

/// Steers a member to `slot`, a world position that moves and turns with the anchor, and keeps it there.
template <Vector V>
VEER_API Result<BasicSteering<V>> keep_slot(const BasicAgent<V>& agent, const FormationAnchor<V>& anchor,
                                            Like<V> slot) noexcept;

struct LeaderSpeedOptions {
    /// The leader slows when a member is farther than this from its slot, and most at twice this.
    double slack = 2;
    /// The share of its top speed that the leader always keeps, from 0 to 1.
    double min_pace = 0.2;
};

/// The speed to which `leader` should keep so that everyone can follow; `slots[i]` is that of `members[i]`.
/// Fails if the two lists differ in length.
template <Vector V>
VEER_API Result<ScalarOf<V>> leader_speed(const BasicAgent<V>& leader,
                                          Like<std::span<const BasicAgent<V>>> members,
                                          Like<std::span<const V>> slots,
                                          const LeaderSpeedOptions& options = {}) noexcept;

#pragma pop_macro("slots")
#pragma pop_macro("Status")

}  // namespace veer
