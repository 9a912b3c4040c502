#include "picture/route_plan.hpp"

#include <algorithm>

#include "picture/theme.hpp"

namespace veer::cli {
namespace {

/// Fits the grid and the routes into the picture, below its title.
class PlanView {
public:
    PlanView(const CellGrid& grid, std::span<const Route> routes, const PictureOptions& options,
             double margin) {
        Vec2 low = grid.origin;
        Vec2 high =
            low + Vec2{static_cast<float>(grid.columns), static_cast<float>(grid.rows)} * grid.cell_size;
        for (const Route& route : routes) {
            for (const Vec2 point : route.points) {
                low = {std::min(low.x, point.x), std::min(low.y, point.y)};
                high = {std::max(high.x, point.x), std::max(high.y, point.y)};
            }
        }
        const Vec2 size{std::max(high.x - low.x, grid.cell_size), std::max(high.y - low.y, grid.cell_size)};
        scale_ = std::min((options.width - 2 * margin) / size.x, (options.height - 3 * margin) / size.y);
        middle_ = (low + high) * 0.5F;
        center_ = {options.width / 2.0, (options.height + margin) / 2};
    }

    /// Pixels a unit.
    double scale() const { return scale_; }
    Point project(Vec2 point) const {
        return center_ + Point{point.x - middle_.x, middle_.y - point.y} * scale_;
    }

private:
    double scale_ = 1;
    Vec2 middle_;
    Point center_;
};

void draw_tiles(const RouteGround& ground, const PlanView& view, Drawing& drawing) {
    const CellGrid& grid = ground.grid;
    const auto add_block = [&](std::uint32_t left, std::uint32_t right, std::uint32_t bottom,
                               std::uint32_t top, Color color) {
        const auto corner = [&](std::uint32_t x, std::uint32_t y) {
            return view.project(grid.origin +
                                Vec2{static_cast<float>(x), static_cast<float>(y)} * grid.cell_size);
        };
        // The thin rim hides the seams between rows.
        const Style style{.fill = Paint{color},
                          .stroke = Paint{color},
                          .width = std::min(view.scale() * grid.cell_size / 3, 1.0)};
        drawing.add(Path{{corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)},
                         style,
                         true});
    };
    add_block(0, grid.columns, 0, grid.rows, theme::grid);
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        const auto tiles = std::span(ground.tiles).subspan(std::size_t{row} * grid.columns, grid.columns);
        for (std::uint32_t first = 0, end = 0; first < grid.columns; first = end) {
            const std::uint8_t tile = tiles[first];
            while (end < grid.columns && tiles[end] == tile) {
                ++end;
            }
            if (tile != 1)
                add_block(first, end, row, row + 1,
                          theme::mix(theme::grid, theme::wall, tile == 0 ? 1 : tile / 18.0));
        }
    }
}

}  // namespace

Drawing draw_route_plan(const RouteGround& ground, std::span<const Route> routes, float radius,
                        const PictureOptions& options) {
    const double unit = std::min(options.width, options.height) / 720.0;
    const double margin = 24 * unit;
    const PlanView view(ground.grid, routes, options, margin);
    Drawing drawing{options.width, options.height, theme::background};
    draw_tiles(ground, view, drawing);
    for (const Route& route : routes) {
        const Color color = route.status == RouteStatus::reached ? theme::groups[0] : theme::harm;
        std::vector<Point> points;
        points.reserve(route.points.size());
        for (const Vec2 point : route.points) {
            points.push_back(view.project(point));
        }
        drawing.add(Path{points, {.stroke = Paint{color, 0.3}, .width = 2 * radius * view.scale()}});
        drawing.add(Path{points, {.stroke = Paint{color}, .width = 1.5 * unit}});
        drawing.add(Circle{points.front(), 4 * unit, {.fill = Paint{color}}});
        drawing.add(Circle{points.back(), 4 * unit, {.stroke = Paint{theme::success}, .width = 1.5 * unit}});
    }
    drawing.add(Text{{margin, 1.3 * margin}, options.title, 17 * unit, theme::text, Text::Align::left, true});
    return drawing;
}

}  // namespace veer::cli
