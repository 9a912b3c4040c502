// Scenes and saves. In a library built without its scene part these calls fail with VEER_UNSUPPORTED.
#ifndef VEER_C_SCENE_H
#define VEER_C_SCENE_H

#include "veer/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How much a diagnostic matters.
typedef int32_t veer_severity;
enum {
    VEER_SEVERITY_ERROR = 0,    ///< The scene gives no world.
    VEER_SEVERITY_WARNING = 1,  ///< The scene runs, but probably not as it was meant to.
    VEER_SEVERITY_NOTE = 2
};

/// One thing that the author of a scene should know. Text that does not apply is empty.
typedef struct veer_diagnostic {
    veer_severity severity;
    uint32_t line;    ///< From 1; 0 when it concerns no one place in the text.
    uint32_t column;  ///< From 1, in characters.
    const char* file;
    const char* entity;
    const char* field;
    const char* cause;
    const char* fix;
    const char* message;  ///< All of it on one line.
    uint64_t reserved[4];
} veer_diagnostic;

typedef struct veer_scene_options {
    uint32_t size;
    VEER_OPTIONAL const char* file;  ///< What diagnostics call the text.
    veer_bool has_seed;
    uint64_t seed;                 ///< In place of the scene's own.
    const char* const* overrides;  ///< Each is "Entity.Component.field=VALUE".
    size_t overrides_count;
} veer_scene_options;
VEER_API veer_status veer_scene_options_defaults(veer_scene_options* out_defaults, size_t size);

/// What loading gave.
typedef struct veer_scene {
    veer_world world;  ///< At tick 0. The caller destroys it.
    const char* description;
    veer_bool has_seconds;
    double seconds;                      ///< How long the scene is meant to run.
    const veer_diagnostic* diagnostics;  ///< Warnings and notes.
    size_t diagnostics_count;
} veer_scene;

/// Reads a scene from UTF-8 or UTF-16 text. Fails with its first error; veer_check_scene() lists them all.
VEER_API veer_status veer_load_scene(const char* text, size_t text_count,
                                     VEER_OPTIONAL const veer_scene_options* options, veer_scene* out_scene);

/// Every problem of a scene, in the order of the text. A scene with errors is no failure of this call.
VEER_API veer_status veer_check_scene(const char* text, size_t text_count,
                                      VEER_OPTIONAL const veer_scene_options* options,
                                      const veer_diagnostic** out_diagnostics, size_t* out_diagnostics_count);

/// veer_load_scene() for a scene that uses a game's components and commands.
VEER_API veer_status veer_load_scene_with(const char* text, size_t text_count,
                                          VEER_OPTIONAL const veer_scene_options* options,
                                          VEER_OPTIONAL veer_registry registry, veer_scene* out_scene);

/// veer_check_scene() for such a scene.
VEER_API veer_status veer_check_scene_with(const char* text, size_t text_count,
                                           VEER_OPTIONAL const veer_scene_options* options,
                                           VEER_OPTIONAL veer_registry registry,
                                           const veer_diagnostic** out_diagnostics,
                                           size_t* out_diagnostics_count);

/// A scene that is part of the library.
typedef struct veer_builtin_scene {
    const char* name;
    const char* description;
    const char* text;
    size_t text_count;
    uint64_t reserved[2];
} veer_builtin_scene;

/// The built-in scenes, in order of name.
VEER_API veer_status veer_builtin_scenes(const veer_builtin_scene** out_scenes, size_t* out_scenes_count);

/// One of them. The error suggests the right name.
VEER_API veer_status veer_find_builtin_scene(const char* name, veer_builtin_scene* out_scene);

/// A scene, for veer_to_json(), in which an Emitter plays a BulletML document at a Player. `rank` is from 0
/// to 1. `document` is the root element as JsonML: a list of its name, a record of its attributes, and then
/// its text and elements.
VEER_API veer_status veer_bulletml_scene(const veer_value* document, double rank,
                                         const veer_value** out_scene);

/// Turns the text of a Moving AI `.map` file into that of a scene, with one TileMap and a Wall around it.
/// An error's place is a line and perhaps a column of the map.
VEER_API veer_status veer_moving_ai_scene(const char* text, size_t text_count, const char** out_scene);

/// The JSON Schema of scenes.
VEER_API veer_status veer_scene_schema(const veer_value** out_schema);

/// The same for the world's registry.
VEER_API veer_status veer_world_scene_schema(veer_world world, const veer_value** out_schema);

/// The whole world as bytes that every platform and every later release can read.
VEER_API veer_status veer_save_world(veer_world world, const uint8_t** out_bytes, size_t* out_bytes_count);

/// A world from a save.
typedef struct veer_loaded_world {
    veer_world world;             ///< The caller destroys it.
    uint32_t simulation_version;  ///< Of the release that saved it.
} veer_loaded_world;

/// Checks every byte and value, so the bytes may come from anyone.
VEER_API veer_status veer_load_world(const uint8_t* bytes, size_t bytes_count, veer_loaded_world* out_loaded);

/// The same for a save that holds a game's components. One that `registry` lacks is refused by name.
VEER_API veer_status veer_load_world_with(const uint8_t* bytes, size_t bytes_count,
                                          VEER_OPTIONAL veer_registry registry,
                                          veer_loaded_world* out_loaded);

#ifdef __cplusplus
}
#endif

#endif
