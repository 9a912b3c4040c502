#pragma once

// Makes an entry point of a C++ function. Each C argument is checked and converted to the type of the
// function's parameter in the same position, and the result is converted for the output:
//     return call_with([](const HostedWorld& w) { return w.tick(); }, VEER_OUT(out_tick), VEER_IN(world));
// A reference to an object's type takes the object's number, and holds it for reading if it is const.

#include "capi/convert.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define VEER_IN(name) (veer::capi::In<decltype(name)>{#name, name})
#define VEER_IN_OR_NULL(name) (veer::capi::In<decltype(name)>{#name, name, true})
#define VEER_IN_ARRAY(name) (veer::capi::InArray<decltype(name)>{#name, name, name##_count})
#define VEER_OUT(name) (veer::capi::Out<decltype(name)>{__func__, #name, name})
#define VEER_OUT_OPTIONAL(has, name) (veer::capi::OutOptional<decltype(name)>{VEER_OUT(has), VEER_OUT(name)})
#define VEER_OUT_ARRAY(name) (veer::capi::OutArray<decltype(name)>{VEER_OUT(name), VEER_OUT(name##_count)})

/// The two instantiations of a function, for call_in().
#define VEER_2D_OR_3D(function) function<veer::Vec2d>, function<veer::Vec3d>
// NOLINTEND(bugprone-macro-parentheses)

namespace veer::capi {

template <class C>
struct In {
    const char* name;
    C value;
    bool may_be_null = false;

    template <class T>
    [[gnu::always_inline]] void load(Call& call, T& cpp) const {
        if (!may_be_null || value != C{}) Load{call}.convert({name}, value, cpp);
    }
};

template <class Pointer>
struct InArray {
    const char* name;
    Pointer items;
    std::size_t count;

    template <class T>
    void load(Call& call, T& cpp) const {
        Load{call}.array(name, items, count, cpp);
    }
};

struct NoOutput {
    void check(Call& /*call*/) const {}
};

template <class Pointer>
struct Out {
    const char* function;
    const char* name;
    Pointer target;

    [[gnu::always_inline]] void check(Call& call) const { call.check_pointer({name}, target); }

    template <class T>
    void store(const T& cpp) const {
        std::remove_pointer_t<Pointer> c{};
        Store(function).convert(c, cpp);
        *target = c;
    }
};

template <class Pointer>
struct OutOptional {
    Out<veer_bool*> has;
    Out<Pointer> value;

    void check(Call& call) const {
        has.check(call);
        value.check(call);
    }

    template <class T>
    void store(const std::optional<T>& cpp) const {
        if (cpp) value.store(*cpp);
        if (!cpp) *value.target = {};
        has.store(cpp.has_value());
    }
};

template <class Pointer>
struct OutArray {
    Out<Pointer> items;
    Out<std::size_t*> count;

    void check(Call& call) const {
        items.check(call);
        count.check(call);
    }

    template <class Range>
    void store(const Range& cpp) const {
        std::size_t size = 0;
        Store(items.function).array(items.name, *items.target, size, cpp);
        *count.target = size;
    }
};

/// The C++ argument for a parameter of type P.
template <class P, class T = std::remove_cvref_t<P>, bool is_object = !object_kind<T>.empty()>
struct Loaded {
    template <class Input>
    [[gnu::always_inline]] Loaded(Call& call, const Input& input) {
        input.load(call, value);
    }
    T& get() { return value; }

    T value{};
};

template <class P, class T>
struct Loaded<P, T, true> {
    Loaded(Call& call, const In<std::uint64_t>& input)
        : object(call.object<std::remove_reference_t<P>>(input.name, input.value)) {}
    P get() { return *object; }

    std::remove_reference_t<P>* object;
};

template <class Output, class T>
void deliver(Call& /*call*/, const Output& output, const T& result) {
    output.store(result);
}

template <class Output, class T>
[[gnu::always_inline]] inline void deliver(Call& call, const Output& output, const Result<T>& result) {
    if (!call.check(result)) return;
    if constexpr (!std::is_void_v<T>) output.store(*result);
}

/// The arguments of a constructor in braces are evaluated in order, so every compiler reports the same error.
template <class R, class... P>
struct Invocation {
    template <class Output>
    [[gnu::always_inline]] Invocation(Call& call, R (*function)(P...), const Output& output,
                                      Loaded<P>&&... arguments) {
        output.check(call);
        if (call.ok()) deliver(call, output, function(arguments.get()...));
    }
};

template <class R, class... P, class Output, class... Inputs>
[[gnu::always_inline]] inline veer_status call_function(R (*function)(P...), const Output& output,
                                                        const Inputs&... inputs) {
    return enter(
        [&](Call& call) { Invocation<R, P...>{call, function, output, Loaded<P>(call, inputs)...}; });
}

/// `function` is a function, or a lambda that captures nothing.
template <class Function, class... Arguments>
veer_status call_with(const Function& function, const Arguments&... arguments) {
    return call_function(+function, arguments...);
}

veer_status refuse_dimensions(std::int32_t dimensions, std::string_view allowed = "2 or 3") noexcept;

template <class InPlane, class InSpace, class... Arguments>
[[gnu::always_inline]] inline veer_status call_in(std::int32_t dimensions, InPlane* in_plane,
                                                  InSpace* in_space, const Arguments&... arguments) {
    if (dimensions == 2) return call_function(in_plane, arguments...);
    if (dimensions == 3) return call_function(in_space, arguments...);
    return refuse_dimensions(dimensions);
}

}  // namespace veer::capi
