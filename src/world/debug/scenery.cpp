#include "world/debug/scenery.hpp"

#include <set>

#include "veer/components.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"

namespace veer {
namespace detail {
namespace {

void draw_lines(std::span<const Vec3> points, bool is_closed, DebugTopic topic, float radius,
                Sketch& sketch) {
    if (points.empty()) return;
    for (std::size_t end = 1; end < points.size(); ++end) {
        sketch.add(DebugKind::line, topic, points[end - 1], points[end]).radius = radius;
    }
    if (points.size() == 1 || (is_closed && points.size() > 2))
        sketch.add(DebugKind::line, topic, points.back(), points.front()).radius = radius;
}

void draw_boundary(const Boundary& boundary, Sketch& sketch) {
    const DebugTopic topic = boundary.mode == BoundaryMode::wrap ? DebugTopic::wrap : DebugTopic::boundary;
    if (boundary.type == BoundaryType::sphere) {
        sketch.round(topic, boundary.center, boundary.radius);
    } else {
        sketch.add(DebugKind::box, topic, boundary.min, boundary.max);
    }
}

void draw_play_area(const PlayArea& area, Sketch& sketch) {
    sketch.add(DebugKind::box, DebugTopic::boundary, area.min, area.max);
}

void draw_path(const FollowPath& path, Sketch& sketch) {
    draw_lines(path.points, path.mode == PathMode::loop, DebugTopic::path, path.radius, sketch);
}

void draw_wall(const Wall& wall, Sketch& sketch) {
    draw_lines(wall.points, wall.solid, DebugTopic::wall, 0, sketch);
}

/// A component that is part of the scenery.
struct Prop {
    ComponentId id;
    Color color;
    void (*draw)(const void* component, Sketch& sketch);

    void draw_for(std::uint32_t slot, Sketch& sketch) const {
        const Record& record = spec_of(id).record;
        const void* component = sketch.simulation().entities.pool(id).find(slot);
        if (component == nullptr || !is_enabled(record, component)) return;
        sketch.turn_to(record.name, color);
        draw(component, sketch);
    }
};

constexpr Prop regions[] = {
    {id_of<PlayArea>, colors::outline, drawn_as<PlayArea, draw_play_area>},
    {id_of<Boundary>, colors::outline, drawn_as<Boundary, draw_boundary>},
};

constexpr Prop lines[] = {
    {id_of<FollowPath>, colors::faint, drawn_as<FollowPath, draw_path>},
    {id_of<Wall>, colors::scenery, drawn_as<Wall, draw_wall>},
};

void draw_all(std::span<const Prop> props, Sketch& sketch) {
    for (const Prop& prop : props) {
        const Pool& pool = sketch.simulation().entities.pool(prop.id);
        std::set<std::uint32_t> drawn_rows;
        for (const std::uint32_t slot : pool.slots()) {
            if (drawn_rows.insert(pool.row(slot)).second) prop.draw_for(slot, sketch);
        }
    }
}

/// Components that differ, say in their weight, may still look the same.
std::vector<DebugShape> without_repeats(std::vector<DebugShape> shapes) {
    std::set<std::array<float, 9>> seen;
    std::vector<DebugShape> kept;
    for (DebugShape& shape : shapes) {
        const std::array look = {static_cast<float>(shape.kind),
                                 static_cast<float>(shape.topic),
                                 shape.from.x,
                                 shape.from.y,
                                 shape.from.z,
                                 shape.to.x,
                                 shape.to.y,
                                 shape.to.z,
                                 shape.radius};
        if (seen.insert(look).second) kept.push_back(std::move(shape));
    }
    return kept;
}

}  // namespace

void draw_own_scenery(Sketch& sketch) {
    for (const std::span<const Prop> props : {std::span(regions), std::span(lines)}) {
        for (const Prop& prop : props) {
            prop.draw_for(sketch.slot(), sketch);
        }
    }
}

}  // namespace detail

std::vector<DebugShape> debug_scenery(const World& world) {
    const FloatGuard guard;
    detail::Sketch sketch(detail::WorldAccess::of(world), detail::no_slot);
    detail::draw_all(detail::regions, sketch);
    for (const std::uint32_t slot : sketch.simulation().entities.with<FlowField>()) {
        detail::draw_flow_field(slot, sketch);
    }
    detail::draw_all(detail::lines, sketch);
    return detail::without_repeats(sketch.finish());
}

}  // namespace veer
