#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "measure.hpp"
#include "stepper.hpp"

namespace veer::bench {

/// What `veer run` did with a scene, on one thread.
struct ProgramRun {
    double step_seconds = 0;  ///< Elapsed, by its own clock.
    std::size_t entities = 0;
    std::uint64_t hash = 0;
    std::size_t peak_bytes = 0;  ///< The resident memory of the whole process, as GNU time reports it.
};

/// Throws unless the program ran `ticks` steps.
ProgramRun run_program(const Settings& settings, const std::string& scene, int ticks);

/// Adds two contenders: the scene's world in this process, and `veer run`, which must end in the same state.
void add_world_and_program(std::vector<Contender>& contenders, const Settings& settings,
                           const std::string& scene, int ticks, double target);

}  // namespace veer::bench
