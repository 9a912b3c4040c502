#pragma once

// The phases of a step, in their order. run_tick() in world.cpp calls them.

#include "world/simulation.hpp"

namespace veer::detail {

/// Counts the tick, and clears the last one's output and triggers.
void begin_tick(Simulation& simulation);

/// Brings the indexes up to date, and runs the components' before_steering hooks.
void begin_steering(Simulation& simulation);

/// Brings the collider tree up to date.
void index_colliders(Simulation& simulation);

/// Runs the batch kernel for Separation, Alignment and Cohesion.
void flock(Simulation& simulation);

/// Blends each agent's behaviours into its drive. It reads only what the last tick left.
void steer(Simulation& simulation);

/// Corrects the drives of the crowd's members.
void avoid_crowd(Simulation& simulation);

/// Moves what has a MovementPattern.
void move_along_patterns(Simulation& simulation);

/// Moves what is driven, along colliders and within boundaries.
void move(Simulation& simulation);

/// Pushes, rolls and bounces balls, and scores goals.
void play_ball(Simulation& simulation);

/// Homes and moves missiles, deals their damage, and removes what is spent or dead.
void fly_missiles(Simulation& simulation);

/// Begins the phases that bosses' health has fallen to.
void change_phases(Simulation& simulation);

/// Removes what has left the play area.
void clear_play_area(Simulation& simulation);

/// Monsters pick targets, and they and players fire, from where this step has left them.
void shoot(Simulation& simulation);

/// Spawns the waves that are due. Their monsters first act in the next step.
void send_waves(Simulation& simulation);

}  // namespace veer::detail
