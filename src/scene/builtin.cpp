#include <new>
#include <vector>

#include "math/memory.hpp"
#include "reflect/suggest.hpp"
#include "veer/scene.hpp"

namespace veer {
namespace {

struct SceneFile {
    std::string_view name;
    std::string_view text;
};

// Made by CMake from the folder scenes/. Defines `scene_files`.
#include "scene_files.inc"

constexpr std::size_t scene_count = std::size(scene_files);

/// Throws if memory runs out, so that the next call makes the catalog afresh.
std::string description_of(std::string_view text) {
    const Result<Value> document = from_json(text);
    if (!document && document.error().code() == ErrorCode::out_of_memory) throw std::bad_alloc();
    const Value* description = document ? document->find("description") : nullptr;
    return description != nullptr && description->text() != nullptr ? *description->text() : "";
}

struct SceneList {
    SceneList() {
        for (std::size_t index = 0; index < scene_count; ++index) {
            descriptions[index] = description_of(scene_files[index].text);
            scenes[index] = {scene_files[index].name, descriptions[index], scene_files[index].text};
        }
    }

    std::string descriptions[scene_count];
    BuiltinScene scenes[scene_count];
};

const SceneList& scene_list() {
    static const SceneList made;
    return made;
}

}  // namespace

std::span<const BuiltinScene> builtin_scenes() noexcept try {
    return scene_list().scenes;
} catch (const std::exception&) {
    return {};
}

Result<BuiltinScene> find_builtin_scene(std::string_view name) noexcept try {
    std::vector<std::string_view> names;
    for (const BuiltinScene& scene : scene_list().scenes) {
        if (scene.name == name) return scene;
        names.push_back(scene.name);
    }
    return detail::unknown_name("scene", "built-in scene", name, names);
} catch (const std::exception&) {
    return detail::out_of_memory("scene");
}

}  // namespace veer
