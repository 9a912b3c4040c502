#include "world/components/shooter.hpp"
#include "world/geometry.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

/// Whether `ticks` make up `seconds`. The slack forgives a float such as 0.1F, which lies just above 0.1.
bool have_passed(std::int64_t ticks, double seconds, double tick_rate) {
    return static_cast<double>(ticks) >= seconds * tick_rate * (1 - 1e-7);
}

}  // namespace

void fly_missiles(Simulation& simulation) {
    Storage& entities = simulation.entities;
    const float dt = simulation.dt();
    for (const std::uint32_t slot : entities.with<Missile>()) {
        entities.positions[slot] = within_world(entities.positions[slot] + entities.velocities[slot] * dt);
        const std::int64_t flown = ++entities.find_to_write<StateOf<Missile>>(slot)->ticks_flown;
        if (!have_passed(flown, entities.find<Missile>(slot)->lifetime, simulation.settings.tick_rate))
            continue;
        simulation.events.emplace_back(MissileExpired{entities.identity(slot)});
        entities.destroy(slot);
        simulation.invalidate_indexes();
    }
}

}  // namespace veer::detail
