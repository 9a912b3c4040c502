#include "objects.hpp"

#include <algorithm>
#include <exception>

#include "generated.hpp"

namespace veer::godot {

thread_local Call* current_call = nullptr;

namespace {

thread_local std::string last_failure;

void learn(Meaning& record, std::span<const veer_field_info> fields) {
    for (const veer_field_info& field : fields) {
        Meaning& meaning = record.fields[field.name];
        meaning.type = field.type;
        learn(meaning, {field.fields, field.fields_count});
    }
}

Meaning meaning_of(veer_world world, decltype(veer_world_list_events) list) {
    const veer_record_info* records = nullptr;
    std::size_t count = 0;
    check(list(world, &records, &count));
    Meaning all;
    for (const veer_record_info& record : std::span(records, count)) {
        learn(all.fields[record.name], {record.fields, record.fields_count});
    }
    return all;
}

View view_of(veer_world world, int dimensions) {
    veer_world_settings settings{.size = sizeof(veer_world_settings)};
    check(veer_world_get_settings(world, &settings));
    Meanings meanings{meaning_of(world, veer_world_list_components),
                      meaning_of(world, veer_world_list_commands), meaning_of(world, veer_world_list_events)};
    return {dimensions, settings.space == VEER_SPACE_XZ, std::make_shared<Meanings>(std::move(meanings))};
}

/// The classes are abstract, so that no script makes one without a handle.
Variant to_object(std::unique_ptr<Instance> instance) {
    std::string class_name = instance->type->name;
    if (instance->type == &type_world) class_name += instance->view.dimensions == 2 ? "2D" : "3D";
    GDExtensionObjectPtr object = api.classdb_construct_object2(Variant::name("RefCounted").inside());
    instance->object = object;
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    api.object_set_instance_binding(object, api.library, instance.get(), &no_callbacks);
    api.object_set_instance(object, Variant::name(class_name.c_str()).inside(), instance.release());
    return Variant::of(VEER_GODOT(OBJECT), static_cast<void*>(&object));
}

}  // namespace

const Meaning* Meaning::find(std::string_view path) const {
    if (const auto whole = fields.find(path); whole != fields.end()) return &whole->second;
    const std::size_t dot = path.find('.');
    const auto first = fields.find(path.substr(0, dot));
    return first == fields.end() ? nullptr : first->second.find(path.substr(dot + 1));
}

const std::shared_ptr<const Meanings>& no_meanings() {
    static const auto none = std::make_shared<const Meanings>();
    return none;
}

Variant View::vector(const float* xyz) const {
    if (dimensions == 3) return Variant::of(VEER_GODOT(VECTOR3), xyz);
    const std::array<float, 2> flat{xyz[0], xyz[second()]};
    return Variant::of(VEER_GODOT(VECTOR2), flat.data());
}

veer_vec View::to_vec(const Variant& vector) const {
    const VariantType wanted = dimensions == 3 ? VEER_GODOT(VECTOR3) : VEER_GODOT(VECTOR2);
    const VariantType whole = dimensions == 3 ? VEER_GODOT(VECTOR3I) : VEER_GODOT(VECTOR2I);
    if (vector.type() == whole) return to_vec(Variant::make(wanted, &vector));
    const auto count = static_cast<std::size_t>(dimensions);
    std::array<double, 3> v{};
    if (vector.type() == wanted) {
        std::copy_n(static_cast<const float*>(vector.inside()), count, v.begin());
    } else if (vector.type() == VEER_GODOT(ARRAY) && vector.size() == count) {
        for (std::size_t axis = 0; axis < count; ++axis)
            v[axis] = vector.at(axis).to_number();
    } else {
        vector.refuse(dimensions == 3 ? "a Vector3" : "a Vector2");
    }
    return dimensions == 2 && is_xz ? veer_vec{v[0], 0, v[1]} : veer_vec{v[0], v[1], v[2]};
}

std::byte* Call::allocate(std::size_t bytes) {
    return reinterpret_cast<std::byte*>(memory.emplace_back(bytes / 8 + 1).data());
}

const char* Call::keep(std::string_view text) {
    char* kept = reinterpret_cast<char*>(allocate(text.size() + 1));
    text.copy(kept, text.size());
    return kept;
}

void check(veer_status status) {
    if (status != VEER_OK) throw Refusal{veer_last_error()};
}

std::string current_failure() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return refusal.place.empty() ? refusal.cause : refusal.place + ": " + refusal.cause;
    } catch (const std::exception& failure) {
        return failure.what();
    }
}

Variant invoke(const Method& method, Instance* self, std::span<const Variant> arguments) noexcept {
    Call* const outer = current_call;
    Variant result;
    try {
        Call call{method, self, arguments, {.dimensions = method.dimensions == 2 ? 2 : 3}};
        if (self != nullptr) {
            // A callback may drop the script's last reference.
            call.objects.push_back(Variant::of(VEER_GODOT(OBJECT), static_cast<void*>(&self->object)));
            call.view = self->view;
            if (self->type == &type_world) call.world = self->handle;
        }
        current_call = &call;
        result = method.run(call);
    } catch (...) {
        last_failure = current_failure();
        const std::string message = std::string(method.class_name) + "." + method.name + ": " + last_failure;
        api.print_error(message.c_str(), method.name, "Veer", 0, 0);
        result = Variant::make(method.result.type);
    }
    current_call = outer;
    return result;
}

Variant last_error(Call& /*call*/) {
    return Variant::text(last_failure);
}

Variant own(const Type& type, std::uint64_t handle, const Call& call) {
    auto instance = std::make_unique<Instance>();
    instance->type = &type;
    instance->handle = handle;
    instance->view = &type == &type_world ? view_of(handle, call.view.dimensions) : call.view;
    instance->needed = call.objects;
    return to_object(std::move(instance));
}

Variant lend(veer_world world, const View& view) {
    auto instance = std::make_unique<Instance>();
    instance->type = &type_world;
    instance->handle = world;
    instance->is_lent = true;
    instance->view = view;
    return to_object(std::move(instance));
}

Instance* instance_of(const Variant& object, const Type& type) {
    GDExtensionObjectPtr pointer = object.to_object();
    if (pointer == nullptr) return nullptr;
    auto* instance = static_cast<Instance*>(api.object_get_instance_binding(pointer, api.library, nullptr));
    if (instance == nullptr || instance->type != &type) throw Refusal{std::string("must be a ") + type.name};
    return instance;
}

void free_instance(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
    const std::unique_ptr<Instance> owned(static_cast<Instance*>(instance));
    if (!owned->is_lent) owned->type->destroy(owned->handle);
}

}  // namespace veer::godot
