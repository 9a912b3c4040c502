#include "picture/routes.hpp"

#include <algorithm>

#include "picture/frame.hpp"
#include "picture/theme.hpp"

namespace veer::cli {
namespace {

constexpr std::size_t most_regions = 8;
constexpr std::size_t most_field_shapes = 100'000;
constexpr std::size_t most_legs = 10'000;

void keep(std::vector<DebugShape>& kept, std::size_t most, DebugShape shape) {
    if (kept.size() < most) kept.push_back(std::move(shape));
}

void draw_box(Frame& frame, const DebugShape& box) {
    // The stroke closes the seams between rows.
    const Paint paint{theme::mix(theme::background, box.color, box.topic == DebugTopic::wall ? 0.6 : 1)};
    const Style style = box.topic == DebugTopic::flow ? Style{.stroke = paint} : Style{paint, paint};
    frame.drawing.add(Path{convex_hull(frame.stage.camera.project(solid_of(box).points)), style, true});
}

void draw_arrow(Frame& frame, const DebugShape& arrow) {
    const Point tail = frame.stage.camera.project(arrow.from);
    const Point tip = frame.stage.camera.project(arrow.to);
    if (!frame.shows(tip, 0)) return;
    const Point back = (tail - tip) * 0.35;
    const Point aside = Point{-back.y, back.x} * 0.6;
    frame.drawing.add(Path{{tail, tip, tip + back + aside, tip, tip + back - aside},
                           {.stroke = Paint{arrow.color}, .width = frame.stage.unit}});
}

/// Legs that follow on each other, as one line.
struct Corridor {
    std::vector<Point> points;
    float radius = 0;
};

std::vector<Corridor> corridors_of(const std::vector<DebugShape>& legs, const Camera& camera) {
    std::vector<Corridor> corridors;
    const DebugShape* last = nullptr;
    for (const DebugShape& leg : legs) {
        if (last == nullptr || last->to != leg.from || last->radius != leg.radius)
            corridors.push_back({{camera.project(leg.from)}, leg.radius});
        corridors.back().points.push_back(camera.project(leg.to));
        last = &leg;
    }
    return corridors;
}

void draw_paths(Frame& frame, const std::vector<DebugShape>& legs) {
    const Stage& stage = frame.stage;
    const std::vector<Corridor> corridors = corridors_of(legs, stage.camera);
    const Paint floor{theme::mix(theme::background, theme::boundary, 0.3)};
    for (const auto& [points, radius] : corridors) {
        const double half_width = std::min<double>(radius * stage.camera.scale(), frame.drawing.width);
        frame.drawing.add(Path{points, {.stroke = floor, .width = 2 * half_width}});
        for (const Point end : {points.front(), points.back()}) {
            frame.drawing.add(Circle{end, half_width, {.fill = floor}});
        }
    }
    const Style middle{.stroke = Paint{theme::faint_text, 0.6}, .width = stage.unit, .dash = 4 * stage.unit};
    for (const Corridor& corridor : corridors) {
        frame.drawing.add(Path{corridor.points, middle});
    }
}

}  // namespace

Routes routes_of(const World& world) {
    Routes routes{.tick = world.tick()};
    for (DebugShape& shape : debug_scenery(world)) {
        if (shape.topic == DebugTopic::boundary || shape.topic == DebugTopic::wrap) {
            keep(routes.regions, most_regions, std::move(shape));
        } else if (shape.topic == DebugTopic::path) {
            keep(routes.legs, most_legs, std::move(shape));
        } else if (shape.component == "FlowField" || shape.component == "TileMap") {
            keep(routes.fields, most_field_shapes, std::move(shape));
        }
    }
    return routes;
}

void draw_routes(Frame& frame) {
    const std::vector<Routes>& all = frame.stage.footage.routes;
    const auto is_past = [&](const Routes& routes) { return routes.tick <= frame.tick; };
    const auto latest = std::find_if(all.rbegin(), all.rend(), is_past);
    if (latest == all.rend()) return;

    for (const DebugShape& region : latest->regions) {
        draw_region(frame, region);
    }
    for (const DebugShape& shape : latest->fields) {
        shape.kind == DebugKind::box ? draw_box(frame, shape) : draw_arrow(frame, shape);
    }
    draw_paths(frame, latest->legs);
}

}  // namespace veer::cli
