#pragma once

// What every behavior's source file needs to register it.

#include <array>
#include <concepts>

#include "reflect/field.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

/// For ComponentSpec::steer: calls `Steer(behavior, steerer)` for each agent whose behavior is enabled.
/// A `Steer` that takes Steerers is called once for several agents, and can share work among them.
template <class Behavior, auto Steer>
void when_enabled(Chunk& chunk) {
    chunk.for_each_with<Behavior>([&](const Behavior& behavior, SlotMask places) {
        if (!behavior.enabled) return;
        const Steerers steerers(chunk, places, behavior.weight, behavior.priority);
        if constexpr (std::invocable<decltype(Steer), const Behavior&, const Steerers&>) {
            Steer(behavior, steerers);
        } else {
            for (Steerer steerer : steerers) {
                Steer(behavior, steerer);
            }
        }
    });
}

/// For ComponentSpec::steer, of a component that is no behavior: calls `Steer(component, steerer)`.
template <class Component, auto Steer>
void for_each_agent(Chunk& chunk) {
    chunk.for_each_with<Component>([&](const Component& component, SlotMask places) {
        for (Steerer steerer : Steerers(chunk, places, 1, 0)) {
            Steer(component, steerer);
        }
    });
}

/// Adds a behavior that an Agent carries out. `spec` gives any further hooks, and may give a quicker
/// `steer`.
template <class Behavior, auto Steer>
void add_behavior(Catalog& catalog, std::string_view help, Fields fields, ComponentSpec spec = {}) {
    spec.needs = id_of<Agent>;
    if (spec.steer == nullptr) spec.steer = when_enabled<Behavior, Steer>;
    catalog.add<Behavior>(help, fields, spec);
}

}  // namespace veer::detail
