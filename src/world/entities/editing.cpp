#include "world/entities/editing.hpp"

#include <algorithm>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/validation.hpp"
#include "world/entities/course.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

const std::vector<Vec3>& column_of(const Storage& storage, Alias alias) {
    if (alias == Alias::position) return storage.positions;
    return alias == Alias::rotation ? storage.rotations : storage.velocities;
}

/// An entity at rest, or one with a Face, also turns to its new rotation.
void write_rotation(Place place, Vec3 rotation, Space space) {
    const bool changes = rotation != place.storage.rotations[place.slot];
    place.storage.rotations[place.slot] = rotation;
    const bool faces_motion =
        !is_zero(place.storage.velocities[place.slot]) && !is_faced(place.storage, place.slot);
    if (!changes || faces_motion) return;
    const Vec3 nose = in_space(to_float(rotate_euler({1, 0, 0}, rotation)), space);
    if (!is_zero(nose)) place.storage.forwards[place.slot] = unit(nose);
}

void write_alias(Place place, Alias alias, Vec3 value, Space space) {
    if (alias == Alias::position) place.storage.positions[place.slot] = value;
    if (alias == Alias::rotation) write_rotation(place, value, space);
    if (alias == Alias::velocity) write_velocity(place, value, space);
}

bool excludes(ComponentId a, ComponentId b) {
    const std::span<const ComponentId> excluded = spec_of(a).excludes;
    return std::find(excluded.begin(), excluded.end(), b) != excluded.end();
}

/// Checks `id`, and whatever it would bring along, against the components that are there.
Status check_company(Place place, ComponentId id) {
    for (std::optional<ComponentId> added = id; added; added = spec_of(*added).needs) {
        if (place.storage.pool(*added).row(place.slot) != 0) break;
        for (const ComponentId other : component_ids()) {
            if (place.storage.pool(other).row(place.slot) == 0) continue;
            if (!excludes(*added, other) && !excludes(other, *added)) continue;
            return Error(
                ErrorCode::invalid_argument, {spec_of(id).record.name},
                {"cannot stand on one entity with ", spec_of(other).record.name, "; remove one of them"});
        }
    }
    return {};
}

/// The first that the entity has of `id`, what that needs, and so on.
std::optional<ComponentId> first_present(Place place, std::optional<ComponentId> id) {
    while (id && place.storage.pool(*id).row(place.slot) == 0) {
        id = spec_of(*id).needs;
    }
    return id;
}

void erase_with_state(Place place, ComponentId id) {
    place.storage.pool(id).erase(place.slot);
    if (const std::optional<ComponentId> state = state_of(id)) place.storage.pool(*state).erase(place.slot);
}

/// Erases `id`, what that needs, and so on, up to `end`.
void erase_until(Place place, std::optional<ComponentId> id, std::optional<ComponentId> end) {
    for (; id && id != end; id = spec_of(*id).needs) {
        erase_with_state(place, *id);
    }
}

}  // namespace

void load_component(const Storage& storage, std::uint32_t slot, ComponentId id, void* value, Lists lists) {
    const Record& record = spec_of(id).record;
    if (const void* stored = storage.pool(id).find(slot)) copy_record(record, stored, value, lists);
    for (const Field& field : record.fields) {
        if (field.alias != Alias::none)
            as<Vec3>(field.resize(value, 1)) = column_of(storage, field.alias)[slot];
    }
}

Status check_component(const Simulation& simulation, Place place, ComponentId id, const void* value) {
    const ComponentSpec& spec = spec_of(id);
    VEER_TRY(check_record(spec.record, value, spec.record.name));
    if (spec.check != nullptr) VEER_TRY(spec.check(value, simulation.space()));
    return check_company(place, id);
}

void store_component(Simulation& simulation, Place place, ComponentId id, const void* value) {
    const ComponentSpec& spec = spec_of(id);
    Undo additions([place, id, present = first_present(place, id)] { erase_until(place, id, present); });
    if (spec.needs) ensure_component(simulation, place, *spec.needs);
    if (const std::optional<ComponentId> state = state_of(id)) ensure_component(simulation, place, *state);
    pack(spec.record, value, simulation.packing, Aliases::leave_out);
    place.storage.pool(id).put(place.slot, simulation.packing, !spec.is_written);
    additions.keep();

    for (const Field& field : spec.record.fields) {
        if (field.alias == Alias::none) continue;
        const Items given = field.items(value);
        if (given.count == 1) write_alias(place, field.alias, as<Vec3>(given.data), simulation.space());
    }
}

