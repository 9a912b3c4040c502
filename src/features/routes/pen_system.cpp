#include "features/routes/pen_system.hpp"

#include <algorithm>
#include <optional>

#include "math/trig.hpp"
#include "motion/boundary.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

std::optional<boids::Bounds<Vec3>> pen_of(const Simulation& simulation, const RouteRequest& request) {
    const Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Boundary* boundary = boundary_of(entities, request.slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::contain) return bounds_of(*boundary, space);
    const FollowFlowField* follow = entities.find<FollowFlowField>(request.slot);
    if (follow == nullptr || !follow->enabled) return std::nullopt;
    const std::uint32_t owner = entities.slot_of(follow->field);
    const auto tiles = std::ranges::find(simulation.colliders.set.tiles, owner, &TileGrid::owner);
    if (tiles == simulation.colliders.set.tiles.end()) return std::nullopt;

    const CellGrid& grid = tiles->grid;
    const Vec2 half =
        Vec2{static_cast<float>(grid.columns), static_cast<float>(grid.rows)} * (grid.cell_size / 2);
    const Vec2 offset = project<Vec2>(entities.positions[request.slot], space) - (grid.origin + half);
    if (abs(offset.x) > half.x || abs(offset.y) > half.y || min(half.x, half.y) <= request.radius)
        return std::nullopt;
    const Vec2 inset{request.radius, request.radius};
    return boids::Bounds<Vec3>{.type = BoundaryType::box,
                               .min = unproject(grid.origin + inset, space),
                               .max = unproject(grid.origin + half * 2.0F - inset, space)};
}

}  // namespace

bool leaves_pen(const Simulation& simulation, const RouteRequest& request, std::span<const Vec2> route) {
    const std::optional<boids::Bounds<Vec3>> pen = pen_of(simulation, request);
    if (!pen) return false;
    return std::ranges::any_of(route, [&](Vec2 point) {
        const Vec3 place = unproject(point, simulation.space());
        return distance(place, nearest_inside(*pen, place)) > request.radius / 16;
    });
}

void fence_pen(const Simulation& simulation, const RouteRequest& request, std::vector<Vec2>& fence) {
    constexpr int sides = 64;
    const Space space = simulation.space();
    const boids::Bounds<Vec3> pen = pen_of(simulation, request).value_or(boids::Bounds<Vec3>{});
    const float room = 1.02F * request.radius;  // The pen holds the agent's center.
    fence.clear();
    if (pen.type == BoundaryType::box) {
        const Vec2 low = project<Vec2>(pen.min, space) - Vec2{room, room};
        const Vec2 high = project<Vec2>(pen.max, space) + Vec2{room, room};
        fence.assign({low, {high.x, low.y}, high, {low.x, high.y}, low});
    } else {
        for (int corner = 0; corner <= sides; ++corner) {
            const SinCos<float> angle = sin_cos(2 * pi<float> * static_cast<float>(corner % sides) / sides);
            fence.push_back(project<Vec2>(pen.center, space) +
                            Vec2{angle.cos, angle.sin} * (pen.radius + room));
        }
    }
}

}  // namespace veer::detail
