#pragma once

// A game's own components, behaviors, commands, events and systems. See docs/game-logic.md.

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "veer/api.h"
#include "veer/columns.hpp"
#include "veer/fields.hpp"
#include "veer/result.hpp"
#include "veer/steering.hpp"

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

namespace veer {

class World;

/// The parts of a tick, in order, after its commands. Within one, Veer's systems run first, and then the
/// game's in the order of their registration.
enum class Phase : int {
    before_steering,  ///< For orders and decisions, which steering then follows.
    planning,         ///< Indexes are built and behaviors choose. From here to `moving` entities are fixed.
    steering,         ///< The behaviors are blended.
    avoidance,        ///< Crowds correct the velocities.
    moving,           ///< Entities move.
    contact,          ///< Balls roll, missiles hit and monsters shoot. Entities may be edited again.
    after_moving,     ///< For consequences. World::events() has all that Veer reports of the tick.
};

/// Where something is and how it moves. In a plane the third coordinates are zero.
struct Located {
    Vec3 position;
    Vec3 velocity;
};

namespace detail {

class Catalog;
struct RegistryAccess;

/// A game's function. `argument` is a command's payload, a BehaviorCall, or null for a system.
struct Callback {
    Status (*call)(const void* context, World& world, const void* argument) = nullptr;
    std::shared_ptr<const void> context;
};

/// What a behavior is given once a tick. The arrays are by slot.
struct BehaviorCall {
    Type behavior;
    std::byte* states = nullptr;
    Vec3* desired_velocities = nullptr;  ///< Left as they are for agents that have nothing to react to.
};

/// Consecutive slots whose agents have the same limits and the same enabled behavior.
struct AgentRun {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    const void* behavior = nullptr;
    Agent3 limits;
    Vec3 steered_axes;  ///< 1 for each, and 0 for the other.
    const Vec3* positions = nullptr;
    const Vec3* velocities = nullptr;
    const std::uint32_t* generations = nullptr;
    const std::uint64_t* keys = nullptr;
};

/// Calls `visit` on the executor's threads.
VEER_API Status visit_agents(World& world, const BehaviorCall& call,
                             FunctionRef<Status(const AgentRun&)> visit) noexcept;

VEER_API std::optional<Located> locate(const World& world, const Target& target) noexcept;

}  // namespace detail

/// An agent as its behavior sees it, where the last tick left it. It can be passed to the steering
/// functions. In a plane the third coordinates are zero.
class SteeredAgent : public Agent3 {
public:
    /// For the world, which passes one to each call of a behavior.
    SteeredAgent(World& its_world, const Agent3& limits) noexcept : Agent3(limits), world(its_world) {}

    /// A point, or an entity that has a position; otherwise nothing.
    const std::optional<Located>& locate(const Target& target) const noexcept {
        if (!(target == last_target_)) {
            last_target_ = target;
            last_found_ = detail::locate(world, target);
        }
        return last_found_;
    }

    Entity entity;
    World& world;  ///< To read and to cast in. Behaviors run side by side, so edits are refused.

private:
    mutable Target last_target_;
    mutable std::optional<Located> last_found_;
};

/// How a component is stored.
enum class Storing : int {
    /// An array by slot, which systems read and write in place. One with a List is stored as `shared`.
    column,
    /// Equal values are stored once. For settings, and for large components that few entities have.
    shared,
};

struct ComponentOptions {
    std::string_view needs;  ///< A component that is added with this one, such as "Agent".
    Storing storing = Storing::column;
};

/// What worlds are made of. It starts with Veer's own features, and a game adds its own. A world keeps
/// the registry as it was when the world was made, and copies are cheap.
///
/// A struct is known by its static member `type_name`, and its table must list every member. Tables and
/// text are copied. Functions are copied too, and are called as const: what they remember belongs in a
/// component, where a rewind reaches it. One that throws fails the step, which then changes nothing.
class VEER_API Registry {
public:
    /// Registers a struct as a component, with a line of help and the table of its fields.
    template <class Component>
    Status add_component(std::string_view help, Fields fields,
                         const ComponentOptions& options = {}) noexcept {
        return add_component(record<Component>(help, fields), options);
    }

