// The library's objects as Godot's reference-counted ones, and what one call of a method holds.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "tables.hpp"

namespace veer::godot {

/// What the field tables know of a value and its form does not show.
struct Meaning {
    veer_field_type type = VEER_FIELD_RECORD;
    std::map<std::string, Meaning, std::less<>> fields;

    /// That of a field, or of a path such as "missile.direction". Null if there is none.
    const Meaning* find(std::string_view path) const;
};

struct Meanings {
    Meaning components, commands, events;
};

/// Those of a view that is of no world.
const std::shared_ptr<const Meanings>& no_meanings();

/// How Godot sees the vectors and values of one world, or of a function.
struct View {
    int dimensions = 3;
    bool is_xz = false;
    std::shared_ptr<const Meanings> meanings = no_meanings();

    /// Which of the library's coordinates is a Vector2's y.
    std::size_t second() const { return is_xz ? 2 : 1; }
    Variant vector(const float* xyz) const;
    /// Also from an Array of its coordinates, as JSON has them.
    veer_vec to_vec(const Variant& vector) const;
};

/// A Callable that the library calls back.
struct Callback {
    Variant callable;
    View view;
    std::string name;  ///< Of what it was registered with.
};

/// A node that stands where an entity does.
struct Attachment {
    veer_entity entity = 0;
    GDObjectInstanceID node = 0;
    std::string id;
    bool moves = false;
    bool turns = false;
    std::array<float, 3> position{};  ///< The node's when it was last read or written.
};

struct Instance {
    const Type* type = nullptr;
    std::uint64_t handle = 0;
    GDExtensionObjectPtr object = nullptr;
    bool is_lent = false;
    View view;
    std::vector<Variant> needed;  ///< The objects that it was made from.
    std::list<Callback> callbacks;
    std::vector<Attachment> attachments;  ///< By slot.
    std::map<std::string, veer_entity, std::less<>> attached_ids;
};

struct Call {
    const Method& method;
    Instance* self;
    std::span<const Variant> arguments;
    View view;
    std::uint64_t world = 0;  ///< In which ids are looked up.
    std::vector<Variant> objects = {};
    std::list<Callback> callbacks = {};
    std::vector<std::vector<std::uint64_t>> memory = {};

    /// Zeros that last as long as the call.
    std::byte* allocate(std::size_t bytes);
    const char* keep(std::string_view text);

    /// `convert(argument)`, whose refusal is given the parameter's name.
    template <class Convert>
    auto argument(std::size_t index, Convert convert) const;
};

/// `action()`, whose refusal is placed within `place()`.
template <class Place, class Action>
auto within(Place place, Action action) {
    try {
        return action();
    } catch (Refusal& refusal) {
        const bool needs_dot = !refusal.place.empty() && refusal.place[0] != '[';
        refusal.place = std::string(place()) + (needs_dot ? "." : "") + refusal.place;
        throw;
    }
}

template <class Convert>
auto Call::argument(std::size_t index, Convert convert) const {
    return within([&] { return method.parameters[index].name; },
                  [&] { return std::invoke(convert, arguments[index]); });
}

/// The innermost call on this thread.
extern thread_local Call* current_call;

/// The text of the exception that is being handled.
std::string current_failure();

/// Runs a method. If it is refused, Godot shows an error and the result is its type's zero.
Variant invoke(const Method& method, Instance* self, std::span<const Variant> arguments) noexcept;

/// An object that owns `handle`, and keeps the objects that the call was given.
Variant own(const Type& type, std::uint64_t handle, const Call& call);

/// A simulation for a world that a callback was lent.
Variant lend(veer_world world, const View& view);

/// Null for null. Refuses what is not one of the extension's objects.
Instance* instance_of(const Variant& object, const Type& type);

void free_instance(void* class_data, GDExtensionClassInstancePtr instance);

}  // namespace veer::godot
