// A world's entities, their tags and their components.

#include "capi/world.hpp"
#include "math/try.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"

namespace veer::capi {

using detail::ComponentId;
using detail::WorldAccess;

namespace {

const detail::Catalog& catalog_of(const World& world) {
    return *WorldAccess::of(world).catalog;
}

}  // namespace

Status check_alive(const World& world, Entity entity) {
    return world.alive(entity) ? Status() : detail::stale_handle();
}

Status add_component(HostedWorld& world, Entity entity, std::string_view component, const Value& fields) {
    const Result<ComponentId> id = catalog_of(world).find(component);
    VEER_TRY(id);
    const Value no_fields = Value::Members{};
    return detail::editing(WorldAccess::of(world), component, [&] {
        detail::Reader reader(world.settings().space);
        detail::merge_component(world, entity, *id, fields.is_null() ? no_fields : fields, reader);
        return reader.status();
    });
}

namespace {

Status try_components(const HostedWorld& world, const Value& components) {
    const Value::Members* members = components.members();
    if (members == nullptr) return Error(ErrorCode::invalid_argument, "components", "must be a record");
    Result<World> made = World::make(world.settings(), world.registry());
    VEER_TRY(made);
    HostedWorld spare(std::move(*made));
    const Result<Entity> entity = spare.create();
    VEER_TRY(entity);
    for (const Value::Member& member : *members) {
        VEER_TRY(add_component(spare, *entity, member.key, member.value));
    }
    return {};
}

bool holds(const World& world, Entity entity, ComponentId id) {
    const detail::ConstPlace place = detail::place_of(WorldAccess::of(world), entity);
    return place.storage.pool(id).row(place.slot) != 0;
}

Entity entity_in_slot(const HostedWorld& world, std::uint32_t slot) {
    const detail::Storage& entities = WorldAccess::of(world).entities;
    return slot < entities.slot_count() && entities.is_alive(slot) ? entities.handle(slot) : Entity{};
}

Result<std::vector<Entity>> entities_with(const HostedWorld& world, std::string_view component,
                                          std::string_view tag) {
    const Result<ComponentId> id = component.empty() ? ComponentId::none : catalog_of(world).find(component);
    VEER_TRY(id);
    const Name tag_name(tag);
    std::vector<Entity> found;
    for (const Entity entity : world.view<>()) {
        const bool has_component = component.empty() || holds(world, entity, *id);
        if (has_component && (tag.empty() || world.has_tag(entity, tag_name))) found.push_back(entity);
    }
    return found;
}

Result<std::string> entity_id(const HostedWorld& world, Entity entity) {
    VEER_TRY(check_alive(world, entity));
    return world.id(entity);
}

Result<bool> is_tagged(const HostedWorld& world, Entity entity, std::string_view tag) {
    VEER_TRY(check_alive(world, entity));
    return world.has_tag(entity, tag);
}

Result<std::vector<std::string>> tag_texts(const HostedWorld& world, Entity entity) {
    VEER_TRY(check_alive(world, entity));
    return world.tags(entity);
}

Status remove_named(HostedWorld& world, Entity entity, std::string_view component) {
    const Result<ComponentId> id = catalog_of(world).find(component);
    VEER_TRY(id);
    return detail::remove_component(world, entity, *id);
}

Result<bool> has_named(const HostedWorld& world, Entity entity, std::string_view component) {
    const Result<ComponentId> id = catalog_of(world).find(component);
    VEER_TRY(id);
    VEER_TRY(check_alive(world, entity));
    return holds(world, entity, *id);
}

Result<std::vector<std::string_view>> component_names(const HostedWorld& world, Entity entity) {
    VEER_TRY(check_alive(world, entity));
    std::vector<std::string_view> names;
    for (const ComponentId id : catalog_of(world).public_ids()) {
        if (holds(world, entity, id)) names.push_back(catalog_of(world).spec(id).record.name);
    }
    return names;
}

template <class T>
Status set_field(HostedWorld& world, Entity entity, std::string_view component, std::string_view field,
                 const T& value) {
    return world.set(entity, component, field, value);
}

Result<Value> get_field(const HostedWorld& world, Entity entity, std::string_view component,
                        std::string_view field) {
    return world.get(entity, component, field);
}

Result<double> get_number(const HostedWorld& world, Entity entity, std::string_view component,
                          std::string_view field) {
    const Result<Value> value = world.get(entity, component, field);
    VEER_TRY(value);
    if (const double* number = value->number()) return *number;
    return Error(ErrorCode::invalid_argument, {component, ".", field}, {"does not hold a number"});
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_world_create_entity(veer_world world, const char* id, veer_entity* out_entity) {
    const auto create = [](HostedWorld& self, std::string_view text) { return self.create(text); };
    return call_with(create, VEER_OUT(out_entity), VEER_IN(world), VEER_IN_OR_NULL(id));
}

veer_status veer_world_create_prefab(veer_world world, const char* name, veer_entity* out_prefab) {
    const auto create = [](HostedWorld& self, std::string_view text) { return self.create_prefab(text); };
    return call_with(create, VEER_OUT(out_prefab), VEER_IN(world), VEER_IN(name));
}

veer_status veer_world_spawn(veer_world world, veer_entity original, const char* id,
                             veer_entity* out_entity) {
    const auto spawn = [](HostedWorld& self, Entity from, std::string_view text) {
        return self.spawn(from, text);
    };
    return call_with(spawn, VEER_OUT(out_entity), VEER_IN(world), VEER_IN(original), VEER_IN_OR_NULL(id));
}

veer_status veer_world_destroy_entity(veer_world world, veer_entity entity) {
    const auto remove = [](HostedWorld& self, Entity handle) { return self.destroy(handle); };
    return call_with(remove, NoOutput{}, VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_alive(veer_world world, veer_entity entity, veer_bool* out_alive) {
    const auto ask = [](const HostedWorld& self, Entity handle) { return self.alive(handle); };
    return call_with(ask, VEER_OUT(out_alive), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_find(veer_world world, const char* id, veer_entity* out_entity) {
    const auto find = [](const HostedWorld& self, std::string_view text) {
        return self.find(text).value_or(Entity{});
    };
    return call_with(find, VEER_OUT(out_entity), VEER_IN(world), VEER_IN(id));
}

veer_status veer_world_find_prefab(veer_world world, const char* name, veer_entity* out_prefab) {
    const auto find = [](const HostedWorld& self, std::string_view text) {
        return self.find_prefab(text).value_or(Entity{});
    };
    return call_with(find, VEER_OUT(out_prefab), VEER_IN(world), VEER_IN(name));
}

veer_status veer_world_entity_at(veer_world world, uint32_t slot, veer_entity* out_entity) {
    return call_with(entity_in_slot, VEER_OUT(out_entity), VEER_IN(world), VEER_IN(slot));
}

veer_status veer_world_size(veer_world world, size_t* out_size) {
    const auto read = [](const HostedWorld& self) { return self.size(); };
    return call_with(read, VEER_OUT(out_size), VEER_IN(world));
}

veer_status veer_world_entities(veer_world world, const char* component, const char* tag,
                                const veer_entity** out_entities, size_t* out_entities_count) {
    return call_with(entities_with, VEER_OUT_ARRAY(out_entities), VEER_IN(world), VEER_IN_OR_NULL(component),
                     VEER_IN_OR_NULL(tag));
}

veer_status veer_world_id(veer_world world, veer_entity entity, const char** out_id) {
    return call_with(entity_id, VEER_OUT(out_id), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_add_tag(veer_world world, veer_entity entity, const char* tag) {
    const auto add = [](HostedWorld& self, Entity handle, std::string_view text) {
        return self.add_tag(handle, text);
    };
    return call_with(add, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(tag));
}

veer_status veer_world_remove_tag(veer_world world, veer_entity entity, const char* tag) {
    const auto remove = [](HostedWorld& self, Entity handle, std::string_view text) {
        return self.remove_tag(handle, text);
    };
    return call_with(remove, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(tag));
}

veer_status veer_world_has_tag(veer_world world, veer_entity entity, const char* tag, veer_bool* out_tagged) {
    return call_with(is_tagged, VEER_OUT(out_tagged), VEER_IN(world), VEER_IN(entity), VEER_IN(tag));
}

veer_status veer_world_tags(veer_world world, veer_entity entity, const char* const** out_tags,
                            size_t* out_tags_count) {
    return call_with(tag_texts, VEER_OUT_ARRAY(out_tags), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_add(veer_world world, veer_entity entity, const char* component,
                           const veer_value* fields) {
    return call_with(add_component, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                     VEER_IN_OR_NULL(fields));
}

veer_status veer_world_check_components(veer_world world, const veer_value* components) {
    return call_with(try_components, NoOutput{}, VEER_IN(world), VEER_IN(components));
}

veer_status veer_world_remove(veer_world world, veer_entity entity, const char* component) {
    return call_with(remove_named, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(component));
}

veer_status veer_world_has(veer_world world, veer_entity entity, const char* component,
                           veer_bool* out_present) {
    return call_with(has_named, VEER_OUT(out_present), VEER_IN(world), VEER_IN(entity), VEER_IN(component));
}

veer_status veer_world_components(veer_world world, veer_entity entity, const char* const** out_names,
                                  size_t* out_names_count) {
    return call_with(component_names, VEER_OUT_ARRAY(out_names), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_set(veer_world world, veer_entity entity, const char* component, const char* field,
                           const veer_value* value) {
    return call_with(set_field<Value>, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                     VEER_IN(field), VEER_IN(value));
}

veer_status veer_world_set_number(veer_world world, veer_entity entity, const char* component,
                                  const char* field, double number) {
    return call_with(set_field<double>, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                     VEER_IN(field), VEER_IN(number));
}

veer_status veer_world_get(veer_world world, veer_entity entity, const char* component, const char* field,
                           const veer_value** out_value) {
    return call_with(get_field, VEER_OUT(out_value), VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                     VEER_IN_OR_NULL(field));
}

veer_status veer_world_get_number(veer_world world, veer_entity entity, const char* component,
                                  const char* field, double* out_number) {
    return call_with(get_number, VEER_OUT(out_number), VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                     VEER_IN(field));
}
