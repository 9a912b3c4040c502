#pragma once

// Reading, editing and comparing saves.

#include <string>

#include "veer/difference.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"

namespace veer::cli {

/// The world of a save that messages call `name`. Throws bad input if `input` is anything else.
LoadedWorld open_save(const std::string& input, const std::string& name);

/// A save as a scene. The overrides edit its world; a seed is refused.
Scene resume_save(const std::string& input, const SceneOptions& options);

/// `entity "A", field Agent.maxSpeed`, and under it a line for each value, headed as given.
std::string difference_text(const Difference& difference, const std::string& first,
                            const std::string& second);

}  // namespace veer::cli
