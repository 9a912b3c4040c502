#pragma once

// The phases of a step, in their order. World::step() calls them.

#include "world/simulation.hpp"

namespace veer::detail {

/// Brings the collider tree up to date.
void index_colliders(Simulation& simulation);

/// Runs the batch kernel for Separation, Alignment and Cohesion.
void flock(Simulation& simulation);

/// Blends each agent's behaviours into its Drive. It reads only what the last tick left.
void steer(Simulation& simulation);

/// Moves what is driven, along colliders and within boundaries.
void move(Simulation& simulation);

/// Pushes, rolls and bounces balls, and scores goals.
void play_ball(Simulation& simulation);

void fly_missiles(Simulation& simulation);

/// Monsters pick targets and fire, from where this step has left them.
void shoot(Simulation& simulation);

}  // namespace veer::detail
