// World: entities, ids and tags.

#include <algorithm>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "world/entities/editing.hpp"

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
    Undo numbering([&simulation, clock = simulation.clock] { simulation.clock = clock; });
    const std::uint32_t slot = make(text.empty() ? make_up_id(simulation, {}) : simulation.names.learn(text));
    numbering.keep();
    return simulation.entities.handle(slot);
}

/// Calls `change(Place)`, if the entity exists and may be edited now.
template <class Change>
auto edit_place(Simulation& simulation, Entity entity, std::string_view what, const Change& change) {
    return editing(simulation, what, [&]() -> decltype(change(std::declval<Place>())) {
        const Result<Place> place = place_to_edit(simulation, entity);
        VEER_TRY(place);
        return change(*place);
    });
}

}  // namespace

Result<Entity> World::create(std::string_view id) noexcept {
    return editing(*state_, "entity", [&] {
        return make_entity(*state_, id, [&](Name name) { return state_->entities.create(name); });
    });
}

Result<Entity> World::create_prefab(std::string_view name) noexcept {
    return editing(*state_, "prefab", [&]() -> Result<Entity> {
        VEER_TRY(check_name("name", name));
        VEER_TRY(check_can_create(*state_, state_->prefabs, name));
        state_->prefabs.create(state_->names.learn(name));
        return *find_prefab(name);
    });
}

Result<Entity> World::spawn(Entity original, std::string_view id) noexcept {
    return edit_place(*state_, original, "entity", [&](Place place) {
        return make_entity(*state_, id, [&](Name name) { return copy_entity(*state_, place, name); });
    });
}

Status World::destroy(Entity entity) noexcept {
    return edit_place(*state_, entity, "entity", [&](Place place) {
        destroy_entity(*state_, place);
        tidy_names(*state_);
        return Status();
    });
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
    return text(identity(entity).id);
}

Identity World::identity(Entity entity) const noexcept {
    const ConstPlace place = place_of(*state_, entity);
    return place.slot == no_slot ? Identity{} : Identity{entity, place.storage.id(place.slot)};
}

std::string World::text(Name name) const {
    if (state_->names.find_stem(name)) return state_->names.text(name);
    NameTable former;
    if (const std::optional<std::string_view> stem = state_->former_names.find_stem(name))
        former.learn_stem(*stem);
    return former.text(name);
}

Status World::add_tag(Entity entity, std::string_view tag) noexcept {
    return edit_place(*state_, entity, "tag", [&](Place place) -> Status {
        VEER_TRY(check_name("tag", tag));
        detail::add_tag(*state_, place, state_->names.learn(tag));
        return {};
    });
}

Status World::remove_tag(Entity entity, Name tag) noexcept {
    return edit_place(*state_, entity, "tag", [&](Place place) {
        detail::remove_tag(*state_, place, tag);
        tidy_names(*state_);
        return Status();
    });
}

bool World::has_tag(Entity entity, Name tag) const noexcept {
    const ConstPlace place = place_of(*state_, entity);
    return detail::has_tag(place.storage, place.slot, tag);
}

std::vector<std::string> World::tags(Entity entity) const {
    const ConstPlace place = place_of(*state_, entity);
    const Tags* tags = place.storage.find<Tags>(place.slot);
    if (tags == nullptr) return {};
    std::vector<std::string> texts;
    for (const Name tag : tags->names) {
        texts.push_back(text(tag));
    }
    std::sort(texts.begin(), texts.end());
    return texts;
}

Entity detail::next_entity(const Simulation& simulation, std::uint32_t slot,
                           std::span<const std::uint64_t> components) noexcept {
    const Storage& entities = simulation.entities;
    while (slot < entities.slot_count()) {
        const std::uint32_t candidate = slot;
        for (const std::uint64_t key : components) {
            slot = entities.pool(simulation.catalog->with_key(key)).next(slot);
        }
        if (slot != candidate) continue;
        if (entities.is_alive(slot)) return entities.handle(slot);
        ++slot;
    }
    return {};
}

}  // namespace veer
