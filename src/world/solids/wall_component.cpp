#include "spatial/outline.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"

namespace veer::detail {
namespace {

constexpr Field wall_fields[] = {
    field<&Wall::points>("points", "Its corners, in world coordinates.").in("units"),
    field<&Wall::solid>("solid", "Closes it into a polygon."),
    field<&Wall::enabled>("enabled", "Whether it stands."),
};

Status check_wall(const Wall& wall, Space space) {
    if (space == Space::xyz) {
        return Error(ErrorCode::invalid_argument, "Wall", "needs the space xz or xy; in xyz use Collider");
    }
    if (wall.points.empty() && !wall.solid) return {};
    const Status status = check_outline(vectors(wall.points, space), wall.solid);
    if (status) return {};
    return Error(status.error().code(), {"Wall.", status.error().place()}, {status.error().cause()});
}

SolidParts wall_parts(const void* component) {
    const auto& wall = as<Wall>(component);
    return wall.enabled ? SolidParts{.points = wall.points, .is_polygon = wall.solid} : SolidParts{};
}

void draw_wall(const Wall& wall, Sketch& sketch) {
    sketch.polyline(wall.points, wall.solid, DebugTopic::wall, 0);
}

}  // namespace

void register_wall(Catalog& catalog) {
    catalog.add<Wall>("Walls without thickness, or a polygon.", wall_fields,
                      {.check = checked_as<Wall, check_wall>,
                       .solid = wall_parts,
                       .scenery = {40, colors::scenery, drawn_as<Wall, draw_wall>}});
}

}  // namespace veer::detail
