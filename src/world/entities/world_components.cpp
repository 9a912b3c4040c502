// World: components, by type and by name, and the bodies that they stand on.

#include "math/memory.hpp"

#include <charconv>
#include "math/try.hpp"
#include "reflect/suggest.hpp"
#include "reflect/validation.hpp"
#include "reflect/writer.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/entities/editing.hpp"

namespace veer {

using namespace detail;

namespace {

/// {"missile": {"speed": value}} for "missile.speed".
Value nested(std::string_view path, const Value& value) {
    const std::size_t dot = path.find('.');
    Value inner = dot == std::string_view::npos ? value : nested(path.substr(dot + 1), value);
    return Value::Members{{std::string(path.substr(0, dot)), std::move(inner)}};
}

Result<Value> value_at(const Value& record, std::string_view path, const std::string& place) {
    if (path.empty()) return record;
    if (record.members() == nullptr) return Error(ErrorCode::not_found, place, "has no fields");
    const std::string_view name = path.substr(0, path.find('.'));
    if (const Value* member = record.find(name)) {
        return value_at(*member, path.substr(std::min(name.size() + 1, path.size())),
                        place + "." + std::string(name));
    }
    std::vector<std::string_view> known;
    for (const Value::Member& member : *record.members()) {
        known.push_back(member.key);
    }
    return unknown_name(place, "field", name, known);
}

/// Where a problem of the whole component is shown: at the field that its error names, if that is given.
std::uint32_t origin_of(const Error& error, const Value& fields) {
    const Value* deepest = &fields;
    std::string_view path = error.place();
    for (std::size_t at = path.find('.'); at < path.size(); at = path.find_first_of(".[")) {
        const bool is_index = path[at] == '[';
        path.remove_prefix(at + 1);
        const Value* inner = deepest->find(path.substr(0, path.find_first_of(".[")));
        if (const Value::Items* items = deepest->items(); items != nullptr && is_index) {
            std::size_t index = items->size();
            std::from_chars(path.data(), path.data() + path.size(), index);
            if (index < items->size()) inner = &(*items)[index];
        }
        if (inner == nullptr) break;
        deepest = inner;
    }
    return deepest->origin;
}

/// Checks a new position or velocity, and has `write(Place)` store it.
template <class Write>
Status edit_motion(Simulation& simulation, Entity entity, std::string_view name, Vec3 vector,
                   const Write& write) {
    return editing(simulation, name, [&]() -> Status {
        const Result<Place> place = place_to_edit(simulation, entity);
        VEER_TRY(place);
        VEER_TRY(check_item(Field{.type = FieldType::vector}, &vector, name));
        ensure_component(simulation, *place, id_of<Transform>);
        write(*place);
        return {};
    });
}

bool holds(const Simulation& simulation, Entity entity, ComponentId id) {
    const ConstPlace place = place_of(simulation, entity);
    return place.storage.pool(id).row(place.slot) != 0;
}

Status check_holds(const Simulation& simulation, Entity entity, ComponentId id) {
    if (place_of(simulation, entity).slot == no_slot) return stale_handle();
    if (!holds(simulation, entity, id)) return missing_component(simulation.spec(id).record.name);
    return {};
}

std::optional<Vec3> body_value(const Simulation& simulation, Entity entity,
                               JournaledArray<Vec3> Storage::* column) {
    const ConstPlace place = place_of(simulation, entity);
    if (!place.storage.has<Transform>(place.slot)) return std::nullopt;
    return (place.storage.*column)[place.slot];
}

}  // namespace

Status World::store(Entity entity, const Type& component, const void* value) noexcept {
    const FloatGuard guard;
    return editing(*state_, component.name, [&]() -> Status {
        const Result<Place> place = place_to_edit(*state_, entity);
        VEER_TRY(place);
        const Result<ComponentId> id = state_->catalog->find(component);
        VEER_TRY(id);
        VEER_TRY(check_component(*state_, *place, *id, value));
        // The host may have taken the value from an entity that is gone.
        const Record& record = state_->spec(*id).record;
        recall_names(*state_, record, value, state_->names);
        store_component(*state_, *place, *id, value);
        if (holds_names(record)) tidy_names(*state_);
        return {};
    });
}

Status World::load(Entity entity, const Type& component, void* value) const noexcept {
    const Result<ComponentId> id = state_->catalog->find(component);
    VEER_TRY(id);
    VEER_TRY(check_holds(*state_, entity, *id));
    return allocating("component", [&]() -> Status {
        copy_out(entity, component, value);
        return {};
    });
}

void World::copy_out(Entity entity, const Type& component, void* value) const {
    const ConstPlace place = place_of(*state_, entity);
    load_component(place.storage, place.slot, state_->catalog->with_key(component.key), value);
}

bool World::has(Entity entity, const Type& component) const noexcept {
    const ComponentId id = state_->catalog->with_key(component.key);
    return holds(*state_, entity, id) && describes(state_->spec(id).record, component);
}

Status World::remove(Entity entity, const Type& component) noexcept {
    const Result<ComponentId> id = state_->catalog->find(component);
    VEER_TRY(id);
    return detail::remove_component(*this, entity, *id);
}

Status detail::remove_component(World& world, Entity entity, ComponentId id) noexcept {
    Simulation& simulation = WorldAccess::of(world);
    return editing(simulation, simulation.spec(id).record.name, [&]() -> Status {
        const Result<Place> place = place_to_edit(simulation, entity);
        VEER_TRY(place);
        VEER_TRY(remove_component(simulation, *place, id));
        tidy_names(simulation);
        return {};
    });
}

void detail::merge_component(World& world, Entity entity, ComponentId id, const Value& fields,
                             Reader& reader) {
    const FloatGuard guard;
    Simulation& simulation = WorldAccess::of(world);
    const Result<Place> place = place_to_edit(simulation, entity);
    if (!place) return reader.report(place.error(), fields.origin);

    const Record& record = simulation.spec(id).record;
    Draft component(record);
    load_component(place->storage, place->slot, id, component.data(), Lists::borrow);
    const std::size_t problems_before = reader.problems.size();
    const std::size_t mentions_before = reader.mentions.size();
    reader.read_record(record, fields, component.data(), std::string(record.name));
    if (reader.problems.size() != problems_before) return;

    const Status checked = check_component(simulation, *place, id, component.data());
    if (!checked) return reader.report(checked.error(), origin_of(checked.error(), fields));
    learn_mentions(simulation, reader, mentions_before);
    store_component(simulation, *place, id, component.data());
    if (holds_names(record)) tidy_names(simulation);
}

Status World::set(Entity entity, std::string_view component, std::string_view field,
                  const Value& value) noexcept {
    return editing(*state_, "component", [&]() -> Status {
        constexpr std::size_t longest_path = 256;
        const Result<ComponentId> id = state_->catalog->find(component);
        VEER_TRY(id);
        VEER_TRY(check_holds(*state_, entity, *id));

        Reader reader(state_->space());
        merge_component(*this, entity, *id, nested(field.substr(0, longest_path), value), reader);
        return reader.status();
    });
}

Result<Value> World::get(Entity entity, std::string_view component, std::string_view field) const noexcept {
    return allocating("component", [&]() -> Result<Value> {
        const FloatGuard guard;
        const Result<ComponentId> id = state_->catalog->find(component);
        VEER_TRY(id);
        VEER_TRY(check_holds(*state_, entity, *id));
        const Record& record = state_->spec(*id).record;
        const ConstPlace place = place_of(*state_, entity);
        Draft copy(record);
        load_component(place.storage, place.slot, *id, copy.data(), Lists::borrow);
        return value_at(write_record(record, copy.data(), state_->names), field, std::string(component));
    });
}

Status World::set_position(Entity entity, Vec3 position) noexcept {
    const FloatGuard guard;
    if (const ConstPlace place = place_of(*state_, entity); place.slot != no_slot && is_finite(position))
        VEER_TRY(check_new_position(*state_, place, position, "position"));
    return edit_motion(*state_, entity, "position", position,
                       [&](Place place) { place.storage.put_at(place.slot, position); });
}

Status World::set_velocity(Entity entity, Vec3 velocity) noexcept {
    const FloatGuard guard;
    return edit_motion(*state_, entity, "velocity", velocity,
                       [&](Place place) { write_velocity(place, velocity, state_->space()); });
}

std::optional<Vec3> World::position(Entity entity) const noexcept {
    return body_value(*state_, entity, &Storage::positions);
}

std::optional<Vec3> World::velocity(Entity entity) const noexcept {
    return body_value(*state_, entity, &Storage::velocities);
}

std::optional<Vec3> World::forward(Entity entity) const noexcept {
    return body_value(*state_, entity, &Storage::forwards);
}

std::optional<Steering3> World::steering(Entity entity) const noexcept {
    const std::uint32_t slot = state_->entities.slot_of(entity);
    if (!state_->is_driven(slot)) return std::nullopt;
    return Steering3{state_->drives.velocities[slot], state_->drives.accelerations[slot]};
}

std::span<const Vec3> World::positions() const noexcept {
    return state_->entities.positions;
}

std::span<const Vec3> World::velocities() const noexcept {
    return state_->entities.velocities;
}

std::span<const Vec3> World::forwards() const noexcept {
    return state_->entities.forwards;
}

}  // namespace veer
