#include "godot.hpp"

#include <cmath>

namespace veer::godot {

Interface api;

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    api.library = library;
#define VEER_GODOT_LOAD(name, Type)                               \
    api.name = reinterpret_cast<decltype(api.name)>(find(#name)); \
    if (api.name == nullptr) return false;
    VEER_GODOT_FUNCTIONS(VEER_GODOT_LOAD)
    return true;
}

namespace {

/// Takes over a String or StringName, which is one pointer.
Variant adopt(VariantType type, void* string) {
    Variant result = Variant::of(type, static_cast<void*>(&string));
    api.variant_get_ptr_destructor(type)(static_cast<void*>(&string));
    return result;
}

template <class Item>
std::span<std::byte> memory_of(const Variant& array, Item* (*index)(GDExtensionTypePtr, GDExtensionInt),
                               std::size_t item_size) {
    const std::size_t size = array.size();
    if (size == 0) return {};
    return {reinterpret_cast<std::byte*>(index(array.inside(), 0)), size * item_size};
}

}  // namespace

Variant Variant::of(VariantType type, const void* value) {
    Variant result;
    api.get_variant_from_type_constructor(type)(&result, const_cast<void*>(value));
    return result;
}

Variant Variant::make(VariantType type, const Variant* from) {
    Variant result;
    GDExtensionCallError error{};
    const GDExtensionConstVariantPtr argument = from;
    api.variant_construct(type, &result, &argument, from != nullptr ? 1 : 0, &error);
    return result;
}

Variant Variant::list(VariantType type, std::size_t size) {
    Variant result = make(type);
    if (result.call("resize", {integer(static_cast<std::int64_t>(size))}).to_integer() != 0) {
        throw Refusal{"out of memory"};
    }
    return result;
}

Variant Variant::text(std::string_view utf8) {
    void* string = nullptr;
    api.string_new_with_utf8_chars_and_len2(static_cast<void*>(&string), utf8.empty() ? "" : utf8.data(),
                                            static_cast<GDExtensionInt>(utf8.size()));
    return adopt(VEER_GODOT(STRING), string);
}

Variant Variant::name(const char* utf8) {
    void* string = nullptr;
    api.string_name_new_with_utf8_chars(static_cast<void*>(&string), utf8);
    return adopt(VEER_GODOT(STRING_NAME), string);
}

void* Variant::inside() const {
    return api.variant_get_ptr_internal_getter(type())(const_cast<Variant*>(this));
}

void Variant::refuse(std::string_view wanted) const {
    void* name = nullptr;
    api.variant_get_type_name(type(), static_cast<void*>(&name));
    const std::string actual = adopt(VEER_GODOT(STRING), name).to_text();
    throw Refusal{"must be " + std::string(wanted) + ", but is " +
                  (is_null() ? "null" : "of type " + actual)};
}

bool Variant::to_boolean() const {
    if (type() != VEER_GODOT(BOOL)) refuse("true or false");
    return as<bool>();
}

std::int64_t Variant::to_integer() const {
    if (type() == VEER_GODOT(INT)) return as<std::int64_t>();
    // Godot's JSON reader gives floats for all numbers.
    const bool is_whole = type() == VEER_GODOT(FLOAT) && std::abs(as<double>()) <= 0x1p53 &&
                          std::floor(as<double>()) == as<double>();
    if (!is_whole) refuse("a whole number");
    return static_cast<std::int64_t>(as<double>());
}

double Variant::to_number() const {
    if (type() == VEER_GODOT(INT)) return static_cast<double>(as<std::int64_t>());
    if (type() != VEER_GODOT(FLOAT)) refuse("a number");
    return as<double>();
}

std::string Variant::to_text() const {
    if (!is_text()) refuse("a String");
    const Variant string = make(VEER_GODOT(STRING), this);
    std::string utf8(static_cast<std::size_t>(api.string_to_utf8_chars(string.inside(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(string.inside(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    return utf8;
}

GDExtensionObjectPtr Variant::to_object() const {
    if (is_null()) return nullptr;
    if (type() != VEER_GODOT(OBJECT)) refuse("an object");
    return api.object_get_instance_from_id(api.variant_get_object_instance_id(this));
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
    std::array<GDExtensionConstVariantPtr, 4> pointers{};
    std::size_t count = 0;
    for (const Variant& argument : arguments)
        pointers.at(count++) = &argument;
    Variant result;
    GDExtensionCallError error{};
    api.variant_call(const_cast<Variant*>(this), name(method).inside(), pointers.data(),
                     static_cast<GDExtensionInt>(count), &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        throw Refusal{"cannot be called with these " + std::to_string(count) + " arguments, or was freed"};
    }
    return result;
}

Variant Variant::get(const Variant& key) const {
    Variant result;
    GDExtensionBool valid = 0;
    api.variant_get(this, &key, &result, &valid);
    return valid != 0 ? result : Variant();
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = 0;
    api.variant_set(this, &key, &value, &valid);
}

std::span<std::byte> Variant::packed() const {
    switch (type()) {
        case VEER_GODOT(PACKED_BYTE_ARRAY):
            return memory_of(*this, api.packed_byte_array_operator_index, 1);
        case VEER_GODOT(PACKED_INT32_ARRAY):
            return memory_of(*this, api.packed_int32_array_operator_index, 4);
        case VEER_GODOT(PACKED_INT64_ARRAY):
            return memory_of(*this, api.packed_int64_array_operator_index, 8);
        case VEER_GODOT(PACKED_FLOAT32_ARRAY):
            return memory_of(*this, api.packed_float32_array_operator_index, 4);
        case VEER_GODOT(PACKED_VECTOR2_ARRAY):
            return memory_of(*this, api.packed_vector2_array_operator_index, 8);
        case VEER_GODOT(PACKED_VECTOR3_ARRAY):
            return memory_of(*this, api.packed_vector3_array_operator_index, 12);
        default:
            refuse("a packed array");
    }
}

}  // namespace veer::godot
