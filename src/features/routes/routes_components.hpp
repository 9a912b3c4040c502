#pragma once

// Paths and flow fields in a world.

#include "features/routes/path.hpp"
#include "veer/components/navigation.hpp"
#include "world/steering/order.hpp"

namespace veer::detail {

template <>
struct StateOf<FollowPath> {
    Order order;
    PathProgress3 progress;
    bool is_last_leg = false;
    bool announced = false;          ///< Only from a save of 0.1: AgentArrived has been sent for this leg.
    std::optional<Vec3> last_place;  ///< Tells a jump from a walk.
};

template <>
struct StateOf<FollowFlowField> : Order {};

/// Seconds without progress before an agent looks for a way round a solid.
inline constexpr float hindered_time = 0.5F;

/// For ComponentSpec::destination: to `target` by a route.
void route_to(const Simulation& simulation, std::uint32_t slot, const Target& target,
              Destination& destination);

/// Sets the grid and the costs of a valid field, and its directions if it gives them; else they are zero.
void lay_out(const FlowField& field, Space space, FlowCells& cells);

/// veer::flow_cells, for a valid field. It lets std::bad_alloc through.
FlowCells build_flow_cells(const Simulation& simulation, const FlowField& field);

/// Its outline, walls, costly cells and directions, thinned to what a picture can show.
void draw_flow_field(const FlowField& field, Sketch& sketch);

void register_paths(Catalog& catalog);
void register_flow_fields(Catalog& catalog);
void register_follow_flow(Catalog& catalog);
void register_flow_building(Catalog& catalog);
void register_navigate(Catalog& catalog);
void register_routing(Catalog& catalog);

}  // namespace veer::detail
