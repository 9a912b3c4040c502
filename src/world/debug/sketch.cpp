#include "world/debug/sketch.hpp"

#include <algorithm>
#include <tuple>

#include "math/trig.hpp"
#include "world/debug/colors.hpp"
#include "world/plane.hpp"

namespace veer::detail {

Sketch::Sketch(const Simulation& simulation, std::uint32_t slot)
    : simulation_(simulation),
      slot_(slot),
      origin_(slot == no_slot ? Vec3{} : simulation.entities.positions[slot]),
      position_(in_space(origin_, simulation.space())) {}

DebugShape& Sketch::add(DebugKind kind, DebugTopic topic, Vec3 from, Vec3 to) {
    return shapes_.emplace_back(DebugShape{.kind = kind,
                                           .topic = topic,
                                           .from = carrying(from, origin_, simulation_.space()),
                                           .to = carrying(to, origin_, simulation_.space()),
                                           .color = color_,
                                           .component = component_});
}

DebugShape& Sketch::round(DebugTopic topic, Vec3 center, float radius, std::string_view detail) {
    // Each label takes another bearing, so that those of equal circles do not cover each other.
    constexpr float golden_angle = 2.39996F;
    if (!detail.empty()) ++labelled_circles_;
    const SinCos<float> bearing = sin_cos(golden_angle * static_cast<float>(labelled_circles_));
    const Space space = simulation_.space();
    const Vec3 rim = center + unproject(Vec2{bearing.cos, bearing.sin}, space) * radius;

    DebugShape& shape = add(space == Space::xyz ? DebugKind::sphere : DebugKind::circle, topic, center, rim);
    shape.radius = radius;
    shape.label = label_for(detail);
    return shape;
}

void Sketch::target(Vec3 place, std::string_view detail) {
    std::erase_if(shapes_, [&](const DebugShape& shape) {
        return shape.topic == DebugTopic::target && shape.component == component_ &&
               shape.to == carrying(place, origin_, simulation_.space());
    });
    add(DebugKind::line, DebugTopic::target, position_, place).label = label_for(detail);
}

void Sketch::neighbors(std::size_t most, Nearness nearness) {
    const Storage& entities = simulation_.entities;
    std::vector<std::tuple<float, std::uint64_t, std::uint32_t>> found;  // Nearness, key and slot.
    for (const std::uint32_t other : entities.with<Agent>()) {
        if (other == slot_) continue;
        const Vec3 offset = in_space(entities.positions[other], simulation_.space()) - position_;
        if (const std::optional<float> near = nearness(other, offset))
            found.emplace_back(*near, entities.keys()[other], other);
    }
    std::sort(found.begin(), found.end());
    found.resize(min(most, found.size()));
    for (const auto& [near, key, other] : found) {
        add(DebugKind::line, DebugTopic::neighbor, position_, entities.positions[other]);
    }
}

void Sketch::note(std::string_view name, std::string_view value) {
    const auto known = std::ranges::find(shapes_, DebugTopic::state, &DebugShape::topic);
    DebugShape& shape =
        known != shapes_.end() ? *known : add(DebugKind::label, DebugTopic::state, position_, position_);
    shape.component = {};
    shape.color = colors::plain;
    shape.label.append(shape.label.empty() ? "" : ", ").append(name).append(": ").append(value);
}

void Sketch::turn_to(std::string_view component, Color color) {
    component_ = component;
    color_ = color;
}

std::string Sketch::label_for(std::string_view detail) const {
    if (detail.empty() || component_.empty()) return std::string(detail);
    return std::string(component_).append(".").append(detail);
}

}  // namespace veer::detail
