#pragma once

// Pathfinding in a plane, without a world: any-angle routes for any radius, on a map that changes.
// docs/routes.md describes it.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "veer/api.h"
#include "veer/navigation.hpp"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

namespace detail {
struct RouteMapData;
}

/// A solid: all that lies within `radius` of a point, a line of points or a polygon.
struct RouteOutline {
    static constexpr std::size_t max_points = 4096;
    /// The longest rim, in cells.
    static constexpr double max_length = 4e6;

    std::uint64_t id = 0;  ///< Yours to choose. It has no effect on any result.
    std::span<const Vec2> points;
    float radius = 0;
    /// Joins the last point to the first and fills the polygon. One that crosses itself is not filled.
    bool closed = false;
};

/// Ground that is dearer for one query, such as a jam.
struct CostDisc {
    Vec2 center;
    float radius = 0;
    float extra_cost = 0;  ///< From 0 to 1,000; added to the cost of the tiles under it.
};

struct RouteOptions {
    float radius = 0.5F;  ///< How far the route keeps from all that is solid. 0 is allowed.
    std::span<const CostDisc> cost_discs;
    /// Searching stops once a route's `work` reaches this, and the route ends where the search had got to.
    /// Over
    /// dear ground, joining up a way that was found in time may add a little more.
    std::uint32_t max_work = 0xFFFFFFFF;
    bool corridor = false;  ///< Whether to fill `Route::gates`.
};

/// An opening that a route goes through, between two points of solids, as the traveller sees them. Where the
/// map is open, an end may be two million cells away.
struct RouteGate {
    Vec2 left;
    Vec2 right;
};

enum class RouteStatus : int {
    reached,      ///< It ends at the target.
    unreachable,  ///< It ends as near to the target as the radius can get.
    out_of_work,  ///< `max_work` stopped the search. It leads towards the target, or may not be the cheapest.
    no_room,      ///< The radius fits nowhere that the start is joined to. The route is the start alone.
};

struct Route {
    RouteStatus status = RouteStatus::reached;
    /// From the start to the end, both included. A start without room first moves to the nearest that has it.
    std::vector<Vec2> points;
    /// In order. Each shares an end with the next, and the triangle between them is free.
    std::vector<RouteGate> gates;
    double length = 0;
    double cost = 0;  ///< The length, with each stretch times the cost of its ground.
    std::uint32_t work =
        0;  ///< The steps of searching. The same on every machine, whatever was asked before.
};

/// Tiles and outlines, and all that routes need to know of them. Every answer depends on what the map holds
/// now, to the bit, and not on the edits that led there. Const calls may run on several threads at once.
///
/// Everything lies within `max_cells` cells of the grid's origin, and outlines are rounded to 1/16,384 of a
/// cell. An edit with a bad argument changes nothing. One that runs out of memory leaves the map unmade.
class VEER_API RouteMap {
public:
    static constexpr double max_cells = 1e6;

    /// `tiles` has a byte a cell of `grid`: 0 is solid, and 1 to 9 are costs. Empty means all 1. A grid
    /// without cells still sets the scale. Beyond the grid all is solid if `enclosed`, and else costs 1.
    static Result<RouteMap> make(const CellGrid& grid = {}, std::span<const std::uint8_t> tiles = {},
                                 bool enclosed = false) noexcept;

    /// An unmade map, on which every call fails.
    RouteMap() noexcept;
    RouteMap(RouteMap&& other) noexcept;
    RouteMap& operator=(RouteMap&& other) noexcept;
    ~RouteMap();

    /// Replaces a block that is `columns` wide and has its lowest corner at `column` and `row`. Only what
    /// differs is rebuilt, so after a rollback it may be given the whole grid.
    Status set_tiles(std::uint32_t column, std::uint32_t row, std::uint32_t columns,
                     std::span<const std::uint8_t> tiles) noexcept;

    /// Adds the outline, or replaces the one with its id. Outlines may overlap each other and the tiles.
    Status set_outline(const RouteOutline& outline) noexcept;
    /// Fails if there is none with that id.
    Status remove_outline(std::uint64_t id) noexcept;
    /// Makes these the only outlines. Only what differs is rebuilt.
    Status set_outlines(std::span<const RouteOutline> outlines) noexcept;

    /// Whether a disc at `point` overlaps nothing solid. It may touch.
    Result<bool> is_free(Vec2 point, float radius) const noexcept;
    /// Whether a disc can go straight from `from` to `to`. Nothing passes between solids that touch.
    Result<bool> line_of_sight(Vec2 from, Vec2 to, float radius) const noexcept;
    /// Whether a route would reach `to`. It does not search the map.
    Result<bool> is_reachable(Vec2 from, Vec2 to, float radius) const noexcept;
    /// The nearest place where the disc is free. Fails with `not_found` if there is none.
    Result<Vec2> nearest_free(Vec2 point, float radius) const noexcept;
    /// Where a route from `from` to `to` would end.
    Result<Vec2> nearest_reachable(Vec2 from, Vec2 to, float radius) const noexcept;

    /// The bytes of memory held.
    std::size_t memory_used() const noexcept;

private:
    friend class RouteFinder;
    using Data = detail::RouteMapData;
    std::unique_ptr<Data> data_;
};

/// Finds routes, and keeps its working memory from one to the next. Give each thread its own. No result
/// depends on what it was asked before.
class VEER_API RouteFinder {
public:
    /// One that has no working memory yet.
    RouteFinder() noexcept;
    RouteFinder(RouteFinder&& other) noexcept;
    RouteFinder& operator=(RouteFinder&& other) noexcept;
    ~RouteFinder();

    /// Fills `route`, whose memory it uses again.
    Status find(const RouteMap& map, Vec2 from, Vec2 to, const RouteOptions& options, Route& route) noexcept;

    /// A route for each of `starts`, from one search that spreads from the target. Each route's `work` is
    /// what it added to that search, and `max_work` limits their sum. One that the search had not come to by
    /// then stays at its start.
    Status find_all(const RouteMap& map, std::span<const Vec2> starts, Vec2 to, const RouteOptions& options,
                    std::span<Route> routes) noexcept;

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

}  // namespace veer
