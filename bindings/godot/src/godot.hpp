// The little of Godot's C interface that the extension needs, as C++. It keeps to what Godot 4.4 has.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace veer::godot {

using VariantType = GDExtensionVariantType;
#define VEER_GODOT(type) GDEXTENSION_VARIANT_TYPE_##type

#define VEER_GODOT_FUNCTIONS(X)                                                                        \
    X(classdb_construct_object2, ClassdbConstructObject2)                                              \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                                   \
    X(classdb_register_extension_class4, ClassdbRegisterExtensionClass4)                               \
    X(classdb_register_extension_class_integer_constant, ClassdbRegisterExtensionClassIntegerConstant) \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                    \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                             \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                                \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                    \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                           \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                            \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                             \
    X(object_set_instance, ObjectSetInstance)                                                          \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                           \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                                  \
    X(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex)                            \
    X(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex)                                \
    X(packed_int64_array_operator_index, PackedInt64ArrayOperatorIndex)                                \
    X(packed_vector2_array_operator_index, PackedVector2ArrayOperatorIndex)                            \
    X(packed_vector3_array_operator_index, PackedVector3ArrayOperatorIndex)                            \
    X(print_error, PrintError)                                                                         \
    X(ref_set_object, RefSetObject)                                                                    \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                     \
    X(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2)                              \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                         \
    X(variant_call, VariantCall)                                                                       \
    X(variant_construct, VariantConstruct)                                                             \
    X(variant_destroy, VariantDestroy)                                                                 \
    X(variant_get, VariantGet)                                                                         \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                      \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                             \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                                   \
    X(variant_get_type, VariantGetType)                                                                \
    X(variant_get_type_name, VariantGetTypeName)                                                       \
    X(variant_new_copy, VariantNewCopy)                                                                \
    X(variant_set, VariantSet)

/// Godot's functions, and this library's token.
struct Interface {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name.
#define VEER_GODOT_DECLARE(name, Type) GDExtensionInterface##Type name = nullptr;
    VEER_GODOT_FUNCTIONS(VEER_GODOT_DECLARE)
    GDExtensionClassLibraryPtr library = nullptr;
};
extern Interface api;

/// Fills `api`. False if this Godot lacks a function.
bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// Why a call is refused. `place` grows at its front as this passes up through the arguments.
struct Refusal {
    std::string cause;
    std::string place = {};
};

/// Godot's Variant, in a build with single precision.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant() { api.variant_destroy(this); }

    /// A copy of a value in the layout that Godot gives that type.
    static Variant of(VariantType type, const void* value);
    /// As GDScript's `Type()` or `Type(from)`.
    static Variant make(VariantType type, const Variant* from = nullptr);
    /// An Array or a packed array of that many zeros.
    static Variant list(VariantType type, std::size_t size);
    static Variant boolean(bool value) { return of(VEER_GODOT(BOOL), &value); }
    static Variant integer(std::int64_t value) { return of(VEER_GODOT(INT), &value); }
    static Variant number(double value) { return of(VEER_GODOT(FLOAT), &value); }
    static Variant text(std::string_view utf8);
    static Variant name(const char* utf8);

    VariantType type() const { return api.variant_get_type(this); }
    bool is_null() const { return type() == VEER_GODOT(NIL); }
    bool is_text() const { return type() == VEER_GODOT(STRING) || type() == VEER_GODOT(STRING_NAME); }
    bool is_list() const { return type() >= VEER_GODOT(ARRAY); }

    /// The value inside, which must not be null.
    void* inside() const;
    template <class T>
    const T& as() const {
        return *static_cast<const T*>(inside());
    }

    /// These refuse a value of another type.
    bool to_boolean() const;
    std::int64_t to_integer() const;
    double to_number() const;
    std::string to_text() const;
    /// Null for null and for an object that was freed.
    GDExtensionObjectPtr to_object() const;
    [[noreturn]] void refuse(std::string_view wanted) const;

    /// Refuses if the method cannot be called so.
    Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;
    std::size_t size() const { return static_cast<std::size_t>(call("size").to_integer()); }
    /// An item, a key's value or a property; null if there is none.
    Variant get(const Variant& key) const;
    Variant get(std::string_view key) const { return get(text(key)); }
    Variant at(std::size_t index) const { return get(integer(static_cast<std::int64_t>(index))); }
    void set(const Variant& key, const Variant& value);
    void set(std::string_view key, const Variant& value) { set(text(key), value); }
    void set_at(std::size_t index, const Variant& value) {
        set(integer(static_cast<std::int64_t>(index)), value);
    }

    /// The memory of a packed array of bytes, integers, 32-bit floats or vectors, to read or write.
    std::span<std::byte> packed() const;

private:
    alignas(8) std::array<std::byte, 24> bytes_{};  // Zeros are null.
};

}  // namespace veer::godot
