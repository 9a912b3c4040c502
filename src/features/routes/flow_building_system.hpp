#pragma once

// Keeping a world's flow fields built for those who follow them.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "features/routes/flow_field.hpp"
#include "features/routes/routes_components.hpp"

namespace veer::detail {

/// The built fields. Each step compares them with what they were built from, so none is ever stale, and
/// one is rebuilt only when it was edited or a goal has moved to other cells.
template <>
struct ScratchOf<FlowField> {
    /// For the followers of one width. Cells that are too tight for them cost 0.
    struct Flow {
        std::uint32_t width = 1;  // In cells.
        bool is_current = false;
        CellGrid grid;
        std::vector<float> costs;
        std::vector<std::uint32_t> goal_cells;
        std::vector<Vec2> directions;  // Empty until it is built.
        std::vector<float> times;
    };

    struct Built {
        std::uint32_t slot = no_slot;
        Space space = Space::xz;
        std::vector<std::byte> source;  // The packed component.
        FlowCells cells;
        std::vector<Flow> flows;
    };

    std::vector<Built> fields;  // In slot order.
    std::vector<std::uint32_t> goal_cells;
    std::vector<std::uint8_t> tight;
    FlowBuilder builder;
};

using BuiltField = ScratchOf<FlowField>::Built;
using Flow = ScratchOf<FlowField>::Flow;

/// Routes know the walls of a solid field, so a follower can take one in its place.
inline bool may_be_routed(const Simulation& simulation, const FlowField& field) {
    return field.solid && simulation.space() != Space::xyz;
}

/// Building a large field would hold up its step. Routes search only the followers' ways, within a budget,
/// but know no costs other than a map's.
inline bool is_always_routed(const Simulation& simulation, const FlowField& field) {
    constexpr std::size_t most_letters = 20'000;
    return may_be_routed(simulation, field) && field.map.size() > most_letters;
}

/// The entity must have a FlowField.
const BuiltField& built_field(const Simulation& simulation, std::uint32_t slot);

/// The flow for the width of the follower in `slot`. The field must have costs.
const Flow& flow_for(const Simulation& simulation, std::uint32_t slot, const BuiltField& built);

}  // namespace veer::detail
