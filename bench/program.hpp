#pragma once

#include <cstddef>
#include <string>

namespace veer::bench {

/// Writes `scene` to a temporary file, runs it with `veer run` on one thread, and returns the seconds that
/// the program spent stepping. Throws unless it ran `ticks` steps and ended with `entities` entities.
double seconds_through_program(const std::string& program, const std::string& scene, int ticks,
                               std::size_t entities);

}  // namespace veer::bench
