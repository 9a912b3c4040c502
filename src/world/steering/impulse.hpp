#pragma once

// Knock-back is a move of its own, before the step's steering. Behaviors and the crowd then see the entity
// where it has landed, with its own velocity; between steps its velocity is the sum of both.

#include <optional>
#include <string_view>

#include "veer/function_ref.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// An entity has it from an impulse until that has died away.
struct Knockback {
    static constexpr std::string_view type_name = "Knockback";

    Vec3 velocity;
    Vec3 carried;             ///< Its mean velocity on this step's move.
    Vec3 own;                 ///< The entity's velocity without it.
    std::optional<Vec3> sum;  ///< The entity's velocity as the last step left it. Any other is the host's.
    bool has_moved = false;   ///< In this step.
};

/// The entity's velocity without its knock-back.
inline Vec3 own_velocity(const Storage& entities, std::uint32_t slot) {
    const Knockback* knock = entities.find<Knockback>(slot);
    return knock != nullptr && entities.velocities[slot] == knock->sum ? knock->own
                                                                       : entities.velocities[slot];
}

/// write_velocity() for a system that runs after the step's moves. The knock-back stays in the sum.
void write_own_velocity(Simulation& simulation, std::uint32_t slot, Vec3 velocity);

/// Agent::impulse_time, or its default.
float impulse_time_of(const Storage& entities, std::uint32_t slot);

/// Adds to the entity's knock-back, unless that would be too slow to notice. It may move the pool's rows.
void add_knockback(Simulation& simulation, std::uint32_t slot, Vec3 velocity);

/// Makes this step's move of an entity with a Knockback. `free_share(from, way)`, if given, tells how much of
/// a straight way is clear of what is not solid.
void move_knocked(Simulation& simulation, std::uint32_t slot,
                  FunctionRef<float(Vec3 from, Vec3 way)> free_share = nullptr);

}  // namespace veer::detail
