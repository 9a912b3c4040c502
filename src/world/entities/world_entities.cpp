// World: entities, ids and tags.

#include <algorithm>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "world/entities/handles.hpp"

namespace veer {

using namespace detail;

namespace {

Status check_name(std::string_view place, std::string_view text) {
    if (text.empty()) return Error(ErrorCode::invalid_argument, place, "must not be empty");
    return check_name_length(place, text);
}

/// Has `make(Name)` give the slot of a new entity, whose id is `text`, or made up if that is empty.
template <class Make>
Result<Entity> make_entity(Simulation& simulation, std::string_view text, const Make& make) {
    if (!text.empty()) VEER_TRY(check_name("id", text));
    VEER_TRY(check_can_create(simulation, simulation.entities, text));
    return allocating("entity", [&]() -> Result<Entity> {
        Undo numbering([&simulation, clock = simulation.clock] { simulation.clock = clock; });
        const std::uint32_t slot =
            make(text.empty() ? make_up_id(simulation, {}) : simulation.names.learn(text));
        numbering.keep();
        return simulation.entities.handle(slot);
    });
}

std::vector<Name> tags_of(ConstPlace place) {
    const Tags* tags = place.storage.find<Tags>(place.slot);
    return tags == nullptr ? std::vector<Name>() : std::vector<Name>(tags->names.begin(), tags->names.end());
}

}  // namespace

Result<Entity> World::create(std::string_view id) noexcept {
    return make_entity(*state_, id, [&](Name name) { return state_->entities.create(name); });
}

Result<Entity> World::create_prefab(std::string_view name) noexcept {
    return allocating("prefab", [&]() -> Result<Entity> {
        VEER_TRY(check_name("name", name));
        VEER_TRY(check_can_create(*state_, state_->prefabs, name));
        state_->prefabs.create(state_->names.learn(name));
        return *find_prefab(name);
    });
}

Result<Entity> World::spawn(Entity original, std::string_view id) noexcept {
    const Result<Place> place = place_to_edit(*state_, original);
    VEER_TRY(place);
    return make_entity(*state_, id, [&](Name name) { return copy_entity(*state_, *place, name); });
}

Status World::destroy(Entity entity) noexcept {
    const Result<Place> place = place_to_edit(*state_, entity);
    VEER_TRY(place);
    place->storage.destroy(place->slot);
    tidy_names(*state_);
    return {};
}

bool World::alive(Entity entity) const noexcept {
    return place_of(*state_, entity).slot != no_slot;
}

std::optional<Entity> World::find(Name id) const noexcept {
    const std::uint32_t slot = state_->entities.slot_of(id);
    if (slot == no_slot) return std::nullopt;
    return state_->entities.handle(slot);
}

std::optional<Entity> World::find_prefab(Name name) const noexcept {
    const std::uint32_t slot = state_->prefabs.slot_of(name);
    if (slot == no_slot) return std::nullopt;
    return Entity{slot | prefab_bit, state_->prefabs.handle(slot).generation};
}

std::size_t World::size() const noexcept {
    return state_->entities.size();
}

std::string World::id(Entity entity) const {
    const ConstPlace place = place_of(*state_, entity);
    return text(place.storage.identity(place.slot).id);
}

std::string World::text(Name name) const {
    if (state_->names.find_stem(name)) return state_->names.text(name);
    NameTable former;
    if (const std::optional<std::string_view> stem = state_->former_names.find_stem(name))
        former.learn_stem(*stem);
    return former.text(name);
}

Status World::add_tag(Entity entity, std::string_view tag) noexcept {
    return allocating("tag", [&]() -> Status {
        const Result<Place> place = place_to_edit(*state_, entity);
        VEER_TRY(place);
        VEER_TRY(check_name("tag", tag));
        const Name name = state_->names.learn(tag);
        if (has_tag(entity, name)) return {};

        std::vector<Name> names = tags_of({place->storage, place->slot});
        const auto by_key = [](Name a, Name b) { return key_of(a) < key_of(b); };
        names.insert(std::upper_bound(names.begin(), names.end(), name, by_key), name);
        store_component(*state_, *place, Tags{names});
        return {};
    });
}

Status World::remove_tag(Entity entity, Name tag) noexcept {
    return allocating("tag", [&]() -> Status {
        const Result<Place> place = place_to_edit(*state_, entity);
        VEER_TRY(place);
        std::vector<Name> names = tags_of({place->storage, place->slot});
        std::erase(names, tag);
        if (names.empty()) {
            place->storage.pool(id_of<Tags>).erase(place->slot);
        } else {
            store_component(*state_, *place, Tags{names});
        }
        tidy_names(*state_);
        return {};
    });
}

bool World::has_tag(Entity entity, Name tag) const noexcept {
    const ConstPlace place = place_of(*state_, entity);
    return detail::has_tag(place.storage, place.slot, tag);
}

std::vector<std::string> World::tags(Entity entity) const {
    std::vector<std::string> texts;
    for (const Name tag : tags_of(place_of(*state_, entity))) {
        texts.push_back(text(tag));
    }
    std::sort(texts.begin(), texts.end());
    return texts;
}

Entity detail::next_entity(const Simulation& simulation, std::uint32_t slot,
                           std::span<const int> components) noexcept {
    const Storage& entities = simulation.entities;
    const auto has = [&](int component) {
        return entities.pool(static_cast<ComponentId>(component)).row(slot) != 0;
    };
    for (; slot < entities.slot_count(); ++slot) {
        if (entities.is_alive(slot) && std::all_of(components.begin(), components.end(), has)) {
            return entities.handle(slot);
        }
    }
    return {};
}

}  // namespace veer
