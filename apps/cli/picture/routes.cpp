#include "picture/routes.hpp"

#include <algorithm>
#include <cmath>

#include "picture/frame.hpp"
#include "picture/theme.hpp"

namespace veer::cli {
namespace {

constexpr std::size_t most_paths = 32;
constexpr std::size_t most_fields = 4;
constexpr std::uint32_t most_arrows_across = 48;
constexpr std::uint32_t most_patches_across = 256;

/// Turns places on a flow field's grid, in cells, into the world's.
struct FieldPlane {
    CellGrid grid;
    Space space;

    Vec3d at(double column, double row) const {
        const double across = grid.origin.x + column * grid.cell_size;
        const double up = grid.origin.y + row * grid.cell_size;
        return space == Space::xy ? Vec3d{across, up, 0} : Vec3d{across, 0, up};
    }

    std::vector<Vec3d> rectangle(double left, double low, double right, double high) const {
        return {at(left, low), at(right, low), at(right, high), at(left, high)};
    }

    /// One cell in this many is drawn, along each axis.
    std::uint32_t stride_for(std::uint32_t most_across) const {
        return (std::max(grid.columns, grid.rows) - 1) / most_across + 1;
    }
};

void note_patches(const FlowCells& cells, const FieldPlane& plane, Routes& routes) {
    float cheapest = HUGE_VALF;
    for (const float cost : cells.costs) {
        if (cost > 0) cheapest = std::min(cheapest, cost);
    }
    const CellGrid& grid = cells.grid;
    const std::uint32_t stride = plane.stride_for(most_patches_across);
    for (std::uint32_t row = 0; row < grid.rows; row += stride) {
        const float* costs = &cells.costs[std::size_t{row} * grid.columns];
        for (std::uint32_t start = 0, end = 0; start < grid.columns; start = end) {
            while (end < grid.columns && costs[end] == costs[start]) {
                end = std::min(end + stride, grid.columns);
            }
            if (costs[start] == cheapest) continue;
            routes.patches.push_back(
                {plane.rectangle(start, row, end, std::min(row + stride, grid.rows)), costs[start] == 0});
        }
    }
}

void note_arrows(const FlowCells& cells, const FieldPlane& plane, Routes& routes) {
    const std::uint32_t stride = plane.stride_for(most_arrows_across);
    for (std::uint32_t row = 0; row < cells.grid.rows; row += stride) {
        for (std::uint32_t column = 0; column < cells.grid.columns; column += stride) {
            const std::size_t cell = std::size_t{row} * cells.grid.columns + column;
            const Point direction = {cells.directions[cell].x, cells.directions[cell].y};
            if (direction == Point{} || (!cells.costs.empty() && cells.costs[cell] == 0)) continue;
            const Point half = direction * (0.3 * stride / std::max(norm(direction), 1.0));
            routes.arrows.push_back({plane.at(column + 0.5 - half.x, row + 0.5 - half.y),
                                     plane.at(column + 0.5 + half.x, row + 0.5 + half.y)});
        }
    }
}

void note_field(const FlowCells& cells, Space space, Routes& routes) {
    if (cells.directions.empty()) return;
    const FieldPlane plane{cells.grid, space};
    routes.field_outlines.push_back(plane.rectangle(0, 0, cells.grid.columns, cells.grid.rows));
    if (!cells.costs.empty()) note_patches(cells, plane, routes);
    note_arrows(cells, plane, routes);
}

void note_path(FollowPath path, Routes& routes) {
    const auto is_the_same = [&](const FollowPath& known) {
        return std::equal(known.points.begin(), known.points.end(), path.points.begin(), path.points.end());
    };
    if (!path.enabled || path.points.empty()) return;
    if (std::none_of(routes.paths.begin(), routes.paths.end(), is_the_same))
        routes.paths.push_back(std::move(path));
}

void draw_path(Frame& frame, const FollowPath& path) {
    const Stage& stage = frame.stage;
    std::vector<Point> points;
    for (const Vec3 point : path.points) {
        points.push_back(stage.camera.project(point));
    }
    const bool closed = path.mode == PathMode::loop;
    const double half_width = std::min<double>(path.radius * stage.camera.scale(), frame.drawing.width);
    const Paint corridor{theme::mix(theme::background, theme::boundary, 0.3)};
    frame.drawing.add(Path{points, {.stroke = corridor, .width = 2 * half_width}, closed});
    for (const Point end : {points.front(), points.back()}) {
        frame.drawing.add(Circle{end, half_width, {.fill = corridor}});
    }
    frame.drawing.add(
        Path{points,
             {.stroke = Paint{theme::faint_text, 0.6}, .width = stage.unit, .dash = 4 * stage.unit},
             closed});
}

void draw_arrow(Frame& frame, const Routes::Arrow& arrow) {
    const Point tail = frame.stage.camera.project(arrow.tail);
    const Point tip = frame.stage.camera.project(arrow.tip);
    if (!frame.shows(tip, 0)) return;
    const Point back = (tail - tip) * 0.35;
    const Point aside = Point{-back.y, back.x} * 0.6;
    frame.drawing.add(Path{{tail, tip, tip + back + aside, tip, tip + back - aside},
                           {.stroke = Paint{theme::boundary}, .width = frame.stage.unit}});
}

}  // namespace

Routes routes_of(const World& world) {
    Routes routes;
    routes.tick = world.tick();
    for (const Entity entity : world.view<FollowPath>()) {
        if (routes.paths.size() < most_paths) note_path(world.get<FollowPath>(entity).value(), routes);
    }
    for (const Entity entity : world.view<FlowField>()) {
        if (routes.field_outlines.size() == most_fields) break;
        note_field(*flow_cells(world, entity), world.settings().space, routes);
    }
    return routes;
}

void draw_routes(Frame& frame) {
    const std::vector<Routes>& all = frame.stage.footage.routes;
    const auto is_past = [&](const Routes& routes) { return routes.tick <= frame.tick; };
    const auto latest = std::find_if(all.rbegin(), all.rend(), is_past);
    if (latest == all.rend()) return;

    const Camera& camera = frame.stage.camera;
    for (const Routes::Patch& patch : latest->patches) {
        // The stroke closes the seams between rows.
        const Paint paint{theme::mix(theme::background, theme::scenery, patch.is_wall ? 0.6 : 0.22)};
        frame.drawing.add(Path{camera.project(patch.corners), {paint, paint}, true});
    }
    for (const std::vector<Vec3d>& outline : latest->field_outlines) {
        frame.drawing.add(Path{camera.project(outline), {.stroke = Paint{theme::boundary}}, true});
    }
    for (const Routes::Arrow& arrow : latest->arrows) {
        draw_arrow(frame, arrow);
    }
    for (const FollowPath& path : latest->paths) {
        draw_path(frame, path);
    }
}

}  // namespace veer::cli
