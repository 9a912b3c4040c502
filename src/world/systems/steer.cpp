#include "batch/parallel.hpp"
#include "behaviors/turning.hpp"
#include "world/components/crowd.hpp"
#include "world/steerer.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

/// An agent between the stages of its steering.
struct Turn {
    Steerer steerer;
    const Agent* limits = nullptr;
    Vec3 acceleration;
};

/// The behaviours that any entity has, in their order.
class ActiveBehaviors {
public:
    explicit ActiveBehaviors(const Storage& entities) {
        for (const ComponentId id : component_ids()) {
            const Pool& pool = entities.pool(id);
            if (!pool.empty() && spec_of(id).steer != nullptr)
                behaviors_[count_++] = {&pool, spec_of(id).steer};
        }
    }

    void run(std::span<Turn> turns) const {
        for (const Behavior behavior : std::span(behaviors_).first(count_)) {
            for (Turn& turn : turns) {
                const void* component = behavior.pool->find(turn.steerer.slot());
                if (component != nullptr) behavior.steer(component, turn.steerer);
            }
        }
    }

private:
    struct Behavior {
        const Pool* pool;
        void (*steer)(const void* component, Steerer& steerer);
    };

    std::array<Behavior, component_count> behaviors_{};
    std::size_t count_ = 0;
};

template <Vector V>
Vec3 within_handling(const Steerer& steerer, const Agent& limits, Vec3 wanted) {
    const V heading = project<V>(steerer.forward(), steerer.space());
    V velocity = project<V>(wanted, steerer.space());
    if (length(velocity) < limits.min_speed) {
        const V change = velocity - project<V>(steerer.agent().velocity, steerer.space());
        velocity = keep_moving(heading, velocity, change, limits.min_speed);
    }
    if (limits.max_turn_rate)
        velocity = limit_turn(heading, velocity, *limits.max_turn_rate * steerer.dt(), limits.min_speed);
    return unproject(velocity, steerer.space());
}

Vec3 velocity_after(const Steerer& steerer, const Agent& limits, Vec3 acceleration) {
    if (steerer.halts() && limits.min_speed == 0) return {};
    const Vec3 wanted =
        next_velocity(steerer.agent().velocity, acceleration, steerer.top_speed(), steerer.dt());
    if (limits.min_speed == 0 && !limits.max_turn_rate) return wanted;
    return steerer.space() == Space::xyz ? within_handling<Vec3>(steerer, limits, wanted)
                                         : within_handling<Vec2>(steerer, limits, wanted);
}

/// Takes a few agents through each stage together, so that their roots and divisions overlap.
[[gnu::flatten]] void steer_slots(Simulation& simulation, const ActiveBehaviors& behaviors, std::size_t begin,
                                  std::size_t end) {
    const Turn idle{Steerer(simulation)};
    std::array turns = {idle, idle, idle, idle, idle, idle, idle, idle};
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end;) {
        std::size_t count = 0;
        for (; slot < end && count < turns.size(); ++slot) {
            const Agent* limits = simulation.entities.find<Agent>(slot);
            if (limits == nullptr) continue;
            Turn& turn = turns[count++];
            turn.limits = limits;
            turn.steerer.begin(slot, *limits);
        }
        const std::span begun(turns.data(), count);
        behaviors.run(begun);
        for (Turn& turn : begun) {
            turn.acceleration = turn.steerer.acceleration();
        }
        for (const auto& [steerer, limits, acceleration] : begun) {
            drive_agent(simulation, steerer, *limits, acceleration);
        }
    }
}

}  // namespace

void drive_agent(Simulation& simulation, const Steerer& steerer, const Agent& limits, Vec3 acceleration) {
    simulation.drive(steerer.slot(), velocity_after(steerer, limits, acceleration), acceleration);
    if (crowd_membership(simulation.entities, steerer.slot()) != nullptr)
        join_crowd(simulation, steerer, limits);
}

void steer(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 256;
    if (!simulation.entities.any<Agent>()) return;
    const ActiveBehaviors behaviors(simulation.entities);
    parallel_ranges(
        simulation.machine.executor, simulation.entities.slot_count(), slots_a_task,
        [&](std::size_t begin, std::size_t end) { steer_slots(simulation, behaviors, begin, end); });
}

}  // namespace veer::detail
