#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "reflect/field.hpp"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {
#define VEER_COMPONENT(Type) struct Type;
#define VEER_STATEFUL_COMPONENT(Type) struct Type;
#include "world/components.def"
}  // namespace veer

namespace veer::detail {

struct Simulation;
class Chunk;
class Sketch;

/// What a component remembers for each entity between ticks. It comes and goes with the component, and
/// has a field table of its own, so snapshots, saves and the hash cover it.
template <class Component>
struct StateOf;

/// A component's working memory, for Simulation::scratch(). No result may depend on what it held before.
template <class Component>
struct ScratchOf;

enum class ComponentId : std::uint8_t {
#define VEER_COMPONENT(Type) Type,
#define VEER_STATEFUL_COMPONENT(Type) Type, Type##State,
#include "world/components.def"
    end
};

inline constexpr std::size_t component_count = static_cast<std::size_t>(ComponentId::end);

/// No agent has more behaviours than there are public components.
inline constexpr std::size_t most_behaviors =
    std::initializer_list<ComponentId>{
#define VEER_COMPONENT(Type) ComponentId::Type,
#define VEER_STATEFUL_COMPONENT(Type) ComponentId::Type,
#include "world/components.def"
    }
        .size();

/// All that the world knows of a component.
struct ComponentSpec {
    Record record;

    /// Added with its defaults when the entity lacks it.
    std::optional<ComponentId> needs;

    /// These cannot stand on the same entity.
    std::span<const ComponentId> excludes;

    /// Systems write to it, so each entity has its own copy. Otherwise equal values are stored once.
    bool is_written = false;

    /// With it a step may make or remove entities, or replace their components.
    bool changes_entities = false;

    /// It moves an entity that has no Agent.
    bool moves_alone = false;

    /// Not for scenes or edits by name.
    bool is_private = false;

    /// Rules that span fields. Each field's own range has been checked.
    Status (*check)(const void* component, Space space) = nullptr;

    /// A behaviour's part in a step, for a few agents. Agents run side by side: each may write only its own
    /// state. `behavior()` makes it from a function for one agent.
    void (*steer)(Chunk& chunk) = nullptr;

    /// Run once a step on one thread, if any entity has the component. They may emit events.
    void (*before_steering)(Simulation& simulation) = nullptr;
    void (*after_moving)(Simulation& simulation) = nullptr;

    /// Adds to one entity's debug drawing what neither `steer` nor the field table shows.
    void (*draw)(const void* component, Sketch& sketch) = nullptr;
};

/// Each component's source file defines its `spec`.
template <class Component>
struct Registered {
    static const ComponentSpec spec;
};

template <class Component>
inline constexpr ComponentId id_of = ComponentId::end;

#define VEER_REGISTER(Type, Id)                 \
    template <>                                 \
    const ComponentSpec Registered<Type>::spec; \
    template <>                                 \
    inline constexpr ComponentId id_of<Type> = ComponentId::Id;
#define VEER_COMPONENT(Type) VEER_REGISTER(Type, Type)
#define VEER_STATEFUL_COMPONENT(Type) VEER_REGISTER(Type, Type) VEER_REGISTER(StateOf<Type>, Type##State)
#include "world/components.def"
#undef VEER_REGISTER

const ComponentSpec& spec_of(ComponentId id);

/// Every id in order, private ones included.
std::span<const ComponentId> component_ids();

/// Those that scenes and edits may name, in order.
std::vector<ComponentId> public_component_ids();
std::vector<std::string_view> public_component_names();

/// The private state that goes with a component, if it has any.
std::optional<ComponentId> state_of(ComponentId id);

/// A public component by its name in scenes. The error suggests the right name.
Result<ComponentId> find_component(std::string_view name);

}  // namespace veer::detail
