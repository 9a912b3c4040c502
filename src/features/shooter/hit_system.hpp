#pragma once

// What a missile meets on its move: hitboxes, their graze radii, and solids.

#include "features/shooter/shooter_systems.hpp"

namespace veer::detail {

/// Fills ShooterScratch::hitboxes and team_bounds.
void index_hitboxes(Simulation& simulation);

/// Of the team that the missile hits.
inline std::size_t enemies_of(const Missile& missile) {
    return static_cast<std::size_t>(missile.from_player ? Team::monster : Team::player);
}

/// Has the missile, which has moved from `from`, graze what it comes near, and removes it if it hits, meets a
/// solid or is spent. `life_left` is in ticks, at the start of the step. The solids must be indexed.
void end_move(Simulation& simulation, std::uint32_t slot, Vec3 from, double life_left);

/// Takes the health of all of the step's hits.
void deal_damage(Simulation& simulation);

}  // namespace veer::detail
