#include "scene/targets.hpp"

#include <set>
#include <tuple>

#include "scene/text.hpp"
#include "world/access.hpp"
#include "world/commands/commands.hpp"
#include "world/entities/editing.hpp"

namespace veer::detail {
namespace {

/// The fields that the timeline sets.
class LaterEdits {
public:
    LaterEdits(const CommandQueue& queue, const Catalog& catalog) {
        for (const QueuedCommand* command = queue.first(); command != nullptr;
             command = queue.after(*command)) {
            Edits& edits = spec_of(catalog, *command).record.name == "setAll" ? of_groups_ : of_entities_;
            for (const QueuedCommand* part = command; part != nullptr && part->depth > 0;
                 part = part->next_part()) {
                const Field& field = catalog.spec(part->component).record.fields[part->path[0]];
                edits.emplace(key_of(subject_of(catalog, *command)), part->component, field.key);
            }
        }
    }

    /// Whether one is of the entity or of its group.
    bool include(Name id, ComponentId component, const Field& field) const {
        Name group = id;
        group.suffix = 0;
        return of_entities_.contains({key_of(id), component, field.key}) ||
               of_groups_.contains({key_of(group), component, field.key});
    }

private:
    using Edits = std::set<std::tuple<std::uint64_t, ComponentId, std::uint64_t>>;

    Edits of_entities_;
    Edits of_groups_;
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

void warn(Loading& loading, std::uint32_t origin, Entity entity, const Record& record, const Field& field,
          bool is_of_an_item) {
    loading.report.add(
        Severity::warning, {origin, loading.world.id(entity), concat({record.name, ".", field.name})},
        is_of_an_item ? "has an item that names nothing to steer by" : "names nothing to steer by",
        is_of_an_item ? "fill it in or remove it"
                      : "fill it in, or write \"enabled\": false until it is set");
}

/// False if it has warned.
bool check_entity(std::uint32_t slot, std::uint32_t origin, const LaterEdits& later, Loading& loading) {
    const Storage& entities = WorldAccess::of(loading.world).entities;
    const Status room =
        check_resolution(WorldAccess::of(loading.world), {entities, slot}, entities.positions[slot], "");
    bool is_sound = static_cast<bool>(room);
    if (!room) {
        loading.report.add(Severity::warning,
                           {origin, loading.world.id(entities.handle(slot)), "Transform.position"},
                           "is so far out that positions lie farther apart than the agent is wide",
                           "bring it nearer to the origin");
    }
    for (const ComponentId id : loading.catalog.ids()) {
        const void* component = entities.pool(id).find(slot);
        if (component == nullptr) continue;
        const Record& record = loading.catalog.spec(id).record;
        for (const Field& field : record.fields) {
            if (!is_wanting(field, component) || !is_enabled(record, component)) continue;
            if (later.include(entities.id(slot), id, field)) continue;
            warn(loading, origin, entities.handle(slot), record, field,
                 field.type == FieldType::record && field.items(component).count > 0);
            is_sound = false;
        }
    }
    return is_sound;
}

/// Of a scatter, only the first copy at fault is named.
void check_copies(const Loading::Listed& listed, const LaterEdits& later, Loading& loading) {
    const Storage& entities = WorldAccess::of(loading.world).entities;
    const std::uint32_t first = entities.slot_of(listed.entity);
    if (first == no_slot) return;  // A scatter of no copies.
    for (std::uint32_t slot = first; slot < first + listed.copies; ++slot) {
        if (!check_entity(slot, listed.origin, later, loading)) return;
    }
}

}  // namespace

void warn_of_missing_targets(Loading& loading) {
    if (loading.report.error_count() > 0) return;  // A faulty component may have been the one to give it.
    const LaterEdits later(WorldAccess::of(loading.world).commands, loading.catalog);
    for (const Loading::Listed& listed : loading.listed) {
        check_copies(listed, later, loading);
    }
}

}  // namespace veer::detail
