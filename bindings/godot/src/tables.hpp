// The C interface as data, which generate/tables.py writes and the rest of the extension interprets.
#pragma once

#include <veer/veer.h>

#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "godot.hpp"

namespace veer::godot {

struct Call;
struct Type;

enum class Kind {
    boolean,
    uint8,
    int32,
    uint32,
    int64,
    uint64,
    size,
    float32,
    float64,
    enumeration,
    text,
    vec,
    vec2,
    float3,
    value,
    entity,
    object,
    callback,
    record,
    opaque
};
enum class Form { value, pointer, array };
enum class Direction { in, out, inout };

inline constexpr int nowhere = -1;

/// A field or a parameter. Offsets are in bytes; the parameters of a function lie 8 apart.
struct Member {
    const char* name;
    const Type* type;
    Form form;
    Direction direction;
    bool is_optional;
    bool is_required;  ///< A field that a dictionary must give.
    bool is_written;   ///< An array of the caller's that the library writes in place.
    int offset;
    int count;
    int flag;
    int context;
};

struct Constant {
    const char* name;        ///< Such as "PHASE_MOVING".
    const char* short_name;  ///< "moving"
    std::int64_t value;
};

struct Type {
    Kind kind;
    std::size_t size;
    const char* name = "";  ///< Of an enumeration or an object's class, in Godot.
    VariantType list = VEER_GODOT(ARRAY);
    std::span<const Member> members = {};
    std::span<const Constant> constants = {};
    void (*fill)(void* record) = nullptr;  ///< With its defaults.
    veer_status (*destroy)(std::uint64_t) = nullptr;
    void (*callback)() = nullptr;
};

/// An argument or result as Godot sees it. NIL is any type.
struct Parameter {
    const char* name;
    VariantType type;
    const char* class_name;  ///< Of an object or an enumeration.
};

struct Method {
    const char* class_name;
    const char* name;
    int dimensions;  ///< Of a class that ends in 2D or 3D; otherwise 0.
    bool is_static;
    std::span<const Parameter> parameters;
    std::size_t required;  ///< The parameters after so many default to zero or nothing.
    Parameter result;
    Variant (*run)(Call&);
    // For run_c_function():
    std::span<const Member> members = {};
    Variant (*function)(const std::uint64_t* slots) = nullptr;
};

struct Class {
    const char* name;
    const char* parent;
};

/// A method of Godot's own that is called too often to be looked up by name.
struct EngineMethod {
    const char* class_name;
    const char* name;
    std::int64_t hash;
};

extern const std::span<const Class> classes;
extern const std::span<const Method> methods;
extern const std::span<const Type* const> enumerations;
extern const std::span<const char* const> help_pages;

template <class T>
T load(const void* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from,
                sizeof(T));  // NOLINT(bugprone-sizeof-expression): also pointers.
    return value;
}

template <class T>
void store(void* to, T value) {
    std::memcpy(to, static_cast<const void*>(&value),
                sizeof(T));  // NOLINT(bugprone-sizeof-expression): likewise.
}

/// Refuses with the library's last error.
void check(veer_status status);

/// Calls a C function with a parameter in each slot. Gives what it returns, unless that is a status.
template <class Result, class... Parameters>
Variant call_with(Result (*function)(Parameters...), [[maybe_unused]] const std::uint64_t* slots) {
    const Result result = [&]<std::size_t... I>(std::index_sequence<I...>) {
        return function(load<Parameters>(slots + I)...);
    }(std::index_sequence_for<Parameters...>());
    if constexpr (std::is_same_v<Result, veer_status>) {
        check(result);
        return {};
    } else if constexpr (std::is_same_v<Result, const char*>) {
        return Variant::text(result);
    } else {
        return Variant::integer(result);
    }
}

}  // namespace veer::godot
