#include "world/debug/field_drawing.hpp"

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

}  // namespace veer::detail