void ensure_component(Simulation& simulation, Place place, ComponentId id) {
    if (place.storage.pool(id).row(place.slot) != 0) return;
    Draft defaults(spec_of(id).record);
    load_component(place.storage, place.slot, id, defaults.data());
    store_component(simulation, place, id, defaults.data());
}

Error missing_component(ComponentId id) {
    return {ErrorCode::not_found, spec_of(id).record.name, "the entity has no such component"};
}

Status remove_component(Simulation& simulation, Place place, ComponentId id) {
    if (place.storage.pool(id).row(place.slot) == 0) return missing_component(id);
    for (const ComponentId other : component_ids()) {
        if (spec_of(other).needs != id || place.storage.pool(other).row(place.slot) == 0) continue;
        return Error(ErrorCode::invalid_argument, {spec_of(id).record.name},
                     {"is needed by ", spec_of(other).record.name, "; remove that first"});
    }
    erase_with_state(place, id);

    // What no longer moves must not seem to, to those who predict it.
    const bool was_walking = spec_of(id).moves_alone && !place.storage.has<Agent>(place.slot);
    const auto is_velocity = [](const Field& field) { return field.alias == Alias::velocity; };
    const std::span<const Field> fields = spec_of(id).record.fields;
    if (was_walking || std::any_of(fields.begin(), fields.end(), is_velocity)) {
        write_velocity(place, {}, simulation.space());
    }
    return {};
}

void write_velocity(Place place, Vec3 velocity, Space space) {
    velocity = in_space(velocity, space);
    const bool changes = velocity != place.storage.velocities[place.slot];
    place.storage.velocities[place.slot] = velocity;
    if (changes && !is_zero(velocity)) course_of(place.storage, place.slot) = unit(velocity);
}

Name make_up_id(Simulation& simulation, Name stem) {
    while (true) {
        const std::uint64_t number = simulation.clock.next_number++ % (largest_name_number + 1);
        const Name id = numbered(stem, static_cast<std::uint32_t>(number));
        if (simulation.entities.slot_of(id) == no_slot) return id;
    }
}

Status check_can_create(const Simulation& simulation, const Storage& storage, Name id) {
    if (storage.slot_of(id) != no_slot) {
        return Error(ErrorCode::already_exists, {"id"},
                     {"\"", simulation.names.brief(id), "\" is already in use"});
    }
    if (storage.size() >= most_entities) {
        return Error(ErrorCode::limit_exceeded, {"world"},
                     {"holds at most ", NumberText(most_entities), " entities"});
    }
    return {};
}

std::uint32_t copy_entity(Simulation& simulation, Place original, Name id) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot_count = entities.slot_count();
    const std::uint32_t slot = entities.create(id);
    Undo creation([&] { entities.take_back(slot, slot_count); });
    entities.positions[slot] = original.storage.positions[original.slot];
    entities.rotations[slot] = original.storage.rotations[original.slot];
    entities.velocities[slot] = original.storage.velocities[original.slot];
    entities.forwards[slot] = original.storage.forwards[original.slot];

    for (const ComponentId component : component_ids()) {
        const Pool& source = original.storage.pool(component);
        if (source.row(original.slot) == 0 || entities.pool(component).row(slot) != 0) continue;
        const std::span<const std::byte> row = source.packed(original.slot);
        simulation.packing.assign(row.begin(), row.end());
        entities.pool(component).put(slot, simulation.packing, !spec_of(component).is_written);

        // The copy remembers nothing. Its state comes next in this loop, and is then passed over.
        if (const std::optional<ComponentId> state = state_of(component)) {
            ensure_component(simulation, {entities, slot}, *state);
        }
    }
    creation.keep();
    simulation.invalidate_indexes();
    return slot;
}

void destroy_with_event(Simulation& simulation, std::uint32_t slot) {
    simulation.events.emplace_back(EntityDestroyed{simulation.entities.identity(slot)});
    simulation.entities.destroy(slot);
    simulation.invalidate_indexes();
}

}  // namespace veer::detail
