#include "world/commands/commands.hpp"

#include "math/try.hpp"
#include "reflect/table.hpp"
#include "veer/components/ball.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

Result<std::uint32_t> find_subject(const Simulation& simulation, EntityRef entity) {
    const std::uint32_t slot = simulation.entities.slot_of(entity);
    if (slot == no_slot) return Error(ErrorCode::not_found, "entityId", "there is no such entity");
    return slot;
}

/// Calls `change` on a copy of the component, and stores the result if it is valid.
template <class Change>
Status edit(Simulation& simulation, EntityRef entity, ComponentId id, Change change) {
    const Result<std::uint32_t> slot = find_subject(simulation, entity);
    VEER_TRY(slot);
    if (simulation.entities.pool(id).row(*slot) == 0) return missing_component(id);

    const Place place{simulation.entities, *slot};
    Draft component(spec_of(id).record);
    load_component(place.storage, place.slot, id, component.data(), Lists::borrow);
    change(component.data());
    VEER_TRY(check_component(simulation, place, id, component.data()));
    store_component(simulation, place, id, component.data());
    return {};
}

Status despawn(Simulation& simulation, const QueuedCommand& command) {
    const Result<std::uint32_t> slot =
        find_subject(simulation, as<DespawnArguments>(command.arguments()).entity_id);
    VEER_TRY(slot);
    destroy_with_event(simulation, *slot);
    return {};
}

Status spawn(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<SpawnArguments>(command.arguments());
    const std::uint32_t prefab = simulation.prefabs.slot_of(arguments.prefab);
    if (prefab == no_slot) return Error(ErrorCode::not_found, "prefab", "there is no such prefab");
    VEER_TRY(check_can_create(simulation, simulation.entities, arguments.entity_id));

    const Name id =
        arguments.entity_id.empty() ? make_up_id(simulation, arguments.prefab) : arguments.entity_id;
    const std::uint32_t slot = copy_entity(simulation, {simulation.prefabs, prefab}, id);
    if (!arguments.position) return {};
    ensure_component(simulation, {simulation.entities, slot}, id_of<Transform>);
    Vec3& position = simulation.entities.positions[slot];
    position =
        carrying(*arguments.position, position, command.is_planar != 0 ? simulation.space() : Space::xyz);
    return {};
}

void apply_patch(const QueuedCommand& part, void* component, Space space) {
    const auto [record, field, owner] = follow_path(part, component);
    const Items old_items = field->items(owner);
    const bool keeps_third = part.is_planar != 0 && old_items.count == 1;
    const Vec3 before = keeps_third ? as<Vec3>(old_items.data) : Vec3{};
    copy_field(*field, patched_field(part).owner, owner, Lists::borrow);
    if (!keeps_third) return;
    const Vec3 given = as<Vec3>(field->items(owner).data);
    as<Vec3>(field->resize(owner, 1)) = carrying(given, before, space);
}

void apply_patches(const QueuedCommand& command, void* component, Space space) {
    for (const QueuedCommand* part = &command; part != nullptr; part = part->next_part()) {
        apply_patch(*part, component, space);
    }
}

Status set(Simulation& simulation, const QueuedCommand& command) {
    const EntityRef entity = as<SetArguments>(command.arguments()).entity_id;
    return edit(simulation, entity, static_cast<ComponentId>(command.component),
                [&](void* component) { apply_patches(command, component, simulation.space()); });
}

/// Calls `use(place, component)` with a patched copy of the component of each member of the group.
template <class Use>
Status patch_group(Simulation& simulation, const QueuedCommand& command, Use use) {
    const Name group = as<SetAllArguments>(command.arguments()).group;
    const auto id = static_cast<ComponentId>(command.component);
    bool found = false;
    for (Storage* storage : {&simulation.prefabs, &simulation.entities}) {
        for (const std::uint32_t slot : storage->pool(id).slots()) {
            Name stem = storage->id(slot);
            stem.suffix = 0;
            if (stem != group) continue;
            found = true;
            Draft component(spec_of(id).record);
            load_component(*storage, slot, id, component.data(), Lists::borrow);
            apply_patches(command, component.data(), simulation.space());
            VEER_TRY(use(Place{*storage, slot}, component.data()));
        }
    }
    if (found) return {};
    return Error(ErrorCode::not_found, spec_of(id).record.name, "no member of the group has this component");
}

Status set_all(Simulation& simulation, const QueuedCommand& command) {
    if (as<SetAllArguments>(command.arguments()).group.suffix != 0) {
        return Error(ErrorCode::invalid_argument, "group", "must not end in # and a number");
    }
    const auto id = static_cast<ComponentId>(command.component);
    // Every member is checked before any is changed.
    VEER_TRY(patch_group(simulation, command, [&](Place place, const void* component) {
        return check_component(simulation, place, id, component);
    }));
    return patch_group(simulation, command, [&](Place place, const void* component) {
        store_component(simulation, place, id, component);
        return Status();
    });
}

Status enable_goal_seek(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<EnableArguments>(command.arguments());
    return edit(simulation, arguments.entity_id, id_of<AIGoalSeek>,
                [&](void* component) { as<AIGoalSeek>(component).enabled = arguments.enabled; });
}

