#include "world/commands/commands.hpp"

#include "math/try.hpp"
#include "reflect/field.hpp"
#include "world/entities/editing.hpp"
#include "world/game/callbacks.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

struct DespawnArguments {
    EntityRef entity_id;
};

struct SpawnArguments {
    Name entity_id;
    Name prefab;
    std::optional<Vec3> position;
};

struct ComponentArguments {
    EntityRef entity_id;
    Name component;
};

struct TagArguments {
    EntityRef entity_id;
    Name tag;
};

/// For CommandSpec::apply: calls `Change(simulation, subject, command)`.
template <class Arguments, auto Change>
Status on_subject(Simulation& simulation, const QueuedCommand& command) {
    const Result<std::uint32_t> slot = find_subject(simulation, as<Arguments>(command.arguments()).entity_id);
    VEER_TRY(slot);
    return Change(simulation, Place{simulation.entities, *slot}, command);
}

/// Calls `change` on a copy of the component, or on its defaults, and stores the result if it is valid.
Status edit_or_add(Simulation& simulation, Place place, ComponentId id, FunctionRef<void(void*)> change) {
    Draft component(simulation.spec(id).record);
    load_component(place.storage, place.slot, id, component.data(), Lists::borrow);
    change(component.data());
    VEER_TRY(check_component(simulation, place, id, component.data()));
    store_component(simulation, place, id, component.data());
    return {};
}

Status despawn(Simulation& simulation, Place subject, const QueuedCommand& /*command*/) {
    destroy_entity(simulation, subject);
    return {};
}

Status spawn(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<SpawnArguments>(command.arguments());
    const std::uint32_t prefab = simulation.prefabs.slot_of(arguments.prefab);
    if (prefab == no_slot) return Error(ErrorCode::not_found, "prefab", "there is no such prefab");
    VEER_TRY(check_can_create(simulation, simulation.entities, arguments.entity_id));

    if (arguments.position)
        VEER_TRY(check_resolution(simulation, {simulation.prefabs, prefab}, *arguments.position, "position"));
    const Name id =
        arguments.entity_id.empty() ? make_up_id(simulation, arguments.prefab) : arguments.entity_id;
    const std::uint32_t slot = copy_entity(simulation, {simulation.prefabs, prefab}, id);
    if (!arguments.position) return {};
    ensure_component(simulation, {simulation.entities, slot}, id_of<Transform>);
    Vec3& position = simulation.entities.positions.edit(slot);
    position =
        carrying(*arguments.position, position, command.is_planar != 0 ? simulation.space() : Space::xyz);
    return {};
}

void apply_patch(const Simulation& simulation, const QueuedCommand& part, void* component) {
    const auto [record, field, owner] = follow_path(*simulation.catalog, part, component);
    const Items old_items = field->items(owner);
    const bool keeps_third = part.is_planar != 0 && old_items.count == 1;
    const Vec3 before = keeps_third ? as<Vec3>(old_items.data) : Vec3{};
    copy_field(*field, patched_field(*simulation.catalog, part).owner, owner, Lists::borrow);
    if (!keeps_third) return;
    const Vec3 given = as<Vec3>(field->items(owner).data);
    as<Vec3>(field->resize(owner, 1)) = carrying(given, before, simulation.space());
}

void apply_patches(const Simulation& simulation, const QueuedCommand& command, void* component) {
    for (const QueuedCommand* part = &command; part != nullptr && part->depth > 0; part = part->next_part()) {
        apply_patch(simulation, *part, component);
    }
}

Status set(Simulation& simulation, const QueuedCommand& command) {
    return edit_subject(simulation, as<SetArguments>(command.arguments()).entity_id, command.component,
                        [&](void* component) { apply_patches(simulation, command, component); });
}

Status add_to(Simulation& simulation, Place subject, const QueuedCommand& command) {
    return edit_or_add(simulation, subject, command.component,
                       [&](void* component) { apply_patches(simulation, command, component); });
}

Status remove_from(Simulation& simulation, Place subject, const QueuedCommand& command) {
    return remove_component(simulation, subject, command.component);
}

template <auto Change>
Status change_tag(Simulation& simulation, Place subject, const QueuedCommand& command) {
    const Name tag = as<TagArguments>(command.arguments()).tag;
    if (tag.empty()) return Error(ErrorCode::invalid_argument, "tag", "must not be empty");
    Change(simulation, subject, tag);
    return {};
}

/// Calls `use(place, component)` with a patched copy of the component of each member of the group.
template <class Use>
Status patch_group(Simulation& simulation, const QueuedCommand& command, Use use) {
    const Name group = as<SetAllArguments>(command.arguments()).group;
    const ComponentId id = command.component;
    bool found = false;
    for (Storage* storage : {&simulation.prefabs, &simulation.entities}) {
        for (const std::uint32_t slot : storage->pool(id).slots()) {
            Name stem = storage->id(slot);
            stem.suffix = 0;
            if (stem != group) continue;
            found = true;
            Draft component(simulation.spec(id).record);
            load_component(*storage, slot, id, component.data(), Lists::borrow);
            apply_patches(simulation, command, component.data());
            VEER_TRY(use(Place{*storage, slot}, component.data()));
        }
    }
    if (found) return {};
    return Error(ErrorCode::not_found, simulation.spec(id).record.name,
                 "no member of the group has this component");
}

