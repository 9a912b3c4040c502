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
