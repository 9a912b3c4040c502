#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "veer/scene.hpp"

namespace veer::test {

/// Every diagnostic, one a line.
inline std::string messages(const Scene& scene) {
    std::string lines;
    for (const Diagnostic& diagnostic : scene.diagnostics) {
        lines += to_string(diagnostic) + "\n";
    }
    return lines;
}

/// The line of each diagnostic.
inline std::vector<std::uint32_t> lines_of(const Scene& scene) {
    std::vector<std::uint32_t> lines;
    lines.reserve(scene.diagnostics.size());
    for (const Diagnostic& diagnostic : scene.diagnostics) {
        lines.push_back(diagnostic.line);
    }
    return lines;
}

/// The world of a scene that must load with no diagnostic.
inline World load(std::string_view text, const SceneOptions& options = {}) {
    Scene scene = load_scene(text, options);
    EXPECT_EQ(messages(scene), "") << text.substr(0, 500);
    return scene.world ? std::move(*scene.world) : World();
}

/// For EXPECT_TRUE: the scene gives no world, and its diagnostics contain `expected`.
inline testing::AssertionResult refuses(std::string_view text, std::string_view expected,
                                        const SceneOptions& options = {}) {
    const Scene scene = load_scene(text, options);
    if (!scene.world && messages(scene).find(expected) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << (scene.world ? "it loaded: " : "it says: ") << messages(scene);
}

/// A scene of one entity, "A", with these components.
inline std::string entity_with(const std::string& components) {
    return R"({"A": {"components": {)" + components + "}}}";
}

inline Entity entity(const World& world, const std::string& id) {
    return world.find(id).value();
}

inline Vec3 position(const World& world, const std::string& id) {
    return world.position(entity(world, id)).value();
}

/// A field as JSON text, or the reason why there is none.
inline std::string field(const World& world, const std::string& id, std::string_view component,
                         std::string_view name) {
    const Result<Value> value = world.get(entity(world, id), component, name);
    return value ? to_json(*value) : value.error().message();
}

}  // namespace veer::test
