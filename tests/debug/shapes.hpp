#pragma once

#include <string>
#include <vector>

#include "veer/debug_draw.hpp"
#include "world/fixture.hpp"

namespace veer::test {

using Shapes = std::vector<DebugShape>;

inline Shapes about(const Shapes& shapes, DebugTopic topic) {
    Shapes found;
    for (const DebugShape& shape : shapes) {
        if (shape.topic == topic) found.push_back(shape);
    }
    return found;
}

/// Throws unless there is exactly one.
inline DebugShape the(const Shapes& shapes, DebugTopic topic, const std::string& label = "") {
    Shapes found = about(shapes, topic);
    std::erase_if(found, [&](const DebugShape& shape) { return shape.label != label; });
    if (found.size() != 1) throw std::runtime_error(std::to_string(found.size()) + " shapes say: " + label);
    return found[0];
}

/// is_near(), with room for the rounding of a step.
inline testing::AssertionResult is_about(Vec3 actual, Vec3 expected, double tolerance = 1e-4) {
    return is_near(actual, expected, tolerance);
}

}  // namespace veer::test
