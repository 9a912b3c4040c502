#pragma once

#include <vector>

#include "capi/links.hpp"
#include "capi/value.hpp"
#include "veer/c/world.h"
#include "veer/rollback.hpp"
#include "veer/world.hpp"

namespace veer::capi {

/// A world, with what it borrows from the host.
struct HostedWorld : World {
    explicit HostedWorld(World&& world) noexcept : World(std::move(world)) {}

    std::shared_ptr<void> threads;
    CastCallback host_cast;
};

template <>
inline constexpr std::string_view object_kind<HostedWorld> = "a world";

/// An object that works on a world. It knows that by number too, and so finds out when it is gone.
template <class T>
struct Companion {
    T object;
    veer_world number = 0;
    World* world = nullptr;  ///< Valid while `number` is held.
};

/// What messages call its world.
template <class T>
inline constexpr const char* world_of = "world";

/// Holds the world too, in the same way. A parameter of this type is the only way to a companion.
template <class P, class T>
struct Loaded<P, Companion<T>, true> {
    using Held = std::remove_reference_t<P>;

    Loaded(Call& call, const In<std::uint64_t>& input) : object(call.object<Held>(input.name, input.value)) {
        using HeldWorld = std::conditional_t<std::is_const_v<Held>, const HostedWorld, HostedWorld>;
        if (object != nullptr) call.object<HeldWorld>(world_of<T>, object->number);
    }
    P get() { return *object; }

    Held* object;
};

template <class T>
Result<std::uint64_t> adopt_companion(Result<T> made, World& world, veer_world number) {
    if (!made) return made.error();
    return adopt(Companion<T>{std::move(*made), number, &world});
}

/// An optional registry, for a parameter of the type Registry.
struct InRegistry {
    veer_registry id;

    void load(Call& call, Registry& cpp) const;
};

/// The error suggests the right name.
Status check_event_name(const World& world, std::string_view place, std::string_view name);

/// Fails for a handle that is stale.
Status check_alive(const World& world, Entity entity);

/// World::set() for many fields, which also adds the component.
Status add_component(HostedWorld& world, Entity entity, std::string_view component, const Value& fields);

/// An event with its payload written out.
struct ShownEvent {
    std::string_view name;
    std::uint64_t tick = 0;
    Entity entity;
    Occurrence occurrence = Occurrence::fresh;
    Value payload;
};

ShownEvent show(const World& world, const RollbackEvent& event);

template <class Io>
void link(Io& io, veer_event& c, ShownEvent& cpp) {
    VEER_FIELD(name);
    VEER_FIELD(tick);
    VEER_FIELD(entity);
    VEER_FIELD(occurrence);
    VEER_FIELD(payload);
}

inline void link(Store& io, veer_warning& c, const Error& cpp) {
    io.convert(c.status, cpp.code());
    io.convert(c.message, cpp.message());
}

}  // namespace veer::capi
