// All that needs the scene part of the library: JSON, scenes and saves.

#include "veer/c/scene.h"

#include "capi/scene_part.hpp"
#include "capi/world.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/bulletml.hpp"
#include "veer/moving_ai.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"

namespace veer::capi {

template <class Io>
void link(Io& io, veer_json_options& c, JsonOptions& cpp) {
    VEER_FIELD(indent);
    VEER_FIELD(exact_doubles);
}

#ifdef VEER_HAS_SCENE

void link(Load& io, const veer_scene_options& c, SceneOptions& cpp) {
    if (c.file != nullptr) VEER_FIELD(file);
    VEER_OPTIONAL_FIELD(seed);
    VEER_ARRAY_FIELD(overrides);
}

/// Only defaults are stored, and they are zeros.
void link(Store& /*io*/, veer_scene_options& /*c*/, const SceneOptions& /*cpp*/) {}

void link(Store& io, veer_diagnostic& c, const Diagnostic& cpp) {
    VEER_FIELD(severity);
    VEER_FIELD(line);
    VEER_FIELD(column);
    VEER_FIELD(file);
    VEER_FIELD(entity);
    VEER_FIELD(field);
    VEER_FIELD(cause);
    VEER_FIELD(fix);
    io.convert(c.message, to_string(cpp));
}

void link(Store& io, veer_builtin_scene& c, const BuiltinScene& cpp) {
    VEER_FIELD(name);
    VEER_FIELD(description);
    VEER_FIELD(text);
    c.text_count = cpp.text.size();
}

/// All but the world.
void link(Store& io, veer_scene& c, const Scene& cpp) {
    VEER_FIELD(description);
    VEER_OPTIONAL_FIELD(seconds);
    VEER_ARRAY_FIELD(diagnostics);
}

namespace {

Result<std::string> write_json(const Value& value, const JsonOptions& options) {
    VEER_TRY(detail::check_in_range<double>("options.indent", options.indent, 0, 16));
    std::string json = to_json(value, options);
    if (json.empty()) return detail::out_of_memory("value");
    return json;
}

Result<std::span<const BuiltinScene>> list_scenes() {
    const std::span<const BuiltinScene> scenes = builtin_scenes();
    if (scenes.empty()) return detail::out_of_memory("scenes");
    return scenes;
}

Status add_from_json(HostedWorld& world, Entity entity, std::string_view component, std::string_view json) {
    const Result<Value> fields = from_json(json);
    VEER_TRY(fields);
    return add_component(world, entity, component, *fields);
}

Status send_from_json(HostedWorld& world, std::string_view json) {
    Result<Value> record = from_json(json);
    VEER_TRY(record);
    return world.send(Command(std::move(*record)));
}

Error first_error(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity != Severity::error) continue;
        const std::string line = to_string(diagnostic);
        const std::size_t end = line.find(": ");
        return {ErrorCode::invalid_argument, line.substr(0, end), line.substr(end + 2)};
    }
    return detail::out_of_memory("scene");
}

Result<veer_scene> open_scene(std::span<const char> text, SceneOptions& options, const Registry& registry) {
    static constexpr char lender[] = "veer_load_scene";
    options.registry = registry;
    Scene scene = load_scene({text.data(), text.size()}, options);
    if (!scene.world) return first_error(scene.diagnostics);
    veer_scene opened{};
    Store(lender).convert(opened, scene);
    const Result<std::uint64_t> world = adopt(HostedWorld(std::move(*scene.world)));
    VEER_TRY(world);
    opened.world = *world;
    return opened;
}

Result<std::string> import_map(std::span<const char> text) {
    return moving_ai_scene({text.data(), text.size()});
}

std::vector<Diagnostic> problems_of(std::span<const char> text, SceneOptions& options,
                                    const Registry& registry) {
    options.registry = registry;
    return load_scene({text.data(), text.size()}, options).diagnostics;
}

auto schema_of(const HostedWorld& world) {
    return scene_schema(world.registry());
}

Result<std::vector<std::byte>> write_save(const HostedWorld& world) {
    return save_world(world);
}

Result<veer_loaded_world> open_save(std::span<const std::byte> bytes, const Registry& registry) {
    Result<LoadedWorld> loaded = load_world(bytes, registry);
    VEER_TRY(loaded);
    const Result<std::uint64_t> world = adopt(HostedWorld(std::move(loaded->world)));
    VEER_TRY(world);
    return veer_loaded_world{*world, loaded->simulation_version};
}

}  // namespace

