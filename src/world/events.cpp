#include "veer/events.hpp"

#include "reflect/writer.hpp"
#include "world/access.hpp"

namespace veer {
namespace detail {
namespace {

constexpr Field entity_destroyed[] = {field<&EntityDestroyed::entity>("entityId", "The entity.")};

}  // namespace

void register_events(Catalog& catalog) {
    catalog.add_event<EntityDestroyed>("A step removed an entity.", entity_destroyed);
}

const Record* record_of(const Event& event) {
    const auto find = []<class Kind>(const Kind& payload) {
        if constexpr (std::is_same_v<Kind, GameEvent>) {
            return payload.record;
        } else {
            return standard_catalog()->find_event(type_key<Kind>);
        }
    };
    return std::visit(find, event);
}

const void* payload_of(const Event& event) {
    if (const auto* own = std::get_if<GameEvent>(&event)) return own->payload;
    return std::visit([](const auto& payload) -> const void* { return &payload; }, event);
}

}  // namespace detail

// No kind can throw while it is copied, so an Event always holds one.
// NOLINTNEXTLINE(bugprone-exception-escape)
std::string_view event_name(const Event& event) noexcept {
    const auto name = []<class Kind>(const Kind& payload) {
        if constexpr (std::is_same_v<Kind, GameEvent>) {
            return payload.record != nullptr ? payload.record->name : std::string_view();
        } else {
            return type_name<Kind>;
        }
    };
    return std::visit(name, event);
}

Value World::describe(const Event& event) const {
    const Record* record = detail::record_of(event);
    if (record == nullptr) return {};
    bool is_current = true;
    detail::for_each_name(event,
                          [&](Name name) { is_current = is_current && state_->names.find_stem(name); });
    detail::NameTable recalled;
    if (!is_current) recall_names(*state_, *record, detail::payload_of(event), recalled);
    Value payload =
        detail::write_record(*record, detail::payload_of(event), is_current ? state_->names : recalled);
    for (std::size_t index = 0; index < record->fields.size(); ++index) {
        if (!record->fields[index].is_by_axis) continue;
        Value& vector = (*payload.members())[index].value;
        const Value::Items axes = *vector.items();
        vector = Value::Members{{"x", axes[0]}, {"y", axes[1]}, {"z", axes[2]}};
    }
    return payload;
}

}  // namespace veer