Status set_all(Simulation& simulation, const QueuedCommand& command) {
    if (as<SetAllArguments>(command.arguments()).group.suffix != 0) {
        return Error(ErrorCode::invalid_argument, "group", "must not end in # and a number");
    }
    const ComponentId id = command.component;
    // Every member is checked before any is changed.
    VEER_TRY(patch_group(simulation, command, [&](Place place, const void* component) {
        return check_component(simulation, place, id, component);
    }));
    return patch_group(simulation, command, [&](Place place, const void* component) {
        store_component(simulation, place, id, component);
        return Status();
    });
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

constexpr Field component_fields[] = {
    field<&ComponentArguments::entity_id>("entityId", "The entity to edit.").required(),
    field<&ComponentArguments::component>("component", "The component's name.").required(),
};

constexpr Field tag_fields[] = {
    field<&TagArguments::entity_id>("entityId", "The entity to edit.").required(),
    field<&TagArguments::tag>("tag", "The tag.").required(),
};

void warn_of_refusal(Simulation& simulation, const QueuedCommand& command, const Error& error) {
    const std::string_view name = spec_of(*simulation.catalog, command).record.name;
    const Name id = subject_of(*simulation.catalog, command);
    if (id.empty()) return simulation.warn({error.code(), name, error.message()});
    simulation.warn({error.code(), {name, " \"", simulation.names.brief(id), "\""}, {error.message()}});
}

/// One that fails leaves a warning. They stay in the queue until the tick ends, since the step may yet be
/// taken back.
void apply_commands(Simulation& simulation) {
    const CommandQueue& queue = simulation.commands;
    const QueuedCommand* command = queue.first();
    while (command != nullptr && command->tick <= simulation.clock.tick && !simulation.has_failed) {
        const CommandSpec& spec = spec_of(*simulation.catalog, *command);
        const std::uint64_t offset = queue.offset_of(*command);
        const Status applied = spec.apply != nullptr ? spec.apply(simulation, *command)
                                                     : run_game_command(simulation, spec, *command);
        command = queue.at(offset);  // A game's command may have queued others.
        if (!applied) warn_of_refusal(simulation, *command, applied.error());
        command = queue.after(*command);
    }
}

}  // namespace

void register_commands(Catalog& catalog) {
    catalog.add_command({record<DespawnArguments>("despawn", "Removes an entity.", despawn_fields),
                         on_subject<DespawnArguments, despawn>});
    catalog.add_command({record<SpawnArguments>("spawn", "Makes an entity from a prefab.", spawn_fields),
                         spawn, CommandForm::spawn});
    catalog.add_command(
        {record<SetArguments>("set", "Gives one field of a component the new `value`.", set_fields), set,
         CommandForm::set});
    catalog.add_command(
        {record<SetAllArguments>("setAll", "As `set`, for a whole group: all its members change, or none.",
                                 set_all_fields),
         set_all, CommandForm::set});
    catalog.add_command({record<ComponentArguments>("addComponent",
                                                    "Adds a component, with what it needs. One that is there "
                                                    "keeps the fields that `value` leaves out.",
                                                    component_fields),
                         on_subject<ComponentArguments, add_to>, CommandForm::add});
    catalog.add_command({record<ComponentArguments>(
                             "removeComponent", "Removes a component that no other needs.", component_fields),
                         on_subject<ComponentArguments, remove_from>, CommandForm::remove});
    catalog.add_command({record<TagArguments>("addTag", "Gives an entity a tag.", tag_fields),
                         on_subject<TagArguments, change_tag<add_tag>>});
    catalog.add_command(
        {record<TagArguments>("removeTag", "Takes a tag from an entity, if it has it.", tag_fields),
         on_subject<TagArguments, change_tag<remove_tag>>});
    catalog.add_system({.name = "apply commands", .phase = Phase::before_steering, .run = apply_commands});
}

Name subject_of(const Catalog& catalog, const QueuedCommand& command) {
    const std::span<const Field> fields = spec_of(catalog, command).record.fields;
    if (fields.empty() || fields.front().multiplicity != Multiplicity::one) return {};
    const void* item = fields.front().member(command.arguments());
    if (fields.front().type == FieldType::name) return as<Name>(item);
    return fields.front().type == FieldType::entity ? as<EntityRef>(item).id() : Name();
}

Result<std::uint32_t> find_subject(const Simulation& simulation, EntityRef entity) {
    const std::uint32_t slot = simulation.entities.slot_of(entity);
    if (slot == no_slot) return Error(ErrorCode::not_found, "entityId", "there is no such entity");
    return slot;
}

Status edit_subject(Simulation& simulation, EntityRef entity, ComponentId id,
                    FunctionRef<void(void*)> change) {
    const Result<std::uint32_t> slot = find_subject(simulation, entity);
    VEER_TRY(slot);
    if (simulation.entities.pool(id).row(*slot) == 0)
        return missing_component(simulation.spec(id).record.name);
    return edit_or_add(simulation, {simulation.entities, *slot}, id, change);
}

FieldPlace follow_path(const Catalog& catalog, const QueuedCommand& command, void* component) {
    FieldPlace place{&catalog.spec(command.component).record, nullptr, component};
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

FieldPlace patched_field(const Catalog& catalog, const QueuedCommand& command) {
    // Every record on the path is present in a patch, so nothing is written.
    return follow_path(catalog, command, const_cast<void*>(command.patch()));
}

}  // namespace veer::detail
