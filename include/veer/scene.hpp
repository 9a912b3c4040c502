#pragma once

// Scenes: JSON text in, a World out. The format is described in docs/scenes.md.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/value.hpp"
#include "veer/world.hpp"

#ifdef VEER_NO_SCENE
#error "This build of Veer has no scenes, saves or recordings. Configure it with VEER_SCENE=ON."
#endif

namespace veer {

/// The largest text that is read, in bytes. A caller need not read more of a file than one byte past it.
inline constexpr std::size_t max_scene_bytes = std::size_t{128} << 20U;

enum class Severity : int {
    error,    ///< The scene gives no world.
    warning,  ///< The scene runs, but probably not as it was meant to.
    note,
};

/// One thing that the author of a scene should know.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;          ///< SceneOptions::file, or the override that is at fault.
    std::uint32_t line = 0;    ///< From 1; 0 when it concerns no one place in the text.
    std::uint32_t column = 0;  ///< From 1, in characters.
    std::string entity;        ///< The entity's id or the prefab's name; may be empty.
    std::string field;         ///< As in "Agent.maxSpeed" or "settings.tickRate"; may be empty.
    std::string cause;
    std::string fix;  ///< Empty when the cause says it all.
};

/// One line, without a line break: `file:line:column: error: Entity.field: cause; fix`.
VEER_API std::string to_string(const Diagnostic& diagnostic) noexcept;

struct SceneOptions {
    std::string file = "scene";         ///< What diagnostics call the text.
    std::optional<std::uint64_t> seed;  ///< In place of the scene's own.

    /// Each is `Entity.Component.field=VALUE` or `Entity.scatter.field=VALUE`, and acts as if it were
    /// written in the file. Entity is an id, one copy of a scatter ("Fish#3") or a prefab's name.
    /// VALUE is JSON, or else text.
    std::vector<std::string> overrides;

    Registry registry;  ///< The components and commands that the scene may use.
};

/// What loading gave.
struct Scene {
    std::optional<World> world;           ///< At tick 0. Empty after an error, or if memory ran out.
    std::vector<Diagnostic> diagnostics;  ///< In the order of the text.
    std::string description;              ///< May be empty.
    std::optional<double> seconds;        ///< How long the scene is meant to run.
};

/// Reads a scene from UTF-8 or UTF-16 text, and lists all its problems. It opens no file.
VEER_API Scene load_scene(std::string_view text, const SceneOptions& options = {}) noexcept;

/// A scene that is part of the library. The views stay valid for good.
struct BuiltinScene {
    std::string_view name;
    std::string_view description;  ///< One line.
    std::string_view text;         ///< For load_scene().
};

/// In order of name. Empty only if memory runs out; a later call may succeed.
VEER_API std::span<const BuiltinScene> builtin_scenes() noexcept;

/// The error suggests the right name.
VEER_API Result<BuiltinScene> find_builtin_scene(std::string_view name) noexcept;

/// The JSON Schema of scenes, with every field's unit, range, default and help.
VEER_API Result<Value> scene_schema(const Registry& registry = {}) noexcept;

/// Parses JSON as leniently as a scene's. The error's place is "line:column".
VEER_API Result<Value> from_json(std::string_view text) noexcept;

struct JsonOptions {
    int indent = 0;  ///< Spaces a level; 0 writes one line without spaces.

    /// A fraction that a float holds exactly is written as the shortest text that reads back as that
    /// float: 0.1F is "0.1". Set this to have every number read back as the same double.
    bool exact_doubles = false;
};

/// JSON text with no final line break, the same in any locale. A number that is not finite is null.
/// Empty only if memory runs out.
VEER_API std::string to_json(const Value& value, const JsonOptions& options = {}) noexcept;

}  // namespace veer
