#pragma once

// Orders: behaviors that take an agent to a place, and that end. See "How an order ends" in
// docs/behaviors.md.

#include <cstdint>
#include <optional>
#include <span>

#include "world/steering/steerer.hpp"

namespace veer::detail {

/// What each order keeps in its behavior's state.
struct Order {
    std::optional<Vec3> announced;  ///< The target for which an event has been sent.
    Vec3 stage;                     ///< The place that `best` refers to.
    float best = -1;                ///< The least that has remained of the way. Negative before the start.
    float waited = 0;               ///< Seconds for which something has kept `best` from falling.
    float spent = 0;                ///< The share of its patience that this has cost.
    bool rests = false;             ///< It has given up.
    bool is_blocked = false;        ///< By members of the crowd that are going nowhere.
    bool is_unreachable = false;    ///< What `announced` said.
};

extern const Record order_record;

/// For a state that is an Order and no more.
inline Fields order_table() {
    return {order_record.fields.data(), order_record.fields.size()};
}

/// A route that the agent follows to its order's stage. Whoever plans routes adds and removes it.
struct Waypoints {
    static constexpr std::string_view type_name = "Waypoints";

    List<Vec3> points;  ///< Empty if there is no way that is worth taking.
    List<Vec3> jams;    ///< Where others have blocked it.
    Vec3 goal;
    int next = 0;
    int choice = 0;    ///< Which of the order's alternatives it leads to.
    float beyond = 0;  ///< The length of the route after points[next].
    bool reaches = true;
    bool is_cut = false;        ///< The route goes on after the last point.
    bool rounds_posts = false;  ///< It goes round agents that stand still, which no cast sees.
    std::int64_t planned_on = 0;
    std::int64_t solids = 0;  ///< A digest of those that it was planned round.

