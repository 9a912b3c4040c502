#include "world/entities/editing.hpp"

#include <algorithm>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "motion/remainder.hpp"
#include "reflect/validation.hpp"
#include "veer/debug_draw.hpp"
#include "world/entities/course.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

const JournaledArray<Vec3>& column_of(const Storage& storage, Alias alias) {
    if (alias == Alias::position) return storage.positions;
    return alias == Alias::rotation ? storage.rotations : storage.velocities;
}

/// An entity at rest, or one with a Face, also turns to its new rotation.
void write_rotation(Place place, Vec3 rotation, Space space) {
    const bool changes = rotation != place.storage.rotations[place.slot];
    place.storage.rotations.edit(place.slot) = rotation;
    const bool faces_motion =
        !is_zero(place.storage.velocities[place.slot]) && !is_faced(place.storage, place.slot);
    if (!changes || faces_motion) return;
    const Vec3 nose = in_space(to_float(rotate_euler({1, 0, 0}, rotation)), space);
    if (!is_zero(nose)) place.storage.forwards.edit(place.slot) = unit(nose);
}

void write_alias(Place place, Alias alias, Vec3 value, Space space) {
    if (alias == Alias::position) place.storage.put_at(place.slot, value);
    if (alias == Alias::rotation) write_rotation(place, value, space);
    if (alias == Alias::velocity) write_velocity(place, value, space);
}

const ComponentSpec& spec_at(Place place, ComponentId id) {
    return place.storage.catalog().spec(id);
}

bool has(Place place, ComponentId id) {
    return place.storage.pool(id).row(place.slot) != 0;
}

bool excludes(const ComponentSpec& spec, ComponentId other) {
    return std::ranges::find(spec.excludes, other) != spec.excludes.end();
}

/// Checks `id`, and whatever it would bring along, against the components that are there.
Status check_company(Place place, ComponentId id) {
    for (std::optional<ComponentId> added = id; added && !has(place, *added);
         added = spec_at(place, *added).needs) {
        for (const ComponentId other : place.storage.catalog().ids()) {
            if (!has(place, other)) continue;
            if (!excludes(spec_at(place, *added), other) && !excludes(spec_at(place, other), *added))
                continue;
            return Error(ErrorCode::invalid_argument, {spec_at(place, id).record.name},
                         {"cannot stand on one entity with ", spec_at(place, other).record.name,
                          "; remove one of them"});
        }
    }
    return {};
}

/// The first that the entity has of `id`, what that needs, and so on.
std::optional<ComponentId> first_present(Place place, std::optional<ComponentId> id) {
    while (id && !has(place, *id)) {
        id = spec_at(place, *id).needs;
    }
    return id;
}

void erase_with_state(Place place, ComponentId id) {
    place.storage.pool(id).erase(place.slot);
    if (const auto state = spec_at(place, id).state) place.storage.pool(*state).erase(place.slot);
}

/// Erases `id`, what that needs, and so on, up to `end`.
void erase_until(Place place, std::optional<ComponentId> id, std::optional<ComponentId> end) {
    for (; id && id != end; id = spec_at(place, *id).needs) {
        erase_with_state(place, *id);
    }
}

void note_removal(Simulation& simulation) {
    simulation.removals = static_cast<Removals>(static_cast<std::uint32_t>(simulation.removals) + 1);
}

/// Gives the entity the tags in `simulation.tag_names`.
void store_tags(Simulation& simulation, Place place) {
    const std::vector<Name>& names = simulation.tag_names;
    if (names.empty()) return place.storage.pool(id_of<Tags>).erase(place.slot);
    Tags tags;
    borrow_list(simulation.spec(id_of<Tags>).record.fields.front(),
                {std::as_bytes(std::span(names)).data(), names.size()}, &tags);
    store_component(simulation, place, tags);
}