#endif

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_json_options, JsonOptions{})
VEER_DEFAULTS(veer_scene_options, veer_scene_options{})

veer_status veer_from_json(const char* json, const veer_value** out_value) {
    return VEER_CALL_SCENE(from_json, VEER_OUT(out_value), VEER_IN(json));
}

veer_status veer_to_json(const veer_value* value, const veer_json_options* options, const char** out_json) {
    return VEER_CALL_SCENE(write_json, VEER_OUT(out_json), VEER_IN(value), VEER_IN(options));
}

veer_status veer_world_add_json(veer_world world, veer_entity entity, const char* component,
                                const char* json) {
    return VEER_CALL_SCENE(add_from_json, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(component),
                           VEER_IN(json));
}

veer_status veer_world_send_json(veer_world world, const char* json) {
    return VEER_CALL_SCENE(send_from_json, NoOutput{}, VEER_IN(world), VEER_IN(json));
}

veer_status veer_load_scene(const char* text, size_t text_count, const veer_scene_options* options,
                            veer_scene* out_scene) {
    return veer_load_scene_with(text, text_count, options, 0, out_scene);
}

veer_status veer_load_scene_with(const char* text, size_t text_count, const veer_scene_options* options,
                                 veer_registry registry, veer_scene* out_scene) {
    return VEER_CALL_SCENE(open_scene, VEER_OUT(out_scene), VEER_IN_ARRAY(text), VEER_IN(options),
                           InRegistry{registry});
}

veer_status veer_check_scene(const char* text, size_t text_count, const veer_scene_options* options,
                             const veer_diagnostic** out_diagnostics, size_t* out_diagnostics_count) {
    return VEER_CALL_SCENE(problems_of, VEER_OUT_ARRAY(out_diagnostics), VEER_IN_ARRAY(text),
                           VEER_IN(options), InRegistry{0});
}

veer_status veer_check_scene_with(const char* text, size_t text_count, const veer_scene_options* options,
                                  veer_registry registry, const veer_diagnostic** out_diagnostics,
                                  size_t* out_diagnostics_count) {
    return VEER_CALL_SCENE(problems_of, VEER_OUT_ARRAY(out_diagnostics), VEER_IN_ARRAY(text),
                           VEER_IN(options), InRegistry{registry});
}

veer_status veer_builtin_scenes(const veer_builtin_scene** out_scenes, size_t* out_scenes_count) {
    return VEER_CALL_SCENE(list_scenes, VEER_OUT_ARRAY(out_scenes));
}

veer_status veer_find_builtin_scene(const char* name, veer_builtin_scene* out_scene) {
    return VEER_CALL_SCENE(find_builtin_scene, VEER_OUT(out_scene), VEER_IN(name));
}

veer_status veer_bulletml_scene(const veer_value* document, double rank, const veer_value** out_scene) {
    return VEER_CALL_SCENE(bulletml_scene, VEER_OUT(out_scene), VEER_IN(document), VEER_IN(rank));
}

veer_status veer_moving_ai_scene(const char* text, size_t text_count, const char** out_scene) {
    return VEER_CALL_SCENE(import_map, VEER_OUT(out_scene), VEER_IN_ARRAY(text));
}

veer_status veer_scene_schema(const veer_value** out_schema) {
    return VEER_CALL_SCENE([] { return scene_schema(); }, VEER_OUT(out_schema));
}

veer_status veer_world_scene_schema(veer_world world, const veer_value** out_schema) {
    return VEER_CALL_SCENE(schema_of, VEER_OUT(out_schema), VEER_IN(world));
}

veer_status veer_save_world(veer_world world, const uint8_t** out_bytes, size_t* out_bytes_count) {
    return VEER_CALL_SCENE(write_save, VEER_OUT_ARRAY(out_bytes), VEER_IN(world));
}

veer_status veer_load_world(const uint8_t* bytes, size_t bytes_count, veer_loaded_world* out_loaded) {
    return veer_load_world_with(bytes, bytes_count, 0, out_loaded);
}

veer_status veer_load_world_with(const uint8_t* bytes, size_t bytes_count, veer_registry registry,
                                 veer_loaded_world* out_loaded) {
    return VEER_CALL_SCENE(open_save, VEER_OUT(out_loaded), VEER_IN_ARRAY(bytes), InRegistry{registry});
}