    /// `steer(const Behavior&, const SteeredAgent&)` gives the velocity that the agent desires, or nothing.
    /// The struct has the members `bool enabled`, `float weight` and `int priority`, which `fields` leaves
    /// out. Behaviors are blended after Veer's, and before those that avoid things.
    template <class Behavior, class Steer>
    Status add_behavior(std::string_view help, Fields fields, Steer steer) {
        return add_steering<Behavior, void>(help, fields, nullptr, std::move(steer));
    }

    /// With `steer(const Behavior&, State&, const SteeredAgent&)`. Each agent has a State of its own, which
    /// comes and goes with the behavior.
    template <class Behavior, class State, class Steer>
    Status add_behavior(std::string_view help, Fields fields, Fields state_fields, Steer steer) {
        const Record state = record<State>("", "", state_fields);
        return add_steering<Behavior, State>(help, fields, &state, std::move(steer));
    }

    /// `apply(World&, const Payload&)` runs at the start of the command's tick. If it returns an error, the
    /// step goes on with a warning, so let it check before it changes anything.
    template <class Payload, class Apply>
    Status add_command(std::string_view help, Fields fields, Apply apply) {
        const auto call = [](const void* context, World& world, const void* payload) {
            return detail::guarded(detail::as<Apply>(context), world, detail::as<Payload>(payload));
        };
        return add_command(record<Payload>(help, fields), {call, std::make_shared<Apply>(std::move(apply))});
    }

    /// For World::emit_event(). The struct has at most 96 bytes and no List, and names entities by Identity.
    template <class Kind>
    Status add_event(std::string_view help, Fields fields) noexcept {
        return add_event(record<Kind>(help, fields));
    }

    /// `run(World&)` is called once a tick, and again for each tick that a Rollback repeats. If it returns
    /// an error, the step fails and changes nothing.
    template <class Run>
    Status add_system(std::string_view name, Phase phase, Run run) {
        const auto call = [](const void* context, World& world, const void* /*argument*/) {
            return detail::guarded(detail::as<Run>(context), world);
        };
        return add_callback(name, phase, {call, std::make_shared<Run>(std::move(run))});
    }

private:
    friend struct detail::RegistryAccess;

    template <class Behavior, class State, class Steer>
    Status add_steering(std::string_view help, Fields own, const Record* state, Steer steer) {
        const auto call = [](const void* context, World& world, const void* argument) {
            const auto& batch = detail::as<detail::BehaviorCall>(argument);
            return detail::visit_agents(world, batch, [&](const detail::AgentRun& run) {
                return detail::guarded(
                    [&] { steer_run<Behavior, State>(detail::as<Steer>(context), world, batch, run); });
            });
        };
        const auto blending = detail::behavior_fields<Behavior>();
        std::vector<Field> fields(own.begin(), own.end());
        fields.insert(fields.end(), blending.begin(), blending.end());
        return add_behavior(record<Behavior>(help, fields), state,
                            {call, std::make_shared<Steer>(std::move(steer))});
    }

    template <class Behavior, class State, class Steer>
    static void steer_run(const Steer& steer, World& world, const detail::BehaviorCall& batch,
                          const detail::AgentRun run) {
        const auto& behavior = detail::as<Behavior>(run.behavior);
        SteeredAgent agent(world, run.limits);
        for (std::uint32_t slot = run.first; slot < run.end; ++slot) {
            const Vec3 position = run.positions[slot];
            agent.position = {position.x, run.steered_axes.y != 0 ? position.y : 0,
                              run.steered_axes.z != 0 ? position.z : 0};
            agent.velocity = run.velocities[slot];
            agent.id = run.keys[slot];
            agent.entity = {slot, run.generations[slot]};
            std::optional<Vec3> desired;
            if constexpr (std::is_void_v<State>) {
                desired = steer(behavior, std::as_const(agent));
            } else {
                desired = steer(behavior, detail::in_column<State>(batch.states, slot), std::as_const(agent));
            }
            if (desired) batch.desired_velocities[slot] = *desired;
        }
    }

    Status add_component(const Record& record, const ComponentOptions& options) noexcept;
    Status add_behavior(const Record& record, const Record* state, detail::Callback steer) noexcept;
    Status add_command(const Record& record, detail::Callback apply) noexcept;
    Status add_event(const Record& record) noexcept;
    Status add_callback(std::string_view name, Phase phase, detail::Callback run) noexcept;

    std::shared_ptr<const detail::Catalog> catalog_;  // Null for Veer's own features alone.
};

}  // namespace veer

#pragma pop_macro("Status")
