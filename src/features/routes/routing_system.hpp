#pragma once

// Keeping the orders' waypoints good: who needs a route, and planning those.

#include <cstdint>
#include <vector>

#include "features/routes/routes_components.hpp"
#include "features/routes/solid_digests_system.hpp"
#include "features/routes/world_map_system.hpp"

namespace veer::detail {

/// An agent that needs a route. Requests follow from the state on each tick, so the queue needs none of its
/// own.
struct RouteRequest {
    std::int64_t since = 0;  ///< The tick of the route that it is following; -1 if none serves.
    Vec2 goal;
    float radius = 0;
    float feet = 0;
    float head = 0;
    bool is_alone = false;  ///< Its search cannot be shared.
    bool is_jammed = false;
    std::uint32_t slot = 0;
};

template <>
struct ScratchOf<Waypoints> {
    WorldMap map;
    SolidDigests solids;
    RouteFinder finder;
    std::vector<RouteRequest> requests;
    std::vector<RouteRequest> strays;  ///< Those whose routes have led out of their Boundary.
    std::vector<Vec2> fence;
    std::vector<std::uint64_t> sights;  ///< For GroupColumn.
    std::vector<Vec2> starts;
    std::vector<veer::Route> routes;
    veer::Route lead;
    veer::Route detour;
    std::vector<std::uint32_t> posts;  ///< The slots of agents that stand still and never make way.
    std::vector<CostDisc> discs;
    std::vector<Vec3> points;
    std::vector<Vec3> jams;
};

/// A longer route is cut, and planned again from there.
inline constexpr std::size_t most_waypoints = 48;

/// Builds the map for the agent's height before anyone asks for a route, so that a game's first step pays for
/// that and not its first order. It changes no result.
void load_map(Simulation& simulation, std::uint32_t slot);

/// Gives waypoints to as many of the requests as one tick's work allows, those who have waited longest first.
void plan_routes(Simulation& simulation);

/// Makes `route`, with the scratch's `jams` and `posts`, the agent's Waypoints. `choice` is the alternative
/// that it leads to.
void store_route(Simulation& simulation, const RouteRequest& request, const veer::Route& route, int choice);

}  // namespace veer::detail
