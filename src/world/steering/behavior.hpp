#pragma once

// What every behaviour's source file needs to register it.

#include <array>
#include <concepts>

#include "reflect/table.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

/// A behaviour's own fields, followed by the three that all behaviours have.
template <class Behavior, class... Fields>
constexpr auto behavior_fields(Fields... own) {
    return std::array{
        own...,
        field<&Behavior::enabled>("enabled", "Whether it acts."),
        field<&Behavior::weight>("weight", "Its share among behaviours of the same priority.").at_least(0),
        field<&Behavior::priority>("priority", "Higher ones spend maxAcceleration first."),
    };
}

/// For ComponentSpec::steer: calls `Steer(behavior, steerer)` for each agent whose behaviour is enabled.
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

/// For ComponentSpec::steer, of a component that is no behaviour: calls `Steer(component, steerer)`.
template <class Component, auto Steer>
void for_each_agent(Chunk& chunk) {
    chunk.for_each_with<Component>([&](const Component& component, SlotMask places) {
        for (Steerer steerer : Steerers(chunk, places, 1, 0)) {
            Steer(component, steerer);
        }
    });
}

/// The spec of a behaviour that an Agent carries out. `extra` gives any further hooks, and may give a
/// quicker `steer`.
template <class Behavior, auto Steer>
constexpr ComponentSpec behavior(std::string_view name, std::string_view help, std::span<const Field> fields,
                                 ComponentSpec extra = {}) {
    extra.record = record<Behavior>(name, help, fields);
    extra.needs = id_of<Agent>;
    if (extra.steer == nullptr) extra.steer = when_enabled<Behavior, Steer>;
    return extra;
}

/// For ComponentSpec::check.
template <class Component, auto Check>
Status checked_as(const void* component, Space space) {
    return Check(as<Component>(component), space);
}

/// The spec of StateOf<Component>. Call it "Component.state".
template <class Component>
constexpr ComponentSpec state_spec(std::string_view name, std::span<const Field> fields) {
    return {.record = record<StateOf<Component>>(name, "", fields), .is_written = true, .is_private = true};
}

}  // namespace veer::detail
