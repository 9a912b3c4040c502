#include "world/catalog.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "math/hash.hpp"
#include "reflect/suggest.hpp"
#include "veer/version.hpp"

namespace veer::detail {
namespace {

std::uint64_t layout_of(const Record& record) {
    alignas(8) const std::byte object[largest_record] = {};
    std::uint64_t layout = record.size;
    for (const Field& field : record.fields) {
        const auto offset =
            static_cast<std::uint64_t>(static_cast<const std::byte*>(field.member(object)) - object);
        const std::uint64_t form =
            static_cast<std::uint64_t>(field.type) * 4 + static_cast<std::uint64_t>(field.multiplicity);
        layout = layout * golden_step + (field.key ^ (offset << 32U) ^ (field.choices.size() << 8U) ^ form);
        if (field.record != nullptr) layout += layout_of(*field.record);
    }
    return layout;
}

}  // namespace

Catalog::Catalog() : components_(1), keys_(1), layout_(hash_combine(simulation_version, sizeof(void*))) {}

ComponentId Catalog::add(const ComponentSpec& spec) {
    const auto index = static_cast<std::uint32_t>(components_.size());
    components_.push_back(spec);
    keys_.push_back(spec.record.key);
    index_.make_room(index, keys_);
    index_.insert(index, keys_);

    const auto id = static_cast<ComponentId>(index);
    const auto is_later = [&](ComponentId other) { return this->spec(other).order > spec.order; };
    ids_.insert(std::ranges::find_if(ids_, is_later), id);
    if (spec.body != nullptr) bodies_.push_back(id);
    layout_ = hash_combine(layout_, spec.record.key + layout_of(spec.record) + (spec.is_column() ? 1 : 0));
    return id;
}

ComponentId Catalog::add_state(ComponentId owner, ComponentSpec state) {
    state.record.name = own(std::string(spec(owner).record.name) + ".state");
    state.record.key = text_hash(state.record.name);
    state.order = spec(owner).order;
    state.is_written = true;
    state.is_private = true;
    const ComponentId id = add(state);
    components_[static_cast<std::size_t>(owner)].state = id;
    return id;
}

void Catalog::add_command(const CommandSpec& spec) {
    commands_.push_back(spec);
    layout_ = hash_combine(layout_, spec.record.key + layout_of(spec.record));
}

void Catalog::add_event(const Record& record) {
    events_.push_back(&own(record));
}

void Catalog::add_system(const SystemSpec& spec) {
    const auto is_later = [&](const SystemSpec& other) {
        return std::pair(other.phase, other.order) > std::pair(spec.phase, spec.order);
    };
    systems_.insert(std::ranges::find_if(systems_, is_later), spec);
}

std::vector<ComponentId> Catalog::public_ids() const {
    std::vector<ComponentId> ids = ids_;
    std::erase_if(ids, [&](ComponentId id) { return spec(id).is_private; });
    return ids;
}

std::vector<std::string_view> Catalog::public_names() const {
    std::vector<std::string_view> names;
    for (const ComponentId id : public_ids()) {
        names.push_back(spec(id).record.name);
    }
    return names;
}

ComponentId Catalog::with_key(std::uint64_t key) const {
    const std::uint32_t index = index_.find(key, keys_);
    return index == no_slot ? ComponentId::none : static_cast<ComponentId>(index);
}

Result<ComponentId> Catalog::find(std::string_view name) const {
    const ComponentId id = with_key(text_hash(name));
    if (id != ComponentId::none && spec(id).record.name == name && !spec(id).is_private) return id;
    return unknown_name("component", "component", name, public_names());
}

Result<ComponentId> Catalog::find(const Type& type) const {
    const ComponentId id = with_key(type.key);
    if (id == ComponentId::none) {
        return Error(ErrorCode::not_found, type.name, "is not in the registry that the world was made with");
    }
    if (describes(spec(id).record, type)) return id;
    return Error(ErrorCode::invalid_argument, type.name, "is the type_name of another struct");
}

const Record* Catalog::find_event(std::uint64_t key) const {
    const auto found = std::ranges::find(events_, key, &Record::key);
    return found == events_.end() ? nullptr : *found;
}

void register_world(Catalog& catalog) {
    register_bodies(catalog);
    register_tags(catalog);
    register_face(catalog);
    register_boundary(catalog);
    register_commands(catalog);
    register_wall(catalog);
    register_tile_map(catalog);
    register_colliders(catalog);
    register_steering(catalog);
    register_moving(catalog);
    register_impulses(catalog);
    register_events(catalog);
    register_queries(catalog);
    register_waypoints(catalog);
    register_orders(catalog);
}

}  // namespace veer::detail
