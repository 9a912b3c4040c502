#pragma once

// The one place where a SCENE argument becomes a world.

#include <string>

#include "command_line.hpp"
#include "veer/scene.hpp"

namespace veer::cli {

struct OpenedScene : Scene {
    std::string name;  ///< What to call it in messages.
    std::string path;  ///< The file that was read: "-" for standard input, empty for a built-in scene.
    bool is_save = false;
};

/// SCENE, --seed and --set.
Parameters scene_parameters();

/// Loads the scene and prints its diagnostics. It has no world if one of them is an error.
OpenedScene inspect_scene(const Arguments& arguments);

/// The same, but throws bad input unless there is a world.
OpenedScene open_scene(const Arguments& arguments);

std::size_t count_diagnostics(const Scene& scene, Severity severity);

}  // namespace veer::cli
