#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scene/foreign.hpp"
#include "scene/report.hpp"
#include "veer/value.hpp"

namespace veer::detail {

inline constexpr std::string_view scene_keys[] = {"version",  "settings",    "prefabs", "entities",
                                                  "timeline", "description", "$schema"};

/// A scene with none of these is a bare map of entities.
inline constexpr auto full_form_keys = std::span(scene_keys).first<5>();

/// The keys of an entity. A prefab has the same, but for "scatter".
inline constexpr std::string_view entity_keys[] = {"prefab", "tags", "components", "scatter"};

/// A scene taken apart, alike for the full form and for a bare map of entities.
struct Outline {
    std::string description;
    Value settings = Value::Members{};
    Value::Members prefabs;
    Value::Members entities;
    Value::Members copies;  ///< What overrides say of single copies of a scatter, written as entities.
    Value::Items timeline;
};

Outline make_outline(Value document, Skipped& skipped, Report& report);

}  // namespace veer::detail
