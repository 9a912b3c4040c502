#pragma once

// Marching in formation. For `enabled`, `weight` and `priority` see Agent.

#include <string_view>

#include "veer/entity.hpp"
#include "veer/formation.hpp"
#include "veer/list.hpp"

namespace veer {

#pragma push_macro("slots")  // Qt defines it.
#undef slots

/// Makes the entity the leader of every FormationMember that names it. If it is an Agent, it slows for
/// stragglers.
struct Formation {
    static constexpr std::string_view type_name = "Formation";
    FormationShape shape = FormationShape::wedge;
    float spacing = 2;
    int columns = 0;  ///< Of a grid. 0 makes it about square.
    /// For `custom`: offsets from a leader that faces +x. Members beyond these form a grid behind.
    List<Vec3> slots;
    float slack = 2;        ///< The leader slows when a member is farther than this from its slot.
    float min_pace = 0.2F;  ///< The share of its top speed that the leader always keeps.
    bool enabled = true;
};

/// Takes a slot in a leader's Formation and keeps to it.
struct FormationMember {
    static constexpr std::string_view type_name = "FormationMember";
    EntityRef leader;
    bool enabled = true;  ///< A disabled member gives up its slot.
    float weight = 1;
    int priority = 0;
};

#pragma pop_macro("slots")

}  // namespace veer
