#pragma once

// What scenes written for the Babylon.js Market engine hold that has no meaning here.

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "scene/report.hpp"
#include "veer/value.hpp"

namespace veer::detail {

class Catalog;

/// Gathers all that is passed over, for one note.
class Skipped {
public:
    void add(std::string name, std::uint32_t origin);
    void report_to(Report& report) const;

private:
    std::set<std::string> names_;
    std::uint32_t first_origin_ = no_origin;
};

inline constexpr std::string_view foreign_scene_keys[] = {"name", "clearColor", "gameTitle", "sceneTitle",
                                                          "worldEntity"};

/// Of that engine's MeshPrimitive.
std::span<const std::string_view> rendering_fields();

/// "Pursuit" for "Pursue" or "PursuitBehavior"; empty if no steering library is known to use the name.
std::string_view our_name_for(std::string_view component, const Catalog& catalog);

/// Those for which adapt_mesh() has a stand-in.
inline constexpr std::string_view foreign_primitives[] = {"ground", "plane", "disc", "torus"};

/// Turns that engine's MeshPrimitive into ours: drops the rendering fields, takes the material's color,
/// and replaces a primitive that we lack by one that encloses it.
void adapt_mesh(Value& mesh, std::string_view entity, Skipped& skipped, Report& report);

}  // namespace veer::detail