std::vector<Name>& list_tags(Simulation& simulation, Place place) {
    simulation.tag_names.clear();
    if (const Tags* tags = place.storage.find<Tags>(place.slot))
        simulation.tag_names.assign(tags->names.begin(), tags->names.end());
    return simulation.tag_names;
}

}  // namespace

void load_component(const Storage& storage, std::uint32_t slot, ComponentId id, void* value, Lists lists) {
    const Record& record = storage.catalog().spec(id).record;
    if (const void* stored = storage.pool(id).find(slot)) copy_record(record, stored, value, lists);
    for (const Field& field : record.fields) {
        if (field.alias != Alias::none)
            as<Vec3>(field.resize(value, 1)) = column_of(storage, field.alias)[slot];
    }
}

Status check_component(const Simulation& simulation, Place place, ComponentId id, const void* value) {
    const ComponentSpec& spec = simulation.spec(id);
    VEER_TRY(check_record(spec.record, value, spec.record.name));
    if (spec.check != nullptr) VEER_TRY(spec.check(value, simulation.space()));
    const ConstPlace where{place.storage, place.slot};
    if ((id == id_of<Agent> || spec.needs == id_of<Agent>) && !has(place, id_of<Agent>)) {
        const Agent agent = id == id_of<Agent> ? as<Agent>(value) : Agent{};
        VEER_TRY(check_resolution(simulation, where, place.storage.positions[place.slot], "Agent", &agent));
    }
    for (const Field& field : spec.record.fields) {
        if (field.alias != Alias::position || field.items(value).count != 1) continue;
        VEER_TRY(check_new_position(simulation, where, as<Vec3>(field.items(value).data), spec.record.name));
    }
    return check_company(place, id);
}

Status check_resolution(const Simulation& simulation, ConstPlace place, Vec3 position, std::string_view name,
                        const Agent* agent) {
    constexpr float widths_resolved = 1U << 24U;
    position = in_space(position, simulation.space());
    if (!is_far(position) || simulation.is_loading_scene) return {};
    if (agent == nullptr) agent = place.storage.find<Agent>(place.slot);
    if (agent == nullptr) return {};

    const MeshPrimitive* mesh = place.storage.find<MeshPrimitive>(place.slot);
    float width = 1;
    if (mesh != nullptr)
        width = max(largest_component(Vec3{mesh->width, mesh->height, mesh->depth}),
                    max(mesh->diameter, 2 * mesh->radius));
    if (agent->radius) width = 2 * *agent->radius;
    if (width == 0 || largest_component(position) <= width * widths_resolved) return {};
    return Error(
        ErrorCode::out_of_range, name,
        "so far from the origin, positions lie farther apart than the agent is wide; bring it nearer");
}

Status check_new_position(const Simulation& simulation, ConstPlace place, Vec3 position,
                          std::string_view name) {
    if (position == place.storage.positions[place.slot]) return {};
    return check_resolution(simulation, place, position, name);
}

void store_component(Simulation& simulation, Place place, ComponentId id, const void* value) {
    const ComponentSpec& spec = simulation.spec(id);
    Undo additions([place, id, present = first_present(place, id)] { erase_until(place, id, present); });
    if (spec.needs) ensure_component(simulation, place, *spec.needs);
    if (spec.state) ensure_component(simulation, place, *spec.state);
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
    Draft defaults(simulation.spec(id).record);
    load_component(place.storage, place.slot, id, defaults.data());
    store_component(simulation, place, id, defaults.data());
}

Error missing_component(std::string_view name) {
    return {ErrorCode::not_found, name, "the entity has no such component"};
}

Status remove_component(Simulation& simulation, Place place, ComponentId id) {
    const ComponentSpec& spec = simulation.spec(id);
    if (!has(place, id)) return missing_component(spec.record.name);
    for (const ComponentId other : simulation.catalog->ids()) {
        if (!has(place, other) || simulation.spec(other).needs != id) continue;
        return Error(ErrorCode::invalid_argument, {spec.record.name},
                     {"is needed by ", simulation.spec(other).record.name, "; remove that first"});
    }
    // What no longer moves must not seem to, to those who predict it.
    const bool was_walking = spec.moves_alone && !place.storage.has<Agent>(place.slot);
    const auto is_velocity = [](const Field& field) { return field.alias == Alias::velocity; };
    const bool stops = was_walking || std::ranges::any_of(spec.record.fields, is_velocity);

    erase_with_state(place, id);
    note_removal(simulation);
    if (stops) write_velocity(place, {}, simulation.space());
    return {};
}

