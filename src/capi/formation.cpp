#include "veer/c/formation.h"

#include "capi/links.hpp"
#include "math/check.hpp"
#include "veer/formation.hpp"

namespace veer::capi {

template <>
inline constexpr FormationShape last_of<FormationShape> = FormationShape::custom;

template <class Io, Vector V>
void link(Io& io, veer_formation_layout& c, FormationLayout<V>& cpp) {
    VEER_FIELD(shape);
    VEER_FIELD(spacing);
    VEER_FIELD(columns);
    VEER_ARRAY_FIELD(slots);
}

template <class Io, Vector V>
void link(Io& io, veer_formation_anchor& c, FormationAnchor<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(heading);
    VEER_FIELD(turn_rate);
}

template <class Io>
void link(Io& io, veer_leader_speed_options& c, LeaderSpeedOptions& cpp) {
    VEER_FIELD(slack);
    VEER_FIELD(min_pace);
}

namespace {

template <Vector V>
Result<std::vector<V>> make_slots(const FormationAnchor<V>& anchor, const FormationLayout<V>& layout,
                                  std::uint32_t count) {
    constexpr double most_slots = 1 << 20;
    VEER_TRY(detail::check_in_range<double>("count", count, 0, most_slots));
    std::vector<V> slots(count);
    VEER_TRY(formation_slots(anchor, layout, slots));
    return slots;
}

template <Vector V>
Result<std::vector<std::uint32_t>> make_assignment(std::span<const BasicAgent<V>> members,
                                                   std::span<const V> slots) {
    std::vector<std::uint32_t> assignment(members.size());
    SlotWorkspace workspace;
    VEER_TRY(assign_slots<V>(members, slots, assignment, workspace));
    return assignment;
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_formation_layout, FormationLayout<Vec3d>{})
VEER_DEFAULTS(veer_formation_anchor, FormationAnchor<Vec3d>{})
VEER_DEFAULTS(veer_leader_speed_options, LeaderSpeedOptions{})

veer_status veer_formation_slots(int32_t dimensions, const veer_formation_anchor* anchor,
                                 const veer_formation_layout* layout, uint32_t count,
                                 const veer_vec** out_slots, size_t* out_slots_count) {
    return call_in(dimensions, VEER_2D_OR_3D(make_slots), VEER_OUT_ARRAY(out_slots), VEER_IN(anchor),
                   VEER_IN(layout), VEER_IN(count));
}

veer_status veer_assign_slots(int32_t dimensions, const veer_agent* members, size_t members_count,
                              const veer_vec* slots, size_t slots_count, const uint32_t** out_assignment,
                              size_t* out_assignment_count) {
    return call_in(dimensions, VEER_2D_OR_3D(make_assignment), VEER_OUT_ARRAY(out_assignment),
                   VEER_IN_ARRAY(members), VEER_IN_ARRAY(slots));
}

veer_status veer_keep_slot(int32_t dimensions, const veer_agent* agent, const veer_formation_anchor* anchor,
                           const veer_vec* slot, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(keep_slot), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(anchor), VEER_IN(slot));
}

veer_status veer_leader_speed(int32_t dimensions, const veer_agent* leader, const veer_agent* members,
                              size_t members_count, const veer_vec* slots, size_t slots_count,
                              const veer_leader_speed_options* options, double* out_speed) {
    return call_in(dimensions, VEER_2D_OR_3D(leader_speed), VEER_OUT(out_speed), VEER_IN(leader),
                   VEER_IN_ARRAY(members), VEER_IN_ARRAY(slots), VEER_IN(options));
}
