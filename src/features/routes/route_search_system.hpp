#pragma once

// Searching for an agent's route on the world's map, round the jams and the posts that have held it up.

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "features/routes/routing_system.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

/// What pulling a route taut costs, in the planner's steps of searching.
inline std::int64_t work_besides_searching(const veer::Route& route) {
    constexpr std::int64_t work_a_route = 25;
    constexpr std::int64_t work_a_point = 10;
    return work_a_route + work_a_point * static_cast<std::int64_t>(route.points.size());
}

inline Vec2 place_on_map(const Simulation& simulation, std::uint32_t slot) {
    return project<Vec2>(simulation.entities.positions[slot], simulation.space());
}

/// Serves one tick. It leaves the jams and the posts of its last search in the scratch.
class RouteSearch {
public:
    explicit RouteSearch(Simulation& simulation)
        : simulation_(simulation), scratch_(simulation.scratch<Waypoints>()) {}

    /// Takes up the map for the agent's height, with the scratch's fence.
    Status use_map_of(std::uint32_t slot);
    const RouteMap& map() const { return *map_; }

    /// All sides of a solid may be equally near to a goal inside it. This prefers the one that faces `start`.
    Vec2 aim_at(Vec2 goal, Vec2 start, float radius) const;

    /// Makes the agent's jams costly. Valid until the next call.
    RouteOptions options_for(const RouteRequest& request, const Destination& destination);

    Status find(Vec2 start, Vec2 goal, RouteOptions options, veer::Route& route);

    /// Those who never make way are solids to an agent whom they have held up, if that leaves it a way.
    Status find_round_posts(const RouteRequest& request, const Destination& destination, Vec2 goal,
                            const RouteOptions& options, veer::Route& route);

    std::int64_t work() const { return work_; }
    void add_work(std::int64_t work) { work_ += work; }

private:
    Status use_map(std::span<const std::uint32_t> posts = {});
    bool list_posts(const RouteRequest& request, const Destination& destination);

    Simulation& simulation_;
    ScratchOf<Waypoints>& scratch_;
    const RouteMap* map_ = nullptr;
    SolidFilter heights_;
    std::optional<std::pair<float, float>> plain_heights_;  // Of `map_`, if it has no fence and no posts.
    std::int64_t work_ = 0;
};

}  // namespace veer::detail