Status fire(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<FireArguments>(command.arguments());
    const Result<std::uint32_t> slot = find_subject(simulation, arguments.entity_id);
    VEER_TRY(slot);
    if (!simulation.entities.has<Transform>(*slot)) return missing_component(id_of<Transform>);
    if (arguments.direction) VEER_TRY(check_direction("direction", *arguments.direction, simulation.space()));
    simulation.shooter.triggers.push_back({simulation.entities.handle(*slot), arguments.direction});
    return {};
}

constexpr Field despawn_fields[] = {
    field<&DespawnArguments::entity_id>("entityId", "The entity to remove.").required(),
};

constexpr Field spawn_fields[] = {
    field<&SpawnArguments::entity_id>("entityId",
                                      "The new entity's id. None: the prefab's name and a number."),
    field<&SpawnArguments::prefab>("prefab", "The prefab to copy.").required(),
    field<&SpawnArguments::position>("position", "Where it appears. None: where the prefab stands.")
        .in("units"),
};

constexpr Field set_fields[] = {
    field<&SetArguments::entity_id>("entityId", "The entity to edit.").required(),
    field<&SetArguments::component>("component", "The component's name.").required(),
    field<&SetArguments::field>("field", "The field's name, or a path such as missile.speed.").required(),
};

constexpr Field set_all_fields[] = {
    field<&SetAllArguments::group>("group", "`Fish` means Fish, Fish#0 onward and the prefab Fish.")
        .required(),
    field<&SetAllArguments::component>("component", "Members without it are passed over.").required(),
    field<&SetAllArguments::field>("field", "The field's name, or a path such as missile.speed.").required(),
};

constexpr Field enable_fields[] = {
    field<&EnableArguments::entity_id>("entityId", "The goal seeker.").required(),
    field<&EnableArguments::enabled>("enabled", "Whether it plays.").required(),
};

constexpr Field fire_fields[] = {
    field<&FireArguments::entity_id>("entityId", "Who fires.").required(),
    field<&FireArguments::direction>("direction", "Where to. None: where its Weapon points."),
};

constexpr CommandSpec specs[] = {
    {record<DespawnArguments>("despawn", "Removes an entity.", despawn_fields), despawn},
    {record<SpawnArguments>("spawn", "Makes an entity from a prefab.", spawn_fields), spawn},
    {record<SetArguments>("set", "Gives one field of a component the new `value`.", set_fields), set},
    {record<EnableArguments>("aiGoalSeek.enabled.set", "Turns a goal seeker on or off.", enable_fields),
     enable_goal_seek},
    {record<FireArguments>("fire", "Fires an entity's Weapon once.", fire_fields), fire},
    {record<SetAllArguments>("setAll", "As `set`, for a whole group: all its members change, or none.",
                             set_all_fields),
     set_all},
};

constexpr auto record_pointers = [] {
    std::array<const Record*, std::size(specs)> pointers{};
    for (std::size_t index = 0; index < pointers.size(); ++index) {
        pointers[index] = &specs[index].record;
    }
    return pointers;
}();

void warn_of_refusal(Simulation& simulation, const QueuedCommand& command, const Error& error) {
    const Record& record = specs[command.kind].record;
    const Name id = subject_of(command);
    simulation.warn(
        {error.code(), {record.name, " \"", simulation.names.brief(id), "\""}, {error.message()}});
}

}  // namespace

std::span<const CommandSpec> command_specs() {
    return specs;
}

std::span<const Record* const> command_records() {
    return record_pointers;
}

Name subject_of(const QueuedCommand& command) {
    const Field& subject = specs[command.kind].record.fields.front();
    const void* item = subject.items(command.arguments()).data;
    return subject.type == FieldType::name ? as<Name>(item) : as<EntityRef>(item).id();
}

FieldPlace follow_path(const QueuedCommand& command, void* component) {
    FieldPlace place{&spec_of(static_cast<ComponentId>(command.component)).record, nullptr, component};
    place.field = &place.record->fields[command.path[0]];
    for (std::size_t level = 1; level < command.depth; ++level) {
        const Items present = place.field->items(place.owner);
        place.owner =
            present.count == 1 ? const_cast<std::byte*>(present.data) : place.field->resize(place.owner, 1);
        place.record = place.field->record;
        place.field = &place.record->fields[command.path[level]];
    }
    return place;
}

FieldPlace patched_field(const QueuedCommand& command) {
    // Every record on the path is present in a patch, so nothing is written.
    return follow_path(command, const_cast<void*>(command.patch()));
}

void apply_commands(Simulation& simulation) {
    // They stay in the queue until the tick ends, since the step may yet be taken back.
    const CommandQueue& queue = simulation.commands;
    for (const QueuedCommand* command = queue.first();
         command != nullptr && command->tick <= simulation.clock.tick; command = queue.after(*command)) {
        const Status applied = specs[command->kind].apply(simulation, *command);
        if (!applied) warn_of_refusal(simulation, *command, applied.error());
    }
}

}  // namespace veer::detail
