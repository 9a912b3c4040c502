#pragma once

// Copies between C's types and C++'s. A pair of structs is described once, for both directions:
//     template <class Io>
//     void link(Io& io, veer_arrive_options& c, ArriveOptions& cpp) { VEER_FIELD(slow_radius); }

#include <concepts>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "capi/call.hpp"
#include "veer/entity.hpp"
#include "veer/vec.hpp"

#define VEER_FIELD(name) io(#name, c.name, cpp.name)
#define VEER_OPTIONAL_FIELD(name) io.optional(#name, c.has_##name, c.name, cpp.name)
#define VEER_ARRAY_FIELD(name) io.array(#name, c.name, c.name##_count, cpp.name)

namespace veer::capi {

/// A C struct that can grow. A null pointer to one means its defaults.
template <class C>
concept Sized = std::same_as<decltype(C::size), std::uint32_t>;

/// Each enum that a host can pass names its last value. They all begin at 0.
template <class Enum>
inline constexpr std::nullptr_t last_of = nullptr;

template <>
inline constexpr Space last_of<Space> = Space::xyz;

template <class T>
concept Text = std::is_convertible_v<const T&, std::string_view>;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_same_v<T, std::byte>;

template <Vector V, class C>
V vector_of(const C& c) {
    V vector{static_cast<ScalarOf<V>>(c.x), static_cast<ScalarOf<V>>(c.y)};
    if constexpr (V::dimensions == 3) vector.z = static_cast<ScalarOf<V>>(c.z);
    return vector;
}

inline Entity entity_of(veer_entity entity) {
    return {static_cast<std::uint32_t>(entity), static_cast<std::uint32_t>(entity >> 32U)};
}

inline veer_entity number_of(Entity entity) {
    return std::uint64_t{entity.generation} << 32U | entity.index;
}

/// From C++ to C. What needs memory of its own is lent to the host, in the name of one function.
class Store {
public:
    explicit Store(const char* function = nullptr) noexcept : function_(function) {}
    explicit Store(Arena& arena) noexcept : function_(nullptr), loan_(&arena) {}

    template <class C, class T>
    void operator()(const char* /*name*/, C& c, const T& cpp) {
        convert(c, cpp);
    }

    template <class C, class T>
    void optional(const char* /*name*/, veer_bool& has, C& c, const std::optional<T>& cpp) {
        has = cpp.has_value();
        if (cpp) convert(c, *cpp);
    }

    template <class C, class Range>
    void array(const char* /*name*/, const C*& items, std::size_t& count, const Range& cpp) {
        count = cpp.size();
        C* copies = count == 0 ? nullptr : loan().template make<C>(count).data();
        for (std::size_t index = 0; index < cpp.size(); ++index) {
            convert(copies[index], cpp[index]);
        }
        items = copies;
    }

    template <class C, class T>
    void convert(C& c, const T& cpp) {
        if constexpr (std::is_same_v<C, T> && std::is_class_v<C>) {
            c = cpp;
        } else if constexpr (Text<T>) {
            c = loan().copy(cpp);
        } else if constexpr (std::is_pointer_v<C>) {
            point(c, cpp);
        } else if constexpr (Vector<T>) {
            c = {cpp.x, cpp.y};
            if constexpr (T::dimensions == 3) c.z = cpp.z;
        } else if constexpr (std::is_same_v<T, Entity>) {
            c = number_of(cpp);
        } else if constexpr (Number<C>) {
            c = static_cast<C>(cpp);
        } else {
            link(*this, c, const_cast<T&>(cpp));  // It only reads.
        }
    }

    Arena& loan() {
        if (loan_ == nullptr) loan_ = &renew_loan(function_);
        return *loan_;
    }

private:
    template <class C, class T>
    void point(const C*& c, const T& cpp) {
        if constexpr (!Sized<C>) {  // Options are only ever stored as defaults, which null stands for.
            C& copy = loan().template make<C>(1).front();
            convert(copy, cpp);
            c = &copy;
        }
    }

    const char* function_;
    Arena* loan_ = nullptr;
};

/// The C form of a default T.
template <class C, class T>
C defaults_of(const T& cpp) {
    C c;
    std::memset(&c, 0, sizeof c);
    Store().convert(c, cpp);
    return c;
}

/// From C to C++, over values that have their defaults.
struct Load {
    Call& call;
    const Path* parent = nullptr;

    template <class C, class T>
    void operator()(const char* name, const C& c, T& cpp) {
        convert({name, parent}, c, cpp);
    }

    template <class C, class T>
    void optional(const char* name, veer_bool has, const C& c, std::optional<T>& cpp) {
        if (has != 0) convert({name, parent}, c, cpp.emplace(T{}));
    }

