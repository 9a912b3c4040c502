#pragma once

#include <map>
#include <string_view>

#include "features/routes/planner/clearance.hpp"
#include "features/routes/planner/terrain.hpp"
#include "veer/route_map.hpp"

namespace veer {

struct detail::RouteMapData {
    using Point = detail::planner::Point;
    using Segments = std::vector<detail::planner::Segment>;

    struct Outline {
        std::vector<Vec2> points;
        float radius = 0;
        bool closed = false;
        Segments rim;
    };
    /// An outline's rim before and after an edit.
    struct Swap {
        Segments before;
        Segments after;
    };

    RouteMapData(const CellGrid& cells, bool enclosed)
        : grid(cells),
          terrain(static_cast<int>(cells.columns), static_cast<int>(cells.rows), enclosed),
          map(enclosed) {}

    /// Fails on an unmade map.
    static Status check_made(const std::unique_ptr<RouteMapData>& data);
    Status check_point(std::string_view place, Vec2 point) const;
    Status check_radius(std::string_view place, float radius) const;
    Status check_outline(std::string_view place, const RouteOutline& outline) const;

    Point in_cells(Vec2 point) const {
        return detail::planner::onto_lattice(detail::divide(
            detail::to_double(point) - detail::to_double(grid.origin), double{grid.cell_size}));
    }
    double in_cells(float length) const { return double{length} / grid.cell_size; }
    Vec2 in_units(Point point) const {
        return detail::vector_cast<Vec2>(point * grid.cell_size + detail::to_double(grid.origin));
    }

    /// Runs `change`, which alters the terrain inside `box` alone, and makes the mesh follow.
    template <class Change>
    void edit(const detail::planner::Box& box, const Change& change);
    void put_tiles(int column, int row, int columns, std::span<const std::uint8_t> tiles);
    void put_outline(const RouteOutline& outline, std::vector<Swap>& swaps);
    void swap_rims(std::span<const Swap> swaps);

    /// Runs `edits` and brings the graph up to date. If memory runs out, `data` is let go.
    template <class Edits>
    static Status commit(std::unique_ptr<RouteMapData>& data, const Edits& edits);

    CellGrid grid;
    std::map<std::uint64_t, Outline> outlines;
    detail::planner::Terrain terrain;
    detail::planner::Map map;
};

}  // namespace veer