void add_tag(Simulation& simulation, Place place, Name tag) {
    if (has_tag(place.storage, place.slot, tag)) return;
    std::vector<Name>& names = list_tags(simulation, place);
    names.insert(std::ranges::upper_bound(names, key_of(tag), {}, key_of), tag);
    store_tags(simulation, place);
}

void remove_tag(Simulation& simulation, Place place, Name tag) {
    if (!has_tag(place.storage, place.slot, tag)) return;
    std::erase(list_tags(simulation, place), tag);
    store_tags(simulation, place);
}

void write_velocity(Place place, Vec3 velocity, Space space) {
    velocity = in_space(velocity, space);
    const bool changes = velocity != place.storage.velocities[place.slot];
    place.storage.velocities.edit(place.slot) = velocity;
    if (changes && !is_zero(velocity)) course_to_write(place.storage, place.slot) = unit(velocity);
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
    if (storage.is_pinned() && storage.pinned_room() == 0) {
        return Error(ErrorCode::limit_exceeded, {"world"},
                     {"can double, or gain ", NumberText(least_room_while_pinned),
                      " entities, in one system, command or loop; spread more over several"});
    }
    return {};
}

std::uint32_t copy_entity(Simulation& simulation, Place original, Name id) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot_count = entities.slot_count();
    const std::uint32_t slot = entities.create(id);
    Undo creation([&] { entities.take_back(slot, slot_count); });
    entities.positions.edit(slot) = original.storage.positions[original.slot];
    entities.rotations.edit(slot) = original.storage.rotations[original.slot];
    entities.velocities.edit(slot) = original.storage.velocities[original.slot];
    entities.forwards.edit(slot) = original.storage.forwards[original.slot];

    for (const ComponentId component : simulation.catalog->ids()) {
        if (!has(original, component) || has({entities, slot}, component)) continue;
        const ComponentSpec& spec = simulation.spec(component);
        const std::span<const std::byte> row = original.storage.pool(component).packed(original.slot);
        simulation.packing.assign(row.begin(), row.end());
        entities.pool(component).put(slot, simulation.packing, !spec.is_written);

        // The copy remembers nothing. Its state comes next in this loop, and is then passed over.
        if (spec.state) ensure_component(simulation, {entities, slot}, *spec.state);
    }
    creation.keep();
    simulation.invalidate_indexes(slot);
    return slot;
}

void destroy_entity(Simulation& simulation, Place place) {
    if (simulation.stepped != nullptr && &place.storage == &simulation.entities)
        simulation.report(EntityDestroyed{place.storage.identity(place.slot)});
    place.storage.destroy(place.slot);
    note_removal(simulation);
    simulation.colliders.is_current = false;
}

void destroy_entities(Simulation& simulation, std::span<const std::uint64_t> slots) {
    Storage& entities = simulation.entities;
    if (simulation.stepped != nullptr) {
        const Pool* missiles = &entities.pool(ComponentId::none);
        for (const ComponentId id : simulation.catalog->ids()) {
            if (simulation.spec(id).role == FigureRole::missile) missiles = &entities.pool(id);
        }
        for (std::size_t index = 0; index < slots.size(); ++index) {
            for (const std::uint32_t slot : SetBits(slots[index] & ~missiles->members(index), index)) {
                simulation.report(EntityDestroyed{entities.identity(slot)});
            }
        }
    }
    entities.destroy(slots);
    note_removal(simulation);
    simulation.colliders.is_current = false;
}

}  // namespace veer::detail
