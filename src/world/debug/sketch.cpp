#include "world/debug/sketch.hpp"

#include <algorithm>
#include <tuple>

#include "math/number_text.hpp"
#include "math/trig.hpp"
#include "reflect/writer.hpp"
#include "world/debug/colors.hpp"
#include "world/plane.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

/// Nothing unless the item names a point or an entity that has a position.
std::optional<Kinematic> named_by(const Field& field, const void* item, const Simulation& simulation) {
    if (field.type == FieldType::target) return locate(simulation, as<Target>(item));
    if (field.type == FieldType::entity) return locate(simulation, as<EntityRef>(item));
    return std::nullopt;
}

/// `list` is the field that holds the struct, if it is inside another: "dangers" says more than "target".
void draw_record(const Record& record, const void* object, std::string_view list, Sketch& sketch) {
    std::optional<Vec3> target;  // A table lists it before the radii that are round it.
    for (const Field& field : record.fields) {
        for_each_item(field, object, [&](const void* item) {
            if (field.type == FieldType::record) return draw_record(*field.record, item, field.name, sketch);

            const std::optional<Kinematic> named = named_by(field, item, sketch.simulation());
            if (named && named->slot != sketch.slot()) {
                target = named->position;
                sketch.target(named->position, list.empty() ? field.name : list);
            }
            const std::optional<Vec3> center = field.around == Around::self ? sketch.position() : target;
            if (field.around != Around::nothing && center && as<float>(item) > 0)
                sketch.round(DebugTopic::radius, *center, as<float>(item), field.name);
        });
    }
}

}  // namespace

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

void Sketch::polyline(std::span<const Vec3> points, bool is_closed, DebugTopic topic, float radius) {
    if (points.empty()) return;
    for (std::size_t end = 1; end < points.size(); ++end) {
        add(DebugKind::line, topic, points[end - 1], points[end]).radius = radius;
    }
    if (points.size() == 1 || (is_closed && points.size() > 2))
        add(DebugKind::line, topic, points.back(), points.front()).radius = radius;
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

void draw_fields(const Record& record, const void* object, Sketch& sketch) {
    draw_record(record, object, {}, sketch);
}

void note_choices(const Record& record, const void* object, Sketch& sketch) {
    for (const Field& field : record.fields) {
        if (field.type != FieldType::choice) continue;
        for_each_item(field, object, [&](const void* item) {
            sketch.note(field.name, field.choices[static_cast<std::size_t>(choice_at(item))]);
        });
    }
}

void note_values(const Record& record, const void* object, Sketch& sketch) {
    for (const Field& field : record.fields) {
        if (field.multiplicity == Multiplicity::list) continue;
        const Value value = write_field(record, field, object, sketch.simulation().names);
        const std::string name = std::string(record.name).append(".").append(field.name);
        if (value.number() != nullptr) sketch.note(name, NumberText(static_cast<float>(*value.number())));
        if (value.text() != nullptr) sketch.note(name, *value.text());
        if (field.type == FieldType::boolean && value == Value(true)) sketch.note(name, "true");
    }
}

}  // namespace veer::detail