    // The route, and any cheaper one, lies where the ways to `start` and to `goal` add up to at most `span`.
    Vec3 start;
    float span = 0;           ///< 0 if a solid anywhere may matter.
    std::int64_t nearby = 0;  ///< A digest of the solids in that ellipse.
};

inline constexpr std::size_t most_jams = 12;

/// At the origin no rounding ends an approach, and it would take most of a minute.
inline constexpr float least_stop_radius = 1e-6F;

/// When an order gets waypoints.
enum class Routing : std::uint8_t { never, when_hindered, always };

/// An order as it stands. In a plane the third coordinates are zero.
struct Destination {
    Kinematic target;
    Vec3 stage;           ///< What it is making for now: the target, or a corner on the way.
    Vec3 next;            ///< What it heads straight for.
    Vec3 end;             ///< Where it will rest: the target, or as near as it can get.
    float remaining = 0;  ///< The length of the way to the stage.
    float slow_radius = 0;
    float stop_radius = 0;  ///< Around `end`.
    float shortfall = 0;    ///< What the gap from `end` to the target has taken off the order's stop radius.
    Routing routing = Routing::never;
    bool ends = true;         ///< Otherwise it has no end, as a path that loops.
    bool is_gone = false;     ///< The target is. Only `order` is then set.
    bool is_routed = false;   ///< It has waypoints.
    bool is_cut_off = false;  ///< A way has been looked for, and there is none that is worth taking.
    std::span<const Target> alternatives;  ///< Any of them would do as the target.
    int choice = 0;                        ///< Which of them it is.
    std::optional<Vec3> current;           ///< What a flow field asks for here, as a share of the top speed.
    ComponentId component = ComponentId::none;
    const Order* order = nullptr;
};

/// How the crowd bears on an order.
enum class Standing : std::uint8_t {
    alone,        ///< It is no member.
    called_away,  ///< Something else is steering it.
    travelling,
    queued,   ///< It waits behind one who has more patience left.
    clear,    ///< It waits or rests, and nobody is in its way.
    blocked,  ///< Likewise, but those in its way are going nowhere.
    settled,
};

/// The share of its patience that a queued member gets back at each check. It must have spent more than twice
/// that beyond the one before it, or two could refund each other for ever.
inline constexpr float queue_refund = 0.01F;

/// In ticks. Orders look at their progress four times a second, a few slots at a time. A look costs more
/// than a tick of steering, so at low rates it is every fifth tick, or twice a second.
inline std::uint64_t check_period(const Simulation& simulation) {
    const auto rate = static_cast<std::uint64_t>(simulation.settings.tick_rate);
    return max((rate + 3) / 4, min((rate + 1) / 2, 5));
}

inline bool is_checked_now(const Simulation& simulation, std::uint32_t slot) {
    return (simulation.clock.tick + slot / 64) % check_period(simulation) == 0;
}

/// That of an agent which has the component `id`.
inline const Order& progress_of(const Simulation& simulation, ComponentId id, std::uint32_t slot) {
    return as<Order>(
        simulation.entities.pool(simulation.spec(id).state.value_or(ComponentId::none)).find(slot));
}

inline Order& progress_to_write(Simulation& simulation, ComponentId id, std::uint32_t slot) {
    return as<Order>(
        simulation.entities.pool(simulation.spec(id).state.value_or(ComponentId::none)).find_to_write(slot));
}

/// For ComponentSpec::is_done, of such a behavior with a `target`: it has none, or has arrived at a point.
template <class Behavior>
bool has_nowhere_to_go(const Simulation& simulation, std::uint32_t slot) {
    const Behavior& behavior = *simulation.entities.find<Behavior>(slot);
    if (!behavior.enabled || !behavior.target.is_point())
        return !behavior.enabled || behavior.target == Target();
    const Order& order = *simulation.entities.find<StateOf<Behavior>>(slot);
    return !order.is_unreachable && order.announced == in_space(behavior.target.point(), simulation.space());
}

/// For ComponentSpec::destination: straight to `target`.
inline void head_for(const Simulation& simulation, std::uint32_t slot, const std::optional<Kinematic>& target,
                     Destination& destination) {
    destination.is_gone = !target;
    if (!target) return;
    destination.target = *target;
    destination.stage = destination.next = destination.end = target->position;
    destination.remaining =
        distance(in_space(simulation.entities.positions[slot], simulation.space()), target->position);
}

/// The same. Most targets are points, which need no lookup.
inline void head_for(const Simulation& simulation, std::uint32_t slot, const Target& target,
                     Destination& destination) {
    if (!target.is_point())
        return head_for(simulation, slot, locate(simulation, target.entity()), destination);
    const Space space = simulation.space();
    const float x = target.point().x;
    const float y = space == Space::xz ? 0 : target.point().y;
    const float z = space == Space::xy ? 0 : target.point().z;
    destination.target.position = {x, y, z};
    destination.stage = {x, y, z};
    destination.next = {x, y, z};
    destination.end = {x, y, z};
    destination.remaining = distance(in_space(simulation.entities.positions[slot], space), Vec3{x, y, z});
}

/// Has it count its progress from now, and go on if it had given up.
void restart_order(Order& order, const Destination& destination);

/// The order of one component, along the agent's waypoints if they lead to its stage.
bool find_destination(const Simulation& simulation, std::uint32_t slot, ComponentId id,
                      Destination& destination);

/// A fresh Destination, kept out of the compiler's sight: GCC copies it in a third of the time that it takes
/// to clear one.
extern const std::optional<Destination> blank_destination;

inline std::optional<Destination> destination_of(const Simulation& simulation, std::uint32_t slot,
                                                 ComponentId id) {
    std::optional<Destination> found = blank_destination;
    if (!found || !find_destination(simulation, slot, id, *found)) found.reset();
    return found;
}

/// The first of the agent's orders that is enabled and has a target. Valid from the phase `planning` on.
inline std::optional<Destination> destination_of(const Simulation& simulation, std::uint32_t slot) {
    std::optional<Destination> found = blank_destination;
    for (const ComponentId id : simulation.orders) {
        if (simulation.entities.pool(id).row(slot) == 0) continue;
        if (found && find_destination(simulation, slot, id, *found) && !found->is_gone) return found;
        found = blank_destination;
    }
    found.reset();
    return found;
}

/// Whether a solid other than the target keeps a ball of `radius` from going straight to `place`.
bool is_obstructed(const Simulation& simulation, std::uint32_t slot, const Destination& destination,
                   Vec3 place, float radius);

/// A low weight weakens the brakes, which an approach must allow for.
inline Agent3 weakened(Agent3 agent, float weight) {
    const float strength = clamp(weight, 1e-3F, 1);
    agent.max_acceleration *= strength;
    agent.response_time /= strength;
    return agent;
}

/// The velocity that takes `agent` on toward the end.
Vec3 velocity_toward(const Destination& destination, const Agent3& agent);

/// Steers to the destination, or brakes if the order has been given up.
void steer_to(const Destination& destination, float weight, Steerer& steerer);

}  // namespace veer::detail
