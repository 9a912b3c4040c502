// The grid, the boundaries and the walls.

#include <cmath>

#include "picture/frame.hpp"
#include "picture/theme.hpp"

namespace veer::cli {
namespace {

void draw_box_edges(Frame& frame, const std::vector<Point>& corner, const Style& style) {
    for (std::size_t from = 0; from < corner.size(); ++from) {
        for (const std::size_t axis : {1U, 2U, 4U}) {
            if ((from & axis) == 0) frame.drawing.add(Path{{corner[from], corner[from | axis]}, style});
        }
    }
}

/// Circles of latitude, which make a disc read as a sphere.
void draw_latitudes(Frame& frame, const DebugShape& sphere) {
    const Style style{.stroke = Paint{theme::boundary, 0.4}, .width = frame.stage.unit};
    for (const double latitude : {-0.7, 0.0, 0.7}) {
        const Vec3d center = widen(sphere.from) + Vec3d{0, sphere.radius * std::sin(latitude), 0};
        const std::vector<Vec3d> points = ring(center, sphere.radius * std::cos(latitude));
        frame.drawing.add(Path{frame.stage.camera.project(points), style, true});
    }
}

}  // namespace

void draw_grid(Frame& frame) {
    const Camera& camera = frame.stage.camera;
    if (camera.is_oblique()) return;
    const double cell = scale_length(frame.stage) * camera.scale();
    const Point origin = camera.project(Vec3d{});
    const Point first = {std::fmod(origin.x, cell), std::fmod(origin.y, cell)};
    const Point size = {static_cast<double>(frame.drawing.width), static_cast<double>(frame.drawing.height)};
    const Style style{.stroke = Paint{theme::grid}};

    // Lines lie on pixel centers, to be sharp.
    for (int line = 0; first.x + line * cell < size.x; ++line) {
        const double x = std::floor(first.x + line * cell) + 0.5;
        frame.drawing.add(Path{{{x, 0}, {x, size.y}}, style});
    }
    for (int line = 0; first.y + line * cell < size.y; ++line) {
        const double y = std::floor(first.y + line * cell) + 0.5;
        frame.drawing.add(Path{{{0, y}, {size.x, y}}, style});
    }
}

void draw_walls(Frame& frame) {
    for (const auto& [entity, wall, first_tick, last_tick] : frame.stage.footage.walls) {
        if (frame.tick < first_tick || frame.tick > last_tick) continue;
        Path path{{}, {.stroke = Paint{theme::wall}, .width = 2.5 * frame.stage.unit}, wall.solid};
        if (wall.solid) path.style.fill = Paint{theme::wall, 0.6};
        for (const Vec3 point : wall.points) {
            path.points.push_back(frame.stage.camera.project(widen(point)));
        }
        frame.drawing.add(std::move(path));
    }
}

void draw_region(Frame& frame, const DebugShape& region) {
    const Camera& camera = frame.stage.camera;
    const Solid solid = solid_of(region);
    const std::vector<Point> points = camera.project(solid.points);

    // One that dwarfs the picture is out of sight, and its dashes would take a renderer for ever.
    const double size = solid.rounding * camera.scale() + norm(points.back() - points.front());
    if (size > 20.0 * (frame.drawing.width + frame.drawing.height)) return;

    const double unit = frame.stage.unit;
    const Style edge{.stroke = Paint{theme::boundary, camera.is_oblique() ? 0.4 : 1},
                     .width = 1.2 * unit,
                     .dash = region.topic == DebugTopic::wrap ? 5 * unit : 0};
    Style area = edge;
    area.fill = Paint{theme::boundary, 0.08};
    if (region.kind != DebugKind::box) {
        frame.drawing.add(Circle{points.front(), solid.rounding * camera.scale(), area});
        if (camera.is_oblique()) draw_latitudes(frame, region);
    } else if (camera.is_oblique()) {
        frame.drawing.add(Path{convex_hull({points[0], points[1], points[4], points[5]}), {area.fill}, true});
        draw_box_edges(frame, points, edge);
    } else {
        frame.drawing.add(Path{convex_hull(points), area, true});
    }
}

}  // namespace veer::cli
