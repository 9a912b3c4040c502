#include "scene/targets.hpp"

#include <set>
#include <tuple>

#include "scene/text.hpp"
#include "world/access.hpp"
#include "world/commands.hpp"

namespace veer::detail {
namespace {

/// The fields that the timeline sets.
class LaterEdits {
public:
    explicit LaterEdits(const CommandQueue& queue) {
        for (const QueuedCommand* command = queue.first(); command != nullptr;
             command = queue.after(*command)) {
            const Record& record = command_specs()[command->kind].record;
            if (!takes_value(record)) continue;
            const auto component = static_cast<ComponentId>(command->component);
            const Field& field = spec_of(component).record.fields[command->path[0]];
            edits_.emplace(key_of(subject_of(*command)), component, field.key);
        }
    }

    /// Whether one is of the entity or of its group.
    bool include(Name id, ComponentId component, const Field& field) const {
        Name group = id;
        group.suffix = 0;
        return edits_.contains({key_of(id), component, field.key}) ||
               edits_.contains({key_of(group), component, field.key});
    }

private:
    std::set<std::tuple<std::uint64_t, ComponentId, std::uint64_t>> edits_;
};

bool is_wanting(const Field& field, const void* owner);

bool names_nothing(const Field& field, const void* item) {
    if (field.type == FieldType::entity) return as<EntityRef>(item).empty();
    if (field.type == FieldType::target)
        return !as<Target>(item).is_point() && as<Target>(item).entity().empty();
    if (field.type != FieldType::record) return false;
    for (const Field& member : field.record->fields) {
        if (is_wanting(member, item)) return true;
    }
    return false;
}

/// Whether the field is needed and empty, or holds a record with such a field.
bool is_wanting(const Field& field, const void* owner) {
    if (!field.is_needed && field.type != FieldType::record) return false;
    bool wanting = field.is_needed && field.items(owner).count == 0;
    for_each_item(field, owner, [&](const void* item) { wanting = wanting || names_nothing(field, item); });
    return wanting;
}

void check_entity(const Loading::Listed& listed, const LaterEdits& later, Loading& loading) {
    const Storage& entities = WorldAccess::of(loading.world).entities;
    const std::uint32_t slot = entities.slot_of(listed.entity);
    if (slot == no_slot) return;  // A scatter of no copies.
    for (const ComponentId id : component_ids()) {
        const void* component = entities.pool(id).find(slot);
        if (component == nullptr) continue;
        const Record& record = spec_of(id).record;
        for (const Field& field : record.fields) {
            if (!is_wanting(field, component) || !is_enabled(record, component)) continue;
            if (later.include(entities.id(slot), id, field)) continue;
            loading.report.add(
                Severity::warning,
                {listed.origin, loading.world.id(listed.entity), concat({record.name, ".", field.name})},
                "names nothing to steer by", "fill it in, or write \"enabled\": false until it is set");
        }
    }
}

}  // namespace

void warn_of_missing_targets(Loading& loading) {
    if (loading.report.error_count() > 0) return;  // A faulty component may have been the one to give it.
    const LaterEdits later(WorldAccess::of(loading.world).commands);
    for (const Loading::Listed& listed : loading.listed) {
        check_entity(listed, later, loading);
    }
}

}  // namespace veer::detail
