#pragma once

// The world's solids as the route planner knows them.

#include <cstdint>
#include <string>
#include <vector>

#include "veer/route_map.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// Follows what does not move. A map's answers depend only on what it holds, so this is no part of the state.
class WorldMap {
public:
    /// The map of the solids that `heights` admits. A `fence` is one more wall, and the agents in the slots
    /// `posts` are solid too. The map is valid until the next call.
    Result<const RouteMap*> of(const Simulation& simulation, const SolidFilter& heights,
                               std::span<const Vec2> fence = {}, std::span<const std::uint32_t> posts = {});

    bool empty() const { return floors_.empty(); }

    /// Of the one that of() gave last.
    float cell_size() const { return floors_[last_].grid.cell_size; }

    /// Gives up the one that of() gave last.
    RouteMap take() { return std::move(floors_[last_].map); }

private:
    /// For all heights that pass under and over the same solids.
    struct Floor {
        std::uint64_t left_out = 0;  ///< A digest of those, and of the fence.
        std::optional<std::uint64_t> solids;
        CellGrid grid;
        std::string lines;
        RouteMap map;
    };

    Status follow_tiles(const TileGrid* tiles, Floor& floor);
    Status follow_outlines(const Simulation& simulation, const SolidFilter& heights, const TileGrid* main,
                           std::span<const Vec2> fence, std::span<const std::uint32_t> posts, Floor& floor);

    std::vector<Floor> floors_;
    std::size_t last_ = 0;
    TileGrid merged_;
    std::vector<std::uint8_t> cells_;
    std::vector<Vec2> points_;
    std::vector<RouteOutline> outlines_;
    std::vector<std::size_t> ends_;  // Of each outline's points.
};

}  // namespace veer::detail
