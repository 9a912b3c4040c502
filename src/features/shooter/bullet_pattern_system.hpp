#pragma once

#include "features/shooter/launch_system.hpp"

namespace veer::detail {

/// Runs the scripts, which steer and remove their entities, and list their shots.
void play_bullet_patterns(Simulation& simulation);

/// Forgets how far the entity's script has come, and stops the entity if that script is what moves it.
void reset_script(Simulation& simulation, std::uint32_t slot);

/// Whether a script that is under way may still change the entity's course.
bool is_steered_by_script(const Storage& entities, std::uint32_t slot);

bool has_scripted_shots(const Simulation& simulation);

/// Makes the missiles of the listed shots. There must be some.
void fire_scripted_shots(Simulation& simulation, Launcher& launcher);

}  // namespace veer::detail