    /// Numbers of the same type are read in place.
    template <class C, class T>
    void array(const char* name, const C* items, std::size_t count, std::span<T>& cpp) {
        const Path path{name, parent};
        if (!call.check_pointer(path, items, count) || count == 0) return;
        if constexpr (Number<C> && Number<std::remove_const_t<T>>) {
            static_assert(sizeof(C) == sizeof(T));
            cpp = {reinterpret_cast<T*>(const_cast<C*>(items)), count};
        } else {
            const auto copies = call.scratch().make<std::remove_const_t<T>>(count);
            convert_items(path, items, copies);
            cpp = copies;
        }
    }

    template <class C, class Range>
        requires requires(Range range) { range.resize(0); }
    void array(const char* name, const C* items, std::size_t count, Range& cpp) {
        const Path path{name, parent};
        if (!call.check_pointer(path, items, count) || count == 0) return;
        cpp.resize(count);
        convert_items(path, items, std::span(cpp));
    }

    template <class C, class T>
    void convert(const Path& path, const C& c, T& cpp) {
        if constexpr (Text<T>) {
            if (call.require(path, c != nullptr)) cpp = c;
        } else if constexpr (std::is_pointer_v<C>) {
            follow(path, c, cpp);
        } else if constexpr (Vector<T>) {
            cpp = vector_of<T>(c);
        } else if constexpr (std::is_same_v<T, Entity>) {
            cpp = entity_of(c);
        } else if constexpr (std::is_enum_v<T>) {
            if (call.check_enum(path, c, static_cast<std::int32_t>(last_of<T>))) cpp = static_cast<T>(c);
        } else if constexpr (Number<C>) {
            cpp = static_cast<T>(c);
        } else {
            Load inner{call, &path};
            link(inner, const_cast<C&>(c), cpp);  // It only reads.
        }
    }

    /// Lays as much of a struct as the host has over `whole`, which holds the defaults.
    template <Sized C>
    bool complete(const Path& path, const C* given, C& whole) {
        const auto* size = reinterpret_cast<const std::uint32_t*>(given);
        if (!call.check_pointer(path, size) || !call.check_size(path, *size, layout_of<C>)) return false;
        std::memcpy(&whole, size, *size);
        return true;
    }

private:
    template <class C, class T>
    [[gnu::always_inline]] void follow(const Path& path, const C* c, T& cpp) {
        if constexpr (Sized<C>) {
            if (c == nullptr) return;
            if (call.ok() && is_usable(c, alignof(C)) && c->size == sizeof(C)) return convert(path, *c, cpp);
            C whole = defaults_of<C>(cpp);
            if (complete(path, c, whole)) convert(path, whole, cpp);
        } else if (call.check_pointer(path, c)) {
            convert(path, *c, cpp);
        }
    }

    template <class C, class T>
    void convert_items(const Path& path, const C* items, std::span<T> copies) {
        for (std::size_t index = 0; index < copies.size() && call.ok(); ++index) {
            const Path item{nullptr, &path, index};
            if constexpr (Sized<C>) {
                follow(item, sized_item(item, items), copies[index]);
            } else {
                convert(item, items[index], copies[index]);
            }
        }
    }

    /// The items lie as far apart as the first says, and that size was checked when the first was read.
    template <Sized C>
    const C* sized_item(const Path& path, const C* items) {
        const auto* words = reinterpret_cast<const std::uint32_t*>(items);
        const std::uint32_t* item = words + path.index * (*words / sizeof(*words));
        if (*item != *words) call.fail({"size", &path}, {"must be the same as the first item's"});
        return reinterpret_cast<const C*>(item);
    }
};

/// Copies the first `size` bytes of a struct to the host, and stamps one that can grow with that size.
veer_status give_struct(const char* name, void* target, std::size_t size, const void* whole,
                        ItemLayout layout, bool is_sized) noexcept;

template <class C>
veer_status give_defaults(C* out_defaults, std::size_t size, const C& defaults) {
    return give_struct("out_defaults", out_defaults, size, &defaults, layout_of<C>, Sized<C>);
}

}  // namespace veer::capi

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
/// Defines the defaults function of the struct `C` by a value of the C++ type that it is linked with.
#define VEER_DEFAULTS(C, ...)                                                                          \
    veer_status C##_defaults(C* out_defaults, size_t size) {                                           \
        return veer::capi::give_defaults(out_defaults, size, veer::capi::defaults_of<C>(__VA_ARGS__)); \
    }
// NOLINTEND(bugprone-macro-parentheses)
