#pragma once

// Making missiles, for every kind of shooter.

#include <array>

#include "features/shooter/shooter_systems.hpp"

namespace veer::detail {

Missile missile_of(const MissileSettings& settings, EntityRef owner, Team team, const Target& target);

/// How many of the missiles that `shooter` wants to fire are within the limits. Warns of the rest.
std::int64_t grant_shots(Simulation& simulation, Name shooter, std::int64_t wanted);

/// Makes missiles that share their rows with the ones before them. None may be removed while it lasts.
class Launcher {
public:
    explicit Launcher(Simulation& simulation) : simulation_(simulation) {}

    /// Gives the new slot. `heading` is unit, and matters to a missile that starts at rest.
    std::uint32_t launch(const Missile& missile, const Identity& owner, const Transform& start, Vec3 velocity,
                         Vec3 heading);

private:
    std::uint32_t find_twin(const Missile& missile) const;

    Simulation& simulation_;
    Name stem_ = "Missile";
    std::array<std::uint32_t, 16> kinds_{};  // Slots of missiles that differ.
    std::size_t kinds_made_ = 0;
};

}  // namespace veer::detail
