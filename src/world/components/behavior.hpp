#pragma once

// What every behaviour's source file needs to register it.

#include <array>

#include "world/fields/table.hpp"
#include "world/steerer.hpp"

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

/// For ComponentSpec::steer: calls `Steer(behavior, steerer)` if the behaviour is enabled.
template <class Behavior, auto Steer>
void when_enabled(const void* component, Steerer& steerer) {
    const auto& behavior = as<Behavior>(component);
    if (!behavior.enabled) return;
    steerer.blend_as(behavior.weight, behavior.priority);
    Steer(behavior, steerer);
}

/// The spec of a behaviour that an Agent carries out. `extra` gives any further hooks.
template <class Behavior, auto Steer>
constexpr ComponentSpec behavior(std::string_view name, std::string_view help, std::span<const Field> fields,
                                 ComponentSpec extra = {}) {
    extra.record = record<Behavior>(name, help, fields);
    extra.needs = id_of<Agent>;
    extra.steer = when_enabled<Behavior, Steer>;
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
